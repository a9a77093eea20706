//! The last section: the methods and settings, in words.
//!
//! Each function writes one entry of the section. A gate is one range bin along the radar's beam.
//! The moments are what the radar measures there: reflectivity (Zh), differential reflectivity
//! (Zdr) and specific differential phase (Kdp). A law is a power-law formula that turns them into
//! rain.

use hyeto_radar::LONGEST_BRIDGE_KM;
use hyeto_radar::field::RainField;
use hyeto_radar::process::STRONG_DBZ;

use super::laws::{describe_attenuation, describe_rain_rate};
use crate::output::Cover;
use crate::page::Page;

/// How the moments are checked.
const CHECKS: &str = "Each moment is checked before it is used. A fill value or a wrong scale is \
                      repaired where the values settle it, and otherwise the moment is left out.";
/// How Kdp is found.
const KDP: &str = "Half the slope of the unfolded phase, smoothed by penalised least squares: \
                   least in heavy rain, and more in light rain or where the phase is noisy.";
/// How blocked beams are found.
const BLOCKAGE: &str = "A blocked sector is one whose Zh is lower than beside it, from some range \
                        to the end of its rays. It is found from the echo, and from the terrain \
                        if that is given. A small and well-known loss is added back, and a \
                        greater one hides the gates.";
/// What quality is.
const QUALITY: &str = "The weight that a gate deserves in a mean, from 0 to 1. It falls with the \
                       height of the beam, the range, the size of each correction, and filling. \
                       It has not been fitted to gauges.";

/// Adds this section to the page.
pub(super) fn write(page: &mut Page, field: &RainField, cover: &Cover) {
    page.section("methods", "Methods");
    page.definitions(&[
        ("Checks", CHECKS.to_owned()),
        ("Screening", describe_screening(field)),
        ("Kdp", KDP.to_owned()),
        ("Attenuation", describe_attenuation(field)),
        ("Blockage", BLOCKAGE.to_owned()),
        ("Height", describe_height(field)),
        ("Hidden gates", describe_filling()),
        ("Rain rate", describe_rain_rate(field)),
        ("Quality", QUALITY.to_owned()),
        ("Map", describe_mapping(field)),
    ]);
    page.settings_and_inputs(cover);
}

/// Says how rain is told from other echoes.
fn describe_screening(field: &RainField) -> String {
    let options = &field.chain.options;
    let mut text = "Rain is told from other echo by weighing the correlation, the textures, the \
                    continuity, the sweep above and the rest of the series, as far as the files \
                    have them. "
        .to_owned();
    if let Some(rhohv) = options.min_rhohv {
        text += &format!("Rain has a correlation of {rhohv} or more. ");
    }
    if let Some(texture) = options.max_texture {
        text += &format!("Rain has a phase that scatters by {texture} degrees or less. ");
    }
    format!(
        "{text}Other echo is clutter from {STRONG_DBZ} dBZ up or within rain, and is otherwise \
         dry."
    )
}

/// Says how the height of the beam is allowed for.
fn describe_height(field: &RainField) -> String {
    let header = &field.wettest.measured.header;
    let limit_km = field.chain.options.height_limit_km(header);
    format!(
        "Where the sweeps show a melting layer, or a fall of Zh with height, Zh is corrected to \
         that of the rain below, except in the cores of storms. Gates that would need too much, \
         and those over {limit_km:.2} km above the antenna, are not seen. The beam follows an \
         Earth of 4/3 its radius."
    )
}

/// Says where the rain of a hidden gate comes from.
fn describe_filling() -> String {
    format!(
        "A gate that clutter, an obstacle or the radar's own filter hides is never taken as dry. \
         It takes the rain of the gates around it, over at most {LONGEST_BRIDGE_KM} km, or else \
         that of the lowest sweep above that sees the same rain. Otherwise it is not seen."
    )
}

/// Says how the rates at the gates become a map and a total.
fn describe_mapping(field: &RainField) -> String {
    let cell_km = field.chain.gridder.cell_km;
    // `max_gap` is in seconds.
    let longest_minutes = field.timeline.max_gap / 60;
    format!(
        "Mean rates in cells of {cell_km} km. Totals take the rate to change evenly from scan to \
         scan, over intervals of up to {longest_minutes} minutes."
    )
}
