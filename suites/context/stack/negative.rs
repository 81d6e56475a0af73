use crate::case::prelude::*;

case!(
    /// A context needs a device that exists, and a place for the result.
    #[tags(parity)]
    fn create(t: &Test) -> Outcome {
        let context = Context::new(t.device())?;
        section!(t, device_past_the_last, {
            refused!(t, Context::new(t.device_count()), InvalidDevice);
        });
        section!(t, null_result, {
            refused!(t, hipCtxCreate(NULL, 0, t.device()), InvalidValue);
        });
        check!(t, Context::pop()? == context);
        Ok(())
    }
);

case!(
    /// A null context cannot be destroyed or pushed.
    #[tags(core)]
    fn null_context(t: &Test) -> Outcome {
        let context = Context::new(t.device())?;
        section!(t, destroy, tags(smoke), {
            refused!(t, Context::NULL.destroy(), InvalidValue);
        });
        section!(t, push_on_amd, tags(amd), {
            refused!(t, Context::NULL.push(), InvalidContext);
        });
        section!(t, push_on_nvidia, tags(nvidia, parity), {
            refused!(t, Context::NULL.push(), InvalidValue);
        });
        check!(t, Context::pop()? == context);
        Ok(())
    }
);

case!(
    /// A thread that has no context cannot pop one.
    #[tags(core)]
    fn pop_empty_stack(t: &Test) -> Outcome {
        let context = Context::current()?;
        t.on_bare_thread(|| {
            context.push()?;
            Context::pop()?;
            refused!(t, Context::pop(), InvalidContext);
            Ok(())
        })
    }
);

case!(
    /// The queries need a place for the result.
    #[tags(core)]
    fn null_result(t: &Test) -> Outcome {
        section!(t, get_device, {
            Context::current_device()?;
            refused!(t, hipCtxGetDevice(NULL), InvalidValue);
        });
        section!(t, get_current, tags(parity), {
            Context::current()?;
            refused!(t, hipCtxGetCurrent(NULL), InvalidValue);
        });
        Ok(())
    }
);
