//! Pairs of radar moments and the rain of the gauge below.

use hyeto_base::{Duration, Error, NoticeKind, Notices, Progress, Source, message, setting};
use hyeto_gauge::quality::QualityOptions;
use hyeto_output::pairs_table;
use hyeto_radar::GroundGauge;
use hyeto_radar::gauge_checks::{ClockSettings, check_gauges};
use hyeto_radar::matching::{MatchedPair, Overhead, Timing, pair, radar_depths};
use hyeto_radar::process::{ProcessOptions, process};
use hyeto_radar_files::{GaugeInput, find_scans};
use hyeto_rain_table::ReadOptions;

use super::scans::{for_each_scan, survey, with_common_band};
use crate::inputs::require_some;

hyeto_base::settings! {
    /// Everything that [`match_gauges`] needs.
    pub struct MatchSettings {
        /// One radar's files, or folders of them.
        files: Vec<Source> = Vec::new() => positional().placeholder("RADAR");
        /// Records or logs of tips. Their zone must be in their stamps, or be given as the
        /// timezone.
        gauges: Vec<Source> = Vec::new() => required();
        /// The station table, with the columns id,lat,lon.
        stations: Option<Source> = None;
        /// A gauge's rate and the radar's moments are their means over this long.
        window: Duration = Duration::from_seconds(300).expect("five minutes are a duration");
        /// A window needs a scan within this time of its middle. Without it, any scan in the window
        /// will do.
        tolerance: Option<Duration> = None;
        /// How long the rain takes from the beam to the ground. Without it, it takes no time.
        lag: Option<Duration> = None;
        /// A GeoTIFF of the ground's heights in metres, from which to find blocked beams.
        terrain: Option<Source> = None => placeholder("FILE");
        /// The radar.
        radar: ProcessOptions = ProcessOptions::default();
        /// The quality checks of the gauges, and your verdicts on values.
        quality: QualityOptions = QualityOptions::default();
        /// Where a file does not say.
        input: ReadOptions = ReadOptions::default();
    }
}

/// The result of [`match_gauges`].
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct MatchRun {
    /// The pairs in order of time. There is at least one.
    pub pairs: Vec<MatchedPair>,
    /// Warnings and notes.
    pub notices: Notices,
}

/// Pairs each gauge's rain with the corrected moments of the gate above it. Give
/// [`apply`](super::apply()) the same radar options, so that a model sees moments like those it
/// learned from.
pub fn match_gauges(settings: &MatchSettings, progress: &dyn Progress) -> Result<MatchRun, Error> {
    require_some(&settings.files)?;
    require_some(&settings.gauges)?;
    settings.radar.check()?;
    let window = settings.window.seconds();
    let timing = Timing {
        window,
        tolerance: settings.tolerance.map_or(window / 2, Duration::seconds),
        lag: settings.lag.map_or(0, Duration::seconds),
    };
    let mut notices = Notices::default();
    let scans = find_scans(
        &settings.files,
        &settings.input,
        &settings.radar,
        progress,
        &mut notices,
    )?;
    let options = with_common_band(&scans, &settings.radar)?;

    let earliest = scans[0].header.seconds - window;
    let latest = scans[scans.len() - 1].header.seconds + timing.lag + window;
    let gauge_input = GaugeInput {
        sources: &settings.gauges,
        stations: settings.stations.as_ref(),
        options: &settings.input,
        quality: &settings.quality,
    };
    let gauges = gauge_input.read(earliest..latest, &mut notices)?;
    let mut gauges = keep_fitting_steps(gauges, settings.window, &mut notices)
        .map_err(|error| error.in_sources(&settings.gauges))?;

    let survey = survey(&scans, settings.terrain.as_ref(), &options, &mut notices)?;
    progress.begin("Matching", scans.len() as u64)?;
    let mut overheads = Vec::new();
    let look_above_gauges = |volume| {
        let processed = process(&volume, &survey, &options)?;
        Ok(Overhead::new(&processed, &gauges))
    };
    for_each_scan(
        &scans,
        progress,
        &mut notices,
        look_above_gauges,
        |_, overhead| {
            overheads.push(overhead);
            Ok(())
        },
    )?;
    let clock = gauge_input.clock(earliest, timing.lag);
    check_against_radar(&mut gauges, &overheads, clock, &mut notices)
        .map_err(|error| error.in_sources(&settings.gauges))?;
    let pairs = pair(&overheads, &gauges, timing, &mut notices)
        .map_err(|error| error.in_sources(&settings.gauges))?;
    Ok(MatchRun { pairs, notices })
}

/// Leaves out the gauges that the radar shows to be faulty, and refuses a wrong clock. Some gauge
/// must be left.
fn check_against_radar(
    gauges: &mut [GroundGauge],
    overheads: &[Overhead],
    clock: ClockSettings,
    notices: &mut Notices,
) -> Result<(), Error> {
    let depths_above = |gauge_index| radar_depths(overheads, gauge_index);
    let radar: Vec<_> = (0..gauges.len()).map(depths_above).collect();
    check_gauges(gauges, &radar, clock, notices)?.require_agreement(gauges)
}

/// Keeps the gauges whose steps make up the window, and warns of the others. Some must be left.
fn keep_fitting_steps(
    gauges: Vec<GroundGauge>,
    window: Duration,
    notices: &mut Notices,
) -> Result<Vec<GroundGauge>, Error> {
    let fits = |gauge: &GroundGauge| window.seconds() % gauge.step == 0;
    let (kept, left_out): (Vec<_>, Vec<_>) = gauges.into_iter().partition(fits);
    let fault = message!(
        "steps that do not make up the window of {minutes} min",
        minutes = window.minutes()
    );
    let remedy = message!(
        "Give a multiple of them to {window}",
        window = setting("window")
    );
    for gauge in left_out {
        let step = message!("{step} min", step = gauge.step as f64 / 60.0);
        if kept.is_empty() {
            let cause = message!(
                "{id} ({step}) and any others have {fault}",
                id = gauge.id,
                step,
                fault
            );
            return Err(Error::insufficient(cause).with_remedy(remedy));
        }
        notices
            .warn(
                NoticeKind::LeftOut,
                message!("Some gauges were left out for {fault}", fault),
            )
            .with_remedy(remedy.clone())
            .about_with(gauge.id, step);
    }
    Ok(kept)
}

impl MatchRun {
    /// Gives the pairs as CSV, which [`train`](super::train()) reads.
    pub fn to_csv(&self) -> Vec<u8> {
        pairs_table(&self.pairs)
    }
}
