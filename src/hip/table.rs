//! Turns the list in `functions.rs` into the table, the names and the traced calls.

use std::sync::OnceLock;

use super::trace::{self, SharedTrace};
use super::{CallError, Error, Function, Ptr, Result, Table, interception, nulling};

static TABLE: OnceLock<Table> = OnceLock::new();

/// Makes `table` the runtime that every call in this process reaches.
pub fn install(table: Table, trace: SharedTrace) {
    assert!(TABLE.set(table).is_ok(), "a process tests one runtime");
    trace::install(trace);
}

/// The table that calls go to.
pub(super) fn installed() -> &'static Table {
    interception::table().unwrap_or_else(real)
}

pub(super) fn real() -> &'static Table {
    TABLE.get().expect("a runtime is installed before any call")
}

/// The address of `function` in the runtime.
pub fn entry_point(function: Function) -> Option<Ptr> {
    real().address(function)
}

/// Makes a call, leaving word of it beforehand in case it never returns.
pub(super) fn traced(function: Function, arguments: &str, call: impl FnOnce() -> Error) -> Result {
    let nulled = nulling::take_fired();
    let entry = trace::current().enter(function, arguments, nulled);
    let code = call();
    let code = installed().translate.map_or(code, |translate| translate(code));
    entry.leave(code);
    if nulled {
        return Err(CallError::Nulled(code));
    }
    if code == Error::Success { Ok(()) } else { Err(CallError::Refused(function, code)) }
}

macro_rules! declare_functions {
    ($(
        $(#[since($major:literal, $minor:literal)])?
        $(#[creates($created:ident, $output:ident)])?
        $(#[destroys($destroyed:ident, $input:ident)])?
        $(#[takes($taken:ident, $lent:ident)])?
        fn $name:ident($($parameter:ident: $type:ty),*);
    )*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[allow(clippy::enum_variant_names, non_camel_case_types, reason = "each variant is the C name")]
        pub enum Function {
            $($name,)*
        }

        impl Function {
            pub const ALL: &[Function] = &[$(Function::$name,)*];

            pub const fn name(self) -> &'static str {
                [$(stringify!($name),)*][self as usize]
            }

            /// The first HIP version, of those that we load, whose header declares it.
            pub const fn since(self) -> Version {
                [$([$(Version::new($major, $minor),)? Version::new(6, 0)][0],)*][self as usize]
            }

            pub fn parameters(self) -> &'static [(&'static str, layout::Layout)] {
                match self {
                    $(Function::$name => const { &[$((stringify!($parameter), <$type>::LAYOUT)),*] },)*
                }
            }

            /// The names of its parameters that can be null.
            pub fn pointer_parameters(self) -> Vec<&'static str> {
                self.parameters().iter().filter(|(_, layout)| layout.is_pointer()).map(|(name, _)| *name).collect()
            }

            #[cfg(test)]
            pub(crate) fn c_parameters(self) -> Vec<String> {
                match self {
                    $(Function::$name => vec![$(<$type as $crate::hip::abi::CType>::c_name()),*],)*
                }
            }
        }

        impl std::fmt::Display for Function {
            fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                f.write_str(self.name())
            }
        }

        /// A runtime's entry points, with HIP's C signatures. One that the runtime lacks is `None`.
        #[derive(Clone, Default)]
        #[allow(clippy::type_complexity, reason = "the types are HIP's")]
        pub struct Table {
            $(pub $name: Option<unsafe extern "C" fn($($type),*) -> Error>,)*
            /// Turns the codes that the entries return into HIP's.
            pub translate: Option<fn(Error) -> Error>,
        }

        impl Table {
            /// # Safety
            /// Each address that `find` returns is that of a function with the signature declared for it.
            pub unsafe fn from_addresses(mut find: impl FnMut(Function) -> Option<Ptr>) -> Self {
                Self {
                    $($name: find(Function::$name).map(|address| {
                        type Entry = unsafe extern "C" fn($($type),*) -> Error;
                        // SAFETY: the caller vouches for the signature.
                        unsafe { std::mem::transmute::<*mut (), Entry>(address.as_raw()) }
                    }),)*
                    translate: None,
                }
            }

            /// A table with the same functions, each of which goes by way of the interceptor.
            pub(super) fn detoured(&self) -> Self {
                $(extern "C" fn $name($($parameter: $type),*) -> Error {
                    interception::intercept(Function::$name, &mut [$(interception::Slot::of($parameter)),*])
                })*
                Self { $($name: self.$name.and(Some($name)),)* translate: None }
            }

            /// # Safety
            /// The arguments are valid for the C function, or the process may be lost.
            pub(super) unsafe fn invoke(&self, function: Function, arguments: &[interception::Slot]) -> Error {
                match (function, arguments) {
                    // SAFETY: the caller vouches for the arguments, and the table for the signature.
                    $((Function::$name, [$($parameter),*]) if let Some(entry) = self.$name => unsafe {
                        entry($($parameter.get()),*)
                    },)*
                    _ => unreachable!("a detour passes on its own arguments, and exists only where its function does"),
                }
            }

            pub fn address(&self, function: Function) -> Option<Ptr> {
                match function {
                    $(Function::$name => self.$name.map(|entry| Ptr::of(entry as *const ())),)*
                }
            }

            $(
                /// Defines the entry by a closure that captures nothing.
                #[allow(dead_code, reason = "no runtime defines every entry this way")]
                pub fn $name<F: Fn($($type),*) -> Status + Copy>(&mut self, _body: F) {
                    extern "C" fn entry<F: Fn($($type),*) -> Status>($($parameter: $type),*) -> Error {
                        const { assert!(size_of::<F>() == 0, "the closure must capture nothing") };
                        // SAFETY: the closure is `Copy`, one exists, and it has no bytes.
                        let body: F = unsafe { std::mem::zeroed() };
                        body($($parameter),*).err().unwrap_or(Error::Success)
                    }
                    self.$name = Some(entry::<F>);
                }
            )*
        }

        /// Every function of the table, traced.
        #[allow(clippy::too_many_arguments, reason = "the signatures are HIP's")]
        #[allow(dead_code, reason = "the table is whole, whatever the cases use")]
        pub mod calls {
            use super::*;
            use $crate::hip::ledger::{self, Object};
            use $crate::hip::table::{installed, traced};

            $(
                /// # Safety
                /// The arguments are valid for the C function, or the process may be lost.
                pub unsafe fn $name($($parameter: impl Argument<$type>),*) -> Result {
                    let function = installed().$name.ok_or(CallError::Missing(Function::$name))?;
                    #[allow(unused_mut, reason = "some functions have no parameters")]
                    let mut text = String::new();
                    $(
                        let parameter = (Function::$name, stringify!($parameter));
                        let $parameter: $type = nulling::pass(parameter, $parameter, &mut text);
                        text.push_str(", ");
                    )*
                    // SAFETY: the caller vouches for the arguments, and the table for the signature.
                    let call = || unsafe { function($($parameter),*) };
                    traced(Function::$name, text.trim_end_matches(", "), call)?;
                    $(
                        // SAFETY: the runtime has just written through this pointer, unless it is null.
                        if let Some(&handle) = unsafe { $output.as_ref() }.filter(|handle| !handle.is_null()) {
                            ledger::add(Object::$created(handle.into()));
                        }
                    )?
                    $(ledger::lend(Object::$taken($lent));)?
                    $(ledger::remove(Object::$destroyed($input));)?
                    Ok(())
                }
            )*
        }
    };
}

pub(super) use declare_functions;
