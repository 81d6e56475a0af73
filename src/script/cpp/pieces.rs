//! Picks the helpers and the kernels that a program names, with whatever those name in turn.

pub struct Piece {
    names: Vec<&'static str>,
    pub headers: Vec<&'static str>,
    pub text: &'static str,
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|it: char| !it.is_ascii_alphanumeric() && it != '_').filter(|word| !word.is_empty())
}

fn code(text: &str) -> impl Iterator<Item = &str> {
    text.lines().filter(|line| !line.trim_start().starts_with("//"))
}

pub fn mentions(text: &str, name: &str) -> bool {
    code(text).flat_map(words).any(|word| word == name)
}

/// A piece may name only those before it.
fn needed(pieces: Vec<Piece>, user: &str) -> Vec<Piece> {
    let mut chosen: Vec<Piece> = Vec::new();
    for piece in pieces.into_iter().rev() {
        let is_named = |name: &&str| mentions(user, name) || chosen.iter().any(|later| mentions(later.text, name));
        if piece.names.iter().any(is_named) {
            chosen.insert(0, piece);
        }
    }
    chosen
}

/// Each begins with `//@`, its name, and the headers that it needs.
pub fn helpers(user: &str) -> Vec<Piece> {
    let piece = |block: &'static str| {
        let (heading, text) = block.split_once('\n')?;
        let mut words = heading.split(' ');
        Some(Piece { names: vec![words.next()?], headers: words.collect(), text })
    };
    needed(include_str!("helpers.cpp.in").split("//@ ").filter_map(piece).collect(), user)
}

/// A blank line ends a definition, and a name comes before its parameters or its body.
pub fn kernels(source: &'static str, user: &str) -> Vec<String> {
    let defined = |line: &'static str| {
        let is_outermost = !line.starts_with([' ', '#', '}']);
        words(line.split(['(', '[', '{', ';']).next()?).last().filter(|&name| is_outermost && name != "C")
    };
    let piece =
        |text: &'static str| Piece { names: code(text).filter_map(defined).collect(), headers: Vec::new(), text };
    needed(source.split("\n\n").map(piece).collect(), user).iter().map(|piece| piece.text.trim().into()).collect()
}
