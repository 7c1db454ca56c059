//! Study files, reports, long runs, the built-in studies, `analyze` and `tune`.

use std::fs;
use std::path::Path;

use tempfile::{TempDir, tempdir};

use super::*;

fn within(folder: impl AsRef<Path>, line: &str) -> Ran {
    finish(command(line).current_dir(&folder), "")
}

fn folder_with(name: &str, text: &str) -> TempDir {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join(name), text).unwrap();
    folder
}

const STUDY: &str = r#"
size = "3x2"
trials = 200
seed = 4
[limits]
max_steps = 1e3
[[arms]]
history = [0, 1]
"#;

#[test]
fn a_study_file_runs_the_trials_of_its_flags_however_it_is_saved() {
    let expected =
        taquin("experiment --size 3x2 --trials 200 --seed 4 --max-steps 1000 --history 0,1 --format csv").out;
    assert_eq!(expected.lines().count(), 401);
    for text in
        [STUDY.to_owned(), format!("\u{feff}{}", STUDY.replace('\n', "\r\n")), STUDY.replace("max_steps", "max-steps")]
    {
        assert_eq!(within(folder_with("s.toml", &text), "experiment s.toml --format csv").out, expected);
    }
    let report = within(folder_with("s.toml", STUDY), "experiment s.toml --trials 300 --format json").json();
    let comparison = &report["comparisons"][0];
    assert_eq!((&report["arms"][0]["trials"], &comparison["test"]), (&300.into(), &"log-rank".into()));
    assert_eq!(comparison["better"], "walk history=1");
}

#[test]
fn a_studys_files_are_found_beside_it() {
    let folder =
        folder_with("s.toml", "starts = 'boards.txt'\ngoal = 'first'\ntrials = 2\n[[arms]]\nmethod = 'optimal'");
    fs::write(folder.path().join("boards.txt"), "1 0/2 3\n1 3/2 0\n").unwrap();
    let report = taquin(&format!("experiment '{}' --format json", folder.path().join("s.toml").display())).json();
    assert_eq!(report["arms"][0]["mean_length"], 1.5);
}

#[test]
fn a_slip_in_a_study_file_is_named_with_its_line_and_its_cure() {
    for (right, wrong, expected) in [
        ("trials", "trails", "line 3: unknown key \"trails\"; did you mean trials?"),
        ("history", "histroy", "line 8: unknown key \"histroy\"; did you mean history?"),
        ("seed", "time_limit", "belongs under [limits]"),
        ("200", "-1", "line 3: trials: expected a whole number"),
        ("[0, 1]", "[0, 1", "not TOML"),
        ("seed = 4", "format_version = 2", "a later Taquin"),
    ] {
        let ran = within(folder_with("s.toml", &STUDY.replace(right, wrong)), "experiment s.toml");
        assert!(ran.status == 2 && ran.err.contains(expected), "{}", ran.err);
    }
}

#[test]
fn reports_keep_names_as_text_and_overwrite_nothing_unasked() {
    let folder = folder_with("s.toml", "size = '3x2'\ntitle = '<script>'\n[[arms]]\nname = '=1+<script>'");
    let line = "experiment s.toml --report r.html --report r.svg --report r.png --report r.csv";
    assert_eq!(within(&folder, line).status, 0);
    let read = |name: &str| String::from_utf8_lossy(&fs::read(folder.path().join(name)).unwrap()).into_owned();
    let page = read("r.html");
    assert!(page.contains("=1+&lt;script&gt;") && !(page.clone() + &read("r.svg")).contains("<script"));
    assert!(
        ["Trials still going", "Steps to the goal", "Energy in the first trial"]
            .iter()
            .all(|title| page.contains(title))
    );
    assert!(read("r.csv").lines().nth(1).unwrap().starts_with("'=1+") && read("r.png").contains("PNG"));
    let again = within(&folder, line);
    assert!(again.status == 2 && again.err.contains("--overwrite") && read("r.html") == page);
    assert!(within(&folder, &format!("{line} --overwrite")).status == 0 && read("r.html") != page);
}

