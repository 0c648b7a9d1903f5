//! Trains with the options NAME=VALUE of its arguments, and prints the likelihood.

use rbm::{Options, TrainOptions};

fn main() -> rbm::Result<()> {
    let mut options = TrainOptions::default();
    for word in std::env::args().skip(1) {
        let (name, value) = word.split_once('=').unwrap();
        options.set(name, value)?;
    }
    let data = rbm::read_data("bars-and-stripes:4", &Default::default())?;
    let found = rbm::evaluate(&rbm::train(&data, &options)?, Some(&data), &Default::default())?;
    println!("{}", found.log_likelihood.unwrap());
    Ok(())
}
