//! Which columns hold rain.
//!
//! A wide table has one column of rain for each station. A long table has one column of rain, and
//! another that names the station of each row. A column's "key" is its heading in lower case, with
//! only letters and digits, and without its unit.

use hyeto_base::{Error, ErrorKind, NoticeKind, Notices, message, quoted, setting};

use super::one_gauge::without_repeats;
use super::profile::{Profile, RowsAre, mean, number_in};
use super::remarks::is_bookkeeping;
use super::several_rains::secondary_among;
use crate::label::Label;
use crate::labelled::Table;
use crate::options::Role;
use crate::unit::mentions;
use crate::vocabulary::{Terms, Topic};

/// Keys of columns that may stand beside the stations in a wide table, and are not stations.
const NOT_STATIONS: &str = "unnamed0 index row no doy dayofyear week weekday flag flags quality qc \
    status coverage total sum mean average notes note comment comments remarks";
/// The wet steps of neighbouring stations differ by less than this factor, in their share and in
/// their mean depth. It is hyeto's own choice.
const ALIKE_FACTOR: f64 = 2.0;
/// The file is read beyond its sample for at most this many columns, since each takes a pass.
const MOST_READ_ON: usize = 12;

impl Table {
    /// Lists the columns that may hold rain, among the `free` ones that have no other role. If the
    /// user or the format chose one, it is the only candidate. Otherwise they are the columns that
    /// are named as rain or hold numbers. A notice lists the columns that are left unused.
    pub fn rain_candidates(&self, free: &[usize], notices: &mut Notices) -> Vec<usize> {
        if let Some(chosen) = self.chosen(Role::Value) {
            return vec![chosen];
        }
        let mut possible = free.to_vec();
        possible
            .retain(|&column| !is_bookkeeping(self, column) && !self.labels[column].is_weather());

        // Alone, even a column called "total" is the rain.
        let is_alone = possible.len() == 1;
        possible.retain(|&column| {
            let label = &self.labels[column];
            let may_be_station =
                !label.key.is_empty() && NOT_STATIONS.split(' ').all(|key| key != label.key);
            label.is_rain() || (self.is_numeric(column) && (is_alone || may_be_station))
        });
        // Columns of flags have a notice of their own.
        let mut considered = free.to_vec();
        considered.retain(|&column| !self.describes_rain(column, &possible));
        self.report_unused(&considered, &possible, notices);
        possible
    }

    /// Chooses the rain among the candidates: one column, or in a wide table one for each station.
    /// It is an error if there is none, or if it would take a guess.
    pub fn choose_rain(
        &self,
        candidates: Vec<usize>,
        rows: RowsAre,
        notices: &mut Notices,
    ) -> Result<Vec<usize>, Error> {
        let mut has_weather = self.chosen(Role::Value).is_none() && self.has_other_weather();
        if candidates.is_empty() {
            return Err(self.holds_no_rain(has_weather));
        }
        if self.ids_in_station_row(&candidates).is_some() {
            return Ok(candidates);
        }
        let mut columns = candidates;
        if rows == RowsAre::Steps && columns.len() > 1 {
            let left_out = self.leave_out_other_quantities(&mut columns, notices);
            // One odd column among many stations does not make a weather station's table.
            has_weather |= left_out > 0 && 2 * left_out >= columns.len();
            let distinct = without_repeats(self, &columns)?;
            self.report_unused(&columns, &distinct, notices);
            columns = distinct;
            self.leave_out_secondary_rain(&mut columns, has_weather, notices);
        }
        if !has_weather && (columns.len() == 1 || self.are_stations(&columns)) {
            return Ok(columns);
        }
        let rain = self.only_rain_among(&columns, has_weather)?;
        self.report_passed_over(&columns, rain, has_weather, notices);
        Ok(vec![rain])
    }

    /// Takes the columns that only say more about the rain out of a list, unless they may be stations.
    fn leave_out_secondary_rain(
        &self,
        columns: &mut Vec<usize>,
        has_weather: bool,
        notices: &mut Notices,
    ) {
        let mut named = columns.clone();
        named.retain(|&column| {
            self.names_rain(column) || Terms::of(&self.labels[column].name).mention(Topic::Rain)
        });
        let has_one_gauge = has_weather
            || self.station_column().is_some()
            || named.iter().any(|&column| self.labels[column].is_rain());
        if has_one_gauge {
            let secondary = secondary_among(self, &named);
            let considered = columns.clone();
            columns.retain(|column| !secondary.contains(column));
            self.report_unused(&considered, columns, notices);
        }
    }

