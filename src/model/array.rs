//! Arrays, as packed rows in device memory.

use super::c_args::{out, read};
use super::memory::Origin;
use super::*;

#[derive(Clone, Copy)]
pub struct ArrayState {
    pub start: Ptr,
    pub element_bytes: usize,
    /// In elements.
    pub extent: Extent,
}

impl State {
    pub fn array(&self, array: Array) -> Answer<ArrayState> {
        self.arrays.get(&array).copied().ok_or(Error::InvalidValue)
    }
}

pub fn define(table: &mut Table) {
    table.hipFreeArray(|array| {
        with(|model| {
            model.forbid_during_capture().map(|()| model.finish_everything())?;
            model.memory.release(model.arrays.remove(&array).ok_or(Error::InvalidValue)?.start)
        })
    });

    // SAFETY: only the table calls these, and its callers vouch that each pointer is null or valid.
    unsafe {
        table.hipMalloc3DArray(|array, format, Extent { width, height, depth }, flags| {
            with(|model| {
                let (result, ChannelFormat { x, y, z, w, .. }) = (out(array)?, read(format)?);
                let (element_bytes, extent) =
                    ((x + y + z + w) as usize / 8, Extent::new(width, height.max(1), depth.max(1)));
                model.forbid_during_capture().and(valid(flags == 0 && width > 0 && element_bytes.is_power_of_two()))?;
                let bytes = [width, extent.height, extent.depth].into_iter().fold(element_bytes, usize::saturating_mul);
                let (start, array) =
                    (model.memory.allocate(Origin::Device(model.current()), bytes)?, Array(model.new_handle()));
                model.arrays.insert(array, ArrayState { start, element_bytes, extent });
                result.put(array)
            })
        });
    }
}
