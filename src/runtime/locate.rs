//! Finds AMD's library, and the dynamic loader that it needs, without loading either.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use object::read::elf::{Dyn, ElfFile64};
use object::{Endianness, elf};
use serde::{Deserialize, Serialize};

use super::{Absent, folders_in};

const LIBRARY: &str = "libamdhip64.so";
const LOADER: &str = "ld-linux-x86-64.so.2";
const LIBRARY_FOLDERS: [&str; 7] =
    ["", "lib", "lib64", "lib/x86_64-linux-gnu", "usr/lib/x86_64-linux-gnu", "usr/lib64", "usr/lib"];

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Installation {
    pub library: PathBuf,
    /// Where the real library and its companions lie. `library` may be a small one elsewhere that links it.
    pub folder: PathBuf,
    pub loader: Option<Loader>,
}

/// A dynamic loader, with its C library, that an installation brings along.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Loader(PathBuf);

impl Loader {
    pub fn path(&self) -> &Path {
        &self.0
    }

    /// The words to put before a program's path.
    pub fn command(&self) -> Vec<OsString> {
        let mut search_path = self.0.parent().unwrap_or(&self.0).as_os_str().to_owned();
        for folder in folders_in("LD_LIBRARY_PATH") {
            search_path.extend([":".into(), folder.into_os_string()]);
        }
        vec![self.0.clone().into(), "--library-path".into(), search_path]
    }

    pub fn started_this_process(&self) -> bool {
        std::env::current_exe().ok() == self.0.canonicalize().ok()
    }
}

impl Installation {
    /// `path` is a library or an installation folder.
    pub fn at(path: &Path) -> Result<Self> {
        let advice = "--runtime takes auto, amd, nvidia, reference, a HIP library or a ROCm folder";
        let found = path.canonicalize().with_context(|| format!("{advice}; cannot open {}", path.display()))?;
        if !found.is_dir() {
            return Ok(Self::of(found));
        }
        let library = in_installation(&found);
        library
            .map(Self::of)
            .with_context(|| format!("{advice}; found no {LIBRARY} in {} or its lib folders", path.display()))
    }

    pub fn discover() -> Result<Self, Absent> {
        let named = ["ROCM_PATH", "HIP_PATH"].into_iter().flat_map(folders_in).find_map(|root| in_installation(&root));
        named
            .or_else(|| folders_in("LD_LIBRARY_PATH").iter().find_map(|folder| in_folder(folder)))
            .or_else(in_loader_cache)
            .or_else(|| in_installation(Path::new("/opt/rocm")))
            .map(Self::of)
            .ok_or_else(|| Absent(format!("no {LIBRARY} in ROCM_PATH, HIP_PATH, the loader's path or /opt/rocm")))
    }

    fn of(library: PathBuf) -> Self {
        let folder = linked_runtime(&library).as_deref().unwrap_or(&library).parent().unwrap_or(&library).to_owned();
        let system_loader = Path::new("/lib64").join(LOADER).canonicalize().ok();
        let own_loader = folder.join(LOADER);
        let is_foreign = own_loader.canonicalize().is_ok_and(|loader| Some(loader) != system_loader);
        Self { library, folder, loader: is_foreign.then_some(Loader(own_loader)) }
    }
}

fn in_installation(root: &Path) -> Option<PathBuf> {
    LIBRARY_FOLDERS.iter().find_map(|folder| in_folder(&root.join(folder)))
}

/// The one that a program would link, or else the newest.
fn in_folder(folder: &Path) -> Option<PathBuf> {
    folder.join(LIBRARY).canonicalize().ok().or_else(|| {
        let files = folder.read_dir().ok()?.flatten().map(|entry| entry.path());
        let named =
            files.filter(|path| path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(LIBRARY)));
        named.max()?.canonicalize().ok()
    })
}

fn in_loader_cache() -> Option<PathBuf> {
    let listing =
        ["ldconfig", "/sbin/ldconfig"].iter().find_map(|program| Command::new(program).arg("-p").output().ok())?;
    let listing = String::from_utf8_lossy(&listing.stdout);
    let entries = listing.lines().filter(|line| line.trim_start().starts_with(LIBRARY));
    entries.filter_map(|line| line.split_once(" => ")).find_map(|(_, path)| Path::new(path).canonicalize().ok())
}

/// The real library that `library` links, if it is one that only overrides some functions.
fn linked_runtime(library: &Path) -> Option<PathBuf> {
    let file = object::ReadCache::new(std::fs::File::open(library).ok()?);
    let parsed = ElfFile64::<Endianness, _>::parse(&file).ok()?;
    let (endian, sections) = (parsed.endian(), parsed.elf_section_table());
    let (entries, strings) = sections.dynamic(endian, &file).ok()??;
    let strings = sections.strings(endian, &file, strings).ok()?;
    let texts = |tag| {
        let tagged = entries.iter().filter(move |entry| entry.d_tag(endian) == tag);
        tagged.filter_map(move |entry| str::from_utf8(entry.string(endian, strings).ok()?).ok())
    };
    let needed = texts(elf::DT_NEEDED).find(|name| name.contains(LIBRARY))?;
    let origin = library.parent()?.to_str()?;
    let folders = |tag| {
        let listed = texts(tag).flat_map(|list| list.split(':'));
        listed.map(|folder| PathBuf::from(folder.replace("${ORIGIN}", origin).replace("$ORIGIN", origin)))
    };
    let mut searched = folders(elf::DT_RPATH).chain(folders_in("LD_LIBRARY_PATH")).chain(folders(elf::DT_RUNPATH));
    searched.find_map(|folder| folder.join(needed).canonicalize().ok())
}
