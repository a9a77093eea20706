//! The types in the settings and results of design rainfall.

pub use hyeto_base::places::Position;
pub use hyeto_base::{Duration, WrittenDuration};
pub use hyeto_gauge::{
    AnnualMaximum, Climate, DepthUnit, MaximaSeries, MaximaSummary, RecordSummary, Season,
    Similarity, Station, StationPair, Summary, YearDepth, YearStart, YearStatus,
};

pub mod idf {
    //! The options of an analysis, and the parts of its result.

    pub use hyeto_idf::ml_check::MlCheck;
    pub use hyeto_idf::{
        Basis, Contrast, DesignDepth, DesignRow, FittedSeries, IdfOptions, IdfStudy, Interval,
        IntervalFactor, Method, Place, RegionTests, SiteIdf, Skill, StationIdf, Subdaily,
        UnusableStation, Validation, ValidationOptions,
    };

    #[cfg(feature = "grids")]
    pub mod grid {
        //! The result of a grid in brief.

        pub use hyeto_idf::grid::{
            CellOutcomes, CellStatus, GridLayer, GridSummary, Layer, LayerHeading, MapUnits,
            Percentiles, StatusCounts,
        };
    }
}

pub mod design {
    //! Design tables, design storms, and the rarity of observed rain.

    pub use hyeto_idf::{Equation, EquationForm};
    pub use hyeto_storms::{
        ArealReduction, CellPeak, DesignTable, ObservedStorm, PatternChoice, Peak, Rarity,
        RarityMap, Storm, StormBlock, StormOptions,
    };
}

pub mod infill {
    //! How missing years are filled, and how well that did.

    pub use hyeto_gauge::infill::{DonorRules, Infill, InfillMethod, InfillScore, Normal};
}

pub mod quality {
    //! The options of the quality checks, and what they found.

    pub use hyeto_gauge::quality::{
        Action, Check, Effect, Flag, Period, QualityOptions, TrendTests,
    };
}

pub mod spatial {
    //! Maps of a network.

    pub use hyeto_gauge::spatial::{Grid, Maps, ThiessenCell};
}
