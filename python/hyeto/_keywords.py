"""The keywords of each workflow. scripts/write_keywords.py writes this file, so do not edit it."""

from collections.abc import Mapping
from typing import Literal, TypedDict

from hyeto._values import Duration, Durations, Nested, Numbers, PathLike, Records, Switch, Table, Text, Texts


class InspectKeywords(TypedDict, total=False):
    units: Text
    """The unit of the values, in files that do not say. Without it they are millimetres, unless a file suggests
    otherwise."""
    true_units: Texts
    """The unit that values are really in, whatever their file says. It may be for one station or period, as in Cedar:in
    or Cedar:0.1mm:2009-03-01..2012."""
    stamp: Literal["end", "start"]
    """Which end of its interval a sub-daily stamp marks. The default is end."""
    timezone: Text
    """The zone of the stamps, such as Europe/Berlin, UTC or +03:00. Without it they are taken as they stand."""
    values: Literal["depths", "tips", "running-total"]
    """What each row of a record holds. Without it the rows are depths, unless they look like a running total."""
    tip: float
    """The millimetres in one tip of the bucket, for files that count tips."""
    step: Duration
    """The step of a log that does not show its own. Without it, tips are gathered by the minute."""
    wet_only: Switch
    """The file lists only rain: absent rows, dashes and its usual empty cells are dry."""
    date_order: Literal["dmy", "mdy", "ymd"]
    """The order in dates such as 01/02/2024, when the column does not settle it."""
    century_start: int
    """The first of the hundred years in which two-digit years lie. Without it that is 1936, or earlier if a record runs
    through that year."""
    input_duration: Text
    """The duration of annual maxima that name none: 1d is calendar days, and 24h is a sliding window. The default is
    1d."""
    missing: Numbers
    """Numbers that mean "missing", besides the usual -99.9, -999, -9999, 999.9 and the like."""
    trace: Numbers
    """Numbers that stand for a trace or a dry step, such as -1. They are read as no rain."""
    reject_flags: Texts
    """Quality flags that make the value beside them missing, in a column or attached as in 12.5A; all stands for every
    flag whose meaning is not known."""
    accept_flags: Texts
    """Quality flags that leave the value beside them as it is; all stands for every flag whose meaning is not known."""
    trust: Texts
    """Stations whose values are right as they were read, though they do not look like rain; or all. Single values are
    still checked."""
    column: Mapping[str, str]
    """Name a column that is not recognised, by its role, with its heading or its number from 1. The role of rain is
    value, or rain."""
    threads: int
    """The threads to use. Results do not depend on it. The default is one for each core."""


