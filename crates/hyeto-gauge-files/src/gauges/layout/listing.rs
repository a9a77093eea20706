//! Describing a layout to the user, with one line for each of its parts.

use hyeto_base::{Message, NamedSetting, listed, quoted, setting};

use super::arrangement::Arrangement;
use super::columns::RainColumn;
use super::evidence::{Evidence, WithEvidence};
use super::parts::{Absent, Block, Clock, Layout};
use hyeto_rain_table::{DateOrder, Role, Stamp};

/// A line names at most this many columns or values, and counts the rest.
const MOST_LISTED: usize = 8;

/// One part of a layout, in words.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct LayoutLine {
    /// What the part is, such as "unit" or "time column". Several lines may have one label.
    pub label: String,
    /// Its value, such as "mm".
    pub value: String,
    /// Why it has that value.
    pub evidence: Message,
    /// The setting with which the user can say otherwise, if there is one.
    pub setting: Option<NamedSetting>,
}

impl LayoutLine {
    /// Makes a line for which there is no setting.
    fn new(label: &str, value: impl ToString, evidence: &Evidence) -> Self {
        Self {
            label: label.to_owned(),
            value: value.to_string(),
            evidence: evidence.message(),
            setting: None,
        }
    }

    /// Makes the line of a part whose value can be displayed as it is.
    fn from_value<T: ToString>(label: &str, part: &WithEvidence<T>) -> Self {
        Self::new(label, part.value.to_string(), &part.evidence)
    }

    /// Names the setting that corrects this part.
    fn set_by(mut self, name: &'static str) -> Self {
        self.setting = Some(setting(name));
        self
    }

    /// Names the setting that chooses another column for a role.
    fn set_by_column(mut self, role: Option<Role>) -> Self {
        self.setting = role.map(|role| setting("column").to(format!("{role}=NAME")));
        self
    }
}

impl Layout {
    /// Lists the parts that apply to this file, each with its label, value and evidence.
    pub fn lines(&self) -> Vec<LayoutLine> {
        let mut lines = Vec::new();
        list_form(self, &mut lines);
        list_columns(self, &mut lines);
        list_stations_years_and_durations(self, &mut lines);
        list_values(self, &mut lines);
        list_times(self, &mut lines);
        lines
    }
}

/// Lists the format, the arrangement, and how the table is written.
fn list_form(layout: &Layout, lines: &mut Vec<LayoutLine>) {
    if let Some(format) = &layout.format {
        lines.push(LayoutLine::from_value("format", format));
    }
    let arrangement = LayoutLine::from_value("arrangement", &layout.arrangement);
    lines.push(match layout.arrangement.value {
        Arrangement::WIDE_RECORD
        | Arrangement::LONG_RECORD
        | Arrangement::TIPS
        | Arrangement::RUNNING_TOTAL => arrangement.set_by("values"),
        _ => arrangement,
    });
    if let Some(row) = &layout.header_row {
        lines.push(LayoutLine::from_value("header row", row));
    }
    if let Some(WithEvidence { value, evidence }) = &layout.delimiter {
        lines.push(LayoutLine::new("delimiter", mark_name(*value), evidence));
    }
    if let Some(WithEvidence { value, evidence }) = &layout.decimal_mark {
        lines.push(LayoutLine::new("decimal mark", mark_name(*value), evidence));
    }
}

/// Lists the columns of each role, those of rain, and those that are not used.
fn list_columns(layout: &Layout, lines: &mut Vec<LayoutLine>) {
    let heading = |column: usize| quoted(layout.headings.get(column).map_or("", String::as_str));
    for columns_of_role in layout.roles.chunk_by(|a, b| a.role == b.role) {
        let role = &columns_of_role[0].role;
        let label = format!("{} column", role.value.words());
        let headings = list_first_few(columns_of_role.iter().map(|used| heading(used.column)));
        let line = LayoutLine::new(&label, headings, &role.evidence);
        lines.push(line.set_by_column(role.value.role_in_column_setting()));
    }
    if let Some(first) = layout.rain.first() {
        let headings = list_first_few(layout.rain.iter().map(|rain| heading(rain.column)));
        let line = LayoutLine::new("rain", headings, &first.evidence);
        lines.push(line.set_by_column(Some(Role::Value)));
    }
    let unused = layout.unused_columns();
    if !unused.is_empty() {
        let headings = list_first_few(unused.into_iter().map(heading));
        let evidence = Evidence::inferred("not rain, and not needed to read it");
        lines.push(LayoutLine::new("unused", headings, &evidence));
    }
}

/// Lists the stations, years and durations that headings and titles give.
fn list_stations_years_and_durations(layout: &Layout, lines: &mut Vec<LayoutLine>) {
    let column_stations = layout.rain.iter().filter_map(|rain| rain.station.clone());
    let block_stations = layout.blocks.iter().map(station_id_of);
    let stations = layout.station.iter().cloned();
    let stations = stations.chain(column_stations).chain(block_stations);
    lines.extend(merged_line("station", stations));

    let years = layout.blocks.iter().filter_map(|block| block.year.clone());
    lines.extend(merged_line("year", years));

    let durations = layout.rain.iter().filter_map(|rain| rain.duration.clone());
    if let Some(line) = merged_line("duration", durations) {
        lines.push(line.set_by("input-duration"));
    }
}

