//! One pass over a user's YAML, which enforces the limits, refuses a repeated key, and puts keywords in lower case.
//!
//! It changes the text in place, so that the lines and columns in any later message are still the user's.

use std::collections::HashMap;

use anyhow::{Result, bail, ensure};
use saphyr_parser::{Event, Parser, Span};

const DEEPEST: usize = 64;
const MOST_VALUES: usize = 2_000_000;

/// The keys whose values are keywords.
const TAKE_KEYWORDS: [&str; 15] = [
    "build",
    "by",
    "cuda",
    "device",
    "do",
    "faults_with",
    "kind",
    "memory",
    "of",
    "order",
    "platform",
    "programs",
    "side",
    "status",
    "type",
];
/// The keys of mappings in which the user chooses the keys.
const TAKE_NAMES: [&str; 2] = ["calls", "env"];

/// The keys of a script's mappings in which everything, at any depth, has HIP's spelling.
const TAKE_C_NAMES: [&str; 2] = ["arguments", "outputs"];

/// A mapping or a list that has begun.
struct Open {
    /// The key that it lies under.
    under: String,
    /// For a mapping, the line of each key so far.
    keys: Option<HashMap<String, usize>>,
    /// The key whose value comes next.
    pending: Option<String>,
    anchor: usize,
    values_before: usize,
}

#[derive(Default)]
struct Pass {
    letters: Vec<char>,
    open: Vec<Open>,
    /// With each alias counted as all that it stands for.
    values: usize,
    values_in_anchor: HashMap<usize, usize>,
}

pub fn tidy(text: &str) -> Result<String> {
    let (mut pass, mut documents) = (Pass { letters: text.chars().collect(), ..Pass::default() }, Vec::new());
    for parsed in Parser::new_from_str(text) {
        let (event, span) = match parsed {
            Ok(parsed) => parsed,
            // The parser reads ahead, and so can meet a limit of its own first.
            Err(error) if error.info().contains("recursion limit") => bail!(too_deep(error.marker().line())),
            // What is not YAML is left to the parser that comes next, so that there is one kind of message for it.
            Err(_) => break,
        };
        match &event {
            Event::DocumentStart(_) => documents.push(span.start),
            Event::Scalar(value, ..) if documents.len() > 1 && ["", "~"].contains(&&**value) => {}
            Event::Scalar(..) | Event::MappingStart(..) | Event::SequenceStart(..) if documents.len() > 1 => {
                bail!("a second document starts at line {}; a file holds one", documents[documents.len() - 1].line())
            }
            _ => pass.take(&event, span)?,
        }
    }
    // A marker may close the file, too.
    pass.letters.truncate(documents.get(1).map_or(usize::MAX, |start| start.index()));
    Ok(pass.letters.into_iter().collect())
}

fn too_deep(line: usize) -> String {
    format!("it nests deeper than the limit of {DEEPEST} levels at line {line}")
}

impl Pass {
    fn take(&mut self, event: &Event, span: Span) -> Result<()> {
        let line = span.start.line();
        match event {
            Event::Scalar(text, ..) if self.open.last().is_some_and(|it| it.keys.is_some() && it.pending.is_none()) => {
                self.key(text, span)?
            }
            Event::Scalar(text, ..) => {
                // A probe's `order` lists functions.
                let (under, is_in_a_list) = (self.begin_value(1), self.open.last().is_some_and(|it| it.keys.is_none()));
                if TAKE_KEYWORDS.contains(&under.as_str()) && !(under == "order" && is_in_a_list) {
                    self.lower(text, span);
                }
            }
            Event::Alias(anchor) => _ = self.begin_value(self.values_in_anchor.get(anchor).copied().unwrap_or(1)),
            &Event::MappingStart(anchor, _) | &Event::SequenceStart(anchor, _) => {
                let (values_before, under) = (self.values, self.begin_value(1));
                let keys = matches!(event, Event::MappingStart(..)).then(HashMap::new);
                self.open.push(Open { under, keys, pending: None, anchor, values_before });
                ensure!(self.open.len() <= DEEPEST, too_deep(line));
            }
            Event::MappingEnd | Event::SequenceEnd => {
                self.values_in_anchor
                    .extend(self.open.pop().map(|ended| (ended.anchor, self.values - ended.values_before)));
            }
            _ => {}
        }
        // A long text counts as many values, or aliases of it could fill memory.
        if let &Event::Scalar(ref text, _, anchor, _) = event {
            self.values_in_anchor.insert(anchor, 1 + text.len() / 32);
        }
        ensure!(
            self.values <= MOST_VALUES,
            "with its aliases expanded, it passes the limit of {MOST_VALUES} values at line {line}"
        );
        Ok(())
    }

    /// Returns the key that the value lies under.
    fn begin_value(&mut self, size: usize) -> String {
        self.values += size;
        self.open
            .last_mut()
            .map(|owner| owner.pending.take().unwrap_or_else(|| owner.under.clone()))
            .unwrap_or_default()
    }

    fn key(&mut self, text: &str, span: Span) -> Result<()> {
        let is_in_c =
            |[owner, it]: &[Open; 2]| owner.keys.is_some() && it.keys.is_some() && TAKE_C_NAMES.contains(&&*it.under);
        let is_a_name = self.open.last().is_some_and(|owner| TAKE_NAMES.contains(&owner.under.as_str()))
            || self.open.array_windows().any(is_in_c);
        let key = if is_a_name { text.to_owned() } else { self.lower(text, span) };
        let Some(Open { keys: Some(keys), pending, .. }) = self.open.last_mut() else { return Ok(()) };
        if let Some(first) = keys.insert(key.clone(), span.start.line()) {
            bail!("duplicate key `{key}` at line {}; it is also at line {first}", span.start.line());
        }
        // A user's name is no keyword, whatever it spells.
        *pending = Some(if is_a_name { String::new() } else { key });
        Ok(())
    }

    fn lower(&mut self, text: &str, span: Span) -> String {
        // The span of a quoted word can take in the comment after it.
        let end = span.end.index().min(span.start.index() + text.len() + 2);
        let written = self.letters.get_mut(span.start.index()..end).unwrap_or_default();
        // An escape means something else in another case.
        if !written.contains(&'\\') {
            written.iter_mut().for_each(char::make_ascii_lowercase);
        }
        text.to_ascii_lowercase()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keywords_are_lowered_and_the_users_own_words_are_not() {
        let given = "Name: Größe A\n'STATUS': \"Fail\" # Why\nPrograms: [Child]\nEnv: {Path: X, TYPE: Y, type: Z}\nOrder: [hipInit]\n";
        let wanted = "name: Größe A\n'status': \"fail\" # Why\nprograms: [child]\nenv: {Path: X, TYPE: Y, type: Z}\norder: [hipInit]\n";
        assert_eq!(tidy(given).unwrap(), wanted);
    }

    #[test]
    fn any_text_is_refused_or_keeps_its_letters_and_lines() {
        let sample = "--- # ü\nA: &x {Kind: \"B\\n\", c: [1, 'D']}\r\nDo: *x\n? [e]\n: |\n  F\n...\n";
        proptest::proptest!(|(bytes in crate::damage::damaged(sample))| {
            let text = String::from_utf8_lossy(&bytes);
            let tidied = tidy(&text).unwrap_or_default();
            assert!(text.to_ascii_lowercase().starts_with(&tidied.to_ascii_lowercase()), "{text:?}");
        });
    }
}
