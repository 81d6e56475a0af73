use crate::prelude::*;

case!(
    /// A cache preference that does not exist is refused.
    #[tags(parity)]
    fn unknown_cache_config(t: &Test) -> Outcome {
        refused!(t, hipCtxSetCacheConfig(CacheConfig(99)), InvalidValue);
        Ok(())
    }
);

case!(
    /// Peer access cannot be lost before it is given, nor given twice.
    #[tags(parity)]
    fn peer_access(t: &Test) -> Outcome {
        section!(t, disabled_first, {
            let (peer, _own) = (t.created_context()?, Context::new(t.device())?);
            refused!(t, hipCtxDisablePeerAccess(peer), PeerAccessNotEnabled);
        });
        section!(t, enabled_twice, tags(multigpu), {
            t.need_peer_access()?;
            let (peer, _own) = (Context::new(t.peer())?, Context::new(t.device())?);
            hipCtxEnablePeerAccess(peer, 0)?;
            refused!(t, hipCtxEnablePeerAccess(peer, 0), PeerAccessAlreadyEnabled);
        });
        Ok(())
    }
);
