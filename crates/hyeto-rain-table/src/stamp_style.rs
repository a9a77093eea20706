//! Finding how a table writes its stamps, and which offset from UTC it states for them.
//!
//! A "stamp" is the date and time on a row. The "sample" is the first rows of data.

use std::ops::ControlFlow;

use hyeto_base::time::clock_time;
use hyeto_base::{Error, message};
use hyeto_table::{
    DateOrder, PackedDate, ShortDates, StampStyle, TimeCount, TimeParser, century_start_for,
    looks_like_time, offset_named_in, words,
};

use crate::labelled::Table;
use crate::options::Role;
use crate::roles::synonyms;

/// This many cells are looked at to tell whether a column holds dates.
const CELLS_JUDGED: usize = 50;
/// This many cells are looked at to tell how they are written.
const STAMPS_JUDGED: usize = 200;
/// Words in the heading of a column of times, besides its usual names.
const TIME_WORDS: [&str; 12] = [
    "dt", "yymmdd", "yyddd", "yyyyddd", "yyyydoy", "unix", "unixtime", "epoch", "serial", "ts",
    "utc", "day",
];
/// How the words begin by which a title speaks of the clock of the whole table.
const CLOCK_WORDS: [&str; 8] = [
    "time", "zone", "zeit", "hora", "heure", "fuso", "offset", "stamp",
];

/// An offset from UTC that a table states for all its stamps.
pub struct StatedOffset {
    /// The seconds by which the stamps are ahead of UTC.
    pub seconds: i32,
    /// The heading or the title that states it.
    pub words: String,
}

impl Table {
    /// Tells whether most of a column's first cells are written as dates.
    pub fn holds_dates(&self, column: usize) -> bool {
        let cells = self.sampled(column).take(CELLS_JUDGED);
        2 * cells.clone().filter(|cell| looks_like_time(cell)).count() > cells.count()
    }

    /// Tells what a column counts, if it is named as a time and holds numbers in place of dates.
    pub fn time_count(&self, column: usize) -> Option<TimeCount> {
        let names_time = |word: &String| {
            synonyms(Role::Time).contains(&word.as_str()) || TIME_WORDS.contains(&word.as_str())
        };
        let is_named = self.column(Role::Time) == Some(column)
            || words(&self.labels[column].text).iter().any(names_time);
        if !is_named {
            return None;
        }
        // Only the turn of a year tells YYDDD from a spreadsheet's days, so the whole sample is shown.
        let all: Vec<&str> = self.sampled(column).collect();
        if let Some(form) = PackedDate::shown_by(&all) {
            return Some(TimeCount::Packed(form));
        }
        let cells = &all[..all.len().min(STAMPS_JUDGED)];
        // Ten digits may be Unix seconds or YYYYMMDDHH. Only the latter are dates nearly always.
        let is_date = |cell: &&&str| {
            let instant = TimeParser::new(None).parse(cell.as_bytes());
            let is_digits = cell.bytes().all(|byte| byte.is_ascii_digit());
            is_digits && instant.is_ok_and(|instant| clock_time(instant.seconds).year() > 1700)
        };
        let count = TimeCount::shown_by(cells)?;
        (2 * cells.iter().filter(is_date).count() <= cells.len()).then_some(count)
    }

    /// Works out how a column of whole dates is written. The order of day and month is only the one
    /// that is `given`, unless the dates show that a two-digit year comes first.
    pub fn style_of_dates(
        &self,
        column: usize,
        given: Option<DateOrder>,
    ) -> Result<StampStyle, Error> {
        let mut cells: Vec<&str> = self.sampled(column).take(STAMPS_JUDGED).collect();
        // A later cell that is longer than all of these may be a range.
        let longest = cells.iter().map(|cell| cell.len()).max().unwrap_or(0);
        cells.extend(self.sampled(column).filter(|cell| cell.len() > longest));
        let count = self.time_count(column);
        let mut style = StampStyle {
            order: given,
            count,
            has_ranges: count.is_none() && TimeParser::finds_ranges(&cells),
            local_offsets: self.local_offsets(&cells),
            ..StampStyle::default()
        };
        if let Some(TimeCount::Packed(form)) = count {
            let short_year = |cell: &str| form.short_year(cell.parse().ok()?);
            style.century_start = self.century_of(column, &short_year)?;
            return Ok(style);
        }
        let mut sampled = ShortDates::default();
        for cell in &cells {
            sampled.add(cell.as_bytes());
        }
        if sampled.is_empty() {
            return Ok(style);
        }
        let dates = self.short_dates(column)?;
        if given.is_none() {
            let explained = |fault: hyeto_table::TimeError| {
                let row = self.first_data_row().unwrap_or(1);
                self.locate(fault.explained(cells[0])).at_row(row)
            };
            let is_year_first = dates.have_year_first().map_err(explained)?;
            style.order = is_year_first.then_some(DateOrder::Ymd);
        }
        style.century_start = Some(
            self.given_century()?
                .unwrap_or(dates.century_start(style.order)),
        );
        Ok(style)
    }

