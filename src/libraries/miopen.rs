//! MIOpen, with a handle, for the cases about its tuning policy.

use std::io::{self, Read, Seek};
use std::os::fd::AsFd;

use super::foreign::Foreign;
use super::named::Role;
use crate::case::{Outcome, Row, Test, row};
use crate::hip::{Plain, Ptr};

c_enums! {
    MiopenStatus = "miopenStatus_t", "miopenStatus" {
        Success = 0,
        NotInitialized = 1,
        InvalidValue = 2,
        BadParm = 3,
        AllocFailed = 4,
        InternalError = 5,
        NotImplemented = 6,
        UnknownError = 7,
    }

    Policy = "miopenTuningPolicy_t", "miopenTuningPolicy" {
        None = 1,
        DbUpdate = 2,
        Search = 3,
        SearchDbUpdate = 4,
        DbClean = 5,
    }
}

pub const POLICIES: [Row<Policy>; 5] = [
    row("none", Policy::None),
    row("db_update", Policy::DbUpdate),
    row("search", Policy::Search),
    row("search_db_update", Policy::SearchDbUpdate),
    row("db_clean", Policy::DbClean),
];

pub struct Miopen<'t> {
    library: Foreign<'t>,
    pub handle: Ptr,
}

entry_points! {
    Miopen -> MiopenStatus {
        fn miopenCreate(handle: *mut Ptr);
        fn miopenDestroy(handle: Ptr);
        fn miopenSetTuningPolicy(handle: Ptr, policy: Policy);
        fn miopenGetTuningPolicy(handle: Ptr, policy: *mut Policy);
        fn miopenCreateTensorDescriptor(descriptor: *mut Ptr);
        fn miopenDestroyTensorDescriptor(descriptor: Ptr);
    }
}

impl<'t> Miopen<'t> {
    pub fn open(t: &'t Test) -> Outcome<Self> {
        let beside = t.environment().target.installation().map(|it| it.folder.join("libMIOpen.so.1"));
        let absent = "there is no MIOpen beside the runtime; name one with --library";
        let library = Foreign::open(t, Role::Miopen, beside.as_deref().filter(|file| file.exists()), absent)?;
        let (mut miopen, mut handle) = (Self { library, handle: Ptr::NULL }, Ptr::NULL);
        // SAFETY: it writes one live variable.
        unsafe { miopen.miopenCreate(&mut handle) }?.succeeds()?;
        miopen.handle = handle;
        Ok(miopen)
    }

    /// MIOpen reads the variable once, so the leaf needs a process of its own.
    pub fn open_with_logging(t: &'t Test) -> Outcome<Self> {
        // SAFETY: the worker's other threads, and the runtime's, are waiting, so none reads the environment.
        unsafe { std::env::set_var("MIOPEN_ENABLE_LOGGING", "ON") };
        let (miopen, mut descriptor) = (Self::open(t)?, Ptr::NULL);
        // SAFETY: it writes one live variable.
        let log = miopen.log_of(|| unsafe { miopen.miopenCreateTensorDescriptor(&mut descriptor) }?.succeeds())?;
        // SAFETY: it takes no pointer but handles.
        unsafe { miopen.miopenDestroyTensorDescriptor(descriptor) }?.succeeds()?;
        let is_on = log.contains("miopenCreateTensorDescriptor");
        if is_on { Ok(miopen) } else { Err(t.fail("MIOPEN_ENABLE_LOGGING does not turn logging on")) }
    }

    #[track_caller]
    pub fn policy(&self) -> Outcome<Policy> {
        let mut policy = Policy::poisoned();
        // SAFETY: it writes one live variable.
        unsafe { self.miopenGetTuningPolicy(self.handle, &mut policy) }?.succeeds().map(|()| policy)
    }

    #[track_caller]
    pub fn set_policy(&self, policy: Policy) -> Outcome {
        // SAFETY: it takes no pointer but handles.
        unsafe { self.miopenSetTuningPolicy(self.handle, policy) }?.succeeds()
    }

    /// What is written to standard error during `calls`.
    pub fn log_of<T>(&self, calls: impl FnOnce() -> Outcome<T>) -> Outcome<String> {
        let record = || {
            let (mut file, usual) = (tempfile::tempfile()?, io::stderr().as_fd().try_clone_to_owned()?);
            rustix::stdio::dup2_stderr(&file)?;
            let (outcome, mut log) = (calls(), Vec::new());
            rustix::stdio::dup2_stderr(usual)?;
            file.rewind()?;
            file.read_to_end(&mut log)?;
            io::Result::Ok(outcome.map(|_| String::from_utf8_lossy(&log).into()))
        };
        record().map_err(|error| self.library.t.fail(&format!("cannot record standard error; {error}")))?
    }
}

impl Drop for Miopen<'_> {
    fn drop(&mut self) {
        if !self.handle.is_null() && self.library.t.stop_if_failed().is_ok() {
            // SAFETY: it takes no pointer but handles.
            _ = unsafe { self.miopenDestroy(self.handle) }.and_then(|reply| reply.succeeds());
        }
    }
}
