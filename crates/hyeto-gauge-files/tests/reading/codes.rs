//! Codes, marks and other cells that are no depth.

use hyeto_rain_table::Units;

use super::*;

/// Writes 1000 days of one column under a header. Every fourth day has 2, but for the cells given.
fn days(header: &str, cells: &[(usize, &str)]) -> String {
    let mut text = format!("{header}\n");
    let dates = jiff::civil::date(2001, 1, 1).series(jiff::Span::new().days(1));
    for (day, date) in dates.take(1000).enumerate() {
        let usual = if day % 4 == 0 { "2" } else { "0" };
        let given = cells.iter().find(|(index, _)| *index == day);
        text += &format!("{date},{}\n", given.map_or(usual, |(_, cell)| cell));
    }
    text
}

/// Puts one cell on thirty dry days, `apart` days from each other.
fn thirty(cell: &str, apart: usize) -> Vec<(usize, &str)> {
    (0..30).map(|index| (1 + index * apart, cell)).collect()
}

/// Counts the missing steps of a file's first gauge.
fn missing_in(text: &str) -> usize {
    wet_steps(&read(text)[0]).1
}

#[test]
fn a_usual_code_that_is_a_likely_depth_is_read_as_one() {
    let text = days("date,rain", &[(1, "999"), (2, "9999")]);
    let tenths = |options: &mut ReadOptions| options.units = Some(Units::TenthsOfMillimetres);
    let gauges = read_with(&text, tenths).unwrap();
    assert_eq!(depths(&gauges[0])[1..3], [Some(99.9), None]);
    assert_eq!(missing_in(&text), 2);
    let explained = days("999 = missing\ndate,rain (0.1 mm)", &[(1, "999")]);
    assert_eq!(missing_in(&explained), 1);
}

#[test]
fn a_legend_says_which_code_is_a_trace_and_which_is_missing() {
    let header = "8888: data tidak terukur\nFehlwert: -7\ndate,rain_mm";
    let gauges = read(days(header, &[(1, "8888"), (2, "-7")]));
    assert_eq!(depths(&gauges[0])[1..3], [Some(0.0), None]);
}

#[test]
fn the_legend_of_another_column_does_not_apply_to_rain() {
    let text = "tmax: 99.9 = missing\n".to_owned() + &three_days("date,rain_mm,tmax", "99.9,20");
    assert_eq!(missing_in(&text), 0);
}

#[test]
fn recurring_negative_codes_are_listed_with_both_remedies() {
    let mut cells = thirty("-1.0", 4);
    cells.push((502, "-33"));
    let text = days("date,rain_mm", &cells);
    assert_refused(
        &text,
        &["row 3", "-1.0", "-33 in row 504", "missing", "trace"],
    );
    let declare = |options: &mut ReadOptions| {
        options.trace = vec![-1.0];
        options.missing = vec![-33.0];
    };
    assert_eq!(wet_steps(&read_with(&text, declare).unwrap()[0]).1, 1);
}

#[test]
fn nines_and_codes_that_fill_an_outage_are_missing() {
    assert_eq!(missing_in(&days("date,rain_mm", &thirty("-9.9", 4))), 30);
    assert_eq!(missing_in(&days("date,rain_mm", &thirty("-32768", 4))), 30);
    assert_eq!(missing_in(&days("date,rain_mm", &thirty("-1", 1))), 30);
}

#[test]
fn a_small_negative_is_missing_an_error_of_rounding_is_dry_and_a_large_one_is_refused() {
    let gauges = read(days("date,rain_mm", &[(1, "-0.2"), (2, "-1e-7")]));
    assert_eq!(depths(&gauges[0])[1..3], [None, Some(0.0)]);
    assert_refused(days("date,rain_mm", &[(1, "-45.2")]), &["-45.2"]);
}

#[test]
fn all_bad_cells_are_listed_at_once() {
    let text = days("date,rain_mm", &[(1, "1..2"), (9, "abc"), (700, "1,5")]);
    assert_refused(text, &["row 3", "1..2", "\"abc\" in row 11"]);
}

#[test]
fn a_mark_is_explained_by_the_legend_or_by_the_user() {
    let cells = [(1, "3.2E"), (2, "12.5*"), (3, "0.0T")];
    let text = days("date,rain_mm", &cells);
    assert_refused(&text, &["3.2E", "12.5*", "accept-flags"]);
    let keep = |options: &mut ReadOptions| options.accept_flags = vec!["all".into()];
    let kept = read_with(&text, keep).unwrap();
    assert_eq!(depths(&kept[0])[1..4], [Some(3.2), Some(12.5), Some(0.0)]);
    let explained = read(days("E = estimated; * = accumulated\ndate,rain_mm", &cells));
    assert_eq!(depths(&explained[0])[1..4], [Some(3.2), None, Some(0.0)]);
}

#[test]
fn many_sizes_of_tiny_negatives_are_noise_about_zero() {
    let sizes: Vec<String> = (1..=30).map(|size| format!("-0.{size:02}")).collect();
    let cells = Vec::from_iter(
        sizes
            .iter()
            .enumerate()
            .map(|(i, size)| (1 + 4 * i, &**size)),
    );
    assert_eq!(missing_in(&days("date,rain_mm", &cells)), 0);
}

#[test]
fn a_unit_in_the_cells_must_be_that_of_the_column() {
    assert_eq!(total(&read(three_days("date,rain", "2 mm"))[0]), 6.0);
    let inches = three_days("date,rain", "1 in");
    assert_refused(&inches, &["`units = \"in\"`"]);
    let gauges = read_with(&inches, |options| options.units = Some(Units::Inches));
    assert_eq!(total(&gauges.unwrap()[0]), 76.2);
}

#[test]
fn a_legend_under_the_table_is_followed() {
    for code in ["-2", "8888"] {
        let text = days("date,rain_mm", &thirty(code, 4)) + &format!("\nNote: {code} = trace\n");
        assert_eq!(missing_in(&text), 0);
    }
}
