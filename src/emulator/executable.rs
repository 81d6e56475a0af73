//! Loads code objects for their symbols and data, and runs a dispatched kernel's twin.

use std::collections::BTreeMap;
use std::ffi::{CStr, c_char, c_void};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use crate::elf::{CodeObject, Symbol};
use crate::packet::Dispatch;
use crate::twins::{Device, Launch, Mode};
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

// SAFETY: `memory::touch` checks the range against what is allocated.
unsafe impl Device for Module {
    fn resolve(&self, address: usize, bytes: usize, mode: Mode) -> Result<*mut u8, String> {
        memory::touch(address, bytes, mode)
    }

    fn variable(&self, name: &str) -> Result<usize, String> {
        let found = self.symbols.iter().find(|symbol| symbol.name == name);
        found.map(|symbol| symbol.address).ok_or_else(|| format!("the kernel's module has no variable {name}"))
    }

    fn hold(&self, time: Duration) -> Result<(), String> {
        turns::hold(time);
        Ok(())
    }
}

pub fn dispatch(packet: &Dispatch) -> Result<(), String> {
    let unknown = || format!("no loaded kernel lies at {:#x}", packet.kernel);
    let module = MODULES.lock().unwrap().range(..=packet.kernel).next_back().ok_or_else(unknown)?.1.clone();
    let symbol = module.symbols.iter().find(|symbol| symbol.address == packet.kernel).ok_or_else(unknown)?;
    let name = symbol.kernel_name().ok_or_else(unknown)?;
    let in_kernel = |problem| format!("{problem}, in kernel {name}");

    // Only the GPU that a code object was loaded for can read this.
    let descriptor = memory::read(packet.kernel, 12).map_err(|problem| format!("{problem}, the code of {name}"))?;
    let [static_shared_bytes, private_bytes, size] = [0, 4, 8].map(|at| twins::little_endian(&descriptor[at..at + 4]));
    let Some(twin) = twins::find(name).or_else(|| blit::find(name)) else { return foreign::pass_over(name) };

    let arguments = if size == 0 { Vec::new() } else { memory::read(packet.arguments, size)? };
    for hidden in &symbol.hidden_arguments {
        hidden.check(&arguments, packet, static_shared_bytes as u32).map_err(in_kernel)?;
    }
    order::enter_kernel(name);
    let hidden = |kind: &str| hidden_arguments::find(&symbol.hidden_arguments, kind, &arguments);
    provisions::check_room(packet, static_shared_bytes, private_bytes).map_err(in_kernel)?;
    provisions::check_services(name, hidden).map_err(in_kernel)?;
    let launch = Launch {
        device: &*module,
        shared_bytes: packet.group_segment_bytes,
        threads: packet.threads,
        block: packet.block.map(u32::from),
        is_cooperative: hidden("hidden_multigrid_sync_arg").is_some_and(|address| address != 0),
        arguments: &arguments,
    };
    twin(&launch).map_err(in_kernel)
}

fn load(agent: u64, bytes: &[u8], architecture: &architecture::Architecture) -> Result<Module, Status> {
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
pub mod tests {
    use super::*;
    use crate::architecture::ARCHITECTURES;
    use crate::elf::tests::code_object;

    /// Loads a kernel for the first GPU, and returns the address of its descriptor.
    pub fn kernel(name: &str, argument_bytes: usize) -> usize {
        let bytes = code_object(ARCHITECTURES[0].elf_machine, &format!("{name}.kd"));
        let mut module = load(2, &bytes, &ARCHITECTURES[0]).unwrap();
        module.symbols[0].hidden_arguments.clear();
        let descriptor = module.symbols[0].address;
        MODULES.lock().unwrap().insert(module.start, Arc::new(module));
        memory::fill(descriptor + 8, &(argument_bytes as u32).to_le_bytes(), 1).unwrap();
        descriptor
    }

    #[test]
    fn a_module_for_another_architecture_is_refused() {
        let [gfx900, gfx90a, ..] = &ARCHITECTURES;
        let bytes = code_object(gfx900.elf_machine, "cts_nothing.kd");
        assert!(load(5, &bytes, gfx900).is_ok());
        assert_eq!(load(5, &bytes, gfx90a).err(), Some(INCOMPATIBLE_ARGUMENTS));
        assert_eq!(memory::used(5), 0, "a dropped module frees its memory");
    }

    const GPU: u64 = 6;

    /// Runs a twin in blocks of one row.
    pub fn with_launch(threads: [u32; 3], arguments: &[u8], twin: twins::Twin) -> Result<(), String> {
        let device = &Module { start: 0, symbols: Vec::new() };
        twin(&Launch { device, threads, block: [threads[0], 1, 1], shared_bytes: 0, is_cooperative: false, arguments })
    }

    /// A packet for blocks of 5 threads, whose hidden argument says `group_size`.
    fn packet_for(symbol: &str, group_size: u8) -> Dispatch {
        let module =
            Arc::new(load(GPU, &code_object(ARCHITECTURES[0].elf_machine, symbol), &ARCHITECTURES[0]).unwrap());
        MODULES.lock().unwrap().insert(module.start, module.clone());
        // SAFETY: a packet is all integers.
        let mut packet: Dispatch = unsafe { std::mem::zeroed() };
        (packet.kernel, packet.block) = (module.symbols[0].address, [5, 1, 1]);
        packet.arguments = memory::allocate(GPU, 8).unwrap();
        memory::fill(packet.arguments, &[group_size, 0, 0, 0], 2).unwrap();
        packet
    }

    #[test]
    fn a_kernel_runs_only_if_it_has_a_twin() {
        assert_eq!(dispatch(&packet_for("cts_nothing.kd", 5)), Ok(()));
        assert_eq!(dispatch(&packet_for("stranger.kd", 5)).unwrap_err(), "kernel stranger has no CPU twin");
    }

    #[test]
    fn a_kernel_runs_only_on_the_gpu_that_it_was_loaded_for() {
        let packet = packet_for("cts_nothing.kd", 5);
        assert_eq!(access::on(GPU, || dispatch(&packet)), Ok(()));
        assert!(access::on(GPU + 1, || dispatch(&packet)).unwrap_err().ends_with("the code of cts_nothing"));
    }

    #[test]
    fn a_hidden_argument_that_contradicts_the_packet_is_named() {
        assert_eq!(
            dispatch(&packet_for("cts_nothing.kd", 4)).unwrap_err(),
            "the argument hidden_group_size_x is 4, where the packet makes it 5, in kernel cts_nothing"
        );
    }
}
