//! Turns the list in `functions.rs` into the table, the names and the traced calls.

use std::sync::OnceLock;

use super::trace::{self, SharedTrace};
use super::{Function, Ptr, Table};

static TABLE: OnceLock<Table> = OnceLock::new();

/// Makes `table` the runtime that every call in this process reaches.
pub fn install(table: Table, trace: SharedTrace) {
    assert!(TABLE.set(table).is_ok(), "a process tests one runtime");
    trace::install(trace);
}

pub(super) fn real() -> &'static Table {
    TABLE.get().expect("a runtime is installed before any call")
}

/// The address of `function` in the runtime.
pub fn entry_point(function: Function) -> Option<Ptr> {
    real().address(function)
}

macro_rules! declare_functions {
    ($(
        $(about $family:ident $(is $($shared_role:ident),+)?;)?
        $(#[since($major:literal, $minor:literal)])?
        $(#[creates($created:ident, $output:ident)])?
        $(#[destroys($destroyed:ident, $input:ident)])?
        $(#[takes($taken:ident, $lent:ident)])?
        $(#[allocates($($factor:literal),+)])?
        fn $name:ident($($parameter:ident: $type:ty $(= $($meaning:ident($($detail:expr),*)).+)?),*)
            $(is $($role:ident),+)?;
    )*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[allow(clippy::enum_variant_names, non_camel_case_types, reason = "each variant is the C name")]
        pub enum Function {
            $($name,)*
        }

        impl Function {
            pub const ALL: &[Function] = &[$(Function::$name,)*];

            pub const fn name(self) -> &'static str {
                const NAMES: &[&str] = &[$(stringify!($name),)*];
                NAMES[self as usize]
            }

            /// The first HIP version, of those that we load, whose header declares it.
            pub const fn since(self) -> Version {
                [$([$(Version::new($major, $minor),)? Version::new(6, 0)][0],)*][self as usize]
            }

            /// What the last `about` before its row says.
            fn group(self) -> (Family, &'static [Role]) {
                const STARTS: &[&[(Family, &[Role])]] =
                    &[$(&[$((Family::$family, &[$($(Role::$shared_role),+)?]))?],)*];
                *STARTS[..=self as usize].iter().rev().find_map(|it| it.first()).expect("the table begins with `about`")
            }

            pub fn family(self) -> Family {
                self.group().0
            }

            pub fn is(self, role: Role) -> bool {
                const OWN: &[&[Role]] = &[$(&[$($(Role::$role),+)?],)*];
                OWN[self as usize].contains(&role) || self.group().1.contains(&role)
            }

            pub fn parameters(self) -> &'static [Field] {
                match self {
                    $(Function::$name => const { &[$(
                        Field::new(stringify!($parameter), 0, <$type>::LAYOUT)$($(.$meaning($($detail),*))+)?
                    ),*] },)*
                }
            }

            /// What it does to an object that the caller must destroy, and the parameter that holds the object.
            pub fn ownership(self) -> Option<(Ownership, &'static str)> {
                match self {
                    $(
                        $(Function::$name => Some((Ownership::Creates(|it| Object::$created(Handle::at(it))), stringify!($output))),)?
                        $(Function::$name => Some((Ownership::Destroys(|it| Object::$destroyed(Handle::at(it))), stringify!($input))),)?
                        $(Function::$name => Some((Ownership::Takes(|it| Object::$taken(Handle::at(it))), stringify!($lent))),)?
                    )*
                    _ => None,
                }
            }

            /// The arguments and outputs whose product is the size of the memory that it gives.
            pub fn allocation_factors(self) -> &'static [&'static str] {
                match self {
                    $(Function::$name => &[$($($factor),+)?],)*
                }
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
            /// Fills a fixture's device memory in place of `hipMemcpy`, in the null stream.
            pub upload: Option<unsafe fn(Ptr, &[u8]) -> Result>,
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
                    upload: None,
                }
            }

            /// # Safety
            /// The arguments are valid for the C function, or the process may be lost.
            pub unsafe fn invoke(&self, function: Function, arguments: &[interception::Slot]) -> Error {
                match (function, arguments) {
                    // SAFETY: the caller vouches for the arguments, and the table for the signature.
                    $((Function::$name, [$($parameter),*]) if let Some(entry) = self.$name => unsafe {
                        entry($($parameter.get()),*)
                    },)*
                    _ => unreachable!("a call has one argument for each parameter, and is made only if its function exists"),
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
            use $crate::hip::interception::{RawCall, Slot};

            $(
                /// # Safety
                /// The arguments are valid for the C function, or the process may be lost.
                pub unsafe fn $name($($parameter: impl Argument<$type>),*) -> Result {
                    // SAFETY: the caller vouches for the arguments.
                    unsafe { RawCall::make(Function::$name, &mut [$(Slot::of::<$type>($parameter.pass())),*]) }
                }
            )*
        }
    };
}

pub(super) use declare_functions;
