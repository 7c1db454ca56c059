use std::fs;
use std::path::{Path, PathBuf};

use super::*;

/// Small enough to build in a moment, and hard enough to load what is built.
const BUILD: &str = "tables build --size 4x4 --memory 40MB";
const SOLVE: &str =
    "solve '15 14 0 4/11 1 6 13/7 5 8 9/3 2 10 12' --goal first --method optimal --memory 40MB --format json";

fn in_cache(cache: &Path, line: &str) -> Ran {
    finish(command(line).env("TAQUIN_CACHE_DIR", cache), "")
}

fn largest_file(cache: &Path) -> PathBuf {
    fs::read_dir(cache)
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .max_by_key(|path| (path.metadata().unwrap().len(), path.clone()))
        .unwrap()
}

#[test]
fn a_damaged_file_is_reported_never_used_and_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let cache = folder.path();
    assert_eq!((in_cache(cache, BUILD).status, in_cache(cache, "tables verify").status), (0, 0));
    let (expected, file) = (in_cache(cache, SOLVE).json(), largest_file(cache));
    assert_eq!(expected["length"], 66);
    let sound = fs::read(&file).unwrap();
    let flipped = |at: usize| [&sound[..at], &[sound[at] ^ 1], &sound[at + 1..]].concat();
    let zeroed = [&sound[..256], &vec![0; sound.len() - 256]].concat();
    let longer = [&sound[..], b"\n"].concat();
    for damaged in [
        flipped(21),
        flipped(255),
        flipped(sound.len() / 2),
        sound[..sound.len() - 1].to_vec(),
        sound[..99].to_vec(),
        vec![],
        zeroed,
        longer,
    ] {
        fs::write(&file, damaged).unwrap();
        let verified = in_cache(cache, "tables verify");
        assert!(verified.status == 1 && verified.out.contains("damaged"));
        assert_eq!(in_cache(cache, SOLVE).json()["moves"], expected["moves"]);
        assert!(fs::read(&file).unwrap() == sound);
    }
}

#[test]
fn a_file_in_an_older_format_is_not_damage_and_is_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let cache = folder.path();
    in_cache(cache, BUILD);
    let file = largest_file(cache);
    let older = file.to_str().unwrap().replace(".v2.taquin", ".v1.taquin");
    fs::rename(&file, &older).unwrap();
    let verified = in_cache(cache, "tables verify");
    assert!(verified.status == 0 && verified.out.contains("unused"));
    in_cache(cache, BUILD);
    assert!(file.exists() && !fs::exists(older).unwrap());
}

#[test]
fn a_cache_that_cannot_be_written_does_not_stop_a_search() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let cache = file.path().join("below-a-file");
    assert_eq!(in_cache(&cache, SOLVE).json()["length"], 66);
    let built = in_cache(&cache, BUILD);
    assert!(built.status == 2 && built.err.contains("cannot write"), "{}", built.err);
}

/// A limit on the size of files fails a write midway, as a full disk does.
#[cfg(unix)]
#[test]
fn a_write_that_fails_midway_leaves_no_file() {
    let cache = tempfile::tempdir().unwrap();
    let script = format!("trap '' XFSZ; ulimit -f 16; exec \"$0\" {SOLVE}");
    let mut limited = Command::new("sh");
    limited.args(["-c", &script, env!("CARGO_BIN_EXE_taquin")]).env("TAQUIN_CACHE_DIR", cache.path());
    assert_eq!(finish(limited.stdin(Stdio::piped()).stdout(Stdio::piped()), "").json()["length"], 66);
    let files = in_cache(cache.path(), "tables verify --format json").lines();
    assert!(files.iter().all(|file| file["status"] == "sound" && file["bytes"].as_u64() <= Some(16 * 1024)));
}

#[test]
fn builds_that_run_at_once_or_are_killed_leave_only_sound_tables() {
    let cache = tempfile::tempdir().unwrap();
    let start = |line: &str| command(line).env("TAQUIN_CACHE_DIR", cache.path()).spawn().unwrap();
    let (mut killed, others) = (start(BUILD), [start(BUILD), start(SOLVE), start(SOLVE)]);
    while fs::read_dir(cache.path()).unwrap().next().is_none() {
        std::thread::yield_now();
    }
    killed.kill().unwrap();
    killed.wait().unwrap();
    assert!(others.into_iter().all(|other| other.wait_with_output().unwrap().status.success()));
    assert_eq!(in_cache(cache.path(), "tables verify").status, 0);
    assert_eq!(in_cache(cache.path(), SOLVE).json()["length"], 66);
}

#[test]
fn clear_removes_our_files_and_no_others() {
    let folder = tempfile::tempdir().unwrap();
    let cache = folder.path();
    in_cache(cache, BUILD);
    let theirs = ["4x4-notes.v1.txt", "mine.taquin-table", "thesis.tex"];
    for name in theirs.iter().chain(&["4x4-pattern-f-f0.v1.a1B2c3.taquin-partial"]) {
        fs::write(cache.join(name), "text").unwrap();
    }
    let listed = in_cache(cache, "tables list --format json").lines();
    assert_eq!(listed.len(), fs::read_dir(cache).unwrap().count() - theirs.len());
    assert_eq!(in_cache(cache, "tables clear --format json").lines().len(), listed.len());
    let mut left: Vec<_> = fs::read_dir(cache).unwrap().map(|entry| entry.unwrap().file_name()).collect();
    left.sort();
    assert_eq!(left, theirs);
}

#[test]
fn a_size_without_tables_is_refused() {
    assert_refused("tables build --size 9x9", "64 cells");
    assert_refused("tables build", "--size");
}
