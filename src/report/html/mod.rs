//! `report.html`: one file that holds its data, its style and its script. The verdict and the causes of failures are
//! in its markup, so that they show where scripts are blocked.

mod banner;
mod causes;
mod data;
mod entry;

use std::io::{self, Write};
use std::path::Path;

use anyhow::Result;
use itertools::Itertools;
use maud::html;

use self::banner::Banner;
use self::causes::Causes;
use super::Terms;
use super::text::printable;
use crate::results::SavedRun;

const PAGE: &str = include_str!("page.html");
const STYLE: &str = include_str!("page.css");
const SCRIPTS: [&str; 5] = [
    include_str!("model.js"),
    include_str!("search.js"),
    include_str!("views.js"),
    include_str!("address.js"),
    include_str!("page.js"),
];

/// Without `terms` there is no qualification verdict. `folder` is where the results are.
pub fn write(run: &SavedRun, terms: Option<&Terms>, folder: &Path, file: &mut impl Write) -> Result<()> {
    let sides = run.sides();
    let (banners, causes) = (Banner::of_each(&sides, terms), Causes::of(&sides));
    let title = banners.iter().map(|it| format!("{}: {}", it.name, it.title)).join(" | ");
    // The template is split before anything is put in, so that no text can pass for one of its places.
    let mut pieces = PAGE.split("{{");
    file.write_all(pieces.next().unwrap_or_default().as_bytes())?;
    for (place, after) in pieces.filter_map(|piece| piece.split_once("}}")) {
        let markup = match place {
            "title" => html! { (printable(&title)) }.into_string(),
            "style" => STYLE.into(),
            "runs" => html! { @for banner in &banners { (banner) } }.into_string(),
            "causes" => entry::all(&causes, (sides.len() == 1).then_some(folder)).into_string(),
            "script" => SCRIPTS.concat(),
            _ => data::write(&sides, &banners, &causes, &mut InsideScript(&mut *file)).map(|()| String::new())?,
        };
        write!(file, "{markup}{after}")?;
    }
    Ok(())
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
