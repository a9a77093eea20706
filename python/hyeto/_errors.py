"""Exceptions and warnings."""

import re
import sys
import warnings
from collections.abc import Iterable
from pathlib import Path
from types import FrameType

TEMPORARY_PREFIX = "hyeto-held-"
# The file that stands in for a value in memory, which messages call by the argument's name.
_HELD = re.compile(rf"[^\s\"(]*{TEMPORARY_PREFIX}\w+[/\\]([\w-]+)\.\w+")


class HyetoError(ValueError):
    """Why a workflow stopped. The message gives the cause and the remedy."""

    __module__ = "hyeto"


class SettingsError(HyetoError):
    """The keywords are wrong, whatever the input."""

    __module__ = "hyeto"


class InputError(HyetoError):
    """The input cannot give what was asked for."""

    __module__ = "hyeto"


class FileError(InputError):
    """A file, or a table in memory, cannot be read, used or written. `row` counts the header as 1."""

    __module__ = "hyeto"
    path: Path | None = None
    row: int | None = None


class MissingFileError(FileError, FileNotFoundError):
    """There is no such file."""


class HyetoWarning(UserWarning):
    """The result may not be what you expect."""

    __module__ = "hyeto"


def reworded(message: str) -> str:
    """With keywords in place of the command's options."""
    message = re.sub(r"--column (\w+)=(NAME)?", r'column={"\1": NAME}', _HELD.sub(r"\1", message))
    return re.sub(r"(?<!\S)--([a-z]+(?:-[a-z]+)*)", lambda option: f"`{option[1].replace('-', '_')}`", message)


def exception(kind: str, message: str, path: Path | None, row: int | None) -> HyetoError:
    if path is None:
        return (SettingsError if kind == "settings" else InputError)(reworded(message))
    is_absent = "cannot be read" in message and not path.exists()
    error = (MissingFileError if is_absent else FileError)(reworded(message))
    error.path, error.row = (None if TEMPORARY_PREFIX in str(path) else path), row
    return error


def tell(notices: Iterable[tuple[str, bool]]) -> list[str]:
    """Raises the warnings at the caller's line, and returns them with the notes."""
    frame: FrameType | None = sys._getframe()
    level = 1
    while frame and frame.f_globals.get("__name__", "").startswith("hyeto."):
        frame, level = frame.f_back, level + 1
    texts = [(reworded(text), is_warning) for text, is_warning in notices]
    for text in (text for text, is_warning in texts if is_warning):
        warnings.warn(text, HyetoWarning, stacklevel=level)
    return [text for text, _ in texts]
