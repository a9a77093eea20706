//! Taking a volume through all the steps, in their order.

use hyeto_base::Error;
use hyeto_sweep::checks::{MomentFault, check_moments, check_zh_level};
use hyeto_sweep::{Sweep, Volume};

use crate::blockage::correct_blockage;
use crate::consistency::estimate_zh_offset;
use crate::context::Context;
use crate::hidden::{fill_from_above, find_bridges, gates_to_fill, mark_filtered_holes};
use crate::options::ProcessOptions;
use crate::processed::Processed;
use crate::profile::{correct_profile, find_profile};
use crate::steps::process_rays;
use crate::survey::Survey;

/// Checks, screens and corrects the main sweep of a volume.
///
/// It fails for a sweep that is damaged, does not see rain, lacks Zh, or has a phase but no band.
pub fn process(
    volume: &Volume,
    survey: &Survey,
    options: &ProcessOptions,
) -> Result<Processed, Error> {
    let checked = check_moments(&volume.main)?;
    let main = checked.repaired.as_ref().unwrap_or(&volume.main);
    main.header.check_for_rain()?;
    check_zh_level(main, options.zh_offset)?;
    // The user's offset is taken off first, so that every step's thresholds meet the true Zh.
    let has_offset = options.zh_offset != 0.0;
    let calibrated = has_offset.then(|| volume.calibrated(main.clone(), options.zh_offset));
    let volume = calibrated.as_ref().unwrap_or(volume);
    let main = calibrated.as_ref().map_or(main, |volume| &volume.main);
    let profile = find_profile(main, volume, &survey.bands, options);
    let melting_layer = profile.and_then(|profile| profile.melting_layer());
    let context = Context {
        volume,
        survey,
        options,
        melting_layer: melting_layer.as_ref(),
        profile: profile.as_ref(),
    };
    let mut processed = process_sweep(main, context)?;
    processed.findings.zh_offset = estimate_zh_offset(&processed, main, options.zh_offset as f32);
    fill_hidden_gates(&mut processed, context);
    processed.findings.faults = checked.faults;
    if options.attenuation.is_some() {
        // The user's rates overrule the finding.
        let faults = &mut processed.findings.faults;
        faults.retain(|fault| !matches!(fault, MomentFault::Corrected(_)));
    }
    processed.findings.melting_layer = melting_layer;
    Ok(processed)
}

/// Screens and corrects one checked sweep of the volume: the main one, or one that stands in for it.
fn process_sweep(sweep: &Sweep, context: Context<'_>) -> Result<Processed, Error> {
    let mut processed = process_rays(sweep, context)?;
    correct_blockage(
        &mut processed,
        sweep,
        &context.survey.obstacles,
        context.volume,
    );
    mark_filtered_holes(&mut processed, sweep);
    correct_profile(&mut processed, context);
    Ok(processed)
}

/// Finds rain for the hidden gates of the main sweep: around them if it is near, or else above.
fn fill_hidden_gates(main: &mut Processed, context: Context<'_>) {
    let mut hidden = gates_to_fill(main, context.options);
    main.bridges = find_bridges(main, &hidden);
    let mut bridges = main.bridges.iter().peekable();
    hidden.retain(|&gate| bridges.next_if(|bridge| bridge.gate == gate).is_none());

    let higher = context.volume.above(main.sweep.header.elevation_deg);
    fill_from_above(main, hidden, higher, |sweep| {
        sweep.header.check_for_rain().ok()?;
        process_sweep(sweep, context).ok()
    });
}