class IdfKeywords(TypedDict, total=False):
    basin: Table
    """Clip the maps and Thiessen polygons to this GeoJSON file or shapefile."""
    units: Text
    """The unit of the values, in files that do not say. Without it they are millimetres, unless a file suggests
    otherwise."""
    true_units: Texts
    """The unit that values are really in, whatever their file says. It may be for one station or period, as in Cedar:in
    or Cedar:0.1mm:2009-03-01..2012."""
    stamp: Literal["end", "start"]
    """Which end of its interval a sub-daily stamp marks. The default is end."""
    timezone: Text
    """The zone of the stamps, such as Europe/Berlin, UTC or +03:00. Without it they are taken as they stand."""
    values: Literal["depths", "tips", "running-total"]
    """What each row of a record holds. Without it the rows are depths, unless they look like a running total."""
    tip: float
    """The millimetres in one tip of the bucket, for files that count tips."""
    step: Duration
    """The step of a log that does not show its own. Without it, tips are gathered by the minute."""
    wet_only: Switch
    """The file lists only rain: absent rows, dashes and its usual empty cells are dry."""
    date_order: Literal["dmy", "mdy", "ymd"]
    """The order in dates such as 01/02/2024, when the column does not settle it."""
    century_start: int
    """The first of the hundred years in which two-digit years lie. Without it that is 1936, or earlier if a record runs
    through that year."""
    input_duration: Text
    """The duration of annual maxima that name none: 1d is calendar days, and 24h is a sliding window. The default is
    1d."""
    missing: Numbers
    """Numbers that mean "missing", besides the usual -99.9, -999, -9999, 999.9 and the like."""
    trace: Numbers
    """Numbers that stand for a trace or a dry step, such as -1. They are read as no rain."""
    reject_flags: Texts
    """Quality flags that make the value beside them missing, in a column or attached as in 12.5A; all stands for every
    flag whose meaning is not known."""
    accept_flags: Texts
    """Quality flags that leave the value beside them as it is; all stands for every flag whose meaning is not known."""
    trust: Texts
    """Stations whose values are right as they were read, though they do not look like rain; or all. Single values are
    still checked."""
    column: Mapping[str, str]
    """Name a column that is not recognised, by its role, with its heading or its number from 1. The role of rain is
    value, or rain."""
    method: Text
    """How a station's distribution is found. One family and its estimator are written like gev:lmom. The default is
    pooled."""
    durations: Durations
    """The durations to give, such as 5min,1h,24h,3d. Without it they are 5min to 24h as far as measured or scaled, or
    1d to 7d for daily records."""
    return_periods: Numbers
    """The return periods to give, in years. The default is 2,5,10,25,50,100,1000."""
    year_start: Text
    """The first month of the hydrological year, by number or name. The default is January."""
    infill: Text
    """How missing years are filled. Without it they are filled by nearest-ratio for best-fit, and otherwise not at
    all."""
    subdaily: Text
    """How to scale to durations shorter than any measured. Without it they are not given."""
    interval_factor: Text
    """The factor from maxima over fixed steps to maxima over a sliding window. The default is auto."""
    bootstrap: int
    """The replicates for the 95% intervals. With 0, no method gives intervals. The default is 1000."""
    min_years: int
    """The observed years that a station needs. Without it they are 10, or 5 for peaks over a threshold."""
    partial_years: Switch
    """Let years with gaps count, by the chance that their maximum was measured. Without it an incomplete year is
    missing, and may be filled. The default is on."""
    at: Texts
    """Add the design table at an ungauged site. There may be several."""
    ml_check: Switch
    """Check the table's consistency with four models, given five stations with coordinates. The default is on."""
    inches: Switch
    """Show inches in the report and the workbook, and add them to idf.csv."""
    gp_parameters: int
    """What AIC and BIC charge the generalised Pareto for: the 2 parameters estimated, or 3. The default is 2."""
    donors: Nested
    """Which stations may fill another's gaps."""
    quality: Nested
    """The quality checks, and your verdicts on values."""
    set_aside: Switch
    """Set impossible values and gross errors aside. They are flagged either way. The default is on."""
    exclude: Texts
    """Take these years, days or steps as missing, such as Oasis@1983 or Oasis@1983-07-02T14:15."""
    confirm: Texts
    """Keep these values, whatever the checks say. Write the time as the warning does."""
    title: Text
    """The report's title."""
    simulated: Switch
    """Say on the report and its figures that the data are simulated."""
    report: Literal["html", "none"]
    """With none, no report and no figures are drawn. The default is html."""
    seed: int
    """The seed of the random steps. The default is 1."""
    config: PathLike
    """A settings file, or the run.toml of a run to repeat. Other keywords override it."""
    threads: int
    """The threads to use. Results do not depend on it. The default is one for each core."""


class GridKeywords(TypedDict, total=False):
    basin: Table
    """Keep only the cells in this GeoJSON file or shapefile."""
    units: Text
    """The unit of the values, in files that do not say. Without it they are millimetres, unless a file suggests
    otherwise."""
    true_units: Texts
    """The unit that the values are really in, whatever their file says. It may be for one period, as in
    m:2009-03-01..2012."""
    stamp: Literal["end", "start"]
    """Which end of its interval a sub-daily stamp marks. The default is end."""
    values: Literal["depths", "tips", "running-total"]
    """Whether the values are depths or a running total. Without it a sample of cells decides."""
    input_duration: Text
    """The duration of annual maxima that name none: 1d is calendar days, and 24h is a sliding window. The default is
    1d."""
    missing: Numbers
    """Numbers that mean "missing", besides the usual -99.9, -999, -9999, 999.9 and the like."""
    trust: Texts
    """With all, the values are taken as the rain of their steps, whatever they look like and whatever cell_methods and
    the bounds of time say."""
    column: Mapping[str, str]
    """Name the variable of rain, with the role value."""
    method: Text
    """How a cell's distribution is found. One family and its estimator are written like gev:lmom. Methods that need a
    network of gauges, or their peaks, are refused. The default is pooled."""
    durations: Durations
    """The durations to give, such as 5min,1h,24h,3d. Without it they are 5min to 24h as far as measured or scaled, or
    1d to 7d for daily records."""
    return_periods: Numbers
    """The return periods to give, in years. The default is 2,5,10,25,50,100,1000."""
    year_start: Text
    """The first month of the hydrological year, by number or name. The default is January."""
    subdaily: Text
    """How to scale to durations shorter than the step. Ratios cannot be learned from a grid."""
    interval_factor: Text
    """The factor from maxima over fixed steps to maxima over a sliding window. The default is auto."""
    bootstrap: int
    """The replicates for the 95% intervals. With 0, no method gives intervals. The default is 1000."""
    min_years: int
    """The usable years that a cell needs. Without it they are 10."""
    partial_years: Switch
    """Let years with gaps count, by the chance that their maximum was measured. Without it an incomplete year is
    missing, and may be filled. The default is on."""
    gp_parameters: int
    """What AIC and BIC charge the generalised Pareto for: the 2 parameters estimated, or 3. The default is 2."""
    quality: Nested
    """The quality checks, and your verdicts on values."""
    title: Text
    """The report's title."""
    simulated: Switch
    """Say on the report and its figures that the data are simulated."""
    report: Literal["html", "none"]
    """With none, no report and no figures are drawn. The default is html."""
    seed: int
    """The seed of the random steps. The default is 1."""
    config: PathLike
    """A settings file, or the run.toml of a run to repeat. Other keywords override it."""
    threads: int
    """The threads to use. Results do not depend on it. The default is one for each core."""


