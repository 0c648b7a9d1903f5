//! How a column of numbers becomes levels: intervals, and a bin for each value that many rows share.

use std::f64::consts::PI;

use rbm_core::{Result, ensure};

use crate::MAX_LEVELS;
use crate::scaling::rounded;

/// The intervals that a column gets unless the caller says, if it has enough numbers.
const INTERVALS: usize = 16;
/// A value has a bin of its own if one in this many rows has it, and at least so many rows.
const SHARED: [usize; 2] = [16, 4];
/// Up to so many further edges mend intervals whose rows lie to one side, as beside an outlier.
const FURTHER_EDGES: usize = 24;
/// An interval is lopsided if its rows' mean lies this share of its width from its middle, and that
/// shifts the column's mean by this share of the distance between its quartiles.
const LOPSIDED: [f64; 2] = [0.1, 0.005];
/// The share of an outer interval's mass that lies beyond its edge, so that no number is impossible.
const TAIL: f64 = 1e-3;

/// The bins of a column. The intervals have the first codes, and the points the others.
#[derive(Clone, Debug, PartialEq)]
pub struct Bins {
    edges: Vec<f64>,
    points: Vec<f64>,
    range: [f64; 2],
    is_whole: bool,
    /// Each point as it comes back from a copy of the data in f32, or as it was before one.
    aliases: Vec<f64>,
    labels: Vec<String>,
}

impl Bins {
    /// Those of some finite `numbers`. Intervals hold fewer rows toward both ends, where they would
    /// otherwise be wide.
    pub fn of(numbers: &[f64], intervals: Option<usize>) -> Result<Self> {
        let mut sorted = Vec::from_iter(numbers.iter().map(|number| number + 0.0));
        sorted.sort_unstable_by(f64::total_cmp);
        let shared = sorted.len().div_ceil(SHARED[0]).max(SHARED[1]);
        let (points, rest): (Vec<&[f64]>, Vec<&[f64]>) =
            sorted.chunk_by(|a, b| a == b).partition(|same| same.len() >= shared);
        let count = rest.iter().map(|same| same.len()).sum::<usize>();
        let rest = if rest.is_empty() { sorted.clone() } else { rest.concat() };
        let (least, most) = (rest[0], rest[rest.len() - 1]);
        // A rounded value stands for half a step on either side.
        let steps = sorted.windows(2).map(|pair| pair[1] - pair[0]).filter(|&step| step > 0.0);
        let step = steps.reduce(f64::min).unwrap_or(if least == 0.0 { 1.0 } else { least.abs() });
        let further = if intervals.is_none() { FURTHER_EDGES } else { 0 };
        let intervals = intervals.unwrap_or(count.isqrt().min(INTERVALS)).min(count);
        let inner = (1..intervals).filter_map(|number| {
            let share = (1.0 - (PI * number as f64 / intervals as f64).cos()) / 2.0;
            let below = rest[((share * count as f64).round() as usize).clamp(1, count) - 1];
            rest.get(rest.partition_point(|&it| it <= below)).map(|above| below.midpoint(*above))
        });
        let mut edges = vec![(least - step / 2.0).min(least.next_down())];
        edges.extend(inner.chain([(most + step / 2.0).max(most.next_up())]));
        edges.dedup();
        for _ in 0..further {
            let Some(edge) = further_edge(&edges, &rest, step) else { break };
            edges.insert(edges.partition_point(|&it| it < edge), edge);
        }
        let is_whole = sorted.iter().all(|number| number.fract() == 0.0);
        Self::new(edges, points.iter().map(|same| same[0]).collect(), [least, most], is_whole)
    }

    /// Draws stay within `range`, and are whole numbers if the column `is_whole`.
    pub fn new(edges: Vec<f64>, points: Vec<f64>, range: [f64; 2], is_whole: bool) -> Result<Self> {
        let rises =
            |all: &[f64]| all.windows(2).all(|it| (it[1] - it[0]).is_finite() && it[0] < it[1]);
        ensure!(
            (2..=(MAX_LEVELS + 1).saturating_sub(points.len())).contains(&edges.len())
                && rises(&edges)
                && rises(&points)
                && range[0] <= range[1],
            InvalidData,
            "its bins are not 1 to {MAX_LEVELS} finite ones in rising order"
        );
        let label = |pair: &[f64]| {
            let [low, high] = [pair[0], pair[1]].map(|it| rounded(it, 1e4 * (pair[1] - pair[0])));
            format!("{low} to {high}")
        };
        let labels = edges.windows(2).map(label).chain(points.iter().map(f64::to_string)).collect();
        let alias = |&point: &f64| match (point as f32, point.fract() == 0.0) {
            (_, true) => point,
            (narrow, _) if f64::from(narrow) == point => {
                narrow.to_string().parse().unwrap_or(point)
            }
            (narrow, _) => narrow.into(),
        };
        let aliases = points.iter().map(alias).collect();
        Ok(Self { edges, points, range, is_whole, aliases, labels })
    }

