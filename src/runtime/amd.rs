//! Loads `libamdhip64`, or a library that stands in for it.

#![allow(non_snake_case, non_upper_case_globals, reason = "fields and constants keep HIP's spelling")]

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::library::text_in;
use super::toolchain::compiler::Compiler;
use super::toolchain::{cache, register};
use super::*;
use crate::hip::{Error, Version};

c_structs! {
    Properties = "hipDeviceProp_tR0600" {
        name: [u8; 256],
        _identifiers: [u8; 32],
        totalGlobalMem: usize,
        sharedMemPerBlock: usize,
        _registers: [u32; 2],
        memPitch: usize,
        maxThreadsPerBlock: u32,
        _limits: [u8; 392],
        accessPolicyMaxWindowSize: u32,
        _features: [u8; 52],
        clusterLaunch: i32,
        _reserved: [u8; 384],
        gcnArchName: [u8; 256],
        _amd_only: [u8; 56],
    }
}

c_enums! {
    DeviceAttribute = "hipDeviceAttribute_t", "hipDeviceAttribute" {
        CooperativeLaunch = 10,
        ImageSupport = 10014,
    }
}

pub fn load(
    installation: &Installation,
    emulation: Option<&Emulation>,
    code: Vec<Code>,
    any_version: bool,
) -> Result<Runtime> {
    if let Some(emulation) = emulation {
        emulation.install(installation).context("cannot start the emulated device")?;
    }
    let path = installation.library.display();
    let (library, version) = open(&installation.library).map_err(|cause| {
        anyhow!("{path} cannot be used as a HIP library: {cause}\nGive --runtime a libamdhip64.so, or a ROCm folder that holds one.")
    })?;
    ensure!(
        any_version || matches!(version.major, 6 | 7),
        "{path} is HIP {version}, whose structs may differ from those of 6.x and 7.x; --force runs it anyway"
    );

    // SAFETY: the table is declared with HIP's signatures. Those that differ in 6.x are wrapped below.
    let mut table = unsafe { Table::from_addresses(|function| library.address(function.name())) };
    if version.major < 7 {
        amd_6::adapt(&mut table);
    }

    let devices = devices(&library, emulation).with_context(|| format!("HIP {version} in {path}"))?;
    let toolchain =
        Hiprtc { runtime: library, file: installation.library.clone(), folder: installation.folder.clone() };
    let code = load_test_kernels(&toolchain, &devices, code)?;

    let kernel_driver = std::fs::read_to_string("/sys/module/amdgpu/version").ok().filter(|_| emulation.is_none());
    let info = RuntimeInfo {
        library: Some(installation.library.clone()),
        driver: kernel_driver.map(|version| version.trim().into()),
        emulated: emulation.is_some(),
        ..RuntimeInfo::new(Kind::Amd, version, devices, &table)
    };
    Ok(Runtime { table, info, code, toolchain: Some(Box::new(toolchain)) })
}

fn open(path: &Path) -> Result<(Library, Version)> {
    let library = Library::open(path)?;
    let mut packed = 0;
    // SAFETY: this is its signature in every version.
    let status =
        unsafe { library.function::<unsafe extern "C" fn(&mut u32) -> Error>("hipRuntimeGetVersion")?(&mut packed) };
    ensure!(status == Error::Success, "hipRuntimeGetVersion gave {status:?}");
    Ok((library, Version::from_hip(packed)))
}

fn devices(library: &Library, emulation: Option<&Emulation>) -> Result<Vec<Device>> {
    let mut count = 0;
    let why = || {
        let obstacle = match emulation {
            Some(emulation) => Some(format!("The library may be older than {}.", emulation.architecture)),
            None => access::obstacle(Path::new("/")),
        };
        obstacle.map(|words| format!("\n{words}")).unwrap_or_default()
    };
    // SAFETY: this is its signature in every version.
    match unsafe { library.function::<unsafe extern "C" fn(&mut i32) -> Error>("hipGetDeviceCount")?(&mut count) } {
        Error::Success if count > 0 => (0..count).map(|index| device(library, index)).collect(),
        Error::Success | Error::NoDevice => bail!(Absent(format!("it finds no AMD GPU{}", why()))),
        status => bail!("hipGetDeviceCount gave {status:?}{}", why()),
    }
}

