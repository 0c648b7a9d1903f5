//! Prints the seconds that one update takes in Rust.

use std::time::Instant;

use rbm::{Result, Trainer};
use rbm_tests::options;

#[expect(clippy::print_stdout)]
fn main() -> Result<()> {
    let path = std::env::args().nth(1).expect("usage: step DATA");
    let settings = options("hidden=500 batch-size=100 gibbs-steps=1 threads=2");
    let mut trainer = Trainer::new(&rbm::read_data(path, &options(""))?, &settings)?;
    let mut seconds = |updates: u32| -> Result<f64> {
        let start = Instant::now();
        (0..updates).try_for_each(|_| trainer.step())?;
        Ok((start.elapsed() / updates).as_secs_f64())
    };
    seconds(200)?;
    println!("{}", seconds(1000)?.min(seconds(1000)?).min(seconds(1000)?));
    Ok(())
}
