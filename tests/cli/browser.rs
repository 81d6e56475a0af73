//! Headless Chromium, driven over the DevTools protocol on a pair of pipes.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

use super::support::eventually;

pub struct Browser {
    child: Child,
    replies: BufReader<ChildStdout>,
    session: Option<Value>,
    calls: u64,
    /// What the page did by itself: requests, exceptions and dialogs.
    events: Vec<Value>,
    _profile: TempDir,
}

impl Browser {
    /// `CHROMIUM` names the program, if it is not `chromium` on the path.
    pub fn open(file: &str) -> Self {
        let (profile, program) = (tempfile::tempdir().unwrap(), std::env::var("CHROMIUM").unwrap_or("chromium".into()));
        let mut command = Command::new("sh");
        // The protocol is on descriptors 3 and 4.
        command.args(["-c", r#"exec "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1"#, "sh", &program]);
        command.args([
            "--headless",
            "--remote-debugging-pipe",
            "--disable-gpu",
            "--no-first-run",
            "--window-size=1340,1000",
        ]);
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
        browser.call("Page.navigate", json!({"url": format!("file://{file}")}));
        browser.wait_for("location.protocol === 'file:' && document.readyState === 'complete'");
        browser
    }

    pub fn call(&mut self, method: &str, params: Value) -> Value {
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

    pub fn eval(&mut self, script: &str) -> Value {
        let mut reply =
            self.call("Runtime.evaluate", json!({"expression": script, "returnByValue": true, "awaitPromise": true}));
        assert!(reply["exceptionDetails"].is_null(), "{script}: {reply}");
        reply["result"]["value"].take()
    }

    pub fn wait_for(&mut self, condition: &str) {
        let this = std::cell::RefCell::new(self);
        eventually(condition, || this.borrow_mut().eval(&format!("Boolean({condition})")) == true);
    }

    /// What a reader sees in the first element that matches.
    pub fn text(&mut self, selector: &str) -> String {
        self.eval(&format!("document.querySelector({}).innerText", json!(selector))).as_str().unwrap().into()
    }

    pub fn count(&mut self, selector: &str) -> usize {
        self.eval(&format!("document.querySelectorAll({}).length", json!(selector))).as_u64().unwrap() as usize
    }

    /// A named key, or one character.
    pub fn press(&mut self, key: &str) {
        let (code, text) = match key {
            "Tab" => (9, ""),
            "Enter" => (13, "\r"),
            "ArrowRight" => (39, ""),
            character => (0, character),
        };
        self.call(
            "Input.dispatchKeyEvent",
            json!({"type": "keyDown", "key": key, "windowsVirtualKeyCode": code, "text": text}),
        );
        self.call("Input.dispatchKeyEvent", json!({"type": "keyUp", "key": key, "windowsVirtualKeyCode": code}));
    }

    pub fn tab_to(&mut self, selector: &str) {
        let is_reached = (0..40).any(|_| {
            self.press("Tab");
            self.eval(&format!("document.activeElement.matches({})", json!(selector))) == true
        });
        assert!(is_reached, "the Tab key does not reach {selector}");
    }

    /// The page threw nothing, and asked for nothing but itself.
    pub fn assert_was_quiet(&self) {
        let named = |method: &'static str| self.events.iter().filter(move |event| event["method"] == method);
        let troubles: Vec<_> = named("Runtime.exceptionThrown").chain(named("Log.entryAdded")).collect();
        assert!(troubles.is_empty(), "{troubles:#?}");
        assert_eq!(named("Network.requestWillBeSent").count(), 1);
    }
}

impl Drop for Browser {
    /// Chromium ends, with all its processes, when the pipe closes.
    fn drop(&mut self) {
        drop(self.child.stdin.take());
        _ = self.child.wait();
    }
}
