//! CUDA, mapped as HIP's NVIDIA platform maps it. The mapping adds no validation and hides none of CUDA's behaviour.

mod adapters;
mod locate;
mod names;
mod types;

#[cfg(test)]
mod abi_tests;

use std::sync::OnceLock;

use anyhow::{Context, Result, bail, ensure};

pub use locate::cupti;
pub use names::cuda_name;
pub use types::{hip_error, in_cuda};

use super::library::text_in;
use super::toolchain::compiler::Compiler;
use super::toolchain::{cache, register};
use super::*;
use crate::hip::{self, Function, MemcpyKind, Memory, Place, Ptr, Stream, Version, calls, ledger};

/// The CUDA function behind each HIP function.
static ENTRIES: OnceLock<Vec<Option<Ptr>>> = OnceLock::new();

fn entry(function: Function) -> Option<Ptr> {
    ENTRIES.get()?[function as usize]
}

/// Calls a CUDA function that only the loader needs, by name, and fails with its code.
macro_rules! ask {
    ($library:expr, $name:ident($($argument:expr => $type:ty),*)) => {{
        // SAFETY: this is the function's signature in CUDA 12 and 13.
        let code = unsafe { $library.function::<unsafe extern "C" fn($($type),*) -> u32>(stringify!($name))?($($argument),*) };
        if code == 0 { Ok(()) } else { Err(CudaError(stringify!($name), code)) }
    }};
}

