//! Short solutions of large boards, on two threads unless a row says otherwise, each set from an empty cache.

mod light;

use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::{Bench, answers, row, scrambles, scratch, taquin, timed};

/// The answers, and a note of their number and of the longest time that any took.
fn solve(boards: &Path, options: &str) -> (Vec<Value>, String) {
    timed(&mut taquin("tables clear"));
    let answers = answers(&timed(taquin(&format!("solve --moves none --format json {options}")).arg(boards)).0);
    let longest = answers.iter().filter_map(|answer| answer["seconds"].as_f64()).fold(0.0, f64::max);
    let note = format!("on {} boards, at most {longest:.2} s each", answers.len());
    (answers, note)
}

fn total(answers: &[Value], field: &str) -> f64 {
    answers.iter().map(|answer| answer[field].as_f64().expect("every answer has it")).sum()
}

fn mean_length(answers: &[Value]) -> f64 {
    total(answers, "length") / answers.len() as f64
}

/// All moves of a metric over all taxicab distance, and a note on the run.
pub fn ratio(boards: &Path, metric: &str, seconds: f64) -> (f64, String) {
    let taxicab = total(&answers(&timed(taquin("check --format json").arg(boards)).0), "taxicab");
    let (answers, note) = solve(boards, &format!("--threads 2 --metric {metric} --time-limit {seconds}"));
    (total(&answers, "length") / taxicab, note)
}

pub fn run(bench: &Bench) {
    run_published(bench);
    let few = bench.boards.min(2);
    for (side, seconds, count, target) in [
        (10, 2.0, bench.boards.div_ceil(4), "1.28"),
        (20, 10.0, few, ""),
        (50, 10.0, few, "1.85"),
        (100, 10.0, few, "2.0"),
        (1000, 60.0, 1, "3.5"),
    ] {
        let (ratio, note) = ratio(&scrambles(&format!("--size {side} --count {count}")), "single", seconds);
        row(&format!("Uniform {side}x{side}, {seconds} s"), &format!("{ratio:.3} x taxicab, {note}"), target);
    }
    run_multi_tile(bench);
    light::run(bench);
}

fn run_published(bench: &Bench) {
    for (set, seconds, threads, count, target) in [
        ("deepcubea-5x5", 0.2, 1, bench.boards, "the optimum + 0.2"),
        ("deepcubea-6x6", 0.1, 2, bench.boards, "towards DeepCubeA's"),
        ("deepcubea-6x6", 0.5, 2, bench.boards, "DeepCubeA's"),
        ("deepcubea-7x7", 0.1, 2, bench.boards, "towards DeepCubeA's"),
        ("deepcubea-7x7", 0.5, 2, bench.boards, "DeepCubeA's"),
        ("deepcubea-7x7", 10.0, 2, bench.boards.div_ceil(4), "2.5% under DeepCubeA's"),
    ] {
        let Some(all) = bench.data(&format!("{set}.txt")) else { continue };
        let first: String =
            fs::read_to_string(all).expect("the set is there").split_inclusive('\n').take(count).collect();
        fs::write(scratch("boards.txt"), first).expect("the scratch folder is writable");
        let (answers, note) = solve(&scratch("boards.txt"), &format!("--threads {threads} --time-limit {seconds}"));
        let theirs = bench.lengths(set)[..answers.len()].iter().sum::<u64>() as f64 / answers.len() as f64;
        let measured = format!("{:.2} moves against {theirs:.2}, {note}", mean_length(&answers));
        row(&format!("{set}, {seconds} s, {threads} threads"), &measured, target);
    }
}

fn run_multi_tile(bench: &Bench) {
    let count = bench.boards.div_ceil(5);
    for side in [5, 7, 10] {
        let boards = scrambles(&format!("--size {side} --count {count}"));
        let (found, note) = solve(&boards, "--threads 2 --metric multi --time-limit 2");
        // What a search in single-tile moves gives, counted in multi-tile ones.
        let single = timed(taquin("solve --threads 2 --time-limit 2 --format json").arg(&boards)).0;
        fs::write(scratch("solutions.json"), single).expect("the scratch folder is writable");
        let mut recount = taquin("check --metric multi --format json --solution");
        let recounted = mean_length(&answers(&timed(recount.arg(scratch("solutions.json")).arg(&boards)).0));
        let measured = format!("{:.1} moves against {recounted:.1} recounted, {note}", mean_length(&found));
        row(&format!("Multi-tile, uniform {side}x{side}, 2 s"), &measured, "20% fewer, towards 25%");
    }
    let boards = scrambles(&format!("--size 4 --count {count}"));
    let [beam, optimal] =
        ["beam", "optimal"].map(|method| solve(&boards, &format!("--metric multi --method {method}")));
    let measured = format!("{:.2} moves against {:.2}, {}", mean_length(&beam.0), mean_length(&optimal.0), beam.1);
    row("Multi-tile, uniform 4x4, the beam alone", &measured, "the optimum + 2%");
}
