//! Markdown in which text stays text.

use super::text::{on_one_line, printable};

/// The first column is text, and the rest are numbers.
pub fn table(titles: &[&str], rows: impl Iterator<Item = Vec<String>>) -> String {
    let head = [format!("| {} |", titles.join(" | ")), format!("|---|{}", "--:|".repeat(titles.len() - 1))];
    head.into_iter().chain(rows.map(|cells| format!("| {} |", cells.join(" | ")))).collect::<Vec<_>>().join("\n")
}

/// Text on one line, with nothing in it that Markdown or HTML would act on.
pub fn inline(text: &str) -> String {
    let characters: Vec<char> = on_one_line(text).chars().collect();
    let is_word = |index: usize| characters.get(index).is_some_and(|character| character.is_alphanumeric());
    let mut escaped = String::new();
    for (index, &character) in characters.iter().enumerate() {
        match character {
            '<' => escaped.push_str("&lt;"),
            '&' => escaped.push_str("&amp;"),
            '_' if index > 0 && is_word(index - 1) && is_word(index + 1) => escaped.push('_'),
            // These would start a list, or make a link of what follows.
            '-' | '+' if index == 0 => escaped.extend(['\\', character]),
            ':' if characters[index..].starts_with(&[':', '/', '/']) => escaped.push_str("\\:"),
            '.' if characters[..index].ends_with(&['w'; 3]) => escaped.push_str("\\."),
            '\\' | '`' | '*' | '_' | '[' | ']' | '>' | '|' | '#' | '~' | '$' => escaped.extend(['\\', character]),
            _ => escaped.push(character),
        }
    }
    escaped
}

/// A code block whose fence is longer than any run of backticks inside it.
pub fn fenced(text: &str) -> String {
    let longest = text.split(|character| character != '`').map(str::len).max().unwrap_or_default();
    let fence = "`".repeat(longest.max(2) + 1);
    format!("{fence}text\n{}\n{fence}", printable(text))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markup_stays_text() {
        assert_eq!(inline("<b>a_b</b> _c_ [x](y)|\n\x1b"), r"&lt;b\>a_b&lt;/b\> \_c\_ \[x\](y)\| \\u{1b}");
        assert_eq!(inline("- a-b http://www.c.d"), r"\- a-b http\://www\.c.d");
        assert_eq!(fenced("a\n````\nb"), "`````text\na\n````\nb\n`````");
    }
}
