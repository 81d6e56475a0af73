//! The HIP API: its C types, the table of its functions, and methods on its handles.
//!
//! A process tests one runtime, so the table is global and a handle is just the C handle. The leaf that creates an
//! object owns it: see [`ledger`].
//!
//! The methods answer for the pointers that they make. A handle, or an address in a piece of work, is the case's choice,
//! and may be stale or made up on purpose: what the runtime does with it is under test, in a process that may be lost.

#![allow(non_snake_case, non_upper_case_globals, reason = "functions, fields and constants keep HIP's spelling")]

#[macro_use]
mod declare;

mod argument;
mod context;
mod enums;
mod error;
mod exec;
pub mod flags;
mod functions;
mod graph;
mod green;
mod handles;
mod host;
pub mod interception;
pub mod layout;
pub mod ledger;
mod memory;
pub mod nulling;
pub mod purpose;
mod stream;
mod structs;
mod table;
pub mod trace;
mod version;
mod work;

#[cfg(test)]
pub(crate) mod abi;
#[cfg(test)]
pub(crate) mod newest_tests;
#[cfg(test)]
mod schema_tests;

pub use argument::{Argument, NULL};
pub use context::*;
pub use enums::*;
pub use error::{CallError, Error, Result, Status};
pub use functions::{Function, Table, calls};
pub use graph::Topology;
pub use handles::*;
pub use host::{Counter, Destructor, HostFunction, Mixer};
use layout::{Form, Layout};
pub use memory::{Memory, Place, free_device_memory};
pub use stream::exchange_capture_mode;
pub use structs::*;
pub use table::{entry_point, install};
pub use version::Version;
pub use work::*;

/// What an output holds before a call.
pub const POISON: u8 = 0xDB;

/// A C type for which every bit pattern is a value.
///
/// # Safety
/// Implement it only for integers, floats, raw pointers and aggregates of those.
pub unsafe trait Plain: Copy {
    const LAYOUT: Layout;

    /// Every byte is `byte`.
    fn filled(byte: u8) -> Self {
        let mut value = std::mem::MaybeUninit::<Self>::uninit();
        // SAFETY: the write covers exactly `value`, and any bytes make a `Plain` value.
        unsafe {
            value.as_mut_ptr().write_bytes(byte, 1);
            value.assume_init()
        }
    }

    /// A value that no runtime returns, so that an output left unwritten shows.
    fn poisoned() -> Self {
        Self::filled(POISON)
    }
}

macro_rules! plain {
    ($($type:ty = $c_name:literal, $number:ident;)*) => {$(
        // SAFETY: a number has no invalid bit pattern.
        unsafe impl Plain for $type {
            const LAYOUT: Layout = Layout::of::<Self>($c_name, Form::Number(layout::Number::$number));
        }

        c_names!($type = $c_name);
    )*};
}

plain! {
    i8 = "char", Signed;
    u8 = "unsigned char", Unsigned;
    u16 = "unsigned short", Unsigned;
    i32 = "int", Signed;
    u32 = "unsigned", Unsigned;
    i64 = "long long", Signed;
    u64 = "unsigned long long", Unsigned;
    usize = "size_t", Unsigned;
    f32 = "float", Float;
}

// SAFETY: a raw pointer has no invalid bit pattern.
unsafe impl<T: Plain> Plain for *const T {
    const LAYOUT: Layout = Layout::of::<Self>("", Form::Pointer { writable: false, to: || T::LAYOUT });
}

// SAFETY: a raw pointer has no invalid bit pattern.
unsafe impl<T: Plain> Plain for *mut T {
    const LAYOUT: Layout = Layout::of::<Self>("", Form::Pointer { writable: true, to: || T::LAYOUT });
}

// SAFETY: an array has no bytes but those of its elements.
unsafe impl<T: Plain, const N: usize> Plain for [T; N] {
    const LAYOUT: Layout = Layout::of::<Self>("", Form::Array(|| T::LAYOUT));
}

/// Gives `call` a poisoned variable to write to, and returns what it then holds.
pub fn output<T: Plain>(call: impl FnOnce(&mut T) -> Result) -> Result<T> {
    let mut value = T::poisoned();
    call(&mut value).map(|()| value)
}
