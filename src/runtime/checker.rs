//! The suite's side of the emulated device's synchronization checker. On any other device it finds nothing.

use std::ffi::{CStr, CString, c_char, c_void};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use anyhow::Result;

use super::{Library, recorder};
use crate::hip::{Ptr, interception};
use crate::script::{Address, Problem, Stamp};

type Take = extern "C" fn(*mut c_void, bool, *const c_char);

struct Checker {
    is_ordered: unsafe extern "C" fn(&[usize; 2], &[*const c_char; 2]) -> bool,
    findings: unsafe extern "C" fn(Take, *mut c_void),
}

static CHECKER: OnceLock<Checker> = OnceLock::new();

fn unawaited() -> MutexGuard<'static, Option<Problem>> {
    static UNAWAITED: Mutex<Option<Problem>> = Mutex::new(None);
    UNAWAITED.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(super) fn connect(stand_in: &Library) -> Result<()> {
    // SAFETY: these are the signatures in `emulator/order`.
    unsafe {
        interception::tell_of_host_accesses(stand_in.function("hip_graph_cts_host_access")?);
        let is_ordered = stand_in.function("hip_graph_cts_is_ordered")?;
        _ = CHECKER.set(Checker { is_ordered, findings: stand_in.function("hip_graph_cts_findings")? });
    }
    Ok(())
}

/// Asks that something made the kernel of one stamp wait for that of another. Each comes with its node's name.
///
/// The answer waits among the [`findings`]: a later launch may still show the edge broken, which is easier to reproduce.
pub fn require_order(stamps: [(Ptr, &str); 2]) {
    let Some(checker) = CHECKER.get() else { return };
    let nodes = stamps.map(|(_, node)| CString::new(node).unwrap_or_default());
    // SAFETY: the names are C strings, and the addresses are only looked up.
    if !unsafe { (checker.is_ordered)(&stamps.map(|(at, _)| at.0), &nodes.each_ref().map(|node| node.as_ptr())) } {
        let [first, then] = stamps.map(|(at, node)| Stamp { at: recorder::address(at), node: node.into() });
        unawaited().get_or_insert(Problem::Unawaited { first, then });
    }
}

/// All since the last call, with each address by its `name`, if it has one.
pub fn findings(name: impl Fn(Ptr) -> Option<Address>) -> Vec<Problem> {
    extern "C" fn take(found: *mut c_void, is_unreleased: bool, text: *const c_char) {
        // SAFETY: the emulator hands back the list below, with a C string.
        let (found, text) = unsafe { (&mut *found.cast::<Vec<(bool, String)>>(), CStr::from_ptr(text)) };
        found.push((is_unreleased, text.to_string_lossy().into()));
    }
    let Some(checker) = CHECKER.get() else { return Vec::new() };
    let mut found: Vec<(bool, String)> = Vec::new();
    // SAFETY: `take` expects this list.
    unsafe { (checker.findings)(take, (&raw mut found).cast()) };
    let with_its_name = |word: &str| {
        let address = word.strip_prefix("0x").and_then(|digits| usize::from_str_radix(digits, 16).ok());
        address.and_then(|address| name(Ptr(address))).map_or(word.into(), |name| name.to_string())
    };
    let problem = |(is_unreleased, text): (bool, String)| {
        let text = text.split(' ').map(with_its_name).collect::<Vec<String>>().join(" ");
        if is_unreleased { Problem::Unreleased(text) } else { Problem::Race(text) }
    };
    let unawaited = unawaited().take();
    unawaited.into_iter().chain(found.into_iter().map(problem)).collect()
}
