//! The textbook searches, and the multi-tile metric.

use crate::optimal::{baseline, run_baseline};
use crate::{Bench, answers, median_of, row, scrambles, taquin, timed};

pub fn run(bench: &Bench) {
    let seconds =
        median_of(21, || timed(&mut taquin("solve 8 6 7 2 5 4 3 0 1 --method astar --heuristic linear-conflict")).1);
    row(
        "A* with linear conflict on the hardest 3x3 board, whole process",
        &format!("{:.1} ms", seconds * 1e3),
        "100x `slidingpuzzle`",
    );

    // A search that meets its limit exits with 3, so its status is not checked.
    let mut command = taquin("solve --method idastar --threads 1 --time-limit 0.3s --format json");
    let output = command.arg(scrambles("--size 4x4 --count 20")).output().expect("the program starts").stdout;
    let searches = answers(&String::from_utf8_lossy(&output));
    let [nodes, seconds] =
        ["nodes", "seconds"].map(|key| searches.iter().filter_map(|answer| answer[key].as_f64()).sum::<f64>());
    row(
        "IDA* with Manhattan distance on 4x4",
        &format!("{:.0} M nodes/s", nodes / seconds / 1e6),
        "100 M, where the baseline makes 17 M",
    );

    timed(&mut taquin("tables clear"));
    let seconds = timed(&mut taquin("tables build --size 4x4 --metric multi --threads 2")).1;
    row("`tables build --size 4x4 --metric multi`, two threads", &format!("{seconds:.1} s"), "10 s");
    let (Some(boards), Some(baseline)) = (bench.data("korf100.txt"), baseline(bench, 4)) else { return };
    let theirs = median_of(3, || run_baseline(&baseline, &boards)[100]);
    row(
        "The baseline on Korf's 100 boards",
        &format!("{theirs:.2} s, {:.0} M nodes/s", run_baseline(&baseline, &boards)[101] / theirs / 1e6),
        "",
    );
    let ours =
        median_of(3, || timed(taquin("solve --method optimal --metric multi --goal first --threads 1").arg(&boards)).1);
    row(
        "Korf's 100 boards in multi-tile moves",
        &format!("{ours:.2} s, {:.1} times the baseline's time", ours / theirs),
        "at most 13",
    );
}
