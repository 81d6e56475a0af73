//! What a call accepts for each C parameter, and how the trace shows it.

use std::fmt::{Debug, Write};

/// Stands for a null pointer or a null handle of any type.
pub const NULL: Null = Null;

#[derive(Clone, Copy)]
pub struct Null;

pub trait Argument<C> {
    /// Converts to the C value, and appends a description to `text`.
    fn pass(self, text: &mut String) -> C;
}

fn describe(value: &(impl Debug + ?Sized), text: &mut String) {
    write!(text, "{value:?}").expect("a String accepts any text");
}

impl<C: Debug> Argument<C> for C {
    fn pass(self, text: &mut String) -> C {
        describe(&self, text);
        self
    }
}

impl<T> Argument<*const T> for Null {
    fn pass(self, text: &mut String) -> *const T {
        text.push_str("NULL");
        std::ptr::null()
    }
}

impl<T> Argument<*mut T> for Null {
    fn pass(self, text: &mut String) -> *mut T {
        Argument::<*const T>::pass(self, text).cast_mut()
    }
}

impl<T: Debug> Argument<*const T> for &T {
    fn pass(self, text: &mut String) -> *const T {
        text.push('&');
        describe(self, text);
        self
    }
}

impl<T> Argument<*mut T> for &mut T {
    fn pass(self, text: &mut String) -> *mut T {
        text.push_str("&out");
        self
    }
}

impl<T: Debug> Argument<*const T> for &[T] {
    fn pass(self, text: &mut String) -> *const T {
        const SHOWN: usize = 8;
        describe(&self[..self.len().min(SHOWN)], text);
        if self.len() > SHOWN {
            text.push_str("...");
        }
        // An empty slice's pointer dangles; C programs pass null.
        if self.is_empty() { std::ptr::null() } else { self.as_ptr() }
    }
}

impl<T: Debug, const N: usize> Argument<*const T> for &[T; N] {
    fn pass(self, text: &mut String) -> *const T {
        self.as_slice().pass(text)
    }
}

impl<T> Argument<*mut T> for &mut [T] {
    fn pass(self, text: &mut String) -> *mut T {
        text.push_str("&out[]");
        self.as_mut_ptr()
    }
}

impl<T, const N: usize> Argument<*mut T> for &mut [T; N] {
    fn pass(self, text: &mut String) -> *mut T {
        self.as_mut_slice().pass(text)
    }
}

impl Argument<*const std::ffi::c_char> for &std::ffi::CStr {
    fn pass(self, text: &mut String) -> *const std::ffi::c_char {
        describe(self, text);
        self.as_ptr()
    }
}
