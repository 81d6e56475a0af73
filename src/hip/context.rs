//! Methods for contexts and the current device.

use super::calls::*;
use super::*;

impl Context {
    /// Creates a context on `device` and makes it current.
    pub fn new(device: i32) -> Result<Self> {
        output(|context| call!(hipCtxCreate(context, 0, device)))
    }

    pub fn retain_primary(device: i32) -> Result<Self> {
        output(|context| call!(hipDevicePrimaryCtxRetain(context, device)))
    }

    pub fn current() -> Result<Self> {
        output(|context| call!(hipCtxGetCurrent(context)))
    }

    pub fn current_device() -> Result<i32> {
        output(|device| call!(hipCtxGetDevice(device)))
    }

    pub fn pop() -> Result<Self> {
        output(|context| call!(hipCtxPopCurrent(context)))
    }

    pub fn push(self) -> Result {
        call!(hipCtxPushCurrent(self))
    }

    pub fn make_current(self) -> Result {
        call!(hipCtxSetCurrent(self))
    }

    pub fn destroy(self) -> Result {
        call!(hipCtxDestroy(self))
    }
}

pub fn current_device() -> Result<i32> {
    output(|device| call!(hipGetDevice(device)))
}

pub fn set_device(device: i32) -> Result {
    call!(hipSetDevice(device))
}

pub fn synchronize_device() -> Result {
    call!(hipDeviceSynchronize())
}

pub fn graph_memory(device: i32, counter: GraphMemAttribute) -> Result<u64> {
    output(|bytes| call!(hipDeviceGetGraphMemAttribute(device, counter, bytes)))
}
