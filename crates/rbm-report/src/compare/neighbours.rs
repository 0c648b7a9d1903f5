//! The distance from a row to the nearest row of the data, which shows copying.

use rbm_core::{ProgressSink, Result};
use rbm_kernels::{Key, Threads};

use super::set::{Set, histogram};

/// Very large data has fewer rows sought, so that about this many words are compared.
const MOST_WORDS: usize = 1 << 31;
const SLICE: usize = 32;

/// For each set, the share of up to `most` rows at each distance. It is empty if there is none.
pub(super) fn distances(
    sets: &[Set; 2],
    most: usize,
    key: Key,
    threads: &Threads,
    sink: &mut ProgressSink<'_>,
) -> Result<[Vec<f64>; 2]> {
    let data = &sets[0].whole;
    let most = most.min((MOST_WORDS / data.words().len()).max(200));
    let mut found = [Vec::new(), Vec::new()];
    for (number, set) in sets.iter().enumerate() {
        let nearest = |row: usize| {
            let words = set.whole.row(row);
            let distance = |other: usize| -> u32 {
                words.iter().zip(data.row(other)).map(|(a, b)| (a ^ b).count_ones()).sum()
            };
            (0..data.rows()).filter(|&other| number == 1 || other != row).map(distance).min()
        };
        let (rows, mut all) = (set.some_rows(most, key), Vec::new());
        for slice in rows.chunks(SLICE) {
            sink.now_and_then((number * rows.len() + all.len()) as u64, 2 * rows.len() as u64)?;
            let work = slice.len() * data.words().len();
            all.extend(threads.map(work, slice.len(), |at| nearest(slice[at])));
        }
        let distances = || all.iter().flatten().map(|&distance| (distance as usize, 1.0));
        let length = distances().map(|(distance, _)| distance + 1).max().unwrap_or(0);
        found[number] = histogram(distances(), length);
    }
    Ok(found)
}
