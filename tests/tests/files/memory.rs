//! Under a cap on memory, writing arrays gives a file or an error.

use std::process::Command;

use rbm::{ErrorKind, Model, Result};
use rbm_tests::options;

const IS_CAPPED: &str = "RBM_TEST_IS_CAPPED";

/// Takes all the memory there is, and gives it back in steps until `write` has enough.
fn from_tight_to_ample(name: &str, write: impl Fn() -> Result<()>) {
    const STEP_BYTES: usize = 5 << 20;
    let mut ballast = Vec::with_capacity(1000);
    ballast.extend(std::iter::from_fn(|| {
        let mut block = Vec::<u8>::new();
        block.try_reserve(STEP_BYTES).ok().map(|()| std::hint::black_box(block))
    }));
    let mut refusals = 0;
    while ballast.pop().is_some() {
        let Err(error) = write() else { return assert!(refusals > 0, "{name} met no cap") };
        assert_eq!(error.kind(), ErrorKind::TooLarge, "{name}: {error}");
        assert!(error.to_string().contains("B does not fit in memory"), "{name}: {error}");
        refusals += 1;
    }
    panic!("{name} was never written");
}

#[test]
fn every_writer_of_arrays_outlives_a_cap() {
    if std::env::var_os(IS_CAPPED).is_none() {
        let mut shell = Command::new("sh");
        shell.args(["-c", "ulimit -v 500000; exec \"$0\" every_writer_of_arrays --nocapture"]);
        // Freed memory goes back to the system, where the cap counts it.
        shell.envs([
            ("MALLOC_ARENA_MAX", "1"),
            ("MALLOC_MMAP_THRESHOLD_", "65536"),
            (IS_CAPPED, "1"),
        ]);
        let output = shell.arg(std::env::current_exe().unwrap()).output().unwrap();
        let [out, err] = [&output.stdout, &output.stderr].map(|it| String::from_utf8_lossy(it));
        return assert!(out.contains("ok. 1 passed"), "{}: {out}{err}", output.status);
    }
    let folder = tempfile::tempdir().unwrap();
    let model = Model::new(vec![0.5; 8_000_000], vec![0.0; 4000], vec![0.0; 2000]).unwrap();
    for (name, format) in [
        ("a.npz", "npz"),
        ("a.mat", "matlab"),
        ("a.h5", "rbms"),
        ("b.h5", "julia"),
        ("c.h5", "ising"),
    ] {
        let (path, options) = (folder.path().join(name), options(&format!("format={format}")));
        from_tight_to_ample(name, || rbm::export_model(&model, &path, &options));
        assert_eq!(rbm::load_model(&path).unwrap().weights(), model.weights(), "{name}");
    }
    let data = rbm::read_data("shifting-bar:3000", &options("")).unwrap();
    for name in ["d.npy", "d.npz", "d.mat", "d.h5"] {
        let path = folder.path().join(name);
        from_tight_to_ample(name, || rbm::save_data(&data, &path));
        assert_eq!(rbm::read_data(&path, &options("")).unwrap().ones(), 3000, "{name}");
    }
}
