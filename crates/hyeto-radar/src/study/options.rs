//! The choices of the estimator study.

use hyeto_base::{Error, Message, message, setting};
use hyeto_sweep::Band;

use crate::estimators::{MlpOptions, Noise, Oversampling};
use crate::laws::{Blend, Form, NamedLaw, published};

/// The name of the study's network.
pub(super) const MLP_NAME: &str = "mlp";
/// The name of the networks that correct a law.
pub(super) const HYBRID_NAME: &str = "hybrid";
/// The table of predictions has a column of this name, so no law can have it.
const ROW_COLUMN: &str = "row";
/// A law's name has at most this many characters, since it also names a file.
const LONGEST_NAME: usize = 40;

/// Which rows are held out.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub enum Split {
    /// Whole groups, events or blocks of rows.
    #[default]
    Events,
    /// Single rows, as in the Benin study. Neighbouring minutes are alike, so the scores are better
    /// than they will be on new storms.
    Random,
}

hyeto_base::words!(Split { Events = "events", Random = "random" });

hyeto_base::settings! {
    /// How estimators are trained and tested.
    pub struct TrainOptions {
        /// The radar's band. It selects the published laws, and is saved with the models.
        band: Option<Band> = None;
        /// Hold out whole events, or single rows as the study does.
        split: Split = Split::Events;
        /// Score every row out of sample, in so many folds.
        /// Without it, a fifth of the rows is the test.
        folds: Option<usize> = None => placeholder("K");
        /// Where heavy rain begins, in mm/h.
        heavy_rain: f64 = 20.0 => placeholder("MM_H");
        /// How many times a training row of heavy rain counts for the networks.
        oversample: usize = 1;
        /// Train and test with a radar's errors added, such as 1.5,0.25,0.3, on moments from drop
        /// spectra. These are the standard deviations of Zh and Zdr in dB, and of Kdp in deg/km.
        noise: [f64; 3] = [0.0; 3] => placeholder("DB,DB,DEG_KM");
        /// Report the alarm threshold that detects this share of heavy rain.
        detection: f64 = 0.9 => placeholder("SHARE");
        /// Report the alarm threshold that has this share of false alarms.
        false_alarms: f64 = 0.05 => placeholder("SHARE");
        /// The layers and the training of the study's network.
        mlp: MlpOptions = MlpOptions::default();
        /// Your own power laws, to test beside the published ones.
        laws: Vec<NamedLaw> = Vec::new();
    }
}

impl TrainOptions {
    /// Refuses a setting that is out of its range, and a law of the user's that cannot be used.
    pub fn check(&self) -> Result<(), Error> {
        self.check_ranges()?;
        check_mlp(&self.mlp)?;
        self.check_laws()
    }

    /// Refuses a number that is out of its range.
    fn check_ranges(&self) -> Result<(), Error> {
        require(
            self.folds.is_none_or(|folds| (2..=20).contains(&folds)),
            message!("{folds} must be from 2 to 20", folds = setting("folds")),
        )?;
        require(
            self.heavy_rain > 0.0 && self.heavy_rain <= 500.0,
            message!(
                "{heavy} must be above 0 and at most 500 mm/h",
                heavy = setting("heavy-rain")
            ),
        )?;
        require(
            (1..=20).contains(&self.oversample),
            message!(
                "{copies} must be from 1 to 20",
                copies = setting("oversample")
            ),
        )?;
        require(
            self.noise
                .iter()
                .all(|deviation| (0.0..=10.0).contains(deviation)),
            message!(
                "each {noise} must be from 0 to 10",
                noise = setting("noise")
            ),
        )?;
        require(
            (0.0..=1.0).contains(&self.detection) && (0.0..=1.0).contains(&self.false_alarms),
            message!(
                "{detection} and {false_alarms} are shares from 0 to 1",
                detection = setting("detection"),
                false_alarms = setting("false-alarms"),
            ),
        )
    }

    /// Refuses a law of the user's whose name is not plain or is already in use, or whose
    /// coefficients are absurd.
    fn check_laws(&self) -> Result<(), Error> {
        let published = published(self.band);
        let mut names_in_use = vec![MLP_NAME, HYBRID_NAME, Blend::USUAL, ROW_COLUMN];
        names_in_use.extend(Form::ALL.map(Form::name));
        names_in_use.extend(published.iter().map(|law| law.name.as_str()));
        for law in &self.laws {
            let name = format!("{:?}", law.name);
            require(
                is_plain_name(&law.name) && !names_in_use.contains(&law.name.as_str()),
                message!(
                    "the law {name} needs a name of its own, from lower-case letters, digits and -",
                    name,
                ),
            )?;
            require(
                law.rain.is_valid(),
                message!(
                    "the law {name} needs a factor a above 0, and exponents under 100",
                    name
                ),
            )?;
            names_in_use.push(&law.name);
        }
        Ok(())
    }

    /// Gives the errors that are added to the moments, in training and in the test.
    pub fn added_noise(&self) -> Noise {
        let [zh_db, zdr_db, kdp_deg_km] = self.noise;
        Noise {
            zh_db,
            zdr_db,
            kdp_deg_km,
        }
    }

    /// Gives how often the networks see a row of heavy rain.
    pub(super) fn oversampling(&self) -> Oversampling {
        Oversampling {
            heavy_rain_mm_h: self.heavy_rain,
            heavy_copies: self.oversample,
        }
    }

    /// Tells whether a rate counts as heavy rain.
    pub(super) fn is_heavy(&self, rain_mm_h: f64) -> bool {
        rain_mm_h >= self.heavy_rain
    }
}

/// Refuses a network that is too large, or a training that cannot work.
///
/// These options are keys inside the table `mlp`. They are spelt the same in the command, the
/// library and Python, so the messages name them as plain words and not with `setting`.
fn check_mlp(mlp: &MlpOptions) -> Result<(), Error> {
    require(
        mlp.layers.len() <= 10 && mlp.layers.iter().all(|size| (1..=1024).contains(size)),
        "mlp has at most 10 layers, of 1 to 1024 units",
    )?;
    let counts = [mlp.epochs, mlp.batch, mlp.halve_after, mlp.stop_after];
    require(
        counts.iter().all(|count| (1..=10_000).contains(count)),
        "epochs, batch, halve-after and stop-after must be from 1 to 10000",
    )?;
    require(
        mlp.rate > 0.0 && mlp.rate <= 0.1 && (0.0..=1.0).contains(&mlp.l2),
        "rate must be above 0 and at most 0.1, and l2 from 0 to 1",
    )
}

/// Refuses the settings unless a rule holds. The error states the rule.
fn require(holds: bool, rule: impl Into<Message>) -> Result<(), Error> {
    if holds {
        Ok(())
    } else {
        Err(Error::settings(rule))
    }
}

/// Tells whether a name is short, begins with a letter, and has only lower-case letters, digits and
/// `-`.
fn is_plain_name(name: &str) -> bool {
    name.len() <= LONGEST_NAME
        && name.starts_with(|letter: char| letter.is_ascii_lowercase())
        && name
            .chars()
            .all(|letter| matches!(letter, 'a'..='z' | '0'..='9' | '-'))
}
