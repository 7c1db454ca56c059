//! Times Taquin through each interface, against its speed targets, and against baseline programs in the same run.
//!
//!     cargo bench --bench targets -- [SUITE...] [--reference FOLDER] [--python PROGRAM]
//!
//! FOLDER holds `baseline/` (the C and C++ programs) and `data/` (the public board sets). Without it, only the rows
//! that need neither are timed. Boards are scrambled from a fresh seed on every run.

mod chains;
mod features;
mod gpu;
mod lab;
mod large;
mod optimal;
mod plot;
mod textbook;
mod variants;

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use clap::{Parser, ValueEnum};

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Suite {
    /// Every feature through each interface, with peak memory; needs GNU time
    Features,
    Chains,
    /// Needs --features gpu
    Gpu,
    Lab,
    #[value(name = "4x4")]
    Optimal4x4,
    #[value(name = "5x5")]
    Optimal5x5,
    Textbook,
    Large,
    Variants,
    /// Needs --python
    Python,
    Server,
    /// Needs Chromium and `npm ci`
    Page,
    /// Needs those, and `npm run build`
    Browser,
    /// Draws docs/length-against-time.svg again
    Plot,
}

#[derive(Parser)]
struct Bench {
    /// What to time [default: everything]
    suites: Vec<Suite>,
    /// The folder with baseline/ and data/, as an absolute path
    #[arg(long)]
    reference: Option<PathBuf>,
    /// The boards taken from each set of the suite `large`
    #[arg(long, default_value_t = 100)]
    boards: usize,
    /// A Python that has the package installed, as an absolute path
    #[arg(long)]
    python: Option<PathBuf>,
    /// Of the suite `features`, only the rows that contain this
    #[arg(long, default_value = "")]
    only: String,
    /// Passed by the suite `features` to a copy of this program
    #[arg(long, hide = true)]
    job: Option<String>,
    /// Passed by cargo
    #[arg(long, hide = true)]
    bench: bool,
}

/// A file in a folder that lasts between runs.
fn scratch(name: &str) -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join(name)
}

fn with_cache(command: &mut Command) -> &mut Command {
    command.env("TAQUIN_CACHE_DIR", scratch("bench-cache"))
}

fn taquin(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_taquin"));
    with_cache(&mut command).args(arguments.split_whitespace());
    command
}

/// Runs a command, and returns its output and the seconds that it took.
fn timed(command: &mut Command) -> (String, f64) {
    let began = Instant::now();
    let output = command.stderr(Stdio::piped()).output().expect("the program starts");
    let seconds = began.elapsed().as_secs_f64();
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    (String::from_utf8(output.stdout).expect("the output is text"), seconds)
}

fn answers(output: &str) -> Vec<serde_json::Value> {
    output.lines().map(|line| serde_json::from_str(line).expect("each line is JSON")).collect()
}

/// A file of fresh scrambles, as flat lines, which the baselines read too.
fn scrambles(options: &str) -> PathBuf {
    let boards = timed(&mut taquin(&format!("scramble {options}"))).0.replace('/', " ");
    std::fs::write(scratch("scrambles.txt"), boards).expect("the scratch folder is writable");
    scratch("scrambles.txt")
}

fn median_of(runs: usize, measure: impl FnMut() -> f64) -> f64 {
    let mut values: Vec<f64> = std::iter::repeat_with(measure).take(runs).collect();
    values.sort_by(f64::total_cmp);
    values[runs / 2]
}

fn header(columns: &[&str]) {
    println!("\n| {} |\n{}|", columns.join(" | "), "|---".repeat(columns.len()));
}

/// Runs a script of the project that prints its own rows.
fn script(command: &mut Command, path: &str) {
    command.arg(path).current_dir(ROOT);
    timed(with_cache(command).env("TAQUIN", env!("CARGO_BIN_EXE_taquin")).stdout(Stdio::inherit()));
}

fn row(work: &str, measured: &str, target: &str) {
    println!("| {work} | {measured} | {target} |");
}

impl Bench {
    fn data(&self, name: &str) -> Option<PathBuf> {
        Some(self.reference.as_ref()?.join("data").join(name))
    }

    /// The published lengths of a set.
    fn lengths(&self, set: &str) -> Vec<u64> {
        let text = self.data(&format!("{set}.lengths")).and_then(|path| std::fs::read_to_string(path).ok());
        text.expect("the set has lengths").lines().map(|length| length.parse().expect("a length is a number")).collect()
    }

    /// Compiles a baseline program with the flags that its header gives, if there is a reference folder.
    fn baseline(&self, compiler: &str, source: &str, flags: &str, name: &str) -> Option<PathBuf> {
        let source = self.reference.as_ref()?.join("baseline").join(source);
        timed(Command::new(compiler).arg(source).args(flags.split(' ')).arg("-o").arg(scratch(name)));
        Some(scratch(name))
    }
}

fn main() {
    let bench = Bench::parse();
    if let Some(job) = &bench.job {
        return features::run_job(job).expect("the job is sound");
    }
    for suite in if bench.suites.is_empty() { Suite::value_variants() } else { &bench.suites } {
        if *suite != Suite::Features {
            header(&["Work", "Measured", "Target"]);
        }
        match suite {
            Suite::Features => features::run(&bench),
            Suite::Chains => chains::run(&bench),
            Suite::Gpu if !cfg!(feature = "gpu") => eprintln!("The suite gpu needs `cargo bench --features gpu`."),
            Suite::Gpu => gpu::run(),
            Suite::Lab => lab::run(),
            Suite::Optimal4x4 => optimal::run_4x4(&bench),
            Suite::Optimal5x5 => optimal::run_5x5(&bench),
            Suite::Textbook => textbook::run(&bench),
            Suite::Large => large::run(&bench),
            Suite::Variants => variants::run(&bench),
            Suite::Python => {
                bench.python.iter().for_each(|python| script(&mut Command::new(python), "python/benches/targets.py"))
            }
            Suite::Server => features::run_under_load(),
            Suite::Page if !Path::new(ROOT).join("node_modules").exists() => {}
            Suite::Page => script(&mut Command::new("node"), "js/benches/animation.js"),
            Suite::Browser if !Path::new(ROOT).join("dist/site").exists() => {}
            Suite::Browser => {
                let given = [("DATA", bench.data("")), ("BASELINE", chains::baseline(&bench))];
                let variables = given.into_iter().filter_map(|(name, path)| Some((name, path?)));
                script(Command::new("node").envs(variables), "js/benches/targets.js");
            }
            Suite::Plot => plot::run().expect("the plot can be written"),
        }
    }
}
