//! What the checker has found, and the functions by which the suite asks for it.

use std::ffi::{CStr, CString, c_char, c_void};
use std::fmt::{self, Display};
use std::ops::Range;

use super::mark::Mark;
use super::{Checker, Work, checker};
use crate::memory;
use crate::shadow::Shadow;
use crate::twins::Mode;

pub enum Finding {
    /// Two accesses, in the order in which they happened to run, and the addresses that they share.
    Race([Mark; 2], Range<usize>),
    /// A write, and a later read from outside the GPU's caches.
    Unreleased([Mark; 2], Range<usize>),
}

impl Checker {
    /// Only the first of each kind is kept, since one lost edge can give any number.
    pub(super) fn report(&mut self, finding: Finding) {
        let kind = std::mem::discriminant(&finding);
        if self.findings.iter().all(|other| std::mem::discriminant(other) != kind) {
            self.findings.push(finding);
        }
    }
}

impl Display for Work {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (self.node.get(), self.addresses) {
            (Some(node), _) => write!(f, "node {node}"),
            (None, [Some(to), Some(from)]) => write!(f, "{} from {from:#x} to {to:#x}", self.name),
            (None, [Some(at), None] | [None, Some(at)]) => write!(f, "{} on {at:#x}", self.name),
            (None, [None, None]) => f.write_str(&self.name),
        }
    }
}

impl Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let does = |mark: &Mark| format!("{} {}", mark.work, if mark.mode == Mode::Read { "reads" } else { "writes" });
        let (Self::Race([first, second], at) | Self::Unreleased([first, second], at)) = self;
        write!(f, "{} {} bytes at {:#x} and {} them", does(first), at.len(), at.start, does(second))
    }
}

/// Names the kernels that last updated two words of device memory, and says whether the first came before the other.
/// So it does where either is not known.
#[unsafe(no_mangle)]
pub(super) unsafe extern "C" fn hip_graph_cts_is_ordered(words: &[usize; 2], nodes: &[*const c_char; 2]) -> bool {
    let [Ok(first), Ok(then)] = words.map(|word| memory::locate(word, 4, Mode::Read)) else { return true };
    let checker = checker();
    let updater = |bytes| {
        let marks = checker.device_memory.marks(bytes).filter(|(_, mark)| mark.mode == Mode::Atomic);
        marks.last().map(|(_, mark)| mark.work.clone())
    };
    let (Some(first), Some(then)) = (updater(first.bytes), updater(then.bytes)) else { return true };
    for (work, &node) in [&first, &then].into_iter().zip(nodes) {
        // SAFETY: the caller passes C strings.
        work.node.get_or_init(|| unsafe { CStr::from_ptr(node) }.to_string_lossy().into());
    }
    then.clock.is_after(first.moment)
}

/// Gives each finding to `take`, with whether it is a missing release, and forgets all accesses so far.
#[unsafe(no_mangle)]
pub(super) extern "C" fn hip_graph_cts_findings(
    take: extern "C" fn(*mut c_void, bool, *const c_char),
    data: *mut c_void,
) {
    let mut checker = checker();
    (checker.host_memory, checker.device_memory) = (Shadow::new(), Shadow::new());
    for finding in checker.findings.drain(..) {
        let text = CString::new(finding.to_string()).unwrap_or_default();
        take(data, matches!(finding, Finding::Unreleased(..)), text.as_ptr());
    }
}
