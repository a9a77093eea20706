"""Design rainfall from rain gauges and grids, and rain from polarimetric radar (`hyeto.qpe`).

Each function is a command of `hyeto`, with its options as keywords. Depths are in millimetres, intensities in
millimetres an hour and return periods in years; durations are written "5min", "1h" or "3d".
"""

import importlib
from typing import TYPE_CHECKING

from hyeto._core import VERSION as __version__
from hyeto._errors import FileError, HyetoError, HyetoWarning, InputError, SettingsError

_LAZY = {
    "_design": ["rarity", "storm"],
    "_gauges": ["IdfResult", "annual_maxima", "fit", "idf", "inspect", "validate"],
    "_grid": ["grid"],
}

if TYPE_CHECKING:
    from hyeto import qpe
    from hyeto._design import rarity, storm
    from hyeto._gauges import IdfResult, annual_maxima, fit, idf, inspect, validate
    from hyeto._grid import grid
else:
    # The command starts here too, and must not wait for pandas.
    def __getattr__(name):
        if name == "qpe":
            return importlib.import_module("hyeto.qpe")
        for module, names in _LAZY.items():
            if name in names:
                return getattr(importlib.import_module(f"hyeto.{module}"), name)
        raise AttributeError(f"module 'hyeto' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__


__all__ = [
    "FileError",
    "HyetoError",
    "HyetoWarning",
    "IdfResult",
    "InputError",
    "SettingsError",
    "__version__",
    "annual_maxima",
    "fit",
    "grid",
    "idf",
    "inspect",
    "qpe",
    "rarity",
    "storm",
    "validate",
]