#[test]
fn a_killed_run_resumes_to_the_same_trials() {
    let (folder, line) =
        (tempdir().unwrap(), "experiment --size 3x3 --history 0,1 --trials 3000 --batches 6 --format csv");
    let (saving, file) = (format!("{line} --results r.jsonl"), folder.path().join("r.jsonl"));
    let mut child = command(&saving).current_dir(&folder).spawn().unwrap();
    while fs::read_to_string(&file).map_or(0, |text| text.matches('\n').count()) < 3 {
        std::thread::sleep(std::time::Duration::from_millis(1));
    }
    child.kill().and_then(|()| child.wait()).unwrap();
    // As if the kill had come in the middle of a line.
    let text = fs::read_to_string(&file).unwrap();
    fs::write(&file, &text[..text.len() - 20]).unwrap();
    let resumed = within(&folder, &saving);
    let seed = resumed.out.lines().nth(1).unwrap().split(',').nth(7).unwrap();
    assert!(resumed.err.contains("Resuming") && resumed.out == taquin(&format!("{line} --seed {seed}")).out);
    assert!(within(&folder, "experiment --merge r.jsonl --format csv").out == resumed.out);

    let whole = fs::read(&file).unwrap();
    let other = within(&folder, &saving.replace("3000", "3001"));
    assert!(other.status == 2 && other.err.contains("another experiment") && fs::read(&file).unwrap() == whole);
    assert!(within(&folder, &format!("{saving} --overwrite")).status == 0 && fs::read(&file).unwrap() == whole);
    assert!(
        within(folder_with("r.jsonl", "my notes"), &format!("{saving} --start-over"))
            .err
            .contains("not a results file")
    );
}

#[test]
fn merged_shards_give_the_unsharded_report() {
    let (folder, line) = (
        tempdir().unwrap(),
        "experiment --size 3x2 --method walk,metropolis --history 1,3 --trials 500 --max-steps 3000",
    );
    assert!(within(&folder, &format!("{line} --shard 1/3 --results 1")).err.contains("--seed"));
    for shard in 1..=3 {
        assert_eq!(within(&folder, &format!("{line} --seed 8 --shard {shard}/3 --results {shard}")).status, 0);
    }
    let without_times = |mut report: Value| {
        report["arms"].as_array_mut().unwrap().iter_mut().for_each(|arm| arm["cpu_seconds"] = Value::Null);
        report
    };
    let expected = without_times(taquin(&format!("{line} --seed 8 --format json")).json());
    assert_eq!(
        without_times(within(&folder, "experiment --merge 3 1 2 1 --results all --format json").json()),
        expected
    );
    assert_eq!(without_times(within(&folder, "experiment --merge all --format json").json()), expected);
    assert!(within(&folder, "experiment --merge 1 3").err.contains("999 of the 1500 trials"));
}

/// These files are as format version 1 first wrote them. They must never be changed.
#[test]
fn stored_files_of_version_1_open_whole() {
    let stored = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored");
    let saved = within(&stored, "experiment --merge results-1.jsonl --format csv").out;
    let without_seconds =
        |csv: &str| csv.lines().map(|row| row.rsplit_once(',').unwrap().0.to_owned()).collect::<Vec<_>>();
    let chains =
        |csv: &str| without_seconds(csv).into_iter().filter(|row| !row.starts_with("optimal")).collect::<Vec<_>>();
    assert_eq!(saved.lines().count(), 1 + 5 * 6);
    assert_eq!(chains(&saved), chains(&within(&stored, "experiment study-1.toml --format csv").out));
    let folder = folder_with("r", &fs::read_to_string(stored.join("results-1.jsonl")).unwrap());
    let resumed =
        within(&folder, &format!("experiment '{}' --results r --format csv", stored.join("study-1.toml").display()));
    assert_eq!(resumed.out, saved);
}

