//! The `taquin` binary, as a user or a script meets it.

#![cfg(feature = "cli")]

mod check;
mod experiment;
mod goals;
mod gpu;
mod help;
mod lab;
mod large;
#[cfg(unix)]
mod manual;
mod optimal;
mod render;
mod reports;
mod sample;
mod scramble;
mod serve;
mod settings;
mod solve;
#[cfg(unix)]
mod system;
mod tables;
mod textbook;
mod variants;

use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::Value;

struct Ran {
    status: i32,
    out: String,
    err: String,
}

impl Ran {
    fn lines(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap_or_else(|_| panic!("not one JSON value: {}{}", self.out, self.err))
    }
}

/// The command for a line of arguments, in which single quotes group words.
fn command(line: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_taquin"));
    for (index, part) in line.split('\'').enumerate() {
        if index % 2 == 1 {
            command.arg(part)
        } else {
            command.args(part.split_whitespace())
        };
    }
    command.env_remove("TAQUIN_SIMD").env("TAQUIN_CACHE_DIR", concat!(env!("CARGO_TARGET_TMPDIR"), "/cache"));
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

fn finish(command: &mut Command, input: &str) -> Ran {
    let mut child = command.spawn().unwrap();
    // A command that refuses its arguments may be gone before its input is written.
    let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
    let output = child.wait_with_output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(!err.contains("panicked"), "{err}");
    Ran { status: output.status.code().unwrap(), out, err }
}

fn piped(line: &str, input: &str) -> Ran {
    finish(&mut command(line), input)
}

fn taquin(line: &str) -> Ran {
    piped(line, "")
}

#[track_caller]
fn assert_refused(line: &str, cause: &str) {
    let ran = taquin(line);
    assert_eq!((ran.status, ran.out.as_str()), (2, ""), "{line}");
    assert!(ran.err.contains(cause), "{line}: {}", ran.err);
}

#[test]
fn completions_name_the_commands() {
    let ran = taquin("completions bash");
    assert!(ran.status == 0 && ran.out.contains("scramble") && ran.out.contains("--restart-after"));
}

#[test]
fn an_unknown_instruction_set_is_refused() {
    let ran = finish(command("solve '1 2/0 3'").env("TAQUIN_SIMD", "mmx"), "");
    assert!(ran.status == 2 && ran.err.contains("TAQUIN_SIMD") && ran.err.contains("avx2"));
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let mut child = command("scramble --seed 1 --count 1e15").spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
}
