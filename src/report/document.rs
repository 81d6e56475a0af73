//! A short report that can be printed as text or as Markdown.

use super::harm::{self, Entry, HARM_WIDTH, Rank};
use super::markdown::{self, inline};
use super::text::{SCREEN_COLUMNS, counted, on_one_line};
use crate::manifest::Source;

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
    /// As text, the line of a defect or a leaf is cut to the screen's width.
    Ranking(Vec<Rank>),
    /// The first column is text, and the rest are numbers.
    Table(&'static [&'static str], Vec<Vec<String>>),
    Link(String),
    /// Numbered from 1.
    Sources(Vec<&'static Source>),
}

pub struct Document(pub Vec<Block>);

impl Document {
    /// Adds nothing if there are no lines.
    pub fn add_list(&mut self, title: &str, lines: Vec<String>) {
        if !lines.is_empty() {
            self.0.extend([Block::Section(title.into()), Block::List(lines)]);
        }
    }

    /// Worst first.
    pub fn add_by_defect(&mut self, title: &str, entries: Vec<Entry>) {
        if entries.iter().all(|(defect, _)| defect.is_none()) {
            return self.add_list(title, entries.into_iter().map(|(_, line)| line).collect());
        }
        self.0.push(Block::Section(title.into()));
        for (defect, lines) in harm::by_defect(entries) {
            let leaves = counted(lines.len(), "leaf", "leaves");
            self.0.push(Block::Topic(match defect {
                Some(note) => format!("{} ({leaves}): {}", note.name, harm::severity_phrase(note)),
                None => format!("No known defect ({leaves})"),
            }));
            self.0.extend(defect.map(|note| Block::Text(note.reason.clone())));
            self.0.extend(defect.and_then(|note| harm::defect_page(&note.name)).map(Block::Link));
            self.0.push(Block::List(lines));
        }
    }

    /// How many rows of a screen its text takes.
    pub fn rows(&self) -> usize {
        let rows = |line: &str| console::measure_text_width(line).div_ceil(SCREEN_COLUMNS).max(1);
        self.render(Format::Text).lines().map(rows).sum()
    }

    pub fn render(&self, format: Format) -> String {
        match format {
            Format::Text => self.0.iter().map(Block::text).collect::<Vec<_>>().join("\n"),
            Format::Markdown => self.0.iter().map(Block::markdown).collect::<Vec<_>>().join("\n\n"),
        }
    }
}

impl Block {
    fn text(&self) -> String {
        let plain = on_one_line;
        match self {
            Self::Title(text) => console::style(plain(text)).bold().to_string(),
            Self::Section(text) => format!("\n{}", console::style(plain(text)).bold().underlined()),
            Self::Topic(text) => format!("\n{}", console::style(plain(text)).bold()),
            Self::Text(text) => plain(text),
            Self::Facts(facts) => lines(facts.iter().map(|(name, value)| format!("{name:<10} {}", plain(value)))),
            Self::List(items) => lines(items.iter().map(|item| format!("  {}", plain(item)))),
            Self::Ranking(ranks) => lines(ranks.iter().map(|Rank { harm, subject, reason }| {
                if harm.is_empty() {
                    return format!("  {subject}");
                }
                let colon = if reason.is_empty() { "" } else { ": " };
                let line = format!("  {harm:HARM_WIDTH$}{}{colon}{}", plain(subject), plain(reason));
                console::truncate_str(&line, SCREEN_COLUMNS, "...").into()
            })),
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
            Self::Sources(sources) => lines(sources.iter().zip(1..).map(|(source, number)| {
                format!("  [{number}] {}: {}\n      {}", source.title(), plain(&source.says), source.url)
            })),
            Self::Link(path) => console::style(format!("See {path}")).dim().to_string(),
        }
    }

    pub fn markdown(&self) -> String {
        match self {
            Self::Title(text) => format!("# {}", inline(text)),
            Self::Section(text) => format!("## {}", inline(text)),
            Self::Topic(text) => format!("### {}", inline(text)),
            Self::Text(text) => inline(text),
            Self::Facts(facts) => lines(facts.iter().map(|(name, value)| format!("- **{name}:** {}", inline(value)))),
            Self::List(items) => lines(items.iter().map(|item| format!("- {}", inline(item)))),
            Self::Ranking(ranks) => lines(ranks.iter().map(|Rank { harm, subject, reason }| match *harm {
                "" => format!("- {}", inline(subject)),
                _ => format!("- **{harm}:** {}. {}", inline(subject), inline(reason)),
            })),
            Self::Table(titles, rows) => markdown::table(titles, rows.iter().cloned()),
            Self::Sources(sources) => lines(sources.iter().zip(1..).map(|(source, number)| {
                format!("{number}. [{}](<{}>): {}", inline(&source.title()), source.url, inline(&source.says))
            })),
            Self::Link(path) => format!("See [{}]({path}).", inline(path)),
        }
    }
}

fn lines(lines: impl Iterator<Item = String>) -> String {
    lines.collect::<Vec<_>>().join("\n")
}
