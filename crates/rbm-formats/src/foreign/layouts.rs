//! How other programs name and order a model's arrays.

/// What each layout calls the weights, the visible biases and the hidden biases.
pub(super) const NUMPY: [&str; 3] = ["weights", "visible_bias", "hidden_bias"];
pub(super) const MATLAB: [&str; 3] = ["vishid", "visbiases", "hidbiases"];
pub(super) const ISING: [&str; 3] = ["couplings", "visible_fields", "hidden_fields"];
pub(super) const RBMS: [&str; 3] = ["weight_matrix", "vbias", "hbias"];
pub(super) const JULIA: [&str; 3] = ["weights", "visible_par", "hidden_par"];
pub(super) const JULIA_VERSION: (&str, &str) = ("rbm_hdf5_file_format_version", "1.0.0");

/// The binary layers of Hinton and Salakhutdinov's autoencoder, the lowest first.
pub(super) const AUTOENCODER: [[&str; 3]; 3] = [
    ["vishid", "visbiases", "hidrecbiases"],
    ["hidpen", "hidgenbiases", "penrecbiases"],
    ["hidpen2", "hidgenbiases2", "penrecbiases2"],
];
/// Its top layer, whose hidden units are Gaussian.
pub(super) const AUTOENCODER_TOP: [&str; 3] = ["hidtop", "topgenbiases", "toprecbiases"];
