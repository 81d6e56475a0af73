//! Reads what the loader needs from an AMDGPU code object.

use std::ffi::CStr;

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
}

impl Symbol {
    pub fn kernel_name(&self) -> Option<&str> {
        self.name.strip_suffix(".kd")
    }
}

const AMDGPU: usize = 224;
const LOADABLE: usize = 1;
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
        let symbols = (contents(table)?.chunks_exact(24))
            .filter(|entry| field(entry, 4, 1) & 0xf == DATA_OBJECT)
            .map(|entry| {
                let name = CStr::from_bytes_until_nul(names.get(field(entry, 0, 4)..)?).ok()?.to_str().ok()?;
                let (address, size) = (field(entry, 8, 8), field(entry, 16, 8));
                part(&image, address, size).map(|_| Symbol { name: name.into(), address, size })
            })
            .collect::<Option<_>>()?;
        Some(Self { machine: header[48], image, symbols })
    }
}

#[cfg(test)]
pub mod tests {
    use super::*;

    /// One segment that holds one 64-byte symbol.
    pub fn code_object(machine: u8, symbol: &str) -> Vec<u8> {
        let mut file = vec![0; 512];
        let mut put = |offset: usize, bytes: &[u8]| file[offset..offset + bytes.len()].copy_from_slice(bytes);
        put(0, b"\x7fELF\x02\x01");
        let (segment, table, strings, entry, names) = (64, 128, 192, 256, 320);
        let header = [(18, AMDGPU), (32, segment), (40, table), (48, machine.into()), (56, 1), (60, 2)];
        let rest = [(segment, LOADABLE), (segment + 40, 64), (table + 4, DYNAMIC_SYMBOLS), (table + 24, entry)];
        let more = [
            (table + 32, 24),
            (table + 40, 1),
            (strings + 24, names),
            (strings + 32, 64),
            (entry + 4, DATA_OBJECT),
            (entry + 16, 64),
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
        assert!((0..384).all(|length| CodeObject::parse(&file[..length]).is_none()));
        for position in 0..file.len() {
            let mut damaged = file.clone();
            damaged[position] = 0xff;
            assert!(CodeObject::parse(&damaged).is_none_or(|object| object.symbols.len() <= 10));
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
