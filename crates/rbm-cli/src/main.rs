//! The `rbm` command. It parses and prints; everything else is a call of the library.

#![forbid(unsafe_code)]

mod checkpoints;
mod commands;
mod failure;
mod files;
mod fit;
mod flags;
mod guard;
mod input;
mod mixing;
mod monitors;
mod output;
mod progress;
mod rows;
mod signals;
mod slurm;

use std::process::ExitCode;

use clap::Command;

const EXAMPLES: &str = "\
Examples:
  rbm train bars-and-stripes:4 -o model.safetensors
  rbm eval model.safetensors bars-and-stripes:4
  rbm sample model.safetensors -n 10";

fn main() -> ExitCode {
    let matches = Command::new("rbm")
        .about("Train restricted Boltzmann machines on bits, categories and numbers, and measure their likelihood")
        .version(env!("CARGO_PKG_VERSION"))
        .after_help(EXAMPLES)
        .max_term_width(110)
        .subcommand_required(true)
        .arg_required_else_help(true)
        .subcommands(commands::ALL.iter().map(|(describe, _)| describe()))
        .get_matches();
    let (name, args) = matches.subcommand().expect("clap requires a subcommand");
    let chosen = commands::ALL.iter().find(|(describe, _)| describe().get_name() == name);
    let (_, run) = chosen.expect("clap accepts only these subcommands");
    match signals::survive_file_limit().and_then(|()| files::of(args)).and_then(|_| run(args)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            output::say(format_args!("error: {}", flags::spelt(&error)));
            failure::exit_status(&error)
        }
    }
}
