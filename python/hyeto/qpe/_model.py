"""Training an estimator, and using it on tables and arrays."""

import os
from collections.abc import Sequence
from typing import Any, Self, Unpack, overload

import numpy as np
import pandas as pd
import xarray as xr
from numpy.typing import ArrayLike, NDArray

from hyeto import _core
from hyeto._columns import columns_source
from hyeto._errors import InputError, tell, warn
from hyeto._keywords import PredictKeywords, TrainKeywords
from hyeto._printed import printed_table
from hyeto._result import LazyTable, Result
from hyeto._sources import as_pandas, filled, table_source
from hyeto._values import PathLike, Table, plain

_NAMES = ["zh_dbz", "zdr_db", "kdp_deg_km"]
_ESTIMATE = "rain_estimate_mm_h"
# This many rows show which columns hold the moments.
_SAMPLED_ROWS = 5000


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
        """The estimator's name, such as "hybrid"."""
        return self._core.name

    @property
    def band(self) -> str | None:
        """The band that it was trained for: "S", "C" or "X"."""
        return self._core.band

    @overload
    def predict(self, zh: PathLike | pd.DataFrame, **options: Unpack[PredictKeywords]) -> "pd.Series[float]": ...  # type: ignore[overload-overlap]
    @overload
    def predict(
        self, zh: xr.Dataset | xr.DataArray, zdr: Any = None, kdp: Any = None, **options: Unpack[PredictKeywords]
    ) -> xr.DataArray: ...
    @overload
    def predict(
        self,
        zh: ArrayLike,
        zdr: ArrayLike | None = None,
        kdp: ArrayLike | None = None,
        **options: Unpack[PredictKeywords],
    ) -> NDArray[np.float64]: ...
    def predict(self, zh: Any, zdr: Any = None, kdp: Any = None, **options: Unpack[PredictKeywords]) -> Any:
        """Estimates the rain in mm/h from Zh in dBZ, Zdr in dB and Kdp in deg/km that are corrected for attenuation.

        Give three arrays, one of shape (n, 3), or a table or Dataset with all three. NaN is missing, and the rain is
        NaN where Zh is. For a radar's own moments use `rain`, which corrects them; `hyeto.qpe.predict` also tells where
        a law stood in.
        """
        zh = as_pandas(zh)
        if isinstance(zh, pd.Series) and isinstance(zdr, pd.Series) and isinstance(kdp, pd.Series):
            zh = pd.DataFrame(dict(zip(_NAMES, (zh, zdr, kdp), strict=True)), index=zh.index)
        if isinstance(zh, str | os.PathLike | pd.DataFrame):
            return predict(self, zh, **options)[_ESTIMATE]
        if isinstance(zh, xr.Dataset):
            zh, zdr, kdp = _moments_of_dataset(zh, options)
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

    def _estimate(
        self, moments: Sequence[Any], options: PredictKeywords
    ) -> tuple[NDArray[np.float64], NDArray[np.int8]]:
        """Gives the rain in the shape of the three moments, and a flat array of each value's source."""
        zh, zdr, kdp = np.broadcast_arrays(*map(filled, moments))
        rain, sources = self._core.predict(zh.ravel(), zdr.ravel(), kdp.ravel(), plain(options))
        return rain.reshape(zh.shape), sources

    def _rain(self, *moments: Any, options: PredictKeywords) -> NDArray[np.float64]:
        """Gives the rain alone, for xarray to call on each chunk."""
        rain, _sources = self._estimate(moments, options)
        return rain

    def __getstate__(self) -> str:
        return self._core.json()

    def __setstate__(self, text: str) -> None:
        self._core = _core.Model(text)

    def __repr__(self) -> str:
        return f"<hyeto.qpe.Model {self.name}, {self.band or 'unknown'} band>"


def _moment_columns(table: pd.DataFrame, options: PredictKeywords) -> list[int | None]:
    """Finds the places of Zh, Zdr and Kdp among a table's columns, and warns of any that it lacks."""
    sample = columns_source("table", table.head(_SAMPLED_ROWS))
    places = _core.moment_columns(sample, plain(options))
    for name, place in zip(_NAMES, places, strict=True):
        if place is None:
            warn(f"No column is recognised as {name}. If there is one, name it with `column=`.")
    return places


def _moments_of_dataset(dataset: xr.Dataset, options: PredictKeywords) -> list[Any]:
    """Picks Zh, Zdr and Kdp among a Dataset's variables by their names. One that it lacks is NaN."""
    headings = pd.DataFrame({name: [0.5] for name in dataset.data_vars})
    places = _moment_columns(headings, options)
    return [np.nan if place is None else dataset[headings.columns[place]] for place in places]


def model_source(model: Model | PathLike | None) -> _core.Source | None:
    """Takes a model in memory as its model.json, or else a path."""
    if isinstance(model, Model):
        return _core.Source.of_bytes("model.json", model._core.json().encode())
    return None if model is None else _core.Source.of_path(model)


def load(path: PathLike) -> Model:
    """Reads a model.json, or the one in a folder."""
    return Model.load(path)


def predict(model: Model | PathLike, table: Table, **options: Unpack[PredictKeywords]) -> pd.DataFrame:
    """Adds rain_estimate_mm_h and rain_estimate_source to a table, as `hyeto qpe predict` does."""
    model = model if isinstance(model, Model) else Model.load(model)
    if isinstance(table, str | os.PathLike):
        return printed_table(model._core.predict_file(table, plain(options)))
    frame: pd.DataFrame = as_pandas(table)
    moments = [
        np.nan if place is None else frame.iloc[:, place].to_numpy("float64", na_value=np.nan)
        for place in _moment_columns(frame, options)
    ]
    rain, codes = model._estimate(moments, options)
    sources = pd.Categorical.from_codes(codes, pd.Index(model._core.sources()))
    return frame.assign(**{_ESTIMATE: rain}, rain_estimate_source=sources)


class TrainResult(Result):
    """The result of `train`. Each table is a DataFrame with the columns of the CSV file of its name."""

    scores = LazyTable[pd.DataFrame]()
    predictions = LazyTable[pd.DataFrame]()
    classes = LazyTable[pd.DataFrame]()
    laws = LazyTable[pd.DataFrame]()
    model: Model
    """The estimator that did best on the validation rows."""
    models: dict[str, Model]
    """Every estimator but the default blend, by name."""
    verdict: str
    """Whether the network beats the best law, and whether the saved model beats the default blend."""

    def __init__(self, run: _core.TrainRun) -> None:
        self._run = run
        self.notices = tell(run.notices)
        self.verdict = run.verdict
        self.models = {model.name: Model(model) for model in run.models}
        self.model = self.models[run.chosen]

    def write(self, folder: PathLike) -> None:
        """Writes the folder of `hyeto qpe train`. Pairs that were in memory go to `input/` there."""
        tell(self._run.write(folder))

    def _csv(self, name: str) -> bytes | None:
        return self._run.table(name)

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
    table = as_pandas(pairs)
    if isinstance(table, xr.Dataset):
        table = table.to_dataframe()
    elif not isinstance(table, str | os.PathLike | pd.DataFrame | None):
        table = pd.DataFrame(filled(table), columns=[*_NAMES, "rain_mm_h"])
    result = TrainResult(_core.train(plain({**options, "pairs": table_source("pairs", table)})))
    if out is not None:
        result.write(out)
    return result
