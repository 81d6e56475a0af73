//! The pointers that arrive through the table. Its callers promise that each is null or valid.

use super::{Answer, valid};
use crate::hip::{Error, Status};

/// A result parameter that is known not to be null, so that a call can check it before it changes anything.
pub struct Out<T>(*mut T);

pub fn out<T>(pointer: *mut T) -> Answer<Out<T>> {
    valid(!pointer.is_null()).map(|()| Out(pointer))
}

impl<T> Out<T> {
    pub fn put(self, value: T) -> Status {
        // SAFETY: it is not null, so it is valid.
        unsafe { self.0.write(value) };
        Ok(())
    }
}

pub fn put_if_wanted<T>(pointer: *mut T, value: T) {
    _ = out(pointer).map(|out| out.put(value));
}

pub fn read<T: Copy>(pointer: *const T) -> Answer<T> {
    // SAFETY: it is null or valid.
    unsafe { pointer.as_ref() }.copied().ok_or(Error::InvalidValue)
}

pub fn read_list<T: Copy>(pointer: *const T, count: usize) -> Answer<Vec<T>> {
    valid(count == 0 || !pointer.is_null())?;
    (0..count).map(|index| read(pointer.wrapping_add(index))).collect()
}

/// Answers a list query: with no array, the count; otherwise what fits, then nulls, and how many were given.
pub fn put_list<T: Copy + Default>(items: &[T], array: *mut T, count: *mut usize) -> Status {
    let room = read(count)?;
    if array.is_null() {
        return out(count)?.put(items.len());
    }
    (0..room)
        .try_for_each(|index| out(array.wrapping_add(index))?.put(items.get(index).copied().unwrap_or_default()))?;
    out(count)?.put(items.len().min(room))
}

pub fn read_text(text: *const std::ffi::c_char) -> Answer<std::ffi::CString> {
    // SAFETY: it is not null, so it is a C string.
    valid(!text.is_null()).map(|()| unsafe { std::ffi::CStr::from_ptr(text) }.into())
}
