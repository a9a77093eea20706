//! The total of a sequence of rasters.

/// A cell that was seen for less of the time than this has no total.
const LEAST_COVERAGE: f64 = 0.9;

/// Each cell's rain so far, by the trapezoidal rule.
#[derive(Debug, Clone, Default)]
pub(super) struct Total {
    previous: Vec<f32>,
    /// The millimetres, and the hours in which they fell.
    cells: Vec<(f64, f64)>,
    hours: f64,
}

impl Total {
    /// `hours` is since the raster before, and 0 after a gap. A cell that only one of the two sees
    /// keeps that one's rate.
    pub fn add(&mut self, rates: Vec<f32>, hours: f64) {
        self.cells.resize(rates.len(), (0.0, 0.0));
        for ((cell, &now), &before) in self.cells.iter_mut().zip(&rates).zip(&self.previous) {
            let mean = f64::from(now.min(before) + now.max(before)) / 2.0;
            if !mean.is_nan() {
                *cell = (cell.0 + mean * hours, cell.1 + hours);
            }
        }
        (self.previous, self.hours) = (rates, self.hours + hours);
    }

    /// The time in which a cell was unseen takes its mean rate. None if no two scans were joined.
    pub fn depths_mm(&self) -> Option<Vec<f32>> {
        let depth = |&(depth, hours): &(f64, f64)| {
            if hours >= LEAST_COVERAGE * self.hours { (depth * self.hours / hours) as f32 } else { f32::NAN }
        };
        (self.hours > 0.0).then(|| self.cells.iter().map(depth).collect())
    }
}
