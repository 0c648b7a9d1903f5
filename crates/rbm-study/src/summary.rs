//! Means over the seeds of a cell.

use std::collections::BTreeMap;

use crate::{Cell, Point};

/// The finished runs of a cell, after some number of updates.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct MeanPoint {
    /// The updates that had been made.
    pub updates: u64,
    /// The number of runs.
    pub runs: usize,
    /// The mean of their values.
    pub mean: f64,
    /// The sample standard deviation of their values, if there are two or more.
    pub spread: Option<f64>,
    /// The mean of their own standard errors, if they are estimates.
    pub std_error: Option<f64>,
}

/// Two points of a cell's mean curve.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Summary {
    /// The highest mean of a likelihood, or the lowest of an error. Other measures have no best.
    pub best: Option<MeanPoint>,
    /// The end of the runs.
    pub last: MeanPoint,
}

impl Cell {
    /// One measure's mean over the finished runs, oldest first.
    ///
    /// Runs with a `time` end after different numbers of updates. The curve has the points that all
    /// of them have, and then the mean of their ends, at the mean of those numbers.
    pub fn mean_curve(&self, measure: &str) -> Vec<MeanPoint> {
        let (mut by_updates, mut ends) = (BTreeMap::<u64, Vec<Point>>::new(), Vec::new());
        for (&end, rest) in self.runs.iter().filter_map(|run| run.curve(measure).split_last()) {
            ends.push(end);
            rest.iter().for_each(|&point| by_updates.entry(point.updates).or_default().push(point));
        }
        by_updates.retain(|_, points| points.len() == ends.len());
        let total: u128 = ends.iter().map(|end| u128::from(end.updates)).sum();
        by_updates.extend(total.checked_div(ends.len() as u128).map(|mean| (mean as u64, ends)));
        by_updates.into_iter().map(|(updates, points)| mean_of(updates, &points)).collect()
    }

    /// The best and the last point of that curve, unless it is empty.
    pub fn summary(&self, measure: &str) -> Option<Summary> {
        let curve = self.mean_curve(measure);
        let lower = |a: &&MeanPoint, b: &&MeanPoint| a.mean.total_cmp(&b.mean);
        let best = match measure.rsplit('_').next() {
            Some("likelihood") => curve.iter().rev().max_by(lower),
            Some("error") => curve.iter().min_by(lower),
            _ => None,
        };
        Some(Summary { best: best.copied(), last: *curve.last()? })
    }
}

fn mean_of(updates: u64, points: &[Point]) -> MeanPoint {
    let count = points.len() as f64;
    let mean = points.iter().map(|point| point.value).sum::<f64>() / count;
    let squares: f64 = points.iter().map(|point| (point.value - mean).powi(2)).sum();
    let errors: Option<f64> = points.iter().map(|point| point.std_error).sum();
    MeanPoint {
        updates,
        runs: points.len(),
        mean,
        spread: (points.len() > 1).then(|| (squares / (count - 1.0)).sqrt()),
        std_error: errors.map(|sum| sum / count),
    }
}
