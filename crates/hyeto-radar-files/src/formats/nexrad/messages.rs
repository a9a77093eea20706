//! The messages in a NEXRAD record, which are decoded as the record is unpacked.
//!
//! A message begins with a header that gives its type. Message 31 is as long as its header says,
//! and most others fill a "frame" of fixed length. Only the "radials" (the rays) and the "coverage
//! pattern" (the radar's plan of its sweeps) are decoded, so no fault in another message matters.

use std::io::{self, Read};
use std::sync::Arc;

use hyeto_base::Error;
use nexrad_decode::messages::volume_coverage_pattern::{ElevationDataBlock, WaveformType};
use nexrad_decode::messages::{MessageContents, MessageHeader, MessageType};

use super::radial::{Radial, above_horizon_deg};
use crate::formats::reader::damaged;

/// The length of a frame.
const FRAME_BYTES: usize = 2432;
/// The bytes before a message that its stated size leaves out.
const PREFIX_BYTES: usize = 12;
/// No message is longer than this.
const MOST_MESSAGE_BYTES: usize = 1 << 20;

/// A sweep of the coverage pattern.
#[derive(Clone, Copy)]
pub(super) struct PlannedSweep {
    /// The angle above the horizon that the antenna is set to.
    pub elevation_deg: f64,
    /// The number of rays in a full turn.
    pub rays: usize,
    /// Whether its pulses are those that measure velocity well, but see only a short range.
    pub is_for_velocity: bool,
}

/// The messages of a record, as far as it has been unpacked.
#[derive(Default)]
pub(super) struct Messages {
    /// The coverage pattern, if this record has it.
    pub plan: Vec<PlannedSweep>,
    /// The radials, in the file's order.
    pub radials: Vec<Arc<Radial>>,
}

impl Messages {
    /// Reads the next message, and gives its length. Gives None at the end of the record, or where
    /// the file was cut off.
    ///
    /// A short message counts as a whole frame, so that a limit on bytes also limits the radials.
    pub fn read_next(&mut self, record: &mut dyn Read) -> Result<Option<usize>, Error> {
        match read_message(record) {
            Ok(bytes) => {
                self.decode(&bytes)?;
                Ok(Some(bytes.len().max(FRAME_BYTES)))
            }
            Err(cause) if cause.kind() == io::ErrorKind::UnexpectedEof => Ok(None),
            Err(cause) => Err(damaged(cause)),
        }
    }

    /// Keeps a message if it is a radial or the coverage pattern.
    fn decode(&mut self, bytes: &[u8]) -> Result<(), Error> {
        let decoded = || nexrad_decode::iter_messages(bytes).next().transpose();
        match MessageHeader::parse(bytes).map_err(damaged)?.message_type() {
            MessageType::DigitalRadarData | MessageType::DigitalRadarDataLegacy => {
                self.keep(decoded().map_err(damaged)?);
            }
            // The sweeps can be read without their plan.
            MessageType::RdaVolumeCoveragePattern => self.keep(decoded().unwrap_or_default()),
            _ => {}
        }
        Ok(())
    }

    /// Takes what is needed from a decoded message.
    fn keep(&mut self, message: Option<nexrad_decode::Message<'_>>) {
        match message.as_ref().map(|message| message.contents()) {
            Some(MessageContents::DigitalRadarData(radial)) => {
                self.radials.push(Arc::new(Radial::of_message_31(radial)));
            }
            Some(MessageContents::DigitalRadarDataLegacy(radial)) => {
                self.radials.push(Arc::new(Radial::of_message_1(radial)));
            }
            Some(MessageContents::RdaVolumeCoveragePattern(plan)) => {
                self.plan = plan.elevations().iter().map(planned_sweep).collect();
            }
            _ => {}
        }
    }
}

/// Reads the bytes of one message.
fn read_message(record: &mut dyn Read) -> io::Result<Vec<u8>> {
    let mut bytes = vec![0; MessageHeader::SIZE];
    record.read_exact(&mut bytes)?;
    let header = MessageHeader::parse(&bytes).map_err(io::Error::other)?;
    let length = if header.is_fixed_frame() {
        FRAME_BYTES
    } else {
        PREFIX_BYTES + header.message_size_bytes() as usize
    };
    if !(MessageHeader::SIZE..=MOST_MESSAGE_BYTES).contains(&length) {
        return Err(io::Error::other("a message has an impossible length"));
    }
    bytes.resize(length, 0);
    record.read_exact(&mut bytes[MessageHeader::SIZE..])?;
    Ok(bytes)
}

/// Reads one sweep of the coverage pattern.
fn planned_sweep(cut: &ElevationDataBlock<'_>) -> PlannedSweep {
    let has_fine_rays = cut.super_resolution_half_degree_azimuth();
    PlannedSweep {
        elevation_deg: above_horizon_deg(cut.elevation_angle_degrees()),
        rays: if has_fine_rays { 720 } else { 360 },
        is_for_velocity: cut.waveform_type() != WaveformType::ContiguousSurveillance,
    }
}
