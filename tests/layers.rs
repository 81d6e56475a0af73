//! Holds the source to the layers of `docs/architecture.md`.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use proc_macro2::{TokenStream, TokenTree};

/// A module may use those of its own layer, and of the layers before it.
const LAYERS: &[&[&str]] = &[
    &["hip", "damage", "fetching"],
    &["kernels"],
    &["script"],
    &["model"],
    &["runtime", "faults"],
    &["results", "manifest", "recording"],
    &["case", "libraries"],
    &["search", "program", "history", "explore", "application"],
    &["select", "run", "probe"],
    &["report"],
    &["cli"],
    &["prelude"],
    &["suites"],
];

/// The crate's roots, and the emulator and the tap, which are crates of their own.
const APART: [&str; 4] = ["lib", "main", "emulator", "tap"];

/// What the files of one top-level module say.
#[derive(Default)]
struct Module {
    /// What they name in the crate's root, each with its file.
    imports: BTreeSet<(String, String)>,
    macros_used: BTreeSet<(String, String)>,
    macros_defined: BTreeSet<String>,
}

impl Module {
    /// `depth` is how many modules lie between the tokens and the root.
    fn scan(&mut self, file: &str, depth: usize, stream: TokenStream) {
        let tokens: Vec<TokenTree> = stream.into_iter().collect();
        let words: Vec<String> = tokens.iter().map(word).collect();
        for (index, token) in tokens.iter().enumerate() {
            let before = |back: usize| index.checked_sub(back).map_or("", |index| words[index].as_str());
            match (token, words[index].as_str()) {
                (TokenTree::Group(group), _) => {
                    self.scan(file, depth + usize::from(before(2) == "mod"), group.stream())
                }
                (_, "crate") => self.follow(file, 0, &tokens[index + 1..]),
                (_, "super") => self.follow(file, depth.saturating_sub(1), &tokens[index + 1..]),
                (_, name) if before(2) == "macro_rules" => _ = self.macros_defined.insert(name.into()),
                (_, "!") if matches!(tokens.get(index + 1), Some(TokenTree::Group(_))) => {
                    self.macros_used.insert((before(1).into(), file.into()));
                }
                _ => {}
            }
        }
    }

    /// Follows the rest of a path that has reached a module `depth` below the root.
    fn follow(&mut self, file: &str, depth: usize, rest: &[TokenTree]) {
        match rest {
            [first, second, rest @ ..] if word(first) == ":" && word(second) == ":" => self.step(file, depth, rest),
            // Another name for the root would hide every path through it.
            [first, ..] if depth == 0 && word(first) == "as" => self.step(file, depth, rest),
            _ => {}
        }
    }

    fn step(&mut self, file: &str, depth: usize, path: &[TokenTree]) {
        match path {
            [TokenTree::Group(group), ..] => {
                let items: Vec<TokenTree> = group.stream().into_iter().collect();
                items.split(|token| word(token) == ",").for_each(|item| self.step(file, depth, item));
            }
            [first, rest @ ..] if word(first) == "super" => self.follow(file, depth.saturating_sub(1), rest),
            [first, ..] if depth == 0 => _ = self.imports.insert((word(first), file.into())),
            _ => {}
        }
    }
}

fn word(token: &TokenTree) -> String {
    if let TokenTree::Group(_) = token { String::new() } else { token.to_string() }
}

fn layer_of(module: &str) -> Option<usize> {
    LAYERS.iter().position(|layer| layer.contains(&module))
}

