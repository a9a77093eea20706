//! The section that maps the wettest scan at each stage, from the measured moments to the rate.
//!
//! A sweep is one turn of the antenna, and a gate is one range bin along its beam. A moment is a
//! quantity that the radar has at each gate, such as the reflectivity Zh. Screening tells rain from
//! other echoes. The system phase is the part of the differential phase that comes from the radar
//! itself. An edge is the value between two colours of a map.

use hyeto_radar::{Basis, Field, Quantity, Sweep};

use super::maps::{NOT_SEEN, rain_classes};
use super::scan_maps::{NOTHING, ScanMaps};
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
    /// The colour of a class, from the lowest (0) to the highest (1).
    colour: fn(f64) -> Colour,
}

/// The legend of reflectivity.
const ZH: Legend = Legend {
    quantity: Quantity::Zh,
    unit: "dBZ",
    colour: Colour::radar,
    edges: &[
        5.0, 10.0, 15.0, 20.0, 25.0, 30.0, 35.0, 40.0, 45.0, 50.0, 55.0,
    ],
};
/// The legend of the correlation between the two polarisations. Rain is pale, and what is unlike
/// rain is dark.
const RHOHV: Legend = Legend {
    quantity: Quantity::RhoHv,
    unit: "rhoHV",
    colour: |share| Colour::radar(1.0 - share),
    edges: &[0.6, 0.7, 0.8, 0.9, 0.95, 0.98],
};
/// The legend of differential reflectivity.
const ZDR: Legend = Legend {
    quantity: Quantity::Zdr,
    unit: "dB",
    colour: Colour::radar,
    edges: &[-1.0, -0.5, 0.0, 0.5, 1.0, 1.5, 2.0, 3.0, 4.0, 6.0],
};
/// The legend of the differential phase, after the system's own has been taken off.
const PHIDP: Legend = Legend {
    quantity: Quantity::PhiDp,
    unit: "degrees",
    colour: Colour::radar,
    edges: &[-5.0, 2.0, 5.0, 10.0, 20.0, 30.0, 50.0, 75.0, 100.0],
};
/// The legend of the specific differential phase.
const KDP: Legend = Legend {
    quantity: Quantity::Kdp,
    unit: "deg/km",
    colour: Colour::radar,
    edges: &[-0.3, 0.1, 0.3, 0.5, 1.0, 2.0, 3.0, 5.0],
};
/// The edges of the measured phase's classes, in degrees from the system's own phase.
const MEASURED_PHASE_EDGES: [f64; 9] = [-170.0, -90.0, -20.0, -5.0, 5.0, 20.0, 50.0, 90.0, 170.0];
/// What the legend calls the gates that have no value of a moment.
const NO_VALUE: &str = "no value";

/// Adds this section to the page.
pub(super) fn write(page: &mut Page, maps: &ScanMaps<'_>) {
    page.section("stages", "From echo to rain");
    page.paragraph(&maps.introduction());
    let figures = [
        ("zh-measured", measured(maps, ZH, "Zh as measured")),
        (
            "zh-corrected",
            corrected(maps, ZH, "Zh, screened and corrected"),
        ),
        ("zdr-measured", measured(maps, ZDR, "Zdr as measured")),
        ("zdr-corrected", corrected(maps, ZDR, "Zdr, corrected")),
        ("phidp-measured", measured_phase(maps)),
        (
            "phidp-corrected",
            corrected(maps, PHIDP, "PhiDP, less the system's"),
        ),
        ("rhohv", measured(maps, RHOHV, "Correlation")),
        ("kdp", corrected(maps, KDP, "Kdp")),
        ("rate", Some(rate(maps))),
        ("rate-source", Some(source_of_rate(maps))),
    ];
    page.side_by_side(|page| {
        for (name, chart) in figures {
            if let Some(chart) = chart {
                page.figure(name, chart, "");
            }
        }
    });
}

/// Gives one moment of a sweep. Returns `None` if the sweep lacks it, or if no gate has a value. The
/// second test is needed because a corrected sweep has an empty field for a moment that was never
/// measured.
fn values_of(sweep: &Sweep, quantity: Quantity) -> Option<&[f32]> {
    let values = sweep.field(quantity)?.values();
    values
        .iter()
        .any(|value| value.is_finite())
        .then_some(values)
}

