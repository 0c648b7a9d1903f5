//! The values between the two ends of an axis.

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Span {
    pub low: f64,
    pub high: f64,
}

impl Span {
    pub fn length(self) -> f64 {
        self.high - self.low
    }
}
