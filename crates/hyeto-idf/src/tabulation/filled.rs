//! Entering a station's filled years among its annual maxima.
//!
//! A *filled* year is a missing one that was estimated from neighbours, which are called its
//! *donors*.

use hyeto_gauge::{AnnualMaximum, MaximaSeries, YearStatus};

use crate::methods::AtSite;

/// Copies a station's maxima, and adds the years that are filled from its neighbours.
pub(super) fn with_filled_years(maxima: &[MaximaSeries], station: AtSite<'_>) -> Vec<MaximaSeries> {
    let network = station.task.network;
    let mut maxima = maxima.to_vec();
    for filled in station.filled_years(station.task.years) {
        let donors = filled.donors.iter().map(|&donor| &network.sites[donor].id);
        let status = YearStatus::Infilled {
            donors: donors.cloned().collect(),
        };
        for estimate in filled.estimates() {
            let duration = station.site.series[estimate.series].duration;
            let maximum = AnnualMaximum {
                year: network.years[filled.year],
                depth_mm: Some(estimate.depth_mm),
                coverage: None,
                storm_share: None,
                status: status.clone(),
            };
            if let Some(series) = maxima.iter_mut().find(|one| one.duration == duration) {
                insert_filled_maximum(maximum, series);
            }
        }
    }
    maxima
}

/// Puts a filled maximum at its year. It replaces an incomplete one, and keeps that one's coverage.
fn insert_filled_maximum(maximum: AnnualMaximum, series: &mut MaximaSeries) {
    let years = &mut series.years;
    match years.binary_search_by_key(&maximum.year, |other| other.year) {
        Ok(index) => {
            let coverage = years[index].coverage;
            years[index] = AnnualMaximum {
                coverage,
                ..maximum
            };
        }
        Err(index) => years.insert(index, maximum),
    }
}
