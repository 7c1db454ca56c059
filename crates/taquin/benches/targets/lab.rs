//! The built-in studies, `analyze`, `sample`, the fitted energy and `tune`.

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
    let seconds = timed(&mut taquin("analyze --size 3x3 --method metropolis")).1;
    row("`analyze`, Metropolis on 3x3", &format!("{seconds:.1} s"), "");
    for options in ["--size 3x3 --steps 1e6", "--size 4x4 --steps 1e7 --thin 1e4 --chains 256"] {
        let seconds = timed(&mut taquin(&format!("sample {options}"))).1;
        row(&format!("`sample {options}`, with its diagnostics"), &format!("{seconds:.1} s"), "");
    }
    for (size, trials, target) in
        [("4x4", 50_000, "1,500"), ("5x5", 20_000, "5,000"), ("8x8", 2000, "200,000"), ("10x10", 500, "all solved")]
    {
        let report =
            timed(&mut taquin(&format!("experiment --size {size} --energy fitted --trials {trials} --format json"))).0;
        let arm = &answers(&report)[0]["arms"][0];
        let [mean, error] = ["mean_steps", "se_steps"].map(|key| arm[key].as_f64().unwrap_or(f64::NAN));
        row(
            &format!("`--energy fitted`, {size}"),
            &format!("{mean:.0} ± {error:.0} steps; {} of {trials} solved", arm["solved"]),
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
