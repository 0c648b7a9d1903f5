//! What a sum over every state of one layer gives: log Z, moments, probabilities and draws.

mod cost;
mod distribution;
mod draws;
mod moments;
mod sum;

pub use cost::{
    CORE_TERMS_PER_SECOND, MAX_SECONDS, PLAIN_TERMS_PER_SECOND, cheapest_sum, duration, terms,
    terms_per_second,
};
pub use distribution::{distribution, distribution_with_progress};
pub use moments::{check_exact_moments, exact_moments};
pub use sum::ExactSum;
