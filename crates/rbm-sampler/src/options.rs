use rbm_options::{choices, options};

options! {
    /// The Markov chains of training and of sampling.
    pub struct ChainOptions {
        /// The number of chains. In training `auto` is the batch size, and CD always has one
        /// chain per row of the batch.
        "chains" chains: Option<usize> = None, in 1.0..=16_777_216.0;
        /// The Gibbs steps in each move of a chain: the k of CD-k and PCD-k.
        "gibbs-steps" gibbs_steps: Option<usize> = None, in 1.0..=1e6;
        /// The temperatures of a ladder in parallel tempering. They start evenly spaced in β from
        /// 0 to 1.
        "pt.temperatures" pt_temperatures: usize = 10, in 2.0..=10_000.0;
        /// The number of ladders. `auto` is one per chain; fewer are each stepped several times to
        /// give as many samples.
        "pt.ladders" pt_ladders: Option<usize> = None, in 1.0..=16_777_216.0;
        /// Move the temperatures so that all neighbours swap equally often.
        "pt.adapt" pt_adapt: bool = false;
        /// The temperatures that a tempered transition passes on its way up, and again on its
        /// way down.
        "tt.temperatures" tt_temperatures: usize = 50, in 2.0..=1e6;
        /// The inverse temperature β at which a tempered transition turns back.
        "tt.lowest-beta" tt_lowest_beta: f64 = 0.5, in 0.0..=1.0;
    }
}

choices! {
    /// How samples are drawn.
    pub enum SampleMethod {
        /// Independent draws, by a sum over the smaller layer.
        Exact = "exact",
        /// Gibbs chains that start in each mode as often as the guarded estimate says is its due.
        Guarded = "guarded",
        /// Plain Gibbs chains.
        Gibbs = "gibbs",
        /// Parallel tempering.
        Pt = "pt",
        /// Tempered transitions.
        Tt = "tt",
    }
}
