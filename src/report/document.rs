//! A short report that can be printed as text or as Markdown.

use std::collections::BTreeMap;

use super::markdown::{self, inline};
use super::text::{counted, printable};
use crate::manifest::Expectations;
use crate::results::DefectNote;

#[derive(Clone, Copy, Default, clap::ValueEnum)]
pub enum Format {
    #[default]
    Text,
    Markdown,
}

pub enum Block {
    Title(String),
    Section(String),
    Topic(String),
    Text(String),
    Facts(Vec<(&'static str, String)>),
    List(Vec<String>),
    /// The first column is text, and the rest are numbers.
    Table(&'static [&'static str], Vec<Vec<String>>),
    Link(String),
}

pub struct Document(pub Vec<Block>);

/// A line about a leaf, and the defect behind it if that is known.
pub type Entry<'a> = (Option<&'a DefectNote>, String);

impl Document {
    /// Adds nothing if there are no lines.
    pub fn add_list(&mut self, title: &str, lines: Vec<String>) {
        if !lines.is_empty() {
            self.0.extend([Block::Section(title.into()), Block::List(lines)]);
        }
    }

    /// What no defect explains comes first, since nobody has looked into it yet.
    pub fn add_by_defect(&mut self, title: &str, entries: Vec<Entry>) {
        if entries.iter().all(|(defect, _)| defect.is_none()) {
            return self.add_list(title, entries.into_iter().map(|(_, line)| line).collect());
        }
        let mut groups: BTreeMap<Option<&str>, (Option<&DefectNote>, Vec<String>)> = BTreeMap::new();
        for (defect, line) in entries {
            groups.entry(defect.map(|note| note.name.as_str())).or_insert((defect, Vec::new())).1.push(line);
        }
        self.0.push(Block::Section(title.into()));
        for (name, (defect, lines)) in groups {
            let leaves = counted(lines.len(), "leaf", "leaves");
            self.0.push(Block::Topic(format!("{} ({leaves})", name.unwrap_or("No known defect"))));
            self.0.extend(defect.map(|note| Block::Text(note.reason.clone())));
            self.0.extend(name.and_then(defect_page).map(Block::Link));
            self.0.push(Block::List(lines));
        }
    }

    pub fn render(&self, format: Format) -> String {
        match format {
            Format::Text => self.0.iter().map(Block::text).collect::<Vec<_>>().join("\n"),
            Format::Markdown => self.0.iter().map(Block::markdown).collect::<Vec<_>>().join("\n\n"),
        }
    }
}

/// Where the suite's documentation describes a defect. A user's own defects are not there.
pub fn defect_page(name: &str) -> Option<String> {
    static BUILT_IN: std::sync::LazyLock<Option<Expectations>> =
        std::sync::LazyLock::new(|| Expectations::built_in().ok());
    BUILT_IN.as_ref()?.has_defect(name).then(|| format!("docs/defects.md#{name}"))
}

impl Block {
    fn text(&self) -> String {
        // On one line, so that what a runtime printed cannot pass for a line of ours.
        let plain = |text: &str| printable(text).split_whitespace().collect::<Vec<_>>().join(" ");
        match self {
            Self::Title(text) => console::style(plain(text)).bold().to_string(),
            Self::Section(text) => format!("\n{}", console::style(plain(text)).bold().underlined()),
            Self::Topic(text) => format!("\n{}", console::style(plain(text)).bold()),
            Self::Text(text) => plain(text),
            Self::Facts(facts) => lines(facts.iter().map(|(name, value)| format!("{name:<10} {}", plain(value)))),
            Self::List(items) => lines(items.iter().map(|item| format!("  {}", plain(item)))),
            Self::Table(titles, rows) => {
                let row = |cells: Vec<&str>| {
                    format!(
                        "{:<12}{}",
                        cells[0],
                        cells[1..].iter().map(|cell| format!("{cell:>9}")).collect::<String>()
                    )
                };
                let body = lines(rows.iter().map(|cells| row(cells.iter().map(String::as_str).collect())));
                format!("\n{}\n{body}", row(titles.to_vec()))
            }
            Self::Link(path) => console::style(format!("See {path}")).dim().to_string(),
        }
    }

    fn markdown(&self) -> String {
        match self {
            Self::Title(text) => format!("# {}", inline(text)),
            Self::Section(text) => format!("## {}", inline(text)),
            Self::Topic(text) => format!("### {}", inline(text)),
            Self::Text(text) => inline(text),
            Self::Facts(facts) => lines(facts.iter().map(|(name, value)| format!("- **{name}:** {}", inline(value)))),
            Self::List(items) => lines(items.iter().map(|item| format!("- {}", inline(item)))),
            Self::Table(titles, rows) => markdown::table(titles, rows.iter().cloned()),
            Self::Link(path) => format!("See [{}]({path}).", inline(path)),
        }
    }
}

fn lines(lines: impl Iterator<Item = String>) -> String {
    lines.collect::<Vec<_>>().join("\n")
}
