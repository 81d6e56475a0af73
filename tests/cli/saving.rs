//! YAML as people and their editors save it.

use crate::support::*;

const LEAF: &str = "graph/lifetime/negative/create_with_flags";

/// A kind of file: its name, its text, a command that reads it, and a line that shows it was understood.
fn samples() -> [(&'static str, String, Vec<&'static str>, &'static str); 3] {
    let defect = format!(
        "format: 1\ndefects:\n  - name: Ours\n    reason: R.\n    platform: amd\n    versions: [7.10]\n    failures:\n      - leaves: [{LEAF}]\n        status: crash\n        message: M\n"
    );
    let program = "format: 1\nbuild: capture\nnodes:\n  - name: Ours\n    kind: mix\nsteps:\n  - do: instantiate\n  - do: launch\n    hold: [Ours]\n";
    [
        ("мой файл.yaml", defect, vec!["defects", "--expect", "мой файл.yaml"], "| [Ours](#Ours) |  | HIP 7.10 |"),
        (
            "我的 plan.yaml",
            format!("format: 1\norder: lex\nspecs: [{LEAF}]\n"),
            vec!["list", "--plan", "我的 plan.yaml"],
            LEAF,
        ),
        ("a b/program.yaml", program.into(), vec!["list", "--golden", "a b", "*=added"], "bundle=added/a_b"),
    ]
}

fn utf16(text: &str, encode: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(encode).collect()
}

fn shouted(text: &str) -> String {
    let words = [
        "format", "name", "platform", "amd", "status", "crash", "order", "lex", "capture", "kind", "mix", "launch",
        "hold",
    ];
    words.iter().fold(text.into(), |text: String, word| text.replace(word, &word.to_uppercase()))
}

#[test]
fn each_way_to_save_a_file_gives_the_same_result() {
    for (name, text, command, sign) in samples() {
        let plain = cts(&command).file(name, &text).exits(0).stdout;
        assert_says(&plain, &[sign]);
        for variant in [
            format!("\u{feff}{text}").into_bytes(),
            utf16(&text.replace('\n', "\r\n"), u16::to_le_bytes),
            utf16(&text, u16::to_be_bytes),
            format!("# Größe\n{}", shouted(&text).replace('\n', "  # why\r\n")).into(),
            format!("%YAML 1.1\n---\n{text}...\n").into(),
            format!("---\n{text}---\n").into(),
            text.trim_end().into(),
        ] {
            assert_eq!(cts(&command).file(name, variant).exits(0).stdout, plain);
        }
    }
}

#[test]
fn what_is_ambiguous_or_too_large_is_refused_with_the_file_the_line_and_the_cause() {
    let aliases: String = (1..12)
        .map(|level| format!("a{level}: &a{level} [{}]\n", vec![format!("*a{}", level - 1); 9].join(", ")))
        .collect();
    for (name, text, command, _) in samples() {
        for (first_lines, cause) in [
            ("Format: 1\n".to_owned(), "duplicate key `format` at line 2; it is also at line 1"),
            ("fromat: 1\n".into(), "the nearest is `format`"),
            ("format: 1\n---\n".into(), "a second document starts at line 2"),
            (format!("a: {}{}\n", "[".repeat(100), "]".repeat(100)), "deeper than the limit of 64 levels at line 1"),
            (format!("a: {}\n", "[".repeat(1 << 20)), "deeper than the limit of 64 levels at line 1"),
            (format!("a0: &a0 x\n{aliases}"), "it passes the limit of 2000000 values at line 8"),
            (format!("#{}\n", "x".repeat(16 << 20)), "larger than the limit of 16 MiB"),
        ] {
            assert_says(&cts(&command).file(name, first_lines + &text).exits(1).stderr, &[name, cause]);
        }
    }
}
