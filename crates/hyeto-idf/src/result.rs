//! What an IDF analysis finds for a whole network.

use hyeto_base::Notices;
use hyeto_gauge::infill::{InfillMethod, InfillScore};
use hyeto_gauge::quality::{Flag, TrendTests};
use hyeto_gauge::spatial::Maps;
use hyeto_gauge::{Duration, Season, Similarity, Station};

use crate::equation::Equation;
use crate::methods::RegionTests;
use crate::ml_check::MlCheck;
use crate::options::IdfOptions;
use crate::row::{Basis, DesignRow};
use crate::site::SiteIdf;
use crate::spread::Contrast;
use crate::station::{StationIdf, UnusableStation};

/// The design rainfall of a network, with the evidence for it.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct IdfStudy {
    /// The choices, with defaults filled in.
    pub options: IdfOptions,
    /// Every duration that some station's table has, in rising order.
    pub durations: Vec<Duration>,
    /// The analysed stations, in the order of the input. There is at least one.
    pub stations: Vec<StationIdf>,
    /// The tables of the places without a gauge that the user asked for.
    pub sites: Vec<SiteIdf>,
    /// The tests of each region at each duration, if the method forms regions.
    pub regions: Vec<RegionTests>,
    /// What the quality checks found.
    pub flags: Vec<Flag>,
    /// The tests for a trend, a change and dependence, for each analysed station.
    pub trends: Vec<TrendTests>,
    /// The stations that were left out.
    pub unusable: Vec<UnusableStation>,
    /// The distances and correlations between stations. Empty without two located stations.
    pub similarity: Similarity,
    /// How well each way of filling missing years does on hidden years, best first. Empty if no
    /// station has a neighbour that may fill its gaps.
    pub infill_scores: Vec<InfillScore>,
    /// The method that filled gaps, if any did.
    pub infill: Option<InfillMethod>,
    /// The lowest and the highest station, by duration and then by return period.
    pub contrasts: Vec<Contrast>,
    /// The Thiessen polygons and the interpolation, if stations stand at two places or more.
    pub maps: Option<Maps>,
    /// The machine-learning check. None if it was turned off, or there are too few stations.
    pub ml_check: Option<MlCheck>,
    /// The warnings and notes.
    pub notices: Notices,
}

/// The design table of a station or of an ungauged site.
#[derive(Debug, Clone, Copy)]
pub struct PlaceTable<'a> {
    /// The name and the place.
    pub station: &'a Station,
    /// The months that the depths are for, unless that is all year.
    pub season: Option<Season>,
    /// The rows, in rising order of duration.
    pub rows: &'a [DesignRow],
    /// The equations that approximate the rows.
    pub equations: &'a [Equation],
}

impl IdfStudy {
    /// Lists the design table of each ungauged site, and then of each station.
    pub fn design_tables(&self) -> impl Iterator<Item = PlaceTable<'_>> {
        let sites = self.sites.iter().map(|site| PlaceTable {
            station: &site.station,
            season: site.season,
            rows: &site.rows,
            equations: &site.equations,
        });
        let stations = self.stations.iter().map(|idf| PlaceTable {
            station: &idf.station,
            season: idf.season(),
            rows: &idf.rows,
            equations: &idf.equations,
        });
        sites.chain(stations)
    }

    /// Gives each station's depth for a duration and the index of a return period. It is None at a
    /// station that lacks the duration.
    pub fn depths_mm(&self, duration: Duration, period_index: usize) -> Vec<Option<f64>> {
        self.stations
            .iter()
            .map(|station| Some(station.row(duration)?.depths[period_index].depth_mm))
            .collect()
    }

    /// Tells whether some station's depths for this duration were scaled down from a longer one.
    pub fn is_scaled(&self, duration: Duration) -> bool {
        self.stations
            .iter()
            .filter_map(|station| station.row(duration))
            .any(|row| row.basis == Basis::Scaled)
    }
}
