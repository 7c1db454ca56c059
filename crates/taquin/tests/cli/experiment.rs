use super::*;

#[test]
fn a_list_makes_arms_whose_summary_follows_from_the_raw_trials() {
    let line = "experiment --size 3x2 --method walk --history 0,1 --trials 500 --seed 1 --format";
    let (report, csv) = (taquin(&format!("{line} json")).json(), taquin(&format!("{line} csv")).out);
    for arm in report["arms"].as_array().unwrap() {
        let rows = csv.lines().filter(|row| row.starts_with(arm["name"].as_str().unwrap()));
        let mut steps: Vec<f64> = rows.map(|row| row.split(',').nth(3).unwrap().parse().unwrap()).collect();
        steps.sort_by(f64::total_cmp);
        assert_eq!((steps.len(), &arm["solved"]), (500, &500.into()));
        assert_eq!(arm["mean_steps"], steps.iter().sum::<f64>() / 500.0);
        assert_eq!(arm["median_steps"], (steps[249] + steps[250]) / 2.0);
    }
    let comparison = &report["comparisons"][0];
    assert_eq!((&comparison["a"], &comparison["b"]), (&"walk history=0".into(), &"walk history=1".into()));
    assert!(comparison["ratio"].as_f64().unwrap() > 2.5 && comparison["p_one_tailed"].as_f64().unwrap() < 1e-9);
}

#[test]
fn stuck_and_capped_trials_are_counted_and_never_averaged() {
    let ran = taquin("experiment --size 3x2 --history 1,3 --max-steps 500 --trials 400 --seed 1 --format json");
    let report = ran.json();
    let (capped, stuck) = (&report["arms"][0], &report["arms"][1]);
    let count = |arm: &Value, key: &str| arm[key].as_f64().unwrap();
    assert_eq!(ran.status, 0);
    assert!(count(capped, "limit") > 0.0 && count(stuck, "stuck") > 100.0);
    assert_eq!(stuck["stuck_at"]["corner"], stuck["stuck"]);
    for arm in [capped, stuck] {
        assert_eq!(count(arm, "solved") + count(arm, "stuck") + count(arm, "limit"), 400.0);
        assert!(arm["mean_steps"].is_null() && arm["se_steps"].is_null());
        assert_eq!(arm["steps_per_success"], count(arm, "total_steps") / count(arm, "solved"));
    }
    assert!(report["comparisons"][0]["t"].is_null() && report["comparisons"][0]["p_one_tailed"].is_null());
}

#[test]
fn trials_are_the_same_on_every_instruction_set_and_thread_count() {
    let line = "experiment --size 3x3 --method walk,metropolis --history 0,1 --trials 300 --max-steps 50000 --seed 9";
    let run = |set: &str, threads: u32| {
        finish(command(&format!("{line} --format csv --threads {threads}")).env("TAQUIN_SIMD", set), "").out
    };
    let plain = run("scalar", 1);
    assert_eq!(plain.lines().count(), 901);
    for (set, threads) in [("sse4.2", 2), ("neon", 1), ("avx2", 3), ("avx512", 2)] {
        assert!(run(set, threads) == plain, "{set}");
    }
}

#[test]
fn trial_0_from_a_given_board_is_what_solve_runs() {
    let options = "'8 6 7/2 5 4/3 0 1' --method metropolis --beta 1.1 --seed 5 --format json";
    let report = taquin(&format!("experiment {options} --trials 1")).json();
    assert_eq!(report["arms"][0]["total_steps"], taquin(&format!("solve {options}")).json()["steps"]);
}

#[test]
fn the_table_names_the_arms_and_the_seed() {
    let out = taquin("experiment --size 2x2 --hastings on,off --seed 3").out;
    assert!(
        ["seed 3", "In every arm: metropolis", "hastings on", "hastings off", "Welch"]
            .iter()
            .all(|text| out.contains(text))
    );
}

#[test]
fn a_design_that_cannot_run_is_refused() {
    assert_refused("experiment", "--size");
    assert_refused("experiment --size 1x1", "1x1");
    assert_refused("experiment --size 3x3 --trials 0", "trials");
    assert_refused("experiment --size 3x3 --trials 1e12", "trials");
    assert_refused("experiment --size 3x3 --history 1,1", "twice");
    assert_eq!(taquin("experiment '2 1/3 0'").status, 1);
}
