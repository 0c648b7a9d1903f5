//! What training carries from one update to the next, besides the model and the count of updates.

use rbm_kernels::Parameters;
use rbm_sampler::ChainState;

pub(crate) struct State {
    /// The optimizer's running averages.
    pub averages: Vec<Parameters>,
    /// The fast weights of fast PCD.
    pub fast: Option<Parameters>,
    pub chains: Option<ChainState>,
}

/// The names below are those of a checkpoint's tensors.
impl State {
    pub fn reals(&mut self) -> Vec<(String, &mut [f32])> {
        let averages = self.averages.iter_mut().enumerate();
        let averages = averages.map(|(index, average)| (format!("average{index}"), average));
        let mut all = Vec::<(String, &mut [f32])>::new();
        for (name, tensors) in averages.chain(self.fast.iter_mut().map(|it| ("fast".into(), it))) {
            all.push((format!("{name}.weights"), &mut tensors.weights));
            all.push((format!("{name}.visible_bias"), &mut tensors.bias.visible));
            all.push((format!("{name}.hidden_bias"), &mut tensors.bias.hidden));
        }
        all.extend(self.chains.iter_mut().map(|it| ("chains.betas".into(), &mut it.betas[..])));
        all.retain(|(_, values)| !values.is_empty());
        all
    }

    pub fn integers(&mut self) -> Vec<(String, &mut [u64])> {
        let Some(ChainState { hidden, counts, .. }) = &mut self.chains else { return Vec::new() };
        let all = [("chains.hidden".into(), hidden.words_mut()), ("chains.counts".into(), counts)];
        all.into_iter().filter(|(_, values)| !values.is_empty()).collect()
    }
}
