//! Short solutions of large boards, on two threads, each set from an empty cache.

use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::{Bench, answers, row, scrambles, scratch, taquin, timed};

/// The answers, and the most time that any took as a share of the limit.
fn solve(boards: &Path, seconds: f64) -> (Vec<Value>, String) {
    timed(&mut taquin("tables clear"));
    let output =
        timed(taquin(&format!("solve --threads 2 --moves none --format json --time-limit {seconds}")).arg(boards)).0;
    let answers = answers(&output);
    let longest = answers.iter().filter_map(|answer| answer["seconds"].as_f64()).fold(0.0, f64::max);
    let note = format!("on {} boards, at most {longest:.2} s each", answers.len());
    (answers, note)
}

fn total(answers: &[Value], field: &str) -> f64 {
    answers.iter().map(|answer| answer[field].as_f64().expect("every answer has it")).sum()
}

/// All moves over all taxicab distance, and a note on the run.
pub fn ratio(boards: &Path, seconds: f64) -> (f64, String) {
    let taxicab = total(&answers(&timed(taquin("check --format json").arg(boards)).0), "taxicab");
    let (answers, note) = solve(boards, seconds);
    (total(&answers, "length") / taxicab, note)
}

pub fn run(bench: &Bench) {
    for (set, seconds, target) in [
        ("deepcubea-5x5", 2.0, "optimal + 0.3"),
        ("deepcubea-6x6", 10.0, "DeepCubeA's"),
        ("deepcubea-7x7", 10.0, "DeepCubeA's"),
    ] {
        let Some(all) = bench.data(&format!("{set}.txt")) else { continue };
        let first: String =
            fs::read_to_string(all).expect("the set is there").split_inclusive('\n').take(bench.boards).collect();
        fs::write(scratch("boards.txt"), first).expect("the scratch folder is writable");
        let (answers, note) = solve(&scratch("boards.txt"), seconds);
        let count = answers.len() as f64;
        let theirs = bench.lengths(set)[..answers.len()].iter().sum::<u64>() as f64;
        let measured = format!("{:.2} moves against {:.2}, {note}", total(&answers, "length") / count, theirs / count);
        row(&format!("{set}, {seconds} s"), &measured, target);
    }
    let few = bench.boards.min(2);
    for (side, seconds, count, target) in [
        (7, 2.0, bench.boards, "1.45"),
        (10, 2.0, bench.boards, "1.60"),
        (20, 10.0, few, "3.0, towards 2.0"),
        (50, 10.0, few, "3.0, towards 2.0"),
        (100, 10.0, few, "3.0, towards 2.0"),
        (1000, 60.0, 1, "3.5"),
    ] {
        let (ratio, note) = ratio(&scrambles(&format!("--size {side} --count {count}")), seconds);
        let measured = format!("{ratio:.3} x taxicab, {note}");
        row(&format!("Uniform {side}x{side}, {seconds} s"), &measured, target);
    }
}
