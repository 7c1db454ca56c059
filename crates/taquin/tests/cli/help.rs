//! What a newcomer sees first.

use super::*;

const COMMANDS: [&str; 11] =
    ["", "solve", "check", "scramble", "shorten", "experiment", "analyze", "tune", "render", "serve", "tables"];

/// The examples in a command's help, which must come before its usage.
pub fn examples(name: &str) -> Vec<String> {
    let help = taquin(&format!("{name} --help")).out;
    let before_usage = help.split_once("Usage:").unwrap().0;
    let lines = before_usage.split_once("Examples:").unwrap().1.lines();
    lines.map(str::trim).filter(|line| !line.is_empty()).map(String::from).collect()
}

pub fn all_examples() -> Vec<String> {
    COMMANDS.into_iter().flat_map(examples).collect()
}

#[test]
fn each_help_begins_with_examples_of_its_command() {
    for name in COMMANDS {
        let examples = examples(name);
        assert!(!examples.is_empty() && examples.iter().all(|line| line.contains(&format!("taquin {name}"))), "{name}");
    }
}

#[test]
fn the_short_help_of_solve_fits_a_screen() {
    let help = finish(command("solve -h").env("COLUMNS", "80"), "").out;
    assert!(help.lines().count() <= 24 && help.lines().all(|line| line.chars().count() <= 80), "{help}");
}

#[test]
fn text_names_the_tiles_and_reads_back_in_every_notation() {
    assert!(taquin("solve '1 2 3/0 5 6/4 7 8'").out.ends_with(": 4U 7L 8L\n"));
    assert!(taquin("solve '1 2 3/0 5 6/4 7 8' --metric multi").out.ends_with(": 4U 8L\n"));
    let folder = tempfile::tempdir().unwrap();
    // Solutions of a few moves, and of thousands, which do not name their tiles.
    for (boards, method) in
        [("4x3", "auto"), ("3x3 --count 4", "auto"), ("12x12", "construct"), ("2x2 --count 9", "walk")]
    {
        let path = folder.path().join("boards.txt");
        std::fs::write(&path, taquin(&format!("scramble {boards} --seed 3")).out).unwrap();
        for moves in ["", "--moves tile", "--moves blank", "--moves numbers"] {
            for metric in ["single", "multi"] {
                let solve = format!("solve '{}' --method {method} --metric {metric} --seed 1", path.display());
                let text = taquin(&format!("{solve} {moves}")).out;
                let field =
                    |ran: Ran, name: &str| ran.lines().iter().map(|line| line[name].clone()).collect::<Vec<_>>();
                let check = format!("check '{}' --solution - --metric {metric} --format json", path.display());
                assert_eq!(
                    field(piped(&check, &text), "length"),
                    field(taquin(&format!("{solve} --format json")), "length"),
                    "{text}"
                );
                assert_eq!(
                    field(piped("check --format json", &text), "board"),
                    field(piped(&check, &text), "board"),
                    "{text}"
                );
            }
        }
    }
}
