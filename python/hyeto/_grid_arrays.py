"""Design rainfall from an array of xarray, without any file."""

from collections.abc import Hashable
from typing import Any

import numpy as np
import xarray as xr
from numpy.typing import NDArray

from hyeto import _core
from hyeto._blocks import Plan
from hyeto._cf import RainVariable, decoded, header_of
from hyeto._errors import tell, warn
from hyeto._times import encoded, needs_lost_bounds
from hyeto._values import PathLike, plain

_LOST_BOUNDS = (
    "The times have bounds that a DataArray cannot hold, so a step at the turn of the year may count in the wrong one. "
    "Give the Dataset."
)


def design_of_dataset(dataset: xr.Dataset, keywords: dict[str, Any]) -> xr.Dataset:
    """Designs every cell of the Dataset's rain. The result is lazy if the rain is a Dask array."""
    keywords = dict(keywords)
    basin = keywords.pop("basin", None)
    settings = plain({name: value for name, value in keywords.items() if name != "threads"})
    choice = _core.GridChoice([header_of(*named) for named in dataset.variables.items()], settings)
    rain = _over_time_and_space(decoded(dataset[list(dataset.variables)[choice.rain]]), choice.dimensions)
    time = rain[rain.dims[0]]
    is_lazy = bool(rain.chunks)

    variable = RainVariable(header_of(rain.name, rain.variable), str(time.name), encoded(time, dataset))
    conversion, found = _core.examine_grid(variable, settings, lambda slices: _flat(rain.variable[slices]))
    # Dask already runs a task on each core.
    plan = Plan(variable, settings, conversion, keywords.get("threads", 1 if is_lazy else None))
    core = plan.core

    is_inside = None if basin is None else _cells_in_basin(choice, dataset, rain, basin)
    design = plan.design_lazily(rain.data) if is_lazy else plan.design_now(rain.values)
    result = _as_dataset(design, core, rain, dataset, is_inside)

    notices = tell(found + core.notices(None if is_lazy else result["status"].values.astype("uint8").ravel()))
    if "stamp" not in keywords and needs_lost_bounds(time, dataset):
        warn(_LOST_BOUNDS)
        notices.append(_LOST_BOUNDS)
    return result.drop_encoding().assign_attrs(Conventions="CF-1.8", method=core.method, notices="\n".join(notices))


def _over_time_and_space(rain: xr.DataArray, dimensions: list[str]) -> xr.DataArray:
    """Brings the rain to the dimensions of time, rows and columns. A single level or member is dropped."""
    singles = [name for name in rain.dims if name not in dimensions]
    return rain.squeeze(singles, drop=True).transpose(*dimensions)


def _flat(variable: xr.Variable) -> NDArray[np.float64]:
    """Gives a variable's values as one row of doubles. Labels give NaN."""
    if variable.dtype.kind not in "iuf":
        return np.full(variable.size, np.nan)
    return np.ravel(variable.values).astype("float64")


def _cells_in_basin(choice: _core.GridChoice, dataset: xr.Dataset, rain: xr.DataArray, basin: PathLike) -> xr.DataArray:
    """Tells of each cell whether its centre lies in the basin of a file."""
    variables = list(dataset.variables.values())
    is_inside = choice.cells_in_basin(basin, lambda index: _flat(variables[index]))
    return xr.DataArray(is_inside.reshape(rain.shape[1:]), dims=rain.dims[1:])


def _as_dataset(
    design: Any, core: _core.GridPlan, rain: xr.DataArray, dataset: xr.Dataset, is_inside: xr.DataArray | None
) -> xr.Dataset:
    """Names the numbers of a design as design.nc does, and places them with the coordinates of the rain."""
    time = rain.dims[0]
    space = rain.dims[1:]
    mapping = rain.attrs.get("grid_mapping", rain.encoding.get("grid_mapping"))
    places = {name: coordinate for name, coordinate in rain.coords.items() if time not in coordinate.dims}
    if mapping in dataset:
        places[mapping] = dataset[mapping]
    result = xr.Dataset(coords={"duration_min": core.minutes, "return_period_yr": core.periods, **places})

    for variable in core.depth_variables:
        depths = _depths(design, variable["position"], core, space)
        if is_inside is not None:
            depths = depths.where(is_inside)
        depths = depths.assign_attrs(long_name=variable["long_name"], units="mm")
        if mapping in dataset:
            depths = depths.assign_attrs(grid_mapping=mapping)
        result[variable["name"]] = depths
    result["status"] = _status(design, core, space, is_inside)
    result["years"] = (space, design[..., core.years_position].astype("int16"), {"long_name": "usable years"})
    result["interval_factor"] = ("duration_min", core.interval_factors)
    result["scaled"] = ("duration_min", np.array(core.are_scaled, "int32"))
    return result


def _depths(design: Any, position: int, core: _core.GridPlan, space: tuple[Hashable, ...]) -> xr.DataArray:
    """Takes from a design the variable of depths that begins at this position among a cell's numbers."""
    rows, columns, _ = design.shape
    durations = len(core.minutes)
    periods = len(core.periods)
    by_cell = design[..., position : position + durations * periods]
    by_layer = np.moveaxis(by_cell, 2, 0).reshape(durations, periods, rows, columns)
    return xr.DataArray(by_layer, dims=("duration_min", "return_period_yr", *space))


def _status(
    design: Any, core: _core.GridPlan, space: tuple[Hashable, ...], is_inside: xr.DataArray | None
) -> xr.DataArray:
    """Takes each cell's status from a design, with the attributes that say what the codes mean."""
    status = xr.DataArray(design[..., core.status_position], dims=space)
    if is_inside is not None:
        status = status.where(is_inside, core.outside_basin_code)
    codes = list(range(len(core.status_names)))
    meanings = " ".join(name.replace(" ", "_") for name in core.status_names)
    return status.astype("int8").assign_attrs(flag_values=codes, flag_meanings=meanings)
