//! The server: a job as one request after another, and many clients at once.

use std::collections::BTreeMap;
use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use super::Cost;
use super::job::{Feature, Job};
use crate::{median_of, row, taquin, timed};

/// A page asks for one board at a time, so a batch of more is no job for the server.
const MOST_REQUESTS: usize = 1000;

struct Server {
    process: Child,
    host: String,
}

impl Server {
    fn start() -> Self {
        let mut process = taquin("serve --port 0 --no-open").stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
        let mut address = String::new();
        let output = process.as_mut().ok().and_then(|process| process.stdout.take()).expect("the server starts");
        BufReader::new(output).read_line(&mut address).expect("it prints its address");
        let host = address.trim().trim_start_matches("http://").trim_end_matches('/').to_owned();
        Self { process: process.expect("the server starts"), host }
    }

    /// The status and the body of the reply, on a connection of its own.
    fn ask(&self, request: &str, body: &str) -> (u16, String) {
        let mut stream = TcpStream::connect(&self.host).expect("the server listens");
        let mut reply = String::new();
        let headers =
            format!("Host: {}\r\nContent-Type: application/json\r\nContent-Length: {}", self.host, body.len());
        stream.write_all(format!("{request} HTTP/1.0\r\n{headers}\r\n\r\n{body}").as_bytes()).expect("it reads");
        stream.read_to_string(&mut reply).expect("it replies");
        let (head, body) = reply.split_once("\r\n\r\n").expect("a reply has a head");
        (head[9..12].parse().expect("a reply has a status"), body.to_owned())
    }

    fn post(&self, endpoint: &str, question: &Value) -> (u16, String) {
        self.ask(&format!("POST /api/{endpoint}"), &question.to_string())
    }

    fn scramble(&self, size: &str) -> Value {
        let answer = self.post("scramble", &json!({ "size": size })).1;
        serde_json::from_str::<Value>(&answer).expect("the answer is JSON")["board"].take()
    }

    /// In kibibytes.
    fn peak_memory(&self) -> f64 {
        let status = fs::read_to_string(format!("/proc/{}/status", self.process.id())).unwrap_or_default();
        let peak = status.split_once("VmHWM:").and_then(|(_, rest)| rest.split_whitespace().next()?.parse().ok());
        peak.unwrap_or(f64::NAN)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }
}

/// A job's endpoint and questions, if the server has that feature.
fn questions(job: &Job) -> Option<(&'static str, Vec<Value>)> {
    let mut options = job.options.clone();
    let mut shared = json!({});
    for name in ["goal", "metric", "seed", "distance"] {
        if let Some(value) = options.remove(name) {
            shared[name] = value.parse::<u64>().map_or(json!(value), Value::from);
        }
    }
    let with = |name: &str, value: Value| {
        let mut question = shared.clone();
        question[name] = value;
        if !options.is_empty() {
            question["options"] = json!(options);
        }
        question
    };
    let of_boards = || {
        let boards = fs::read_to_string(job.boards.as_ref()?).ok()?;
        Some(boards.lines().map(|board| with("board", json!(board))).collect::<Vec<_>>())
    };
    let (endpoint, mut questions) = match job.feature {
        Feature::Experiment => ("experiment", vec![with("trials", json!(job.count))]),
        _ if job.count > MOST_REQUESTS => return None,
        Feature::Scramble => ("scramble", (0..job.count).map(|_| with("seed", json!(taquin::fresh_seed()))).collect()),
        Feature::Check | Feature::Replay => ("check", of_boards()?),
        Feature::Solve => ("solve", of_boards()?),
        _ => return None,
    };
    for question in &mut questions {
        match &job.solution {
            Some(solution) => question["solution"] = json!(fs::read_to_string(solution).ok()?),
            None if job.boards.is_none() => question["size"] = json!(job.size),
            None => {}
        }
    }
    Some((endpoint, questions))
}

/// The time of all requests to a fresh server. `None` if the job is past its caps.
pub fn through(job: &Job) -> Option<Cost> {
    let is_within_caps = job.size.split('x').all(|side| side.parse::<usize>().is_ok_and(|side| side <= 20));
    let (endpoint, questions) = questions(job).filter(|_| is_within_caps && job.count <= 20_000)?;
    let server = Server::start();
    let began = Instant::now();
    for question in &questions {
        let (status, answer) = server.post(endpoint, question);
        assert_eq!(status, 200, "{question}: {answer}");
    }
    Some((began.elapsed().as_secs_f64(), server.peak_memory()))
}

fn milliseconds<T>(work: impl FnOnce() -> T) -> f64 {
    let began = Instant::now();
    work();
    began.elapsed().as_secs_f64() * 1e3
}

/// Hints, and then 32 clients that ask for hard boards while a visitor loads the page again and again.
pub fn run_under_load() {
    timed(&mut taquin("tables clear"));
    let server = &Server::start();
    let hint = || {
        let question = json!({ "board": server.scramble("4x4"), "time_limit": 1 });
        milliseconds(|| server.post("solve", &question))
    };
    let measured = format!("{:.0} ms; {:.1} ms", hint(), median_of(101, hint));
    row("A hint on 4x4: the first, from an empty cache; the median of 101", &measured, "500 ms; 50 ms");

    let end = Instant::now() + Duration::from_secs(60);
    let rounds = || std::iter::repeat(()).take_while(move |()| Instant::now() < end);
    let (slowest, statuses) = thread::scope(|scope| {
        let client = |(method, size): &(&'static str, &'static str)| {
            let options = json!({ "method": method });
            let size = *size;
            let ask = move |()| server.post("solve", &json!({ "board": server.scramble(size), "options": options })).0;
            scope.spawn(move || rounds().map(ask).collect::<Vec<u16>>())
        };
        let kinds = [("optimal", "5x5"), ("astar", "5x5"), ("auto", "20x20")];
        let clients: Vec<_> = kinds.iter().cycle().take(32).map(client).collect();
        let files = "/ /style.css /main.js /api.js /backend.js /board.js /game.js /picture.js /solution.js /watch.js";
        let load = |()| {
            thread::sleep(Duration::from_millis(200));
            milliseconds(|| files.split(' ').for_each(|path| assert_eq!(server.ask(&format!("GET {path}"), "").0, 200)))
        };
        let slowest = rounds().map(load).fold(0.0, f64::max);
        let mut statuses = BTreeMap::<u16, usize>::new();
        for status in clients.into_iter().flat_map(|client| client.join().expect("no client panicked")) {
            *statuses.entry(status).or_default() += 1;
        }
        (slowest, statuses)
    });
    let measured = format!("{statuses:?}; {:.0} MB", server.peak_memory() * 1024e-6);
    row("32 clients on hard boards for a minute: statuses; peak memory", &measured, "200 or 503; 1,000 MB");
    row("The slowest load of the page's files in that minute", &format!("{slowest:.0} ms"), "200 ms");
}
