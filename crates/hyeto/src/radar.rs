//! The types in the settings and results of radar rainfall.

pub use hyeto_radar::{
    Band, Basis, Estimate, EstimateSource, FailedTest, Field, Gate, Header, Model, Moments,
    NamedLaw, Observation, Operation, OtherSweep, PowerLaw, Quantity, RainSweep, Ray, Site, Sweep,
    Volume,
};

pub mod account {
    //! What was removed, corrected and filled in, and how much rain that was.

    pub use hyeto_radar::account::{Account, Change, Correction, Sight};
}

pub mod field {
    //! Rain on a map, scan by scan and in total.

    pub use hyeto_radar::field::{
        Adjustment, BasinMean, BasinSeries, GaugeTotal, RainField, ScanSummary,
    };
}

pub mod matching {
    //! Pairs of radar moments and a gauge's rain.

    pub use hyeto_radar::matching::MatchedPair;
}

pub mod process {
    //! The screening and correction of a sweep.

    pub use hyeto_radar::process::{
        Additions, BlockedSector, Cause, Echo, MeltingLayer, ProcessOptions, Processed,
        ScanFindings, Sector,
    };
}

pub mod study {
    //! The options of training, and the estimators with their scores.

    pub use hyeto_radar::study::{MlpOptions, Split, Study, TestedEstimator, TrainOptions};
}
