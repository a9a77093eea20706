//! Reading the rows of a record, in parallel. Most of the time of reading is spent here.
//!
//! The table is cut into chunks of rows. Each chunk is read on its own, and the results are joined
//! in order. A long table has a column that names the station of each row. A wide table has a
//! column of rain for each station.

use std::collections::HashMap;
use std::ops::ControlFlow;

use hyeto_base::{Error, Notices};
use hyeto_gauge::timed_rows::EmptyCells;
use hyeto_gauge::{Reading, Station};

use crate::gauges::depth::negative_depth;
use crate::gauges::flags::Flags;
use crate::gauges::layout::Layout;
use crate::gauges::stamps::{Periods, StampColumns};
use crate::gauges::stations::PlaceColumns;
use crate::gauges::time::Timeline;
use hyeto_rain_table::{Dashes, Marks, Row, Rows, Table, TimeParser};

/// The rows of one station in a long table, or all rows of a wide one.
pub(super) struct Group {
    /// What the rows and the titles say of the station.
    pub station: Station,
    /// The timestamp of each row.
    pub timeline: Timeline,
    /// For each column of rain, the reading of each row. Rates are kept as rates here, because the
    /// time step is not yet known.
    pub columns: Vec<Vec<Reading>>,
    /// For each column of rain, the rows whose cell is empty.
    pub empty_cells: Vec<EmptyCells>,
}

impl Group {
    /// Makes the last row missing, because it holds the total of several steps.
    fn reject_last_row(&mut self, marks: &mut Marks) {
        for reading in self
            .columns
            .iter_mut()
            .filter_map(|readings| readings.last_mut())
        {
            if let Some(depth_mm) = reading.mm() {
                marks.flag(depth_mm);
            }
            *reading = Reading::MISSING;
        }
    }
}

/// Reads all rows of a record, and groups them by station in the order of first appearance.
pub(super) fn read_groups(
    table: &Table,
    layout: &Layout,
    notices: &mut Notices,
) -> Result<Vec<Group>, Error> {
    let reader = RowReader::new(table, layout)?;
    let mut all = Groups::default();
    table.in_parallel(
        |rows| reader.read_chunk(rows),
        |chunk| {
            all.append(chunk);
            Ok(())
        },
    )?;
    all.marks.report(table.origin(), notices);
    Ok(all.groups)
}

/// What has been read of one chunk of a table, or of all chunks so far.
#[derive(Default)]
struct Groups {
    /// The groups, in the order in which they first appear.
    groups: Vec<Group>,
    /// The index of each group, by its station's identifier.
    indices: HashMap<Vec<u8>, usize>,
    /// The counts of codes, traces, dashes and flagged values.
    marks: Marks,
}

impl Groups {
    /// Adds the next chunk.
    fn append(&mut self, later: Self) {
        for group in later.groups {
            let id = group.station.id.as_bytes();
            let Some(&index) = self.indices.get(id) else {
                self.indices.insert(id.to_vec(), self.groups.len());
                self.groups.push(group);
                continue;
            };
            let earlier = &mut self.groups[index];
            earlier.timeline.append(group.timeline);
            let rows_before = earlier.columns.first().map_or(0, Vec::len);
            for (empty, more) in earlier.empty_cells.iter_mut().zip(group.empty_cells) {
                empty.append(more, rows_before);
            }
            for (readings, more) in earlier.columns.iter_mut().zip(group.columns) {
                readings.extend(more);
            }
        }
        self.marks.add(later.marks);
    }
}

/// What is needed to read a cell of one column of rain. It is kept small, for speed.
struct ValueColumn {
    /// The column's index.
    index: usize,
    /// The millimetres in one of its units.
    millimetres: f64,
    /// The columns of flags that may reject its values.
    flags: Flags,
}

impl ValueColumn {
    /// Reads this column's cell in a row.
    #[inline(always)]
    fn read(&self, row: &Row<'_>, dashes: Dashes, marks: &mut Marks) -> Result<Reading, Error> {
        let Some(value) = marks.read(row.value(self.index)?, dashes) else {
            return Ok(Reading::MISSING);
        };
        let depth_mm = value * self.millimetres;
        if !self.flags.accept(row, depth_mm, marks) {
            return Ok(Reading::MISSING);
        }
        Reading::from_mm(depth_mm).ok_or_else(|| row.locate_in(self.index, negative_depth(value)))
    }
}

