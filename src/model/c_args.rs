//! The pointers that arrive through the table.

use std::ffi::{CStr, CString, c_char};

use super::{Answer, valid};
use crate::hip::{Error, Status};

/// A result parameter that is known not to be null, so that a call can check it before it changes anything.
pub struct Out<T>(*mut T);

/// # Safety
/// `pointer` is null, or can be written for as long as the result lives.
pub unsafe fn out<T>(pointer: *mut T) -> Answer<Out<T>> {
    valid(!pointer.is_null()).map(|()| Out(pointer))
}

impl<T> Out<T> {
    pub fn put(self, value: T) -> Status {
        // SAFETY: the caller of `out` has vouched for it, and it is not null.
        unsafe { self.0.write(value) };
        Ok(())
    }
}

/// For a result that may be null.
pub fn put_if_wanted<T>(result: Answer<Out<T>>, value: T) {
    _ = result.map(|result| result.put(value));
}

/// # Safety
/// `pointer` is null or can be read.
pub unsafe fn read<T: Copy>(pointer: *const T) -> Answer<T> {
    // SAFETY: the caller vouches for it.
    unsafe { pointer.as_ref() }.copied().ok_or(Error::InvalidValue)
}

/// # Safety
/// `pointer` is null or has `count` items.
pub unsafe fn read_list<T: Copy>(pointer: *const T, count: usize) -> Answer<Vec<T>> {
    valid(count == 0 || !pointer.is_null())?;
    // SAFETY: the caller vouches for each item.
    (0..count).map(|index| unsafe { read(pointer.add(index)) }).collect()
}

/// Answers a list query: with no array, the count; otherwise what fits, then nulls, and how many were given.
///
/// # Safety
/// `count` is null or can be read and written, and `array` is null or has room for that many.
pub unsafe fn put_list<T: Copy + Default>(items: &[T], array: *mut T, count: *mut usize) -> Status {
    // SAFETY: the caller vouches for both.
    unsafe {
        let room = read(count)?;
        if array.is_null() {
            return out(count)?.put(items.len());
        }
        (0..room).for_each(|index| array.add(index).write(items.get(index).copied().unwrap_or_default()));
        out(count)?.put(items.len().min(room))
    }
}

/// # Safety
/// `text` is null or a C string.
pub unsafe fn read_text(text: *const c_char) -> Answer<CString> {
    // SAFETY: the caller vouches for it, and it is not null.
    valid(!text.is_null()).map(|()| unsafe { CStr::from_ptr(text) }.into())
}
