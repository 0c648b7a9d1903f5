//! The committed PTX is what NVRTC makes of the kernels' source.

use cudarc::nvrtc::sys::is_culib_present;
use cudarc::nvrtc::{CompileOptions, compile_ptx_with_opts};
use rbm_tests::skip;

use crate::driver::KERNELS;

/// The PTX of a release needs a driver at least as new, so this is the oldest of CUDA 12.
const RELEASE: &str = "V12.0.140";

#[test]
fn the_ptx_is_fresh() {
    #[expect(unsafe_code)]
    // SAFETY: NVRTC's initialisers ask nothing of the caller.
    if !unsafe { is_culib_present() } {
        return skip("libnvrtc.so.12 is not on the library path");
    }
    let options = CompileOptions {
        arch: Some("compute_70"),
        include_paths: vec![KERNELS.into()],
        options: vec!["--std=c++17".into()],
        ..CompileOptions::default()
    };
    let fresh = compile_ptx_with_opts("#include \"all.cu\"", options).unwrap().to_src();
    if !fresh.contains(RELEASE) {
        return skip(&format!("the kernels compile, but this NVRTC is not {RELEASE}"));
    }
    let path = format!("{KERNELS}/all.ptx");
    if std::env::var_os("RBM_REFRESH").is_some() {
        std::fs::write(&path, &fresh).unwrap();
    }
    let is_fresh = std::fs::read_to_string(path).unwrap() == fresh;
    assert!(is_fresh, "all.ptx is stale: run this test with RBM_REFRESH=1");
}
