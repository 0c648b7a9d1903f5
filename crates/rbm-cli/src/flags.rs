//! The library's options as flags.

use clap::{Arg, ArgMatches};
use rbm::{
    AisOptions, ChainOptions, DataOptions, MissingOptions, OptionInfo, OptionKind, Options, Result,
    RunOptions,
};

/// A flag for each option of `O`. The help lists them under `heading`, apart from the groups that
/// several subcommands share.
pub fn of<O: Options>(heading: &'static str) -> Vec<Arg> {
    let groups = [
        (ChainOptions::list(), "Markov chains"),
        (AisOptions::list(), "Annealed importance sampling"),
        (MissingOptions::list(), "Missing values"),
        (RunOptions::list(), "Running"),
    ];
    let listed = |option: OptionInfo| {
        let group = groups.iter().find(|(members, _)| members.contains(&option));
        flag(&option).help_heading(group.map_or(heading, |(_, heading)| heading))
    };
    O::list().into_iter().map(listed).collect()
}

/// The options that the flags of [`of`] have set.
pub fn read<O: Options>(args: &ArgMatches) -> Result<O> {
    read_but(args, None)
}

/// [`read`], without one option that the caller reads itself.
pub fn read_but<O: Options>(args: &ArgMatches, left_out: Option<&str>) -> Result<O> {
    let mut options = O::default();
    for OptionInfo { name, .. } in O::list().into_iter().filter(|it| Some(it.name) != left_out) {
        if let Ok(Some(text)) = args.try_get_one::<String>(name) {
            options.set(name, text)?;
        }
    }
    Ok(options)
}

/// A message of the library, with its advice on reading data spelt in the command's flags.
pub fn spelt(message: impl ToString) -> String {
    let mut message = message.to_string().replace("'types' to auto", "--types auto");
    for OptionInfo { name, kind, .. } in DataOptions::list() {
        for state in ["on", "off"].into_iter().filter(|_| kind == OptionKind::Switch) {
            message =
                message.replace(&format!("'{name}' to {state}"), &format!("--{name}={state}"));
        }
        for before in ["set", "in", ",", "or", ";", "so"] {
            message = message.replace(&format!("{before} '{name}'"), &format!("{before} --{name}"));
        }
    }
    message
}

fn flag(option: &OptionInfo) -> Arg {
    let flag = Arg::new(option.name).long(option.name).overrides_with(option.name);
    let flag = flag.help(help(option)).allow_negative_numbers(true);
    match option.kind {
        // Only `=` can attach a value here, so that `--flip DATA` leaves DATA alone. A
        // switch that is usually on always takes one.
        OptionKind::Switch if option.default != "true" && option.name != "watch" => flag
            .value_name("on|off")
            .num_args(0..=1)
            .require_equals(true)
            .default_missing_value("on"),
        OptionKind::Switch => flag.value_name("on|off"),
        OptionKind::Integer => flag.value_name("N"),
        OptionKind::Real => flag.value_name("X"),
        OptionKind::Choice(_) => flag.value_name("NAME"),
        _ => flag.value_name("TEXT"),
    }
}

fn help(option: &OptionInfo) -> String {
    // A bound in the millions only stops absurd input, and would be noise here.
    let allowed = match (option.kind, &option.range) {
        (OptionKind::Choice(words), _) => format!("{}; ", words.join(", ")),
        (_, Some(range)) if *range.end() < 1e6 => format!("{} to {}; ", range.start(), range.end()),
        _ => String::new(),
    };
    let default = match (option.kind, option.default.as_str()) {
        (OptionKind::Switch, "true") => "on",
        (OptionKind::Switch, "false") => "off",
        (_, default) => default,
    };
    format!("{} [{allowed}default: {default}]", option.help)
}
