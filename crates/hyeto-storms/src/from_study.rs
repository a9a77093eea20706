//! Making design tables straight from an analysis, without writing and reading a file.

use hyeto_base::{Error, ErrorKind, message};

use super::table::{DesignCell, DesignTable};
use hyeto_idf::{Basis, DesignRow, IdfStudy, StationIdf};

/// Result files are written with this many significant digits.
const SIGNIFICANT_DIGITS: usize = 12;

impl DesignTable {
    /// Makes the table of each station and ungauged site, in order of id.
    ///
    /// They are exactly the tables that reading the study's `idf.csv` gives, so a storm is the same
    /// whether or not the study was written out first.
    pub fn all_of(study: &IdfStudy) -> Result<Vec<Self>, Error> {
        let mut tables = Vec::new();
        for site in &study.sites {
            tables.push(Self::from_rows(&site.station.id, &site.rows)?);
        }
        for station_idf in &study.stations {
            let mut table = Self::from_rows(&station_idf.station.id, &station_idf.rows)?;
            table.add_interval_factors_of(station_idf);
            tables.push(table);
        }
        tables.sort_by(|a, b| a.station.cmp(&b.station));
        Ok(tables)
    }

    /// Makes one place's table from its rows, and notes which durations were scaled.
    fn from_rows(id: &str, rows: &[DesignRow]) -> Result<Self, Error> {
        let mut cells = Vec::new();
        for row in rows {
            for depth in &row.depths {
                cells.push(DesignCell {
                    duration: row.duration,
                    return_period_yr: rounded_as_in_files(depth.return_period_yr),
                    depth_mm: rounded_as_in_files(depth.depth_mm),
                });
            }
        }
        let mut table = Self::from_cells(id.to_owned(), cells).map_err(|error| {
            let placed = error.after(message!("at {id}, ", id));
            placed.with_kind(ErrorKind::Insufficient)
        })?;
        let scaled = rows.iter().filter(|row| row.basis == Basis::Scaled);
        table.scaled_up_to = scaled.map(|row| row.duration).max();
        table.has_measured_depth = rows.iter().any(|row| row.basis == Basis::Measured);
        Ok(table)
    }

    /// Notes the step and the fixed-interval factor of each duration that a gauge measured in
    /// steps.
    fn add_interval_factors_of(&mut self, station_idf: &StationIdf) {
        for series in station_idf.fitted() {
            let duration = series.maxima.duration;
            if let Some(step) = series.maxima.step
                && let Some(row) = station_idf.row(duration)
            {
                self.add_interval_factor(duration, step, rounded_as_in_files(row.interval_factor));
            }
        }
    }
}

/// Rounds a number to the digits that a result table keeps of it.
fn rounded_as_in_files(number: f64) -> f64 {
    let decimals = SIGNIFICANT_DIGITS - 1;
    // Writing the number and reading it back rounds it exactly as a file does.
    format!("{number:.decimals$e}").parse().unwrap_or(number)
}
