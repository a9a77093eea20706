//! Turning the numbers of a NetCDF variable into readings.

use hyeto_base::{Error, Notices};
use hyeto_gauge::Reading;
use hyeto_netcdf::netcdf::Header;
use hyeto_rain_table::{Cell, OddCell, ReadOptions, Survey};
use hyeto_table::{Codes, Origin};

use crate::magnitude::{ReadAs, check_magnitude};
use crate::validity::{Extent, StatedLimits, Validity};

/// The values of all the stations of a file.
pub struct StationValues {
    /// Each station's value at each time, with NaN for what is missing.
    pub series: Vec<Vec<f64>>,
    /// Their unit and their step.
    pub read_as: ReadAs,
    /// Whether the user vouches for the values, however unlike rain they look.
    pub is_trusted: bool,
}

impl StationValues {
    /// Makes each station's readings. Invalid values are missing, and negative values are
    /// judged as those of a table are.
    pub fn into_readings(
        mut self,
        rain: &Header,
        origin: &Origin,
        notices: &mut Notices,
    ) -> Result<Vec<Vec<Reading>>, Error> {
        let limits = StatedLimits::of(rain);
        let values = self.series.iter().flatten().copied();
        let validity = Validity::judge(limits, values, Extent::Whole, self.mm_per_unit(), notices);
        for value in self.series.iter_mut().flatten() {
            *value = validity.applied_to(*value);
        }
        if !self.is_trusted {
            check_magnitude(&self.series, self.read_as)?;
        }
        let mm_per_unit = self.mm_per_unit();
        self.settle_negatives(&rain.name, origin, notices)?;
        let reading = |value: &f64| Reading::from_mm(value * mm_per_unit);
        let readings = |own: &Vec<f64>| -> Vec<Reading> {
            own.iter()
                .map(|value| reading(value).unwrap_or(Reading::MISSING))
                .collect()
        };
        Ok(self.series.iter().map(readings).collect())
    }

    /// Gives the depth that a value of 1 stands for.
    fn mm_per_unit(&self) -> f64 {
        self.read_as.units.millimetres_in(self.read_as.covered)
    }

    /// Replaces each of some codes by a value.
    ///
    /// Codes are compared in single precision. A file may store -99.9 in that precision, which is
    /// not equal to -99.9 in double precision.
    pub fn replace(&mut self, codes: &[f64], replacement: f64) {
        let codes: Vec<f32> = codes.iter().map(|&code| code as f32).collect();
        for value in self.series.iter_mut().flatten() {
            if codes.contains(&(*value as f32)) {
                *value = replacement;
            }
        }
    }

    /// Fails if there are negative values whose meaning is not settled. Times count as rows.
    fn settle_negatives(
        &self,
        name: &str,
        origin: &Origin,
        notices: &mut Notices,
    ) -> Result<(), Error> {
        if !self.series.iter().flatten().any(|&value| value < 0.0) {
            return Ok(());
        }
        let mut survey = Survey::default();
        for (station, values) in self.series.iter().enumerate() {
            for (row, &value) in (1..).zip(values) {
                if value >= 0.0 || value.is_nan() {
                    survey.add_plain(station);
                    continue;
                }
                // Single precision gives the number as it was meant: -9.9, and not -9.89999962.
                let text = (value as f32).to_string();
                let cell = OddCell {
                    text: &text,
                    content: Ok(Cell::Number(text.parse().unwrap_or(value))),
                    row,
                    heading: Some(name),
                    station: None,
                    mm_per_unit: self.mm_per_unit(),
                };
                survey.add_odd(station, cell);
            }
        }
        let doubts = survey.settle(
            &mut Codes::with_missing(&[]),
            &[],
            &ReadOptions::default(),
            origin,
            notices,
        );
        doubts.error.map_or(Ok(()), Err)
    }
}
