//! What a generator can range over: numbers, enums, and tables of named rows.

use super::{Need, Tag, Traits};
use crate::hip::{AccessOrder, BatchOperation, CaptureMode, EventFlags, Function, Place, StreamFlags, SyncPolicy};
use crate::kernels::Symbol;
use crate::manifest::Feature;

/// A value with the name that it has in ids, and traits of its own.
#[derive(Clone, Copy)]
pub struct Row<T> {
    name: &'static str,
    traits: Traits,
    value: T,
}

pub const fn row<T>(name: &'static str, value: T) -> Row<T> {
    Row { name, traits: Traits::NONE, value }
}

/// What `rows!` is made of.
pub const fn row_named<T: Copy>(table: &[Row<T>], name: &str) -> Row<T> {
    match table {
        [first, ..] if first.name.eq_ignore_ascii_case(name) => *first,
        [_, rest @ ..] => row_named(rest, name),
        [] => panic!("the table has no row of this name"),
    }
}

/// Each row's name and value, for subcases.
pub fn named<T: Copy>(table: &[Row<T>]) -> impl Iterator<Item = (&'static str, T)> {
    table.iter().map(|row| (row.name, row.value))
}

/// The rows whose values have a property.
pub fn rows_where<T: Copy>(table: &[Row<T>], is_wanted: impl Fn(T) -> bool) -> Vec<Row<T>> {
    table.iter().copied().filter(|row| is_wanted(row.value)).collect()
}

/// The whole table, in which the row of this name has these tags.
pub fn with_tags<T: Copy>(table: &[Row<T>], name: &str, tags: &'static [Tag]) -> Vec<Row<T>> {
    let tagged = row_named(table, name).tags(tags);
    table.iter().map(|&row| if row.name == tagged.name { tagged } else { row }).collect()
}

impl<T: Copy> Row<T> {
    pub const fn tags(self, tags: &'static [Tag]) -> Self {
        Self { traits: self.traits.tags(tags), ..self }
    }

    pub const fn since(self, major: u32, minor: u32) -> Self {
        Self { traits: self.traits.since(major, minor), ..self }
    }

    pub const fn needs(self, needs: &'static [Need]) -> Self {
        Self { traits: self.traits.needs(needs), ..self }
    }
}

pub trait IntoRow {
    type Value;

    fn describe(&self) -> (String, Traits);
    fn value(&self) -> Self::Value;
}

pub fn describe_rows(table: &[impl IntoRow]) -> Vec<(String, Traits)> {
    table.iter().map(IntoRow::describe).collect()
}

impl<T: Copy> IntoRow for Row<T> {
    type Value = T;

    fn describe(&self) -> (String, Traits) {
        (self.name.into(), self.traits)
    }

    fn value(&self) -> T {
        self.value
    }
}

impl IntoRow for Function {
    type Value = Self;

    fn describe(&self) -> (String, Traits) {
        (self.name().to_ascii_lowercase(), Traits { since: Some(self.since()), ..Traits::NONE })
    }

    fn value(&self) -> Self {
        *self
    }
}

/// Values that are their own rows, named as `Debug` shows them, in snake case.
macro_rules! self_naming {
    ($($type:ty),*) => {$(
        impl IntoRow for $type {
            type Value = Self;

            fn describe(&self) -> (String, Traits) {
                (snake_case(&format!("{self:?}")), Traits::NONE)
            }

            fn value(&self) -> Self {
                *self
            }
        }
    )*};
}
self_naming!(
    bool,
    i32,
    u32,
    usize,
    Place,
    Symbol,
    CaptureMode,
    StreamFlags,
    SyncPolicy,
    AccessOrder,
    BatchOperation,
    EventFlags,
    Feature
);

fn snake_case(camel_case: &str) -> String {
    let mut name = String::new();
    for letter in camel_case.chars() {
        if letter.is_ascii_uppercase() && !name.is_empty() {
            name.push('_');
        }
        name.push(letter.to_ascii_lowercase());
    }
    name
}