class ValidateKeywords(TypedDict, total=False):
    units: Text
    """The unit of the values, in files that do not say. Without it they are millimetres, unless a file suggests
    otherwise."""
    true_units: Texts
    """The unit that values are really in, whatever their file says. It may be for one station or period, as in Cedar:in
    or Cedar:0.1mm:2009-03-01..2012."""
    stamp: Literal["end", "start"]
    """Which end of its interval a sub-daily stamp marks. The default is end."""
    timezone: Text
    """The zone of the stamps, such as Europe/Berlin, UTC or +03:00. Without it they are taken as they stand."""
    values: Literal["depths", "tips", "running-total"]
    """What each row of a record holds. Without it the rows are depths, unless they look like a running total."""
    tip: float
    """The millimetres in one tip of the bucket, for files that count tips."""
    step: Duration
    """The step of a log that does not show its own. Without it, tips are gathered by the minute."""
    wet_only: Switch
    """The file lists only rain: absent rows, dashes and its usual empty cells are dry."""
    date_order: Literal["dmy", "mdy", "ymd"]
    """The order in dates such as 01/02/2024, when the column does not settle it."""
    century_start: int
    """The first of the hundred years in which two-digit years lie. Without it that is 1936, or earlier if a record runs
    through that year."""
    input_duration: Text
    """The duration of annual maxima that name none: 1d is calendar days, and 24h is a sliding window. The default is
    1d."""
    missing: Numbers
    """Numbers that mean "missing", besides the usual -99.9, -999, -9999, 999.9 and the like."""
    trace: Numbers
    """Numbers that stand for a trace or a dry step, such as -1. They are read as no rain."""
    reject_flags: Texts
    """Quality flags that make the value beside them missing, in a column or attached as in 12.5A; all stands for every
    flag whose meaning is not known."""
    accept_flags: Texts
    """Quality flags that leave the value beside them as it is; all stands for every flag whose meaning is not known."""
    trust: Texts
    """Stations whose values are right as they were read, though they do not look like rain; or all. Single values are
    still checked."""
    column: Mapping[str, str]
    """Name a column that is not recognised, by its role, with its heading or its number from 1. The role of rain is
    value, or rain."""
    durations: Durations
    """The durations to fit and score. Without it, the one nearest to 24h is taken."""
    return_periods: Numbers
    """The return periods to give, in years. The default is 2,5,10,25,50,100,1000."""
    year_start: Text
    """The first month of the hydrological year, by number or name. The default is January."""
    min_years: int
    """The observed years that a station needs. Without it they are 36, or 20 if few stations have that."""
    quality: Nested
    """The quality checks, and your verdicts on values."""
    set_aside: Switch
    """Set impossible values and gross errors aside. They are flagged either way. The default is on."""
    exclude: Texts
    """Take these years, days or steps as missing, such as Oasis@1983 or Oasis@1983-07-02T14:15."""
    confirm: Texts
    """Keep these values, whatever the checks say. Write the time as the warning does."""
    seed: int
    """The seed of the random steps. The default is 1."""
    splits: int
    """How often the years are split at random. The default is 100."""
    max_stations: int
    """Use only so many of the longest records. The default is 80."""
    config: PathLike
    """A settings file, or the run.toml of a run to repeat. Other keywords override it."""
    threads: int
    """The threads to use. Results do not depend on it. The default is one for each core."""


