//! Saved runs for tests to share, copy and alter.

use std::path::Path;
use std::sync::LazyLock;

use serde_json::Value;
use tempfile::TempDir;

use crate::support::*;

/// The two files that every report is made from.
#[derive(Clone)]
pub struct Saved {
    pub header: Value,
    pub results: Vec<Value>,
}

pub struct Folder(TempDir);

/// The qualification plan on the reference, as the Slurm script runs it.
pub static SHARDS: LazyLock<[Saved; 3]> = LazyLock::new(|| {
    let folder = Folder::new();
    let shard = |index: usize| {
        let mut task = std::process::Command::new(Path::new(ROOT).join("scripts/qualify.sbatch"));
        task.args([folder.path(), "--runtime=reference", "--order=rand"]).env("HIP_GRAPH_CTS", BINARY);
        task.env("SLURM_ARRAY_TASK_COUNT", "3").env("SLURM_ARRAY_TASK_MIN", "1");
        let output = task.env("SLURM_ARRAY_TASK_ID", (index + 1).to_string()).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&[output.stdout, output.stderr].concat()));
        Saved::read(format!("{}/shard-{index}", folder.path()))
    };
    std::thread::scope(|scope| [0, 1, 2].map(|index| scope.spawn(move || shard(index))).map(|it| it.join().unwrap()))
});

/// Small runs of the same leaves, of which 7.2.4 fails some and the reference none.
pub const SAMPLE: &str = "capture/status,capture/forks/positive/patterns/self_waits,graph/lifetime";
pub static ON_7_2: LazyLock<Saved> = LazyLock::new(|| sample(&["--runtime", &rocm("7.2"), "--emulate=2"]));
pub static ON_REFERENCE: LazyLock<Saved> = LazyLock::new(|| sample(&["--runtime=reference"]));

fn sample(runtime: &[&str]) -> Saved {
    Saved::read(cts(&[&[SAMPLE, "--every-device"], runtime].concat()).exits(0).out())
}

/// The values on the whole lines of a file.
pub fn lines_of(path: impl AsRef<Path>) -> Vec<Value> {
    let text = std::fs::read_to_string(path).unwrap_or_default();
    text.split_inclusive('\n').filter(|line| line.ends_with('\n')).map(|line| line.parse().unwrap()).collect()
}

impl Saved {
    pub fn read(folder: impl AsRef<Path>) -> Self {
        let header = std::fs::read_to_string(folder.as_ref().join("run.json")).unwrap().parse().unwrap();
        Self { header, results: lines_of(folder.as_ref().join("results.jsonl")) }
    }

    pub fn write(&self) -> Folder {
        let (folder, lines) = (Folder::new(), self.results.iter().map(|result| format!("{result}\n")));
        std::fs::write(folder.0.path().join("run.json"), self.header.to_string()).unwrap();
        std::fs::write(folder.0.path().join("results.jsonl"), lines.collect::<String>()).unwrap();
        folder
    }

    pub fn altered(&self, alter: impl FnOnce(&mut Self)) -> Folder {
        let mut copy = self.clone();
        alter(&mut copy);
        copy.write()
    }

    /// The first pass that has all these tags.
    pub fn pass_with(&mut self, tags: &[&str]) -> &mut Value {
        let fits = |result: &&mut Value| {
            result["status"] == "pass"
                && tags.iter().all(|&tag| result["tags"].as_array().unwrap().contains(&tag.into()))
        };
        self.results.iter_mut().find(fits).unwrap()
    }

    pub fn add(&mut self, result: Value) {
        self.results.push(result);
        self.header["selection"]["results"] = self.results.len().into();
    }
}

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::Builder::new().prefix("saved ü ").tempdir().unwrap())
    }

    /// Where `report` has merged these folders.
    pub fn reporting(arguments: &[&str]) -> Self {
        let folder = Self::new();
        cts(&[&["report", "--out", folder.path()], arguments].concat()).exits(0);
        folder
    }

    pub fn path(&self) -> &str {
        self.0.path().to_str().unwrap()
    }

    pub fn file(&self, name: &str) -> String {
        format!("{}/{name}", self.path())
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.file(name)).unwrap()
    }
}
