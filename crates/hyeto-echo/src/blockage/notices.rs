//! Telling the user which sectors were blocked, and what was done there.

use hyeto_base::{Message, NoticeKind, Notices, counted, message};

use super::found::{BlockedSector, Cause};

/// Tells of the blocked sectors of all scans, in one notice for each cause.
pub(crate) fn report_blockage(scans: &[&[BlockedSector]], notices: &mut Notices) {
    for cause in [Cause::Terrain, Cause::Obstacle] {
        let mut sectors: Vec<&BlockedSector> = Vec::new();
        let all = scans.iter().copied().flatten();
        for sector in all.filter(|sector| sector.cause == cause) {
            if !sectors.iter().any(|told| is_like(told, sector)) {
                sectors.push(sector);
            }
        }
        sectors.sort_by(|a, b| a.from_deg.total_cmp(&b.from_deg));
        for sector in sectors {
            let has_it = |scan: &&&[BlockedSector]| scan.iter().any(|own| is_like(own, sector));
            let mut detail = describe(sector);
            let count = scans.iter().filter(has_it).count();
            if count < scans.len() {
                let all = counted(scans.len(), "scan");
                detail = message!("{detail}, in {count} of {all}", detail, count, all);
            }
            let summary = match cause {
                Cause::Terrain => "The terrain blocks the beam in some sectors",
                _ => "The echo shows that an obstacle blocks the beam in some sectors",
            };
            let name = format!("{:.0} to {:.0} degrees", sector.from_deg, sector.to_deg());
            notices
                .warn(NoticeKind::Adjusted, summary)
                .about_with(name, detail);
        }
    }
    let has_storm = |scan: &&&[BlockedSector]| scan.iter().any(|own| own.cause == Cause::Storm);
    let shadowed = scans.iter().filter(has_storm).count();
    if shadowed > 0 {
        let message = message!(
            "In {scans}, a storm casts a shadow, in which only heavy rain was used",
            scans = counted(shadowed, "scan"),
        );
        notices.note(NoticeKind::LeftOut, message);
    }
}

/// Tells whether two sectors are the same one, as two scans may show it.
fn is_like(one: &BlockedSector, other: &BlockedSector) -> bool {
    let is_treated_alike = one.is_hidden() == other.is_hidden();
    one.cause == other.cause && is_treated_alike && one.overlaps(other)
}

/// Gives a sector's range and loss, and says what was done.
fn describe(sector: &BlockedSector) -> Message {
    let range = sector.beyond_km;
    let loss = sector.loss_db;
    if !sector.is_hidden() {
        message!(
            "from {range:.0} km, corrected by up to {loss:.1} dB",
            range,
            loss
        )
    } else if sector.cause == Cause::Terrain {
        message!(
            "from {range:.0} km, not used where over half the beam is lost",
            range
        )
    } else if sector.has_lost_echo {
        message!("from {range:.0} km, the echo is lost, so not used", range)
    } else {
        message!(
            "from {range:.0} km, up to {loss:.0} dB is lost, so not used",
            range,
            loss
        )
    }
}
