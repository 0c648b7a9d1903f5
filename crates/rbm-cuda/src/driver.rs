//! The driver, the kernels that it has compiled, and their launches.

use std::sync::{Arc, OnceLock};

use cudarc::driver::sys::{CUresult, is_culib_present};
use cudarc::driver::{
    CudaContext, CudaFunction, CudaStream, DeviceRepr, DriverError, LaunchConfig,
};
use cudarc::nvrtc::Ptx;
use rbm_core::{Error, Result, ensure, error};

/// The threads in a warp.
pub const LANES: usize = 32;
/// The warps in a block, as in `warp.cuh`.
const WARPS: usize = 16;

/// The context and its kernels, which all streams of the process share.
pub struct Kernels {
    context: Arc<CudaContext>,
    pub half_step: CudaFunction,
    pub weigh_and_draw_hidden: CudaFunction,
    pub draw_visible: CudaFunction,
    pub slide_offsets: CudaFunction,
    pub weight_gradient: CudaFunction,
    pub ascend_weights: CudaFunction,
    pub ascend_biases: CudaFunction,
    pub blend: CudaFunction,
    pub enumerate: CudaFunction,
}

impl Kernels {
    fn get() -> Result<&'static Self> {
        static KERNELS: OnceLock<Kernels> = OnceLock::new();
        if let Some(kernels) = KERNELS.get() {
            return Ok(kernels);
        }
        // SAFETY: this loads NVIDIA's driver, whose initialisers ask nothing of the caller.
        let is_present = unsafe { is_culib_present() };
        ensure!(
            is_present,
            Device,
            "device 'cuda' needs NVIDIA's driver, but libcuda.so was not found; use device 'cpu'"
        );
        let kernels = Self::load().map_err(|cause| {
            error!(Device, "device 'cuda' cannot be used: {}; use device 'cpu'", words(cause))
        })?;
        Ok(KERNELS.get_or_init(|| kernels))
    }

    fn load() -> Result<Self, DriverError> {
        let context = CudaContext::new(0)?;
        // SAFETY: a buffer is only ever used on the stream that allocated it.
        unsafe { context.disable_event_tracking() };
        let module = context.load_module(Ptx::from_src(include_str!("../kernels/all.ptx")))?;
        Ok(Self {
            context,
            half_step: module.load_function("half_step")?,
            weigh_and_draw_hidden: module.load_function("weigh_and_draw_hidden")?,
            draw_visible: module.load_function("draw_visible")?,
            slide_offsets: module.load_function("slide_offsets")?,
            weight_gradient: module.load_function("weight_gradient")?,
            ascend_weights: module.load_function("ascend_weights")?,
            ascend_biases: module.load_function("ascend_biases")?,
            blend: module.load_function("blend")?,
            enumerate: module.load_function("enumerate")?,
        })
    }
}

/// A queue whose copies and kernels run in order.
#[derive(Clone)]
pub struct Stream {
    pub kernels: &'static Kernels,
    pub queue: Arc<CudaStream>,
}

impl Stream {
    pub fn new() -> Result<Self> {
        let kernels = Kernels::get()?;
        Ok(Self { kernels, queue: kernels.context.new_stream().map_err(failure)? })
    }

    pub fn finish(&self) -> Result<()> {
        self.queue.synchronize().map_err(failure)
    }
}

/// A kernel's argument, which has the layout of its twin in the kernel's source.
#[repr(transparent)]
pub struct Argument<T>(pub T);

// SAFETY: only `launch!` makes one, and its caller vouches for the layout.
unsafe impl<T: Copy> DeviceRepr for Argument<T> {}

/// `launch!(stream, kernel[grid](arguments…))` queues a kernel.
///
/// # Safety
///
/// The arguments must have the layouts that the kernel declares, and its matrices the shapes that
/// it assumes.
macro_rules! launch {
    ($stream:expr, $kernel:ident[$grid:expr]($($argument:expr),* $(,)?)) => {{
        use cudarc::driver::PushKernelArg;
        ($stream.queue.launch_builder(&$stream.kernels.$kernel))
            $(.arg(&$crate::driver::Argument($argument)))*
            .launch($grid)
            .map(drop)
            .map_err($crate::driver::failure)
    }};
}
pub(crate) use launch;

/// A grid of `count` blocks of the usual size.
pub fn blocks(count: usize) -> LaunchConfig {
    let (grid_dim, block_dim) = ((count as u32, 1, 1), ((WARPS * LANES) as u32, 1, 1));
    LaunchConfig { grid_dim, block_dim, shared_mem_bytes: 0 }
}

/// A grid of at least `count` warps.
pub fn warps(count: usize) -> LaunchConfig {
    blocks(count.div_ceil(WARPS))
}

pub fn failure(cause: DriverError) -> Error {
    match cause.0 {
        CUresult::CUDA_ERROR_OUT_OF_MEMORY => error!(TooLarge, "the GPU's memory is full"),
        _ => error!(Device, "the GPU failed: {}", words(cause)),
    }
}

fn words(cause: DriverError) -> String {
    cause.error_string().map_or_else(|_| cause.to_string(), |text| text.to_string_lossy().into())
}
