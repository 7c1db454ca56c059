//! Signals, full disks and small memories.

use std::fs;
use std::io::{BufRead, BufReader};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::ExitStatusExt;
use std::process::Child;
use std::time::Duration;

use super::*;

const SIGINT: i32 = 2;

/// The command, run by a shell after some commands of its own.
fn after(preparation: &str, line: &str) -> Command {
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("{preparation}; exec '{}' {line}", env!("CARGO_BIN_EXE_taquin"))]);
    shell.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    shell
}

/// The command, with Ctrl-C in force even if these tests are a background job, which ignores it.
fn in_foreground(line: &str) -> Command {
    // A caught signal is reset in a child, and an ignored one is not.
    static CAUGHT: std::sync::Once = std::sync::Once::new();
    let always = std::sync::Arc::new(true.into());
    CAUGHT.call_once(|| {
        signal_hook::flag::register_conditional_default(SIGINT, always).unwrap();
    });
    command(line)
}

fn interrupt(child: &Child) {
    assert!(Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap().success());
}

/// Interrupts an endless walk, and returns its answer and how the program ended.
fn interrupt_walk(mut command: Command) -> (String, std::process::ExitStatus) {
    let mut child = command.spawn().unwrap();
    write!(child.stdin.take().unwrap(), "1 2/3 0\n{}\n", taquin("scramble --size 5x5 --seed 1").out).unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert!(lines.next().unwrap().contains("solved"));
    interrupt(&child);
    (lines.next().unwrap(), child.wait().unwrap())
}

#[test]
fn an_interrupt_reports_the_board_in_hand_and_ends_the_program_by_its_signal() {
    let (answer, status) =
        interrupt_walk(in_foreground("solve --method walk --max-steps none --restart-after 1e6 --format json"));
    assert!(answer.contains("interrupted") && status.signal() == Some(SIGINT), "{answer} {status}");
}

#[test]
fn an_interrupt_that_was_ignored_stays_so() {
    let (answer, status) = interrupt_walk(after("trap '' INT", "solve --method walk --time-limit 2s --format json"));
    assert!(answer.contains("cut by the clock") && status.code() == Some(3), "{answer} {status}");
}

#[test]
fn an_interrupted_study_prints_what_it_has() {
    let child = in_foreground("experiment history --trials 1e6").spawn().unwrap();
    std::thread::sleep(Duration::from_secs(2));
    interrupt(&child);
    let output = child.wait_with_output().unwrap();
    let out = String::from_utf8(output.stdout).unwrap();
    assert!(out.contains("solvable boards") && out.contains("stopped before") && out.contains("history 0"), "{out}");
    assert_eq!(output.status.signal(), Some(SIGINT));
}

#[test]
fn a_file_is_replaced_whole_or_not_at_all() {
    let folder = tempfile::tempdir().unwrap();
    let (file, link) = (folder.path().join("r.html"), folder.path().join("link.html"));
    fs::write(&file, "the old report").unwrap();
    fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
    std::os::unix::fs::symlink("r.html", &link).unwrap();
    let line = "experiment --size 2x2 --report link.html --overwrite";

    // A limit on the size of files fails a write as a full disk does.
    let full = finish(after("trap '' XFSZ; ulimit -f 1", line).current_dir(&folder), "");
    assert!(full.status == 2 && full.err.contains("cannot write"), "{}", full.err);
    assert_eq!(fs::read_to_string(&file).unwrap(), "the old report");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);

    assert_eq!(finish(command(line).current_dir(&folder), "").status, 0);
    assert!(fs::read_to_string(&file).unwrap().contains("<svg") && link.is_symlink());
    assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn a_search_that_lacked_memory_is_run_again_on_resuming() {
    let folder = tempfile::tempdir().unwrap();
    let line = "experiment --size 4x4 --method astar --heuristic patterns --trials 3 --seed 1 --results m.jsonl";
    let arm = |line: &str| {
        finish(command(&format!("{line} --format json")).current_dir(&folder), "").json()["arms"][0].clone()
    };
    let (starved, fed) = (arm(&format!("{line} --memory 3MB")), arm(&format!("{line} --memory 2GB")));
    assert!(starved["solved"].as_u64() < Some(3) && fed["solved"] == 3, "{starved} {fed}");
    assert_eq!(arm("experiment --merge m.jsonl"), fed);
}

#[test]
fn the_program_carries_its_fonts_licence() {
    assert!(taquin("licences").out.contains("Copyright (c) 2003 by Bitstream"));
}
