//! One pass over a user's YAML, which enforces the limits, refuses a repeated key or a telling blank, and spells
//! keywords, flags and numbers as the parser wants them.
//!
//! It changes the text in place, so that the lines in any later message are still the user's.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use anyhow::{Result, bail, ensure};
use saphyr_parser::{Event, Parser, ScalarStyle, Span};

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
const TAKE_FLAGS: [&str; 14] = [
    "abort",
    "corrupts_memory",
    "crash_at_exit",
    "every_device",
    "faults",
    "hardware",
    "intermittent",
    "isolate",
    "mustpass",
    "no_expect",
    "optional",
    "related",
    "transpose_a",
    "unconfirmed_on_hardware",
];
const TAKE_NUMBERS: [&str; 8] = ["devices", "exit_code", "format", "jobs", "max", "min", "repeat", "timeout"];
/// The keys for which an empty list means no limit.
const ALL_WHEN_EMPTY: [&str; 4] = ["calling", "environments", "leaves", "subcases"];
/// The keys of mappings in which the user chooses the keys.
const TAKE_NAMES: [&str; 4] = ["calls", "env", "environment", "environments"];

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
    line: usize,
    anchor: usize,
    values_before: usize,
}

#[derive(Default)]
struct Pass<'a> {
    letters: Vec<char>,
    /// Values to replace once the pass is over, in the order of the text.
    respelled: Vec<(Range<usize>, String)>,
    narrowing: &'a [&'a str],
    last_key_line: usize,
    blank_anchors: HashSet<usize>,
    open: Vec<Open>,
    /// With each alias counted as all that it stands for.
    values: usize,
    values_in_anchor: HashMap<usize, usize>,
}

pub fn tidy(text: &str, narrowing: &[&str]) -> Result<String> {
    let (mut pass, mut documents) =
        (Pass { letters: text.chars().collect(), narrowing, ..Pass::default() }, Vec::new());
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
    let (mut tidied, mut done) = (String::new(), 0);
    for (place, spelling) in pass.respelled {
        tidied.extend(pass.letters[done..place.start].iter().copied().chain(spelling.chars()));
        done = place.end;
    }
    tidied.extend(&pass.letters[done..]);
    Ok(tidied)
}

fn too_deep(line: usize) -> String {
    format!("it nests deeper than the limit of {DEEPEST} levels at line {line}")
}

impl Pass<'_> {
    fn take(&mut self, event: &Event, span: Span) -> Result<()> {
        let line = span.start.line();
        match event {
            Event::Scalar(text, ..) if self.open.last().is_some_and(|it| it.keys.is_some() && it.pending.is_none()) => {
                self.key(text, span)?
            }
            &Event::Scalar(ref text, style, anchor, _) => {
                // A probe's `order` lists functions.
                let (under, is_in_a_list) = (self.begin_value(1), self.open.last().is_some_and(|it| it.keys.is_none()));
                if TAKE_KEYWORDS.contains(&under.as_str()) && !(under == "order" && is_in_a_list) {
                    self.lower(text, span);
                }
                if text.trim().is_empty()
                    || style == ScalarStyle::Plain && ["~", "null", "Null", "NULL"].contains(&&**text)
                {
                    self.blank_anchors.insert(anchor);
                    self.refuse_blank(&under, if is_in_a_list { line } else { self.last_key_line })?;
                }
                self.respell(&under, text, style, span);
            }
            Event::Alias(anchor) => {
                let under = self.begin_value(self.values_in_anchor.get(anchor).copied().unwrap_or(1));
                if self.blank_anchors.contains(anchor) {
                    self.refuse_blank(&under, line)?;
                }
            }
            &Event::MappingStart(anchor, _) | &Event::SequenceStart(anchor, _) => {
                let (values_before, under) = (self.values, self.begin_value(1));
                let keys = matches!(event, Event::MappingStart(..)).then(HashMap::new);
                self.open.push(Open { under, keys, pending: None, line, anchor, values_before });
                ensure!(self.open.len() <= DEEPEST, too_deep(line));
            }
            Event::MappingEnd | Event::SequenceEnd => {
                let Some(ended) = self.open.pop() else { return Ok(()) };
                let size = self.values - ended.values_before;
                self.values_in_anchor.insert(ended.anchor, size);
                if size == 1 && ALL_WHEN_EMPTY.contains(&ended.under.as_str()) {
                    self.refuse_blank(&ended.under, ended.line)?;
                }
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

    fn refuse_blank(&self, key: &str, line: usize) -> Result<()> {
        let advice = "give it a value, or take the key out if it is to set no limit";
        ensure!(!self.narrowing.contains(&key), "`{key}` is blank at line {line}; {advice}");
        Ok(())
    }

    /// A flag may be `yes` or `off`, and it or a number may have quotes.
    fn respell(&mut self, under: &str, text: &str, style: ScalarStyle, span: Span) {
        let spelling = match text.to_ascii_lowercase().as_str() {
            "true" | "yes" | "on" if TAKE_FLAGS.contains(&under) => "true",
            "false" | "no" | "off" if TAKE_FLAGS.contains(&under) => "false",
            _ if TAKE_NUMBERS.contains(&under) && text.parse::<f64>().is_ok() => text,
            _ => return,
        };
        let quotes = usize::from(matches!(style, ScalarStyle::SingleQuoted | ScalarStyle::DoubleQuoted));
        let place = span.start.index()..span.start.index() + text.len() + 2 * quotes;
        // Otherwise it has an escape or a line break, and is left to the parser.
        let inner = self.letters.get(place.clone()).map(|written| &written[quotes..written.len() - quotes]);
        if inner.is_some_and(|inner| inner.iter().copied().eq(text.chars())) {
            self.respelled.push((place, spelling.into()));
        }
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
        self.last_key_line = span.start.line();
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
        assert_eq!(tidy(given, &[]).unwrap(), wanted);
    }

    #[test]
    fn flags_and_numbers_may_be_spelled_in_any_plain_way() {
        let given =
            "{format: \"1\", Hardware: Yes, abort: 'off', timeout: '1.5', name: yes, reason: '1', env: {min: '2'}}";
        let wanted = "{format: 1, hardware: true, abort: false, timeout: 1.5, name: yes, reason: '1', env: {min: '2'}}";
        assert_eq!(tidy(given, &[]).unwrap(), wanted);
    }

    #[test]
    fn any_text_is_refused_or_keeps_its_letters_and_lines() {
        let sample = "--- # ü\nA: &x {Kind: \"B\\n\", c: [1, 'D']}\r\nDo: *x\n? [e]\n: |\n  F\n...\n";
        proptest::proptest!(|(bytes in crate::damage::damaged(sample))| {
            let text = String::from_utf8_lossy(&bytes);
            let tidied = tidy(&text, &[]).unwrap_or_default();
            assert!(text.to_ascii_lowercase().starts_with(&tidied.to_ascii_lowercase()), "{text:?}");
        });
    }
}
