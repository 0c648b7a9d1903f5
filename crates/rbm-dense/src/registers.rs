//! The state in which faer leaves the processor.

/// Runs some of faer's `work`, and then clears the upper halves of the vector registers.
///
/// Its products in assembly leave those in use. An Intel processor then pays for each change between SSE
/// and AVX code, here or in the caller's program: the C library's `exp` takes 200 ns longer.
pub(crate) fn cleanly<T>(work: impl FnOnce() -> T) -> T {
    let result = work();
    #[cfg(target_arch = "x86_64")]
    if let Some(simd) = pulp::x86::V3::try_new() {
        simd.avx._mm256_zeroupper();
    }
    result
}
