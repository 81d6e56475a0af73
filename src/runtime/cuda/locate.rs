//! Finds CUDA's runtime, NVRTC and CUPTI.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use crate::hip::Version;
use crate::runtime::{Library, folders_in, python_paths};

const MAJORS: [u32; 2] = [13, 12];
const IN_TOOLKIT: [&str; 5] = ["lib64", "lib", "targets/x86_64-linux/lib", "extras/CUPTI/lib64", ""];
/// CUDA 13's wheels share a folder, and CUDA 12's have one each.
const IN_WHEELS: [&str; 4] =
    ["nvidia/cu13/lib", "nvidia/cuda_runtime/lib", "nvidia/cuda_nvrtc/lib", "nvidia/cuda_cupti/lib"];

/// The newest runtime that the driver supports, from the first place that has one.
pub fn runtime(driver: Version) -> Result<Library> {
    let names: Vec<String> =
        MAJORS.iter().filter(|&&major| major <= driver.major).map(|major| format!("libcudart.so.{major}")).collect();
    ensure!(!names.is_empty(), "the driver supports CUDA {driver}, and this suite needs 12 or 13");
    find(&names, "nvidia-cuda-runtime")
}

/// The one of the runtime's own version, or else an older one.
pub fn compiler(runtime_major: u32) -> Result<Library> {
    let names: Vec<String> =
        MAJORS.iter().filter(|&&major| major <= runtime_major).map(|major| format!("libnvrtc.so.{major}")).collect();
    let library = find(&names, "nvidia-cuda-nvrtc")?;
    // NVRTC opens its built-ins by bare name, which fails off the loader's path unless they are already loaded.
    let beside = library.file_of("nvrtcCompileProgram").and_then(|file| file.parent()?.read_dir().ok());
    for entry in beside.into_iter().flatten().flatten() {
        if entry.file_name().to_string_lossy().starts_with("libnvrtc-builtins.so.") {
            _ = Library::open(&entry.path());
        }
    }
    Ok(library)
}

/// The file of the tracing library that goes with the runtime.
pub fn cupti(runtime: Version) -> Result<PathBuf> {
    let library = find(&[format!("libcupti.so.{}", runtime.major)], "nvidia-cuda-cupti")?;
    library.file_of("cuptiSubscribe").context("the library does not export cuptiSubscribe")
}

fn find(names: &[String], wheel: &str) -> Result<Library> {
    let mut looked = Vec::new();
    // None stands for the loader's path. Python is asked last, and only if need be, since that is slow.
    let named = ["CUDA_HOME", "CUDA_PATH"].into_iter().flat_map(folders_in).map(|root| Some((root, &IN_TOOLKIT[..])));
    let wheels = std::iter::once_with(python_paths).flatten().map(|root| Some((root, &IN_WHEELS[..])));
    for place in named.chain([None, Some(("/usr/local/cuda".into(), &IN_TOOLKIT[..]))]).chain(wheels) {
        let Some((root, folders)) = place else {
            if let Some(library) = names.iter().find_map(|name| Library::open(Path::new(name)).ok()) {
                return Ok(library);
            }
            looked.push("the loader's path".into());
            continue;
        };
        let mut candidates = names
            .iter()
            .flat_map(|name| folders.iter().map(|folder| root.join(folder).join(name.as_str())).collect::<Vec<_>>());
        if let Some(path) = candidates.find(|path| path.exists()) {
            return Library::open(&path).with_context(|| format!("cannot load {}", path.display()));
        }
        looked.push(root.display().to_string());
    }
    bail!(
        "found no {} in {}\nSet CUDA_HOME to a CUDA toolkit, or run `pip install {wheel}` (`{wheel}-cu12` for CUDA 12).",
        names.join(" or "),
        looked.join(", ")
    )
}
