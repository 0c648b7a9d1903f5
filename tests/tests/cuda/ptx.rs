//! The committed PTX is what NVRTC makes of the kernels' source.

use cudarc::nvrtc::sys::{is_culib_present, nvrtcVersion};
use cudarc::nvrtc::{CompileOptions, compile_ptx_with_opts};
use rbm_tests::skip;

use crate::driver::KERNELS;

/// The version of the NVRTC on the library path.
#[expect(unsafe_code)]
fn version() -> Option<[i32; 2]> {
    let [mut major, mut minor] = [0; 2];
    // SAFETY: NVRTC's initialisers ask nothing of the caller, and both numbers can be written.
    unsafe { is_culib_present().then(|| nvrtcVersion(&mut major, &mut minor)) }?;
    Some([major, minor])
}

#[test]
fn the_ptx_is_fresh() {
    // The PTX of a release needs a driver at least as new, so this is the oldest of CUDA 12.
    if version() != Some([12, 0]) {
        return skip("NVRTC 12.0 is not on the library path");
    }
    let options = CompileOptions {
        arch: Some("compute_70"),
        include_paths: vec![KERNELS.into()],
        options: vec!["--std=c++17".into()],
        ..CompileOptions::default()
    };
    let fresh = compile_ptx_with_opts("#include \"all.cu\"", options).unwrap().to_src();
    let path = format!("{KERNELS}/all.ptx");
    if std::env::var_os("RBM_REFRESH").is_some() {
        std::fs::write(&path, &fresh).unwrap();
    }
    let is_fresh = std::fs::read_to_string(path).unwrap() == fresh;
    assert!(is_fresh, "all.ptx is stale: run this test with RBM_REFRESH=1");
}
