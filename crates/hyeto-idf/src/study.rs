//! The analysis of a network, from end to end.
//!
//! *Infill* is the filling of missing years from neighbours. A *site* is a place without a gauge,
//! whose table is interpolated between the stations.

use std::collections::BTreeSet;
use std::sync::OnceLock;

use hyeto_base::{Error, ErrorKind, Message, NoticeKind, Notices, Progress, message, setting};
use hyeto_gauge::infill::{Infill, InfillMethod, InfillScore, cross_validate};
use hyeto_gauge::network::Network;
use hyeto_gauge::quality::{self, Review, Reviewed};
use hyeto_gauge::spatial::Maps;
use hyeto_gauge::{Duration, Similarity};

use crate::effects::Fitted;
use crate::input::IdfInput;
use crate::methods::{Method, RegionTests, Task};
use crate::ml_check::{self, MlCheck};
use crate::options::IdfOptions;
use crate::outcomes::keep_usable;
use crate::result::IdfStudy;
use crate::selection::{SelectedGauge, build_network, select_all};
use crate::spread::contrasts;
use crate::station::{StationIdf, UnusableStation, mapped_positions};
use crate::tabulation::tabulate;
use crate::{notes, site};

/// An error names at most this many of the stations that were left out.
const MOST_STATIONS_NAMED: usize = 10;

/// Finds each station's design rainfall, with intervals, and compares and maps the stations.
pub fn analyse(
    input: &IdfInput,
    options: &IdfOptions,
    seed: u64,
    progress: &dyn Progress,
) -> Result<IdfStudy, Error> {
    let options = options.checked()?;
    let mut notices = Notices::default();
    let selection = select_all(input, &options, &mut notices)?;
    let fitted = fit_network(selection.selected, &options, seed, progress, &mut notices)?;
    let stations = fitted.stations;
    let mut unusable = selection.unusable;
    unusable.extend(fitted.unusable);
    if stations.is_empty() {
        return Err(no_usable_station_error(&unusable));
    }

    let durations = durations_in_tables(&stations, &options)?;
    let positions = mapped_positions(&stations);
    let maps = Maps::new(&positions, input.basin.as_ref(), &mut notices)?;
    let sites = site::estimate_all(input, &stations, &durations, &options, &mut notices)?;
    let review = review_maxima(&stations, &options);
    let mut flags = selection.flags;
    flags.extend(review.flags);
    let finished = Fitted {
        stations: &stations,
        selected: &fitted.selected,
        network: &fitted.network,
        infill: fitted.infill,
        options: &options,
        seed,
    };
    finished.measure_effects(&selection.screened, &mut flags);
    let ml_check = run_ml_check_if_wanted(&stations, &options, seed, progress, &mut notices)?;

    let mut study = IdfStudy {
        contrasts: contrasts(&stations, &durations, &options.return_periods),
        options,
        durations,
        stations,
        sites,
        regions: fitted.regions,
        flags,
        trends: review.trends,
        unusable,
        similarity: fitted.similarity,
        infill_scores: fitted.infill_scores,
        infill: fitted.infill,
        maps,
        ml_check,
        notices: Notices::default(),
    };
    study.notices = notes::describe(&study, fitted.method_notices);
    study.notices.append(notices);
    Ok(study)
}

/// What fitting the selected stations gives.
struct FittedNetwork {
    /// The stations that have a design table.
    stations: Vec<StationIdf>,
    /// Their maxima and plans.
    selected: Vec<SelectedGauge>,
    /// Their maxima on one axis of years, and their neighbours.
    network: Network,
    /// The stations that could not be fitted.
    unusable: Vec<UnusableStation>,
    /// The tests of the regions, if the method forms any.
    regions: Vec<RegionTests>,
    /// The warnings and notes that the method raised.
    method_notices: Notices,
    /// The distances and correlations between the stations that have a table.
    similarity: Similarity,
    /// The cross-validation of the infill methods, best first.
    infill_scores: Vec<InfillScore>,
    /// The method that filled gaps, if any did.
    infill: Option<InfillMethod>,
}

