//! The options that every computation takes.

crate::options! {
    /// Where a computation runs, and the seed of its random numbers.
    pub struct RunOptions {
        /// The seed of all random numbers. A seed gives the same result at any thread count, except
        /// in training for a `time`.
        "seed" seed: u64 = 0;
        /// The most threads to use. `auto` is one per core; with 1, no thread is started.
        "threads" threads: Option<usize> = None, in 1.0..=1024.0;
        /// Where the heavy work runs.
        "device" device: DeviceKind = DeviceKind::Cpu;
    }
}

crate::choices! {
    /// Where the heavy work runs.
    pub enum DeviceKind {
        /// The processor.
        Cpu = "cpu",
        /// The first NVIDIA GPU that the process can see.
        Cuda = "cuda",
    }
}
