//! Whole tables: finding their header, and reading the same from columns, bytes and a file.

use std::io::Read;
use std::ops::ControlFlow;

use hyeto_base::{Cells, Column, Columns, Error, ErrorKind, Source};
use hyeto_table::{
    Chunk, Head, HeaderHints, Numbers, Text, TimeParser, checksum, open_stored, title_field,
};

/// What a reader of temperatures might know.
const HINTS: HeaderHints = HeaderHints {
    is_usual_name: |cell| cell == "date",
    is_unit: |cell| cell == "K",
    is_caption_name: |cell| cell == "height",
    is_group_name: |cell| cell == "month",
    is_vague_name: |cell| cell == "mean",
};

/// Finds the header of a source's only table.
fn head_of(source: &Source) -> Result<Head, Error> {
    Head::find(&Text::all_in(source)?[0], &HINTS)
}

/// Makes a source of some columns.
fn frame(columns: Vec<Column>) -> Source {
    Source::columns("frame", Columns::new(columns).unwrap())
}

/// Reads all that a source stores.
fn stored(source: &Source) -> Vec<u8> {
    let mut bytes = Vec::new();
    open_stored(source)
        .unwrap()
        .read_to_end(&mut bytes)
        .unwrap();
    bytes
}

/// Describes each row of a chunk that is not blank, with each cell read in every way.
fn describe(chunk: &Chunk<'_>, numbers: &Numbers) -> Vec<String> {
    let mut parser = TimeParser::new(None);
    let mut records = chunk.records();
    let mut rows = Vec::new();
    while let Some(record) = records.next_record() {
        if !(0..record.width()).any(|column| record.is_filled(column)) {
            assert!(!record.is_plainly_filled());
            continue;
        }
        let mut row = format!("{}:", record.line());
        for column in 0..=record.width() {
            let value = record.value(column, numbers).map_err(|error| error.kind());
            let time = record.time(column, &mut parser);
            let is_filled = record.is_filled(column);
            row += &format!(" {:?} {value:?} {time:?} {is_filled}", record.text(column));
        }
        rows.push(row);
    }
    rows
}

/// Describes the rows of a table, and checks that reading in order and in parallel agree.
fn rows_of(head: &Head) -> Vec<String> {
    let numbers = head.numbers(&[0.7]);
    let mut in_order = Vec::new();
    let visited = head.body.each_chunk(|chunk| {
        in_order.extend(describe(chunk, &numbers));
        Ok(ControlFlow::Continue(()))
    });
    let mut in_parallel = Vec::new();
    let merged = head.body.in_parallel(
        |chunk| Ok(describe(chunk, &numbers)),
        |rows| {
            in_parallel.extend(rows);
            Ok(())
        },
    );
    assert_eq!(visited.and(merged), Ok(()));
    assert!(in_order == in_parallel);
    in_order
}

/// Checks that columns, the bytes of their CSV and a file of it give the same rows, and gives them.
fn agreed_rows(columns: Vec<Column>) -> Vec<String> {
    let source = frame(columns);
    let csv = stored(&source);
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(file.path(), &csv).unwrap();

    let head = head_of(&source).unwrap();
    let rows = rows_of(&head);
    for other in [Source::bytes("frame", csv), file.path().into()] {
        let other_head = head_of(&other).unwrap();
        assert_eq!(head.names, other_head.names);
        assert_eq!(head.sample, other_head.sample);
        assert_eq!(checksum(&source), checksum(&other));
        let other_rows = rows_of(&other_head);
        assert_eq!(rows.len(), other_rows.len());
        for (row, other_row) in rows.iter().zip(&other_rows) {
            assert_eq!(row, other_row);
        }
    }
    rows
}

/// Makes a column of times.
fn times(name: &str, clock_seconds: Vec<i64>, utc_offsets: Option<Vec<i64>>) -> Column {
    let cells = Cells::Times {
        clock_seconds,
        utc_offsets,
    };
    Column::new(name, cells)
}

