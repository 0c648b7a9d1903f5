//! The distance from a row to the nearest row of the data, in cells. It shows copying.

use rbm_core::{ProgressSink, Result, filled};
use rbm_data::units_of;
use rbm_kernels::{Key, Span, Threads};

use super::set::{Set, histogram};

/// Very large data has fewer rows sought, so that about this many words are compared.
const MOST_WORDS: usize = 1 << 31;
const SLICE: usize = 32;

/// The codes of 64 cells: a word of their lowest bits, a word of their next, and so on.
type Planes = [u64; 8];

/// For each set, the share of up to `most` rows at each distance. It is empty if there is none.
pub(super) fn distances(
    sets: &[Set; 2],
    most: usize,
    key: Key,
    threads: &Threads,
    sink: &mut ProgressSink<'_>,
) -> Result<[Vec<f64>; 2]> {
    if sets[0].is_binary() {
        let words = sets.each_ref().map(|set| set.whole.words());
        return search(sets, (words, differing_bits), most, key, threads, sink);
    }
    let [data, other] = [codes_of(&sets[0])?, codes_of(&sets[1])?];
    search(sets, ([&data, &other], differing_codes), most, key, threads, sink)
}

/// `cells` holds each set row after row, in the form that `distance` compares.
fn search<T: Sync>(
    sets: &[Set; 2],
    (cells, distance): ([&[T]; 2], impl Fn(&[T], &[T]) -> u32 + Sync),
    most: usize,
    key: Key,
    threads: &Threads,
    sink: &mut ProgressSink<'_>,
) -> Result<[Vec<f64>; 2]> {
    let (stride, words) = (cells[0].len() / sets[0].rows.rows(), size_of_val(cells[0]) / 8);
    let most = most.min((MOST_WORDS / words).max(200));
    let mut found = [Vec::new(), Vec::new()];
    for (number, set) in sets.iter().enumerate() {
        let nearest = |row: usize| {
            let own = &cells[number][row * stride..][..stride];
            let data = cells[0].chunks_exact(stride).enumerate();
            let others = data.filter(|&(other, _)| number == 1 || other != row);
            others.map(|(_, other)| distance(own, other)).min()
        };
        let (rows, mut all) = (set.some_rows(most, key), Vec::new());
        for slice in rows.chunks(SLICE) {
            sink.now_and_then((number * rows.len() + all.len()) as u64, 2 * rows.len() as u64)?;
            all.extend(threads.map(slice.len() * words, slice.len(), |at| nearest(slice[at])));
        }
        let distances = || all.iter().flatten().map(|&distance| (distance as usize, 1.0));
        let length = distances().map(|(distance, _)| distance + 1).max().unwrap_or(0);
        found[number] = histogram(distances(), length);
    }
    Ok(found)
}

/// The codes of a set's whole rows.
fn codes_of(set: &Set) -> Result<Vec<Planes>> {
    let (stride, mut cells) = (set.rows.columns().div_ceil(64), Vec::new());
    // The column and the code that each unit stands for. A binary column's one unit is its last value.
    for (column, Span { kind, .. }) in units_of(&set.rows).spans().enumerate() {
        cells.extend(
            (kind.values() - kind.width()..kind.values()).map(|code| (column, code as u64)),
        );
    }
    let mut all = filled(Planes::default(), set.whole.rows(), stride)?;
    for (row, codes) in all.chunks_mut(stride).enumerate() {
        for (column, code) in set.whole.ones(row).map(|unit| cells[unit]) {
            for (bit, plane) in codes[column / 64].iter_mut().enumerate() {
                *plane |= (code >> bit & 1) << (column % 64);
            }
        }
    }
    Ok(all)
}

fn differing_bits(a: &[u64], b: &[u64]) -> u32 {
    a.iter().zip(b).map(|(a, b)| (a ^ b).count_ones()).sum()
}

fn differing_codes(a: &[Planes], b: &[Planes]) -> u32 {
    let differing = |(a, b): (&Planes, &Planes)| (0..8).fold(0, |any, bit| any | (a[bit] ^ b[bit]));
    a.iter().zip(b).map(differing).map(u64::count_ones).sum()
}
