//! The two chains, start-up, and reading and scrambling.

use std::path::PathBuf;
use std::process::Command;

use crate::{Bench, answers, median_of, row, scrambles, taquin, timed};

/// Steps a second of an experiment, over the whole process.
fn rate(instructions: &str, options: &str) -> f64 {
    let (report, seconds) =
        timed(taquin(&format!("experiment --format json {options}")).env("TAQUIN_SIMD", instructions));
    answers(&report)[0]["arms"][0]["total_steps"].as_f64().expect("an arm has steps") / seconds
}

pub fn baseline(bench: &Bench) -> Option<PathBuf> {
    bench.baseline("cc", "chains.c", "-O3 -march=native -lm", "chains")
}

pub fn run(bench: &Bench) {
    let baseline = baseline(bench);
    let baseline_rate = |chain: &str| {
        let program = baseline.as_ref()?;
        let rate = || timed(Command::new(program).args([chain, "200000000"])).0.lines().next()?.parse().ok();
        Some(median_of(3, || rate().expect("the baseline prints its rate")))
    };
    let billions = |rate: f64| format!("{:.2} G steps/s", rate / 1e9);
    // Trials on 3x3, 4x4 and 5x5. The walk cannot finish the larger two, so it is capped.
    for (name, chain, options, trials, targets) in [
        ("Walk, history 0", "walk", "--history 0 --max-steps 1e6", [20_000, 10_000, 10_000], ["20x", "8x"]),
        ("Walk, history 1", "walk", "--history 1 --max-steps 1e6", [40_000, 10_000, 10_000], ["20x", "8x"]),
        ("Metropolis", "metropolis", "", [500_000, 50_000, 3000], ["10x", "4x"]),
    ] {
        let rate = |set: &str, side: usize, threads: usize| {
            rate(
                set,
                &format!("--method {chain} {options} --size {side} --trials {} --threads {threads}", trials[side - 3]),
            )
        };
        let baseline = baseline_rate(chain);
        let rates = ["avx512", "avx2"].map(|set| median_of(3, || rate(set, 4, 1)));
        for ((set, rate), target) in ["AVX-512", "AVX2"].into_iter().zip(rates).zip(targets) {
            let ratio =
                baseline.map(|baseline| format!(", {:.1}x the baseline's {}", rate / baseline, billions(baseline)));
            row(&format!("{name}, 4x4, {set}"), &(billions(rate) + &ratio.unwrap_or_default()), target);
        }
        // The speed of a shared machine drifts, so a ratio is taken from runs side by side.
        let on_two = median_of(3, || rate("avx512", 4, 2) / rate("avx512", 4, 1));
        row(&format!("{name}, two threads"), &format!("{on_two:.2}x one"), "1.8x");
        for side in [3, 5] {
            let ratio = median_of(3, || rate("avx512", side, 1)) / rates[0];
            row(&format!("{name}, {side}x{side}"), &format!("{ratio:.2} of the 4x4 rate"), "0.5");
        }
    }

    let baseline = baseline_rate("metropolis");
    for (name, options) in [
        ("`--energy fitted-4x4`", "--energy fitted-4x4 --trials 500000"),
        ("`--energy fitted`", "--energy fitted --trials 500000"),
        ("`--cooling linear`", "--cooling linear --trials 30000"),
        ("Cooling all the way", "--cooling linear --cooling-steps 1e5 --max-steps 1e5 --trials 5000"),
        ("Tempering", "--method tempering --beta 1.6 --trials 500"),
    ] {
        let rate = median_of(3, || rate("avx512", &format!("{options} --size 4x4 --threads 1")));
        let ratio = baseline.map(|baseline| format!(", {:.1}x the baseline", rate / baseline));
        row(
            &format!("{name}, 4x4"),
            &(billions(rate) + &ratio.unwrap_or_default()),
            if name == "Tempering" { "" } else { "12x" },
        );
    }

    let small = median_of(21, || timed(&mut taquin("solve 8 6 7 2 5 4 3 0 1 --method metropolis")).1);
    row("One 3x3 board by Metropolis, whole process", &format!("{:.1} ms", small * 1e3), "10 ms");
    let seconds = timed(&mut taquin("scramble --size 4x4 --count 1e6")).1;
    row("Scrambling a million 4x4 boards", &format!("{seconds:.2} s"), "about 1 s");
    let seconds = timed(taquin("check").arg(scrambles("--size 4x4 --count 1e6"))).1;
    row("Reading and checking them", &format!("{seconds:.2} s"), "about 1 s");
}