/// Lists the units, the size of a tip, and what counts as missing.
fn list_values(layout: &Layout, lines: &mut Vec<LayoutLine>) {
    lines.push(LayoutLine::from_value("unit", &layout.units).set_by("units"));
    let differs = |rain: &&RainColumn| rain.units.value != layout.units.value;
    for rain in layout.rain.iter().filter(differs) {
        let heading = layout.headings.get(rain.column).map_or("", String::as_str);
        let label = format!("unit of {}", quoted(heading));
        lines.push(LayoutLine::from_value(&label, &rain.units).set_by("units"));
    }
    for block in &layout.blocks {
        if block.units.value != layout.units.value {
            let label = format!("unit under row {}", block.header_row);
            lines.push(LayoutLine::from_value(&label, &block.units).set_by("units"));
        }
    }
    if let Some(WithEvidence { value, evidence }) = &layout.tip_mm {
        lines.push(LayoutLine::new("tip", format!("{value} mm"), evidence).set_by("tip"));
    }
    for WithEvidence { value, evidence } in &layout.missing {
        lines.push(LayoutLine::new("missing codes", listed(value), evidence).set_by("missing"));
    }
    for WithEvidence { value, evidence } in &layout.traces {
        lines.push(LayoutLine::new("trace codes", listed(value), evidence).set_by("trace"));
    }
    if let Some(WithEvidence { value, evidence }) = &layout.absent {
        let meaning = match value {
            Absent::Missing => "missing",
            Absent::Dry => "dry",
        };
        lines.push(LayoutLine::new("absent steps", meaning, evidence).set_by("wet-only"));
    }
}

/// Lists the order of dates, the zone, what a timestamp marks, and the step.
fn list_times(layout: &Layout, lines: &mut Vec<LayoutLine>) {
    if let Some(WithEvidence { value, evidence }) = &layout.date_order {
        let order = match value {
            DateOrder::Dmy => "day, month, year",
            DateOrder::Mdy => "month, day, year",
            DateOrder::Ymd => "year, month, day",
        };
        lines.push(LayoutLine::new("date order", order, evidence).set_by("date-order"));
    }
    if let Some(WithEvidence { value, evidence }) = &layout.zone {
        let zone = match value {
            Clock::AsWritten => "none: stamps are taken as they stand".to_owned(),
            Clock::Zone(zone) => zone.to_string(),
            Clock::OwnOffsets => "the stamps' own".to_owned(),
        };
        lines.push(LayoutLine::new("zone", zone, evidence).set_by("timezone"));
    }
    if let Some(WithEvidence { value, evidence }) = &layout.stamp {
        let end = match value {
            Stamp::End => "the end of its step",
            Stamp::Start => "the start of its step",
        };
        lines.push(LayoutLine::new("stamp", end, evidence).set_by("stamp"));
    }
    if let Some(step) = &layout.step {
        lines.push(LayoutLine::from_value("step", step).set_by("step"));
    }
}

/// Gives the identifier of a block's station, with the evidence for it.
fn station_id_of(block: &Block) -> WithEvidence<String> {
    let WithEvidence { value, evidence } = &block.station;
    WithEvidence::new(value.id.clone(), evidence.clone())
}

/// Makes one line that lists the distinct values of many parts. It shows the evidence of the first,
/// followed by "and so on" if others have different evidence. None if there are no parts.
fn merged_line<T: ToString>(
    label: &str,
    parts: impl Iterator<Item = WithEvidence<T>>,
) -> Option<LayoutLine> {
    let parts: Vec<WithEvidence<T>> = parts.collect();
    let mut seen = std::collections::HashSet::new();
    let mut values: Vec<String> = parts.iter().map(|part| part.value.to_string()).collect();
    values.retain(|value| seen.insert(value.clone()));
    let evidence = &parts.first()?.evidence;
    let all_share_evidence = parts.iter().all(|part| part.evidence == *evidence);
    let mut line = LayoutLine::new(label, list_first_few(values.into_iter()), evidence);
    if !all_share_evidence {
        line.evidence = Message::joined([line.evidence, "and so on".into()], ", ");
    }
    Some(line)
}

/// Joins the first few items with commas, and counts the rest.
fn list_first_few(items: impl ExactSizeIterator<Item = String>) -> String {
    let left_out = items.len().saturating_sub(MOST_LISTED);
    let shown = listed(items.take(MOST_LISTED));
    match left_out {
        0 => shown,
        more => format!("{shown} and {more} more"),
    }
}

/// Names a delimiter or a decimal mark.
fn mark_name(mark: char) -> String {
    match mark {
        ',' => "comma".to_owned(),
        '.' => "point".to_owned(),
        ';' => "semicolon".to_owned(),
        '\t' => "tab".to_owned(),
        ' ' => "blanks".to_owned(),
        other => quoted(&other.to_string()),
    }
}
