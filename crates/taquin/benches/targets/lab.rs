//! The built-in studies, `analyze` and `tune`.

use crate::{answers, median_of, row, scratch, taquin, timed};

pub fn run() {
    for study in ["history", "metropolis"] {
        let seconds = timed(taquin(&format!("experiment {study} --overwrite --report")).arg(scratch("study.html"))).1;
        row(&format!("`experiment {study}`, with its report"), &format!("{seconds:.1} s"), "20 s");
    }
    for (size, runs, target) in [("3x3", 5, "0.3 s"), ("5x2", 1, "10 s"), ("4x4", 3, "2 s, within 2% of 2.98e13")] {
        let analyze = || timed(&mut taquin(&format!("analyze --size {size} --method walk --format json")));
        let mean = answers(&analyze().0)[0]["mean_steps"].as_f64();
        let seconds = median_of(runs, || analyze().1);
        row(
            &format!("`analyze`, the walk on {size}"),
            &format!("{seconds:.2} s, {:.4e} steps", mean.unwrap_or(f64::NAN)),
            target,
        );
    }
    for (size, target) in [("4x4", "3,000 in 60 s"), ("5x5", "10,000 in 300 s")] {
        let (report, seconds) = timed(&mut taquin(&format!("tune --size {size} --format json")));
        let report = &answers(&report)[0];
        let fitted = report["arms"].as_array().and_then(|arms| arms.last()).expect("the fit is the last arm");
        let [mean, error, steps, cpu] = ["mean_steps", "se_steps", "total_steps", "cpu_seconds"]
            .map(|key| fitted[key].as_f64().unwrap_or(f64::NAN));
        row(
            &format!("`tune --size {size}`"),
            &format!("{mean:.0} ± {error:.0} steps, in {seconds:.0} s; {:.2} G steps/s a core", steps / cpu / 1e9),
            target,
        );
    }
}