class StormKeywords(TypedDict, total=False):
    station: Text
    """The station of the table, if it has several."""
    table_units: Text
    """The unit of a published table that states none."""
    pattern: Text
    """The shape of the storm. A file of your own has times and the rain until then. The default is alternating-
    block."""
    peak: float
    """Where the peak lies, from 0 to 1. Without it, it is at 0.5 for alternating-block, at 0.3 for euler2, and
    otherwise at 0.4."""
    subdaily: Text
    """How to scale below the table's shortest duration. Only idf can learn ratios."""
    areal_reduction: Text
    """Reduce the depths for a catchment, by a factor or as the UK Flood Estimation Handbook does."""
    warming: float
    """Raise the depths for so many degrees of warming."""
    uplift_pct: float
    """The percentage by which depths rise for each degree of warming. The default is 7."""
    inches: Switch
    """Write inches."""
    threads: int
    """The threads to use. Results do not depend on it. The default is one for each core."""


class RarityKeywords(TypedDict, total=False):
    station: Text
    """The station of the table, if it has several."""
    table_units: Text
    """The unit of a published table that states none."""
    stations: Table
    """For a rain.nc, where the table's stations are. Without it, the station_summary.csv beside the table is read."""
    storms: int
    """How many storms of each record to give. The default is 5."""
    inches: Switch
    """Write inches."""
    simulated: Switch
    """Say on the figure that the data are simulated."""
    quality: Nested
    """The quality checks, and your verdicts on values."""
    set_aside: Switch
    """Set impossible values and gross errors aside. They are flagged either way. The default is on."""
    exclude: Texts
    """Take these years, days or steps as missing, such as Oasis@1983 or Oasis@1983-07-02T14:15."""
    confirm: Texts
    """Keep these values, whatever the checks say. Write the time as the warning does."""
    units: Text
    """The unit of the values, in files that do not say. Without it they are millimetres, unless a file suggests
    otherwise."""
    true_units: Texts
    """The unit that values are really in, whatever their file says. It may be for one station or period, as in Cedar:in
    or Cedar:0.1mm:2009-03-01..2012."""
    stamp: Literal["end", "start"]
    """Which end of its interval a sub-daily stamp marks. The default is end."""
    timezone: Text
    """The zone of the stamps, such as Europe/Berlin, UTC or +03:00. Without it they are taken as they stand."""
    values: Literal["depths", "tips", "running-total"]
    """What each row of a record holds. Without it the rows are depths, unless they look like a running total."""
    tip: float
    """The millimetres in one tip of the bucket, for files that count tips."""
    step: Duration
    """The step of a log that does not show its own. Without it, tips are gathered by the minute."""
    wet_only: Switch
    """The file lists only rain: absent rows, dashes and its usual empty cells are dry."""
    date_order: Literal["dmy", "mdy", "ymd"]
    """The order in dates such as 01/02/2024, when the column does not settle it."""
    century_start: int
    """The first of the hundred years in which two-digit years lie. Without it that is 1936, or earlier if a record runs
    through that year."""
    input_duration: Text
    """The duration of annual maxima that name none: 1d is calendar days, and 24h is a sliding window. The default is
    1d."""
    missing: Numbers
    """Numbers that mean "missing", besides the usual -99.9, -999, -9999, 999.9 and the like."""
    trace: Numbers
    """Numbers that stand for a trace or a dry step, such as -1. They are read as no rain."""
    reject_flags: Texts
    """Quality flags that make the value beside them missing, in a column or attached as in 12.5A; all stands for every
    flag whose meaning is not known."""
    accept_flags: Texts
    """Quality flags that leave the value beside them as it is; all stands for every flag whose meaning is not known."""
    trust: Texts
    """Stations whose values are right as they were read, though they do not look like rain; or all. Single values are
    still checked."""
    column: Mapping[str, str]
    """Name a column that is not recognised, by its role, with its heading or its number from 1. The role of rain is
    value, or rain."""
    threads: int
    """The threads to use. Results do not depend on it. The default is one for each core."""


