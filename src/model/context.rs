//! Devices, contexts and what each thread remembers. As on AMD, a device has one context.

use super::c_args::{out, put_if_wanted};
use super::*;

/// A thread, and which of a script's it is playing.
pub type Caller = (std::thread::ThreadId, usize);

#[derive(Default)]
pub struct ThreadState {
    /// The device while the stack is empty.
    device: usize,
    stack: Vec<usize>,
    pub capture_mode: CaptureMode,
    pub last_error: Error,
    pub configured: launch::Configured,
}

#[derive(Default)]
pub struct ContextState {
    created: usize,
    retained: usize,
    pub cache_config: CacheConfig,
    pub reaches_peer: bool,
    /// The one that has been made current, if any has.
    pub pool: Option<Pool>,
}

impl ContextState {
    pub fn references(&self) -> usize {
        self.created + self.retained
    }
}

impl State {
    pub fn caller(&self) -> Caller {
        (std::thread::current().id(), self.played_thread)
    }

    /// That of the calling thread.
    pub fn thread(&mut self) -> &mut ThreadState {
        self.threads.entry(self.caller()).or_default()
    }

    fn pop_context(&mut self) -> Option<usize> {
        let popped = self.thread().stack.pop();
        self.doubt_if(popped.is_none(), answers::Doubt::RuntimesOwnContext);
        popped
    }

    /// The calling thread's device.
    pub fn current(&self) -> usize {
        let thread = self.threads.get(&self.caller());
        thread.map_or(0, |thread| thread.stack.last().copied().unwrap_or(thread.device))
    }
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

pub fn check(context: Context) -> Status {
    valid(device_of(context).is_some())
}

pub fn define(table: &mut Table) {
    table.hipGetLastError(|| binding::in_use(|model| std::mem::take(&mut model.thread().last_error)).status());
    table.hipSetDevice(|number| {
        with(|model| {
            let (device, thread) = (device_numbered(number)?, model.thread());
            *thread.stack.last_mut().unwrap_or(&mut thread.device) = device;
            Ok(())
        })
    });
    table.hipCtxDestroy(|context| {
        with(|model| {
            let device =
                device_of(context).filter(|&device| model.contexts[device].created > 0).ok_or(Error::InvalidValue)?;
            model.contexts[device].created -= 1;
            model.thread().stack.pop_if(|top| *top == device);
            Ok(())
        })
    });
    table.hipCtxPushCurrent(|context| {
        with(|model| device_of(context).map(|device| model.thread().stack.push(device)).ok_or(Error::InvalidContext))
    });
    table.hipCtxSetCurrent(|context| {
        with(|model| {
            demand(context.is_null() || device_of(context).is_some(), Error::InvalidContext)?;
            model.pop_context();
            model.thread().stack.extend(device_of(context));
            Ok(())
        })
    });
    table.hipCtxSetCacheConfig(|config| {
        with(|model| valid(config.name().is_some()).map(|()| model.contexts[model.current()].cache_config = config))
    });
    table.hipCtxSetSharedMemConfig(|size| with(|_| valid(size.name().is_some())));
    table.hipCtxSynchronize(|| with(State::synchronize_device));
    table.hipCtxEnablePeerAccess(|peer, flags| {
        with(|model| model.enable_peer(device_of(peer).ok_or(Error::InvalidValue)?, flags))
    });
    table.hipCtxDisablePeerAccess(|peer| {
        with(|model| {
            let is_peer = device_of(peer).ok_or(Error::InvalidValue)? != model.current();
            demand(
                is_peer && std::mem::take(&mut model.contexts[model.current()].reaches_peer),
                Error::PeerAccessNotEnabled,
            )
        })
    });
    table.hipDevicePrimaryCtxRelease(|number| {
        with(|model| {
            let retained = &mut model.contexts[device_numbered(number)?].retained;
            retained.checked_sub(1).map(|fewer| *retained = fewer).ok_or(Error::InvalidContext)
        })
    });
    // As on AMD, the primary context is always active, and a reset leaves its objects alone.
    table.hipDevicePrimaryCtxReset(|number| with(|_| device_numbered(number).map(drop)));
    table.hipDevicePrimaryCtxSetFlags(|number, _| {
        with(|_| device_numbered(number).and(Err(Error::ContextAlreadyInUse)))
    });

    // SAFETY: only the table calls these, and its callers vouch that each pointer is null or valid.
    unsafe {
        table.hipGetDevice(|device| with(|model| out(device)?.put(model.current() as i32)));
        table.hipCtxCreate(|context, _flags, number| {
            with(|model| {
                let (context, device) = (out(context)?, device_numbered(number)?);
                model.contexts[device].created += 1;
                model.thread().stack.push(device);
                context.put(handle_of(device))
            })
        });
        table.hipCtxPopCurrent(|context| {
            with(|model| {
                model
                    .pop_context()
                    .map(|device| put_if_wanted(out(context), handle_of(device)))
                    .ok_or(Error::InvalidContext)
            })
        });
        table.hipCtxGetCurrent(|context| with(|model| out(context)?.put(handle_of(model.current()))));
        table.hipCtxGetDevice(|device| with(|model| out(device)?.put(model.current() as i32)));

        table.hipCtxGetApiVersion(|_, version| with(|_| out(version)?.put(4)));
        table.hipCtxGetFlags(|flags| with(|_| out(flags)?.put(0)));
        table.hipCtxGetCacheConfig(|config| {
            with(|model| out(config)?.put(model.contexts[model.current()].cache_config))
        });
        table.hipCtxGetSharedMemConfig(|size| with(|_| out(size)?.put(BankSize::FourByte)));

        table.hipDevicePrimaryCtxRetain(|context, number| {
            with(|model| {
                let (device, context) = (device_numbered(number)?, out(context)?);
                model.contexts[device].retained += 1;
                context.put(handle_of(device))
            })
        });
        table.hipDevicePrimaryCtxGetState(|number, flags, active| {
            with(|_| device_numbered(number).and(out(flags))?.put(0).and(out(active)?.put(1)))
        });
    }
}
