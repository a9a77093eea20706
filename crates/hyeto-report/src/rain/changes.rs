//! The section on what was removed, corrected and filled in: an account of all the scans, and maps
//! of the wettest one.
//!
//! A gate is one range bin along the radar's beam. Its echo is what the sweep itself shows there.
//! If that hides the rain, the rain is filled in from a higher sweep or from the gates around, or
//! stays unseen.

use hyeto_radar::account::{Account, Change, Correction, Sight};
use hyeto_radar::process::Echo;

use super::maps::NOT_SEEN;
use super::scan_maps::ScanMaps;
use super::words::capitalised;
use crate::chart::{Chart, Colour};
use crate::format::{fixed, rounded, signed};
use crate::map::Classes;
use crate::page::{Cell, Page, Table};

/// The edges between the classes of quality.
const QUALITY_EDGES: [f64; 5] = [0.2, 0.4, 0.6, 0.8, 0.9];
/// The edges between the classes of a correction that only adds to Zh, in dB.
const ADDED_EDGES_DB: [f64; 7] = [0.5, 1.0, 2.0, 3.0, 5.0, 10.0, 20.0];
/// The edges between the classes of the correction for the profile, which also takes from Zh.
const PROFILE_EDGES_DB: [f64; 8] = [-6.0, -3.0, -1.0, -0.5, 0.5, 1.0, 3.0, 6.0];
/// What a correction took gets a row only from this share of the rain on, since less shows as 0.
const LEAST_SHOWN_PCT: f64 = 0.05;
/// Rates in the account are written with this many decimals, since they are means over a wide area.
const RATE_DECIMALS: usize = 3;

/// Adds this section to the page.
pub(super) fn write(page: &mut Page, maps: &ScanMaps<'_>) {
    let account = &maps.field.account;
    page.section("changes", "What was changed");
    page.paragraph(
        "The tables are means over all the scans, with each gate weighted by its area. Rates are \
         means over the area whose rain is known. Removed echo counts as the rain that its Zh \
         would have given. A correction counts only where the rain depends on Zh, and its part \
         is estimated from a sample of the gates.",
    );
    page.table(&rain_table(account));
    page.table(&area_table(account));
    page.paragraph(&maps.introduction());
    page.side_by_side(|page| {
        let caption = "What the sweep itself shows, before any gate is filled in.";
        page.figure("screening", echo_map(maps), caption);
        page.figure("filling", sight_map(maps), "");
        let caption = "How far the rain of each gate can be trusted. Darker is worse.";
        page.figure("quality", quality_map(maps), caption);
        for correction in Correction::ALL {
            if let Some(chart) = correction_map(maps, correction) {
                page.figure(correction.name(), chart, "");
            }
        }
    });
}

/// Makes the table that leads from the rain of all echo as measured to the rain on the map.
fn rain_table(account: &Account) -> Table {
    let header = ["Step", "Mean rate (mm/h)", "Share of the mapped rain (%)"];
    let mut table = Table::new("From the echo as measured to the rain on the map", header);
    table.row(total_row("All echo, as measured", account.as_measured()));
    for echo in Account::REMOVED {
        let name = format!("{}, removed", capitalised(echo.name()));
        table.row(change_row(&name, account.removed(echo)));
    }
    for correction in Correction::ALL {
        let name = format!("Correction for {}", correction.name());
        table.row(change_row(
            &format!("{name}: added"),
            account.added_by(correction),
        ));
        let taken = account.taken_by(correction);
        if taken
            .share_pct
            .is_some_and(|share| share <= -LEAST_SHOWN_PCT)
        {
            table.row(change_row(&format!("{name}: taken"), taken));
        }
    }
    for sight in [Sight::Above, Sight::Around] {
        table.row(change_row(&capitalised(sight.name()), account.seen(sight)));
    }
    table.row(total_row("The rain on the map", account.mapped()));
    table
}

/// Makes the row of an amount of rain that was added or taken.
fn change_row(name: &str, change: Change) -> [Cell; 3] {
    [
        Cell::text(name),
        Cell::number(signed(change.mean_mm_h, RATE_DECIMALS)),
        Cell::optional(change.share_pct.map(|share| signed(share, 1))),
    ]
}

/// Makes the bold row of all the rain, before or after the changes.
fn total_row(name: &str, rain: Change) -> [Cell; 3] {
    [
        Cell::text(name).bold(),
        Cell::number(fixed(rain.mean_mm_h, RATE_DECIMALS)).bold(),
        Cell::optional(rain.share_pct.map(|share| fixed(share, 1))).bold(),
    ]
}

