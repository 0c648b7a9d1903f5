//! The bars of a column of numbers, chosen so that skew, outliers and point masses hide nothing.

use super::marginal::{Marginal, quantile};

/// The least and the most bars that are aimed at.
const BARS: [usize; 2] = [8, 32];
/// A value would dwarf the bars if it has one of these shares of a set with more than so many values.
const POINTS: [(f64, usize); 2] = [(0.25, 32), (0.5, 12)];
/// The quantiles between which the bulk of a column lies.
const BULK: [f64; 2] = [0.05, 0.95];
/// The axis is logarithmic if the bulk reaches this many times further above its median than below,
/// and its ends are at least this ratio apart.
const SKEW: [f64; 2] = [3.0, 10.0];
/// That axis needs more than so many positive values, and less than this share of others.
const POSITIVE: (usize, f64) = (12, 0.25);

/// All shares are of a set's known cells, and add up to 1. Of each pair, the first is the data's.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Histogram {
    /// Whether the axis has the base-10 logarithms of the numbers.
    pub is_logarithmic: bool,
    /// Where on the axis the first bar starts, and the width of each.
    pub start: f64,
    pub width: f64,
    pub bars: Vec<[f64; 2]>,
    /// The values that are left out of the bars, with their shares.
    pub points: Vec<(f64, [f64; 2])>,
    /// The shares below the first bar, and above the last.
    pub beyond: [[f64; 2]; 2],
}

impl Histogram {
    pub(super) fn of(sets: &[Marginal; 2]) -> Self {
        let mut points = Vec::from_iter(point_masses(sets).map(|value| (value, [0.0; 2])));
        let rest = |side: usize| {
            sets[side]
                .shares
                .iter()
                .copied()
                .filter(|it| points.iter().all(|point| point.0 != it.0))
        };
        let is_logarithmic = is_skewed(rest(0));
        let place = |number: f64| if is_logarithmic { number.max(0.0).log10() } else { number };
        let places = |side: usize| {
            rest(side).map(|(number, share)| (place(number), share)).filter(|it| it.0.is_finite())
        };
        let [low, high] = range([places(0), places(1)]);

        // Rounded numbers fill bars unevenly, unless each bar holds as many of their steps. A few
        // may have more digits than the rest, so the step is the lower quartile of their distances.
        let own = || places(0).map(|it| it.0).filter(|it| (low..=high).contains(it));
        let count = sets[0].cells.isqrt().clamp(BARS[0], BARS[1]);
        let width = ((high - low) / count as f64).clamp(f64::MIN_POSITIVE, f64::MAX);
        let mut steps = Vec::from_iter(own().zip(own().skip(1)).map(|(a, b)| b - a).take(1000));
        steps.sort_unstable_by(f64::total_cmp);
        let step = steps.get(steps.len() / 4).copied();
        let step = step.filter(|&step| step > 1e-3 * width && !is_logarithmic);
        let (start, width) = match step.zip(own().next()) {
            Some((step, first)) => {
                let start = first - step * (((first - low) / step).round() + 0.5);
                (start, step * (width / step).ceil())
            }
            None => (low - width / 2.0, width),
        };

        let last = (((high - start) / width) as usize).min(BARS[1] + 1);
        let (mut bars, mut beyond) = (vec![[0.0; 2]; last + 1], [[0.0; 2]; 2]);
        for (side, set) in sets.iter().enumerate() {
            for &(number, share) in &set.shares {
                let bar = (place(number) - start) / width;
                let shares = match points.iter_mut().find(|point| point.0 == number) {
                    Some((_, shares)) => shares,
                    None if bar < 0.0 => &mut beyond[0],
                    None => bars.get_mut(bar as usize).unwrap_or(&mut beyond[1]),
                };
                shares[side] += share;
            }
        }
        Self { is_logarithmic, start, width, bars, points, beyond }
    }

    /// The number at which a bar starts, or the last one ends.
    pub fn edge(&self, bar: usize) -> f64 {
        let place = self.start + bar as f64 * self.width;
        if self.is_logarithmic { 10f64.powf(place) } else { place }
    }
}

fn point_masses(sets: &[Marginal; 2]) -> impl Iterator<Item = f64> {
    let mut values = Vec::new();
    for Marginal { shares, .. } in sets {
        let dwarfs = |share: f64| POINTS.iter().any(|it| share >= it.0 && shares.len() > it.1);
        values.extend(shares.iter().filter(|it| dwarfs(it.1)).map(|it| it.0));
    }
    values.sort_by(f64::total_cmp);
    values.dedup();
    values.into_iter()
}

