//! Loads code objects for their symbols and data, and runs a dispatched kernel's twin.

use std::collections::BTreeMap;
use std::ffi::{CStr, c_char, c_void};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use crate::elf::{CodeObject, Symbol};
use crate::queue::Dispatch;
use crate::twins::{Device, Launch};
use crate::*;

/// A code object in device memory.
struct Module {
    start: usize,
    /// With device addresses. A symbol's handle is its place in this list.
    symbols: Vec<Symbol>,
}

#[derive(Default)]
struct Executable(OnceLock<Arc<Module>>);

/// Loaded modules by their first address.
static MODULES: Mutex<BTreeMap<usize, Arc<Module>>> = Mutex::new(BTreeMap::new());

impl Drop for Module {
    fn drop(&mut self) {
        memory::free(self.start);
    }
}

// SAFETY: `memory::resolve` checks the range against what is allocated.
unsafe impl Device for Module {
    fn resolve(&self, address: usize, bytes: usize) -> Result<*mut u8, String> {
        memory::resolve(address, bytes)
    }

    fn variable(&self, name: &str) -> Result<usize, String> {
        let found = self.symbols.iter().find(|symbol| symbol.name == name);
        found.map(|symbol| symbol.address).ok_or_else(|| format!("the kernel's module has no variable {name}"))
    }

    fn hold(&self, time: Duration) {
        crate::hold::hold(time);
    }
}

pub fn dispatch(packet: &Dispatch) -> Result<(), String> {
    const ARGUMENT_SIZE_IN_DESCRIPTOR: usize = 8;
    let unknown = || format!("no loaded kernel lies at {:#x}", packet.kernel);
    let module = MODULES.lock().unwrap().range(..=packet.kernel).next_back().ok_or_else(unknown)?.1.clone();
    let symbol = module.symbols.iter().find(|symbol| symbol.address == packet.kernel);
    let name = symbol.and_then(Symbol::kernel_name).ok_or_else(unknown)?;
    let Some(twin) = twins::find(name).or_else(|| blit::find(name)) else { return foreign::pass_over(name) };

    let size = twins::little_endian(&memory::read(packet.kernel + ARGUMENT_SIZE_IN_DESCRIPTOR, 4)?);
    let arguments = if size == 0 { Vec::new() } else { memory::read(packet.arguments, size)? };
    let launch = Launch {
        device: &*module,
        shared_bytes: packet.group_segment_bytes,
        threads: packet.threads,
        block: packet.block.map(u32::from),
        arguments: &arguments,
    };
    twin(&launch).map_err(|problem| format!("{problem}, in kernel {name}"))
}

fn load(agent: u64, bytes: &[u8], architecture: &system::Architecture) -> Result<Module, Status> {
    let object = CodeObject::parse(bytes).ok_or(INVALID_CODE_OBJECT)?;
    if object.machine != architecture.elf_machine {
        complain(&format!("a code object for machine {:#x} cannot run on {}", object.machine, architecture.name));
        return Err(INCOMPATIBLE_ARGUMENTS);
    }
    let start = memory::allocate(agent, object.image.len()).ok_or(OUT_OF_RESOURCES)?;
    let symbols =
        object.symbols.into_iter().map(|symbol| Symbol { address: start + symbol.address, ..symbol }).collect();
    let module = Module { start, symbols };
    memory::fill(start, &object.image, 1).map_err(|_| ERROR)?;
    Ok(module)
}

