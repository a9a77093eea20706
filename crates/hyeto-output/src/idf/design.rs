//! The design tables of a study, the equations that stand for them, and how far to trust those of
//! ungauged sites.
//!
//! A place is a station, or a site: a point without a gauge, whose depths are estimated from the
//! stations. A line is one row of a CSV file, and a [`DesignRow`] is one duration of a design
//! table.

use std::collections::HashMap;

use hyeto_gauge::{DepthUnit, Duration, Season};
use hyeto_idf::{DesignDepth, DesignRow, Equation, IdfStudy, PlaceTable, SiteIdf};
use rayon::prelude::*;

use crate::columns::Columns;

/// The step in which each series was measured, by its station's id and its duration.
type Steps<'a> = HashMap<(&'a str, Duration), Option<Duration>>;

/// One design depth: that of a place, a duration and a return period.
#[derive(Clone, Copy)]
struct DepthLine<'a> {
    /// The id of the station or site.
    station: &'a str,
    /// The duration's row in its design table.
    row: &'a DesignRow,
    /// The step in which the duration was measured, if that is known.
    step: Option<Duration>,
    /// The months that the depth is for, unless that is all year.
    season: Option<Season>,
    /// The depth, with its return period, its intensity and its interval.
    design: &'a DesignDepth,
}

impl DepthLine<'_> {
    /// Gives the lower bound of the depth's interval, if it has one.
    fn lower_mm(self) -> Option<f64> {
        Some(self.design.interval()?.lower_mm)
    }

    /// Gives the upper bound of the depth's interval, if it has one.
    fn upper_mm(self) -> Option<f64> {
        Some(self.design.interval()?.upper_mm)
    }
}

/// Makes `idf.csv`, with a row for each place, duration and return period.
///
/// `basis` tells how the duration's depths were found, such as measured or scaled. `best_fit_mm` is
/// the depth by the best-fitting family, and `difference_pct` is by how much `depth_mm` is above
/// it. The table is never None: the `Option` is there because some other tables can be.
pub(super) fn depths(study: &IdfStudy) -> Option<Vec<u8>> {
    let method = study.options.method.to_string();
    let columns = depth_columns(&method, study.options.unit()).add("season", |line| {
        line.season.map(|season| season.to_string())
    });
    let steps = measuring_steps(study);
    let places: Vec<PlaceTable<'_>> = study.design_tables().collect();
    let parts = places
        .into_par_iter()
        .map(|place| columns.part(depth_lines(place, &steps)))
        .collect();
    Some(columns.table_of_parts(parts))
}

/// Describes the columns of `idf.csv` but the last. Those in millimetres are always there, so that hyeto can
/// read any such table back. Those in inches follow, if the user works in inches.
fn depth_columns(method: &str, unit: DepthUnit) -> Columns<'_, DepthLine<'_>> {
    let in_mm = Columns::<DepthLine<'_>>::new()
        .add("station", |line| line.station)
        .add("duration_min", |line| line.row.duration.minutes())
        .add("return_period_yr", |line| line.design.return_period_yr)
        .add("depth_mm", |line| line.design.depth_mm)
        .add("intensity_mm_h", |line| line.design.intensity_mm_h)
        .add("lower_mm", DepthLine::lower_mm)
        .add("upper_mm", DepthLine::upper_mm)
        .add("method", move |_| method)
        .add("basis", |line| line.row.basis.name())
        .add("interval_factor", |line| line.row.interval_factor)
        .add("best_fit_mm", |line| line.design.best_fit_mm)
        .add("difference_pct", |line| line.design.difference_pct())
        .add("step_min", |line| line.step.map(Duration::minutes));
    if unit != DepthUnit::Inches {
        return in_mm;
    }
    let inches = |mm| DepthUnit::Inches.of(mm);
    in_mm
        .add("depth_in", move |line| inches(line.design.depth_mm))
        .add("intensity_in_h", move |line| {
            inches(line.design.intensity_mm_h)
        })
        .add("lower_in", move |line| line.lower_mm().map(inches))
        .add("upper_in", move |line| line.upper_mm().map(inches))
}

