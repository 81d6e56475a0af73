//! Finds AMD's libraries on this machine.

use std::iter::once_with;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use itertools::Itertools;

use super::installation::LIBRARY;
use super::{Absent, Installation, folders_in, python_paths};

const LIBRARY_FOLDERS: [&str; 7] =
    ["", "lib", "lib64", "lib/x86_64-linux-gnu", "usr/lib/x86_64-linux-gnu", "usr/lib64", "usr/lib"];
/// Where pip puts ROCm, and the copy that PyTorch's older wheels bring.
const IN_WHEELS: [&str; 2] = ["_rocm_sdk_core/lib", "torch/lib"];

/// A library, and what led to it.
pub struct Candidate {
    pub library: PathBuf,
    pub place: &'static str,
}

impl Installation {
    /// `path` is a library, an installation folder or a virtual environment.
    pub fn at(path: &Path) -> Result<Self> {
        let advice =
            "--runtime takes auto, amd, nvidia, reference, a HIP library, a ROCm folder or a virtual environment";
        path.canonicalize().with_context(|| format!("{advice}; cannot open {}", path.display()))?;
        in_named(path).into_iter().next().map(Self::of).with_context(|| {
            format!("{advice}; found no {LIBRARY} in {}, its lib folders or its Python packages", path.display())
        })
    }

    pub fn discover() -> Result<Self, Absent> {
        let places = "ROCM_PATH, HIP_PATH, the loader's path, /opt/rocm* or python3's packages";
        candidates(None)
            .next()
            .map(|it| Self::of(it.library))
            .ok_or_else(|| Absent(format!("no {LIBRARY} in {places}")))
    }
}

/// Each library once, from the most preferred. `named` is the path that the user gave. No place is searched early.
pub fn candidates(named: Option<&Path>) -> impl Iterator<Item = Candidate> {
    let by_variable = |name| at(name, move || folders_in(name).iter().flat_map(|it| in_installation(it)).collect());
    at("--runtime", move || named.map(in_named).unwrap_or_default())
        .chain(by_variable("ROCM_PATH"))
        .chain(by_variable("HIP_PATH"))
        .chain(at("LD_LIBRARY_PATH", || folders_in("LD_LIBRARY_PATH").iter().flat_map(|it| in_folder(it)).collect()))
        .chain(at("the loader's cache", in_loader_cache))
        .chain(at("/opt", || in_opt(Path::new("/opt"))))
        .chain(at("python3's packages", || python_paths().iter().flat_map(|it| in_wheels(it)).collect()))
        .unique_by(|candidate| candidate.library.clone())
}

fn at(place: &'static str, search: impl FnOnce() -> Vec<PathBuf>) -> impl Iterator<Item = Candidate> {
    once_with(search).flatten().map(move |library| Candidate { library, place })
}

fn in_named(path: &Path) -> Vec<PathBuf> {
    if !path.is_dir() {
        return path.canonicalize().into_iter().collect();
    }
    let pythons = ["lib", "lib64"].iter().flat_map(|folder| newest_first(&path.join(folder), "python"));
    let packages = pythons.flat_map(|python| ["site-packages", "dist-packages"].map(|name| python.join(name)));
    in_installation(path).into_iter().chain(packages.chain([path.into()]).flat_map(|it| in_wheels(&it))).collect()
}

fn in_opt(opt: &Path) -> Vec<PathBuf> {
    [opt.join("rocm")].iter().chain(&newest_first(opt, "rocm-")).flat_map(|root| in_installation(root)).collect()
}

/// The entries of `folder` that begin with `prefix`, by the numbers in their names: 7.10 is newer than 7.2.
fn newest_first(folder: &Path, prefix: &str) -> Vec<PathBuf> {
    let names = folder.read_dir().into_iter().flatten().flatten().flat_map(|entry| entry.file_name().into_string());
    let numbers = |name: &str| name.split(|it: char| !it.is_ascii_digit()).flat_map(str::parse::<u64>).collect_vec();
    let named = names.filter(|name| name.starts_with(prefix));
    named.sorted_by_key(|name| (numbers(name), name.clone())).rev().map(|name| folder.join(name)).collect()
}

fn in_wheels(packages: &Path) -> Vec<PathBuf> {
    IN_WHEELS.iter().flat_map(|folder| in_folder(&packages.join(folder))).collect()
}

fn in_installation(root: &Path) -> Option<PathBuf> {
    LIBRARY_FOLDERS.iter().find_map(|folder| in_folder(&root.join(folder)))
}

/// The one that a program would link, or else the newest.
fn in_folder(folder: &Path) -> Option<PathBuf> {
    [folder.join(LIBRARY)].into_iter().chain(newest_first(folder, LIBRARY)).find_map(|file| file.canonicalize().ok())
}

fn in_loader_cache() -> Vec<PathBuf> {
    let asked = ["ldconfig", "/sbin/ldconfig"].iter().find_map(|program| Command::new(program).arg("-p").output().ok());
    let listing = String::from_utf8_lossy(asked.as_ref().map_or(&[], |output| &output.stdout));
    let entries = listing.lines().filter(|line| line.trim_start().starts_with(LIBRARY));
    entries.filter_map(|line| line.split_once(" => ")).flat_map(|(_, path)| Path::new(path).canonicalize()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What `search` finds in a folder that holds those files.
    fn found(search: fn(&Path) -> Vec<PathBuf>, files: &[&str]) -> Vec<String> {
        let folder = tempfile::tempdir().unwrap();
        let root = folder.path().canonicalize().unwrap();
        for file in files.iter().rev().map(|file| root.join(file)) {
            std::fs::create_dir_all(file.parent().unwrap()).and_then(|()| std::fs::write(file, "")).unwrap();
        }
        search(&root).iter().map(|file| file.strip_prefix(&root).unwrap().display().to_string()).collect()
    }

    #[test]
    fn the_default_in_opt_comes_first_and_then_the_newest() {
        let files = [
            "rocm/lib/libamdhip64.so",
            "rocm-10.0/lib/libamdhip64.so.7",
            "rocm-7.10.0/lib/libamdhip64.so.7",
            "rocm-7.2.4/lib/libamdhip64.so.7",
            "rocm-6.3.3/lib/libamdhip64.so.6",
            "rocm-7.1/lib/librccl.so",
            "other/lib/libamdhip64.so",
        ];
        assert_eq!(found(in_opt, &files), files[..5]);
        assert_eq!(found(in_opt, &files[1..]), files[1..5]);
    }

    #[test]
    fn a_named_folder_may_be_an_environment_or_its_packages() {
        let environment = [
            "lib/libamdhip64.so.6",
            "lib/python3.12/site-packages/_rocm_sdk_core/lib/libamdhip64.so.7",
            "lib/python3.12/site-packages/torch/lib/libamdhip64.so",
            "lib/python3.9/dist-packages/torch/lib/libamdhip64.so",
        ];
        assert_eq!(found(in_named, &environment), environment);
        assert_eq!(found(in_named, &["torch/lib/libamdhip64.so"]), ["torch/lib/libamdhip64.so"]);
        assert!(found(in_named, &["lib/python3.12/site-packages/torch/lib/libtorch_cuda.so"]).is_empty());
    }
}
