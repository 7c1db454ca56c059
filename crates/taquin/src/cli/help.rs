//! The shape of `--help`: what a command does, some examples, and then its flags.

use clap::{Arg, Command};

const TEMPLATE: &str = "{about-with-newline}\n{before-help}{usage-heading} {usage}\n\n{all-args}{after-help}";

const EPILOGUE: &str = "\
A board is written 1 2 3/4 5 6/7 0 8, with 0 for the blank; most other forms
are read too. A move's letter is the way the tile slides: L solves that board.

Exit status: 0 done; 1 unsolvable, or a wrong solution; 2 bad input or usage;
3 it met a limit or stuck; 4 a board met a bug. Ctrl-C ends it by that signal.";

/// The arguments that `solve -h` shows, so that it fits a screen.
const COMMON_IN_SOLVE: [&str; 7] = ["input", "method", "goal", "size", "time_limit", "metric", "format"];

fn examples(command: &str) -> &'static [&'static str] {
    match command {
        "taquin" => &[
            r#"solve "8 6 7/2 5 4/3 0 1"      # a shortest solution"#,
            "scramble 5x5 | taquin solve    # the best found in two seconds",
            "serve                          # play in a browser",
        ],
        "solve" => &[
            r#"solve "8 6 7/2 5 4/3 0 1""#,
            r#"solve "8 6 7/2 5 4/3 0 1" --method metropolis --seed 1"#,
            "scramble 4x4 --count 10 | taquin solve --format json",
        ],
        "check" => &[r#"check "1 2 3/4 5 6/8 7 0"    # unsolvable"#, r#"check "1 2 3/0 5 6/4 7 8" --solution ULL"#],
        "scramble" => &["scramble 5x5", "scramble 4x4 --count 10 --distance 30 --seed 7"],
        "shorten" => &[r#"shorten "1 2 3/4 5 6/7 0 8" --solution RLL"#],
        "experiment" => {
            &["experiment --size 3x3 --method walk --history 0,1", "experiment metropolis --report study.html"]
        }
        "sample" => &["sample --size 3x3", "sample --size 3x2 --method tempering --thin 1000 --boards --format csv"],
        "analyze" => &["analyze --size 3x3 --method walk --history 1"],
        "tune" => &["tune --size 3x2 --output energy.toml"],
        "render" => &[r#"render "8 6 7/2 5 4/3 0 1" --output solution.gif"#],
        "serve" => &["serve"],
        "tables" => &["tables list", "tables build --size 3x4"],
        _ => &[],
    }
}

/// Gives the program and each of its commands their examples.
pub fn add(program: Command) -> Command {
    with_examples(program).after_help(EPILOGUE).mut_subcommands(|command| match command.get_name() {
        "solve" => with_examples(command).mut_args(in_brief).after_help("Use --help to see every option."),
        _ => with_examples(command),
    })
}

fn with_examples(command: Command) -> Command {
    let lines: String = examples(command.get_name()).iter().map(|line| format!("\n  taquin {line}")).collect();
    if lines.is_empty() { command } else { command.before_help(format!("Examples:{lines}")).help_template(TEMPLATE) }
}

/// Shows a common argument by the first clause of its help, and no other argument.
fn in_brief(argument: Arg) -> Arg {
    let Some(place) = COMMON_IN_SOLVE.iter().position(|name| argument.get_id() == name) else {
        return argument.hide_short_help(true);
    };
    if argument.is_positional() {
        return argument;
    }
    let whole = argument.get_help().map(ToString::to_string).unwrap_or_default();
    let clause = whole.split([':', ';', ',']).next().unwrap_or_default().to_owned();
    argument.help(clause).long_help(whole).hide_possible_values(true).hide_default_value(true).display_order(place)
}
