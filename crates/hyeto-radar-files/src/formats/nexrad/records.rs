//! The records of a NEXRAD file, and the search in them for the "radials" (rays) of one sweep.
//!
//! After a header, a file usually has a record that describes the volume, and then records of 120
//! radials. Each is compressed with bzip2, and has its length before it. So the radar's plan tells
//! in which record a sweep begins. Other files are one long record, often compressed as a whole.
//! A record is unpacked in steps, no further than is needed.

use std::io::{self, BufReader, Cursor, Read};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use bzip2::bufread::BzDecoder;
use hyeto_base::{Error, Source, message};
use hyeto_table::{is_packed, open_unpacked};
use rayon::prelude::*;

use super::messages::{Messages, PlannedSweep};
use super::radial::Radial;
use crate::formats::reader::damaged;

/// The length of a file's header.
const HEADER_BYTES: usize = 24;
/// The header ends with the radar's name, from this byte on.
const NAME_START: usize = 20;
/// A compressed record has its length before it, in this many bytes.
const LENGTH_BYTES: usize = 4;
/// What a compressed record begins with.
const BZIP2_MARK: &[u8; 3] = b"BZh";
/// The radials in a usual record.
const RADIALS_IN_RECORD: usize = 120;
/// This much of a record is unpacked in one step. A usual record has less, so that its checksum is
/// tested before any of its radials is used.
const STEP_BYTES: usize = 2 << 20;
/// No more than this is unpacked of a file. The largest volumes have about half as much.
const MOST_BYTES: usize = 256 << 20;
/// No more records than this are read. The largest volumes have about 150.
const MOST_RECORDS: usize = 2000;

/// The bytes of a record, which are unpacked as they are read.
type Stream = Box<dyn Read + Send>;

/// How much of a sweep is wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Amount {
    /// Its first radial. More may come with it.
    FirstRadial,
    /// All its radials.
    Whole,
}

/// The radials that were found of a sweep.
#[derive(Default)]
pub(super) struct FoundSweep {
    /// The radials, in the file's order. There are none if the file lacks the sweep.
    pub radials: Vec<Arc<Radial>>,
    /// Whether the sweep's end was reached.
    pub is_whole: bool,
}

/// All the records of a file.
pub(super) struct Records {
    /// What the header has in the place of the radar's name. The oldest files have none.
    pub radar_name: String,
    /// The records. Threads may unpack different ones at the same time.
    records: Vec<Mutex<Record>>,
    /// The plan of the sweeps, from the time when it is first needed.
    plan: OnceLock<Vec<PlannedSweep>>,
    /// The file, if its records have no checksums of their own.
    unchecked_file: Option<Source>,
    /// The outcome of testing that file's checksum, from the time when it is first needed.
    checksum_test: OnceLock<Result<(), Error>>,
    /// The bytes that have been unpacked, of all records together.
    unpacked_bytes: AtomicUsize,
}

/// One record.
struct Record {
    /// What is still to be unpacked.
    rest: Rest,
    /// What has been unpacked.
    messages: Messages,
}

/// What is still to be unpacked of a record.
enum Rest {
    /// All of it. An unpacker takes much memory, so it is made only when it is needed.
    Compressed(Vec<u8>),
    /// Whatever this stream still gives.
    Open(Stream),
    /// Nothing.
    Finished,
    /// Nothing can be, for this reason.
    Damaged(Error),
}

impl Records {
    /// Reads a file's header, and finds its records.
    pub fn open(source: &Source) -> Result<Self, Error> {
        let mut file = open_unpacked(source).map_err(damaged)?;
        let mut start = vec![0; HEADER_BYTES + LENGTH_BYTES + BZIP2_MARK.len()];
        file.read_exact(&mut start)
            .map_err(|_| Error::invalid("it ends in its header"))?;
        let radar_name = String::from_utf8_lossy(&start[NAME_START..HEADER_BYTES]).into_owned();
        let has_compressed_records = start.ends_with(BZIP2_MARK);
        let body = BufReader::new(Cursor::new(start.split_off(HEADER_BYTES)).chain(file));
        let rests = if has_compressed_records {
            split_records(body)?
        } else {
            vec![Rest::Open(Box::new(body))]
        };
        let unread = |rest| {
            let messages = Messages::default();
            Mutex::new(Record { rest, messages })
        };
        Ok(Self {
            radar_name,
            records: rests.into_iter().map(unread).collect(),
            plan: OnceLock::new(),
            unchecked_file: (!has_compressed_records).then(|| source.clone()),
            checksum_test: OnceLock::new(),
            unpacked_bytes: AtomicUsize::new(0),
        })
    }

    /// Gives the plan of the sweeps, which is empty if the first record lacks it or is damaged.
    pub fn plan(&self) -> &[PlannedSweep] {
        self.plan.get_or_init(|| match self.unpack(0, |_| true) {
            Ok(record) => record.messages.plan.clone(),
            Err(_) => Vec::new(),
        })
    }

    /// Refuses a file whose only checksum fails. That takes unpacking all of it, once.
    pub fn require_undamaged(&self) -> Result<(), Error> {
        let test = || self.unchecked_file.as_ref().map_or(Ok(()), test_checksum);
        self.checksum_test.get_or_init(test).clone()
    }

