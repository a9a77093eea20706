//! The section that maps the wettest scan at each stage, from the measured moments to the rate.
//!
//! A sweep is one turn of the antenna, and a gate is one range bin along its beam. A moment is a
//! quantity that the radar has at each gate, such as the reflectivity Zh. Screening tells rain from
//! other echoes. The system phase is the part of the differential phase that comes from the radar
//! itself. An edge is the value between two colours of a map.

use hyeto_radar::field::RainField;
use hyeto_radar::process::Echo;
use hyeto_radar::{Basis, Quantity, Sweep};

use super::maps::{radar_map, rain_classes};
use super::words::timestamp;
use crate::chart::{Chart, Colour};
use crate::map::Classes;
use crate::page::Page;

/// How the maps of one moment are coloured.
struct Legend {
    /// The moment.
    quantity: Quantity,
    /// The heading of the legend.
    unit: &'static str,
    /// The edges between its classes.
    edges: &'static [f64],
}

/// The legend of reflectivity.
const ZH: Legend = Legend {
    quantity: Quantity::Zh,
    unit: "dBZ",
    edges: &[
        5.0, 10.0, 15.0, 20.0, 25.0, 30.0, 35.0, 40.0, 45.0, 50.0, 55.0,
    ],
};
/// The legend of the correlation between the two polarisations.
const RHOHV: Legend = Legend {
    quantity: Quantity::RhoHv,
    unit: "rhoHV",
    edges: &[0.6, 0.7, 0.8, 0.9, 0.95, 0.98],
};
/// The legend of differential reflectivity.
const ZDR: Legend = Legend {
    quantity: Quantity::Zdr,
    unit: "dB",
    edges: &[-1.0, -0.5, 0.0, 0.5, 1.0, 1.5, 2.0, 3.0, 4.0, 6.0],
};
/// The legend of the differential phase, after the system's own has been taken off.
const PHIDP: Legend = Legend {
    quantity: Quantity::PhiDp,
    unit: "degrees",
    edges: &[-5.0, 2.0, 5.0, 10.0, 20.0, 30.0, 50.0, 75.0, 100.0],
};
/// The legend of the specific differential phase.
const KDP: Legend = Legend {
    quantity: Quantity::Kdp,
    unit: "deg/km",
    edges: &[-0.3, 0.1, 0.3, 0.5, 1.0, 2.0, 3.0, 5.0],
};
/// The edges of the measured phase's classes, in degrees from the system's own phase.
const MEASURED_PHASE_EDGES: [f64; 9] = [-170.0, -90.0, -20.0, -5.0, 5.0, 20.0, 50.0, 90.0, 170.0];
/// The darkest class of rates begins here, in mm/h.
const DARKEST_RATE_MM_H: f64 = 100.0;

/// Adds this section to the page.
pub(super) fn write(page: &mut Page, field: &RainField) {
    let measured = &field.wettest.measured;
    let corrected = &field.wettest.rain.processed.sweep;
    page.section("stages", "From echo to rain");
    page.paragraph(&format!(
        "The scan of {} UTC, which has the most rain.",
        timestamp(measured.header.seconds)
    ));
    let maps = ScanMaps {
        field,
        gates: field.chain.gridder.gates(measured),
    };
    page.side_by_side(|page| {
        let mut add_figure = |name: &str, chart: Option<Chart>| {
            if let Some(chart) = chart {
                page.figure(name, chart, "");
            }
        };
        add_figure("zh-measured", maps.moment(measured, ZH, "Zh as measured"));
        add_figure(
            "zh-corrected",
            maps.moment(corrected, ZH, "Zh, screened and corrected"),
        );
        add_figure("rhohv", maps.moment(measured, RHOHV, "Correlation"));
        add_figure("screening", Some(maps.screening()));
        add_figure(
            "zdr-measured",
            maps.moment(measured, ZDR, "Zdr as measured"),
        );
        add_figure(
            "zdr-corrected",
            maps.moment(corrected, ZDR, "Zdr, corrected"),
        );
        add_figure("phidp-measured", maps.measured_phase());
        add_figure(
            "phidp-corrected",
            maps.moment(corrected, PHIDP, "PhiDP, less the system's"),
        );
        add_figure("kdp", maps.moment(corrected, KDP, "Kdp"));
        add_figure("rate", Some(maps.rate()));
        add_figure("rate-source", Some(maps.source_of_rate()));
    });
}

