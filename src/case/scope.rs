//! What the macros register.

use super::{Outcome, Test, Traits};

/// A case or a section.
#[derive(Clone, Copy)]
pub struct Scope {
    pub parent: Option<&'static Scope>,
    pub module: &'static str,
    pub name: &'static str,
    pub line: u32,
    pub traits: Traits,
}

pub struct Case {
    pub scope: Scope,
    /// The file that declares it, if any does.
    pub file: Option<&'static str>,
    pub rule: &'static str,
    pub body: fn(&Test) -> Outcome,
}

/// A generator's name, and the name and traits of each of its rows.
pub type Table = (&'static str, Vec<(String, Traits)>);

/// One use of `generate!`.
pub struct Generator {
    pub scope: Scope,
    pub line: u32,
    pub tables: fn() -> Vec<Table>,
}

inventory::collect!(Scope);
inventory::collect!(Case);
inventory::collect!(Generator);

impl Scope {
    /// `<area>/<topic>/<polarity>`, from the module's place under `suites`.
    pub fn suite_path(&self) -> String {
        self.module.split_once("suites::").map_or(self.module, |(_, path)| path).replace("::", "/")
    }

    /// Its id without generated values.
    pub fn path(&self) -> String {
        format!("{}/{}", self.parent.map_or_else(|| self.suite_path(), Scope::path), self.name)
    }
}
