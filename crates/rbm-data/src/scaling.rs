//! How a real column becomes a Gaussian unit.

/// The unit's value is (the cell − `center`) / `scale`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(missing_docs)]
pub struct Scaling {
    pub center: f64,
    pub scale: f64,
}

impl Scaling {
    /// That of a column which is its unit's value as it stands.
    pub const NONE: Self = Self { center: 0.0, scale: 1.0 };

    /// The mean and the deviation of some finite `numbers`. If all are equal, their size stands in
    /// for a deviation, or else 1.
    pub fn of(numbers: &[f64]) -> Self {
        let (first, count) = (numbers[0], numbers.len() as f64);
        if numbers.iter().all(|&number| number == first) {
            return Self { center: first, scale: if first == 0.0 { 1.0 } else { first.abs() } };
        }
        // In shares of the largest, no sum or square can overflow.
        let largest = numbers.iter().fold(0.0, |most, number| number.abs().max(most));
        let shares = || numbers.iter().map(|number| number / largest);
        let mean = shares().sum::<f64>() / count;
        let variance = shares().map(|share| (share - mean).powi(2)).sum::<f64>() / count;
        Self { center: mean * largest, scale: (variance.sqrt() * largest).max(f64::MIN_POSITIVE) }
    }

    /// The unit's value for a cell.
    #[inline]
    pub fn standardised(self, number: f64) -> f64 {
        (number - self.center) / self.scale
    }

    /// The cell for a value of the unit.
    pub fn restored(self, value: f64) -> f64 {
        rounded(self.center + self.scale * value, self.scale)
    }
}

/// `number` without the digits below a ten-millionth of `scale`, which no f32 behind it can hold.
pub(crate) fn rounded(number: f64, scale: f64) -> f64 {
    let power = 10f64.powi(7 - scale.log10().floor().min(7.0) as i32);
    Some((number * power).round() / power).filter(|it| it.is_finite()).unwrap_or(number)
}
