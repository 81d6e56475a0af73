//! Reads what the loader needs from an AMDGPU code object.

use std::collections::BTreeMap;
use std::ffi::CStr;

use crate::hidden_arguments::{self, HiddenArgument};
use crate::message_pack::Value;

pub struct CodeObject {
    /// The architecture's number in `e_flags`.
    pub machine: u8,
    /// The loadable segments, each at its address.
    pub image: Vec<u8>,
    pub symbols: Vec<Symbol>,
}

/// A variable, or a kernel's descriptor.
pub struct Symbol {
    pub name: String,
    pub address: usize,
    pub size: usize,
    pub hidden_arguments: Vec<HiddenArgument>,
}

impl Symbol {
    pub fn kernel_name(&self) -> Option<&str> {
        self.name.strip_suffix(".kd")
    }
}

const AMDGPU: usize = 224;
const LOADABLE: usize = 1;
const NOTES: usize = 7;
const METADATA_NOTE: usize = 32;
const DYNAMIC_SYMBOLS: usize = 11;
const DATA_OBJECT: usize = 1;
const LARGEST_IMAGE: usize = 1 << 30;

fn part(bytes: &[u8], offset: usize, length: usize) -> Option<&[u8]> {
    bytes.get(offset..offset.checked_add(length)?)
}

/// A little-endian field of a record whose length has been checked.
fn field(record: &[u8], offset: usize, length: usize) -> usize {
    crate::twins::little_endian(&record[offset..offset + length])
}

/// The kernels' metadata among a section's notes. A linker may leave one note for each of its inputs.
fn metadata_in(mut notes: &[u8]) -> impl Iterator<Item = Value<'_>> {
    let next_note = move || {
        let header = notes.split_off(..12)?;
        let [_owner, contents] = [0, 4].map(|at| notes.split_off(..field(header, at, 4).next_multiple_of(4)));
        Some((field(header, 8, 4), contents?))
    };
    std::iter::from_fn(next_note).filter(|note| note.0 == METADATA_NOTE).filter_map(|note| Value::parse(note.1))
}

impl CodeObject {
    pub fn parse(file: &[u8]) -> Option<Self> {
        let header =
            file.get(..64).filter(|header| header.starts_with(b"\x7fELF\x02\x01") && field(header, 18, 2) == AMDGPU)?;
        let segments = part(file, field(header, 32, 8), field(header, 56, 2) * 56)?.chunks(56);
        let sections: Vec<&[u8]> = part(file, field(header, 40, 8), field(header, 60, 2) * 64)?.chunks(64).collect();

        let mut image = Vec::new();
        for segment in segments.filter(|segment| field(segment, 0, 4) == LOADABLE) {
            let [offset, address, file_size, memory_size] = [8, 16, 32, 40].map(|at| field(segment, at, 8));
            let end = address.checked_add(memory_size).filter(|&end| end <= LARGEST_IMAGE)?;
            image.resize(image.len().max(end), 0);
            image[address..end].get_mut(..file_size)?.copy_from_slice(part(file, offset, file_size)?);
        }

        let contents = |section: &[u8]| part(file, field(section, 24, 8), field(section, 32, 8));
        let table = sections.iter().find(|section| field(section, 4, 4) == DYNAMIC_SYMBOLS)?;
        let names = contents(sections.get(field(table, 40, 4))?)?;
        let notes = sections.iter().filter(|section| field(section, 4, 4) == NOTES).filter_map(|it| contents(it));
        let mut hidden: BTreeMap<_, _> =
            notes.flat_map(metadata_in).flat_map(|metadata| hidden_arguments::declared_in(&metadata)).collect();
        let symbols = (contents(table)?.chunks_exact(24))
            .filter(|entry| field(entry, 4, 1) & 0xf == DATA_OBJECT)
            .map(|entry| {
                let name = CStr::from_bytes_until_nul(names.get(field(entry, 0, 4)..)?).ok()?.to_str().ok()?;
                let (address, size) = (field(entry, 8, 8), field(entry, 16, 8));
                let hidden_arguments = hidden.remove(name).unwrap_or_default();
                part(&image, address, size).map(|_| Symbol { name: name.into(), address, size, hidden_arguments })
            })
            .collect::<Option<_>>()?;
        Some(Self { machine: header[48], image, symbols })
    }
}

#[cfg(test)]
pub mod tests {
    use super::*;

    /// One segment that holds one 64-byte symbol. As a kernel it has 8 bytes of arguments, with a hidden one at 4.
    pub fn code_object(machine: u8, symbol: &str) -> Vec<u8> {
        let mut file = vec![0; 1024];
        let mut put = |offset: usize, bytes: &[u8]| file[offset..offset + bytes.len()].copy_from_slice(bytes);
        put(0, b"\x7fELF\x02\x01");
        let (segment, table, strings, notes, note, descriptor, entry, names) = (64, 128, 192, 256, 320, 640, 896, 960);
        let metadata = hidden_arguments::tests::metadata(symbol, "hidden_group_size_x");
        put(note + 12, b"AMDGPU");
        put(note + 20, &metadata);
        let header = [(18, AMDGPU), (32, segment), (40, table), (48, machine.into()), (56, 1), (60, 3)];
        let rest = [(segment, LOADABLE), (segment + 40, 64), (table + 4, DYNAMIC_SYMBOLS), (table + 24, entry)];
        let more = [
            (table + 32, 24),
            (table + 40, 1),
            (strings + 24, names),
            (strings + 32, 64),
            (entry + 4, DATA_OBJECT),
            (entry + 16, 64),
            (segment + 8, descriptor),
            (segment + 32, 64),
            (descriptor + 8, 8),
            (notes + 4, NOTES),
            (notes + 24, note),
            (notes + 32, 256),
            (note, 7),
            (note + 4, metadata.len()),
            (note + 8, METADATA_NOTE),
        ];
        for (offset, value) in header.into_iter().chain(rest).chain(more) {
            put(offset, &(value as u16).to_le_bytes());
        }
        put(names, symbol.as_bytes());
        file
    }

    #[test]
    fn damaged_files_are_refused_without_a_panic() {
        let file = code_object(0x3f, "kernel.kd");
        assert_eq!(CodeObject::parse(&file).unwrap().symbols[0].kernel_name(), Some("kernel"));
        assert!((0..file.len()).all(|length| CodeObject::parse(&file[..length]).is_none()));
        for position in 0..file.len() {
            let mut damaged = file.clone();
            damaged[position] = 0xff;
            assert!(CodeObject::parse(&damaged).is_none_or(|object| object.symbols.len() <= 42));
        }
    }

    #[test]
    fn whatever_is_accepted_has_its_symbols_inside_its_image() {
        proptest::proptest!(|(file in crate::damage::damaged(code_object(0x3f, "kernel.kd")))| {
            if let Some(object) = CodeObject::parse(&file) {
                assert!(object.symbols.iter().all(|symbol| symbol.address + symbol.size <= object.image.len()));
            }
        });
    }
}
