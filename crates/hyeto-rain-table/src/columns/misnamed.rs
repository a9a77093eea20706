//! Finding the columns whose values contradict their headings, such as the rain of a station that
//! is called Long.

use std::collections::HashSet;

use super::profile::Profile;
use crate::labelled::Table;
use crate::options::Role;
use crate::roles::is_name_of;

/// The roles that tell stations apart.
const IDENTITIES: [Role; 3] = [Role::Station, Role::Name, Role::Region];
/// The roles that say where a station is.
const PLACES: [Role; 3] = [Role::Lat, Role::Lon, Role::Elevation];
/// The parts of a time whose names are also those of places, such as Ora and Mon.
const TIME_PARTS: [Role; 4] = [Role::Month, Role::Day, Role::Hour, Role::Minute];
/// A quality flag has at most this many characters, unless it is a word.
pub(super) const LONGEST_FLAG: usize = 2;

impl Table {
    /// Takes their roles from the columns that are named for a station or a part of the time, but
    /// hold rain or flags.
    pub fn question_names(&mut self) {
        self.question(&IDENTITIES, is_no_identity);
        self.question(&TIME_PARTS, |table, column| {
            let profile = Profile::of(table, column);
            profile.is_often_dry() && profile.has_fractions()
        });
    }

    /// Takes their roles from the columns that are named for a position or a height, but vary as
    /// rain does. It is for a table without a column of stations, in which a true position is the
    /// same in every row.
    pub fn question_places(&mut self) {
        self.question(&PLACES, |table, column| {
            let profile = Profile::reading_on(table, column);
            let is_sometimes_dry = profile.different() > 1 && profile.zero_share() > 0.0;
            is_sometimes_dry || profile.seldom_repeats()
        });
    }

    /// Notes as misnamed each column that has the name of one of these roles, and fails a test.
    fn question(&mut self, roles: &[Role], is_misnamed: fn(&Self, usize) -> bool) {
        for column in 0..self.labels.len() {
            let is_named = |&role: &Role| is_name_of(&self.labels[column].name, role);
            if roles.iter().any(is_named) && is_misnamed(self, column) {
                self.findings.misnamed.push(column);
            }
        }
    }
}

/// Tells whether a column cannot be what tells stations apart.
fn is_no_identity(table: &Table, column: usize) -> bool {
    let label = &table.labels[column];
    let profile = if label.names_a_gauge() {
        Profile::reading_on(table, column)
    } else {
        Profile::of(table, column)
    };
    let holds_depths =
        profile.is_often_dry() || (profile.seldom_repeats() && profile.has_fractions());
    let is_depth_of_gauge = label.names_a_gauge()
        && (label.units.is_some() || is_only_column_of_numbers(table, column));
    (table.is_numeric(column) && (holds_depths || is_depth_of_gauge))
        || holds_flags(table, column)
        || holds_sources(table, column)
}

/// Tells whether a table of depths has nothing but its time and this column.
fn is_only_column_of_numbers(table: &Table, column: usize) -> bool {
    // A log of tips may have nothing but a time and a gauge in each row.
    let may_be_tips = table.options.tip.is_some();
    table.labels.len() == 2 && column == 1 && !may_be_tips
}

/// Tells whether a column that is called only "code" holds quality flags: its cells are short, it
/// follows a column of values, and the time never repeats as it would for several stations.
fn holds_flags(table: &Table, column: usize) -> bool {
    let follows_values = column > 0 && table.labels[column - 1].is_generic();
    matches!(table.labels[column].key.as_str(), "code" | "codigo")
        && follows_values
        && table.sampled(column).all(|cell| cell.len() <= LONGEST_FLAG)
        && table.has_one_row_for_each_time()
}

/// Tells whether a column that is called only "code" describes the rows of one station: it stands
/// after the rain and comes back to earlier codes, though no time repeats.
fn holds_sources(table: &Table, column: usize) -> bool {
    let is_named = matches!(table.labels[column].key.as_str(), "code" | "codigo");
    if !is_named || !table.labels[..column].iter().any(|label| label.is_rain()) {
        return false;
    }
    let mut runs = Vec::from_iter(table.sampled(column));
    runs.dedup();
    let comes_back = HashSet::<&&str>::from_iter(&runs).len() < runs.len();
    let roles = [Role::Time, Role::Year].into_iter().chain(TIME_PARTS);
    let parts = Vec::from_iter(roles.filter_map(|role| table.column(role)));
    let mut times = HashSet::new();
    let mut rows = table.sample.iter();
    comes_back && rows.all(|cells| times.insert(Vec::from_iter(parts.iter().map(|&c| &cells[c]))))
}