/// Makes the classes of a moment. `nothing` names the gates that are drawn white.
fn moment_classes(edges: &[f64], colour: fn(f64) -> Colour, nothing: &str) -> Classes {
    Classes::between(edges)
        .coloured(colour)
        .with_white_for_nothing(nothing)
        .hatching_unknown(NO_VALUE)
}

/// Maps one moment as it was measured, if it was.
fn measured(maps: &ScanMaps<'_>, legend: Legend, title: &str) -> Option<Chart> {
    let sweep = &maps.field.wettest.measured;
    let values = values_of(sweep, legend.quantity)?;
    let zh = sweep.field(Quantity::Zh)?.values();
    let value_at_gate = |gate_index: usize| {
        // Where Zh has no echo, the other moments are noise or have no value.
        if zh[gate_index] == Field::NO_ECHO {
            NOTHING
        } else {
            values[gate_index].into()
        }
    };
    let classes = moment_classes(legend.edges, legend.colour, "no echo");
    Some(maps.map(title, legend.unit, classes, value_at_gate))
}

/// Maps one corrected moment of the rain, if any gate has it.
fn corrected(maps: &ScanMaps<'_>, legend: Legend, title: &str) -> Option<Chart> {
    let values = values_of(&maps.rain.processed.sweep, legend.quantity)?;
    let classes = moment_classes(legend.edges, legend.colour, "no rain");
    Some(maps.map(title, legend.unit, classes, |gate_index| {
        maps.in_rain(values, gate_index)
    }))
}

/// Maps the measured phase where the echo is rain, in classes about the system's own phase.
/// Returns `None` if that is not known, as where the radar measures no phase.
fn measured_phase(maps: &ScanMaps<'_>) -> Option<Chart> {
    let phases = values_of(&maps.field.wettest.measured, Quantity::PhiDp)?;
    let processed = &maps.rain.processed;
    // The system phase is rounded to 10 degrees, so that the legend has round numbers.
    let round_phase = (processed.findings.system_phase_deg? / 10.0).round() * 10.0;
    let edges = MEASURED_PHASE_EDGES.map(|edge| round_phase + edge);
    let value_at_gate = |gate_index: usize| {
        if processed.echoes[gate_index].is_hidden() {
            f64::NAN
        } else {
            maps.in_rain(phases, gate_index)
        }
    };
    let classes = moment_classes(&edges, Colour::radar, "no rain");
    Some(maps.map("PhiDP as measured", "degrees", classes, value_at_gate))
}

/// Maps the rain rate at each gate.
fn rate(maps: &ScanMaps<'_>) -> Chart {
    maps.map("Rain rate", "mm/h", rain_classes(), |gate_index| {
        maps.rain.rates_mm_h[gate_index].into()
    })
}

/// Maps which law or model gave each gate's rate. The legend has only those that some scan used.
fn source_of_rate(maps: &ScanMaps<'_>) -> Chart {
    let is_used = |basis: &Basis| *basis == Basis::NoRain || maps.field.wet_gates(*basis) > 0;
    let used: Vec<Basis> = Basis::ALL.into_iter().filter(is_used).collect();
    let classes = Classes::named(used.iter().map(|&basis| (colour_of(basis), basis.name())))
        .hatching_unknown(NOT_SEEN);
    maps.map("Source of the rate", "", classes, |gate_index| {
        let class = used
            .iter()
            .position(|&basis| basis == maps.rain.bases[gate_index]);
        class.map_or(f64::NAN, |class| class as f64)
    })
}

/// Gives the colour of a source of rates. The law of Z, which covers most of a map, is pale. The
/// other variants take the category colours in turn. (`as usize` gives a variant's position.)
fn colour_of(basis: Basis) -> Colour {
    match basis {
        Basis::NoData | Basis::NoRain => Colour::WHITE,
        Basis::Z => Colour::BLUE.lighter(0.65),
        Basis::Kdp => Colour::radar(0.78),
        Basis::Bridged => Colour::INK,
        _ => Colour::category(basis as usize - Basis::Model as usize),
    }
}