    /// Takes the columns whose values cannot be rain out of a list, unless that would leave none.
    /// It gives the number of those that are measurements, and not codes.
    fn leave_out_other_quantities(&self, columns: &mut Vec<usize>, notices: &mut Notices) -> usize {
        let mut others = Vec::new();
        let mut has_rain = false;
        let mut read_on = 0;
        for &column in columns.iter() {
            let mut profile = Profile::of(self, column);
            // A running total is constant in a dry spell.
            if profile.is_constant() && read_on < MOST_READ_ON {
                read_on += 1;
                profile = Profile::reading_on(self, column);
            }
            let is_trusted = |name: &String| name == "all" || *name == self.labels[column].name;
            let is_beyond_doubt =
                self.names_rain(column) || self.options.trust.iter().any(is_trusted);
            match profile.why_not_rain().filter(|_| !is_beyond_doubt) {
                Some(reason) => others.push(OtherQuantity {
                    column,
                    reason,
                    is_measurement: profile.is_measurement(),
                }),
                None => has_rain |= profile.zero_share() > 0.0 || is_beyond_doubt,
            }
        }
        if !has_rain {
            return 0;
        }
        for other in &others {
            let heading = quoted(&self.labels[other.column].text);
            notices
                .note(
                    NoticeKind::LeftOut,
                    "Columns whose values are not those of rain were not used",
                )
                .with_remedy(message!(
                    "To keep one, name it with {trust}",
                    trust = setting("trust")
                ))
                .about_with(
                    self.origin(),
                    message!("{heading}: {reason}", heading, reason = other.reason),
                );
        }
        columns.retain(|&column| others.iter().all(|other| other.column != column));
        others.iter().filter(|other| other.is_measurement).count()
    }

    /// Finds the one column of rain in a table whose columns are not all stations.
    fn only_rain_among(&self, columns: &[usize], has_weather: bool) -> Result<usize, Error> {
        let those = |test: &dyn Fn(usize) -> bool| {
            Vec::from_iter(columns.iter().copied().filter(|&c| test(c)))
        };
        let named = those(&|column| self.names_rain(column));
        let likely = those(&|column| {
            let label = &self.labels[column];
            // A heading such as "s" may be short for anything.
            let is_generic = label.is_generic() && !Label::is_unit(&label.text);
            self.names_rain(column) || is_generic || label.units.is_some()
        });
        // In such a table no heading names a station. In any other, a column "Max" may be a summary
        // of the stations beside it.
        let has_one_gauge = has_weather || self.station_column().is_some();
        match (&likely[..], &named[..]) {
            (&[only], _) if columns.len() == 1 || self.station_column().is_some() => {
                return Ok(only);
            }
            (_, &[only]) if has_one_gauge || likely.len() == 1 => return Ok(only),
            _ => {}
        }
        let with_storms = those(&|column| Profile::of(self, column).is_surely_rain());
        if let [only] = with_storms[..]
            && has_one_gauge
            && named.is_empty()
            && (likely.contains(&only)
                || columns
                    .iter()
                    .all(|&c| c == only || Profile::of(self, c).lacks_storms()))
        {
            return Ok(only);
        }
        let often_dry = those(&|column| {
            let profile = Profile::of(self, column);
            likely.contains(&column) || (profile.is_often_dry() && !profile.lacks_storms())
        });
        let filled = those(&|column| self.sampled(column).next().is_some());
        let mut choices = [&likely, &often_dry, &filled].into_iter();
        let narrowest = choices.find(|choice| choice.len() > 1);
        Err(self.any_could_be_rain(narrowest.map_or(columns, Vec::as_slice)))
    }

    /// Tells whether a column's heading speaks of rain, or its entry in a legend of a depth of rain.
    pub fn names_rain(&self, column: usize) -> bool {
        let is_of_depths = |entry: &str| {
            let terms = Terms::of(entry);
            let has_unit = mentions(entry)
                .iter()
                .any(|mention| mention.units.is_some());
            let is_other = terms.mention(Topic::Summary) || terms.mention(Topic::Weather);
            terms.mention(Topic::Rain) && has_unit && !is_other
        };
        self.labels[column].speaks_of_rain() || self.legend_of(column).is_some_and(is_of_depths)
    }

    /// Tells whether a table has a column of temperature, wind or the like.
    fn has_other_weather(&self) -> bool {
        let mut columns = self.labels.iter().enumerate();
        columns.any(|(column, label)| label.is_weather() && !is_bookkeeping(self, column))
    }

    /// Tells whether each of these columns is a station, since nothing says otherwise.
    fn are_stations(&self, columns: &[usize]) -> bool {
        // A letter or two, such as P, may well be a station.
        let names_values = |column: &usize| {
            let label: &Label = &self.labels[*column];
            label.is_rain() || (label.is_generic() && label.key.len() > 2)
        };
        // Columns T and RH together are temperature and humidity. Stations lettered A to Z may
        // include a T, but not an RH.
        let has_initials = self.named(&["t"]).is_some() && self.named(&["rh"]).is_some();
        // A legend that explains one column as rain and another as something else lists quantities.
        let mut explained = columns.iter().filter(|&&c| self.legend_of(c).is_some());
        let has_quantities = explained.clone().any(|&c| self.names_rain(c))
            && !explained.all(|&c| self.names_rain(c));
        if self.station_column().is_some() || has_initials || has_quantities {
            return false;
        }
        match Vec::from_iter(columns.iter().copied().filter(names_values))[..] {
            [] => true,
            [only] => self.is_one_of_the_stations(only, columns),
            _ => false,
        }
    }

