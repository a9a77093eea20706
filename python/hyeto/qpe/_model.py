"""Training an estimator, and using it on tables and arrays."""

import os
from collections.abc import Mapping, Sequence
from typing import Any, Literal, Self, Unpack, overload

import numpy as np
import pandas as pd
import xarray as xr
from numpy.typing import ArrayLike, NDArray

from hyeto import _core
from hyeto._errors import InputError, tell
from hyeto._keywords import Band, PathLike, RunKeywords, TableKeywords, as_json
from hyeto._result import LazyTable, Result
from hyeto._tables import Held, Table, filled, read_csv

_NAMES = ["zh_dbz", "zdr_db", "kdp_deg_km"]
_ESTIMATE = "rain_estimate_mm_h"
# So many rows show which columns hold the moments.
_SAMPLED_ROWS = 5000


class TrainKeywords(TableKeywords, RunKeywords, total=False):
    band: Band
    split: Literal["events", "random"]
    group: str
    folds: int
    heavy_rain: float
    oversample: int
    noise: Sequence[float] | str
    detection: float
    false_alarms: float
    units: str
    date_order: Literal["dmy", "mdy"]
    mlp: Mapping[str, Any]
    laws: Sequence[Mapping[str, Any]]


class Model:
    """A trained estimator, which gives way to a law where it cannot be trusted. It pickles."""

    def __init__(self, core: _core.Model) -> None:
        self._core = core

    @classmethod
    def load(cls, path: PathLike) -> Self:
        """Reads a model.json, or the one in a folder."""
        return cls(_core.Model.load(path))

    def save(self, path: PathLike) -> None:
        """Writes the format of model.json; or ONNX, which lacks the guards, if the name ends in .onnx."""
        self._core.save(path)

    @property
    def name(self) -> str:
        """That of the estimator, such as "hybrid"."""
        return self._core.name

    @property
    def band(self) -> str | None:
        """That of its training: "S", "C" or "X"."""
        return self._core.band

    @overload
    def predict(self, zh: PathLike | pd.DataFrame, **options: Unpack[TableKeywords]) -> "pd.Series[float]": ...  # type: ignore[overload-overlap]
    @overload
    def predict(
        self, zh: xr.Dataset | xr.DataArray, zdr: Any = None, kdp: Any = None, **options: Unpack[TableKeywords]
    ) -> xr.DataArray: ...
    @overload
    def predict(
        self,
        zh: ArrayLike,
        zdr: ArrayLike | None = None,
        kdp: ArrayLike | None = None,
        **options: Unpack[TableKeywords],
    ) -> NDArray[np.float64]: ...
    def predict(self, zh: Any, zdr: Any = None, kdp: Any = None, **options: Unpack[TableKeywords]) -> Any:
        """The rain in mm/h, from Zh in dBZ, Zdr in dB and Kdp in deg/km that are corrected for attenuation.

        Give three arrays, one of shape (n, 3), or a table or Dataset with all three. NaN is missing, and the rain is
        NaN where Zh is. For a radar's own moments use `rain`, which corrects them; `hyeto.qpe.predict` also tells where
        a law stood in.
        """
        if isinstance(zh, pd.Series) and isinstance(zdr, pd.Series) and isinstance(kdp, pd.Series):
            zh = pd.DataFrame(dict(zip(_NAMES, (zh, zdr, kdp), strict=True)), index=zh.index)
        if isinstance(zh, str | os.PathLike | pd.DataFrame):
            return predict(self, zh, **options)[_ESTIMATE]
        if isinstance(zh, xr.Dataset):
            sample = pd.DataFrame({name: [0.5] for name in zh.data_vars})
            names = [None if place is None else sample.columns[place] for place in _columns(sample, options)]
            zh, zdr, kdp = (np.nan if name is None else zh[name] for name in names)
        elif zdr is None and kdp is None:
            if np.ndim(zh) != 2 or np.shape(zh)[1] != 3:
                raise InputError(f"one array must have the shape (n, 3), not {np.shape(zh)}. Or give Zh, Zdr and Kdp.")
            zh, zdr, kdp = filled(zh).T
        moments = [np.nan if values is None else values for values in (zh, zdr, kdp)]
        if not isinstance(zh, xr.DataArray):
            return self._rain(*moments, options=options)
        rain = xr.apply_ufunc(
            self._rain,
            *moments,
            kwargs={"options": options},
            dask="parallelized",
            output_dtypes=[float],
            keep_attrs=False,
        )
        return rain.rename(_ESTIMATE).assign_attrs(units="mm h-1")

    def _estimate(self, moments: Sequence[Any], options: TableKeywords) -> tuple[NDArray[np.float64], NDArray[np.int8]]:
        arrays = np.broadcast_arrays(*map(filled, moments))
        rain, sources = self._core.predict([values.ravel() for values in arrays], as_json(options))
        return rain.reshape(arrays[0].shape), sources

    def _rain(self, *moments: Any, options: TableKeywords) -> NDArray[np.float64]:
        return self._estimate(moments, options)[0]

    def __getstate__(self) -> str:
        return self._core.json()

    def __setstate__(self, text: str) -> None:
        self._core = _core.Model(text)

    def __repr__(self) -> str:
        return f"<hyeto.qpe.Model {self.name}, {self.band or 'unknown'} band>"