/// Makes the table of the area of each kind of echo, and of what became of the hidden ones.
fn area_table(account: &Account) -> Table {
    let fates = [Sight::Above, Sight::Around, Sight::Unseen];
    let heading = |sight: Sight| format!("{} (km²)", capitalised(sight.name()));
    let header = ["The sweep shows", "Area (km²)", "Share (%)"];
    let mut table = Table::new("The area that is scanned, within the map", header)
        .with_columns(fates.map(heading));
    let row = |name: &str, area_km2: f64, fates_km2: [f64; 3]| {
        let mut cells = vec![
            Cell::text(capitalised(name)),
            Cell::number(rounded(area_km2, 2)),
            Cell::number(fixed(account.area_pct(area_km2), 1)),
        ];
        for part_km2 in fates_km2 {
            cells.push(Cell::optional(
                (part_km2 > 0.0).then(|| rounded(part_km2, 2)),
            ));
        }
        cells
    };
    for echo in Echo::ALL {
        if account.echo_km2(echo) > 0.0 {
            let fates_km2 = fates.map(|sight| account.area_km2(echo, sight));
            table.row(row(echo.name(), account.echo_km2(echo), fates_km2));
        }
    }
    let all = row(
        "all",
        account.whole_km2(),
        fates.map(|sight| account.sight_km2(sight)),
    );
    table.row(all.into_iter().map(Cell::bold));
    table
}

/// Maps what the sweep itself shows at each gate.
fn echo_map(maps: &ScanMaps<'_>) -> Chart {
    let measured: Vec<Echo> = Echo::ALL
        .into_iter()
        .filter(|&echo| echo != Echo::Unmeasured)
        .collect();
    // The legend begins with the last class.
    let classes = Classes::named(
        measured
            .iter()
            .rev()
            .map(|&echo| (echo_colour(echo), echo.name())),
    )
    .hatching_unknown(Echo::Unmeasured.name());
    let echoes = &maps.rain.processed.echoes;
    maps.map("What each gate shows", "", classes, |gate_index| {
        let class = measured
            .iter()
            .rev()
            .position(|&echo| echo == echoes[gate_index]);
        class.map_or(f64::NAN, |class| class as f64)
    })
}

/// Gives the colour of a kind of echo. Those that hide the rain are darker than those that show it.
fn echo_colour(echo: Echo) -> Colour {
    match echo {
        Echo::Dry | Echo::Unmeasured => Colour::WHITE,
        Echo::ClearAir => Colour::radar(0.0),
        Echo::Rain => Colour::BLUE.lighter(0.65),
        Echo::Filtered => Colour::ORANGE,
        Echo::TooHigh => Colour::GREY,
        Echo::Clutter => Colour::radar(0.78),
        Echo::Extinguished => Colour::radar(0.3),
        Echo::Blocked => Colour::INK,
    }
}

/// Maps where the rain of each gate was seen.
fn sight_map(maps: &ScanMaps<'_>) -> Chart {
    let classes = Classes::named([
        (Colour::radar(0.78), Sight::Around.name()),
        (Colour::ORANGE, Sight::Above.name()),
        (Colour::WHITE, Sight::Direct.name()),
    ]);
    let classes = classes.hatching_unknown(NOT_SEEN);
    maps.map(
        "Gates that were filled in",
        "",
        classes,
        |gate_index| match Sight::of(maps.rain, gate_index) {
            Sight::Around => 0.0,
            Sight::Above => 1.0,
            Sight::Direct => 2.0,
            Sight::Unseen => f64::NAN,
        },
    )
}

/// Maps the quality of each gate whose rain is known.
fn quality_map(maps: &ScanMaps<'_>) -> Chart {
    let classes = Classes::between(&QUALITY_EDGES)
        .coloured(|share| Colour::radar(1.0 - share))
        .hatching_unknown(NOT_SEEN);
    maps.map("Quality", "0 to 1", classes, |gate_index| {
        if maps.rain.rates_mm_h[gate_index].is_nan() {
            f64::NAN
        } else {
            maps.rain.qualities[gate_index].into()
        }
    })
}

/// Maps what a correction added to the Zh of rain. Returns `None` if it changed no rain's Zh.
fn correction_map(maps: &ScanMaps<'_>, correction: Correction) -> Option<Chart> {
    let added_db = correction.added_db(&maps.rain.processed.added_db);
    let mut gates = added_db.iter().zip(&maps.rain.rates_mm_h);
    if !gates.any(|(added, &rate)| added.abs() > 0.0 && rate > 0.0) {
        return None;
    }
    let classes = match correction {
        Correction::Profile => Classes::between(&PROFILE_EDGES_DB).coloured(signed_colour),
        _ => Classes::between(&ADDED_EDGES_DB).coloured(Colour::radar),
    };
    let classes = classes
        .with_white_for_nothing("no rain")
        .hatching_unknown(NOT_SEEN);
    let title = format!("Added to Zh for {}", correction.name());
    Some(maps.map(&title, "dB", classes, |gate_index| {
        maps.in_rain(added_db, gate_index)
    }))
}

/// Gives the colour of a change from the most negative (0) through none (0.5) to the most positive
/// (1). What is taken is orange, and what is added is on the usual ramp.
fn signed_colour(share: f64) -> Colour {
    if share < 0.5 {
        Colour::ORANGE.darker(0.45 - share).lighter(1.5 * share)
    } else {
        Colour::radar(1.3 * (share - 0.5))
    }
}
