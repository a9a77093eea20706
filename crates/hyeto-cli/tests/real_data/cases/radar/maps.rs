//! What the report of a rain map shows, and basins of several polygons.

use std::fs;
use std::path::Path;

use hyeto::qpe::ApplySettings;
use hyeto::radar::account::Sight;
use hyeto::radar::process::Echo;

use crate::cases::case;
use crate::{Workplace, assert_near};

crate::tests![two_basins, the_account_agrees_with_the_map];

const BOXPOL: &str = "radar/sweep-x-boxpol/boxpol_20140810_1823.converted.odim.h5";

fn two_basins(data: &Path, place: &Workplace) {
    let basins = case(data, "radar/two-basins.geojson");
    let line = "qpe apply --out out --basin";
    let outcome = place.run(line, &[&basins, &data.join(BOXPOL)]);
    assert!(
        outcome.stderr.contains("2 named parts"),
        "{}",
        outcome.stderr
    );
    let rows = place.table("out/basins.csv");
    let names = Vec::from_iter(rows.iter().map(|row| row.text("basin")));
    assert_eq!(names, ["East", "West"]);
    assert_near(rows[0].number("rain_mm_h"), 5.94, 0.6);
    assert_near(rows[1].number("rain_mm_h"), 0.0, 0.01);
    let whole = place.table("out/basin.csv");
    assert_eq!(whole.len(), 1);
    assert_near(whole[0].number("rain_mm_h"), 1.13, 0.12);
    assert!(place.read("out/figures/rain.svg").contains(">East<"));

    let unnamed = fs::read_to_string(&basins)
        .unwrap()
        .replace("\"name\"", "\"code\"");
    place.write("unnamed.geojson", &unnamed);
    let line = "qpe apply --basin unnamed.geojson --report none --out joined";
    let outcome = place.run(line, &[&data.join(BOXPOL)]);
    assert!(
        outcome.stderr.contains("2 polygons were joined"),
        "{}",
        outcome.stderr
    );
    assert!(
        place
            .read("joined/basin.csv")
            .starts_with("time,rain_mm_h,depth_mm,coverage\n")
    );
}

fn the_account_agrees_with_the_map(data: &Path, place: &Workplace) {
    for input in [
        BOXPOL,
        "radar/sweep-s-lubbock",
        "radar/volumes-belgium/behel.pvol.hdf",
    ] {
        let mut settings = ApplySettings::new([data.join(input)]);
        settings.report = hyeto::ReportKind::None;
        let field = hyeto::qpe::apply(&settings, place.path("out"), &())
            .unwrap()
            .field;
        let account = &field.account;
        let mean_mm_h = f64::from(field.scans[0].mean_mm_h);
        assert_near(account.mapped().mean_mm_h, mean_mm_h, 0.03 * mean_mm_h);

        let seen_cells = field.wettest.cells.iter().filter(|rate| !rate.is_nan());
        let seen_km2 = seen_cells.count() as f64 * field.chain.gridder.cell_km.powi(2);
        let known_km2 = account.whole_km2() - account.sight_km2(Sight::Unseen);
        assert_near(known_km2, seen_km2, 0.03 * seen_km2);
        assert!(account.echo_km2(Echo::Rain) > 0.0);
    }
}