def _columns(table: pd.DataFrame, options: TableKeywords) -> list[int | None]:
    held, sample = Held(), table.head(_SAMPLED_ROWS)
    places = _core.moment_columns(held.columns("table", sample), as_json({**options, "threads": None}))
    absent = [name for name, place in zip(_NAMES, places, strict=True) if place is None]
    tell((f"No column is recognised as {name}. If there is one, name it with `column`.", True) for name in absent)
    return places


def load(path: PathLike) -> Model:
    """Reads a model.json, or the one in a folder."""
    return Model.load(path)


def predict(model: Model | PathLike, table: Table, **options: Unpack[TableKeywords]) -> pd.DataFrame:
    """The table with rain_estimate_mm_h and rain_estimate_source added, as `hyeto qpe predict` prints it."""
    model = model if isinstance(model, Model) else Model.load(model)
    if not isinstance(table, pd.DataFrame):
        text, notices = model._core.predict_file(table, as_json(options))
        return read_csv(text, tell(notices))
    columns = [
        np.nan if place is None else table.iloc[:, place].to_numpy("f8", na_value=np.nan)
        for place in _columns(table, options)
    ]
    rain, sources = model._estimate(columns, options)
    return table.assign(
        **{_ESTIMATE: rain}, rain_estimate_source=pd.Categorical.from_codes(sources, pd.Index(model._core.sources()))
    )


class TrainResult(Result):
    """The result of `train`. Each table is a DataFrame with the columns of the CSV file of its name."""

    scores = LazyTable[pd.DataFrame]()
    predictions = LazyTable[pd.DataFrame]()
    classes = LazyTable[pd.DataFrame]()
    laws = LazyTable[pd.DataFrame]()
    model: Model
    """The estimator that did best on the validation rows."""
    models: dict[str, Model]
    """Every estimator, by name."""
    verdict: str
    """Whether the network beats the best law."""

    def __init__(self, outcome: _core.Outcome, notices: list[str], held: Held) -> None:
        self._outcome, self.notices, self._held = outcome, notices, held
        self.verdict, chosen, models = outcome.trained()
        self.models = {model.name: Model(model) for model in models}
        self.model = self.models[chosen]

    def write(self, folder: PathLike) -> None:
        """Writes the folder of `hyeto qpe train`. Pairs that were in memory go to `input/` there."""
        self._outcome.write(folder)

    def _csv(self, name: str) -> bytes | None:
        return self._outcome.table(name)

    def _overview(self) -> tuple[str, pd.DataFrame]:
        return self.verdict, self.scores.set_index("estimator").iloc[:, :8].round(3)


def train(
    pairs: Table | xr.Dataset | ArrayLike | None = None,
    *,
    out: PathLike | None = None,
    **options: Unpack[TrainKeywords],
) -> TrainResult:
    """Trains the networks, refits the power laws, and tests all on held-out rows.

    `pairs` has zh_dbz, zdr_db, kdp_deg_km and the gauge's rain_mm_h, with a time if there is one; or is an array of
    those four columns. With `out`, the folder is written at once. The other keywords are the options of
    `hyeto qpe train`, such as `band="X"`.
    """
    held = Held()
    if isinstance(pairs, xr.Dataset):
        pairs = pairs.to_dataframe()
    elif not isinstance(pairs, str | os.PathLike | pd.DataFrame | None):
        pairs = pd.DataFrame(filled(pairs), columns=[*_NAMES, "rain_mm_h"])
    result = TrainResult(*held.run("train", {**options, "pairs": held.table("pairs", pairs)}), held)
    if out is not None:
        result.write(out)
    return result
