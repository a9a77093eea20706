//! The quantities that a sweep holds, and what files call them.

/// A quantity of a sweep that is used to find the rain.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Quantity {
    /// Horizontal reflectivity, in dBZ.
    Zh,
    /// Differential reflectivity, in dB.
    Zdr,
    /// Differential phase, in degrees.
    PhiDp,
    /// The co-polar correlation.
    RhoHv,
    /// Specific differential phase, in degrees a kilometre.
    Kdp,
    /// Horizontal reflectivity before the radar's own filters took out clutter, in dBZ.
    UnfilteredZh,
}

impl Quantity {
    /// Every quantity, in the order in which files are read.
    pub const ALL: [Self; 6] = [
        Self::Zh,
        Self::Zdr,
        Self::PhiDp,
        Self::RhoHv,
        Self::Kdp,
        Self::UnfilteredZh,
    ];
    /// The quantities that the rain comes from. Any other only helps to judge these.
    pub const MOMENTS: [Self; 5] = [Self::Zh, Self::Zdr, Self::PhiDp, Self::RhoHv, Self::Kdp];

    /// Gives its name in ODIM_H5 and CfRadial 2.
    pub fn name(self) -> &'static str {
        self.names()[0]
    }

    /// Chooses the item whose name fits this quantity best, such as one of a file's fields.
    /// None if no item has a name for it.
    pub fn choose<T>(
        self,
        among: impl IntoIterator<Item = T>,
        name: impl Fn(&T) -> &str,
    ) -> Option<T> {
        let mut best = None;
        let mut best_rank = usize::MAX;
        for item in among {
            if let Some(rank) = self.rank_of(name(&item))
                && rank < best_rank
            {
                best = Some(item);
                best_rank = rank;
            }
        }
        best
    }

    /// Tells whether it is Zh, filtered or not.
    pub(crate) fn is_reflectivity(self) -> bool {
        matches!(self, Self::Zh | Self::UnfilteredZh)
    }

    /// Tells whether a name is one that files give to Zh before the radar's filter of clutter.
    pub fn is_name_of_unfiltered_zh(name: &str) -> bool {
        // NEXRAD's REF is filtered. It serves as the unfiltered Zh only beside an edited one.
        !name.eq_ignore_ascii_case("REF") && Self::UnfilteredZh.rank_of(name).is_some()
    }

    /// Tells how well a name fits, from 0 for the best. None if it is not a name of this quantity.
    fn rank_of(self, name: &str) -> Option<usize> {
        self.names()
            .iter()
            .position(|known| known.eq_ignore_ascii_case(name))
    }

    /// Lists what files call it, the most fitting first.
    ///
    /// Names of fields that are already corrected are left out, so that none is corrected twice.
    fn names(self) -> &'static [&'static str] {
        match self {
            Self::Zh => &[
                "DBZH",
                "DBZ",
                "reflectivity",
                "reflectivity_horizontal",
                "equivalent_reflectivity_factor",
                "REF",
                "ZH",
                "Z",
                "DBZ_H",
                "DBZHC",
                "DZ",
                "TH",
                "DBTH",
                "total_power",
                "total_power_horizontal",
                "UH",
                "UZ",
                "DBT",
                "dBuZ",
            ],
            Self::Zdr => &[
                "ZDR",
                "differential_reflectivity",
                "diff_reflectivity",
                "DR",
                "UZDR",
                "ZDRu",
                "uncorrected_differential_reflectivity",
            ],
            Self::PhiDp => &[
                "PHIDP",
                "differential_phase",
                "PSIDP",
                "PHI",
                "dp_phase_shift",
                "UPHIDP",
                "uPhiDPu",
                "uncorrected_differential_phase",
            ],
            Self::RhoHv => &[
                "RHOHV",
                "cross_correlation_ratio",
                "RHO",
                "copol_coeff",
                "copol_correlation_coeff",
                "cross_correlation_ratio_hv",
                "URHOHV",
                "RhoHVu",
                "uncorrected_cross_correlation_ratio",
            ],
            Self::Kdp => &["KDP", "specific_differential_phase", "diff_phase"],
            Self::UnfilteredZh => &[
                "TH",
                "DBTH",
                "total_power",
                "total_power_horizontal",
                "UH",
                "UZ",
                "DBT",
                "dBuZ",
                "dBuZ",
                "reflectivity_hh_clut",
                "REF",
            ],
        }
    }
}
