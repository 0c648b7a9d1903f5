//! The driver that the tests use.

use std::path::Path;
use std::process::Command;
use std::sync::OnceLock;

use libloading::Library;
use rbm::{DeviceKind, ErrorKind, EvalOptions, RunOptions};
use rbm_cuda::Cuda;
use rbm_tests::random_model;

pub const KERNELS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../crates/rbm-cuda/kernels");

pub fn is_card() -> bool {
    std::env::var_os("RBM_TEST_CARD").is_some()
}

pub fn cuda() -> Cuda {
    load_driver();
    Cuda::new().expect("the driver is loaded")
}

pub fn on_cuda() -> RunOptions {
    load_driver();
    let mut run = RunOptions::default();
    run.device = DeviceKind::Cuda;
    run
}

/// Once a library named libcuda.so is loaded, the loader gives it to whoever asks for that name.
fn load_driver() {
    static STAND_IN: OnceLock<Library> = OnceLock::new();
    if is_card() {
        return;
    }
    STAND_IN.get_or_init(|| {
        let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
        let library = folder.path().join("libcuda.so");
        // A fortified longjmp refuses to change stacks.
        let status = Command::new("c++")
            .args("-std=c++20 -O3 -U_FORTIFY_SOURCE -fvisibility=hidden -shared -fPIC".split(' '))
            .args(["-Wl,-soname,libcuda.so", "-I", KERNELS, "-o"])
            .arg(&library)
            .arg(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cuda/host/driver.cpp"))
            .status();
        assert!(status.expect("a C++ compiler is installed").success());
        #[expect(unsafe_code)]
        // SAFETY: its initialisers only fill a table.
        unsafe { Library::new(&library) }.unwrap()
    });
}

/// Drivers are loaded once in a process, so this runs itself again in one that can see no card.
#[test]
fn an_absent_gpu_is_a_clear_error() {
    let Some(case) = std::env::var_os("RBM_TEST_ABSENT") else {
        for case in ["whatever is installed", "stand-in"] {
            let output = Command::new(std::env::current_exe().unwrap())
                .arg("an_absent_gpu_is_a_clear_error")
                .envs([("RBM_TEST_ABSENT", case), ("CUDA_VISIBLE_DEVICES", "")])
                .output()
                .unwrap();
            let report = String::from_utf8_lossy(&output.stdout);
            assert!(report.contains("1 passed"), "{case}: {report}");
        }
        return;
    };
    if case == "stand-in" {
        load_driver();
    }
    let mut options = EvalOptions::default();
    options.run.device = DeviceKind::Cuda;
    let error = rbm::evaluate(&random_model(3, 2, 1.0, 0), None, &options).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Device);
    let message = error.to_string();
    assert!(message.contains("no CUDA-capable device") || message.contains("libcuda.so was not"));
    assert!(message.ends_with("use device 'cpu'"), "{message}");
}
