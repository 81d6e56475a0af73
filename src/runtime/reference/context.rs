//! Devices, contexts and what each thread remembers. As on AMD, a device has one context.

use super::c_args::{out, put_if_wanted};
use super::*;

#[derive(Default)]
pub struct ThreadState {
    /// The device while the stack is empty.
    device: usize,
    stack: Vec<usize>,
    pub capture_mode: CaptureMode,
    pub last_error: Error,
}

#[derive(Default)]
pub struct ContextState {
    created: usize,
}

impl ContextState {
    pub fn references(&self) -> usize {
        self.created
    }
}

pub fn current() -> usize {
    THREAD.with_borrow(|thread| thread.stack.last().copied().unwrap_or(thread.device))
}

pub fn device_numbered(number: i32) -> Answer<usize> {
    usize::try_from(number).ok().filter(|&device| device < DEVICES).ok_or(Error::InvalidDevice)
}

fn handle_of(device: usize) -> Context {
    Context(0x100 + device)
}

pub fn device_of(context: Context) -> Option<usize> {
    (0..DEVICES).find(|&device| handle_of(device) == context)
}

fn stack<T>(change: impl FnOnce(&mut Vec<usize>) -> T) -> T {
    THREAD.with_borrow_mut(|thread| change(&mut thread.stack))
}

pub fn define(table: &mut Table) {
    table.hipGetLastError(|| THREAD.with_borrow_mut(|thread| std::mem::take(&mut thread.last_error)).status());
    table.hipGetDevice(|device| with(|_| out(device)?.put(current() as i32)));
    table.hipSetDevice(|number| {
        with(|_| {
            let device = device_numbered(number)?;
            THREAD.with_borrow_mut(|thread| *thread.stack.last_mut().unwrap_or(&mut thread.device) = device);
            Ok(())
        })
    });
    table.hipCtxCreate(|context, _flags, number| {
        with(|model| {
            let (context, device) = (out(context)?, device_numbered(number)?);
            model.contexts[device].created += 1;
            stack(|stack| stack.push(device));
            context.put(handle_of(device))
        })
    });
    table.hipCtxDestroy(|context| {
        with(|model| {
            let device =
                device_of(context).filter(|&device| model.contexts[device].created > 0).ok_or(Error::InvalidValue)?;
            model.contexts[device].created -= 1;
            stack(|stack| stack.pop_if(|top| *top == device));
            Ok(())
        })
    });
    table.hipCtxPushCurrent(|context| {
        with(|_| device_of(context).map(|device| stack(|stack| stack.push(device))).ok_or(Error::InvalidContext))
    });
    table.hipCtxPopCurrent(|context| {
        with(|_| stack(Vec::pop).map(|device| put_if_wanted(context, handle_of(device))).ok_or(Error::InvalidContext))
    });
    table.hipCtxSetCurrent(|context| {
        with(|_| {
            demand(context.is_null() || device_of(context).is_some(), Error::InvalidContext)?;
            stack(Vec::pop);
            stack(|stack| stack.extend(device_of(context)));
            Ok(())
        })
    });
    table.hipCtxGetCurrent(|context| with(|_| out(context)?.put(handle_of(current()))));
    table.hipCtxGetDevice(|device| with(|_| out(device)?.put(current() as i32)));
}
