//! Drives the `chromium` on the PATH, by the DevTools protocol over a pair of pipes.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::{Value, json};

const FLAGS: &str = "--headless --disable-gpu --disable-quic --no-first-run \
    --disable-background-networking --disable-component-update --disable-sync \
    --remote-debugging-pipe";

pub struct Chromium {
    child: Child,
    replies: BufReader<ChildStdout>,
    session: Option<Value>,
    calls: u64,
    /// All that the page has reported unasked.
    pub events: Vec<Value>,
    _profile: tempfile::TempDir,
}

impl Chromium {
    /// Opens an address in a window of 1440 × 900.
    pub fn open(address: &str) -> Self {
        let profile = tempfile::tempdir().unwrap();
        // Chromium does not start as root with its sandbox on.
        let is_root = Command::new("id").arg("-u").output().unwrap().stdout == b"0\n";
        let mut child = Command::new("sh")
            .args([
                "-c",
                r#"exec chromium "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1"#,
                "sh",
            ])
            .args(FLAGS.split_whitespace())
            .args(is_root.then_some("--no-sandbox"))
            .arg(format!("--user-data-dir={}", profile.path().display()))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let mut browser = Self {
            replies: BufReader::new(child.stdout.take().unwrap()),
            child,
            session: None,
            calls: 0,
            events: Vec::new(),
            _profile: profile,
        };
        let target = browser.call("Target.createTarget", json!({ "url": "about:blank" }));
        let attach = json!({ "targetId": target["targetId"], "flatten": true });
        browser.session = Some(browser.call("Target.attachToTarget", attach)["sessionId"].take());
        for domain in ["Page", "Runtime", "Log"] {
            browser.call(&format!("{domain}.enable"), json!({}));
        }
        let window =
            json!({ "width": 1440, "height": 900, "deviceScaleFactor": 1, "mobile": false });
        browser.call("Emulation.setDeviceMetricsOverride", window);
        browser.call("Page.navigate", json!({ "url": address }));
        browser.await_load(0);
        browser
    }

    /// Waits for a page to load, after the first `seen` events.
    pub fn await_load(&mut self, seen: usize) {
        while !(self.events[seen..].iter()).any(|event| event["method"] == "Page.loadEventFired") {
            let event = self.receive();
            self.events.push(event);
        }
    }

    fn receive(&mut self) -> Value {
        let mut message = Vec::new();
        self.replies.read_until(0, &mut message).unwrap();
        assert_eq!(
            message.pop(),
            Some(0),
            "is `chromium` on the PATH? It has stopped"
        );
        serde_json::from_slice(&message).unwrap()
    }

    #[track_caller]
    pub fn call(&mut self, method: &str, parameters: Value) -> Value {
        self.calls += 1;
        let mut call = json!({ "id": self.calls, "method": method, "params": parameters });
        if let Some(session) = &self.session {
            call["sessionId"] = session.clone();
        }
        let pipe = self.child.stdin.as_mut().unwrap();
        pipe.write_all(format!("{call}\0").as_bytes())
            .expect("`chromium` should be on the PATH");
        loop {
            let mut message = self.receive();
            if message["id"] == self.calls {
                assert!(message["error"].is_null(), "{call}: {message}");
                return message["result"].take();
            }
            self.events.push(message);
        }
    }

    /// The value of a JavaScript expression, awaited.
    #[track_caller]
    pub fn eval(&mut self, expression: &str) -> Value {
        let call = json!({ "expression": expression, "awaitPromise": true, "returnByValue": true });
        let mut outcome = self.call("Runtime.evaluate", call);
        assert!(
            outcome["exceptionDetails"].is_null(),
            "{expression}: {outcome:#}"
        );
        outcome["result"]["value"].take()
    }

    /// Looks in each frame until an expression is truthy, lets that frame be painted, and gives
    /// the value. In the expression, `$` finds an element and `$$` an array of them.
    #[track_caller]
    pub fn until(&mut self, expression: &str) -> Value {
        self.eval(&format!(
            "(async () => {{
                const $ = (selector) => document.querySelector(selector);
                const $$ = (selector) => [...document.querySelectorAll(selector)];
                for (const start = Date.now(); Date.now() - start < 60000; ) {{
                    await new Promise(requestAnimationFrame);
                    const value = ({expression});
                    if (value) return new Promise((done) => setTimeout(done, 0, value));
                }}
                throw new Error('never true of: ' + document.body.innerText.slice(0, 2000));
            }})()"
        ))
    }
}

impl Drop for Chromium {
    /// It shuts down, with all its helpers, when its pipe closes.
    fn drop(&mut self) {
        drop(self.child.stdin.take());
        _ = std::io::copy(&mut self.replies, &mut std::io::sink());
        _ = self.child.wait();
    }
}
