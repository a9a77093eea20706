//! What the checks can find, and what the user is told of it.

use std::mem::discriminant;

use hyeto_base::{Message, NoticeKind, Notices, message, quoted, setting};

use crate::gates::NO_ECHO_CODE_DBZ;
use crate::label::Packing;
use crate::quantity::Quantity;

/// Something that is wrong with a moment, and what was done about it.
#[derive(Debug, Clone, PartialEq)]
pub enum MomentFault {
    /// A number among the values is a code that the file does not declare.
    Fill {
        /// The moment.
        quantity: Quantity,
        /// The number.
        value: f32,
        /// What it was taken to mean.
        meaning: FillMeaning,
    },
    /// Zh is cut off at a value that rain exceeds. It was left as it is.
    Clipped {
        /// The highest value.
        top_dbz: f32,
    },
    /// A moment was on another scale, and was converted.
    Rescaled {
        /// The moment.
        quantity: Quantity,
        /// The scale that it was on.
        scale: Scale,
    },
    /// A moment was left out.
    Dropped {
        /// The moment.
        quantity: Quantity,
        /// Why.
        flaw: Flaw,
    },
    /// Zh is corrected for attenuation already.
    Corrected(CorrectionSign),
    /// Zh is a field from which the radar has not taken the clutter.
    Unfiltered {
        /// The field's name.
        name: String,
    },
    /// Rays without any echo were taken as dry.
    DryRays {
        /// How many.
        count: usize,
    },
    /// Rays without any echo were taken as not measured.
    UnmeasuredRays {
        /// How many.
        count: usize,
    },
    /// Rays far from the sweep's elevation were taken as not measured.
    StrayRays {
        /// How many.
        count: usize,
    },
}

/// What a fill value stands for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum FillMeaning {
    /// No echo, except where it cuts into rain.
    NoEcho,
    /// No data.
    NoData,
}

/// A scale other than a moment's proper unit.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Scale {
    /// Linear, in place of decibels.
    Linear,
    /// Radians, in place of degrees.
    Radians,
    /// The proper values times this factor.
    Times(f32),
    /// A correlation that reaches this value in rain, in place of 1.
    Top(f32),
    /// The file's packing was applied to values that were unpacked already.
    UnpackedTwice(Packing),
}

/// Why a moment cannot be used.
#[derive(Debug, Clone, PartialEq)]
pub enum Flaw {
    /// The radar marks it as faulty, with this message.
    Malfunction(String),
    /// It has the same values as this other moment.
    CopyOf(Quantity),
    /// It has this value at every gate.
    Constant(f32),
    /// It is noise, even in rain.
    Noise,
    /// It has this median in rain, which rain cannot have.
    UnlikeRain(f32),
    /// Its values fit no known unit.
    UnknownScale {
        /// About the lowest value.
        low: f32,
        /// About the highest value.
        high: f32,
    },
}

/// What shows that Zh is corrected for attenuation.
#[derive(Debug, Clone, PartialEq)]
pub enum CorrectionSign {
    /// The unfiltered Zh is lower, by an amount that grows through rain.
    GrowingDifference,
    /// The field's name or history has these words.
    Stated(String),
    /// The file has a field of this name, which holds the attenuation along the path.
    Beside(String),
}

impl Scale {
    /// Converts a value from this scale to the quantity's proper unit.
    pub(super) fn undo(self, quantity: Quantity, value: f32) -> f32 {
        match self {
            Self::Linear if value > 0.0 => 10.0 * value.log10(),
            // Taking off the noise can leave a Z a little below zero. A lower one is a fill value.
            Self::Linear if quantity.is_reflectivity() && value > -1.0 => NO_ECHO_CODE_DBZ,
            Self::Linear => value.min(-999.0),
            Self::Radians => value.to_degrees(),
            Self::Times(factor) | Self::Top(factor) => value / factor,
            Self::UnpackedTwice(packing) => packing.code_of(value),
        }
    }

    /// Says what the values were like, to follow the moment's name.
    fn describe(self) -> Message {
        match self {
            Self::Linear => "is linear and not in decibels".into(),
            Self::Radians => "is in radians and not in degrees".into(),
            Self::Times(factor) => {
                message!("is {factor} times its true value", factor = short(factor))
            }
            Self::Top(top) => message!("has its top at {top:.2} and not at 1", top),
            Self::UnpackedTwice(_) => "has a gain and an offset that were applied already".into(),
        }
    }
}

impl Flaw {
    /// Says what is wrong, to follow the moment's name.
    pub(super) fn describe(&self) -> Message {
        match self {
            Self::Malfunction(report) => {
                message!(
                    "is marked with malfunc, and radar_msg is {report}",
                    report = quoted(report)
                )
            }
            Self::CopyOf(other) => message!("has the same values as {other}", other = other.name()),
            Self::Constant(value) => message!("is {value} at every gate", value = short(*value)),
            Self::UnlikeRain(median) => message!(
                "has a median of {median} in rain, which rain cannot have",
                median = short(*median)
            ),
            Self::Noise => "is noise".into(),
            Self::UnknownScale { low, high } => message!(
                "runs from {low} to {high}, which fits no known unit",
                low = short(*low),
                high = short(*high)
            ),
        }
    }
}

