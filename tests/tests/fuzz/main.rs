//! Damaged files of every format give rows, a model or an error, in memory that fits their size.
//!
//! Each case is a small sound file with a few seeded changes. Another process reads it under a cap
//! of 1 GB, so that an abort, a panic, a hang or a large allocation is seen and survived.
//!
//! | Variable | Meaning | Unset |
//! |---|---|---|
//! | `FUZZ_MINUTES` | The processor time of the run | A fixed few cases of each format |
//! | `FUZZ_FORMATS` | The endings of the seeds to take, with commas between | All |
//! | `FUZZ_SEED` | The seed of the changes | 0 |

#![allow(clippy::print_stdout, reason = "it has no harness to print for it")]

mod mutate;
mod reader;
mod seeds;
mod supervisor;

use std::path::Path;
use std::process::ExitCode;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use supervisor::{Outcome, Supervisor};

const SHORT_RUN_CASES: usize = 600;
const OPTIONS: [&str; 7] = [
    "transpose=on",
    "binarize=threshold",
    "flip=on binarize=none",
    "categorical=all",
    "types=auto",
    "real=all",
    "binned=all",
];

#[derive(Clone, Default)]
struct Tally {
    cases: usize,
    read: usize,
    faults: usize,
    seconds: f64,
}

fn variable<T: std::str::FromStr<Err: std::fmt::Debug>>(name: &str) -> Option<T> {
    std::env::var(name).ok().map(|text| text.parse().expect(name))
}

fn main() -> ExitCode {
    if std::env::args().any(|argument| argument == reader::ARGUMENT) {
        return reader::serve();
    }
    let is_filter = |argument: &str| !argument.starts_with('-') && !"fuzz".contains(argument);
    let is_unwanted = std::env::args().skip(1).any(|it| it == "--list" || is_filter(&it));
    if is_unwanted || !cfg!(target_os = "linux") {
        return ExitCode::SUCCESS;
    }
    let (minutes, seed) = (variable::<f64>("FUZZ_MINUTES"), variable("FUZZ_SEED").unwrap_or(0_u64));
    let folder = tempfile::tempdir().unwrap();
    let mut formats = seeds::by_format(folder.path());
    if let Some(wanted) = variable::<String>("FUZZ_FORMATS") {
        let take =
            |name: &str| formats.remove_entry(name).unwrap_or_else(|| panic!("no {name} seed"));
        formats = wanted.split(',').map(take).collect();
    }
    let (mut supervisor, mut faults) = (Supervisor::new(), 0);
    let seconds_each = minutes.map(|minutes| 60.0 * minutes / formats.len() as f64);
    println!("{:12} {:>8} {:>8} {:>7} {:>8}", "format", "cases", "read", "faults", "seconds");
    for (format, seeds) in &formats {
        let (mut random, mut tally) = (Pcg64::seed_from_u64(seed), Tally::default());
        let path = folder.path().join(format!("case.{format}"));
        while seconds_each.map_or(tally.cases < SHORT_RUN_CASES, |most| tally.seconds < most) {
            let source = &seeds[tally.cases % seeds.len()];
            std::fs::write(&path, mutate::file(&source.bytes, &mut random)).unwrap();
            let mut options = OPTIONS.get(random.random_range(0..11)).unwrap_or(&"").to_string();
            if let Some(array) = source.arrays.get(random.random_range(0..=source.arrays.len())) {
                options += &format!(" array={array}");
            }
            let (outcome, seconds) = supervisor.read(&path, &options);
            match outcome {
                Outcome::Read => tally.read += 1,
                Outcome::Refused => {}
                Outcome::Fault(fault) => {
                    let name = format!("fuzz-{seed}-{}.{format}", tally.cases);
                    let kept = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
                    std::fs::copy(&path, &kept).unwrap();
                    println!("{}, from {}, with {options:?}: {fault}", kept.display(), source.name);
                    tally.faults += 1;
                }
            }
            // Writing over a file would wait for the disk.
            std::fs::remove_file(&path).unwrap();
            (tally.cases, tally.seconds) = (tally.cases + 1, tally.seconds + seconds);
        }
        let Tally { cases, read, seconds, .. } = tally;
        println!("{format:12} {cases:8} {read:8} {:7} {seconds:8.1}", tally.faults);
        faults += tally.faults;
    }
    if faults == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