class MaximaKeywords(TypedDict, total=False):
    durations: Durations
    """Multiples of the record's step, such as 1h,1d. Without it they are 5min to 24h as far as measured, or 1d to 7d
    for daily records."""
    year_start: Text
    """The first month of the hydrological year, by number or name. The default is January."""
    inches: Switch
    """Write inches."""
    quality: Nested
    """The quality checks, and your verdicts on values."""
    set_aside: Switch
    """Set impossible values and gross errors aside. They are flagged either way. The default is on."""
    exclude: Texts
    """Take these years, days or steps as missing, such as Oasis@1983 or Oasis@1983-07-02T14:15."""
    confirm: Texts
    """Keep these values, whatever the checks say. Write the time as the warning does."""
    units: Text
    """The unit of the values, in files that do not say. Without it they are millimetres, unless a file suggests
    otherwise."""
    true_units: Texts
    """The unit that values are really in, whatever their file says. It may be for one station or period, as in Cedar:in
    or Cedar:0.1mm:2009-03-01..2012."""
    stamp: Literal["end", "start"]
    """Which end of its interval a sub-daily stamp marks. The default is end."""
    timezone: Text
    """The zone of the stamps, such as Europe/Berlin, UTC or +03:00. Without it they are taken as they stand."""
    values: Literal["depths", "tips", "running-total"]
    """What each row of a record holds. Without it the rows are depths, unless they look like a running total."""
    tip: float
    """The millimetres in one tip of the bucket, for files that count tips."""
    step: Duration
    """The step of a log that does not show its own. Without it, tips are gathered by the minute."""
    wet_only: Switch
    """The file lists only rain: absent rows, dashes and its usual empty cells are dry."""
    date_order: Literal["dmy", "mdy", "ymd"]
    """The order in dates such as 01/02/2024, when the column does not settle it."""
    century_start: int
    """The first of the hundred years in which two-digit years lie. Without it that is 1936, or earlier if a record runs
    through that year."""
    input_duration: Text
    """The duration of annual maxima that name none: 1d is calendar days, and 24h is a sliding window. The default is
    1d."""
    missing: Numbers
    """Numbers that mean "missing", besides the usual -99.9, -999, -9999, 999.9 and the like."""
    trace: Numbers
    """Numbers that stand for a trace or a dry step, such as -1. They are read as no rain."""
    reject_flags: Texts
    """Quality flags that make the value beside them missing, in a column or attached as in 12.5A; all stands for every
    flag whose meaning is not known."""
    accept_flags: Texts
    """Quality flags that leave the value beside them as it is; all stands for every flag whose meaning is not known."""
    trust: Texts
    """Stations whose values are right as they were read, though they do not look like rain; or all. Single values are
    still checked."""
    column: Mapping[str, str]
    """Name a column that is not recognised, by its role, with its heading or its number from 1. The role of rain is
    value, or rain."""
    threads: int
    """The threads to use. Results do not depend on it. The default is one for each core."""


class FitKeywords(TypedDict, total=False):
    family: Texts
    """The families to fit. Without it they are the first six, as far as the estimator can fit them."""
    threshold: float
    """Fit the excesses over this value, by default with gp. The location is then of the excesses too."""
    estimator: Text
    """How the parameters are estimated. The default is mle."""
    missing: Numbers
    """Numbers that mean "missing", besides the usual -99.9, -999, -9999, 999.9 and the like."""
    column: Mapping[str, str]
    """Name a column that is not recognised, by its role, with its heading or its number from 1. The role of rain is
    value, or rain."""
    threads: int
    """The threads to use. Results do not depend on it. The default is one for each core."""