impl CorrectionSign {
    /// Gives the evidence in words.
    fn describe(&self) -> Message {
        match self {
            Self::GrowingDifference => "TH is lower by an amount that grows through rain".into(),
            Self::Stated(words) => message!("the file says {words}", words = quoted(words)),
            Self::Beside(name) => message!("the file has the field {name}", name = quoted(name)),
        }
    }
}

impl MomentFault {
    /// Tells whether another fault is the same but for its measures, so that one notice serves both.
    pub fn is_like(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Fill { .. }, _) => self == other,
            (Self::Rescaled { quantity, .. }, Self::Rescaled { quantity: its, .. })
            | (Self::Dropped { quantity, .. }, Self::Dropped { quantity: its, .. }) => {
                quantity == its
            }
            _ => discriminant(self) == discriminant(other),
        }
    }

    /// Counts the rays that the fault concerns, if it is one of whole rays. Otherwise it gives 0.
    pub fn rays(&self) -> usize {
        match self {
            Self::DryRays { count }
            | Self::UnmeasuredRays { count }
            | Self::StrayRays { count } => *count,
            _ => 0,
        }
    }

    /// Tells the user of the fault. `scans` says which scans have it, as in "3 of 25 scans".
    pub fn report(&self, scans: &str, notices: &mut Notices) {
        let told = message!("In {scans}, {what}", scans, what = self.describe());
        match self {
            Self::Fill { .. } | Self::Rescaled { .. } => notices.warn(NoticeKind::Adjusted, told),
            Self::Clipped { .. } | Self::Unfiltered { .. } => {
                notices.warn(NoticeKind::Uncertain, told)
            }
            Self::Dropped { .. } | Self::UnmeasuredRays { .. } | Self::StrayRays { .. } => {
                notices.warn(NoticeKind::LeftOut, told)
            }
            Self::DryRays { .. } => notices.note(NoticeKind::Assumed, told),
            Self::Corrected(_) => notices
                .warn(NoticeKind::Skipped, told)
                .with_remedy(message!(
                    "If it is not corrected, give the rates with {attenuation}",
                    attenuation = setting("attenuation")
                )),
        };
    }

    /// Says what was found and what was done.
    pub fn describe(&self) -> Message {
        match self {
            Self::Fill {
                quantity,
                value,
                meaning,
            } => describe_fill(*quantity, *value, *meaning),
            Self::Clipped { top_dbz } => message!(
                "Zh is cut off at {top} dBZ, so the heaviest rain may be too low",
                top = short(*top_dbz)
            ),
            Self::Rescaled { quantity, scale } => {
                message!(
                    "{name} {scale}, and was converted",
                    name = quantity.name(),
                    scale = scale.describe()
                )
            }
            Self::Dropped { quantity, flaw } => {
                message!(
                    "{name} {flaw}, so it was left out",
                    name = quantity.name(),
                    flaw = flaw.describe()
                )
            }
            Self::Corrected(sign) => message!(
                "Zh is taken as corrected for attenuation already, since {sign}",
                sign = sign.describe()
            ),
            Self::Unfiltered { name } => message!(
                "Zh is the unfiltered field {name}, from which the radar has taken no clutter",
                name
            ),
            Self::DryRays { count } => message!(
                "rays without any echo, as many as {count}, seem to have been scanned \
                 and were taken as dry",
                count
            ),
            Self::UnmeasuredRays { count } => message!(
                "rays without any echo, as many as {count}, were taken as not measured, since the \
                 echo breaks off beside them or nothing shows that they were scanned",
                count
            ),
            Self::StrayRays { count } => message!(
                "rays far from the sweep's elevation, as many as {count}, were left out",
                count
            ),
        }
    }
}

/// Says which value is a fill, and how it was read.
fn describe_fill(quantity: Quantity, value: f32, meaning: FillMeaning) -> Message {
    message!(
        "{value}{unit} in {name} is a fill value that the file does not declare. \
         It was read as {meaning}",
        value = short(value),
        unit = if quantity.is_reflectivity() {
            " dBZ"
        } else {
            ""
        },
        name = quantity.name(),
        meaning = match meaning {
            FillMeaning::NoEcho => "no echo, except where it cuts into rain",
            FillMeaning::NoData => "no data",
        }
    )
}

/// Rounds a number to at most three decimals, for a message.
fn short(value: f32) -> f64 {
    // Adding zero turns -0 into 0.
    (f64::from(value) * 1000.0).round() / 1000.0 + 0.0
}