/// The bytes of a code object, which the runtime keeps while it has the reader.
struct Reader(&'static [u8]);

#[unsafe(no_mangle)]
unsafe extern "C" fn hsa_code_object_reader_create_from_memory(
    start: *const u8,
    size: usize,
    reader: Out<Box<Reader>>,
) -> Status {
    // SAFETY: HSA's caller keeps these bytes until it destroys the reader.
    give(reader, Box::new(Reader(unsafe { std::slice::from_raw_parts(start, size) })))
}

#[unsafe(no_mangle)]
extern "C" fn hsa_code_object_reader_destroy(_reader: Option<Box<Reader>>) -> Status {
    SUCCESS
}

#[unsafe(no_mangle)]
extern "C" fn hsa_executable_create_alt(
    _profile: u32,
    _rounding: u32,
    _options: usize,
    out: Out<Box<Executable>>,
) -> Status {
    give(out, Box::default())
}

#[unsafe(no_mangle)]
extern "C" fn hsa_executable_destroy(executable: Box<Executable>) -> Status {
    if let Some(module) = executable.0.get() {
        MODULES.lock().unwrap().remove(&module.start);
    }
    SUCCESS
}

#[unsafe(no_mangle)]
extern "C" fn hsa_executable_load_agent_code_object(
    executable: &Executable,
    agent: u64,
    reader: &Reader,
    _options: usize,
    _loaded: usize,
) -> Status {
    let module = match load(agent, reader.0, system::machine().architecture) {
        Ok(module) => Arc::new(module),
        Err(status) => return status,
    };
    if executable.0.set(module.clone()).is_err() {
        fault("a second code object in one executable is not emulated");
    }
    MODULES.lock().unwrap().insert(module.start, module);
    SUCCESS
}

impl Executable {
    fn symbols(&self) -> &[Symbol] {
        self.0.get().map_or(&[], |module| &module.symbols)
    }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn hsa_executable_get_symbol_by_name<'a>(
    executable: &'a Executable,
    name: *const c_char,
    _agent: usize,
    out: Out<&'a Symbol>,
) -> Status {
    // SAFETY: HSA's caller passes a C string.
    let name = unsafe { CStr::from_ptr(name) }.to_bytes();
    let found = executable.symbols().iter().find(|symbol| symbol.name.as_bytes() == name);
    found.map_or(INVALID_SYMBOL_NAME, |symbol| give(out, symbol))
}

#[unsafe(no_mangle)]
extern "C" fn hsa_executable_iterate_symbols(
    executable: &Executable,
    visit: extern "C" fn(&Executable, &Symbol, *mut c_void) -> Status,
    data: *mut c_void,
) -> Status {
    iterate(executable.symbols(), |symbol| visit(executable, symbol, data))
}

#[unsafe(no_mangle)]
extern "C" fn hsa_executable_symbol_get_info(symbol: &Symbol, attribute: u32, answer: Answer) -> Status {
    match attribute {
        0 => answer.give(u32::from(symbol.kernel_name().is_some())), // a variable or a kernel
        9 => answer.give(symbol.size as u32),
        10 | 15 => answer.give(false), // constant, has a dynamic call stack
        21 | 22 => answer.give(symbol.address),
        _ => INVALID_ARGUMENT,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::elf::tests::code_object;
    use crate::system::ARCHITECTURES;

    #[test]
    fn a_module_for_another_architecture_is_refused() {
        let [gfx900, gfx90a, ..] = &ARCHITECTURES;
        let bytes = code_object(gfx900.elf_machine, "cts_nothing.kd");
        assert!(load(5, &bytes, gfx900).is_ok());
        assert_eq!(load(5, &bytes, gfx90a).err(), Some(INCOMPATIBLE_ARGUMENTS));
        assert_eq!(memory::used(5), 0, "a dropped module frees its memory");
    }

    #[test]
    fn a_kernel_runs_only_if_it_has_a_twin() {
        let dispatch_named = |name| {
            let module =
                Arc::new(load(6, &code_object(ARCHITECTURES[0].elf_machine, name), &ARCHITECTURES[0]).unwrap());
            MODULES.lock().unwrap().insert(module.start, module.clone());
            // SAFETY: a packet is all integers.
            let mut packet: Dispatch = unsafe { std::mem::zeroed() };
            packet.kernel = module.symbols[0].address;
            dispatch(&packet)
        };
        assert_eq!(dispatch_named("cts_nothing.kd"), Ok(()));
        assert_eq!(dispatch_named("stranger.kd").unwrap_err(), "kernel stranger has no CPU twin");
    }
}
