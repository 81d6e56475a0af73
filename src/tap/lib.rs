//! The library that `record` puts into a program. It copies each call's arguments, and the structs and lists that they
//! lead to, into a spool, and knows of HIP only what its plan says. `build.rs` builds this crate alone, with only `std`.

mod amd;
#[path = "../probe/cupti.rs"]
mod cupti;
mod nvidia;
#[path = "../script/peek.rs"]
mod peek;
mod spool;
#[path = "../recording/wire.rs"]
mod wire;

use std::collections::HashMap;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicU32, Ordering};

use wire::{Fetch, Kind, Place, Plan};

/// A count beyond this is a mistake of the program's.
const LARGEST_BLOCK: usize = 8 << 20;

/// Read when the library is loaded, since a program may clear its environment.
static FOLDER: LazyLock<PathBuf> = LazyLock::new(|| std::env::var_os(wire::FOLDER).unwrap_or_default().into());
static PLANS: LazyLock<HashMap<Vec<u8>, Plan>> =
    LazyLock::new(|| Plan::parse_all(&std::fs::read_to_string(FOLDER.join(wire::PLAN)).unwrap_or_default()));

#[used]
#[unsafe(link_section = ".init_array")]
static ON_LOAD: extern "C" fn() = {
    extern "C" fn on_load() {
        LazyLock::force(&FOLDER);
        LazyLock::force(&amd::STUBS);
    }
    on_load
};

fn this_thread() -> u32 {
    static THREADS: AtomicU32 = AtomicU32::new(0);
    thread_local!(static NUMBER: u32 = THREADS.fetch_add(1, Ordering::Relaxed));
    NUMBER.with(|number| *number)
}

fn note(kind: Kind, name: &[u8]) {
    spool::append(&wire::begin_entry(kind, this_thread(), 0, name));
}

fn note_entry(name: &[u8], frame: &[u8], plan: &Plan) {
    note_with_copies(wire::begin_entry(Kind::Entered, this_thread(), 0, name), frame, &plan.before);
}

fn note_return(code: u32, frame: &[u8], plan: &Plan) {
    let frame = if plan.after.is_empty() { &[] } else { frame };
    note_with_copies(wire::begin_entry(Kind::Returned, this_thread(), code, b""), frame, &plan.after);
}

fn note_with_copies(mut entry: Vec<u8>, frame: &[u8], fetches: &[Fetch]) {
    wire::add_block(&mut entry, 0, frame.len()).copy_from_slice(frame);
    let mut blocks: Vec<Range<usize>> = Vec::with_capacity(1 + fetches.len());
    blocks.push(entry.len() - frame.len()..entry.len());
    for fetch in fetches {
        let start = entry.len();
        let copied = target_of(fetch, &entry, &blocks)
            .filter(|&(address, size)| peek::peek_into(address, wire::add_block(&mut entry, address, size)));
        if copied.is_none() {
            entry.truncate(start);
        }
        blocks.push(entry.len() - copied.map_or(0, |(_, size)| size)..entry.len());
    }
    spool::append(&entry);
}

/// Its address and size.
fn target_of(fetch: &Fetch, entry: &[u8], blocks: &[Range<usize>]) -> Option<(usize, usize)> {
    let read = |at: Place| Some(wire::number(entry[blocks[at.block].clone()].get(at.offset..at.offset + at.width)?));
    let address = read(fetch.pointer).filter(|&address| address != 0 && read(fetch.tag) == Some(fetch.tag_value))?;
    let count = if fetch.count.width == 0 { 1 } else { read(fetch.count)? };
    count.checked_mul(fetch.size).filter(|&size| size <= LARGEST_BLOCK).map(|size| (address, size))
}
