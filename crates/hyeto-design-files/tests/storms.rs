//! Storm patterns with faults, and exported storms.

use hyeto_base::{Duration, Notices, Source};
use hyeto_design_files::{is_exported_storm, read_design_tables, read_mass_curve};
use hyeto_gauge::{Gauge, Measurements, Reading, Record, Station};
use hyeto_storms::{DesignCell, DesignTable, MassCurve, storm_start};

fn pattern(text: &str) -> Result<MassCurve, String> {
    let source = Source::bytes("pattern.csv", text.as_bytes());
    read_mass_curve(&source, &mut Notices::default()).map_err(|error| error.to_string())
}

#[test]
fn a_small_fall_is_levelled() {
    let level = pattern("t,rain\n1,1.5\n2,1.5\n3,2\n").unwrap();
    assert_eq!(pattern("t,rain\n1,1.5\n2,1.499\n3,2\n"), Ok(level));
}

#[test]
fn a_faulty_pattern_is_refused_for_its_cause() {
    for (text, cause) in [
        ("t,rain\n1,10\n2,60\n3,20\n4,10\n", "rows 4, 5"),
        ("t,rain\n1,10\n2,60\n2,70\n4,100\n", "no later"),
        ("t,first,second\n1,60,10\n2,100,100\n", "two columns"),
        ("hours,0,1,2\n10%,0,70,100\n50%,0,50,100\n", "two columns"),
    ] {
        let error = pattern(text).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn an_exported_storm_may_have_long_dry_parts() {
    let cell = DesignCell {
        duration: Duration::from_minutes(360.0).unwrap(),
        return_period_yr: 10.0,
        depth_mm: 48.0,
    };
    let tables = [DesignTable::from_cells("A".to_owned(), vec![cell]).unwrap()];
    let is_exported = |depths_mm: [f64; 6]| {
        let record = Record {
            start: storm_start(),
            utc_offset: None,
            step: Duration::HOUR,
            readings: depths_mm.into_iter().flat_map(Reading::from_mm).collect(),
        };
        let gauge = Gauge::new(Station::new("A"), Measurements::Record(record));
        is_exported_storm(&gauge, &tables)
    };
    assert!(is_exported([12.0, 0.0, 0.0, 0.0, 0.0, 36.0]));
    assert!(is_exported([13.738_812, 0.0, 0.0, 0.0, 0.0, 41.216_437]));
    assert!(!is_exported([12.2, 0.0, 0.0, 0.0, 0.0, 36.0]));
    assert!(!is_exported([12.192, 0.0, 0.0, 0.0, 0.0, 36.068]));
}
#[test]
fn a_gauge_that_is_named_like_a_site_has_measured_depths() {
    let text = "station,duration_min,return_period_yr,depth_mm,basis\n\
                site-1,60,10,30,interpolated\nsite-3,60,10,32,measured\n";
    let source = Source::bytes("idf.csv", text.as_bytes());
    let tables = read_design_tables(&source, None, None, &mut Notices::default()).unwrap();
    assert!(!tables[0].has_measured_depth && tables[1].has_measured_depth);
}