#[derive(Debug, thiserror::Error)]
#[error("{0} gave CUDA error {1}")]
struct CudaError(&'static str, u32);

pub fn load(code: Vec<Code>) -> Result<Runtime> {
    const NO_DEVICE_OR_ONLY_A_STUB: [u32; 2] = [100, 34];
    let driver = Library::open("libcuda.so.1".as_ref()).map_err(|cause| Absent(format!("no driver ({cause})")))?;
    match ask!(driver, cuInit(0 => u32)) {
        Err(CudaError(_, code)) if NO_DEVICE_OR_ONLY_A_STUB.contains(&code) => {
            bail!(Absent("the driver finds no GPU".into()))
        }
        outcome => outcome.context("NVIDIA's driver does not start")?,
    }
    let (mut supported, mut version, mut count) = (0, 0, 0);
    ask!(driver, cuDriverGetVersion(&mut supported => &mut u32))?;
    let supported = version_from(supported);
    let runtime = locate::runtime(supported)?;
    ask!(runtime, cudaRuntimeGetVersion(&mut version => &mut u32))?;
    let version = version_from(version);
    ask!(runtime, cudaGetDeviceCount(&mut count => &mut i32))
        .with_context(|| format!("CUDA {version} does not start"))?;
    ensure!(count > 0, Absent("the driver finds no GPU".into()));

    let devices = (0..count).map(|index| device(&driver, index)).collect::<Result<Vec<Device>>>()?;
    let toolchain = Nvrtc { runtime, major: version.major };
    let code = load_test_kernels(&toolchain, &devices, code)?;

    let find = |function: &Function| {
        let name =
            names::cuda_name(*function, version.major).filter(|_| supported >= names::least_driver(*function))?;
        if name.starts_with("cuda") { runtime.address(&name) } else { driver.address(&name) }
    };
    ENTRIES.get_or_init(|| Function::ALL.iter().map(find).collect());
    let adapters = adapters::table(version.major);
    // SAFETY: a function without an adapter has HIP's signature, which `abi_tests` checks against CUDA's headers.
    let table = unsafe {
        Table::from_addresses(|function| entry(function).map(|own| adapters.address(function).unwrap_or(own)))
    };
    let table = Table { translate: Some(types::hip_error), upload: (count == 1).then_some(upload_in_rows), ..table };

    let driver_file = driver.file_of("cuInit").and_then(|file| Some(file.to_str()?.rsplit_once(".so.")?.1.to_owned()));
    let info = RuntimeInfo {
        library: runtime.file_of("cudaRuntimeGetVersion"),
        driver: Some(format!("{} for CUDA {supported}", driver_file.unwrap_or_default()).trim().into()),
        ..RuntimeInfo::new(Kind::Nvidia, version, devices, &table)
    };
    Ok(Runtime { table, info, code, toolchain: Some(Box::new(toolchain)) })
}

/// Keeps an allocation of each kind alive, or each leaf's first and its last free would map and unmap a whole block.
pub fn warm_up() -> Result<()> {
    for place in [Place::Device, Place::Pinned] {
        Memory::new(place, 256)?;
    }
    ledger::disown_all();
    Ok(())
}

/// CUDA gives a small copy of one row to the GPU's compute engine, which must first be taken from another worker. One of
/// two rows goes to a copy engine, which is shared. It has not been tried on memory of a GPU that is not current.
///
/// # Safety
/// `to` is device memory with room for `contents`.
unsafe fn upload_in_rows(to: Ptr, contents: &[u8]) -> hip::Result {
    const SMALL: usize = 32 << 10;
    let (from, bytes, kind) = (Ptr::of(contents.as_ptr()), contents.len(), MemcpyKind::HostToDevice);
    // SAFETY: either call copies just those bytes, and has read pageable memory by the time that it returns.
    unsafe {
        if (1..SMALL).contains(&bytes) && bytes.is_multiple_of(2) {
            calls::hipMemcpy2DAsync(to, bytes / 2, from, bytes / 2, bytes / 2, 2, kind, Stream::NULL)
        } else {
            calls::hipMemcpy(to, from, bytes, kind)
        }
    }
}

fn version_from(packed: u32) -> Version {
    Version::new(packed / 1000, packed % 1000 / 10)
}

fn device(driver: &Library, index: i32) -> Result<Device> {
    use types::DeviceAttribute as Attribute;
    let (mut device, mut name, mut memory_bytes) = (0, [0; 256], 0);
    ask!(driver, cuDeviceGet(&mut device => &mut i32, index => i32))?;
    ask!(driver, cuDeviceGetName(&mut name => &mut [u8; 256], 256 => i32, device => i32))?;
    ask!(driver, cuDeviceTotalMem_v2(&mut memory_bytes => &mut usize, device => i32))?;
    let get = |attribute: Attribute| -> Result<u32> {
        let mut value = 0;
        ask!(driver, cuDeviceGetAttribute(&mut value => &mut u32, attribute => Attribute, device => i32))?;
        Ok(value)
    };
    Ok(Device {
        name: text_in(&name),
        architecture: format!(
            "sm_{}{}",
            get(Attribute::COMPUTE_CAPABILITY_MAJOR)?,
            get(Attribute::COMPUTE_CAPABILITY_MINOR)?
        ),
        memory_bytes,
        max_pitch: get(Attribute::MAX_PITCH)? as usize,
        max_block_threads: get(Attribute::MAX_THREADS_PER_BLOCK)?,
        max_shared_bytes: get(Attribute::MAX_SHARED_MEMORY_PER_BLOCK)? as usize,
        max_access_window: get(Attribute::MAX_ACCESS_POLICY_WINDOW_SIZE)? as usize,
        arrays: true,
        cooperative_launch: get(Attribute::COOPERATIVE_LAUNCH)? != 0,
        clusters: get(Attribute::CLUSTER_LAUNCH)? != 0,
    })
}

struct Nvrtc {
    runtime: Library,
    major: u32,
}

impl Toolchain for Nvrtc {
    /// To machine code, since a driver refuses PTX from a newer compiler than its own.
    fn compile(&self, source: &str, architecture: &str) -> Result<Vec<u8>> {
        let library = locate::compiler(self.major)?;
        let (compiler, file) =
            (Compiler { library, prefix: "nvrtc", product: "CUBIN" }, library.file_of("nvrtcCompileProgram"));
        cache::compile(&compiler, source, &[format!("--gpu-architecture={architecture}")], file.as_slice())
    }

    fn register(&self, code: &[Code], contents: &register::Contents) -> Result<()> {
        // CUDA takes one image for all devices.
        ensure!(code.len() == 1, "the GPUs differ in architecture; choose those of one with CUDA_VISIBLE_DEVICES");
        register::with_cuda(&self.runtime, &code[0].bytes, contents)
    }
}