class MatchKeywords(TypedDict, total=False):
    window: Duration
    """A gauge's rate and the radar's moments are their means over this long. The default is 5min."""
    tolerance: Duration
    """A window needs a scan within this time of its middle. Without it, any scan in the window will do."""
    lag: Duration
    """How long the rain takes from the beam to the ground. Without it, it takes no time."""
    terrain: Table
    """A GeoTIFF of the ground's heights in metres, from which to find blocked beams."""
    band: Literal["S", "C", "X"]
    """The radar's band, where the files do not say. Files without a phase can do without it."""
    position: Numbers
    """The antenna's place, which overrules the files: degrees north, degrees east, and metres above sea level."""
    elevation: float
    """Take the sweep at this angle in degrees, in place of the lowest."""
    freezing_level: float
    """The freezing level in km above sea level. Higher gates are no data."""
    max_height: float
    """Gates more than so many km above the antenna are no data. Without it the limit is 3 km, unless there is a
    freezing level."""
    blocked: Texts
    """Sectors that are no data, clockwise: such as 150-170, or 350-10:25 from 25 km on."""
    zh_offset: float
    """The decibels by which Zh reads too high. The default is 0."""
    zdr_offset: float
    """The decibels by which Zdr reads too high. Without it, this is estimated from each scan's light rain."""
    attenuation: Numbers
    """The decibels that Zh and Zdr lose for a degree of phase. Give 0,0 for files that are corrected. Without it they
    are those of the band."""
    min_rhohv: float
    """Echo with a lower correlation is not rain. Without it, the correlation is weighed with other evidence."""
    max_texture: float
    """Echo whose phase scatters by more degrees than this is not rain. Without it, the scatter is weighed with other
    evidence."""
    quality: Nested
    """The quality checks of the gauges, and your verdicts on values."""
    set_aside: Switch
    """Set impossible values and gross errors aside. They are flagged either way. The default is on."""
    exclude: Texts
    """Take these years, days or steps as missing, such as Oasis@1983 or Oasis@1983-07-02T14:15."""
    confirm: Texts
    """Keep these values, whatever the checks say. Write the time as the warning does."""
    units: Text
    """The unit of the values, in files that do not say. Without it they are millimetres, unless a file suggests
    otherwise."""
    true_units: Texts
    """The unit that values are really in, whatever their file says. It may be for one station or period, as in Cedar:in
    or Cedar:0.1mm:2009-03-01..2012."""
    stamp: Literal["end", "start"]
    """Which end of its interval a sub-daily stamp marks. The default is end."""
    timezone: Text
    """The zone of the stamps, such as Europe/Berlin, UTC or +03:00. Without it they are taken as they stand."""
    values: Literal["depths", "tips", "running-total"]
    """What each row of a record holds. Without it the rows are depths, unless they look like a running total."""
    tip: float
    """The millimetres in one tip of the bucket, for files that count tips."""
    step: Duration
    """The step of a log that does not show its own. Without it, tips are gathered by the minute."""
    wet_only: Switch
    """The file lists only rain: absent rows, dashes and its usual empty cells are dry."""
    date_order: Literal["dmy", "mdy", "ymd"]
    """The order in dates such as 01/02/2024, when the column does not settle it."""
    century_start: int
    """The first of the hundred years in which two-digit years lie. Without it that is 1936, or earlier if a record runs
    through that year."""
    input_duration: Text
    """The duration of annual maxima that name none: 1d is calendar days, and 24h is a sliding window. The default is
    1d."""
    missing: Numbers
    """Numbers that mean "missing", besides the usual -99.9, -999, -9999, 999.9 and the like."""
    trace: Numbers
    """Numbers that stand for a trace or a dry step, such as -1. They are read as no rain."""
    reject_flags: Texts
    """Quality flags that make the value beside them missing, in a column or attached as in 12.5A; all stands for every
    flag whose meaning is not known."""
    accept_flags: Texts
    """Quality flags that leave the value beside them as it is; all stands for every flag whose meaning is not known."""
    trust: Texts
    """Stations whose values are right as they were read, though they do not look like rain; or all. Single values are
    still checked."""
    column: Mapping[str, str]
    """Name a column that is not recognised, by its role, with its heading or its number from 1. The role of rain is
    value, or rain."""
    threads: int
    """The threads to use. Results do not depend on it. The default is one for each core."""