fn device(library: &Library, index: i32) -> Result<Device> {
    type GetProperties = unsafe extern "C" fn(&mut Properties, i32) -> Error;
    type GetAttribute = unsafe extern "C" fn(&mut i32, DeviceAttribute, i32) -> Error;

    let (mut properties, mut images, mut cooperative) = (Properties::default(), 0, 0);
    // SAFETY: these are their signatures from 6.0 on.
    let statuses = unsafe {
        let get_attribute = library.function::<GetAttribute>("hipDeviceGetAttribute")?;
        [
            library.function::<GetProperties>("hipGetDevicePropertiesR0600")?(&mut properties, index),
            get_attribute(&mut images, DeviceAttribute::ImageSupport, index),
            get_attribute(&mut cooperative, DeviceAttribute::CooperativeLaunch, index),
        ]
    };
    ensure!(
        statuses == [Error::Success; 3],
        "asking for the properties and attributes of device {index} gave {statuses:?}"
    );
    Ok(Device {
        name: text_in(&properties.name),
        architecture: text_in(&properties.gcnArchName),
        memory_bytes: properties.totalGlobalMem,
        max_pitch: properties.memPitch,
        max_block_threads: properties.maxThreadsPerBlock,
        max_shared_bytes: properties.sharedMemPerBlock,
        max_access_window: properties.accessPolicyMaxWindowSize as usize,
        arrays: images != 0,
        cooperative_launch: cooperative != 0,
        clusters: properties.clusterLaunch != 0,
    })
}

struct Hiprtc {
    runtime: Library,
    file: PathBuf,
    folder: PathBuf,
}

impl Toolchain for Hiprtc {
    fn compile(&self, source: &str, architecture: &str) -> Result<Vec<u8>> {
        const ENTRY: &str = "hiprtcCompileProgram";
        // Up to 6.4 hiprtc is part of the runtime.
        let library = if self.runtime.address(ENTRY).is_some() { self.runtime } else { open_hiprtc(&self.folder)? };
        let files: Vec<PathBuf> = library.file_of(ENTRY).into_iter().chain(compiler_backends(&self.folder)).collect();
        let compiler = Compiler { library, prefix: "hiprtc", product: "Code" };
        cache::compile(&compiler, source, &[format!("--offload-arch={architecture}")], &files)
    }

    fn register(&self, code: &[Code], contents: &register::Contents) -> Result<()> {
        let objects: Vec<(&str, &[u8])> = code.iter().map(|code| (&code.architecture[..], &code.bytes[..])).collect();
        let outcome = register::with_hip(&self.runtime, &objects, contents);
        outcome.with_context(|| format!("cannot register the kernels with {}", self.file.display()))
    }
}

fn open_hiprtc(folder: &Path) -> Result<Library> {
    let names = ["libhiprtc.so.7", "libhiprtc.so"];
    match names.iter().map(|name| folder.join(name)).find(|path| path.exists()) {
        Some(path) => Library::open(&path),
        None => Library::open(names[0].as_ref()),
    }
    .with_context(|| format!("cannot load hiprtc from {} or the loader's path", folder.display()))
}

fn compiler_backends(folder: &Path) -> Vec<PathBuf> {
    let entries = folder.read_dir().into_iter().flatten().flatten();
    let mut found: Vec<PathBuf> = entries
        .filter(|entry| entry.file_name().to_string_lossy().starts_with("libamd_comgr"))
        .map(|entry| entry.path())
        .collect();
    found.sort();
    found
}
