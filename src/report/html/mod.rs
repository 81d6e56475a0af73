//! `report.html`: one file that holds its data, its style and its script.

mod banner;
mod data;

use std::io::{self, Write};

use anyhow::Result;

use super::Terms;
use crate::results::SavedRun;

const PAGE: &str = include_str!("page.html");
const STYLE: &str = include_str!("page.css");
const SCRIPTS: [&str; 3] = [include_str!("model.js"), include_str!("views.js"), include_str!("page.js")];

/// Without `terms` there is no qualification verdict.
pub fn write(run: &SavedRun, terms: Option<&Terms>, file: &mut impl Write) -> Result<()> {
    let page = PAGE.replace("{{style}}", STYLE).replace("{{script}}", &SCRIPTS.concat());
    let (before, after) = page.split_once("{{data}}").expect("the page has a place for its data");
    file.write_all(before.as_bytes())?;
    data::write(run, terms, &mut InsideScript(&mut *file))?;
    Ok(file.write_all(after.as_bytes())?)
}

/// Spells each `<` in JSON as an escape, so that no text can end the script element or start a comment in it.
struct InsideScript<W>(W);

impl<W: Write> Write for InsideScript<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        for (index, piece) in bytes.split(|&byte| byte == b'<').enumerate() {
            if index > 0 {
                self.0.write_all(br"\u003c")?;
            }
            self.0.write_all(piece)?;
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