class TrainKeywords(TypedDict, total=False):
    group: Text
    """Rows with the same value in this column stay together when rows are held out."""
    units: Text
    """The unit of the rain, where its column does not say, such as in/h or mm/5min. Without it, it is mm/h."""
    true_units: Texts
    """The unit that the rain is really in, whatever its column says."""
    date_order: Literal["dmy", "mdy", "ymd"]
    """The order in dates such as 01/02/2024, when the column does not settle it."""
    missing: Numbers
    """Numbers that mean "missing", besides the usual -99.9, -999, -9999, 999.9 and the like."""
    column: Mapping[str, str]
    """Name a column that is not recognised, by its role, with its heading or its number from 1. The role of rain is
    value, or rain."""
    band: Literal["S", "C", "X"]
    """The radar's band. It selects the published laws, and is saved with the models."""
    split: Literal["events", "random"]
    """Hold out whole events, or single rows as the study does. The default is events."""
    folds: int
    """Score every row out of sample, in so many folds. Without it, a fifth of the rows is the test."""
    heavy_rain: float
    """Where heavy rain begins, in mm/h. The default is 20."""
    oversample: int
    """How many times a training row of heavy rain counts for the networks. The default is 1."""
    noise: Numbers
    """Train and test with a radar's errors added, such as 1.5,0.25,0.3, on moments from drop spectra. These are the
    standard deviations of Zh and Zdr in dB, and of Kdp in deg/km. The default is 0,0,0."""
    detection: float
    """Report the alarm threshold that detects this share of heavy rain. The default is 0.9."""
    false_alarms: float
    """Report the alarm threshold that has this share of false alarms. The default is 0.05."""
    mlp: Nested
    """The layers and the training of the study's network."""
    laws: Nested
    """Your own power laws, to test beside the published ones."""
    title: Text
    """The report's title."""
    simulated: Switch
    """Say on the report and its figures that the data are simulated."""
    report: Literal["html", "none"]
    """With none, no report and no figures are drawn. The default is html."""
    seed: int
    """The seed of the random steps. The default is 1."""
    config: PathLike
    """A settings file, or the run.toml of a run to repeat. Other keywords override it."""
    threads: int
    """The threads to use. Results do not depend on it. The default is one for each core."""


class PredictKeywords(TypedDict, total=False):
    allow_failed_model: Switch
    """Use the model even if it failed its test."""
    missing: Numbers
    """Numbers that mean "missing", besides the usual -99.9, -999, -9999, 999.9 and the like."""
    column: Mapping[str, str]
    """Name a column that is not recognised, by its role, with its heading or its number from 1. The role of rain is
    value, or rain."""
    threads: int
    """The threads to use. Results do not depend on it. The default is one for each core."""


class ApplyKeywords(TypedDict, total=False):
    allow_failed_model: Switch
    """Use the model even if it failed its test."""
    law: Text
    """In place of a model: blend, blend-zdr, attenuation, z-r:A,B, or a published law such as marshall-palmer. Without
    it, the law is blend."""
    basin: Table
    """Also give the mean over this GeoJSON file or shapefile."""
    gauges: Records
    """Adjust the rain to the totals of these records."""
    stations: Table
    """The station table of those gauges, with the columns id,lat,lon."""
    cell: float
    """The side of the map's cells in km. Without it, it is 0.1 to 2, by the radar's reach."""
    max_gap: Duration
    """Longer intervals between scans are gaps. Without it, the limit is 2.5 usual intervals, kept within 15min to
    1h."""
    terrain: Table
    """A GeoTIFF of the ground's heights in metres, from which to find blocked beams."""
    sweeps: Switch
    """Write each corrected sweep. The default is on."""
    quality: Nested
    """The quality checks of the gauges, and your verdicts on values."""
    set_aside: Switch
    """Set impossible values and gross errors aside. They are flagged either way. The default is on."""
    exclude: Texts
    """Take these years, days or steps as missing, such as Oasis@1983 or Oasis@1983-07-02T14:15."""
    confirm: Texts
    """Keep these values, whatever the checks say. Write the time as the warning does."""
    units: Text
    """The unit of the values, in files that do not say. Without it they are millimetres, unless a file suggests
    otherwise."""
    true_units: Texts
    """The unit that values are really in, whatever their file says. It may be for one station or period, as in Cedar:in
    or Cedar:0.1mm:2009-03-01..2012."""
    stamp: Literal["end", "start"]
    """Which end of its interval a sub-daily stamp marks. The default is end."""
    timezone: Text
    """The zone of the stamps, such as Europe/Berlin, UTC or +03:00. Without it they are taken as they stand."""
    values: Literal["depths", "tips", "running-total"]
    """What each row of a record holds. Without it the rows are depths, unless they look like a running total."""
    tip: float
    """The millimetres in one tip of the bucket, for files that count tips."""
    step: Duration
    """The step of a log that does not show its own. Without it, tips are gathered by the minute."""
    wet_only: Switch
    """The file lists only rain: absent rows, dashes and its usual empty cells are dry."""
    date_order: Literal["dmy", "mdy", "ymd"]
    """The order in dates such as 01/02/2024, when the column does not settle it."""
    century_start: int
    """The first of the hundred years in which two-digit years lie. Without it that is 1936, or earlier if a record runs
    through that year."""
    input_duration: Text
    """The duration of annual maxima that name none: 1d is calendar days, and 24h is a sliding window. The default is
    1d."""
    missing: Numbers
    """Numbers that mean "missing", besides the usual -99.9, -999, -9999, 999.9 and the like."""
    trace: Numbers
    """Numbers that stand for a trace or a dry step, such as -1. They are read as no rain."""
    reject_flags: Texts
    """Quality flags that make the value beside them missing, in a column or attached as in 12.5A; all stands for every
    flag whose meaning is not known."""
    accept_flags: Texts
    """Quality flags that leave the value beside them as it is; all stands for every flag whose meaning is not known."""
    trust: Texts
    """Stations whose values are right as they were read, though they do not look like rain; or all. Single values are
    still checked."""
    column: Mapping[str, str]
    """Name a column that is not recognised, by its role, with its heading or its number from 1. The role of rain is
    value, or rain."""
    band: Literal["S", "C", "X"]
    """The radar's band, where the files do not say. Files without a phase can do without it."""
    position: Numbers
    """The antenna's place, which overrules the files: degrees north, degrees east, and metres above sea level."""
    elevation: float
    """Take the sweep at this angle in degrees, in place of the lowest."""
    freezing_level: float
    """The freezing level in km above sea level. Higher gates are no data."""
    max_height: float
    """Gates more than so many km above the antenna are no data. Without it the limit is 3 km, unless there is a
    freezing level."""
    blocked: Texts
    """Sectors that are no data, clockwise: such as 150-170, or 350-10:25 from 25 km on."""
    zh_offset: float
    """The decibels by which Zh reads too high. The default is 0."""
    zdr_offset: float
    """The decibels by which Zdr reads too high. Without it, this is estimated from each scan's light rain."""
    attenuation: Numbers
    """The decibels that Zh and Zdr lose for a degree of phase. Give 0,0 for files that are corrected. Without it they
    are those of the band."""
    min_rhohv: float
    """Echo with a lower correlation is not rain. Without it, the correlation is weighed with other evidence."""
    max_texture: float
    """Echo whose phase scatters by more degrees than this is not rain. Without it, the scatter is weighed with other
    evidence."""
    title: Text
    """The report's title."""
    simulated: Switch
    """Say on the report and its figures that the data are simulated."""
    report: Literal["html", "none"]
    """With none, no report and no figures are drawn. The default is html."""
    seed: int
    """The seed of the random steps. The default is 1."""
    config: PathLike
    """A settings file, or the run.toml of a run to repeat. Other keywords override it."""
    threads: int
    """The threads to use. Results do not depend on it. The default is one for each core."""


