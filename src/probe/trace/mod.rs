//! Reads a program's trace and its output as they come, in memory that does not grow with them.

mod files;
mod lines;
mod message;
mod tally;
mod text;

#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

pub use files::TraceFiles;
use lines::Lines;
use message::{event, split_line};
pub use tally::{Returns, Tally};
use text::Text;

/// What to look for. The patterns are those of [`names`](super::names).
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Watch {
    pub counted: Vec<String>,
    pub succeeding: Vec<String>,
    pub order: Vec<String>,
    pub texts: Vec<String>,
}

/// One process's file of calls.
#[derive(Default)]
pub struct Calls {
    lines: Lines,
    /// How many steps of the order it has taken.
    steps: usize,
}

impl Calls {
    pub fn feed(&mut self, bytes: &[u8], tally: &mut Tally) {
        self.lines.feed(bytes, |line| {
            if let Some((name, event)) = split_line(line).and_then(|(_, message)| event(message)) {
                tally.note(name, event, &mut self.steps);
            }
        });
    }
}

/// Standard output or error. A runtime that cannot open its log file writes here, in the midst of the program's text.
pub struct Output {
    lines: Lines,
    steps: usize,
    text: Text,
}

impl Output {
    pub fn new(watch: &Watch) -> Self {
        Self { lines: Lines::default(), steps: 0, text: Text::new(&watch.texts) }
    }

    pub fn feed(&mut self, bytes: &[u8], tally: &mut Tally) {
        self.lines.feed(bytes, |line| match split_line(line) {
            Some((own_text, message)) => {
                self.text.push(own_text);
                event(message).inspect(|&(name, event)| tally.note(name, event, &mut self.steps));
            }
            None if is_about_the_stand_in(line) => {}
            None => self.text.push(line),
        });
    }

    /// Whether each text was printed, and the end of what was.
    pub fn finish(mut self) -> (Vec<bool>, String) {
        self.text.push(self.lines.unfinished());
        self.text.finish()
    }
}

/// The loader remarks that the emulated device has no symbol versions. That is our doing, not the program's output.
fn is_about_the_stand_in(line: &[u8]) -> bool {
    let has = |text: &str| memchr::memmem::find(line, text.as_bytes()).is_some();
    line.ends_with(b")\n") && has(": /proc/") && has(": no version information available (required by ")
}
