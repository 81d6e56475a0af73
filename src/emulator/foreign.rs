//! Kernels that have no twin. They are a fault, unless we are asked to pass them over and to list them in a file.

use std::collections::BTreeSet;
use std::ffi::{CStr, OsStr, c_char};
use std::io::Write;
use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;
use std::sync::{LazyLock, Mutex};

struct List {
    file: PathBuf,
    names: BTreeSet<String>,
}

static LIST: LazyLock<Mutex<Option<List>>> =
    LazyLock::new(|| Mutex::new(std::env::var_os("HIP_GRAPH_CTS_PASSED_OVER").map(|file| List::new(&file))));

impl List {
    fn new(file: &OsStr) -> Self {
        Self { file: file.into(), names: BTreeSet::new() }
    }
}

pub fn pass_over(name: &str) -> Result<(), String> {
    let mut list = LIST.lock().unwrap();
    if list.is_none() && name.starts_with(crate::blit::PREFIX) {
        crate::fatal_gap(&format!("a twin of the library's kernel {name}"));
    }
    let List { file, names } = list.as_mut().ok_or_else(|| format!("kernel {name} has no CPU twin"))?;
    if !names.insert(name.into()) {
        return Ok(());
    }
    let opened = std::fs::File::options().create(true).append(true).open(file);
    let listed = opened.and_then(|mut file| file.write_all(format!("{name}\n").as_bytes()));
    listed.map_err(|error| format!("kernel {name} has no CPU twin, and cannot be listed: {error}"))
}

/// Names the file from now on. With null, such a kernel is a fault again.
#[unsafe(no_mangle)]
unsafe extern "C" fn hip_graph_cts_pass_over(file: *const c_char) {
    // SAFETY: the caller passes a C string, or null.
    let file = (!file.is_null()).then(|| unsafe { CStr::from_ptr(file) });
    *LIST.lock().unwrap() = file.map(|file| List::new(OsStr::from_bytes(file.to_bytes())));
}
