//! Compressed data sets as HDF5 2.0 writes them under `libver="latest"`.
//!
//! Their layout message has version 5, which hdf5-pure refuses. It differs from version 4 only in
//! how many bytes the index of the chunks spends on a chunk's size. Every index but the B-tree
//! states that itself, so for those the message is handed on as one of version 4.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use hdf5_pure::{FormatError, Source};

const LAYOUT_MESSAGE: u8 = 8;
const CHUNKED: u8 = 2;
const B_TREE: u8 = 5;

/// A file's bytes, with that version changed in its object headers.
pub(super) struct LayoutFive<S> {
    source: S,
    /// Whether the messages of the last header were numbered. Its continuations are read next.
    are_numbered: AtomicBool,
}

impl<S> LayoutFive<S> {
    pub fn new(source: S) -> Self {
        Self { source, are_numbered: AtomicBool::new(false) }
    }

    /// Changes `block` only if it is a whole and sound piece of an object header.
    fn relabel(&self, block: &mut [u8]) -> Option<()> {
        let (body, stored) = block.split_last_chunk_mut::<4>()?;
        let mut at = match *body {
            [b'O', b'H', b'D', b'R', 2, flags, ..] => {
                self.are_numbered.store(flags & 4 != 0, Relaxed);
                let (times, limits) = (usize::from(flags >> 5 & 1), usize::from(flags >> 4 & 1));
                6 + 16 * times + 4 * limits + (1 << (flags & 3))
            }
            [b'O', b'C', b'H', b'K', ..] => 4,
            _ => return None,
        };
        let message_start = if self.are_numbered.load(Relaxed) { 6 } else { 4 };
        loop {
            let &[kind, low, high] = body.get(at..)?.first_chunk()?;
            at += message_start;
            if kind == LAYOUT_MESSAGE {
                break;
            }
            at += usize::from(u16::from_le_bytes([low, high]));
        }
        let &[5, CHUNKED, _, axes, axis_bytes] = body.get(at..)?.first_chunk()? else {
            return None;
        };
        let index = *body.get(at + 5 + usize::from(axes) * usize::from(axis_bytes))?;
        if index != B_TREE && checksum(body) == *stored {
            body[at] = 4;
            *stored = checksum(body);
        }
        Some(())
    }
}

impl<S: Source> Source for LayoutFive<S> {
    fn len(&self) -> u64 {
        self.source.len()
    }

    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> Result<(), FormatError> {
        self.source.read_at(offset, buffer)
    }

    fn read_metadata_at(&self, offset: u64, length: usize) -> Result<Vec<u8>, FormatError> {
        let mut block = self.source.read_metadata_at(offset, length)?;
        self.relabel(&mut block);
        Ok(block)
    }
}

/// HDF5's checksum, which is Bob Jenkins's lookup3 hash with a seed of zero.
fn checksum(bytes: &[u8]) -> [u8; 4] {
    let mut state = [0xdead_beef_u32.wrapping_add(bytes.len() as u32); 3];
    let mut blocks = bytes.chunks(12).peekable();
    while let Some(block) = blocks.next() {
        for (at, &byte) in block.iter().enumerate() {
            state[at / 4] = state[at / 4].wrapping_add(u32::from(byte) << (at % 4 * 8));
        }
        if blocks.peek().is_some() {
            for (round, turn) in [4, 6, 8, 16, 19, 4].into_iter().enumerate() {
                let [x, y, z] = [0, 1, 2].map(|step| (round + step) % 3);
                state[x] = state[x].wrapping_sub(state[z]) ^ state[z].rotate_left(turn);
                state[z] = state[z].wrapping_add(state[y]);
            }
        }
    }
    for (round, turn) in [14, 11, 25, 16, 4, 14, 24].into_iter().enumerate() {
        let (x, y) = ((round + 2) % 3, (round + 1) % 3);
        state[x] = (state[x] ^ state[y]).wrapping_sub(state[y].rotate_left(turn));
    }
    state[2].to_le_bytes()
}
