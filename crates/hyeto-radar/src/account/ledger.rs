//! The sums that an account holds, and the means and shares that follow from them.

use hyeto_echo::Echo;

use super::corrections::{Correction, Shift};
use crate::rate::{Basis, RainSweep};

/// Where the radar saw the rain of a gate, or its lack of rain.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Sight {
    /// In the gate itself.
    Direct,
    /// In a higher sweep, since the gate is hidden.
    Above,
    /// In the gates around it, since the gate is hidden.
    Around,
    /// Nowhere.
    Unseen,
}

impl Sight {
    /// Every kind of sight, in the order of their numbers.
    pub const ALL: [Self; 4] = [Self::Direct, Self::Above, Self::Around, Self::Unseen];

    /// Tells where a gate's rain was seen. `gate_index` counts through the whole sweep.
    #[inline]
    pub fn of(rain: &RainSweep, gate_index: usize) -> Self {
        if rain.rates_mm_h[gate_index].is_nan() {
            Self::Unseen
        } else if rain.bases[gate_index] == Basis::Bridged {
            Self::Around
        } else if rain.processed.echoes[gate_index].is_hidden() {
            Self::Above
        } else {
            Self::Direct
        }
    }

    /// Gives the words for it in reports.
    pub fn name(self) -> &'static str {
        match self {
            Self::Direct => "seen directly",
            Self::Above => "filled from above",
            Self::Around => "filled from around",
            Self::Unseen => "not seen",
        }
    }
}

/// Some gates, summed.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Patch {
    /// Their area.
    pub area_km2: f64,
    /// The sum of each one's area times its rate, in km² × mm/h.
    pub flow: f64,
}

/// An amount of rain that a step added to the map, or took from it if it is negative.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Change {
    /// As a mean rate over the area whose rain is known.
    pub mean_mm_h: f64,
    /// As a percentage of the rain on the map. None if there is no rain on the map.
    pub share_pct: Option<f64>,
}

/// What was removed, corrected and filled in, over one scan or a series.
#[derive(Debug, Clone, Default)]
pub struct Account {
    /// The number of scans.
    pub(super) scans: usize,
    /// The gates of each [`Echo`], and within that of each [`Sight`].
    pub(super) patches: [[Patch; Sight::ALL.len()]; Echo::ALL.len()],
    /// For each [`Echo`] that is not rain, the flow that its measured Zh would have given.
    pub(super) removed_flows: [f64; Echo::ALL.len()],
    /// The flow that each [`Correction`] added and took.
    pub(super) shifts: [Shift; Correction::ALL.len()],
}

impl Account {
    /// The kinds of echo that are measured and then removed, because they are not rain.
    pub const REMOVED: [Echo; 2] = [Echo::Clutter, Echo::ClearAir];

    /// Adds the account of other scans to this one.
    pub fn add(&mut self, other: &Self) {
        self.scans += other.scans;
        let patches = self.patches.as_flattened_mut().iter_mut();
        for (own, theirs) in patches.zip(other.patches.as_flattened()) {
            own.area_km2 += theirs.area_km2;
            own.flow += theirs.flow;
        }
        for (own, theirs) in self.removed_flows.iter_mut().zip(other.removed_flows) {
            *own += theirs;
        }
        for (own, theirs) in self.shifts.iter_mut().zip(other.shifts) {
            own.added += theirs.added;
            own.taken += theirs.taken;
        }
    }

    /// Gives the area that shows this echo in a mean scan, and whose rain was seen in this way.
    pub fn area_km2(&self, echo: Echo, sight: Sight) -> f64 {
        self.patches[echo as usize][sight as usize].area_km2 / self.scans.max(1) as f64
    }

    /// Gives the area that shows this echo in a mean scan.
    pub fn echo_km2(&self, echo: Echo) -> f64 {
        let areas = Sight::ALL.map(|sight| self.area_km2(echo, sight));
        areas.iter().sum()
    }

    /// Gives the area whose rain was seen in this way in a mean scan.
    pub fn sight_km2(&self, sight: Sight) -> f64 {
        let areas = Echo::ALL.map(|echo| self.area_km2(echo, sight));
        areas.iter().sum()
    }

    /// Gives the area that a mean scan covers.
    pub fn whole_km2(&self) -> f64 {
        Echo::ALL.map(|echo| self.echo_km2(echo)).iter().sum()
    }

    /// Gives an area as a percentage of that which a mean scan covers.
    pub fn area_pct(&self, area_km2: f64) -> f64 {
        100.0 * area_km2 / self.whole_km2().max(f64::MIN_POSITIVE)
    }

    /// Gives the rain that all echo would have given if nothing were removed, corrected or filled
    /// in. With all the changes, it adds up to the [`mapped`](Self::mapped) rain.
    pub fn as_measured(&self) -> Change {
        let removed: f64 = self.removed_flows.iter().sum();
        let shifts = self.shifts.iter();
        let corrected: f64 = shifts.map(|shift| shift.added - shift.taken).sum();
        self.change(self.flow(Sight::Direct) - corrected + removed)
    }

    /// Gives the rain that was taken by removing one of the echoes in [`Self::REMOVED`].
    pub fn removed(&self, echo: Echo) -> Change {
        self.change(-self.removed_flows[echo as usize])
    }

    /// Gives the rain that a correction added, where it raised the rain.
    pub fn added_by(&self, correction: Correction) -> Change {
        self.change(self.shifts[correction as usize].added)
    }

    /// Gives the rain that a correction took, where it lowered the rain.
    pub fn taken_by(&self, correction: Correction) -> Change {
        self.change(-self.shifts[correction as usize].taken)
    }

    /// Gives the rain that was seen in this way.
    pub fn seen(&self, sight: Sight) -> Change {
        self.change(self.flow(sight))
    }

    /// Gives all the rain on the map.
    pub fn mapped(&self) -> Change {
        self.change(self.mapped_flow())
    }

    /// Gives the flow of the gates whose rain was seen in this way.
    pub(super) fn flow(&self, sight: Sight) -> f64 {
        let of_each_echo = self.patches.iter();
        of_each_echo.map(|own| own[sight as usize].flow).sum()
    }

    /// Gives the flow of all the gates.
    fn mapped_flow(&self) -> f64 {
        Sight::ALL.map(|sight| self.flow(sight)).iter().sum()
    }

    /// Puts a flow, summed over the scans, as a mean rate and as a share.
    fn change(&self, flow: f64) -> Change {
        let known_km2 = self.whole_km2() - self.sight_km2(Sight::Unseen);
        let mapped_flow = self.mapped_flow();
        Change {
            mean_mm_h: flow / (known_km2 * self.scans as f64).max(f64::MIN_POSITIVE),
            share_pct: (mapped_flow > 0.0).then(|| 100.0 * flow / mapped_flow),
        }
    }
}
