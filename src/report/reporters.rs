//! Catch2's reporters, and where each one writes.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::str::FromStr;

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::ValueEnum;
use itertools::Itertools;

use super::{junit, lines, output};
use crate::results::{Record, SavedRun};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Reporter {
    /// Progress, each new failure in full, and a summary
    Console,
    /// A line for each failure or skip, with its file and line
    Compact,
    /// The same as junit.xml
    Junit,
    /// The Test Anything Protocol, with known failures as TODO
    Tap,
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
pub enum Colour {
    Ansi,
    None,
    #[default]
    Default,
}

#[derive(Clone, Copy, Default)]
pub struct Verbosity {
    pub passes: bool,
    /// A leaf that took this many seconds has them shown.
    pub least_duration: Option<f64>,
}

impl Verbosity {
    pub(super) fn duration_of(&self, record: &Record) -> Option<String> {
        (record.seconds >= self.least_duration?).then(|| format!("{:.3} s: {}", record.seconds, record.id))
    }
}

/// What one `-r` asks for.
#[derive(Clone)]
pub struct Request {
    pub reporter: Reporter,
    /// `-` is standard output.
    file: Option<PathBuf>,
    colour: Option<Colour>,
}

impl FromStr for Request {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let (name, options) = text.split_once("::").unwrap_or((text, ""));
        let reporter = Reporter::from_str(name, true).map_err(|_| {
            anyhow!("the reporters are console, compact, junit and tap; every run also writes results.jsonl")
        })?;
        let mut request = Self { reporter, file: None, colour: None };
        for option in options.split_terminator("::") {
            match option.split_once('=') {
                Some(("out", file)) if !file.is_empty() => request.file = Some(file.into()),
                Some(("colour-mode", mode)) => {
                    request.colour = Some(Colour::from_str(mode, true).map_err(anyhow::Error::msg)?);
                }
                _ => bail!("a reporter takes ::out=FILE and ::colour-mode=MODE, and not ::{option}"),
            }
        }
        Ok(request)
    }
}

/// Those that write when the run has ended. The console writes as it goes.
pub struct Reporters {
    /// Without a file, one writes to standard output.
    waiting: Vec<(Reporter, Option<(PathBuf, File)>)>,
    pub verbosity: Verbosity,
}

impl Reporters {
    /// Empties their files at once, so that an older report cannot pass for this run's, and points the console to its own.
    pub fn open(requests: &[Request], default: Option<&Path>, colour: Colour, verbosity: Verbosity) -> Result<Self> {
        let console = [Request { reporter: Reporter::Console, file: None, colour: None }];
        let requests = if requests.is_empty() { &console } else { requests };
        let path_of = |it: &Request| it.file.as_deref().or(default).filter(|path| *path != "-").map(Path::to_owned);
        ensure!(requests.iter().map(path_of).all_unique(), "two reporters would write to one place; give ::out=FILE");
        let consoles = requests.iter().filter(|request| request.reporter == Reporter::Console);
        let console = consoles.at_most_one().ok().context("there can be only one console reporter")?;

        let mut waiting = Vec::new();
        for request in requests {
            let create = |path: PathBuf| match File::create(&path) {
                Ok(file) => Ok((path, file)),
                Err(error) => Err(anyhow!("cannot write {}: {error}", path.display())),
            };
            match (request.reporter, path_of(request).map(create).transpose()?) {
                (Reporter::Console, Some((_, file))) => output::divert(file),
                (Reporter::Console, None) => {}
                other => waiting.push(other),
            }
        }
        if console.is_none() {
            output::divert(io::sink());
        }
        match console.and_then(|request| request.colour).unwrap_or(colour) {
            Colour::Default if !output::is_diverted() => {}
            Colour::Default => console::set_colors_enabled(false),
            chosen => {
                console::set_colors_enabled(chosen == Colour::Ansi);
                console::set_colors_enabled_stderr(chosen == Colour::Ansi);
            }
        }
        Ok(Self { waiting, verbosity })
    }

    pub fn write(&self, run: &SavedRun) -> Result<()> {
        for (reporter, place) in &self.waiting {
            let mut text = Vec::new();
            match reporter {
                Reporter::Junit => junit::write(run, &mut text)?,
                Reporter::Tap => text = lines::tap(run).into(),
                Reporter::Compact | Reporter::Console => text = lines::compact(run, self.verbosity).into(),
            }
            text.push(b'\n');
            match place {
                Some((path, file)) => {
                    (&*file).write_all(&text).with_context(|| format!("cannot write {}", path.display()))?
                }
                None => output::note_write(io::stdout().write_all(&text)),
            }
        }
        Ok(())
    }
}
