//! How other programs name and order a model's arrays.

/// What each layout calls the weights, the visible biases and the hidden biases.
pub(super) const NUMPY: [&str; 3] = ["weights", "visible_bias", "hidden_bias"];
pub(super) const MATLAB: [&str; 3] = ["vishid", "visbiases", "hidbiases"];
pub(super) const ISING: [&str; 3] = ["couplings", "visible_fields", "hidden_fields"];
pub(super) const RBMS: [&str; 3] = ["weight_matrix", "vbias", "hbias"];
pub(super) const JULIA: [&str; 3] = ["weights", "visible_par", "hidden_par"];
pub(super) const JULIA_VERSION: (&str, &str) = ("rbm_hdf5_file_format_version", "1.0.0");

/// The columns of a matrix that has `rows` rows, one after another.
pub(super) fn transposed(values: &[f64], rows: usize) -> Vec<f64> {
    let columns = values.len() / rows.max(1);
    (0..values.len()).map(|at| values[at % rows * columns + at / rows]).collect()
}
