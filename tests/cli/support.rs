//! Starting the binary, and reading what it wrote.

#[path = "../support/fetching.rs"]
mod fetching;

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

pub use fetching::fetched;
use serde_json::Value;
use tempfile::TempDir;

pub const BINARY: &str = env!("CARGO_BIN_EXE_hip-graph-cts");
pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");

pub fn rocm(version: &str) -> String {
    fetched("get-rocm", version).display().to_string()
}

/// Builds a shared library from a C file beside this one.
pub fn compile(source: &str, library: &Path, flags: &[String]) {
    let source = Path::new(ROOT).join("tests/cli").join(source);
    assert!(
        Command::new("gcc")
            .args(["-shared", "-fPIC", "-o"])
            .arg(library)
            .arg(source)
            .args(flags)
            .status()
            .unwrap()
            .success()
    );
}

/// A command in a folder of its own, which every process that it starts has as its working directory.
pub struct Cts {
    pub folder: TempDir,
    command: Command,
}

pub fn cts(arguments: &[&str]) -> Cts {
    let (folder, mut command) = (tempfile::Builder::new().prefix("cts ü ").tempdir().unwrap(), Command::new(BINARY));
    command.args(arguments).current_dir(&folder).stdout(Stdio::piped()).stderr(Stdio::piped());
    command.env("XDG_CACHE_HOME", Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache"));
    for variable in ["ROCM_PATH", "HIP_PATH", "CUDA_HOME", "CUDA_PATH", "CLICOLOR_FORCE"] {
        command.env_remove(variable);
    }
    Cts { folder, command }
}

/// On a library that overrides parts of 7.2's. `fault` is a macro of `faulty.c`, or several joined by ` -D`.
pub fn with_fault(fault: &str, arguments: &[&str]) -> Cts {
    with_faulty_library(fault, cts(&[&["--runtime", "./faulty.so", "--emulate"], arguments].concat()))
}

/// Puts that library in the command's folder, as `faulty.so`.
pub fn with_faulty_library(fault: &str, cts: Cts) -> Cts {
    let real = format!("{}/usr/lib/x86_64-linux-gnu", rocm("7.2"));
    let flags =
        [format!("-L{real}"), format!("-Wl,--no-as-needed,-rpath,{real}"), "-lamdhip64".into(), "-lhiprtc".into()];
    let macros = fault.split(" -D").map(|name| format!("-D{name}"));
    compile("faulty.c", &cts.folder.path().join("faulty.so"), &Vec::from_iter(macros.chain(flags)));
    cts
}

impl Cts {
    pub fn env(mut self, name: &str, value: impl AsRef<OsStr>) -> Self {
        self.command.env(name, value);
        self
    }

    pub fn argument(mut self, argument: impl AsRef<OsStr>) -> Self {
        self.command.arg(argument);
        self
    }

    pub fn file(self, name: &str, contents: impl AsRef<[u8]>) -> Self {
        let path = self.folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, contents).unwrap();
        self
    }

    /// For a run that nobody reads from while it goes on, and that would fill the pipe.
    pub fn quiet(mut self) -> Self {
        self.command.stdout(Stdio::null());
        self
    }

    pub fn start(mut self) -> Running {
        Running { child: self.command.spawn().unwrap(), folder: self.folder }
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> Finished {
        self.start().exits(code)
    }
}

pub struct Running {
    pub child: Child,
    pub folder: TempDir,
}

impl Running {
    pub fn kill(mut self) {
        self.child.kill().unwrap();
        assert_eq!(self.child.wait().unwrap().code(), None, "the run ended before it was killed");
        eventually("every process has ended", || processes_in(self.folder.path()) == 0);
    }

    /// Also checks that no process is left, and that the JUnit parses and is red where the exit code is.
    #[track_caller]
    pub fn exits(self, code: i32) -> Finished {
        let output = self.child.wait_with_output().unwrap();
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert_eq!(output.status.code(), Some(code), "{}\n{stderr}", without_expected_results(&stdout));
        eventually("every process has ended", || processes_in(self.folder.path()) == 0);
        let finished = Finished { stdout, stderr, folder: self.folder };
        if finished.out().join("junit.xml").exists() {
            let red = finished.junit().iter().any(|(_, result)| result == "failure" || result == "error");
            assert_eq!(red, !matches!(code, 0 | 2 | 4));
        }
        finished
    }
}

/// Thousands of such lines would bury the one that matters in a log.
fn without_expected_results(console: &str) -> String {
    let expected = |line: &str| ["pass ", "known ", "skip "].iter().any(|label| line.starts_with(label));
    console.lines().filter(|line| !expected(line)).collect::<Vec<_>>().join("\n")
}

pub fn processes_in(folder: &Path) -> usize {
    pids_in(folder).len()
}

pub fn pids_in(folder: &Path) -> Vec<i32> {
    let processes = std::fs::read_dir("/proc").unwrap().flatten();
    let inside = processes.filter(|process| process.path().join("cwd").read_link().is_ok_and(|cwd| cwd == folder));
    inside.filter_map(|process| process.file_name().to_str()?.parse().ok()).collect()
}

#[track_caller]
pub fn eventually(what: &str, condition: impl Fn() -> bool) {
    let began = Instant::now();
    while !condition() {
        assert!(began.elapsed() < Duration::from_secs(60), "gave up waiting until {what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}

pub struct Finished {
    pub stdout: String,
    pub stderr: String,
    pub folder: TempDir,
}

impl Finished {
    pub fn out(&self) -> PathBuf {
        self.folder.path().join("reports/latest")
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.out().join(name)).unwrap()
    }

    pub fn header(&self) -> Value {
        serde_json::from_str(&self.read("run.json")).unwrap()
    }

    pub fn results(&self) -> Vec<Value> {
        self.read("results.jsonl").lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// One field of each result.
    pub fn column(&self, field: &str) -> Vec<String> {
        self.results()
            .iter()
            .map(|result| result[field].as_str().map_or_else(|| result[field].to_string(), String::from))
            .collect()
    }

    /// Each test case's name, and the element inside it or `pass`.
    pub fn junit(&self) -> Vec<(String, String)> {
        let text = self.read("junit.xml");
        let document = roxmltree::Document::parse(&text).unwrap();
        let describe = |case: roxmltree::Node| {
            (
                case.attribute("name").unwrap().into(),
                case.first_element_child().map_or("pass", |child| child.tag_name().name()).into(),
            )
        };
        document.descendants().filter(|node| node.has_tag_name("testcase")).map(describe).collect()
    }
}

pub fn listed(specs: &[&str]) -> Vec<String> {
    cts(&[&["list"], specs].concat()).exits(0).stdout.lines().map(String::from).collect()
}

pub fn sorted(mut items: Vec<String>) -> Vec<String> {
    items.sort();
    items
}

#[track_caller]
pub fn assert_says(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "{part:?} is not in:\n{text}");
    }
}
