//! The chains on a GPU, beside the same machine's CPU.

use serde_json::Value;

use crate::{answers, row, taquin, timed};

/// A run is given as many trials as the device should take so long over.
const RUN_SECONDS: f64 = 8.0;
const MOST_TRIALS: f64 = 1e7;

/// The blind solve is left out on a device that would take over five minutes.
const BLIND_SOLVE_RATE: f64 = 1e11;
const BLIND_SOLVE: &str = "solve 7 13 12 6 10 8 5 15 0 9 2 1 4 14 3 11 --method walk --history 1 --restart-after 1e6 \
    --max-steps none --seed 1227469556 --device gpu --format json --moves none";

/// The report of an experiment, and the seconds that its process took.
fn experiment(options: &str, instructions: &str) -> (Value, f64) {
    let (report, seconds) =
        timed(taquin(&format!("experiment --format json {options}")).env("TAQUIN_SIMD", instructions));
    (answers(&report).remove(0), seconds)
}

fn of_arm(report: &Value, field: &str) -> f64 {
    report["arms"][0][field].as_f64().expect("an arm has this number")
}

pub fn run() {
    let (report, seconds) = experiment("--size 3x3 --trials 1000 --device gpu", "");
    row("The device", report["device"].as_str().expect("the device is named"), "");
    row("1,000 trials of Metropolis on 3x3, mostly start-up", &format!("{seconds:.2} s"), "");

    let mut walk_rate = 0.0_f64;
    for (name, options, trial_steps, target) in [
        ("Walk, history 0, 4x4", "--size 4x4 --history 0 --max-steps 1e6", 1e6, "4e11, towards 1e12"),
        ("Walk, history 1, 4x4", "--size 4x4 --history 1 --max-steps 1e6", 1e6, "4e11, towards 1e12"),
        ("Walk, history 1, 5x5", "--size 5x5 --history 1 --max-steps 1e6", 1e6, ""),
        ("Metropolis, 4x4", "--size 4x4", 6.9e4, "1e11"),
        ("Metropolis, 5x5", "--size 5x5", 3.2e6, ""),
        ("Fitted energy, 4x4", "--size 4x4 --energy fitted-4x4", 2.7e3, ""),
        ("Fitted energy, 5x5", "--size 5x5 --energy fitted-5x5", 9.1e3, ""),
    ] {
        // Steps a second on the clock, in a run that is cut short. A CPU's seconds are summed over its threads.
        let probe = |more: &str, instructions: &str| {
            let (report, _) = experiment(&format!("{options} --trials 1e6 --time-limit 0.5s {more}"), instructions);
            of_arm(&report, "total_steps") / of_arm(&report, "cpu_seconds")
        };
        let cores = taquin::Budget::default().threads() as f64;
        let vector = probe("", "") * cores;
        let plain = probe("--threads 1", "scalar");
        let trials = (probe("--device gpu", "") * RUN_SECONDS / trial_steps).min(MOST_TRIALS).ceil();
        let (report, seconds) = experiment(&format!("{options} --trials {trials} --device gpu"), "");
        let steps = of_arm(&report, "total_steps");
        let rate = steps / of_arm(&report, "cpu_seconds");
        let whole = steps / seconds;
        let measured = format!(
            "{rate:.2e} steps/s over {trials} trials, {whole:.2e} as a whole process; \
             {vector:.2e} on {cores} cores; {plain:.2e} on the plain engine"
        );
        row(name, &measured, target);
        if name.starts_with("Walk") {
            walk_rate = walk_rate.max(rate);
        }
    }

    if walk_rate > BLIND_SOLVE_RATE {
        let (answer, seconds) = timed(&mut taquin(BLIND_SOLVE));
        let answer = &answers(&answer)[0];
        assert_eq!((&answer["try"], &answer["steps"]), (&29_109_971.into(), &29_109_971_821_476_u64.into()));
        row("The recorded blind solve, from try 0", &format!("{seconds:.1} s"), "75 s");

        for size in ["4x4", "5x5"] {
            let tune = |device: &str| {
                timed(&mut taquin(&format!("tune --size {size} --seed 1 --format csv --device {device}")))
            };
            let ((gpu_trials, on_gpu), (cpu_trials, on_cpu)) = (tune("gpu"), tune("cpu"));
            assert!(gpu_trials == cpu_trials, "the two fits differ");
            row(&format!("`tune --size {size}`"), &format!("{on_gpu:.1} s; {on_cpu:.1} s on the CPU"), "");
        }
    }
}