/// Each file is its path from the package's root, and its text.
fn breaches(files: &[(String, String)]) -> Vec<String> {
    let mut modules: BTreeMap<&str, Module> = BTreeMap::new();
    for (file, text) in files {
        let path = file.trim_start_matches("src/").trim_end_matches(".rs").trim_end_matches("/mod");
        let parts: Vec<&str> = path.split('/').collect();
        if !APART.contains(&parts[0]) {
            modules.entry(parts[0]).or_default().scan(file, parts.len(), text.parse().expect("it is Rust"));
        }
    }
    let mut found = Vec::new();
    for (&name, module) in &modules {
        let Some(layer) = layer_of(name) else {
            found.push(format!("{name} is in no layer"));
            continue;
        };
        let is_beneath = |other: &str| layer_of(other).is_some_and(|other| other <= layer);
        for (other, file) in &module.imports {
            let is_allowed = if name == "suites" { ["prelude", name].contains(&&other[..]) } else { is_beneath(other) };
            found.extend((!is_allowed).then(|| format!("{file} uses {other}")));
        }
        for (used, file) in &module.macros_used {
            let owners = modules.iter().filter(|(_, module)| module.macros_defined.contains(used));
            let is_above = owners.map(|(owner, _)| !is_beneath(owner)).min() == Some(true);
            // It hides an unsafe call from the lint, wherever it is defined.
            let is_hiding = used == "call" && name != "suites";
            found.extend((is_above || is_hiding).then(|| format!("{file} uses {used}!")));
        }
    }
    found
}

fn sources(path: &Path) -> Vec<(String, String)> {
    match path.read_dir() {
        Ok(entries) => entries.flat_map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) if path.extension().is_some_and(|extension| extension == "rs") => {
            let name = path.strip_prefix(env!("CARGO_MANIFEST_DIR")).unwrap().display().to_string();
            vec![(name, std::fs::read_to_string(path).unwrap())]
        }
        Err(_) => Vec::new(),
    }
}

#[test]
fn every_import_goes_down() {
    let files = ["src", "suites"].map(|folder| sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)));
    assert!(files.iter().all(|files| !files.is_empty()));
    assert_eq!(breaches(&files.concat()), [""; 0]);
}

#[test]
fn each_way_of_going_up_is_caught() {
    let macros = ("src/case/macros.rs".to_owned(), "macro_rules! check { () => {} }".to_owned());
    for (file, text, wanted) in [
        ("src/model/a.rs", "use crate::run::Session;", "uses run"),
        ("src/model/a.rs", "use crate::{hip::{Ptr, Error}, {kernels, run::Session}};", "uses run"),
        ("src/model/a.rs", "fn f() { g(crate::report::emit) }", "uses report"),
        ("src/model/a.rs", "macro_rules! m { () => { $crate::case::leaves() } }", "uses case"),
        ("src/model/a.rs", "use super::super::cli;", "uses cli"),
        ("src/model/a.rs", "use super::{b, super::cli};", "uses cli"),
        ("src/model/mod.rs", "use super::cli;", "uses cli"),
        ("src/model/a.rs", "mod tests { use super::super::super::cli; }", "uses cli"),
        ("src/model/a.rs", "use crate::*;", "uses *"),
        ("src/model/a.rs", "use crate as root;", "uses as"),
        ("src/model/a.rs", "fn f() { check!() }", "uses check!"),
        ("src/cli/a.rs", "use crate::prelude::*;", "uses prelude"),
        ("src/cli/a.rs", "use crate::emulator::Status;", "uses emulator"),
        ("src/cli/a.rs", "fn f() { call!(hipFree(p)) }", "uses call!"),
        ("suites/a/b.rs", "use crate::hip::Ptr;", "uses hip"),
        ("src/novel/mod.rs", "", "novel is in no layer"),
        ("src/model/a.rs", "use crate::{hip, kernels::run}; use super::cli; pub(crate) fn f() {} // crate::run", ""),
        ("src/model/a.rs", "mod tests { use super::super::cli; const A: &str = \"crate::run\"; }", ""),
        ("src/run/a.rs", "use crate::select; fn f() { check!() }", ""),
        ("suites/a/b.rs", "use crate::prelude::*; fn f() { call!(hipFree(p)) }", ""),
    ] {
        let found = breaches(&[macros.clone(), (file.into(), text.into())]).join("\n");
        assert_eq!(found.trim_start_matches(file).trim(), wanted, "{text}");
    }
}
