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

/// The counts are those of the files' own lines and letters.
#[test]
fn families_of_sequences_are_read_with_no_option() {
    let Some(folder) = shared("data/sequences") else { return };
    for (name, letters, shape, missing) in [
        ("ww.fasta.gz", 21, [17_233, 31], 0),
        ("kunitz.fasta.gz", 21, [11_819, 53], 0),
        ("rf00379_train.fasta.gz", 5, [3060, 136], 0),
        ("blat.a2m.gz", 21, [8403, 253], 112),
    ] {
        let data = rbm::read_data(folder.join(name), &options("")).unwrap();
        assert_eq!(([data.rows(), data.columns()], data.missing()), (shape, missing), "{name}");
        assert_eq!(data.reading().levels(0).unwrap().len(), letters, "{name}");
    }
    // The catalytic serine of TEM-1, which Ambler numbers 70, is residue 68 of its own sequence.
    let data = rbm::read_data(folder.join("blat.a2m.gz"), &options("")).unwrap();
    let site = (0..253).find(|&column| data.reading().residue(column) == Some(68)).unwrap();
    assert_eq!(data.reading().values(site)[data.row(0)[site] as usize], "S");
}

#[test]
fn the_test_rows_of_the_census_have_incomes_that_training_never_saw() {
    let Some(folder) = shared("data/tables") else { return };
    let settings = options("columns=2,4,6-10,14,15 categorical=all");
    let train = rbm::read_data(folder.join("adult-train.csv.gz"), &settings).unwrap();
    let counts = (0..9).map(|column| train.reading().levels(column).unwrap().len());
    // As adult.names lists them.
    assert_eq!(Vec::from_iter(counts), [8, 16, 7, 14, 6, 5, 2, 41, 2]);
    let test = rbm::read_data_like(&train, folder.join("adult-test.csv.gz"), &options("")).unwrap();
    assert_eq!([train.rows(), test.rows()], [32_561, 16_281]);
    assert!(test.notes().iter().any(|note| note.starts_with("16281 cells have a level")));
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