    /// Finds the radials of a sweep.
    pub fn sweep(&self, index: usize, amount: Amount) -> Result<FoundSweep, Error> {
        let is_past = |radial: &Radial| radial.sweep_index > index;
        let is_enough = |radial: &Radial| {
            let is_last_wanted = amount == Amount::FirstRadial || radial.ends_sweep;
            is_past(radial) || (radial.sweep_index == index && is_last_wanted)
        };
        let mut found = FoundSweep::default();
        for number in self.first_record_of(index, amount)..self.records.len() {
            let record = self.unpack(number, is_enough)?;
            for radial in &record.messages.radials {
                if radial.sweep_index == index {
                    found.radials.push(radial.clone());
                }
                if is_enough(radial) {
                    found.is_whole = radial.ends_sweep || is_past(radial);
                    return Ok(found);
                }
            }
        }
        Ok(found)
    }

    /// Gives the record in which the plan has a sweep begin, if it truly begins there, and the
    /// first record otherwise. The planned records that are wanted are unpacked in parallel.
    fn first_record_of(&self, index: usize, amount: Amount) -> usize {
        let records_of = |planned: &PlannedSweep| planned.rays / RADIALS_IN_RECORD;
        let Some(planned) = self.plan().get(index) else {
            return 0;
        };
        let first = 1 + self.plan()[..index].iter().map(records_of).sum::<usize>();
        if amount == Amount::Whole {
            // A damaged record keeps its error until its radials are asked for.
            let numbers = (first..first + records_of(planned)).into_par_iter();
            numbers.for_each(|number| drop(self.unpack(number, |_| true)));
        }
        let begins_sweep =
            |radial: &Arc<Radial>| radial.sweep_index == index && radial.begins_sweep;
        match self.unpack(first, |_| true) {
            Ok(record) if record.messages.radials.iter().any(begins_sweep) => first,
            _ => 0,
        }
    }

    /// Unpacks a record to its end, or until it has a radial for which `is_enough` is true.
    fn unpack(
        &self,
        number: usize,
        is_enough: impl Fn(&Radial) -> bool,
    ) -> Result<MutexGuard<'_, Record>, Error> {
        let record = self.records.get(number);
        let record = record.ok_or_else(|| Error::invalid("it has too few records"))?;
        let mut record = record.lock().unwrap_or_else(PoisonError::into_inner);
        while !record.messages.radials.iter().any(|own| is_enough(own)) {
            match std::mem::replace(&mut record.rest, Rest::Finished) {
                Rest::Compressed(bytes) => {
                    record.rest = Rest::Open(Box::new(BzDecoder::new(Cursor::new(bytes))));
                }
                Rest::Open(stream) => record.rest = self.step(stream, &mut record.messages),
                Rest::Finished => break,
                Rest::Damaged(error) => {
                    record.rest = Rest::Damaged(error.clone());
                    return Err(error);
                }
            }
        }
        Ok(record)
    }

    /// Unpacks the next step of a record, and gives what is then left. A step that meets damage
    /// adds no radials, since any of them may be wrong.
    fn step(&self, mut stream: Stream, messages: &mut Messages) -> Rest {
        let sound_radials = messages.radials.len();
        let mut step_bytes = 0;
        while step_bytes < STEP_BYTES {
            match self.read_message(&mut stream, messages) {
                Ok(Some(length)) => step_bytes += length,
                Ok(None) => return Rest::Finished,
                Err(error) => {
                    messages.radials.truncate(sound_radials);
                    return Rest::Damaged(error);
                }
            }
        }
        Rest::Open(stream)
    }

    /// Reads the next message of a record, unless too much of the file has been unpacked.
    fn read_message(
        &self,
        stream: &mut Stream,
        messages: &mut Messages,
    ) -> Result<Option<usize>, Error> {
        if self.unpacked_bytes.load(Ordering::Relaxed) > MOST_BYTES {
            let cause = message!("it unpacks to over {most} MB", most = MOST_BYTES >> 20);
            return Err(Error::too_large(cause));
        }
        let length = messages.read_next(stream)?;
        self.unpacked_bytes
            .fetch_add(length.unwrap_or(0), Ordering::Relaxed);
        Ok(length)
    }
}

/// Refuses a file that is packed as a whole and fails its checksum, which stands at its very end.
/// A file that was cut off has lost its checksum, and passes.
fn test_checksum(source: &Source) -> Result<(), Error> {
    if !is_packed(source)? {
        return Ok(());
    }
    let mut file = open_unpacked(source)
        .map_err(damaged)?
        .take(MOST_BYTES as u64);
    match io::copy(&mut file, &mut io::sink()) {
        Err(cause) if cause.kind() != io::ErrorKind::UnexpectedEof => Err(damaged(cause)),
        _ => Ok(()),
    }
}

/// Cuts the body of a file into its compressed records. If the file was cut off, the last is short.
fn split_records(mut body: impl Read) -> Result<Vec<Rest>, Error> {
    let mut records = Vec::new();
    let mut length = [0; LENGTH_BYTES];
    while records.len() < MOST_RECORDS && body.read_exact(&mut length).is_ok() {
        // The length of a volume's last record is negative.
        let length = i32::from_be_bytes(length).unsigned_abs();
        let mut bytes = Vec::new();
        match body.by_ref().take(length.into()).read_to_end(&mut bytes) {
            Err(cause) if cause.kind() != io::ErrorKind::UnexpectedEof => {
                return Err(damaged(cause));
            }
            _ => records.push(Rest::Compressed(bytes)),
        }
    }
    Ok(records)
}