#[test]
fn the_built_in_studies_judge_each_claim() {
    let verdict = |report: &Value, words: &str| {
        let mut claims = report["claims"].as_array().unwrap().iter();
        claims.find(|claim| claim["claim"].as_str().unwrap().contains(words)).unwrap()["verdict"].clone()
    };
    let history = taquin("experiment history --seed 1052372134 --trials 300 --format json").json();
    for (words, expected) in [
        ("solvable boards", "holds"),
        ("30 seconds", "fails"),
        ("fewer moves than none", "holds"),
        ("history of 2", "partly"),
        ("no significant gain", "partly"),
        ("covers the boards", "holds"),
        ("on a side", "holds"),
        ("438,000", "partly"),
    ] {
        assert_eq!(verdict(&history, words), expected, "{words}");
    }
    let metropolis = taquin("experiment metropolis --seed 1151027712 --trials 100 --format json").json();
    for (words, expected) in [
        ("2 : 3 : 4", "holds"),
        ("15,692,092,416,000", "holds"),
        ("fitted", "holds"),
        ("lasted long", "partly"),
        ("decay", "partly"),
    ] {
        assert_eq!(verdict(&metropolis, words), expected, "{words}");
    }
    assert_refused("experiment history --size 4x4", "its own design");
}

#[test]
fn analyze_gives_exact_infinite_and_estimated_means() {
    let exact = taquin("analyze --size 3x2 --method walk --format json").json();
    assert_eq!((&exact["states"], &exact["return_time"], &exact["exact"]), (&360.into(), &420.into(), &true.into()));
    assert!((exact["mean_steps"].as_f64().unwrap() - 1480.336549).abs() < 1e-4);
    assert_eq!(taquin("analyze --size 3x2 --history 3 --format json").json()["mean_steps"], "Infinity");
    let large = taquin("analyze --size 5x5 --history 1 --format json").json();
    assert_eq!((&large["states"], &large["exact"]), (&"7755605021665492992000000".into(), &false.into()));
    assert!((large["mean_steps"].as_f64().unwrap() / 1.242e25 - 1.0).abs() < 0.01);
    assert_eq!(taquin("analyze --size 3x2 --beta 2 --format csv").out.lines().count(), 361);
    assert_eq!(taquin("analyze '2 1/3 0'").status, 1);
    assert_refused("analyze --size 4x4 --method metropolis", "taquin experiment");
}

#[test]
fn a_tuned_energy_is_written_whole_and_beats_the_plain_one() {
    let folder = tempdir().unwrap();
    let tested = within(&folder, "tune --size 3x2 --goal first --seed 2 --output e.toml --format json").json();
    let again =
        within(&folder, "experiment --size 3x2 --goal first --energy e.toml --trials 20000 --seed 2 --format json")
            .json();
    assert_eq!(tested["arms"][1]["total_steps"], again["arms"][0]["total_steps"]);
    let exact = within(&folder, "analyze --size 2x3 --energy e.toml --format json").json();
    assert!(exact["mean_steps"].as_f64().unwrap() < 1108.8 / 5.0, "{exact}");
    assert!(within(&folder, "solve '1 2/0 3' --method metropolis --energy e.toml").err.contains("3x2"));
    assert!(within(&folder, "tune --size 3x2 --output e.toml").err.contains("--overwrite"));
}

#[test]
fn a_seed_gives_one_fit_on_every_cpu() {
    for instructions in ["sse4.2", "avx512"] {
        let out = finish(command("tune --size 3x2 --seed 2").env("TAQUIN_SIMD", instructions), "").out;
        assert!(out.contains("squared = 0.351\nmisplaced = -1.014\nreversed = 1.46"), "{out}");
    }
}

#[test]
fn the_shipped_energies_do_as_well_as_their_files_say_for_either_corner() {
    for (size, goal) in [("4x4", "last"), ("5x5", "first")] {
        let said =
            taquin::lab::EnergyFile::find(&format!("fitted-{size}"), None).unwrap().fit.unwrap().mean_steps.unwrap();
        let arm = &taquin(&format!(
            "experiment --size {size} --goal {goal} --energy fitted-{size} --trials 5000 --seed 77 --format json"
        ))
        .json()["arms"][0];
        assert!((arm["mean_steps"].as_f64().unwrap() - said).abs() < 4.5 * arm["se_steps"].as_f64().unwrap(), "{arm}");
    }
}
