//! Methods for contexts and the current device.

use super::calls::*;
use super::*;

impl Context {
    /// Creates a context on `device` and makes it current.
    pub fn new(device: i32) -> Result<Self> {
        // SAFETY: it writes one live variable.
        output(|context| unsafe { hipCtxCreate(context, 0, device) })
    }

    pub fn retain_primary(device: i32) -> Result<Self> {
        // SAFETY: it writes one live variable.
        output(|context| unsafe { hipDevicePrimaryCtxRetain(context, device) })
    }

    pub fn current() -> Result<Self> {
        // SAFETY: it writes one live variable.
        output(|context| unsafe { hipCtxGetCurrent(context) })
    }

    pub fn current_device() -> Result<i32> {
        // SAFETY: it writes one live variable.
        output(|device| unsafe { hipCtxGetDevice(device) })
    }

    pub fn pop() -> Result<Self> {
        // SAFETY: it writes one live variable.
        output(|context| unsafe { hipCtxPopCurrent(context) })
    }

    pub fn push(self) -> Result {
        // SAFETY: it takes no pointer.
        unsafe { hipCtxPushCurrent(self) }
    }

    pub fn make_current(self) -> Result {
        // SAFETY: it takes no pointer.
        unsafe { hipCtxSetCurrent(self) }
    }

    pub fn destroy(self) -> Result {
        // SAFETY: it takes no pointer.
        unsafe { hipCtxDestroy(self) }
    }
}

pub fn current_device() -> Result<i32> {
    // SAFETY: it writes one live variable.
    output(|device| unsafe { hipGetDevice(device) })
}

pub fn set_device(device: i32) -> Result {
    // SAFETY: it takes no pointer.
    unsafe { hipSetDevice(device) }
}

pub fn synchronize_device() -> Result {
    // SAFETY: it takes no pointer.
    unsafe { hipDeviceSynchronize() }
}

pub fn graph_memory(device: i32, counter: GraphMemAttribute) -> Result<u64> {
    // SAFETY: it writes one live variable.
    output(|bytes| unsafe { hipDeviceGetGraphMemAttribute(device, counter, bytes) })
}
