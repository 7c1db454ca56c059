//! Every feature through each interface that has it, with its time and peak memory.

mod job;
mod library;
mod server;

use std::ffi::OsStr;
use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use self::job::{Feature, Job};
pub use self::library::run_job;
pub use self::server::run_under_load;
use crate::{Bench, ROOT, header, scratch, taquin, timed, with_cache};

/// A feature, the sizes of its boards, its options, and how many boards or trials: a few, as usual, and ten times that.
const CASES: &[(Feature, &str, &str, &[usize])] = &[
    (Feature::Scramble, "4x4", "", &[1, 1000, 1_000_000]),
    (Feature::Scramble, "7x3", "goal=snail", &[100_000]),
    (Feature::Scramble, "1000x1000", "", &[1]),
    (Feature::Scramble, "4x4", "distance=30", &[1, 1000]),
    (Feature::Check, "4x4", "", &[1, 1000, 100_000, 1_000_000]),
    (Feature::Check, "3x3 5x2 4x4 3x7 10x10", "", &[100_000]),
    (Feature::Check, "1000x1000", "", &[1]),
    (Feature::Replay, "10x10", "", &[1]),
    (Feature::Replay, "300x300", "", &[1]),
    (Feature::Solve, "3x3", "", &[1, 1000, 100_000, 1_000_000]),
    (Feature::Solve, "4x4", "", &[1, 1000, 10_000]),
    (Feature::Solve, "4x4", "goal=snail", &[1000]),
    (Feature::Solve, "5x3", "goal=first", &[1000]),
    (Feature::Solve, "2x2 3x3 5x2 3x4 4x4 2x6", "", &[1000, 10_000]),
    (Feature::Solve, "3x3", "metric=multi", &[100_000]),
    (Feature::Solve, "4x4", "metric=multi", &[1, 100]),
    (Feature::Solve, "10x10", "", &[1]),
    (Feature::Solve, "20x3", "goal=snail", &[1]),
    (Feature::Solve, "4x4", "method=construct", &[100_000]),
    (Feature::Solve, "20x20", "method=construct", &[1000]),
    (Feature::Solve, "300x300", "method=construct", &[1]),
    (Feature::Solve, "3x3", "method=bfs", &[100]),
    (Feature::Solve, "3x3", "method=astar heuristic=linear-conflict", &[1, 1000, 10_000]),
    (Feature::Solve, "3x4", "method=idastar heuristic=walking-distance", &[100]),
    (Feature::Solve, "4x4", "method=greedy", &[100]),
    (Feature::Solve, "3x3", "method=walk history=1", &[1, 100]),
    (Feature::Solve, "4x4", "method=metropolis", &[1, 100, 1000]),
    (Feature::Solve, "5x5", "method=metropolis energy=fitted-5x5", &[1000]),
    (Feature::Shorten, "4x4", "", &[1]),
    (Feature::Shorten, "30x30", "", &[1]),
    (Feature::Shorten, "200x200", "", &[1]),
    (Feature::Experiment, "3x3", "method=walk history=1", &[10, 1000, 10_000]),
    (Feature::Experiment, "4x4", "method=metropolis", &[1000, 10_000]),
    (Feature::Experiment, "5x3", "goal=snail method=metropolis cooling=geometric", &[10_000]),
    (Feature::Experiment, "4x4", "method=metropolis energy=fitted-4x4", &[100_000]),
    (Feature::Analyze, "3x3", "method=walk", &[1]),
    (Feature::Analyze, "4x2", "method=metropolis", &[1]),
    (Feature::Analyze, "3x3", "method=walk history=1", &[1]),
    (Feature::Analyze, "10x10", "method=walk", &[1]),
    (Feature::Tune, "3x2", "", &[1]),
    (Feature::Picture, "4x4", "", &[1]),
    (Feature::Picture, "100x100", "", &[1]),
    (Feature::Animation, "4x4", "", &[1]),
    (Feature::Animation, "10x10", "", &[1]),
];

/// A job is repeated until it has taken so long, up to `MOST_RUNS` times, and the median is reported.
const SECONDS_OF_RUNS: f64 = 1.0;
const MOST_RUNS: usize = 9;

/// Seconds, and the peak resident memory in kibibytes.
type Cost = (f64, f64);

/// Runs a command under GNU `time`. Returns its output, the seconds that it took, and its peak memory.
fn measured(program: impl AsRef<OsStr>, arguments: &[String], output: Stdio) -> (String, Cost) {
    let mut command = Command::new("time");
    command.args(["-f", "%M", "-o"]).arg(scratch("peak")).arg(program).args(arguments).stdout(output);
    let (output, seconds) = timed(with_cache(&mut command));
    let peak = fs::read_to_string(scratch("peak")).ok().and_then(|peak| peak.trim().parse().ok());
    (output, (seconds, peak.expect("GNU time writes the peak")))
}

/// The whole process, with its output thrown away.
fn through_command_line(job: &Job) -> Option<Cost> {
    Some(measured(env!("CARGO_BIN_EXE_taquin"), &job.arguments(), Stdio::null()).1)
}

/// A program that is given the job as JSON, and prints the seconds that its calls took, or nothing if it has none.
fn through_program(program: impl AsRef<OsStr>, first: &str, job: &Job) -> Option<Cost> {
    let job = serde_json::to_string(job).expect("a job is JSON");
    let (seconds, (_, peak)) = measured(program, &[first.to_owned(), job], Stdio::piped());
    Some((seconds.trim().parse().ok()?, peak))
}

fn cell(measure: impl Fn() -> Option<Cost>) -> String {
    let mut costs: Vec<Cost> = Vec::new();
    while costs.len() < MOST_RUNS && costs.iter().map(|cost| cost.0).sum::<f64>() < SECONDS_OF_RUNS {
        let Some(cost) = measure() else { return String::new() };
        costs.push(cost);
    }
    costs.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (seconds, peak) = costs[(costs.len() - 1) / 2];
    let time = match seconds {
        ..0.01 => format!("{:.1} ms", seconds * 1e3),
        ..1.0 => format!("{:.0} ms", seconds * 1e3),
        _ => format!("{seconds:.1} s"),
    };
    format!("{time}, {:.0} MB", peak * 1024e-6)
}

pub fn run(bench: &Bench) {
    header(&["Work", "Count", "Command line", "Rust", "Python", "Server"]);
    timed(&mut taquin("tables clear"));
    let this_program = std::env::current_exe().expect("the benchmark has a path");
    let script = Path::new(ROOT).join("python/benches/job.py");
    for &(feature, sizes, options, counts) in CASES {
        let work = format!("{feature:?} {sizes} {options}");
        for &count in counts.iter().filter(|_| work.contains(&bench.only)) {
            let job = Job::new(feature, sizes, options, count);
            if job.needs_tables() {
                through_command_line(&job);
            }
            let cells = [
                cell(|| through_command_line(&job)),
                cell(|| through_program(&this_program, "--job", &job)),
                cell(|| through_program(bench.python.as_ref()?, script.to_str()?, &job)),
                cell(|| server::through(&job)),
            ];
            println!("| {} | {count} | {} |", work.trim(), cells.join(" | "));
        }
    }
}
