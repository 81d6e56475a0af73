//! What passes between `record` and its tap in the program: a plan of what to copy, and entries with the copies. The tap
//! uses this file too, so it needs only `std`.

#![allow(dead_code, reason = "each side uses one half")]

use std::collections::HashMap;

/// Names the folder that has the plan, and gets a spool of entries for each process.
pub const FOLDER: &str = "HIP_GRAPH_CTS_SPOOL";
/// Names the library whose functions lead to the tap.
pub const STUBS: &str = "HIP_GRAPH_CTS_STUBS";
pub const PLAN: &str = "plan";
pub const SPOOL_PREFIX: &str = "calls_";
/// The words of the six registers that take arguments, and then those on the stack.
pub const FRAME_WORDS: usize = 14;
/// An entry starts with its size, its kind, its thread and its code.
pub const HEADING: usize = 16;

/// A number in a block. Block 0 has the arguments, and each fetch makes the next. One of no width is absent.
#[derive(Clone, Copy, Default)]
pub struct Place {
    pub block: usize,
    pub offset: usize,
    pub width: usize,
}

/// A copy of what a pointer leads to.
#[derive(Clone, Copy, Default)]
pub struct Fetch {
    pub pointer: Place,
    /// Of one element.
    pub size: usize,
    pub count: Place,
    /// For a member of a union, what tells whether it is in use.
    pub tag: Place,
    pub tag_value: usize,
}

/// What is copied of one function's calls.
#[derive(Default)]
pub struct Plan {
    pub frame_size: usize,
    pub before: Vec<Fetch>,
    pub after: Vec<Fetch>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// A call of a function that has no plan.
    Counted,
    Entered,
    Returned,
    /// The spool could not grow, or the tap could not start. The name says why.
    Lost,
}

/// It is followed by blocks, each with its address and size. The first is a name, and the second has the arguments.
pub struct Entry<'a> {
    pub kind: Kind,
    pub thread: u32,
    pub code: u32,
    pub blocks: Vec<(usize, &'a [u8])>,
}

impl Plan {
    pub fn line(&self, name: &str) -> String {
        let numbers = |it: &Fetch| {
            let places = [it.pointer, it.count, it.tag].into_iter().flat_map(|at| [at.block, at.offset, at.width]);
            places.chain([it.size, it.tag_value]).map(|number| format!(" {number}")).collect::<String>()
        };
        let fetches: String = self.before.iter().chain(&self.after).map(numbers).collect();
        format!("{name} {} {}{fetches}\n", self.frame_size, self.before.len())
    }

    pub fn parse_all(text: &str) -> HashMap<Vec<u8>, Self> {
        let plan = |line: &str| {
            let (name, numbers) = line.split_once(' ')?;
            let numbers: Vec<usize> = numbers.split(' ').flat_map(str::parse).collect();
            let (&[frame_size, before], rest) = numbers.split_first_chunk()?;
            let fetch = |it: &[usize; 11]| {
                let [pointer, count, tag] =
                    [0, 3, 6].map(|at| Place { block: it[at], offset: it[at + 1], width: it[at + 2] });
                Fetch { pointer, count, tag, size: it[9], tag_value: it[10] }
            };
            let fetches: Vec<Fetch> = rest.as_chunks().0.iter().map(fetch).collect();
            let (before, after) = fetches.split_at_checked(before)?;
            Some((name.into(), Self { frame_size, before: before.into(), after: after.into() }))
        };
        text.lines().filter_map(plan).collect()
    }
}

pub fn number(bytes: &[u8]) -> usize {
    bytes.iter().rev().fold(0, |number, &byte| number << 8 | usize::from(byte))
}

/// An entry with its name. Its size is filled in last, when it is whole.
pub fn begin_entry(kind: Kind, thread: u32, code: u32, name: &[u8]) -> Vec<u8> {
    let mut entry = Vec::with_capacity(512);
    [0, kind as u32, thread, code].iter().for_each(|word| entry.extend(word.to_le_bytes()));
    add_block(&mut entry, 0, name.len()).copy_from_slice(name);
    entry
}

/// Gives the room for its bytes.
pub fn add_block(entry: &mut Vec<u8>, address: usize, size: usize) -> &mut [u8] {
    entry.extend(address.to_le_bytes());
    entry.extend((size as u32).to_le_bytes());
    let start = entry.len();
    entry.resize(start + size, 0);
    &mut entry[start..]
}

/// What an entry of that size takes in a spool. Its first word is aligned, so that one store can set it.
pub fn room_for(size: usize) -> usize {
    size.next_multiple_of(4)
}

/// That of the entry at the start, if one has been written there.
pub fn size_of_entry(bytes: &[u8]) -> Option<usize> {
    Some(number(bytes.get(..4)?)).filter(|&size| size >= HEADING)
}

impl<'a> Entry<'a> {
    pub fn parse(bytes: &'a [u8]) -> Option<Self> {
        let (heading, mut rest) = bytes.split_at_checked(HEADING)?;
        let [kind, thread, code] = [4, 8, 12].map(|at| number(&heading[at..at + 4]) as u32);
        let mut blocks = Vec::new();
        while let Some((start, after)) = rest.split_at_checked(12) {
            let (block, after) = after.split_at_checked(number(&start[8..]))?;
            blocks.push((number(&start[..8]), block));
            rest = after;
        }
        let kind = *[Kind::Counted, Kind::Entered, Kind::Returned, Kind::Lost].get(kind as usize)?;
        (!blocks.is_empty()).then_some(Self { kind, thread, code, blocks })
    }
}
