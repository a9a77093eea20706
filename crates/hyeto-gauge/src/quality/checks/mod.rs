//! The list of all checks.
//!
//! A check is a function in a module of this folder. It takes the data to check (its evidence) and
//! returns the values that it doubts (its findings). It changes nothing.
//!
//! To add a check, name its module below, and give it a row in the list for records, for tables of
//! maxima or for networks. Add a variant to [`Check`] unless an existing one fits.

mod accumulated;
mod booked_totals;
mod copied;
mod dry_neighbours;
mod false_zeros;
mod growth;
mod largest;
mod long_totals;
mod missed_storm;
mod moving_totals;
mod near_days;
mod nesting;
mod not_rain;
mod outages;
mod outlier;
mod periodic_totals;
mod rates;
mod repeated;
mod running_total;
mod spike;
mod steadiness;
mod unit_change;
pub(super) mod unlike_neighbours;
mod unread_weekdays;
mod world_record;
mod wrong_unit;

use super::check::Check;
use super::evidence::{
    GaugeEvidence, MaximaEvidence, MaximumFinding, NetworkEvidence, RecordEvidence, RecordFinding,
    StationFinding,
};
use super::fault::Fault;
pub use world_record::world_record_mm;

/// The checks of what a whole gauge's values mean. They run first, and the first fault that they
/// find keeps the gauge out of every result.
pub(super) const GAUGE_CHECKS: &[GaugeCheck] = &[
    moving_totals::check_gauge,
    running_total::check_gauge,
    long_totals::check_gauge,
    periodic_totals::check_gauge,
    growth::check_gauge,
    not_rain::check_record,
    unit_change::check_gauge,
    not_rain::check_maxima,
    rates::check_gauge,
    wrong_unit::check_gauge,
];

/// The checks of a record, in the order in which they run. Each sees the record as the ones before
/// it left it.
pub(super) const RECORD_CHECKS: &[Entry<RecordCheck>] = &[
    Entry::gross(Check::Accumulated, booked_totals::check_record),
    Entry::gross(Check::Accumulated, unread_weekdays::check_record),
    Entry::gross(Check::Accumulated, periodic_totals::check_record),
    Entry::gross(Check::Impossible, world_record::check_record),
    Entry::gross(Check::Accumulated, accumulated::totals_as_a_rule),
    Entry::gross(Check::Repeated, repeated::stuck_runs),
    Entry::gross(Check::Copied, copied::check_record),
    Entry::gross(Check::Spike, spike::false_steps),
    Entry::suspect(Check::Spike, spike::doubtful_steps),
    Entry::gross(Check::DryNeighbours, dry_neighbours::false_days),
    Entry::suspect(Check::DryNeighbours, dry_neighbours::doubtful_days),
    Entry::gross(Check::FalseZeros, false_zeros::check_record),
    Entry::suspect(Check::Repeated, repeated::doubtful_runs),
    Entry::suspect(Check::Accumulated, accumulated::check_record),
    Entry::suspect(Check::MissedStorm, missed_storm::check_record),
];

/// The checks of a table of maxima. A maximum is flagged only by the first that doubts it.
pub(super) const MAXIMA_CHECKS: &[Entry<MaximaCheck>] = &[
    Entry::gross(Check::Impossible, world_record::check_maxima),
    Entry::gross(Check::FalseZeros, false_zeros::check_maxima),
    Entry::gross(Check::Impossible, nesting::check_maxima),
    Entry::gross(Check::Spike, spike::check_maxima),
];

/// The checks of the analysed stations. They come too late to set anything aside, so all are
/// `suspect`. The flags of each group are listed together, station by station.
pub(super) const NETWORK_CHECKS: &[&[Entry<NetworkCheck>]] = &[
    &[
        Entry::suspect(Check::Outlier, outlier::check_network),
        Entry::suspect(Check::FalseZeros, false_zeros::check_network),
    ],
    &[
        Entry::suspect(Check::Trend, steadiness::trends),
        Entry::suspect(Check::ChangePoint, steadiness::change_points),
        Entry::suspect(Check::Dependence, steadiness::dependent_years),
    ],
];

/// A function that checks a whole gauge.
pub(super) type GaugeCheck = fn(&GaugeEvidence<'_>) -> Option<Fault>;
/// A function that checks a record.
pub(super) type RecordCheck = fn(&RecordEvidence<'_>) -> Vec<RecordFinding>;
/// A function that checks one duration of a table of maxima.
pub(super) type MaximaCheck = fn(&MaximaEvidence<'_>) -> Vec<MaximumFinding>;
/// A function that checks the analysed stations.
pub(super) type NetworkCheck = fn(&NetworkEvidence<'_>) -> Vec<StationFinding>;

/// How sure a check is that what it finds is wrong.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Severity {
    /// The values cannot be right, or all but cannot. They are set aside.
    Gross,
    /// The values may be wrong. They are kept.
    Suspect,
}

/// A row of a list of checks.
pub(super) struct Entry<Function> {
    /// What its flags are raised for.
    pub check: Check,
    /// How sure it is.
    pub severity: Severity,
    /// The function that makes the check.
    pub find: Function,
}

impl<Function> Entry<Function> {
    /// Makes the row of a check whose findings are set aside as missing.
    const fn gross(check: Check, find: Function) -> Self {
        Self {
            check,
            severity: Severity::Gross,
            find,
        }
    }

    /// Makes the row of a check whose findings are flagged and kept.
    const fn suspect(check: Check, find: Function) -> Self {
        Self {
            check,
            severity: Severity::Suspect,
            find,
        }
    }
}