#[test]
fn the_header_is_found_among_titles_units_and_captions() {
    let text = "Site: Oasis\n\ndate,A,B,\nunits,K,F\nheight,10,20\n\
                2001-01-01,1,2\n2001-01-02,3\n2001-01-03,5,6\n";
    let head = head_of(&Source::bytes("a.csv", text.as_bytes())).unwrap();
    assert_eq!(title_field(&head.titles, &["site"]), Some("Oasis"));
    assert_eq!(head.header_line, Some(3));
    assert_eq!(head.names, ["date", "A", "B"]);
    assert_eq!(head.captions.len(), 2);
    assert_eq!(head.captions[0], ["units", "K", "F"]);
    assert_eq!(head.first_data_line, Some(6));
    assert_eq!(head.sample[1], ["2001-01-02", "3", ""]);
    assert!(rows_of(&head)[0].starts_with("6:"));
}

#[test]
fn columns_without_a_header_are_numbered() {
    let head = head_of(&Source::bytes("a.csv", &b"1;2\n3;4\n"[..])).unwrap();
    assert_eq!(head.names, ["column 1", "column 2"]);
}

#[test]
fn what_is_no_table_is_foreign() {
    let columns = frame(Vec::new());
    let texts = ["", "{\"a\": 1}", "only\nwords\n", ",,\n"];
    let sources = texts.map(|text| Source::bytes("frame", text.as_bytes()));
    for source in sources.iter().chain([&columns]) {
        let error = head_of(source).err().unwrap();
        assert_eq!(error.kind(), ErrorKind::Foreign);
        assert_eq!(error.place().source.as_deref(), Some(source.name()));
    }
}

#[test]
fn the_csv_of_columns_keeps_its_form() {
    let source = frame(vec![
        times("time", vec![-1, Cells::NO_TIME], Some(vec![-12_600, 0])),
        Column::new("a \"b\"", Cells::of_texts(["x,\"y\"", ""])),
        Column::new("c", Cells::Doubles(vec![-0.0, 2.0])),
        Column::new("d", Cells::Singles(vec![0.1, f32::NAN])),
    ]);
    let expected = r#""time","a ""b""","c","d"
1969-12-31 23:59:59-03:30,"x,""y""",0,0.1
,"",2.0,
"#;
    assert_eq!(String::from_utf8(stored(&source)).unwrap(), expected);
}

#[test]
fn unusual_cells_are_read_alike_from_columns_bytes_and_a_file() {
    let doubles = [
        0.1 + 0.2,
        -0.0,
        -99.9,
        0.7,
        1e300,
        f64::INFINITY,
        20240131.0,
        f64::NAN,
    ];
    let clock = [
        0,
        -1,
        86_399,
        -62_135_596_801,
        i64::MAX,
        5,
        7,
        Cells::NO_TIME,
    ];
    let offsets = [3600, -12_600, 1172, 0, 0, -1172, i64::MIN, 0];
    let texts = [" 1,5 ", "T", "\"é\"", "-", "2024-01-31", "a;b\r", "1,234"];
    let texts = Cells::Texts {
        indices: vec![0, 1, 2, 3, 4, 5, 6, -1],
        texts: texts.map(String::from).to_vec(),
    };
    let rows = agreed_rows(vec![
        times("date", clock.to_vec(), None),
        times("zoned", clock.to_vec(), Some(offsets.to_vec())),
        Column::new("double", Cells::Doubles(doubles.to_vec())),
        Column::new("single", Cells::Singles(doubles.map(|x| x as f32).to_vec())),
        Column::new("text", texts),
    ]);
    assert_eq!(rows.len(), 7);
    assert!(rows[0].starts_with("2:"));
    assert_eq!(rows[3].matches("Code(0.7)").count(), 2);
}

#[test]
fn a_long_table_is_read_alike_across_its_chunks() {
    let steps = 0..70_000;
    let values = steps.clone().map(|step| step as f32 / 7.0).collect();
    let rows = agreed_rows(vec![
        times("date", steps.map(|step| 300 * step).collect(), None),
        Column::new("value", Cells::Singles(values)),
    ]);
    assert!(rows[69_999].starts_with("70001:"));
}

#[test]
fn unusual_shapes_are_read_alike() {
    let numbers = || Column::new("a", Cells::Doubles(vec![1.5, f64::NAN, 2.5, 3.5]));
    let texts = |cells: [&str; 4]| Column::new("b", Cells::of_texts(cells));
    assert_eq!(agreed_rows(vec![numbers()]).len(), 3);
    agreed_rows(vec![times("date", vec![0, 60, 120], None)]);
    agreed_rows(vec![numbers(), texts(["x", "y\nz", "x", "x"])]);
    let under_units = agreed_rows(vec![texts(["K", "1", "2", "3"])]);
    assert!(under_units[0].starts_with("3:"));
}
