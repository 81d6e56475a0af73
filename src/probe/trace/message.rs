//! Finds the call in a line of an `AMD_LOG_LEVEL` trace, which `injection.rs` also writes.
//!
//! A line is `:<level>:<file>:<line>: <microseconds> us: <ids> <message>`. 6.3 has a stray `d` after the time. The ids are
//! nothing, or the process and the thread in brackets. A call's entry is `<name> ( <arguments> )` in colour, and its
//! return, which some calls leave out, is `<name>: Returned <code>`.

use std::sync::LazyLock;

use memchr::memmem::Finder;

/// The text that the program had left unfinished on the line, and the runtime's ids and message, if it has any.
pub fn split_line(line: &[u8]) -> Option<(&[u8], &[u8])> {
    const UNIT: &[u8] = b" us:";
    static FINDER: LazyLock<Finder> = LazyLock::new(|| Finder::new(UNIT));
    FINDER.find_iter(line).find_map(|at| Some((&line[..start_of(&line[..at])?], &line[at + UNIT.len()..])))
}

/// Where the fields that end with the time begin, if `before` ends with them.
fn start_of(before: &[u8]) -> Option<usize> {
    let is_number = |field: &[u8]| !field.is_empty() && field.iter().all(u8::is_ascii_digit);
    let mut fields = before.strip_suffix(b"d").unwrap_or(before).rsplitn(5, |&byte| byte == b':');
    let [time, line, _file, level, earlier] = [(); 5].map(|()| fields.next());
    let fits = is_number(time?.trim_ascii()) && is_number(line?.trim_ascii()) && is_number(level?);
    fits.then_some(earlier?.len())
}

#[derive(Clone, Copy)]
pub enum Event<'a> {
    Entered,
    Returned { code: &'a [u8] },
}

/// The function, and what it did, if that is what the message tells.
pub fn event(message: &[u8]) -> Option<(&[u8], Event<'_>)> {
    let mut message = message.trim_ascii_start();
    if message.starts_with(b"[pid:") {
        message = message[memchr::memchr(b']', message)? + 1..].trim_ascii_start();
    }
    let (name, rest) = split_word(message.strip_prefix(b"\x1b[32m").unwrap_or(message).trim_ascii_start())?;
    let event = match rest.strip_prefix(b": Returned ") {
        Some(outcome) => Event::Returned { code: split_word(outcome)?.0 },
        None => rest.starts_with(b" ( ").then_some(Event::Entered)?,
    };
    [&b"hip"[..], b"__hip", b"cu"].iter().any(|prefix| name.starts_with(prefix)).then_some((name, event))
}

fn split_word(text: &[u8]) -> Option<(&[u8], &[u8])> {
    Some(text.split_at(text.iter().position(|&byte| !byte.is_ascii_alphanumeric() && byte != b'_')?))
}
