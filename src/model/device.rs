//! Device-wide calls that cases use only to set the scene, or to see what a capture does with them.

use super::c_args::{out, put_if_wanted, read, read_text};
use super::context::device_numbered;
use super::*;

/// `hipEnablePerThreadDefaultStream`.
const PER_THREAD_FORMS: u64 = 2;

impl State {
    pub fn synchronize_device(&mut self) -> Status {
        self.doubt_if(self.is_a_judge && self.is_busy_elsewhere(), answers::Doubt::WorkOnAnotherDevice);
        self.forbid_any_capture().map(|()| self.finish_everything())
    }

    pub fn enable_peer(&mut self, peer: usize, flags: u32) -> Status {
        valid(flags == 0).and(demand(peer != self.current(), Error::InvalidDevice))?;
        demand(
            !std::mem::replace(&mut self.contexts[self.current()].reaches_peer, true),
            Error::PeerAccessAlreadyEnabled,
        )
    }

    fn set_pool(&mut self, device: Answer<usize>, pool: Pool) -> Status {
        let device = self.forbid_during_capture().and(device)?;
        valid(pool == default_pool(device) || self.plain_handles.contains(&pool.0))?;
        self.contexts[device].pool = Some(pool);
        Ok(())
    }

    pub fn new_plain_handle(&mut self) -> usize {
        let handle = self.new_handle();
        self.plain_handles.insert(handle);
        handle
    }
}

fn default_pool(device: usize) -> Pool {
    Pool(0x200 + device)
}

/// Only a device's pinned memory has pools here.
fn device_at(location: Answer<Location>, kind: AllocationType) -> Answer<usize> {
    let location = location?;
    valid(location.r#type == LocationType::Device && kind == AllocationType::Pinned)?;
    device_numbered(location.id).map_err(|_| Error::InvalidValue)
}

fn entry_named(name: &[u8]) -> Option<Ptr> {
    binding::table().address(*Function::ALL.iter().find(|function| function.name().as_bytes() == name)?)
}

pub fn define(table: &mut Table) {
    table.hipInit(|flags| with(|_| valid(flags == 0)));
    table.hipDeviceSynchronize(|| with(State::synchronize_device));
    table.hipDeviceEnablePeerAccess(|peer, flags| with(|model| model.enable_peer(device_numbered(peer)?, flags)));
    table.hipDeviceSetCacheConfig(|config| {
        with(|model| model.forbid_during_capture().and(valid(config.name().is_some())))
    });
    table.hipDeviceSetSharedMemConfig(|size| {
        with(|model| model.forbid_during_capture().and(valid(size.name().is_some())))
    });

    table.hipDeviceSetMemPool(|device, pool| with(|model| model.set_pool(device_numbered(device), pool)));
    table.hipMemPoolDestroy(|pool| {
        with(|model| model.forbid_during_capture().and_then(|()| valid(model.plain_handles.remove(&pool.0))))
    });

    // SAFETY: only the table calls these, and its callers vouch that each pointer is null or valid.
    unsafe {
        table.hipDeviceCanAccessPeer(|can, device, peer| {
            with(|_| out(can)?.put((device_numbered(device)? != device_numbered(peer)?).into()))
        });
        table.hipDeviceGetPCIBusId(|text, room, device| {
            with(|_| {
                let address = format!("0000:{:02x}:00.0\0", device_numbered(device)?);
                valid(address.len() as i32 <= room)?;
                address.bytes().enumerate().try_for_each(|(index, byte)| out(text.wrapping_add(index))?.put(byte as _))
            })
        });
        table.hipMemPoolCreate(|pool, properties| {
            with(|model| {
                model.forbid_during_capture().and(device_numbered(read(properties)?.location.id))?;
                out(pool)?.put(Pool(model.new_plain_handle()))
            })
        });
        table.hipDeviceGetDefaultMemPool(|pool, device| {
            with(|_| out(pool)?.put(default_pool(device_numbered(device)?)))
        });

        table.hipMemSetMemPool(|location, kind, pool| {
            with(|model| model.set_pool(device_at(read(location), kind), pool))
        });
        table.hipMemGetMemPool(|pool, location, kind| {
            with(|model| {
                let device = device_at(read(location), kind)?;
                let own = model.contexts[device].pool.filter(|it| model.plain_handles.contains(&it.0));
                out(pool)?.put(own.unwrap_or(default_pool(device)))
            })
        });

        table.hipGetProcAddress(|name, address, _version, _flags, _status| {
            with(|_| out(address)?.put(entry_named(read_text(name)?.to_bytes()).ok_or(Error::InvalidValue)?))
        });
        table.hipGetDriverEntryPoint(|name, address, flags, status| {
            with(|_| {
                let (name, address) =
                    (valid(flags <= PER_THREAD_FORMS).and(read_text(name))?.into_bytes(), out(address)?);
                let per_thread = entry_named(&[&name[..], b"_spt"].concat()).filter(|_| flags == PER_THREAD_FORMS);
                let found = per_thread.or(entry_named(&name));
                put_if_wanted(out(status), found.map_or(Lookup::SymbolNotFound, |_| Lookup::Success));
                address.put(found.unwrap_or_default()).and(valid(found.is_some()))
            })
        });
    }
}
