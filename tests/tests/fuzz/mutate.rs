//! Seeded damage. Most of it is done inside a container, whose checksum would otherwise catch it.

use std::io::{Cursor, Read, Write};

use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use rand::RngExt;
use rand_pcg::Pcg64;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

/// Lengths at which a reader changes its way, overflows, or asks for much.
const NUMBERS: [u64; 14] = [
    0,
    1,
    2,
    64,
    255,
    65_535,
    1_000_000,
    1 << 24,
    300_000_000,
    (1 << 31) - 1,
    (1 << 32) - 1,
    1 << 40,
    1 << 63,
    u64::MAX,
];
const MARKS: &[u8] = b",;\t \r\n\"'#%:.-+e?{}[]()<>=@\\\0\xff01";

pub fn file(seed: &[u8], random: &mut Pcg64) -> Vec<u8> {
    match seed {
        _ if random.random_ratio(1, 4) => bytes(seed, random),
        [0x1f, 0x8b, ..] => inside_gzip(seed, random),
        [b'P', b'K', ..] => inside_zip(seed, random),
        [_, _, _, _, 0, 0, 0, 0, b'{', ..] => inside_header::<8>(seed, 0, random),
        [0x93, b'N', ..] => inside_header::<2>(seed, 8, random),
        _ => bytes(seed, random),
    }
}

fn all_of(mut source: impl Read) -> Vec<u8> {
    let mut bytes = Vec::new();
    source.read_to_end(&mut bytes).unwrap();
    bytes
}

fn inside_gzip(seed: &[u8], random: &mut Pcg64) -> Vec<u8> {
    let mut gzip = GzEncoder::new(Vec::new(), flate2::Compression::fast());
    gzip.write_all(&file(&all_of(GzDecoder::new(seed)), random)).unwrap();
    gzip.finish().unwrap()
}

fn inside_zip(seed: &[u8], random: &mut Pcg64) -> Vec<u8> {
    let mut old = ZipArchive::new(Cursor::new(seed)).unwrap();
    let (mut new, chosen) =
        (ZipWriter::new(Cursor::new(Vec::new())), random.random_range(0..old.len()));
    for at in 0..old.len() {
        let member = old.by_index(at).unwrap();
        if at == chosen {
            new.start_file(member.name().unwrap(), SimpleFileOptions::default()).unwrap();
            new.write_all(&file(&all_of(member), random)).unwrap();
        } else {
            new.raw_copy_file(member).unwrap();
        }
    }
    new.finish().unwrap().into_inner()
}

/// Changes a header whose length stands at `start` in `N` bytes, and keeps that length right.
fn inside_header<const N: usize>(seed: &[u8], start: usize, random: &mut Pcg64) -> Vec<u8> {
    let (before, rest) = seed.split_at(start);
    let length = rest[..N].iter().rfold(0, |sum, &byte| sum << 8 | usize::from(byte));
    let (header, after) = rest[N..].split_at(length);
    let header = bytes(header, random);
    [before, &(header.len() as u64).to_le_bytes()[..N], &header, after].concat()
}

fn bytes(seed: &[u8], random: &mut Pcg64) -> Vec<u8> {
    let mut bytes = seed.to_vec();
    for _ in 0..[1, 1, 1, 2, 3, 8][random.random_range(0..6)] {
        if !bytes.is_empty() {
            change(&mut bytes, random);
        }
    }
    bytes
}

fn change(bytes: &mut Vec<u8>, random: &mut Pcg64) {
    // Most of an HDF5 file is padding, so a change goes near a byte that says something.
    let mut places = (0..16).map(|_| random.random_range(0..bytes.len()));
    let near = places.find(|&at| bytes[at] != 0).unwrap_or(0);
    let at = (near + [0, 0, 1, 2, 3, 4, 8][random.random_range(0..7)]).min(bytes.len() - 1);
    let end = (at + random.random_range(1..40)).min(bytes.len());
    let number = NUMBERS[random.random_range(0..NUMBERS.len())];
    let is_text = bytes[at..end].iter().all(|&byte| byte != 0);
    match random.random_range(if is_text { 0..16 } else { 0..9 }) {
        0 | 1 => bytes[at] ^= 1 << random.random_range(0..8),
        2 | 3 => bytes[at] = random.random(),
        4 => bytes[at] = bytes[at].wrapping_add([1, 255][random.random_range(0..2)]),
        5..=7 => {
            let stored = &number.to_le_bytes()[..1 << random.random_range(0..4)];
            bytes[near..].iter_mut().zip(stored).for_each(|(byte, &new)| *byte = new);
        }
        8 if random.random_ratio(1, 4) => bytes.truncate(at),
        8 => {
            let target = random.random_range(0..=bytes.len() - (end - at));
            bytes.copy_within(at..end, target);
        }
        9 => drop(bytes.drain(at..end)),
        10 => {
            let piece = [&bytes[at..end], &bytes[at..=at]][random.random_range(0..2)];
            let repeated = piece.repeat([1, 2, 500][random.random_range(0..3)]);
            drop(bytes.splice(at..at, repeated));
        }
        11 | 12 => bytes.insert(at, MARKS[random.random_range(0..MARKS.len())]),
        _ => {
            let Some(start) = (at..bytes.len()).find(|&at| bytes[at].is_ascii_digit()) else {
                return;
            };
            let digits = bytes[start..].iter().take_while(|byte| byte.is_ascii_digit()).count();
            drop(bytes.splice(start..start + digits, number.to_string().into_bytes()));
        }
    }
}
