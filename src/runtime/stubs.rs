//! Writes a shared library whose functions all pass their own names to one handler. No linker is at hand where the
//! suite runs.

use object::elf::*;

const HEADERS: usize = 64 + 4 * 56;
const ENTRY: usize = 24;
const STUB: usize = 13;
const PAGE: usize = 4096;

fn words(values: impl IntoIterator<Item = usize>) -> Vec<u8> {
    values.into_iter().flat_map(usize::to_le_bytes).collect()
}

fn pair(low: u32, high: u32) -> usize {
    low as usize | (high as usize) << 32
}

/// Where a stub puts its name, as a C string.
#[derive(Clone, Copy)]
pub enum Register {
    /// In the place of the first argument.
    Rdi,
    /// Beside the arguments.
    R11,
}

/// `handler` is a function of another library.
pub fn library_of_stubs(names: &[String], handler: &str, register: Register) -> Vec<u8> {
    // The symbols are the null one, the handler, and the stubs.
    let count = names.len() + 2;
    let mut strings = format!("\0{handler}\0");
    let mut name_at = Vec::new();
    for name in names {
        name_at.push(strings.len());
        strings.extend([name, "\0"]);
    }

    let (dynamic, dynamic_bytes) = (HEADERS, 9 * 16);
    let slot = dynamic + dynamic_bytes;
    let (relocation, symbols) = (slot + 8, slot + 8 + ENTRY);
    let hash = symbols + count * ENTRY;
    let text = hash + 4 * (2 + 2 * count);
    let code = text + strings.len();
    let size = code + names.len() * STUB;
    // The file is mapped twice: writable for the loader, and from here on executable.
    let second = size.next_multiple_of(PAGE);
    let stub_at = |index: usize| second + code + index * STUB;

    let mut file = b"\x7fELF\x02\x01\x01\0\0\0\0\0\0\0\0\0".to_vec();
    file.extend([ET_DYN.0, EM_X86_64.0, 1, 0].into_iter().flat_map(u16::to_le_bytes));
    file.extend(words([0, 64, 0]));
    file.extend([0, 0, 64, 56, 4, 64, 0, 0].into_iter().flat_map(u16::to_le_bytes));
    for (kind, flags, offset, address, bytes) in [
        (PT_LOAD, PF_R | PF_W, 0, 0, size),
        (PT_LOAD, PF_R | PF_X, 0, second, size),
        (PT_DYNAMIC, PF_R | PF_W, dynamic, dynamic, dynamic_bytes),
        (PT_GNU_STACK, PF_R | PF_W, 0, 0, 0),
    ] {
        file.extend(words([pair(kind.0, flags.0), offset, address, address, bytes, bytes, PAGE]));
    }
    let tables =
        [(DT_HASH, hash), (DT_STRTAB, text), (DT_STRSZ, strings.len()), (DT_SYMTAB, symbols), (DT_SYMENT, ENTRY)];
    for (tag, value) in
        tables.into_iter().chain([(DT_RELA, relocation), (DT_RELASZ, ENTRY), (DT_RELAENT, ENTRY), (DT_NULL, 0)])
    {
        file.extend(words([tag.0 as usize, value]));
    }
    file.extend(words([0, slot, pair(R_X86_64_GLOB_DAT.0, 1), 0]));

    let function =
        |name: usize, section: u32| pair(name as u32, u32::from(STB_GLOBAL.0 << 4 | STT_FUNC.0) | section << 16);
    file.extend(words([0, 0, 0, function(1, 0), 0, 0]));
    for (index, &name) in name_at.iter().enumerate() {
        file.extend(words([function(name, 1), stub_at(index), STUB]));
    }
    // Each lookup of any symbol in the process comes by here, so there is a bucket for each name.
    let (mut buckets, mut chains) = (vec![0; count], vec![0; count]);
    for (symbol, name) in (2..).zip(names) {
        chains[symbol] = std::mem::replace(&mut buckets[object::elf::hash(name.as_bytes()) as usize % count], symbol);
    }
    file.extend([count, count].into_iter().chain(buckets).chain(chains).flat_map(|word| (word as u32).to_le_bytes()));
    file.extend(strings.bytes());
    for (index, &name) in name_at.iter().enumerate() {
        let distance = |target: usize, end: usize| (target as i32 - (stub_at(index) + end) as i32).to_le_bytes();
        // lea name(%rip), register; jmp *slot(%rip)
        file.extend(
            [
                &[[0x48, 0x8d, 0x3d], [0x4c, 0x8d, 0x1d]][register as usize][..],
                &distance(text + name, 7),
                &[0xff, 0x25],
                &distance(slot, STUB),
            ]
            .concat(),
        );
    }
    file
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::runtime::{Library, file_in_memory};

    #[test]
    fn each_stub_passes_its_name_to_the_handler() {
        let names: Vec<String> = (1..200).map(|length| "x".repeat(length)).collect();
        let library =
            Library::open(&file_in_memory("stubs", &library_of_stubs(&names, "strdup", Register::Rdi)).unwrap())
                .unwrap();
        for name in &names {
            // SAFETY: the stub ends in `strdup`, which returns a C string.
            let passed = unsafe {
                let stub: unsafe extern "C" fn() -> *const std::ffi::c_char = library.function(name).unwrap();
                std::ffi::CStr::from_ptr(stub())
            };
            assert_eq!(passed.to_str(), Ok(&name[..]));
        }
        assert!(library.address("y").is_none());
    }
}
