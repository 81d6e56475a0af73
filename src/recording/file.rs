//! A recording's file: a line of JSON for its header, for each step, and for its end.

use std::collections::BTreeMap;
use std::io::{self, BufRead, Read, Write};

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde::{Deserialize, Serialize};

use crate::manifest::yaml;
use crate::runtime::Kind;
use crate::script::Step;

const LONGEST_LINE: u64 = 16 << 20;

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Header {
    pub format: u32,
    /// Without its folder and its arguments.
    pub program: String,
    pub platform: Kind,
    /// The runtime and its devices.
    pub runtime: String,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct End {
    /// How the program ended.
    pub end: String,
    /// Why calls are missing, if any are.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lost: Option<String>,
    /// How often each function was called that has no steps.
    pub not_modelled: BTreeMap<String, u64>,
}

pub enum Line {
    /// A call, whose origin is the number of its line.
    Step(Box<Step>),
    End(End),
}

pub struct Reader<R> {
    source: R,
    number: usize,
    has_ended: bool,
}

impl Header {
    pub const FORMAT: u32 = 1;
}

pub fn write_line(file: &mut impl Write, line: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *file, line)?;
    file.write_all(b"\n")
}

impl<R: BufRead> Reader<R> {
    pub fn open(source: R) -> Result<(Self, Header)> {
        let mut reader = Self { source, number: 0, has_ended: false };
        let (text, _) = reader.line()?.context("it is empty")?;
        ensure!(text.starts_with('{'), "it does not begin as `record` writes one; a script in YAML is for `replay`");
        Ok((reader, yaml::parse(&text, Header::FORMAT).context("its first line is no header")?))
    }

    /// Nothing at the end of the file. A last line that has been cut short counts as that.
    pub fn read(&mut self) -> Result<Option<Line>> {
        let Some((text, is_whole)) = self.line()? else { return Ok(None) };
        let number = self.number;
        ensure!(!self.has_ended, "line {number} follows its end; a file holds one recording");
        match serde_json::from_str::<Step>(&text) {
            Ok(step) if step.call().is_some() => Ok(Some(Line::Step(Box::new(Step { origin: Some(number), ..step })))),
            Ok(_) => bail!("line {number} is no call"),
            Err(_) if let Ok(end) = serde_json::from_str(&text) => {
                self.has_ended = true;
                Ok(Some(Line::End(end)))
            }
            Err(error) if error.is_eof() && !is_whole => Ok(None),
            Err(error) => Err(anyhow!("line {number} is damaged: {}", error.to_string().replace("at line 1 ", "at "))),
        }
    }

    /// The next that is not blank, and whether it has its line break.
    fn line(&mut self) -> Result<Option<(String, bool)>> {
        loop {
            let mut bytes = Vec::new();
            self.number += 1;
            if (&mut self.source).take(LONGEST_LINE + 1).read_until(b'\n', &mut bytes).context("cannot read it")? == 0 {
                return Ok(None);
            }
            let limit = LONGEST_LINE >> 20;
            ensure!(bytes.len() as u64 <= LONGEST_LINE, "line {} is longer than the limit of {limit} MiB", self.number);
            let text = yaml::decode(&bytes).with_context(|| format!("line {}", self.number))?;
            if !text.trim().is_empty() {
                return Ok(Some((text.trim().into(), text.ends_with('\n'))));
            }
        }
    }
}