/// What a layout says of how to read each row.
struct RowReader<'a> {
    /// The columns of the time.
    stamps: StampColumns,
    /// A parser of the times, which has read none yet.
    parser: TimeParser,
    /// The usual length of a row's period, if rows give their ends.
    periods: Option<Periods>,
    /// What a dash means.
    dashes: Dashes,
    /// The columns that describe the station.
    places: PlaceColumns<'a>,
    /// The columns of rain.
    values: Vec<ValueColumn>,
}

impl<'a> RowReader<'a> {
    /// Takes what it needs from a layout.
    fn new(table: &'a Table, layout: &'a Layout) -> Result<Self, Error> {
        let values = layout.rain.iter().map(|rain| ValueColumn {
            index: rain.column,
            millimetres: rain.units.value.millimetres(),
            flags: rain.flags.clone(),
        });
        let stamps = StampColumns::from_layout(layout)?;
        Ok(Self {
            stamps,
            parser: layout.time_parser(),
            periods: Periods::find(table, &stamps, layout.stamp_style)?,
            dashes: layout.dashes(),
            places: PlaceColumns::from_layout(table, layout),
            values: values.collect(),
        })
    }

    /// Reads the rows of one chunk.
    fn read_chunk(&self, rows: &Rows<'_>) -> Result<Groups, Error> {
        let mut chunk = Groups::default();
        let mut parser = self.parser.clone();
        // Most rows are of the same station as the row before, and then need no look-up.
        let mut group_index = 0;
        let _ = rows.visit(
            #[inline(always)]
            |row| {
                let Some(instant) = self.stamps.read(row, &mut parser)? else {
                    return Ok(ControlFlow::Continue(()));
                };
                let group = chunk.groups.get(group_index);
                if !group.is_some_and(|group| self.belongs_to(row, group)) {
                    if self.is_padding(row) {
                        return Ok(ControlFlow::Continue(()));
                    }
                    group_index = self.index_of_group(row, &mut chunk)?;
                }
                let group = &mut chunk.groups[group_index];
                group.timeline.push(instant, row.number);
                let columns = self.values.iter().zip(&mut group.columns);
                for (index, (column, readings)) in columns.enumerate() {
                    let reading = column.read(row, self.dashes, &mut chunk.marks)?;
                    if reading == Reading::MISSING && !row.is_filled(column.index) {
                        group.empty_cells[index].add(readings.len()..readings.len() + 1);
                    }
                    readings.push(reading);
                }
                if let Some(periods) = self.periods
                    && periods.is_too_long(self.stamps.length(row, instant.seconds, &mut parser)?)
                {
                    group.reject_last_row(&mut chunk.marks);
                }
                Ok(ControlFlow::Continue(()))
            },
        )?;
        Ok(chunk)
    }

    /// Tells whether a row is of a group's station.
    #[inline(always)]
    fn belongs_to(&self, row: &Row<'_>, group: &Group) -> bool {
        match self.places.id {
            Some(column) => row.cell(column) == group.station.id.as_bytes(),
            None => true,
        }
    }

    /// Tells whether a row has neither a station nor a value. Such a row is skipped.
    #[inline(always)]
    fn is_padding(&self, row: &Row<'_>) -> bool {
        let is_empty = |column: usize| row.cell(column).is_empty();
        self.places.id.is_some_and(is_empty) && self.values.iter().all(|rain| is_empty(rain.index))
    }

    /// Gives the index in `chunk` of the group of a row's station. A new group is added if needed.
    #[inline(always)]
    fn index_of_group(&self, row: &Row<'_>, chunk: &mut Groups) -> Result<usize, Error> {
        let written_id = self.places.written_id(row);
        if let Some(&index) = chunk.indices.get(written_id) {
            return Ok(index);
        }
        let index = chunk.groups.len();
        chunk.indices.insert(written_id.to_vec(), index);
        chunk.groups.push(Group {
            station: self.places.station_of(row)?,
            timeline: Timeline::default(),
            columns: vec![Vec::new(); self.values.len()],
            empty_cells: vec![EmptyCells::default(); self.values.len()],
        });
        Ok(index)
    }
}
