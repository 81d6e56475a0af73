//! Chromium, driven over the DevTools protocol on a pair of pipes.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

use super::{Engine, Key, Scheme};

pub struct Chromium {
    child: Child,
    replies: BufReader<ChildStdout>,
    session: Option<Value>,
    calls: u64,
    events: Vec<Value>,
    _profile: TempDir,
}

impl Chromium {
    /// `CHROMIUM` names the program, if it is not `chromium` on the path.
    pub fn start(scheme: Scheme) -> Self {
        let (profile, program) = (tempfile::tempdir().unwrap(), std::env::var("CHROMIUM").unwrap_or("chromium".into()));
        let mut command = Command::new("sh");
        // The protocol is on descriptors 3 and 4.
        command.args(["-c", r#"exec "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1"#, "sh", &program]);
        command.args(["--headless", "--remote-debugging-pipe", "--disable-gpu", "--no-first-run"]);
        command.args(["--disable-background-networking", "--disable-component-update", "--disable-sync"]);
        command.arg(format!("--user-data-dir={}", profile.path().display()));
        command.args(rustix::process::geteuid().is_root().then_some("--no-sandbox"));
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let replies = BufReader::new(child.stdout.take().unwrap());
        let mut browser = Self { child, replies, session: None, calls: 0, events: Vec::new(), _profile: profile };

        let target = browser.call("Target.createTarget", json!({"url": "about:blank"}))["targetId"].take();
        let mut attached = browser.call("Target.attachToTarget", json!({"targetId": target, "flatten": true}));
        browser.session = Some(attached["sessionId"].take());
        for domain in ["Page", "Runtime", "Network", "Log"] {
            browser.call(&format!("{domain}.enable"), json!({}));
        }
        browser.call("Emulation.setFocusEmulationEnabled", json!({"enabled": true}));
        let value = if scheme == Scheme::Dark { "dark" } else { "light" };
        browser.call(
            "Emulation.setEmulatedMedia",
            json!({"features": [{"name": "prefers-color-scheme", "value": value}]}),
        );
        browser
    }

    fn call(&mut self, method: &str, params: Value) -> Value {
        self.calls += 1;
        let mut request = json!({"id": self.calls, "method": method, "params": params});
        if let Some(session) = &self.session {
            request["sessionId"] = session.clone();
        }
        _ = write!(self.child.stdin.as_ref().unwrap(), "{request}\0");
        loop {
            let mut bytes = Vec::new();
            self.replies.read_until(0, &mut bytes).unwrap();
            assert_eq!(bytes.pop(), Some(0), "Chromium is not running; install it, or name it in CHROMIUM");
            let mut message: Value = serde_json::from_slice(&bytes).unwrap();
            assert_ne!(message["method"], "Page.javascriptDialogOpening", "text was run as a script");
            if message["id"] == self.calls {
                assert!(message["error"].is_null(), "{method}: {message}");
                return message["result"].take();
            }
            self.events.push(message);
        }
    }
}

impl Engine for Chromium {
    fn navigate(&mut self, url: &str) {
        self.call("Page.navigate", json!({"url": url}));
    }

    fn evaluate(&mut self, script: &str) -> String {
        let reply = self.call("Runtime.evaluate", json!({"expression": script, "awaitPromise": true}));
        assert!(reply["exceptionDetails"].is_null(), "in Chromium, {script}: {reply}");
        reply["result"]["value"].as_str().unwrap().into()
    }

    fn press(&mut self, &Key(key, code, _, text): &Key, with_alt: bool) {
        for (kind, text) in [("keyDown", text), ("keyUp", "")] {
            let modifiers = u8::from(with_alt);
            let event =
                json!({"type": kind, "key": key, "windowsVirtualKeyCode": code, "text": text, "modifiers": modifiers});
            self.call("Input.dispatchKeyEvent", event);
        }
    }

    fn resize(&mut self, width: u32, height: u32) {
        let screen = json!({"width": width, "height": height, "deviceScaleFactor": 1, "mobile": false});
        self.call("Emulation.setDeviceMetricsOverride", screen);
    }

    fn troubles(&self) -> Vec<&Value> {
        let is_trouble = |event: &&Value| match event["method"].as_str().unwrap_or_default() {
            "Runtime.exceptionThrown" | "Log.entryAdded" => true,
            method => method == "Network.requestWillBeSent" && event["params"]["type"] != "Document",
        };
        self.events.iter().filter(is_trouble).collect()
    }
}

impl Drop for Chromium {
    /// It ends, with all its processes, when the pipe closes.
    fn drop(&mut self) {
        drop(self.child.stdin.take());
        _ = self.child.wait();
    }
}
