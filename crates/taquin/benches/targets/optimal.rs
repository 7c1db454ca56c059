//! Shortest solutions, and the tables.

use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

use crate::{Bench, answers, median_of, row, scrambles, scratch, taquin, timed};

const SOLVE: &str = "solve --method optimal --goal first --time-limit none --format json";

fn clear() {
    timed(&mut taquin("tables clear"));
}

/// The lengths, and the seconds for the whole process.
fn solve(boards: &Path, threads: usize) -> (Vec<u64>, f64) {
    let (output, seconds) = timed(taquin(&format!("{SOLVE} --threads {threads}")).arg(boards));
    (answers(&output).iter().map(|answer| answer["length"].as_u64().expect("it was solved")).collect(), seconds)
}

/// What the baseline prints: each length, then its seconds of search, then its nodes.
pub fn run_baseline(program: &Path, boards: &Path) -> Vec<f64> {
    let input = File::open(boards).expect("the boards are there");
    let output = timed(Command::new(program).arg(scratch("baseline-tables")).stdin(input)).0;
    output.split_whitespace().map(|number| number.parse().expect("it prints numbers")).collect()
}

/// Times a set on one thread, beside the baseline's search time if there is a baseline. The lengths must agree.
fn race(work: &str, boards: &Path, baseline: Option<&Path>, runs: usize, target: &str) {
    let mut lengths = Vec::new();
    let ours = median_of(runs, || {
        let seconds;
        (lengths, seconds) = solve(boards, 1);
        seconds
    });
    let ratio = baseline.map(|program| {
        let theirs = median_of(runs.min(3), || {
            let numbers = run_baseline(program, boards);
            assert!(
                numbers.iter().zip(&lengths).all(|(&theirs, &ours)| theirs == ours as f64),
                "{work}: the lengths differ"
            );
            numbers[lengths.len()]
        });
        format!(", {:.1}x the baseline's {theirs:.2} s", theirs / ours)
    });
    row(work, &format!("{ours:.2} s{}", ratio.unwrap_or_default()), target);
}

fn build(size: &str, target: &str) {
    clear();
    let (files, seconds) = timed(&mut taquin(&format!("tables build --size {size} --threads 2 --format json")));
    let bytes: f64 = answers(&files).iter().filter_map(|file| file["bytes"].as_f64()).sum();
    row(
        &format!("`tables build --size {size}`, two threads"),
        &format!("{seconds:.1} s, {:.0} MB", bytes / 1e6),
        target,
    );
}

fn two_threads(work: &str, boards: &Path, runs: usize) {
    let ratio = median_of(runs, || solve(boards, 1).1 / solve(boards, 2).1);
    row(&format!("Two threads, {work}"), &format!("{ratio:.2}x one"), "1.8x");
}

pub fn baseline(bench: &Bench, side: usize) -> Option<std::path::PathBuf> {
    let flags = format!("-O3 -march=native -std=c++20 -Wno-stringop-overflow -DSIDE={side}");
    bench.baseline("c++", "ida.cpp", &flags, &format!("ida{side}"))
}

pub fn run_4x4(bench: &Bench) {
    let one_board = |is_cold: bool| {
        let seconds = median_of(21, || {
            is_cold.then(clear);
            solve(&scrambles("--size 4x4 --goal first"), 1).1
        });
        format!("{:.0} ms", seconds * 1e3)
    };
    row("One 4x4 board, empty cache", &one_board(true), "300 ms");
    if let Some(korf) = bench.data("korf100.txt") {
        let seconds = median_of(5, || {
            clear();
            let (lengths, seconds) = solve(&korf, 1);
            assert_eq!(lengths, bench.lengths("korf100"));
            seconds
        });
        row("korf100, empty cache", &format!("{seconds:.2} s"), "1.0 s");
    }
    build("4x4", "20 s, 1 GB");
    row("One 4x4 board, with tables", &one_board(false), "20 ms");
    let baseline = baseline(bench, 4);
    race("1,000 uniform 4x4 boards", &scrambles("--size 4x4 --goal first --count 1000"), baseline.as_deref(), 5, "10x");
    if let Some(hardest) = bench.data("hardest-4x4.txt") {
        race("hardest-4x4", &hardest, baseline.as_deref(), 1, "10x");
    }
    two_threads("5,000 4x4 boards", &scrambles("--size 4x4 --goal first --count 5000"), 3);

    // Every board turns up in so many scrambles, but for odds of one in a million.
    let many = fs::read_to_string(scrambles("--size 3x3 --goal first --count 5e6")).expect("the boards are there");
    let distinct: std::collections::BTreeSet<&str> = many.split_inclusive('\n').collect();
    assert_eq!(distinct.len(), 181_440);
    fs::write(scratch("all-3x3.txt"), distinct.into_iter().collect::<String>())
        .expect("the scratch folder is writable");
    let seconds = median_of(5, || timed(taquin(&format!("{SOLVE} --threads 1")).arg(scratch("all-3x3.txt"))).1);
    row("All 181,440 3x3 boards", &format!("{seconds:.2} s"), "0.5 s");
}

pub fn run_5x5(bench: &Bench) {
    build("5x5", "3 min, 4 GB");
    let Some(easy) = bench.data("korf-felner-easy10.txt") else { return };
    race("korf-felner-easy10", &easy, baseline(bench, 5).as_deref(), 1, "20x");
    let seventh = fs::read_to_string(easy).expect("the boards are there").lines().nth(6).map(str::to_owned);
    fs::write(scratch("one-5x5.txt"), seventh.expect("there are ten")).expect("the scratch folder is writable");
    two_threads("one 5x5 board", &scratch("one-5x5.txt"), 3);
}