fn is_skewed(cells: impl Iterator<Item = (f64, f64)> + Clone) -> bool {
    let positive = cells.clone().filter(|it| it.0 > 0.0);
    let [low, median, high] = [BULK[0], 0.5, BULK[1]].map(|it| quantile(positive.clone(), it));
    quantile(cells, POSITIVE.1) > 0.0
        && positive.count() > POSITIVE.0
        && high - median > SKEW[0] * (median - low)
        && high > SKEW[1] * low
}

/// From the least to the most of those places that lie within one bulk's length of the data's bulk.
/// If that is a single place, the other set's bulk counts too, and then every place.
fn range(sets: [impl Iterator<Item = (f64, f64)> + Clone; 2]) -> [f64; 2] {
    let all = || sets.iter().cloned().flatten().map(|it| it.0);
    let [own, other] = sets.each_ref().map(|set| BULK.map(|share| quantile(set.clone(), share)));
    let whole = ends(all());
    let Some([low, high]) =
        [own, ends(own.into_iter().chain(other)), whole].into_iter().find(|it| it[0] < it[1])
    else {
        let only = if whole[0].is_nan() { 0.0 } else { whole[0] };
        let margin = if only == 0.0 { 1.0 } else { only.abs() / 10.0 };
        return [only - margin, only + margin];
    };
    let near = low - (high - low)..=high + (high - low);
    ends(all().filter(|place| near.contains(place)))
}

fn ends(values: impl Iterator<Item = f64>) -> [f64; 2] {
    values.fold([f64::NAN; 2], |[low, high], value| [low.min(value), high.max(value)])
}

#[cfg(test)]
mod tests {
    use super::*;

    fn histogram(sets: [Vec<f64>; 2]) -> Histogram {
        let of = |all: Vec<f64>| Marginal::of(all.len(), all.iter().map(|&it| (it, 1.0))).unwrap();
        Histogram::of(&sets.map(of))
    }

    fn total(found: &Histogram, side: usize) -> f64 {
        let points = found.points.iter().map(|it| &it.1);
        found.bars.iter().chain(&found.beyond).chain(points).map(|it| it[side]).sum()
    }

    #[test]
    fn evenly_spread_rounded_numbers_fill_the_bars_evenly_at_any_scale() {
        for scale in [1e-6, 0.1, 1.0, 1e9] {
            let even = Vec::from_iter((0..100).map(|it| scale * f64::from(it + 7)));
            let found = histogram([even.clone(), even]);
            assert_eq!(found.bars.len(), 10);
            assert!(found.bars.iter().flatten().all(|it| (it - 0.1).abs() < 1e-12), "{found:?}");
        }
    }

    #[test]
    fn outliers_and_a_point_mass_are_set_apart() {
        let data = (1..=49).map(f64::from).chain([1e9]).chain([0.0; 50]).collect();
        let other = (1..=49).map(f64::from).chain([-1e9]).collect();
        let found = histogram([data, other]);
        assert_eq!(found.points, [(0.0, [0.5, 0.0])]);
        assert_eq!(found.beyond, [[0.0, 0.02], [0.01, 0.0]]);
        assert!(found.edge(0) > 0.0 && found.edge(found.bars.len()) < 55.0, "{found:?}");
    }

    #[test]
    fn numbers_over_many_decades_get_a_logarithmic_axis() {
        let data = Vec::from_iter((0..600).map(|it| 10f64.powf(f64::from(it) / 100.0)));
        let found = histogram([data, vec![-1.0, 0.0, 10.0, 1e3]]);
        // Each decade has a hundred numbers, so a bar that is filled has as many as its width says.
        let is_even = |it: &[f64; 2]| (600.0 * it[0] - 100.0 * found.width).abs() <= 1.0;
        let inner = &found.bars[1..found.bars.len() - 1];
        assert!(found.is_logarithmic && inner.len() > 20 && inner.iter().all(is_even), "{found:?}");
        assert_eq!(found.beyond[0], [0.0, 0.5]);
    }

    #[test]
    fn every_known_cell_is_counted_once_however_odd_the_column() {
        let odd = [
            vec![],
            vec![0.0],
            vec![-3.5; 4],
            vec![5e-324, 1e-323],
            vec![1e9, 1e9 + 1e-6],
            vec![-1e308, 0.0, 1e308],
        ];
        for (data, other) in odd.iter().flat_map(|it| odd.iter().map(move |other| (it, other))) {
            let found = histogram([data.clone(), other.clone()]);
            for (side, cells) in [data, other].into_iter().enumerate() {
                let expected = f64::from(!cells.is_empty());
                assert!((total(&found, side) - expected).abs() < 1e-12, "{found:?}");
            }
        }
    }
}