    /// Works out the century of a column of years, if they have two digits.
    pub fn style_of_years(&self, column: usize) -> Result<StampStyle, Error> {
        let short_year = |cell: &str| cell.parse().ok().filter(|year| (0..100).contains(year));
        Ok(StampStyle {
            local_offsets: self.local_offsets(&[]),
            century_start: self.century_of(column, &short_year)?,
            ..StampStyle::default()
        })
    }

    /// Gives the first of the hundred years in which a column's two-digit years lie. None if
    /// `short_year` finds none in its first cell.
    fn century_of(
        &self,
        column: usize,
        short_year: &dyn Fn(&str) -> Option<i64>,
    ) -> Result<Option<i64>, Error> {
        if self.sampled(column).next().and_then(short_year).is_none() {
            return Ok(None);
        }
        let mut years = Vec::new();
        self.each_row(|row| {
            let year = short_year(&row.text(column));
            years.extend(year.filter(|year| years.last() != Some(year)));
            Ok(ControlFlow::Continue(()))
        })?;
        Ok(Some(
            self.given_century()?.unwrap_or(century_start_for(&years)),
        ))
    }

    /// Gives the first of the hundred years that the user has set for two-digit years.
    fn given_century(&self) -> Result<Option<i64>, Error> {
        match self.options.century_start {
            None => Ok(None),
            Some(year @ 1000..=9000) => Ok(Some(year as i64)),
            Some(year) => {
                let cause = message!("{year} is not a year of four digits", year);
                Err(Error::settings(cause).in_setting("century-start"))
            }
        }
    }

    /// Collects the dates with two-digit years from all rows of a column.
    fn short_dates(&self, column: usize) -> Result<ShortDates, Error> {
        let mut all = ShortDates::default();
        self.in_parallel(
            |rows| {
                let mut dates = ShortDates::default();
                let _ = rows.visit(|row| {
                    dates.add(row.cell(column));
                    Ok(ControlFlow::Continue(()))
                })?;
                Ok(dates)
            },
            |dates| {
                all.append(dates);
                Ok(())
            },
        )?;
        Ok(all)
    }

    /// Gives the offsets that the user's zone has in the year of the first of these stamps.
    fn local_offsets(&self, stamps: &[&str]) -> Option<[i32; 2]> {
        let zone = self.options.timezone.as_ref()?;
        let parse = |stamp: &&str| {
            TimeParser::new(Some(DateOrder::Dmy))
                .parse(stamp.as_bytes())
                .ok()
        };
        let first = stamps.iter().find_map(parse);
        Some(zone.seasonal_offsets(first.map_or(0, |instant| instant.seconds)))
    }

    /// Finds an offset from UTC in the heading of one of these columns, as in `Time (UTC+10)`.
    pub fn offset_in_headings(&self, columns: &[usize]) -> Option<StatedOffset> {
        let mut headings = columns.iter().map(|&column| &self.labels[column].text);
        headings.find_map(|heading| stated_offset(heading))
    }

    /// Finds a title such as `Time zone: UTC+10`. One that has a date, as the time of a download
    /// does, or that speaks of summer time or local time, says nothing sure of the stamps.
    pub fn offset_in_titles(&self) -> Option<StatedOffset> {
        let is_about_clock =
            |word: &String| CLOCK_WORDS.iter().any(|start| word.starts_with(start));
        let is_doubtful = |word: &String| {
            let is_year = word.len() == 4 && word.parse().is_ok_and(|year: u16| year > 1800);
            is_year || ["local", "summer", "daylight", "dst", "not"].contains(&word.as_str())
        };
        let mut titles = self.preamble.iter().map(|cells| cells.join(" "));
        titles.find_map(|title| {
            let words = words(&title);
            let is_sure = words.iter().any(is_about_clock) && !words.iter().any(is_doubtful);
            stated_offset(title.trim()).filter(|_| is_sure)
        })
    }
}

/// Reads the offset that a heading or a title names.
fn stated_offset(text: &str) -> Option<StatedOffset> {
    Some(StatedOffset {
        seconds: offset_named_in(text)?,
        words: text.to_owned(),
    })
}
