//! Firefox, driven over WebDriver BiDi on a port of its choosing.

use std::net::TcpStream;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};

use rustix::process::{Pid, Signal, kill_process_group};
use serde_json::{Value, json};
use tempfile::TempDir;
use tungstenite::WebSocket;

use super::{Engine, Key, Scheme, eventually};

pub struct Firefox {
    socket: WebSocket<TcpStream>,
    tab: Value,
    calls: u64,
    events: Vec<Value>,
    _process: Process,
    _profile: TempDir,
}

struct Process(Child);

impl Firefox {
    /// `FIREFOX` names the program, if it is not `firefox-esr` on the path.
    pub fn start(scheme: Scheme) -> Self {
        let profile = tempfile::tempdir().unwrap();
        let preferences = [
            ("network.dns.disabled", json!(true)),
            ("network.proxy.type", json!(0)),
            ("layout.css.prefers-color-scheme.content-override", json!(u8::from(scheme == Scheme::Light))),
        ];
        let lines = preferences.map(|(name, value)| format!("user_pref({name:?}, {value});\n"));
        std::fs::write(profile.path().join("user.js"), lines.concat()).unwrap();
        let mut command = Command::new(std::env::var("FIREFOX").unwrap_or("firefox-esr".into()));
        command.args(["--headless", "--no-remote", "--remote-debugging-port", "0", "--profile"]).arg(profile.path());
        command.env("HOME", profile.path()).stdout(Stdio::null()).stderr(Stdio::null()).process_group(0);
        let process = Process(command.spawn().expect("install Firefox, or name it in FIREFOX"));

        let announcement = profile.path().join("WebDriverBiDiServer.json");
        let server = || std::fs::read_to_string(&announcement).ok()?.parse::<Value>().ok();
        eventually("Firefox listens", || server().is_some());
        let address = format!("127.0.0.1:{}", server().unwrap()["ws_port"]);
        let stream = TcpStream::connect(&address).unwrap();
        let (socket, _) = tungstenite::client(format!("ws://{address}/session"), stream).unwrap();
        let mut browser =
            Self { socket, tab: Value::Null, calls: 0, events: Vec::new(), _process: process, _profile: profile };

        browser.call("session.new", json!({"capabilities": {}}));
        browser.tab = browser.call("browsingContext.create", json!({"type": "tab"}))["context"].take();
        let events = ["log.entryAdded", "network.beforeRequestSent", "browsingContext.userPromptOpened"];
        browser.call("session.subscribe", json!({"events": events, "contexts": [browser.tab]}));
        browser
    }

    fn call(&mut self, method: &str, params: Value) -> Value {
        self.calls += 1;
        self.socket.send(json!({"id": self.calls, "method": method, "params": params}).to_string().into()).unwrap();
        loop {
            let mut message: Value = self.socket.read().unwrap().to_text().unwrap().parse().unwrap();
            assert_ne!(message["method"], "browsingContext.userPromptOpened", "text was run as a script");
            if message["id"] == self.calls {
                assert_eq!(message["type"], "success", "{method}: {message}");
                return message["result"].take();
            }
            self.events.push(message);
        }
    }
}

impl Engine for Firefox {
    fn navigate(&mut self, url: &str) {
        self.call("browsingContext.navigate", json!({"context": self.tab, "url": url, "wait": "complete"}));
    }

    fn evaluate(&mut self, script: &str) -> String {
        let request = json!({"expression": script, "awaitPromise": true, "target": {"context": self.tab}});
        let reply = self.call("script.evaluate", request);
        assert_eq!(reply["type"], "success", "in Firefox, {script}: {reply}");
        reply["result"]["value"].as_str().unwrap().into()
    }

    fn press(&mut self, &Key(_, _, key, _): &Key, with_alt: bool) {
        let keys: Vec<&str> = with_alt.then_some("\u{e00a}").into_iter().chain([key]).collect();
        let downs = keys.iter().map(|key| json!({"type": "keyDown", "value": key}));
        let actions: Value = downs.chain(keys.iter().rev().map(|key| json!({"type": "keyUp", "value": key}))).collect();
        let keyboard = json!({"type": "key", "id": "keyboard", "actions": actions});
        self.call("input.performActions", json!({"context": self.tab, "actions": [keyboard]}));
    }

    fn resize(&mut self, width: u32, height: u32) {
        let viewport = json!({"width": width, "height": height});
        self.call("browsingContext.setViewport", json!({"context": self.tab, "viewport": viewport}));
    }

    fn troubles(&self) -> Vec<&Value> {
        // Firefox's own font for markers comes as data.
        let is_data = |params: &Value| params["request"]["url"].as_str().is_some_and(|url| url.starts_with("data:"));
        self.events.iter().filter(|it| it["params"]["navigation"].is_null() && !is_data(&it["params"])).collect()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        _ = kill_process_group(Pid::from_child(&self.0), Signal::KILL);
        _ = self.0.wait();
    }
}
