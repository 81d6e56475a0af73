//! Has the C library overwrite memory as it is freed, so that a use after free shows whatever the heap held before.

use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;

pub const VARIABLE: &str = "GLIBC_TUNABLES";
/// A block that goes to a thread's cache is not overwritten.
pub const TUNABLES: &str = "glibc.malloc.tcache_count=0:glibc.malloc.perturb=165";

#[derive(Clone, Copy, PartialEq)]
pub enum Heap {
    Plain,
    Poisoned,
}

impl Heap {
    /// The user's tunables come last, and so win.
    pub fn variable(self) -> Option<(&'static str, OsString)> {
        let mut tunables = OsString::from(TUNABLES);
        tunables.extend(std::env::var_os(VARIABLE).into_iter().flat_map(|users| [":".into(), users]));
        (self == Self::Poisoned).then_some((VARIABLE, tunables))
    }
}

/// For a program that a worker starts, whose own mistakes must not be blamed on the runtime.
pub fn the_users_alone() -> OsString {
    let all = std::env::var_os(VARIABLE).unwrap_or_default();
    let users = all.as_bytes().strip_prefix(TUNABLES.as_bytes()).map(|rest| rest.strip_prefix(b":").unwrap_or(rest));
    users.map_or_else(|| all.clone(), |users| OsStr::from_bytes(users).into())
}