/// What is needed to map the gates of the wettest scan.
struct ScanMaps<'a> {
    /// The result that holds the scan.
    field: &'a RainField,
    /// For each cell of the raster, the index of the gate above it, if there is one.
    gates: Vec<Option<usize>>,
}

impl ScanMaps<'_> {
    /// Maps a value for each gate. A gate whose value is NaN stays white.
    fn map(
        &self,
        title: &str,
        unit: &str,
        classes: Classes,
        value: impl Fn(usize) -> f64,
    ) -> Chart {
        let value_of_cell = |cell_index: usize| self.gates[cell_index].map_or(f64::NAN, &value);
        radar_map(self.field, title, unit, classes, value_of_cell)
    }

    /// Maps one moment of a sweep. Returns `None` if the sweep lacks the moment, or if no gate has
    /// a value. The second test is needed because a corrected sweep has an empty field for a moment
    /// that was never measured.
    fn moment(&self, sweep: &Sweep, legend: Legend, title: &str) -> Option<Chart> {
        let values = sweep.field(legend.quantity)?.values();
        if !values.iter().any(|value| value.is_finite()) {
            return None;
        }
        // A gate without an echo holds minus infinity. For Zh that is a true value, and it is drawn
        // in the lowest class. For the other moments it means nothing, and stays white.
        let value_at_gate = |gate_index: usize| {
            if values[gate_index].is_finite() || legend.quantity == Quantity::Zh {
                values[gate_index].into()
            } else {
                f64::NAN
            }
        };
        Some(self.map(
            title,
            legend.unit,
            Classes::between(legend.edges),
            value_at_gate,
        ))
    }

    /// Maps the measured phase where the echo is rain, in classes about the system's own phase.
    /// Returns `None` if the radar measures no phase.
    fn measured_phase(&self) -> Option<Chart> {
        let phases = self.field.wettest.measured.field(Quantity::PhiDp)?.values();
        let processed = &self.field.wettest.rain.processed;
        let system_phase = processed.findings.system_phase_deg.unwrap_or(0.0);
        // The system phase is rounded to 10 degrees, so that the legend has round numbers.
        let round_phase = (system_phase / 10.0).round() * 10.0;
        let classes = Classes::between(&MEASURED_PHASE_EDGES.map(|edge| round_phase + edge));
        let value_at_gate = |gate_index: usize| {
            if processed.echoes[gate_index] == Echo::Rain && phases[gate_index].is_finite() {
                phases[gate_index].into()
            } else {
                f64::NAN
            }
        };
        Some(self.map("PhiDP as measured", "degrees", classes, value_at_gate))
    }

    /// Maps what each gate's echo was classified as.
    fn screening(&self) -> Chart {
        // These are in the order of the codes of `Echo`.
        let classes = Classes::named([
            (Colour::BLUE, "rain"),
            (Colour::PALE, "no rain"),
            (Colour::ORANGE, "clutter"),
            (Colour::GREY, "not seen"),
        ]);
        let echoes = &self.field.wettest.rain.processed.echoes;
        self.map("Screening", "", classes, |gate_index| {
            match echoes[gate_index] {
                Echo::Rain => 0.0,
                Echo::Dry | Echo::ClearAir => 1.0,
                Echo::Clutter => 2.0,
                _ => 3.0,
            }
        })
    }

    /// Maps the rain rate at each gate.
    fn rate(&self) -> Chart {
        let rates = &self.field.wettest.rain.rates_mm_h;
        let classes = rain_classes(DARKEST_RATE_MM_H);
        self.map("Rain rate", "mm/h", classes, |gate_index| {
            rates[gate_index].into()
        })
    }

    /// Maps which law or model gave each gate's rate.
    fn source_of_rate(&self) -> Chart {
        let classes = Classes::named(Basis::ALL.map(|basis| (colour_of(basis), basis.name())));
        let bases = &self.field.wettest.rain.bases;
        self.map("Source of the rate", "", classes, |gate_index| {
            f64::from(bases[gate_index] as u8)
        })
    }
}

/// Gives the colour of a source of rates. `Model` and the variants after it take the category
/// colours 0, 1, 2 and so on. (`as usize` gives a variant's position in its enum.)
fn colour_of(basis: Basis) -> Colour {
    match basis {
        Basis::NoData => Colour::GREY,
        Basis::NoRain => Colour::PALE,
        _ => Colour::category(basis as usize - Basis::Model as usize),
    }
}