    /// Tells whether a column with a name such as Rain is one station among at least two others: all
    /// have the same kind of rain, and it is not their mean, their sum or their maximum.
    fn is_one_of_the_stations(&self, column: usize, columns: &[usize]) -> bool {
        let own = Profile::of(self, column);
        let is_near = |a: f64, b: f64| a < ALIKE_FACTOR * b && b < ALIKE_FACTOR * a;
        let is_alike = |&other: &usize| {
            let profile = Profile::of(self, other);
            self.labels[other].units == self.labels[column].units
                && profile.is_surely_rain()
                && is_near(1.0 - profile.zero_share(), 1.0 - own.zero_share())
                && is_near(mean(profile.wet()), mean(own.wet()))
        };
        // A summary is never less than all of the values that it sums up.
        let is_the_least = |cells: &&Vec<String>| {
            let number = |column: usize| number_in(self, &cells[column]);
            let mut others = columns.iter().filter(|&&other| other != column);
            number(column).is_some() && others.all(|&other| number(other) > number(column))
        };
        columns.len() > 2
            && columns.iter().all(is_alike)
            && self.sample.iter().any(|cells| is_the_least(&cells))
    }

    /// Lists the stations that a row such as `Station,A,B` names. None unless there are several
    /// columns, the row names each, and their headings are all general words such as "rain".
    pub fn ids_in_station_row(&self, columns: &[usize]) -> Option<Vec<&str>> {
        let id_of = |&column: &usize| Some(self.caption_of(column, Role::Station)?.value);
        let ids = columns.iter().map(id_of).collect::<Option<_>>()?;
        let are_generic = columns.iter().all(|&c| self.labels[c].is_generic());
        (columns.len() > 1 && are_generic).then_some(ids)
    }

    /// Tells the user which columns were passed over for the one of `rain`. Those that could be
    /// other stations get a warning.
    fn report_passed_over(
        &self,
        columns: &[usize],
        rain: usize,
        has_weather: bool,
        notices: &mut Notices,
    ) {
        let could_be_stations = !has_weather && self.station_column().is_none();
        let could_be_station = |column: &usize| {
            could_be_stations && *column != rain && Profile::of(self, *column).is_surely_rain()
        };
        let (stations, others): (Vec<usize>, Vec<usize>) =
            columns.iter().copied().partition(could_be_station);
        self.report_unused(&others, &[rain], notices);
        if !stations.is_empty() {
            let warning = message!(
                "Only {rain} was used, though {others} may be rain too",
                rain = self.names([rain]),
                others = self.names(stations)
            );
            notices
                .warn(NoticeKind::LeftOut, warning)
                .with_remedy("If all are stations, head each column with its station's name")
                .about(self.origin());
        }
    }

    /// Tells the user which of the `considered` columns have content and are not `used`. Both lists
    /// are in rising order.
    fn report_unused(&self, considered: &[usize], used: &[usize], notices: &mut Notices) {
        let mut unused = considered.to_vec();
        unused.retain(|column| used.binary_search(column).is_err());
        unused.retain(|&column| self.sampled(column).next().is_some());
        if !unused.is_empty() {
            let columns = self.names(unused);
            let note = message!("Columns that were not used: {columns}", columns);
            notices.note(NoticeKind::LeftOut, note).about(self.origin());
        }
    }

    /// Makes the error for a table in which no column can be the rain. One of other weather is a
    /// file of another sort.
    fn holds_no_rain(&self, has_weather: bool) -> Error {
        let column = setting("column").to("value=NAME");
        let kind = if has_weather {
            ErrorKind::Foreign
        } else {
            ErrorKind::Invalid
        };
        let error = Error::new(kind, "no column holds rain")
            .with_remedy(message!("Name it with {column}", column));
        self.locate_in_header(error)
    }

    /// Makes the error for a table in which several columns could be the rain.
    fn any_could_be_rain(&self, columns: &[usize]) -> Error {
        let columns = self.names(columns.iter().copied());
        let error = Error::ambiguous(message!("any of {columns} could be the rain", columns))
            .with_remedy(message!(
                "Name it with {column}, or delete the columns that are not stations",
                column = setting("column").to("value=NAME")
            ));
        self.locate_in_header(error)
    }
}

/// A column of numbers that cannot be rain.
struct OtherQuantity {
    /// The column's index.
    column: usize,
    /// Why it cannot be rain.
    reason: &'static str,
    /// Whether it is a measurement, and not a code or a count of rows.
    is_measurement: bool,
}
