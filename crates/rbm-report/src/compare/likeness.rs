//! How nearly two lists of values agree, from sums that need neither list whole.

#[derive(Clone, Copy, Default)]
pub(super) struct Likeness {
    count: f64,
    squares: [f64; 2],
    products: f64,
    squared_differences: f64,
}

impl Likeness {
    /// Adds a value of each list, so many `times`.
    pub fn add(&mut self, [a, b]: [f64; 2], times: f64) {
        self.join(Self {
            count: times,
            squares: [times * a * a, times * b * b],
            products: times * a * b,
            squared_differences: times * (a - b) * (a - b),
        });
    }

    pub fn join(&mut self, other: Self) {
        self.count += other.count;
        self.squares = [0, 1].map(|side| self.squares[side] + other.squares[side]);
        self.products += other.products;
        self.squared_differences += other.squared_differences;
    }

    pub fn rmse(&self) -> f64 {
        (self.squared_differences / self.count).sqrt()
    }

    /// Pearson's correlation, of lists whose mean is zero. It is NaN if one has nothing but rounding.
    pub fn pearson(&self) -> f64 {
        let [a, b] = self.squares.map(f64::sqrt);
        let is_flat = a.min(b) <= 1e-13 * self.count.sqrt();
        if is_flat { f64::NAN } else { (self.products / (a * b)).clamp(-1.0, 1.0) }
    }
}
