//! The examples in the README, the manual and the help, run as they are written.
//!
//! In a `console` block, a command follows `$ `, and the lines below it must be what it prints; `...` stands for any
//! text. The commands of an `sh` block must only succeed. Rust's examples are doctests, and `python/tests` runs
//! Python's.

use std::fs;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::serve::Server;
use super::*;

/// Examples with these words work for a long time. They must be at work still, with no error, when they are stopped.
const LONG: [&str; 6] =
    ["taquin serve", "30s", "1000x1000", "experiment history", "experiment metropolis", "--device gpu"];

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn pages() -> Vec<PathBuf> {
    let docs = fs::read_dir(root().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    docs.filter(|path| path.extension().unwrap() == "md")
        .chain(["README.md", "CHANGELOG.md"].map(|name| root().join(name)))
        .collect()
}

fn blocks(page: &Path, language: &str) -> Vec<String> {
    let text = fs::read_to_string(page).unwrap().replace("\\\n", "");
    text.split("```").filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n')).map(String::from).collect()
}

fn shell(line: &str, folder: &Path) -> Command {
    let programs = Path::new(env!("CARGO_BIN_EXE_taquin")).parent().unwrap().display();
    let mut shell = Command::new("bash");
    shell.args(["-o", "pipefail", "-c", &line.replace("taquin serve", "taquin serve --port 0 --no-open")]);
    shell.env("PATH", format!("{programs}:{}", env!("PATH"))).env("TAQUIN_CACHE_DIR", folder.join("cache"));
    shell.current_dir(folder).stdin(Stdio::null());
    shell
}

fn run(line: &str, folder: &Path) {
    let mut child = shell(line, folder).stdout(Stdio::null()).stderr(Stdio::piped()).process_group(0).spawn().unwrap();
    if LONG.iter().any(|words| line.contains(words)) {
        std::thread::sleep(Duration::from_millis(500));
        Command::new("bash").args(["-c", &format!("kill -KILL -- -{}", child.id())]).status().unwrap();
        assert!(matches!(child.wait().unwrap().code(), None | Some(0)), "{line}");
        return;
    }
    let output = child.wait_with_output().unwrap();
    let expected = i32::from(line.contains("# unsolvable"));
    assert_eq!(output.status.code(), Some(expected), "{line}\n{}", String::from_utf8_lossy(&output.stderr));
}

#[test]
fn every_command_runs() {
    let mut count = 0;
    for page in pages() {
        let folder = tempfile::tempdir().unwrap();
        for line in blocks(&page, "sh").concat().lines().filter(|line| line.starts_with("taquin ")) {
            if line.contains("--device gpu") && !cfg!(feature = "gpu") {
                continue;
            }
            run(line, folder.path());
            count += 1;
        }
    }
    assert!(count > 20, "only {count} examples were found");
}

#[test]
fn every_example_in_the_help_runs() {
    let folder = tempfile::tempdir().unwrap();
    for line in help::all_examples() {
        run(&line, folder.path());
    }
}

/// Whether `printed` is `shown`, with some text in place of each `...`.
fn is_as_shown(printed: &str, shown: &str) -> bool {
    let Some((start, rest)) = shown.split_once("...") else { return printed == shown };
    let (middle, end) = rest.rsplit_once("...").unwrap_or(("", rest));
    let inside = printed.strip_prefix(start).and_then(|printed| printed.strip_suffix(end));
    inside
        .and_then(|inside| middle.split("...").try_fold(inside, |left, piece| Some(left.split_once(piece)?.1)))
        .is_some()
}

#[test]
fn output_is_matched_around_its_gaps() {
    assert!(is_as_shown("a 1 b 2 c", "a ... b ... c") && is_as_shown("a", "a"));
    assert!(!is_as_shown("a 1 x 2 c", "a ... b ... c") && !is_as_shown("a b", "a") && !is_as_shown("a b", "a ... c"));
}

#[test]
fn every_command_prints_what_is_shown() {
    let mut count = 0;
    for page in pages() {
        let folder = tempfile::tempdir().unwrap();
        for example in format!("\n{}", blocks(&page, "console").concat()).split("\n$ ").skip(1) {
            let (line, shown) = example.split_once('\n').unwrap_or((example, ""));
            if line.contains("--device gpu") && !cfg!(feature = "gpu") {
                continue;
            }
            let output = shell(&format!("exec 2>&1; {line}"), folder.path()).output().unwrap();
            let printed = String::from_utf8(output.stdout).unwrap();
            // Long lines are wrapped in the manual.
            let words = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
            assert!(is_as_shown(&words(&printed), &words(shown)), "{page:?}: {line}\n{printed}");
            count += 1;
        }
    }
    assert!(count > 30, "only {count} examples were found");
}

#[test]
fn the_study_file_runs() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("study.toml"), &blocks(&root().join("docs/experiments.md"), "toml")[0]).unwrap();
    run("taquin experiment study.toml --trials 50", folder.path());
}

#[test]
fn the_request_to_the_server_is_answered() {
    let examples = blocks(&root().join("docs/pictures.md"), "sh").concat();
    let (body, address) = examples.split_once(" -d '").unwrap().1.split_once("' ").unwrap();
    let endpoint = address.lines().next().unwrap().split_once("/api/").unwrap().1;
    assert_eq!(Server::start().ask(endpoint, serde_json::from_str(body).unwrap()).1["moves"], "L");
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        words.replace(|letter: char| !letter.is_alphanumeric() && letter != '-', "")
    };
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        let links = text.split("](").skip(1).map(|rest| rest.split_once(')').unwrap().0);
        for link in links.filter(|link| !link.starts_with("https:")) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let text = fs::read(&target).unwrap_or_else(|_| panic!("{page:?} links to {link}"));
            let has_heading = |line: &str| line.starts_with('#') && anchor(line) == heading;
            assert!(
                heading.is_empty() || String::from_utf8(text).unwrap().lines().any(has_heading),
                "{page:?}: {link}"
            );
        }
    }
}
