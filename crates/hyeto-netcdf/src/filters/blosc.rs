//! Blosc 1, which cuts a chunk into blocks, shuffles each, and leaves the packing to a compressor.
//!
//! A chunk has a header of 16 bytes, then the place of each block, then the blocks. To "shuffle" is
//! to put the first byte (or bit) of every value first, then every second, and so on, which packs
//! better. A block is packed whole, or in one part for each byte of a value. Blosc's own library
//! is in C, and hyeto needs no C compiler.

use std::io;

use super::lz::unpack_blosclz;
use super::streams::{unpack_zlib, unpack_zstd};

/// The length of a chunk's header.
const HEADER_BYTES: usize = 16;
/// The length of a number that gives a size or a place.
const NUMBER_BYTES: usize = 4;
/// The flag of a chunk whose bytes are shuffled.
const BYTE_SHUFFLE: u8 = 1;
/// The flag of a chunk that is stored as it is.
const PLAIN: u8 = 2;
/// The flag of a chunk whose bits are shuffled.
const BIT_SHUFFLE: u8 = 4;
/// The flag of a chunk whose blocks are each packed whole.
const WHOLE_BLOCKS: u8 = 16;
/// A block of values wider than this many bytes is packed whole.
const MOST_PARTS: usize = 16;
/// A block of fewer values than this is packed whole.
const FEWEST_VALUES_IN_PARTS: usize = 128;

/// What a chunk's header says.
struct ChunkHeader {
    /// The flags, whose upper three bits are the number of the compressor.
    flags: u8,
    /// The bytes in each value.
    value_bytes: usize,
    /// The bytes in the unpacked chunk.
    chunk_bytes: usize,
    /// The bytes in each unpacked block but the last, which may be shorter.
    block_bytes: usize,
}

/// Unpacks a chunk.
pub(super) fn unpack(chunk: &[u8], most_bytes: usize) -> io::Result<Vec<u8>> {
    let header = ChunkHeader::read(chunk)?;
    if header.chunk_bytes > most_bytes || header.block_bytes == 0 || header.value_bytes == 0 {
        return Err(damaged());
    }
    if header.has(PLAIN) {
        return Ok(bytes_at(chunk, HEADER_BYTES, header.chunk_bytes)?.to_vec());
    }
    let mut plain = Vec::new();
    for block in 0..header.chunk_bytes.div_ceil(header.block_bytes) {
        let start = number_at(chunk, HEADER_BYTES + NUMBER_BYTES * block)?;
        let length = header.block_bytes.min(header.chunk_bytes - plain.len());
        let shuffled = header.unpack_block(chunk, start, length)?;
        plain.extend(header.unshuffle(shuffled));
    }
    Ok(plain)
}

impl ChunkHeader {
    /// Reads the header of a chunk.
    fn read(chunk: &[u8]) -> io::Result<Self> {
        let &[_version, _compressor_version, flags, value_bytes, ..] = chunk else {
            return Err(damaged());
        };
        Ok(Self {
            flags,
            value_bytes: value_bytes.into(),
            chunk_bytes: number_at(chunk, 4)?,
            block_bytes: number_at(chunk, 8)?,
        })
    }

    /// Tells whether a flag is set.
    fn has(&self, flag: u8) -> bool {
        self.flags & flag != 0
    }

    /// Unpacks the block that begins at `start`, and comes to `length` bytes.
    fn unpack_block(&self, chunk: &[u8], mut start: usize, length: usize) -> io::Result<Vec<u8>> {
        let is_in_parts = !self.has(WHOLE_BLOCKS)
            && length == self.block_bytes
            && self.value_bytes <= MOST_PARTS
            && length / self.value_bytes >= FEWEST_VALUES_IN_PARTS;
        let parts = if is_in_parts { self.value_bytes } else { 1 };
        let mut block = Vec::new();
        for _ in 0..parts {
            let packed = bytes_at(chunk, start + NUMBER_BYTES, number_at(chunk, start)?)?;
            block.extend(self.unpack_part(packed, length / parts)?);
            start += NUMBER_BYTES + packed.len();
        }
        if block.len() != length {
            return Err(damaged());
        }
        Ok(block)
    }

    /// Unpacks one part of a block. A part that would not shrink is stored as it is.
    fn unpack_part(&self, packed: &[u8], length: usize) -> io::Result<Vec<u8>> {
        if packed.len() == length {
            return Ok(packed.to_vec());
        }
        let unsupported = |name| Err(io::Error::new(io::ErrorKind::Unsupported, name));
        match self.flags >> 5 {
            0 => unpack_blosclz(packed, length),
            1 => lz4_flex::block::decompress(packed, length).map_err(io::Error::other),
            2 => unsupported("Snappy"),
            3 => unpack_zlib(packed, length),
            4 => unpack_zstd(packed, length),
            _ => unsupported("an unknown compressor"),
        }
    }

    /// Puts the bytes or bits of a block back in their order. Bytes beyond the last whole value
    /// are never shuffled, and bits only if the values come in eights.
    fn unshuffle(&self, shuffled: Vec<u8>) -> Vec<u8> {
        let values = shuffled.len() / self.value_bytes;
        let mut block = shuffled.clone();
        let whole_values = &mut block[..values * self.value_bytes];
        if self.has(BYTE_SHUFFLE) {
            for (value, bytes) in whole_values.chunks_mut(self.value_bytes).enumerate() {
                for (place, byte) in bytes.iter_mut().enumerate() {
                    *byte = shuffled[place * values + value];
                }
            }
        } else if self.has(BIT_SHUFFLE) && values.is_multiple_of(8) {
            let bit_at = |index: usize| (shuffled[index / 8] >> (index % 8)) & 1;
            for (value, bytes) in whole_values.chunks_mut(self.value_bytes).enumerate() {
                for (place, byte) in bytes.iter_mut().enumerate() {
                    let own_bit = |bit: usize| bit_at((8 * place + bit) * values + value) << bit;
                    *byte = (0..8).map(own_bit).sum();
                }
            }
        }
        block
    }
}

/// Gives some bytes of a chunk, and fails if it is too short.
fn bytes_at(chunk: &[u8], start: usize, length: usize) -> io::Result<&[u8]> {
    let bytes = chunk.get(start..).and_then(|rest| rest.get(..length));
    bytes.ok_or_else(damaged)
}

/// Reads a size or a place, which has its low byte first.
fn number_at(chunk: &[u8], start: usize) -> io::Result<usize> {
    let bytes = chunk.get(start..).and_then(<[u8]>::first_chunk);
    Ok(u32::from_le_bytes(*bytes.ok_or_else(damaged)?) as usize)
}

/// Makes the error for a chunk that contradicts itself.
fn damaged() -> io::Error {
    io::ErrorKind::InvalidData.into()
}
