//! Warns when a command stops before it has replaced the results in `--out`.

use std::ffi::OsString;
use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;
use std::time::SystemTime;

use clap::CommandFactory;

use super::args::{Cli, DEFAULT_OUT};
use crate::report::printable;

pub struct OldResults {
    folder: PathBuf,
    written: [Option<SystemTime>; 2],
}

impl OldResults {
    /// It reads the command line by itself, since that may be the very input that is bad.
    pub fn find() -> Option<Self> {
        let words: Vec<OsString> = std::env::args_os().skip(1).collect();
        let command = words.first().filter(|word| *word == "help" || Cli::command().find_subcommand(word).is_some());
        if command.is_some_and(|name| name != "run" && name != "report") {
            return None;
        }
        let named = words.iter().enumerate().rev().find_map(|(index, word)| match word.as_bytes() {
            b"--out" => words.get(index + 1).cloned(),
            bytes => bytes.strip_prefix(b"--out=").map(|folder| std::ffi::OsStr::from_bytes(folder).into()),
        });
        let folder = PathBuf::from(named.unwrap_or(DEFAULT_OUT.into()));
        let written = times_in(&folder);
        written.iter().any(Option::is_some).then_some(Self { folder, written })
    }

    pub fn warn_if_still_there(&self) {
        if times_in(&self.folder) == self.written {
            let folder = printable(&self.folder.to_string_lossy());
            let warning =
                format!("warning: the results and reports in {folder} are old; this command did not write them");
            _ = console::Term::stderr().write_line(&warning);
        }
    }
}

fn times_in(folder: &std::path::Path) -> [Option<SystemTime>; 2] {
    ["run.json", "junit.xml"].map(|name| folder.join(name).metadata().and_then(|file| file.modified()).ok())
}
