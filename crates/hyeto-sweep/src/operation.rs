//! How the radar worked during a sweep, as its file states it.

use hyeto_base::{Error, Message, message, quoted};

/// Parts of the names of the modes in which the antenna does not turn in azimuth at one elevation.
/// They cover the values that CfRadial lists for `sweep_mode`.
const OTHER_MODES: [&str; 11] = [
    "rhi",
    "elevation",
    "coplane",
    "pointing",
    "vertical",
    "idle",
    "sun",
    "calibration",
    "beam_swinging",
    "trajectory",
    "steering",
];

/// How the radar worked during a sweep. Only [`Operation::Ppi`] gives rain.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Operation {
    /// The antenna turned in azimuth, which makes a plan position indicator (PPI).
    Ppi,
    /// The antenna moved in another way, or not at all. This holds the file's name for the mode.
    OtherMode(String),
    /// The radar itself moved, on an aircraft or a vehicle.
    Moving,
    /// The radar reported a fault of its own. This holds its message, which may be empty.
    Malfunction(String),
}

impl Operation {
    /// Reads the name of a mode, such as a `sweep_mode` of CfRadial. An unknown name is taken as a
    /// PPI, since the angles of the rays are checked too.
    pub fn of_mode(mode: &str) -> Self {
        let name = mode.trim().to_ascii_lowercase();
        if OTHER_MODES.iter().any(|other| name.contains(other)) {
            Self::OtherMode(name)
        } else {
            Self::Ppi
        }
    }

    /// Refuses all but a PPI of a sound radar that stands still.
    pub(crate) fn check(&self) -> Result<(), Error> {
        match self {
            Self::Ppi => Ok(()),
            Self::OtherMode(mode) => Err(not_a_ppi(message!(
                "the antenna does not turn in azimuth: its sweep_mode is {mode}",
                mode = quoted(mode)
            ))),
            Self::Moving => Err(Error::insufficient("the radar moves while it scans")
                .with_remedy("Give a sweep of a radar that stands still")),
            Self::Malfunction(report) => Err(Error::insufficient(message!(
                "the radar reports a fault of its own: malfunc is set, and radar_msg is {report}",
                report = quoted(report)
            ))
            .with_remedy("Give a scan of another time")),
        }
    }
}

/// Makes the error for a sweep in which the antenna does not turn at one elevation.
pub(crate) fn not_a_ppi(cause: Message) -> Error {
    Error::insufficient(cause).with_remedy("Give a PPI sweep")
}
