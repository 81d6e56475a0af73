//! Parses test specs. The grammar is Catch2's; where Catch2 would silently select the wrong cases, this refuses.

use std::iter::Peekable;
use std::str::Chars;

/// Alternatives, each of which a leaf matches by meeting all of its terms.
pub type Spec = Vec<Vec<Term>>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Term {
    pub negated: bool,
    pub pattern: Pattern,
}

/// In lower case.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Pattern {
    Tag(String),
    Name(String),
    /// What the name of a case of hip-tests stands for.
    AnyOf(Vec<&'static str>),
}

impl std::fmt::Display for Pattern {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Tag(tag) => write!(f, "[{tag}]"),
            Self::Name(name) => f.write_str(name),
            Self::AnyOf(names) => f.write_str(&names.join(",")),
        }
    }
}

/// Each argument continues the last alternative of the one before, as in Catch2.
pub fn parse(arguments: &[String]) -> Result<Spec, String> {
    let mut spec = vec![Vec::new()];
    for argument in arguments {
        parse_argument(&argument.to_lowercase(), &mut spec)
            .map_err(|cause| format!("invalid spec '{argument}': {cause}"))?;
    }
    spec.retain(|terms| !terms.is_empty());
    if spec.is_empty() && arguments.iter().any(|argument| argument.contains(',')) {
        return Err("invalid spec: a comma needs a name or a tag beside it".into());
    }
    Ok(spec)
}

fn parse_argument(text: &str, spec: &mut Spec) -> Result<(), String> {
    let mut rest = text.chars().peekable();
    let mut negated = false;
    while let Some(&next) = rest.peek() {
        let pattern = match next {
            '[' => Pattern::Tag(enclosed(&mut rest, ']')?),
            '"' => Pattern::Name(enclosed(&mut rest, '"')?),
            ']' => return Err("a ] closes nothing".into()),
            ',' | '~' if negated => break,
            _ if next == ',' || next == '~' || next.is_whitespace() => {
                spec.extend((next == ',').then(Vec::new));
                negated |= next == '~';
                rest.next();
                continue;
            }
            _ if !negated && rest.clone().take(8).eq("exclude:".chars()) => {
                negated = true;
                rest.nth(7);
                continue;
            }
            _ => Pattern::Name(until(&mut rest, |c| "[],~\"".contains(c) || c.is_whitespace())?),
        };
        spec.last_mut().expect("a spec starts with one alternative").push(Term { negated, pattern });
        negated = false;
    }
    if negated { Err("a ~ needs a name or a tag after it".into()) } else { Ok(()) }
}

fn enclosed(rest: &mut Peekable<Chars>, closer: char) -> Result<String, String> {
    let opener = rest.next().expect("the caller has seen it");
    let text = until(rest, |c| c == closer || c == opener || c == ',')?;
    match rest.next() {
        Some(',') => {
            Err(format!("a comma cannot stand inside {opener}...{closer}; for either of two tags write [a],[b]"))
        }
        Some(end) if end == closer && text.is_empty() => Err(format!("{opener}{closer} is empty")),
        Some(end) if end == closer => Ok(text),
        _ => Err(format!("a {opener} is not closed")),
    }
}

fn until(rest: &mut Peekable<Chars>, ends: impl Fn(char) -> bool) -> Result<String, String> {
    let mut text = String::new();
    while let Some(next) = rest.next_if(|&c| !ends(c)) {
        text.push(if next == '\\' { rest.next().ok_or("a \\ needs a character after it")? } else { next });
    }
    Ok(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(arguments: &[&str]) -> Result<String, String> {
        let spec = parse(&arguments.iter().map(|&argument| argument.into()).collect::<Vec<String>>())?;
        let show = |term: &Term| format!("{}{}", if term.negated { "!" } else { "" }, term.pattern);
        Ok(spec
            .iter()
            .map(|terms| terms.iter().map(show).collect::<Vec<_>>().join(" & "))
            .collect::<Vec<_>>()
            .join(" | "))
    }

    #[test]
    fn specs_mean_what_they_mean_in_catch2() {
        for (arguments, meaning) in [
            (&["[A][b]"][..], "[a] & [b]"),
            (&["[a]", "[b]"], "[a] & [b]"),
            (&["[a],[b]", "[c]"], "[a] | [b] & [c]"),
            (&["~[a], exclude:[b]"], "![a] | ![b]"),
            (&["graph/* ~[b]"], "graph/* & ![b]"),
            (&["~\"a b\"c"], "!a b & c"),
            (&["a\\,b,"], "a,b"),
            (&[""], ""),
        ] {
            assert_eq!(shown(arguments).as_deref(), Ok(meaning), "{arguments:?}");
        }
    }

    #[test]
    fn broken_specs_are_refused() {
        for broken in ["[a", "a]", "[]", "[a,b]", "[[a]]", "\"a", "\"\"", "~", "~~[a]", "~,[a]", "exclude:", "a\\", ","]
        {
            assert!(shown(&[broken]).is_err(), "{broken}");
        }
    }

    #[test]
    fn any_spec_is_refused_with_a_reason_or_has_no_empty_alternative() {
        proptest::proptest!(|(bytes in crate::damage::damaged(r#"[a][.b]~[c] exclude:d/*e,"f g" \[ü*"#))| {
            match parse(&[String::from_utf8_lossy(&bytes).into()]) {
                Ok(spec) => assert!(spec.iter().all(|terms| !terms.is_empty()), "{bytes:?}"),
                Err(reason) => assert!(!reason.is_empty()),
            }
        });
    }
}
