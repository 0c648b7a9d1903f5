//! The connected correlations of two columns, C(a, b) = f(a, b) − f(a) f(b) for their values a and b.
//!
//! Counting the pairs of values takes one addition for each row, where a product of one-hot rows
//! would take one for each pair of levels.

use rbm_core::{ProgressSink, Result, filled};
use rbm_data::{copy_codes, units_of, weights_of};
use rbm_kernels::{Key, Kind, Threads};

use super::likeness::Likeness;
use super::set::Set;

/// The rows that are counted: as many as take this many additions, between these bounds.
const ADDITIONS: usize = 1 << 33;
const ROWS: [usize; 2] = [10_000, 100_000];

/// Some columns of a set.
struct Columns {
    kinds: Vec<Kind>,
    /// Column after column. A missing cell has the code after its column's last.
    codes: Vec<u8>,
    weights: Vec<f64>,
}

impl Columns {
    fn of(set: &Set, columns: &[usize], key: Key) -> Result<Self> {
        let most = (2 * ADDITIONS / columns.len().pow(2)).clamp(ROWS[0], ROWS[1]);
        let (rows, weights) = match weights_of(&set.rows) {
            Some(weights) if weights.len() <= most => {
                (Vec::from_iter(0..weights.len()), weights.into())
            }
            _ => (set.some_rows(most, key), vec![1.0; most.min(set.rows.rows())]),
        };
        let all = Vec::from_iter(units_of(&set.rows).spans().map(|span| span.kind));
        let kinds = Vec::from_iter(columns.iter().map(|&column| all[column]));
        let (mut codes, mut cells) = (filled(0, columns.len(), rows.len())?, vec![0; all.len()]);
        for (place, &row) in rows.iter().enumerate() {
            copy_codes(&set.rows, row, &mut cells);
            for (at, (&column, kind)) in columns.iter().zip(&kinds).enumerate() {
                codes[at * rows.len() + place] = cells[column].min(kind.values() as u8);
            }
        }
        Ok(Self { kinds, codes, weights })
    }

    /// C for each value of `first` and each of `second`, over the rows in which both are known.
    fn connected(&self, first: usize, second: usize) -> Vec<f64> {
        let [height, width] = [first, second].map(|column| self.kinds[column].values());
        let codes = |column: usize| &self.codes[column * self.weights.len()..];
        let mut counts = vec![0.0; (height + 1) * (width + 1)];
        for ((&a, &b), weight) in codes(first).iter().zip(codes(second)).zip(&self.weights) {
            counts[usize::from(a) * (width + 1) + usize::from(b)] += weight;
        }
        let known = || counts.chunks(width + 1).take(height).map(|line| &line[..width]);
        let of_first = Vec::from_iter(known().map(|line| line.iter().sum::<f64>()));
        let total = of_first.iter().sum::<f64>().max(f64::MIN_POSITIVE);
        let of_second =
            Vec::from_iter((0..width).map(|b| known().map(|line| line[b]).sum::<f64>() / total));
        let mut connected = Vec::with_capacity(height * width);
        for (line, own) in known().zip(of_first) {
            connected.extend(
                line.iter().zip(&of_second).map(|(both, other)| (both - own * other) / total),
            );
        }
        connected
    }
}

/// The likeness of the sets' C over all pairs of `columns`, and one C of each set for every
/// `step`th pair.
pub(super) fn of(
    sets: &[Set; 2],
    columns: &[usize],
    step: usize,
    key: Key,
    threads: &Threads,
    sink: &mut ProgressSink<'_>,
) -> Result<(Likeness, [Vec<f64>; 2])> {
    let both = [Columns::of(&sets[0], columns, key)?, Columns::of(&sets[1], columns, key)?];
    let rows = both[0].weights.len() + both[1].weights.len();
    let (mut likeness, mut listed, mut done) = (Likeness::default(), [vec![], vec![]], 0);
    for first in 1..columns.len() {
        sink.now_and_then(done as u64, (columns.len().pow(2) / 2) as u64)?;
        for (own, largest) in
            threads.map(first * rows, first, |second| of_pair(&both, first, second))
        {
            likeness.join(own);
            if done % step == 0 {
                listed.iter_mut().zip(largest).for_each(|(list, value)| list.push(value));
            }
            done += 1;
        }
    }
    Ok((likeness, listed))
}

/// The likeness of the sets' C for one pair of columns, and their C at the pair of units where the
/// two are largest together. Most others are next to zero, and would show nothing.
fn of_pair(both: &[Columns; 2], first: usize, second: usize) -> (Likeness, [f64; 2]) {
    let [data, other] = both.each_ref().map(|set| set.connected(first, second));
    let mut likeness = Likeness::default();
    data.iter().zip(&other).for_each(|(&a, &b)| likeness.add([a, b], 1.0));

    let [down, across] = [first, second].map(|column| both[0].kinds[column]);
    // A binary column's one unit is its last value.
    let units = |kind: Kind| kind.values() - kind.width()..kind.values();
    let places = units(down).flat_map(|a| units(across).map(move |b| a * across.values() + b));
    let size = |[a, b]: &[f64; 2]| a.abs() + b.abs();
    let largest = places.map(|at| [data[at], other[at]]).max_by(|a, b| size(a).total_cmp(&size(b)));
    (likeness, largest.unwrap_or_default())
}
