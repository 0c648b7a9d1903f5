//! What training carries from one update to the next, besides the model and the count of updates.

use rbm_kernels::{BitMatrix, Parameters};
use rbm_sampler::ChainState;

pub(crate) struct State {
    /// The optimizer's running averages.
    pub averages: Vec<Parameters>,
    /// The fast weights of fast PCD.
    pub fast: Option<Parameters>,
    pub chains: Option<ChainState>,
}

/// What goes into a checkpoint as tensors, under the names that they have there.
pub(crate) trait Stored {
    fn reals(&mut self) -> Vec<(String, &mut [f32])>;

    fn bits(&mut self) -> Vec<(String, &mut BitMatrix)>;

    fn integers(&mut self) -> Vec<(String, &mut [u64])> {
        Vec::new()
    }
}

impl Stored for State {
    fn reals(&mut self) -> Vec<(String, &mut [f32])> {
        let averages = self.averages.iter_mut().enumerate();
        let averages = averages.map(|(index, average)| (format!("average{index}"), average));
        let all = averages.chain(self.fast.iter_mut().map(|it| ("fast".into(), it)));
        let mut all: Vec<_> = all.flat_map(|(name, tensors)| named(&name, tensors)).collect();
        all.extend(self.chains.iter_mut().map(|it| ("chains.betas".into(), &mut it.betas[..])));
        all
    }

    fn bits(&mut self) -> Vec<(String, &mut BitMatrix)> {
        self.chains.iter_mut().map(|it| ("chains.hidden".into(), &mut it.hidden)).collect()
    }

    fn integers(&mut self) -> Vec<(String, &mut [u64])> {
        self.chains.iter_mut().map(|it| ("chains.counts".into(), &mut it.counts[..])).collect()
    }
}

/// The tensors of anything that is shaped like parameters.
pub(crate) fn named<'a>(name: &str, tensors: &'a mut Parameters) -> Vec<(String, &'a mut [f32])> {
    let Parameters { weights, bias, precision } = tensors;
    let all = [
        ("weights", weights),
        ("visible_bias", &mut bias.visible),
        ("hidden_bias", &mut bias.hidden),
    ];
    let all = all.into_iter().chain(precision.as_mut().map(|it| ("visible_precision", it)));
    all.map(|(part, values)| (format!("{name}.{part}"), &mut values[..])).collect()
}
