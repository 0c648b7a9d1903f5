use clap::{ArgMatches, Command};
use rbm::{EvalOptions, Evaluation, Method, Record, Result};

use crate::output::Results;
use crate::{flags, guard, input, output, progress};

const EXAMPLES: &str = "\
Examples:
  rbm eval model.safetensors test.csv
  rbm eval model.safetensors --method ais --ais.preset paper --json";

pub fn describe() -> Command {
    Command::new("eval")
        .about("Find a model's log Z and, given data, its log-likelihood")
        .after_help(EXAMPLES)
        .arg(input::model_argument())
        .args(input::model_flags())
        .arg(input::data_argument().required(false))
        .arg(output::json_flag())
        .args(input::data_flags())
        .args(flags::of::<EvalOptions>("Evaluation"))
}

pub fn run(args: &ArgMatches) -> Result<()> {
    let options = flags::read::<EvalOptions>(args)?;
    let (model, data) = input::model_and_data(args)?;
    let bar = progress::moving(progress::bar("evaluating"));
    let found = rbm::evaluate_with_progress(&model, data.as_ref(), &options, bar)?;
    results_of(Record::of_evaluation(&found, &model), &found).print(args)
}

pub fn results_of(record: Record, found: &Evaluation) -> Results {
    let with_error = |value: f64| match found.method {
        Method::Exact => format!("{value:.4}"),
        _ => format!("{value:.4} ± {:.4}", found.std_error),
    };
    let mut results = Results::of(record);
    results.line("method", found.method).line("log Z", with_error(found.log_z));
    if let Some(count) = found.effective_samples {
        results.line("effective samples", format_args!("{count:.1}"));
    }
    if let (Some(rows), Some(likelihood)) = (found.rows, found.log_likelihood) {
        results.line("rows", rows);
        // Annealing missing cells gives an error even beside an exact log Z.
        let text = match found.std_error {
            0.0 => with_error(likelihood),
            error => format!("{likelihood:.4} ± {error:.4}"),
        };
        results.line("log-likelihood", format_args!("{text} nats per row"));
    }
    if let Some(guard) = &found.guard {
        guard::add(&mut results, guard);
    }
    results.line("seconds", format_args!("{:.2}", found.seconds));
    results
}