/// Looks up the step of every series that was fitted.
fn measuring_steps(study: &IdfStudy) -> Steps<'_> {
    let mut steps = Steps::new();
    for idf in &study.stations {
        for series in idf.fitted() {
            let maxima = series.maxima;
            steps.insert((&idf.station.id, maxima.duration), maxima.step);
        }
    }
    steps
}

/// Lists the depths of one place, by duration and then by return period.
fn depth_lines<'a>(place: PlaceTable<'a>, steps: &Steps<'a>) -> Vec<DepthLine<'a>> {
    let station = place.station.id.as_str();
    let mut lines = Vec::new();
    for row in place.rows {
        let step = steps.get(&(station, row.duration)).copied().flatten();
        for design in &row.depths {
            lines.push(DepthLine {
                station,
                row,
                step,
                season: place.season,
                design,
            });
        }
    }
    lines
}

/// One equation of a place.
#[derive(Clone, Copy)]
struct EquationLine<'a> {
    /// The id of the station or site.
    station: &'a str,
    /// The equation.
    equation: &'a Equation,
}

/// Makes `equations.csv`, with a row for each equation of each place, if there is any.
///
/// The columns are the coefficients of i = k T^m / (t + c)^b, with the intensity i in mm/h, the
/// return period T in years and the duration t in hours. `return_period_yr` is empty for an
/// equation that covers all return periods.
pub(super) fn equations(study: &IdfStudy) -> Option<Vec<u8>> {
    let mut lines = Vec::new();
    for place in study.design_tables() {
        let station = &place.station.id;
        for equation in place.equations {
            lines.push(EquationLine { station, equation });
        }
    }
    if lines.is_empty() {
        return None;
    }
    let columns = Columns::<EquationLine<'_>>::new()
        .add("station", |line| line.station)
        .add("equation", |line| line.equation.form.name())
        .add("return_period_yr", |line| line.equation.return_period_yr)
        .add("k", |line| line.equation.k)
        .add("m", |line| line.equation.m)
        .add("c_h", |line| line.equation.c_hours)
        .add("b", |line| line.equation.b)
        .add("from_min", |line| line.equation.shortest.minutes())
        .add("to_min", |line| line.equation.longest.minutes())
        .add("worst_error_pct", |line| line.equation.worst_error_pct);
    Some(columns.table(lines))
}

/// The error to expect of one design depth at an ungauged site.
#[derive(Clone, Copy)]
struct SiteLine<'a> {
    /// The site.
    site: &'a SiteIdf,
    /// The depth's duration.
    duration: Duration,
    /// The depth's return period.
    return_period_yr: f64,
    /// The root mean square error that the same method makes at stations that are left out.
    error_pct: f64,
}

/// Makes `sites.csv`, with a row for each depth of each ungauged site, if there is any site.
pub(super) fn sites(study: &IdfStudy) -> Option<Vec<u8>> {
    if study.sites.is_empty() {
        return None;
    }
    let columns = Columns::<SiteLine<'_>>::new()
        .add("station", |line| &line.site.station.id)
        .add("duration_min", |line| line.duration.minutes())
        .add("return_period_yr", |line| line.return_period_yr)
        .add("left_out_error_pct", |line| line.error_pct)
        .add("nearest_station", |line| &line.site.nearest_station.id)
        .add("nearest_km", |line| line.site.nearest_station.distance_km)
        .add("uses_elevation", |line| line.site.uses_elevation);
    Some(columns.table(study.sites.iter().flat_map(site_lines)))
}

/// Lists the errors of one site, by duration and then by return period.
fn site_lines(site: &SiteIdf) -> Vec<SiteLine<'_>> {
    let mut lines = Vec::new();
    for (row, errors_pct) in site.rows.iter().zip(&site.left_out_error_pct) {
        for (design, &error_pct) in row.depths.iter().zip(errors_pct) {
            lines.push(SiteLine {
                site,
                duration: row.duration,
                return_period_yr: design.return_period_yr,
                error_pct,
            });
        }
    }
    lines
}
