//! What a report tells a reader, and sweeps.

use std::fs;

use super::*;

fn prose(line: &str) -> String {
    taquin(line).out.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn a_report_opens_with_its_answer_and_names_arms_by_what_differs() {
    let text = prose("experiment --size 3x2 --history 0,1,2 --trials 4000 --seed 1");
    let opening = "An experiment on 3x2 History 1 needs 3.";
    assert!(
        text.starts_with(opening) && text.contains("fewer moves than no history. It is equal to history 2."),
        "{text}"
    );
    assert!(text.contains("history 1 history 2 equal") && text.contains("Bryn Mawr"), "{text}");
}

#[test]
fn one_chain_under_two_names_never_has_a_winner() {
    let reports = (0..60)
        .map(|seed| taquin(&format!("experiment --size 3x2 --history 1,2 --trials 30 --seed {seed} --format json")));
    let comparisons: Vec<Value> = reports.map(|ran| ran.json()["comparisons"][0].take()).collect();
    assert!(comparisons.iter().any(|each| each["p_two_tailed"].as_f64().unwrap() < 0.05));
    assert!(comparisons.iter().all(|each| each["equal"] == true && each["better"].is_null()));
}

#[test]
fn lengths_that_are_the_same_on_every_board_are_equal() {
    let text = prose("experiment --size 3x2 --method astar,bfs --trials 20 --seed 1");
    assert!(text.contains("equally long") && text.contains("astar bfs equal"), "{text}");
}

#[test]
fn a_limit_that_decides_is_named_and_a_trap_is_told_from_one() {
    let text = prose("experiment --size 3x3 --history 1,7 --when-stuck forget --max-steps 1000 --trials 20 --seed 1");
    assert!(text.contains("History 1: 20 trials met the limit of 1,000 steps. History 7:"), "{text}");
    assert!(text.contains("circles among") && text.contains("! stopped by a limit"), "{text}");
    let solved =
        prose("solve '8 6 7/2 5 4/3 0 1' --method walk --history 7 --when-stuck forget --max-steps 1e5 --seed 1");
    assert!(solved.contains("circling among") && solved.contains("lower --history"), "{solved}");
}

#[test]
fn an_experiment_that_is_cut_short_claims_no_answer() {
    assert!(prose("experiment --size 5x5 --beta 1,1.2 --time-limit 0").contains("before it had an answer"));
}

#[test]
fn a_sample_and_an_analysis_name_their_chain() {
    for command in ["sample --steps 100", "analyze"] {
        let text = prose(&format!("{command} --size 3x2 --beta 0.37 --squared 2 --undo off"));
        assert!(text.contains("Metropolis at beta 0.37, with the plain energy and squared 2, no undoing."), "{text}");
    }
}

#[test]
fn tempering_is_set_against_the_best_single_beta() {
    let line =
        "experiment --size 3x3 --method metropolis,tempering --beta 1,1.2 --ladder 0.3,0.1 --trials 100 --seed 1";
    assert!(prose(line).contains("Tempering does not beat the best single beta"));
    let one_beta = "experiment --size 3x2 --method metropolis,tempering --hastings on,off --trials 100 --seed 1";
    assert!(prose(one_beta).contains("the one beta that was tried"));
    let arm = taquin(&format!("{line} --format json")).json()["arms"][2].take();
    assert_eq!((&arm["name"], &arm["ladder"]), (&"tempering ladder=#1".into(), &serde_json::json!([0.3, 0.1])));
    assert!((0.3..0.9).contains(&arm["swap_rates"][0].as_f64().unwrap()));
}

#[test]
fn a_list_of_sizes_gives_each_size_the_trials_that_it_has_alone() {
    let folder = tempfile::tempdir().unwrap();
    let run = |line: &str| finish(command(&format!("experiment {line} --format json")).current_dir(&folder), "").json();
    let steps = |report: &Value, arm: usize| report["arms"][arm]["total_steps"].clone();
    let options = "--beta 1,1.5 --trials 50 --seed 1";
    let swept = run(&format!("--size 3x2,3x3 {options} --results run.jsonl"));
    assert_eq!(
        (&swept["arms"][3]["name"], &swept["arms"][3]["size"]),
        (&"metropolis beta=1.5 size=3x3".into(), &"3x3".into())
    );
    for (number, size) in ["3x2", "3x3"].into_iter().enumerate() {
        let alone = run(&format!("--size {size} {options}"));
        assert_eq!([steps(&alone, 0), steps(&alone, 1)], [steps(&swept, number), steps(&swept, number + 2)]);
    }
    fs::write(folder.path().join("study.toml"), "size = ['3x2', '3x3']\n[[arms]]\nbeta = [1, 1.5]").unwrap();
    for again in [run("--merge run.jsonl"), run("study.toml --trials 50 --seed 1")] {
        assert!((0..4).all(|arm| steps(&again, arm) == steps(&swept, arm)));
    }
    assert_refused("experiment '1 2/0 3' --size 2x2,3x3", "list of sizes");
    assert_refused("experiment --size 3x3,3x3", "two arms");
    assert_refused("solve '1 2/0 3' --size 2x2,3x3", "--size");
}

#[test]
fn tempering_and_the_fitted_energy_are_stored_whole() {
    let folder = tempfile::tempdir().unwrap();
    let run = |line: &str| finish(command(&format!("experiment {line} --format csv")).current_dir(&folder), "");
    let fitted = taquin::EnergyFile::find("fitted", None).unwrap();
    fs::write(folder.path().join("e.toml"), fitted.to_string()).unwrap();
    let line = "--size 3x3 --method tempering --replicas 3 --trials 20 --seed 1";
    let first = run(&format!("{line} --energy fitted --results run.jsonl")).out;
    let again = run(&format!("{line} --energy fitted --results run.jsonl"));
    assert!(again.err.contains("20 trials already") && again.out == first, "{}", again.err);
    assert_eq!(run(&format!("{line} --energy e.toml")).out.replace("e.toml", "fitted"), first);
    fs::write(folder.path().join("e.toml"), "formula = 'fitted'\nsquared = 1").unwrap();
    assert!(run(&format!("{line} --energy e.toml")).err.contains("its own terms"));
}

#[test]
fn each_plot_is_saved_alone_with_its_caption_and_nothing_is_written_over() {
    let folder = tempfile::tempdir().unwrap();
    let line = "experiment --size 3x2,3x3 --beta 0.5,1,1.5 --trials 50 --seed 1 --plots plots";
    let run = |more: &str| finish(command(&format!("{line} {more}")).current_dir(&folder), "");
    assert_eq!(run("--report page.html").status, 0);
    for (name, words) in [("1-mean-steps-against-beta", "95% intervals"), ("2-mean-steps-against-size", "cells")] {
        assert!(fs::read_to_string(folder.path().join(format!("plots/{name}.svg"))).unwrap().contains(words));
    }
    let page = fs::read_to_string(folder.path().join("page.html")).unwrap();
    let plots = fs::read_dir(folder.path().join("plots")).unwrap().count();
    assert_eq!([page.matches("<figcaption>").count(), page.matches(" download=").count()], [plots; 2]);
    assert!(run("").err.contains("--overwrite") && run("--overwrite").status == 0);
}

/// Each is 4 standard errors or more below its target.
#[test]
fn the_fitted_energy_serves_every_size_and_goal() {
    let mean = |more: &str| {
        let report = taquin(&format!("experiment --energy fitted --seed 1 --format json {more}")).json();
        report["arms"][0]["mean_steps"].as_f64().unwrap()
    };
    assert!(mean("--size 4x4 --trials 3000") < 1500.0 && mean("--size 4x4 --goal first --trials 3000") < 1500.0);
    assert!(mean("--size 5x5 --trials 300") < 5000.0 && mean("--size 8x8 --trials 20") < 200_000.0);
    for shape in ["--size 10x10", "--size 2x9", "--size 7x1", "--size 2x2", "--size 5x5 --goal snail"] {
        assert!(mean(&format!("{shape} --trials 4")) < 1e6, "{shape}");
    }
}
