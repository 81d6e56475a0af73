//! What a call accepts for each C parameter.

use std::ffi::{CStr, c_char};

use super::{DevResource, Ptr, Resources};

/// Stands for a null pointer or a null handle of any type.
pub const NULL: Null = Null;

#[derive(Clone, Copy)]
pub struct Null;

pub trait Argument<C> {
    fn pass(self) -> C;
}

impl<C> Argument<C> for C {
    fn pass(self) -> C {
        self
    }
}

macro_rules! arguments {
    ($([$($generics:tt)*] $it:pat_param = $type:ty => $c:ty = $value:expr;)*) => {$(
        impl<$($generics)*> Argument<$c> for $type {
            fn pass(self) -> $c {
                let $it = self;
                $value
            }
        }
    )*};
}

arguments! {
    [T] _ = Null => *const T = std::ptr::null();
    [T] _ = Null => *mut T = std::ptr::null_mut();
    [T] it = &T => *const T = it;
    [T] it = &mut T => *mut T = it;
    // An empty slice's pointer dangles; C programs pass null.
    [T] it = &[T] => *const T = if it.is_empty() { std::ptr::null() } else { it.as_ptr() };
    [T, const N: usize] it = &[T; N] => *const T = it.as_slice().pass();
    [T] it = &mut [T] => *mut T = it.as_mut_ptr();
    [T, const N: usize] it = &mut [T; N] => *mut T = it.as_mut_ptr();
    [] it = &CStr => *const c_char = it.as_ptr();
    [] it = &mut DevResource => Resources = Resources(Ptr::of(&raw mut *it).0);
}
