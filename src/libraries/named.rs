//! The libraries that `--library` names: what each is, and loading one onto the runtime under test.

use std::collections::BTreeMap;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::{Context, Result, bail, ensure};
use object::{Object, ObjectSymbol};

use crate::runtime::{Library, Target};

/// No small library that stands in for the runtime has a reason to override this.
const PLAIN_FUNCTION: &str = "hipStreamGetPriority";

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Miopen,
    Plugin,
}

static NAMED: OnceLock<BTreeMap<Role, PathBuf>> = OnceLock::new();

impl Role {
    pub fn name(self) -> &'static str {
        ["MIOpen", "the plugin"][self as usize]
    }

    pub fn named_file(self) -> Option<&'static PathBuf> {
        NAMED.get()?.get(&self)
    }

    /// By its exports, since the supervisor loads nothing. MIOpen itself may be hundreds of megabytes.
    fn of(path: &Path) -> Result<Self> {
        ensure!(path.metadata().context("cannot read it")?.is_file(), "it is not a file");
        let file = object::ReadCache::new(File::open(path).context("cannot read it")?);
        let parsed = object::File::parse(&file).ok().context("it is not a shared library")?;
        let role = |name: &str| match name {
            "miopenCreate" => Some(Self::Miopen),
            _ => name.starts_with("hipdnnEnginePlugin").then_some(Self::Plugin),
        };
        // A plugin may have MIOpen inside it.
        let exports = parsed.dynamic_symbols().filter(|symbol| symbol.is_definition());
        let found = exports.filter_map(|symbol| role(symbol.name().ok()?)).max();
        found.context("it is neither MIOpen nor a hipDNN engine plugin; a HIP library goes with --runtime")
    }
}

pub fn add_files(files: &[PathBuf]) -> Result<()> {
    let mut named = BTreeMap::new();
    for file in files {
        let role = Role::of(file).with_context(|| format!("--library {}", file.display()))?;
        if let Some(other) = named.insert(role, std::path::absolute(file)?) {
            bail!("{} and {} would both be {}; a run tests one", other.display(), file.display(), role.name());
        }
    }
    NAMED.get_or_init(|| named);
    Ok(())
}

/// So that one which cannot be loaded is a single error before the run, not a failure of each of its leaves.
pub fn load_named(target: &Target) -> Result<()> {
    NAMED.get().into_iter().flatten().try_for_each(|(_, file)| load(file, target).map(drop))
}

pub fn load(file: &Path, target: &Target) -> Result<Library> {
    // Its calls then reach the runtime under test, even one that only overrides parts of another.
    let runtime = target.installation().map(|installation| Library::open_global(&installation.library)).transpose()?;
    let library = Library::open(file).with_context(|| format!("cannot load {}", file.display()))?;
    if let Some(linked) = library.file_of(PLAIN_FUNCTION) {
        let is_tested = runtime.and_then(|runtime| runtime.file_of(PLAIN_FUNCTION)).as_ref() == Some(&linked);
        ensure!(is_tested, "{} links {}, which is not the runtime under test", file.display(), linked.display());
    }
    Ok(library)
}
