//! Registers compiled kernels with a runtime, as the host code that hipcc or nvcc generates would.

use std::ffi::{CStr, CString, c_char, c_int};

use anyhow::{Result, ensure};

use crate::hip::Ptr;
use crate::kernels::{Kernel, Symbol};
use crate::runtime::Library;

#[repr(C)]
struct Wrapper {
    magic: u32,
    version: u32,
    image: Ptr,
    unused: Ptr,
}

/// What an image holds, each with the address by which the host names it.
pub struct Contents {
    pub kernels: Vec<(Ptr, &'static CStr)>,
    symbols: &'static [Symbol],
}

impl Contents {
    pub fn test_kernels() -> Self {
        Self { kernels: Kernel::ALL.map(|kernel| (kernel.address(), kernel.name())).into(), symbols: &Symbol::ALL }
    }

    /// A runtime keeps the names for as long as the process lives. Each serves as its kernel's address too.
    pub fn named(names: &[&str]) -> Result<Self> {
        let leak = |name: &&str| {
            let name: &CStr = Box::leak(CString::new(*name)?.into_boxed_c_str());
            Ok((Ptr::of(name.as_ptr()), name))
        };
        Ok(Self { kernels: names.iter().map(leak).collect::<Result<_>>()?, symbols: &[] })
    }
}

/// Registers one code object for each `(architecture, code)` with AMD's runtime.
pub fn with_hip(library: &Library, code: &[(&str, &[u8])], contents: &Contents) -> Result<()> {
    register(library, "__hip", 0x4849_5046, &offload_bundle(code), contents).map(drop)
}

/// Registers machine code for one architecture with CUDA's runtime.
pub fn with_cuda(library: &Library, cubin: &[u8], contents: &Contents) -> Result<()> {
    let module = register(library, "__cuda", 0x4662_43b1, cubin, contents)?;
    // SAFETY: this is its signature, and the runtime has just returned the module.
    unsafe { library.function::<unsafe extern "C" fn(Ptr)>("__cudaRegisterFatBinaryEnd")?(module) };
    Ok(())
}

fn register(library: &Library, prefix: &str, magic: u32, image: &[u8], contents: &Contents) -> Result<Ptr> {
    type Name = *const c_char;
    type RegisterImage = unsafe extern "C" fn(*const Wrapper) -> Ptr;
    type RegisterFunction = unsafe extern "C" fn(Ptr, Ptr, Name, Name, c_int, Ptr, Ptr, Ptr, Ptr, Ptr);
    type RegisterVariable = unsafe extern "C" fn(Ptr, Ptr, Name, Name, c_int, usize, c_int, c_int);

    let wrapper =
        Box::leak(Box::new(Wrapper { magic, version: 1, image: leak_page_aligned(image)?, unused: Ptr::NULL }));
    // SAFETY: both vendors' compilers emit calls with these signatures. Everything passed lives as long as the process.
    unsafe {
        let module = library.function::<RegisterImage>(&format!("{prefix}RegisterFatBinary"))?(wrapper);
        ensure!(!module.is_null(), "{prefix}RegisterFatBinary refused them");
        let register_function: RegisterFunction = library.function(&format!("{prefix}RegisterFunction"))?;
        for &(address, name) in &contents.kernels {
            let (name, null) = (name.as_ptr(), Ptr::NULL);
            register_function(module, address, name, name, -1, null, null, null, null, null);
        }
        let register_variable: RegisterVariable = library.function(&format!("{prefix}RegisterVar"))?;
        for &symbol in contents.symbols {
            let (name, constant) = (symbol.name().as_ptr(), c_int::from(symbol == Symbol::Constant));
            register_variable(module, symbol.address(), name, name, 0, Symbol::BYTES, constant, 0);
        }
        Ok(module)
    }
}

fn leak_page_aligned(bytes: &[u8]) -> Result<Ptr> {
    let mapping = Box::leak(Box::new(memmap2::MmapMut::map_anon(bytes.len())?));
    mapping.copy_from_slice(bytes);
    Ok(Ptr::of(mapping.as_ptr()))
}

/// Clang's offload bundle: a table of (offset, size, name), then each code object at the start of a page.
fn offload_bundle(code: &[(&str, &[u8])]) -> Vec<u8> {
    const PAGE: usize = 4096;
    let mut table = [&b"__CLANG_OFFLOAD_BUNDLE__"[..], &(code.len() as u64).to_le_bytes()].concat();
    let mut objects = Vec::new();
    for (architecture, object) in code {
        let name = format!("hipv4-amdgcn-amd-amdhsa--{architecture}");
        table.extend(
            [PAGE + objects.len(), object.len(), name.len()].iter().flat_map(|&field| (field as u64).to_le_bytes()),
        );
        table.extend(name.bytes());
        objects.extend_from_slice(object);
        objects.resize(objects.len().next_multiple_of(PAGE), 0);
    }
    table.resize(PAGE, 0);
    [table, objects].concat()
}
