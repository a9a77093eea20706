//! LZF and BloscLZ, two closely related compressions for which no maintained library exists.
//!
//! Both are a run of commands. A command's first byte, if under 32, is one less than the number of
//! plain bytes that follow. Otherwise it begins a "repeat" of bytes that are already unpacked: its
//! upper three bits give the length less two, and its lower five bits, with one more byte, the
//! distance back less one. The two differ only in how they write long and far repeats.

use std::io;

/// A command's first byte is under this if plain bytes follow, and is this times the length of a
/// repeat otherwise.
const FIRST_REPEAT: usize = 32;
/// This length means that further bytes add to it.
const LONG_REPEAT: usize = 7;
/// In BloscLZ, this distance means that two further bytes add to it.
const FAR_REPEAT: usize = 8191;

/// Which of the two compressions is unpacked.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Dialect {
    /// The compression that comes with h5py.
    Lzf,
    /// Blosc's own compression.
    BloscLz,
}

/// Unpacks LZF.
pub(super) fn unpack_lzf(packed: &[u8], most_bytes: usize) -> io::Result<Vec<u8>> {
    unpack(packed, Dialect::Lzf, most_bytes).ok_or_else(|| io::ErrorKind::InvalidData.into())
}

/// Unpacks BloscLZ.
pub(super) fn unpack_blosclz(packed: &[u8], most_bytes: usize) -> io::Result<Vec<u8>> {
    unpack(packed, Dialect::BloscLz, most_bytes).ok_or_else(|| io::ErrorKind::InvalidData.into())
}

/// Follows all the commands. Gives None if one is broken, or they give too many bytes.
fn unpack(mut packed: &[u8], dialect: Dialect, most_bytes: usize) -> Option<Vec<u8>> {
    let mut plain = Vec::new();
    while let Some(command) = next_byte(&mut packed) {
        // There is nothing to repeat at first, so BloscLZ keeps its version in those bits.
        if command < FIRST_REPEAT || plain.is_empty() {
            plain.extend_from_slice(packed.split_off(..command % FIRST_REPEAT + 1)?);
            continue;
        }
        let length = repeat_length(command, &mut packed, dialect)?;
        let distance = repeat_distance(command, &mut packed, dialect)?;
        let start = plain.len().checked_sub(distance)?;
        if plain.len() + length > most_bytes {
            return None;
        }
        // A repeat may overlap the bytes that it adds, so they are copied one at a time.
        for index in start..start + length {
            plain.push(plain[index]);
        }
    }
    (plain.len() <= most_bytes).then_some(plain)
}

/// Reads how many bytes a command repeats.
fn repeat_length(command: usize, packed: &mut &[u8], dialect: Dialect) -> Option<usize> {
    let mut length = command / FIRST_REPEAT;
    let mut goes_on = length == LONG_REPEAT;
    while goes_on {
        let more = next_byte(packed)?;
        length += more;
        goes_on = dialect == Dialect::BloscLz && more == 255;
    }
    Some(length + 2)
}

/// Reads how far back a command's repeat begins.
fn repeat_distance(command: usize, packed: &mut &[u8], dialect: Dialect) -> Option<usize> {
    let mut distance = 256 * (command % FIRST_REPEAT) + next_byte(packed)?;
    if dialect == Dialect::BloscLz && distance == FAR_REPEAT {
        distance += 256 * next_byte(packed)?;
        distance += next_byte(packed)?;
    }
    Some(distance + 1)
}

/// Takes the first byte off the packed bytes.
fn next_byte(packed: &mut &[u8]) -> Option<usize> {
    packed.split_off_first().map(|&byte| usize::from(byte))
}
