//! Rows as pictures in shades of grey.

use rbm_data::Dataset;

use crate::markup::short;

/// The share of the pixels of numbers that may lie beyond each end, so that a few cannot bleach the rest.
const BEYOND: f64 = 0.005;

/// The values that are white and black.
#[derive(Clone, Copy)]
pub(super) struct Greys([f64; 2]);

impl Greys {
    /// Those that suit up to `most` rows of `data`.
    pub fn of(data: &Dataset, most: usize) -> Self {
        let mut all = Vec::from_iter(some_rows(data, most).flatten().filter(|it| !it.is_nan()));
        if data.reading().kinds.is_empty() || all.is_empty() {
            return Self([0.0, 1.0]);
        }
        all.sort_unstable_by(f64::total_cmp);
        let ends = |left_out: usize| [all[left_out], all[all.len() - 1 - left_out]];
        let choices = [ends((BEYOND * all.len() as f64) as usize), ends(0)];
        Self(choices.into_iter().find(|it| it[0] < it[1]).unwrap_or([all[0], all[0] + 1.0]))
    }

    /// Up to `most` rows at even steps, from 0 for white to 1 for black. A missing cell is mid-grey.
    pub fn pictures(self, data: &Dataset, most: usize) -> Vec<Vec<f32>> {
        let [white, black] = self.0;
        let shade = |value: f64| match value.is_nan() {
            true => 0.5,
            false => ((value - white) / (black - white)).clamp(0.0, 1.0) as f32,
        };
        some_rows(data, most).map(|row| row.into_iter().map(shade).collect()).collect()
    }

    pub fn in_words(self) -> String {
        match self.0 {
            [0.0, 1.0] => "black is 1".into(),
            [white, black] => {
                let [white, black] = [white, black].map(|it| short(it, (black - white) / 100.0));
                format!("white is {white} or less, and black is {black} or more")
            }
        }
    }
}

fn some_rows(data: &Dataset, most: usize) -> impl Iterator<Item = Vec<f64>> {
    let shown = most.min(data.rows());
    (0..shown).map(move |step| data.decoded_numbers(step * data.rows() / shown))
}
