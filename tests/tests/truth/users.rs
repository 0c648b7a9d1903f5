//! Researchers' files, as they saved them.

use rbm_tests::{options, shared};

#[test]
fn every_file_trains_with_at_most_a_choice_of_array_or_orientation() {
    let Some(folder) = shared("data") else { return };
    for (name, settings, shape) in [
        ("users/35conf10.dat", "", [200, 1225]),
        ("users/805_SNP_1000G_real.hapt.gz", "", [5008, 805]),
        ("users/805_SNP_RBM_AG_800Epochs.hapt.gz", "", [5000, 805]),
        ("users/example15.mat", "transpose=on", [40_000, 15]),
        ("users/high_T_4x4_ensemble_5000.npy", "", [5000, 16]),
        ("users/house-votes-84.csv", "", [435, 16]),
        ("users/ising_data.hdf5", "array=T=2.269000", [1000, 1024]),
        ("users/mushrooms.libsvm", "", [8124, 112]),
        ("users/tfim1d_data.txt", "", [10_000, 10]),
        ("density/caltech101_silhouettes_28_split1.mat:train_data", "", [4100, 784]),
    ] {
        let data = rbm::read_data(folder.join(name), &options(settings)).unwrap();
        assert_eq!([data.rows(), data.columns()], shape, "{name}");
        let likelihood = |updates| {
            let model =
                rbm::train(&data, &options(&format!("hidden=6 updates={updates}"))).unwrap();
            crate::exact_likelihood(&model, &data).unwrap()
        };
        let (first, later) = (likelihood(1), likelihood(1000));
        // The lattices at a high temperature have next to nothing to learn.
        assert!(later > first || name.contains("high_T") && later > first - 0.01, "{name}");
    }
}

#[test]
fn ten_hidden_units_reconstruct_the_state_of_ten_qubits() {
    let Some(folder) = shared("data/users") else { return };
    let data = rbm::read_data(folder.join("tfim1d_data.txt"), &options("")).unwrap();
    let model = rbm::train(&data, &options("hidden=10")).unwrap();
    let text = std::fs::read_to_string(folder.join("tfim1d_psi.txt")).unwrap();
    let amplitudes = text.split_whitespace().step_by(2).map(|it| it.parse::<f64>().unwrap());
    let p = rbm::distribution(&model, &options("")).unwrap();
    let fidelity = amplitudes.zip(p).map(|(a, p)| a * p.sqrt()).sum::<f64>().powi(2);
    assert!(fidelity >= 0.995, "{fidelity}");
}
