use crate::prelude::*;

/// Whether the call worked. The context contracts in hip-tests allow each of these calls to be unsupported.
fn supported(outcome: Result) -> Result<bool> {
    match outcome {
        Err(CallError::Refused(_, Error::NotSupported)) => Ok(false),
        outcome => outcome.map(|()| true),
    }
}

case!(
    /// Each setting and query of a context works, or says that it is not supported.
    #[tags(core)]
    fn work_or_are_unsupported(t: &Test) -> Outcome {
        let context = t.created_context()?;
        section!(t, api_version, {
            let mut version = 0;
            let worked = supported(hipCtxGetApiVersion(context, &mut version))?;
            check!(t, (version > 0) == worked);
        });
        section!(t, flags, {
            let mut flags = u32::poisoned();
            let worked = supported(hipCtxGetFlags(&mut flags))?;
            check!(t, (flags != u32::poisoned()) == worked);
        });
        section!(t, cache_config, {
            let (mut before, mut after) = (CacheConfig::poisoned(), CacheConfig::poisoned());
            let is_readable = supported(hipCtxGetCacheConfig(&mut before))?;
            check!(t, (before != CacheConfig::poisoned()) == is_readable);
            let was_set = supported(hipCtxSetCacheConfig(CacheConfig::Shared))?;
            check!(t, supported(hipCtxGetCacheConfig(&mut after))? == is_readable);
            check!(t, after == if was_set && is_readable { CacheConfig::Shared } else { before });
        });
        section!(t, bank_size, tags(smoke), {
            supported(hipCtxSetSharedMemConfig(BankSize::FourByte))?;
            check!(t, output::<BankSize>(|size| hipCtxGetSharedMemConfig(size))? == BankSize::FourByte);
        });
        section!(t, synchronize, {
            let (timeline, log, stream) = (Timeline::new(1)?, HostLog::default(), Stream::new()?);
            timeline.slow_stamp(0).enqueue(stream)?;
            log.entry(1).enqueue(stream)?;
            if !supported(hipCtxSynchronize())? {
                // The refusal must leave the work to finish.
                stream.synchronize()?;
            }
            check!(t, log.entries() == [1]);
            timeline.check(t, &[], 1)?;
        });
        Ok(())
    }
);

case!(
    /// A context can be given access to a context of another device, and lose it again.
    #[tags(core, multigpu)]
    fn peer_access(t: &Test) -> Outcome {
        t.need_peer_access()?;
        let (peer, _own) = (Context::new(t.peer())?, Context::new(t.device())?);
        accepted!(t, hipCtxEnablePeerAccess(peer, 0));
        accepted!(t, hipCtxDisablePeerAccess(peer));
        Ok(())
    }
);

case!(
    /// The driver-style copies and memset work in a created context, whose device has a PCI address.
    #[tags(core)]
    fn driver_calls(t: &Test) -> Outcome {
        t.created_context()?;
        let (host, out) = (Buffer::new(t, Place::Pageable, 100)?, Buffer::new(t, Place::Pageable, 100)?);
        let (first, second) = (Buffer::device(t, 100)?, Buffer::device(t, 100)?);
        hipMemcpyHtoD(first.ptr(), host.ptr(), 100)?;
        hipMemsetD8(first.ptr(), 7, 10)?;
        hipMemcpyDtoD(second.ptr(), first.ptr(), 100)?;
        hipMemcpyDtoH(out.ptr(), second.ptr(), 100)?;
        out.check(t, &[&[7; 10], &host.initial()[10..]].concat())?;
        let mut text = [0i8; 32];
        hipDeviceGetPCIBusId(&mut text, 32, t.device())?;
        check!(t, text.iter().filter(|&&letter| letter == b':' as i8).count() == 2);
        Ok(())
    }
);
