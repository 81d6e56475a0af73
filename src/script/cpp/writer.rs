//! The lines of `main`, and its variables.

use std::collections::{HashMap, HashSet};

use indexmap::IndexMap;
use itertools::Itertools;

use crate::script::{Address, Name, Script};

const WIDTH: usize = 120;

#[derive(Clone)]
pub struct Variable {
    /// Empty for a function.
    pub c_type: String,
    /// The script's name stands for its address.
    pub is_addressed: bool,
}

pub struct Writer {
    lines: Vec<String>,
    depth: usize,
    /// The script's names, by type. They are declared first, so that they outlive any loop that gives them.
    declared: IndexMap<String, Vec<Name>>,
    taken: HashSet<String>,
    /// Those that the call being printed takes.
    pub arrays: Vec<String>,
    pub variables: HashMap<Name, Variable>,
}

impl Variable {
    pub fn of(c_type: &str) -> Self {
        Self { c_type: c_type.into(), is_addressed: false }
    }
}

impl Writer {
    pub fn new(script: &Script) -> Self {
        let mut taken = HashSet::new();
        for mut step in script.steps.iter().cloned() {
            step.each_name(&mut |name, _| _ = taken.insert(name.to_string()));
        }
        Self {
            lines: Vec::new(),
            depth: 1,
            declared: IndexMap::new(),
            taken,
            arrays: Vec::new(),
            variables: HashMap::new(),
        }
    }

    pub fn text(&self) -> String {
        let declaration = |(c_type, names): (&String, &Vec<Name>)| match c_type.strip_suffix('*') {
            Some(target) => format!("{target} *{};", names.iter().format(", *")),
            None => format!("{c_type} {};", names.iter().format(", ")),
        };
        let declarations = self.declared.iter().map(|it| wrapped("  ", "      ", &declaration(it), ", "));
        declarations.chain(self.lines.iter().cloned()).collect()
    }

    pub fn line(&mut self, text: &str) {
        let indent = "  ".repeat(self.depth);
        // Nothing may come between the characters of a literal.
        let separator = if text.contains('"') || text.starts_with("//") { "\n" } else { ", " };
        self.lines.push(wrapped(&indent, &format!("{indent}    "), text, separator));
    }

    pub fn block(&mut self, opening: &str, closing: &str, body: impl FnOnce(&mut Self)) {
        self.line(opening);
        self.depth += 1;
        body(self);
        self.depth -= 1;
        self.line(closing);
    }

    /// A name for a variable that the script does not have.
    pub fn scratch(&mut self, stem: &str) -> String {
        let mut names = (1..).map(|number| format!("{stem}{number}"));
        names.find(|name| self.taken.insert(name.clone())).unwrap_or_default()
    }

    /// Declares one of the script's names, unless a step before has, and gives it `value`.
    pub fn declare(&mut self, name: &Name, variable: Variable, value: Option<&str>) {
        // A runtime's thread may still reach it after `main`.
        let c_type = format!("{}{}", if variable.is_addressed { "static " } else { "" }, variable.c_type);
        let is_new = self.variables.insert(name.clone(), variable).is_none();
        match value {
            Some(value) if is_new && self.depth == 1 => return self.line(&format!("{c_type} {name} = {value};")),
            _ if is_new => self.declared.entry(c_type).or_default().push(name.clone()),
            _ => {}
        }
        value.into_iter().for_each(|value| self.line(&format!("{name} = {value};")));
    }

    /// The address as an expression of that type.
    pub fn address(&self, Address { name, offset }: &Address, wanted: &str) -> String {
        let unknown = Variable::of(wanted);
        let Variable { c_type, is_addressed } = self.variables.get(name).unwrap_or(&unknown);
        let start = format!("{}{name}", if *is_addressed { "&" } else { "" });
        let fits = c_type == wanted || c_type.is_empty() || wanted == "void*";
        match (offset, fits) {
            (0, true) => start,
            (0, false) => format!("({wanted}){start}"),
            (_, true) => format!("{start} + {offset}"),
            (_, false) => format!("({wanted})({start} + {offset})"),
        }
    }
}

/// Breaks `text` into lines, each time after a `separator`.
pub fn wrapped(first_indent: &str, indent: &str, text: &str, separator: &str) -> String {
    let (mut done, mut line) = (String::new(), first_indent.to_owned());
    for (index, part) in text.split_inclusive(separator).enumerate() {
        if index > 0 && line.len() + part.trim_end().len() > WIDTH {
            done += &format!("{}\n", line.trim_end());
            line = indent.into();
        }
        line += part;
    }
    format!("{done}{}\n", line.trim_end())
}

/// Text that cannot leave a comment of one line, or join the next line to it.
pub fn commented(text: &str) -> String {
    text.replace(char::is_control, " ").replace('\\', "/")
}
