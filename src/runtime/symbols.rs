//! Names the frames of a worker's stack, from its libraries' files. A worker itself could name only what they export.

use std::collections::HashMap;
use std::path::Path;
use std::sync::{LazyLock, Mutex, PoisonError};

use object::{Object, ObjectSymbol};

/// Each function's addresses, and its name.
type Symbols = Vec<(std::ops::Range<u64>, String)>;

static READ: LazyLock<Mutex<HashMap<String, Symbols>>> = LazyLock::new(Mutex::default);

fn symbols_in(library: &str) -> Option<Symbols> {
    let reader = object::ReadCache::new(std::fs::File::open(library).ok()?);
    let file = object::File::parse(&reader).ok()?;
    let functions = file.symbols().chain(file.dynamic_symbols()).filter(|it| it.kind() == object::SymbolKind::Text);
    Some(functions.filter_map(|it| Some((it.address()..it.address() + it.size(), it.name().ok()?.into()))).collect())
}

/// Such as `libamdhip64.so.7+0x1487f6 hip::hipGraphLaunch(..)+0x2c`. A stripped library has few names.
pub fn describe(library: &str, offset: u64) -> String {
    // That is where a library in memory lies, and its process is gone.
    if library.starts_with("/proc/") {
        return format!("the emulated device+{offset:#x}");
    }
    let mut read = READ.lock().unwrap_or_else(PoisonError::into_inner);
    let symbols = read.entry(library.into()).or_insert_with(|| symbols_in(library).unwrap_or_default());
    let symbol = symbols.iter().find(|(addresses, _)| addresses.contains(&offset)).map(|(addresses, name)| {
        let demangled = cpp_demangle::Symbol::new(name).ok().and_then(|symbol| symbol.demangle().ok());
        format!(" {}+{:#x}", demangled.as_ref().unwrap_or(name), offset - addresses.start)
    });
    let name = Path::new(library).file_name().unwrap_or_default().display();
    format!("{name}+{offset:#x}{}", symbol.unwrap_or_default())
}
