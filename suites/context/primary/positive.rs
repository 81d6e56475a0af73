use crate::prelude::*;

fn is_active(device: i32) -> Result<bool> {
    output::<i32>(|active| call!(hipDevicePrimaryCtxGetState(device, &mut 0, active))).map(|active| active == 1)
}

case!(
    /// The primary context is the one that selecting a device makes current and active.
    #[tags(core, smoke)]
    fn is_the_devices_own(t: &Test) -> Outcome {
        let primary = Context::retain_primary(t.device())?;
        Memory::new(Place::Device, 64)?;
        check!(t, primary == Context::current()?);
        check!(t, is_active(t.device())?);
        accepted!(t, hipDevicePrimaryCtxRelease(t.device()));
        Ok(())
    }
);

case!(
    /// The device can be used after its primary context is reset.
    #[tags(parity)]
    fn is_usable_after_reset(t: &Test) -> Outcome {
        Context::retain_primary(t.device())?;
        hipDevicePrimaryCtxRelease(t.device())?;
        hipDevicePrimaryCtxReset(t.device())?;
        set_device(t.device())?;
        let data = Words::new(t)?;
        Graph::chain([&data.step(1)])?.0.run()?;
        data.check_steps(t, &[1])
    }
);

case!(
    /// Setting the flags of an active primary context works or says that it is in use; HIP's header lists both.
    #[tags(core)]
    fn set_flags(t: &Test) -> Outcome {
        let outcome = hipDevicePrimaryCtxSetFlags(t.device(), 0);
        check!(t, matches!(outcome, Ok(()) | Err(CallError::Refused(_, Error::ContextAlreadyInUse))));
        Ok(())
    }
);
