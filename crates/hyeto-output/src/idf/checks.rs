//! The tables of a study's checks on its data, and of its tests of regions.
//!
//! Each function gives None if the study has no results for its table.

use hyeto_extremes::regional::FAMILIES;
use hyeto_gauge::quality::{Flag, TrendTests};
use hyeto_idf::{IdfStudy, RegionMember, RegionTests};

use crate::columns::Columns;

/// Makes `flags.csv`, with a row for each thing that the checks found. It may have none.
pub(super) fn flags(study: &IdfStudy) -> Option<Vec<u8>> {
    let columns = Columns::<&Flag>::new()
        .add("station", |flag| &flag.station)
        .add("when", |flag| &flag.when)
        .add("check", |flag| flag.check.to_string())
        .add("action", |flag| flag.action.to_string())
        .add("duration_min", |flag| Some(flag.rain()?.duration.minutes()))
        .add("depth_mm", |flag| Some(flag.rain()?.depth_mm))
        .add("detail", |flag| &flag.detail)
        .add("change_100yr_pct", |flag| flag.change_100yr_pct());
    Some(columns.table(&study.flags))
}

/// Makes `trends.csv`, with a row for each station that was tested for a trend, a sudden change
/// and dependence between years. A q-value is a p-value adjusted for the number of stations.
pub(super) fn trends(study: &IdfStudy) -> Option<Vec<u8>> {
    let columns = Columns::<&TrendTests>::new()
        .add("station", |tests| &tests.station)
        .add("duration_min", |tests| tests.duration.minutes())
        .add("sen_slope_mm_yr", |tests| tests.slope_mm_a_year)
        .add("mann_kendall_p", |tests| tests.mann_kendall.p_value)
        .add("mann_kendall_q", |tests| tests.mann_kendall.q_value)
        .add("change_year", |tests| tests.change_year)
        .add("change_ratio", |tests| tests.change_ratio)
        .add("pettitt_p", |tests| tests.pettitt.p_value)
        .add("pettitt_q", |tests| tests.pettitt.q_value)
        .add("wald_wolfowitz_p", |tests| tests.wald_wolfowitz.p_value)
        .add("wald_wolfowitz_q", |tests| tests.wald_wolfowitz.q_value);
    Some(columns.table(&study.trends))
}

/// Makes `regions.csv`, with each region's tests and growth curve at each duration, if the study
/// has regions.
pub(super) fn regions(study: &IdfStudy) -> Option<Vec<u8>> {
    if study.regions.is_empty() {
        return None;
    }
    let mut columns = Columns::<&RegionTests>::new()
        .add("region", |region| &region.name)
        .add("duration_min", |region| region.duration.minutes())
        .add("stations", |region| region.members.len())
        .add("l_cv", |region| region.tests.mean.l_cv)
        .add("l_skewness", |region| region.tests.mean.l_skewness)
        .add("l_kurtosis", |region| region.tests.mean.l_kurtosis)
        .add("h1", |region| Some(region.tests.heterogeneity_h?.in_cv))
        .add("h2", |region| {
            Some(region.tests.heterogeneity_h?.in_cv_and_skewness)
        })
        .add("h3", |region| {
            Some(region.tests.heterogeneity_h?.in_skewness_and_kurtosis)
        });
    for (index, family) in FAMILIES.into_iter().enumerate() {
        let heading = format!("z_{family}");
        columns = columns.add(heading, move |region| region.tests.goodness_z[index].z);
    }
    columns = columns
        .add("family", |region| region.growth_curve.family().name())
        .add("location", |region| region.growth_curve.location())
        .add("scale", |region| region.growth_curve.scale())
        .add("shape", |region| region.growth_curve.shape());
    Some(columns.table(&study.regions))
}

/// One station of a region, at one duration.
#[derive(Clone, Copy)]
struct MemberRow<'a> {
    /// The region and the duration.
    region: &'a RegionTests,
    /// The station.
    member: &'a RegionMember,
}

/// Makes `discordancy.csv`, which says how far each station's L-moment ratios lie from those of
/// the rest of its region, if the study has regions.
pub(super) fn discordancy(study: &IdfStudy) -> Option<Vec<u8>> {
    if study.regions.is_empty() {
        return None;
    }
    let mut rows = Vec::new();
    for region in &study.regions {
        for member in &region.members {
            rows.push(MemberRow { region, member });
        }
    }
    let columns = Columns::<MemberRow<'_>>::new()
        .add("region", |row| &row.region.name)
        .add("duration_min", |row| row.region.duration.minutes())
        .add("station", |row| &row.member.station)
        .add("years", |row| row.member.ratios.size)
        .add("l_cv", |row| row.member.ratios.l_cv)
        .add("l_skewness", |row| row.member.ratios.l_skewness)
        .add("l_kurtosis", |row| row.member.ratios.l_kurtosis)
        .add("discordancy", |row| row.member.discordancy)
        .add("discordant", |row| row.member.is_discordant);
    Some(columns.table(rows))
}
