//! The capped process. It gets a path and options on each line, and answers with a line.

use std::alloc::{GlobalAlloc, Layout, System};
use std::path::Path;
use std::process::ExitCode;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rbm::study::Study;
use rbm::{Result, Trainer};
use rbm_tests::options;

pub const ARGUMENT: &str = "--read-cases";
pub const READ: &str = "read";
pub const REFUSED: &str = "refused";

/// Any file may take this much, since sparse and unwritten cells are believed up to a point.
const FREE_BYTES: usize = 256 << 20;
/// Deflate unpacks a byte into a thousand, and each can become an f64.
const BYTES_FOR_EACH_BYTE: usize = 10_000;

static IN_USE: AtomicUsize = AtomicUsize::new(0);
/// The most that was asked for, even if it was not granted.
static PEAK: AtomicUsize = AtomicUsize::new(0);
static LAST_PANIC: Mutex<String> = Mutex::new(String::new());

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

// SAFETY: every call is passed on to the system's allocator as it came.
#[allow(unsafe_code, reason = "an allocator cannot be written without it")]
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        PEAK.fetch_max(IN_USE.load(Relaxed).saturating_add(layout.size()), Relaxed);
        // SAFETY: the caller vouches for `layout`.
        let block = unsafe { System.alloc(layout) };
        IN_USE.fetch_add(if block.is_null() { 0 } else { layout.size() }, Relaxed);
        block
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        IN_USE.fetch_sub(layout.size(), Relaxed);
        // SAFETY: the caller vouches that `alloc` gave this block.
        unsafe { System.dealloc(block, layout) }
    }
}

fn read(path: &Path, settings: &str) -> Result<()> {
    match path.extension().and_then(|ending| ending.to_str()) {
        Some("dataset") => rbm::data_from_bytes(&std::fs::read(path)?).map(drop),
        Some("checkpoint") => {
            Trainer::resume(path, &crate::seeds::training_rows(), &options("threads=1")).map(drop)
        }
        Some("toml") => Study::read(path).map(drop),
        _ => rbm::read_any(path, &options(settings)).map(drop),
    }
}

pub fn serve() -> ExitCode {
    std::panic::set_hook(Box::new(|panic| *LAST_PANIC.lock().unwrap() = panic.to_string()));
    for line in std::io::stdin().lines() {
        let line = line.unwrap();
        let (path, settings) = line.split_once('\t').unwrap();
        let size = std::fs::metadata(path).unwrap().len() as usize;
        PEAK.store(0, Relaxed);
        let outcome = std::panic::catch_unwind(|| read(path.as_ref(), settings).is_ok());
        let (peak, panic) = (PEAK.load(Relaxed), std::mem::take(&mut *LAST_PANIC.lock().unwrap()));
        match outcome {
            // The library turns the panics of other crates into errors. Its own are faults anyway.
            _ if outcome.is_err() || panic.starts_with("panicked at crates/") => {
                println!("{}", panic.replace('\n', " "));
            }
            _ if peak > FREE_BYTES + BYTES_FOR_EACH_BYTE * size => {
                println!("{} MB were asked for, for {size} bytes", peak >> 20);
            }
            Ok(true) => println!("{READ}"),
            _ => println!("{REFUSED}"),
        }
    }
    ExitCode::SUCCESS
}
