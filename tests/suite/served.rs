//! A running `deckpress preview`, and plain HTTP to it.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;

/// Only a fault takes this long.
const PATIENCE: Duration = Duration::from_secs(120);

pub struct Served {
    child: Child,
    /// Such as `127.0.0.1:5275`.
    pub host: String,
}

pub struct Response {
    pub status: u16,
    pub head: String,
    pub body: Vec<u8>,
}

impl Response {
    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.body).into_owned()
    }
}

impl Served {
    /// Starts a `preview` command on a free port.
    pub fn start(mut command: Command) -> Self {
        command.args(["--port", "0"]).stdout(Stdio::piped());
        let child = command.stderr(Stdio::null()).spawn().unwrap();
        let mut served = Self {
            child,
            host: String::new(),
        };
        let mut line = String::new();
        BufReader::new(served.child.stdout.take().unwrap())
            .read_line(&mut line)
            .unwrap();
        let host = line
            .strip_prefix("http://")
            .and_then(|rest| rest.strip_suffix("/\n"));
        served.host = host
            .unwrap_or_else(|| panic!("no address: {line:?}"))
            .into();
        served
    }

    /// Sends a method and a path, with these headers and no others.
    pub fn ask(&self, request: &str, headers: &[&str]) -> Response {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        let headers: String = headers.iter().map(|line| format!("{line}\r\n")).collect();
        let request = format!("{request} HTTP/1.1\r\n{headers}Connection: close\r\n\r\n");
        stream.write_all(request.as_bytes()).unwrap();
        let mut bytes = Vec::new();
        stream.read_to_end(&mut bytes).unwrap();
        let end = bytes
            .windows(4)
            .position(|four| four == b"\r\n\r\n")
            .unwrap();
        let body = bytes.split_off(end + 4);
        let head = String::from_utf8(bytes).unwrap();
        Response {
            status: head[9..12].parse().unwrap(),
            head,
            body,
        }
    }

    pub fn get(&self, path: &str) -> Response {
        self.ask(&format!("GET {path}"), &[&format!("Host: {}", self.host)])
    }

    #[track_caller]
    pub fn json(&self, path: &str) -> Value {
        let response = self.get(path);
        assert_eq!(response.status, 200, "{path}: {}", response.text());
        serde_json::from_slice(&response.body).unwrap()
    }

    /// Asks again and again until the answer is as wanted.
    #[track_caller]
    pub fn until(&self, path: &str, is_wanted: impl Fn(&Value) -> bool) -> Value {
        let start = Instant::now();
        loop {
            let answer = self.json(path);
            if is_wanted(&answer) {
                return answer;
            }
            assert!(start.elapsed() < PATIENCE, "{path} stays at {answer:#}");
            std::thread::sleep(Duration::from_millis(20));
        }
    }

    /// The state, once the deck has been read and checked.
    #[track_caller]
    pub fn checked(&self) -> Value {
        self.until("/state", |state| {
            let edition = &state["deck"]["edition"];
            state["faults"]["errors"] == 0
                && edition.is_u64()
                && state["check"]["edition"] == *edition
        })
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}