/// Chooses how to fill gaps, runs the method on the selected stations, and makes their tables.
fn fit_network(
    mut selected: Vec<SelectedGauge>,
    options: &IdfOptions,
    seed: u64,
    progress: &dyn Progress,
    notices: &mut Notices,
) -> Result<FittedNetwork, Error> {
    let mut network = build_network(&selected, options.interval_factor);
    let infill_scores = cross_validate(&network, options.donors, seed);
    let infill = match options.infill {
        Some(Infill::By(method)) => Some(method),
        Some(Infill::Best) => infill_scores.first().map(|score| score.method),
        Some(Infill::None) | None => None,
    };
    let task = Task {
        network: &network,
        years: &network.all_years(),
        infill,
        choices: options.method_choices(seed),
        draws: &OnceLock::new(),
    };
    let estimates = options.method.estimate(task, progress)?;
    let outcomes = tabulate(task, &selected, &estimates, options, notices);
    let mut unusable = Vec::new();
    let stations = keep_usable(outcomes, &mut unusable);

    // The similarity refers to stations by their index among those that have a table.
    if !unusable.is_empty() {
        selected.retain(|kept| {
            unusable
                .iter()
                .all(|lost| lost.station.id != kept.station.id)
        });
        network = build_network(&selected, options.interval_factor);
    }
    let similarity = Similarity::new(&network);
    let has_neighbours = !similarity.pairs.is_empty();
    Ok(FittedNetwork {
        selected,
        network,
        stations,
        unusable,
        regions: estimates.regions,
        method_notices: estimates.notices,
        similarity,
        infill_scores,
        infill: infill.filter(|_| has_neighbours),
    })
}

/// Lists the durations that some station's table has. It is an error if the user asked for a
/// duration that no table has.
fn durations_in_tables(
    stations: &[StationIdf],
    options: &IdfOptions,
) -> Result<Vec<Duration>, Error> {
    let rows = stations.iter().flat_map(|station| &station.rows);
    let given: BTreeSet<Duration> = rows.map(|row| row.duration).collect();
    for duration in options.durations.iter().flatten() {
        if !given.contains(duration) {
            let cause = message!(
                "no station can give {duration}: it is outside the durations with enough years, \
                 or outside the table of ratios",
                duration,
            );
            let remedy = message!(
                "Leave it out of {durations}",
                durations = setting("durations")
            );
            return Err(Error::insufficient(cause).with_remedy(remedy));
        }
    }
    Ok(given.into_iter().collect())
}

/// Runs the quality checks of each station's maxima, at every fitted duration.
fn review_maxima(stations: &[StationIdf], options: &IdfOptions) -> Review {
    let mut other_maxima = Vec::with_capacity(stations.len());
    for idf in stations {
        let reference = idf.reference().index;
        let others = idf.fitted().filter(|series| series.index != reference);
        other_maxima.push(Vec::from_iter(others.map(|series| series.maxima)));
    }
    let mut reviewed = Vec::with_capacity(stations.len());
    for (idf, other_maxima) in stations.iter().zip(&other_maxima) {
        reviewed.push(Reviewed {
            other_maxima,
            station: &idf.station,
            maxima: idf.reference().maxima,
            climate: idf.climate.as_ref(),
        });
    }
    quality::review(&reviewed, &options.quality)
}

/// Runs the machine-learning check, unless it is turned off. With too few stations it is skipped
/// with a note.
fn run_ml_check_if_wanted(
    stations: &[StationIdf],
    options: &IdfOptions,
    seed: u64,
    progress: &dyn Progress,
    notices: &mut Notices,
) -> Result<Option<MlCheck>, Error> {
    if !options.ml_check {
        return Ok(None);
    }
    match ml_check::check(stations, seed, progress) {
        Ok(check) => Ok(Some(check)),
        Err(error) if error.kind() == ErrorKind::Insufficient => {
            let cause = error.cause().clone();
            let message = message!("The machine-learning check was skipped: {cause}", cause);
            notices.note(NoticeKind::Skipped, message);
            Ok(None)
        }
        Err(error) => Err(error),
    }
}

/// Makes the error for a network in which every station was left out.
fn no_usable_station_error(unusable: &[UnusableStation]) -> Error {
    let mut named = Vec::new();
    for left_out in unusable.iter().take(MOST_STATIONS_NAMED) {
        let station = &left_out.station.id;
        named.push(message!(
            "{station} ({cause})",
            station,
            cause = left_out.cause
        ));
    }
    let mut stations = Message::joined(named, ", ");
    if unusable.len() > MOST_STATIONS_NAMED {
        stations = message!("{stations} and more", stations);
    }
    let cause = message!("no station can be analysed: {stations}", stations);
    Error::insufficient(cause).with_remedy(message!(
        "Give longer records, or try {method} on short ones; `hyeto maxima` shows each year's \
         coverage. If the file lists only wet steps, add {wet_only}",
        method = setting("method").to(Method::for_short_records()),
        wet_only = setting("wet-only"),
    ))
}