class RainKeywords(TypedDict, total=False):
    allow_failed_model: Switch
    """Use the model even if it failed its test."""
    law: Text
    """In place of a model: blend, blend-zdr, attenuation, z-r:A,B, or a published law such as marshall-palmer. Without
    it, the law is blend."""
    terrain: Table
    """A GeoTIFF of the ground's heights in metres, from which to find blocked beams."""
    column: Mapping[str, str]
    """Name a column that is not recognised, by its role, with its heading or its number from 1. The role of rain is
    value, or rain."""
    band: Literal["S", "C", "X"]
    """The radar's band, where the files do not say. Files without a phase can do without it."""
    position: Numbers
    """The antenna's place, which overrules the files: degrees north, degrees east, and metres above sea level."""
    elevation: float
    """Take the sweep at this angle in degrees, in place of the lowest."""
    freezing_level: float
    """The freezing level in km above sea level. Higher gates are no data."""
    max_height: float
    """Gates more than so many km above the antenna are no data. Without it the limit is 3 km, unless there is a
    freezing level."""
    blocked: Texts
    """Sectors that are no data, clockwise: such as 150-170, or 350-10:25 from 25 km on."""
    zh_offset: float
    """The decibels by which Zh reads too high. The default is 0."""
    zdr_offset: float
    """The decibels by which Zdr reads too high. Without it, this is estimated from each scan's light rain."""
    attenuation: Numbers
    """The decibels that Zh and Zdr lose for a degree of phase. Give 0,0 for files that are corrected. Without it they
    are those of the band."""
    min_rhohv: float
    """Echo with a lower correlation is not rain. Without it, the correlation is weighed with other evidence."""
    max_texture: float
    """Echo whose phase scatters by more degrees than this is not rain. Without it, the scatter is weighed with other
    evidence."""
    threads: int
    """The threads to use. Results do not depend on it. The default is one for each core."""
