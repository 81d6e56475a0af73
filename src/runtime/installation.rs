//! AMD's library, its companions and the dynamic loader that it needs, without loading any of them.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use object::read::elf::{Dyn, ElfFile64};
use object::{Endianness, elf};
use serde::{Deserialize, Serialize};

use super::folders_in;

pub(super) const LIBRARY: &str = "libamdhip64.so";
const LOADER: &str = "ld-linux-x86-64.so.2";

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
    pub(super) fn of(library: PathBuf) -> Self {
        let folder = linked_runtime(&library).as_deref().unwrap_or(&library).parent().unwrap_or(&library).to_owned();
        let system_loader = Path::new("/lib64").join(LOADER).canonicalize().ok();
        let own_loader = folder.join(LOADER);
        let is_foreign = own_loader.canonicalize().is_ok_and(|loader| Some(loader) != system_loader);
        Self { library, folder, loader: is_foreign.then_some(Loader(own_loader)) }
    }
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