    /// Where the intervals begin and end, in rising order.
    pub fn edges(&self) -> &[f64] {
        &self.edges
    }

    /// The values that have bins of their own, in rising order.
    pub fn points(&self) -> &[f64] {
        &self.points
    }

    /// See [`new`](Self::new).
    pub fn limits_of_draws(&self) -> ([f64; 2], bool) {
        (self.range, self.is_whole)
    }

    /// Each bin in words, in the order of their codes.
    pub fn labels(&self) -> &[String] {
        &self.labels
    }

    /// The bin of a number. One beyond the edges belongs to the outer interval on its side.
    #[inline]
    pub fn code(&self, number: f64) -> usize {
        let place = |all: &[f64]| all.iter().position(|&point| point == number);
        match place(&self.points).or_else(|| place(&self.aliases)) {
            Some(place) => self.intervals() + place,
            None => self.edges[1..self.intervals()].partition_point(|&edge| edge <= number),
        }
    }

    /// The logarithm of a number's density, given its bin. For a point that is a probability of 1. At a
    /// distance d past an outer interval of width w, the density is `TAIL` × w / (w + d)².
    pub fn log_density(&self, number: f64) -> f64 {
        let (code, last) = (self.code(number), self.intervals() - 1);
        if code > last {
            return 0.0;
        }
        let [low, high] = self.ends(code);
        let (width, past) = (high - low, (low - number).max(number - high));
        let tails = f64::from(u8::from(code == 0) + u8::from(code == last));
        match past > 0.0 {
            true => TAIL.ln() + width.ln() - 2.0 * (width + past).ln(),
            false => (-TAIL * tails).ln_1p() - width.ln(),
        }
    }

    /// The number that lies this `share` of the way through a bin. No draw lies in a tail.
    pub fn draw(&self, code: usize, share: f64) -> f64 {
        let [low, high] = self.ends(code);
        if low == high {
            return low;
        }
        let number = low + share * (high - low);
        let number = if self.is_whole { number.round() } else { rounded(number, high - low) };
        number.clamp(self.range[0], self.range[1]) + 0.0
    }

    /// The mean and the deviation of a cell whose bins have these `probabilities`.
    pub fn moments(&self, probabilities: &[f64]) -> [f64; 2] {
        let bins =
            || probabilities.iter().enumerate().map(|(code, share)| (self.ends(code), share));
        let mean: f64 = bins().map(|([low, high], share)| share * low.midpoint(high)).sum();
        let spread = |([low, high], share): ([f64; 2], &f64)| {
            share.sqrt() * (low.midpoint(high) - mean).hypot((high - low) / 12f64.sqrt())
        };
        let (deviation, [low, high]) = (bins().map(spread).fold(0.0, f64::hypot), self.ends(0));
        [mean, deviation].map(|it| rounded(it, deviation.min(high - low)))
    }

    fn intervals(&self) -> usize {
        self.edges.len() - 1
    }

    fn ends(&self, code: usize) -> [f64; 2] {
        match code.checked_sub(self.intervals()) {
            Some(place) => [self.points[place]; 2],
            None => [self.edges[code], self.edges[code + 1]],
        }
    }
}

/// The edge that parts the crowded side of the most lopsided interval from the rest, if one is lopsided.
/// Draws are uniform within an interval, so one far value would otherwise pull all of its neighbours' out.
fn further_edge(edges: &[f64], sorted: &[f64], step: f64) -> Option<f64> {
    let quartiles = (sorted[3 * sorted.len() / 4] - sorted[sorted.len() / 4]).max(step);
    let mend = |ends: &[f64]| {
        let [first, end] = [ends[0], ends[1]].map(|edge| sorted.partition_point(|&it| it < edge));
        let (own, width) = (&sorted[first..end], ends[1] - ends[0]);
        let place = own.iter().map(|it| (it - ends[0]) / width).sum::<f64>() / own.len() as f64;
        let (off, share) = ((place - 0.5).abs(), own.len() as f64 / sorted.len() as f64);
        let shift = off * width * share;
        // Distances count from the crowded end, and at least half lie within twice their mean.
        let (start, sign) = if place < 0.5 { (ends[0], 1.0) } else { (ends[1], -1.0) };
        let (near, far): (Vec<f64>, Vec<f64>) = (own.iter().map(|it| sign * (it - start)))
            .partition(|&distance| distance <= 2.0 * (0.5 - off) * width);
        let (last, next) =
            (near.iter().copied().fold(0.0, f64::max), far.into_iter().fold(width, f64::min));
        let margin = (last / near.len() as f64).max(step / 2.0).min((next - last) / 2.0);
        let edge = start + sign * (last + margin);
        let is_lopsided = off > LOPSIDED[0] && shift > LOPSIDED[1] * quartiles;
        (is_lopsided && ends[0] < edge && edge < ends[1]).then_some((shift, edge))
    };
    edges.windows(2).filter_map(mend).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, edge)| edge)
}
