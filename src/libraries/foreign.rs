//! Calls into a library that sits on the runtime.

use std::fmt::Debug;
use std::path::Path;
use std::sync::Mutex;

use super::named::{self, Role};
use crate::case::{Outcome, Stop, Test};
use crate::hip::{self, Argument, Plain};
use crate::runtime::{Library, PassedOver};

/// A function, and the name of one of its parameters.
pub type Parameter = (&'static str, &'static str);

pub struct Foreign<'t> {
    pub t: &'t Test<'t>,
    role: Role,
    library: Library,
    /// The next call of that function gets null there.
    nulled: Mutex<Option<Parameter>>,
    passed_over: Option<PassedOver>,
}

impl<'t> Foreign<'t> {
    /// The library that the user named, or else `found`.
    pub fn open(t: &'t Test, role: Role, found: Option<&Path>, if_absent: &'static str) -> Outcome<Self> {
        let environment = t.environment();
        let load = |file| named::load(file, &environment.target).map_err(|error| format!("{error:#}"));
        let library = match role.named_file() {
            Some(file) => load(file).map_err(|problem| t.fail(&problem))?,
            None => load(found.ok_or(Stop::Skip(if_absent))?).map_err(Stop::skip)?,
        };
        let passed_over = environment.runtime.emulated.then(PassedOver::begin).transpose();
        let passed_over = passed_over.map_err(|error| t.fail(&format!("cannot list foreign kernels; {error:#}")))?;
        Ok(Self { t, role, library, nulled: Mutex::default(), passed_over })
    }

    pub fn exports(&self, function: &str) -> bool {
        self.library.address(function).is_some()
    }

    /// Skips the leaf if there is no such function.
    ///
    /// # Safety
    /// `F` is the type of that function.
    pub unsafe fn function<F: Copy>(&self, name: &str) -> Outcome<F> {
        // SAFETY: the caller vouches for the type.
        let found = unsafe { self.library.function(name) };
        found.map_err(|_| Stop::skip(format!("{} does not export {name}", self.role.name())))
    }

    pub fn null_next(&self, parameter: Parameter) {
        *self.nulled.lock().expect("nothing panics while it is held") = Some(parameter);
    }

    pub fn pass<C: Plain>(&self, parameter: Parameter, argument: impl Argument<C>) -> C {
        if self.nulled.lock().expect("nothing panics while it is held").take_if(|it| *it == parameter).is_none() {
            return argument.pass();
        }
        C::filled(0)
    }

    /// Says which of the library's kernels have not been run, if any.
    pub fn kernels_passed_over(&self) -> Option<String> {
        PassedOver::describe(&self.passed_over.as_ref()?.so_far())
    }
}

impl Drop for Foreign<'_> {
    fn drop(&mut self) {
        if self.passed_over.is_some() {
            // A kernel that is still queued would be a fault from now on.
            _ = hip::synchronize_device();
            self.kernels_passed_over().inspect(|kernels| self.t.note(kernels));
        }
    }
}

/// What a call returned. The status's default is success.
#[must_use]
pub struct Reply<'t, S> {
    pub t: &'t Test<'t>,
    pub function: &'static str,
    pub status: S,
}

impl<S: Copy + Debug + Default + PartialEq> Reply<'_, S> {
    /// Checks the status, and goes on.
    #[track_caller]
    pub fn gives(self, wanted: S) -> bool {
        self.t.judge(self.status == wanted, || format!("{} gave {:?}, wanted {wanted:?}", self.function, self.status))
    }

    /// A failure ends the leaf.
    #[track_caller]
    pub fn succeeds(self) -> Outcome {
        if self.gives(S::default()) { Ok(()) } else { Err(Stop::Recorded) }
    }
}

/// Declares a library's functions as methods of a type that has the field `library: Foreign`.
macro_rules! entry_points {
    ($owner:ident -> $status:ty { $(fn $name:ident($($parameter:ident: $type:ty),*);)* }) => {
        impl<'t> $owner<'t> {$(
            /// # Safety
            /// The arguments are valid for the C function, or the process may be lost.
            pub unsafe fn $name(
                &self,
                $($parameter: impl $crate::hip::Argument<$type>),*
            ) -> Outcome<$crate::libraries::foreign::Reply<'t, $status>> {
                let function = stringify!($name);
                // SAFETY: this is its signature in the library's header.
                let entry: unsafe extern "C" fn($($type),*) -> $status = unsafe { self.library.function(function)? };
                $(let $parameter: $type = self.library.pass((function, stringify!($parameter)), $parameter);)*
                let arguments: &[String] = &[$(format!("{:?}", $parameter)),*];
                // What a worker prints is kept with a failure, so a crash shows where it was.
                println!("calling {function}({})", arguments.join(", "));
                // SAFETY: the caller vouches for the arguments.
                let status = unsafe { entry($($parameter),*) };
                Ok($crate::libraries::foreign::Reply { t: self.library.t, function, status })
            }
        )*}
    };
}
