//! The server's API and its guards, over a plain socket on loopback.

use std::io::{BufRead, BufReader, Read};
use std::net::TcpStream;
use std::process::Child;

use serde_json::json;

use super::*;

pub struct Server(Child, String);

impl Drop for Server {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).unwrap();
    }
}

impl Server {
    pub fn start() -> Self {
        let mut child = command("serve --port 0 --threads 2").spawn().unwrap();
        let line = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self(child, line.trim_start_matches("http://").trim_end_matches('/').to_owned())
    }

    fn send(&self, headers: &str, endpoint: &str, body: &Value) -> TcpStream {
        let (mut socket, body) = (TcpStream::connect(&self.1).unwrap(), body.to_string());
        let head = format!(
            "POST /api/{endpoint} HTTP/1.1\r\n{headers}\r\nConnection: close\r\nContent-Type: application/json"
        );
        socket.write_all(format!("{head}\r\nContent-Length: {}\r\n\r\n{body}", body.len()).as_bytes()).unwrap();
        socket
    }

    fn ask_with(&self, headers: &str, endpoint: &str, body: &Value) -> (u16, Value) {
        let mut reply = String::new();
        // A refusal may close the connection with the body unread, after it has answered.
        let _ = self.send(headers, endpoint, body).read_to_string(&mut reply);
        (reply[9..12].parse().unwrap(), serde_json::from_str(reply.split_once("\r\n\r\n").unwrap().1).unwrap())
    }

    pub fn ask(&self, endpoint: &str, body: Value) -> (u16, Value) {
        self.ask_with("Host: localhost", endpoint, &body)
    }
}

#[test]
fn the_api_gives_what_the_command_line_does() {
    let (server, board) = (Server::start(), "8 6 7/2 5 4/3 0 1");
    assert!(server.1.starts_with("127.0.0.1:"));
    let options = json!({"method": "metropolis", "beta": 1.2});
    let expected = taquin(&format!("solve '{board}' --method metropolis --beta 1.2 --seed 3 --format json")).json();
    assert_eq!(
        server.ask("solve", json!({"board": board, "seed": 3, "options": options})).1["moves"],
        expected["moves"]
    );
    let watch = |skip: u64, steps: u64| {
        server.ask("watch", json!({"board": board, "seed": 3, "skip": skip, "steps": steps, "options": options})).1
    };
    let (first, rest) = (watch(0, 20), watch(20, 20_000));
    let steps = [&first, &rest].map(|part| part["steps"].as_str().unwrap()).concat();
    assert_eq!((&steps.replace('.', "").into(), &rest["status"]), (&expected["moves"], &json!("solved")));
    let easy = server.ask("scramble", json!({"size": "20x20", "difficulty": "easy", "goal": "snail"})).1;
    assert_eq!(server.ask("solve", json!({"board": easy["tiles"], "goal": "snail"})).1["length"], 8);
    assert_eq!(server.ask("check", json!({"board": [[1, 2], [0, 3]], "solution": "L"})).1["status"], "solved");
}

#[test]
fn other_sites_paths_and_requests_past_a_cap_are_refused() {
    let (server, board) = (Server::start(), json!({"board": "1 2/0 3"}));
    for (headers, status) in [
        ("Host: example.test", 403),
        ("Host: localhost.example.test", 403),
        ("Host: localhost:1\r\nOrigin: http://localhost:2", 403),
        ("Host: localhost\r\nOrigin: null", 403),
        ("Host: [::1]:1\r\nOrigin: http://[::1]:1", 200),
    ] {
        assert_eq!(server.ask_with(headers, "check", &board).0, status, "{headers}");
    }
    let energy = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/stored/energy-1.toml");
    for (endpoint, body, status, cause) in [
        ("check", json!({"board": " ".repeat(70_000)}), 413, "limit"),
        ("scramble", json!({"size": "21x2"}), 422, "20 tiles"),
        ("solve", json!({"board": "1 2/0 3", "time_limit": "none"}), 422, "10s"),
        ("solve", json!({"board": "1 2/0 3", "tim_limit": 1}), 422, "unknown field"),
        (
            "solve",
            json!({"board": "1 2 3/4 0 5", "options": {"method": "metropolis", "energy": energy}}),
            422,
            "fitted-4x4",
        ),
        ("experiment", json!({"size": "3x3", "trials": 1_000_000}), 422, "20000"),
    ] {
        let (found, answer) = server.ask(endpoint, body);
        assert!(found == status && answer["error"].as_str().unwrap().contains(cause), "{found} {answer}");
    }
}

#[test]
fn searches_past_the_cap_are_refused_until_dropped_connections_cancel_theirs() {
    let server = Server::start();
    let endless = json!({"board": taquin("scramble --size 6x6").out, "options": {"method": "idastar"}});
    let busy = [(); 2].map(|()| server.send("Host: localhost", "solve", &endless));
    let easy = || server.ask("solve", json!({"board": "1 2/0 3"})).0;
    assert!((0..1000).any(|_| easy() == 503));
    assert_eq!(server.ask("check", json!({"board": "1 2/0 3"})).0, 200);
    drop(busy);
    assert_eq!(easy(), 200);
}

#[test]
fn a_wrong_method_is_told_so_and_unfinished_headers_are_given_up() {
    let server = Server::start();
    let reply_to = |request: &str| {
        let (mut socket, mut reply) = (TcpStream::connect(&server.1).unwrap(), String::new());
        socket.set_read_timeout(Some(std::time::Duration::from_secs(60))).unwrap();
        socket.write_all(request.as_bytes()).unwrap();
        socket.read_to_string(&mut reply).map(|_| reply).unwrap()
    };
    let reply = reply_to("GET /api/solve HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n");
    assert!(reply.starts_with("HTTP/1.1 405") && reply.contains(r#"{"error":"#), "{reply}");
    assert!(!reply_to("GET / HTTP/1.1\r\nHost: local").contains("200"));
}
