use crate::prelude::*;

case!(
    /// A null context cannot be pushed.
    #[tags(core)]
    fn null_context(t: &Test) -> Outcome {
        let context = t.created_context()?;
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
    #[tags(parity)]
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
    /// A context needs a device that exists.
    #[tags(parity, smoke)]
    fn create_on_a_missing_device(t: &Test) -> Outcome {
        let context = t.created_context()?;
        refused!(t, Context::new(t.device_count()), InvalidDevice);
        check!(t, Context::pop()? == context);
        Ok(())
    }
);

case!(
    /// Something that was never created as a context cannot be destroyed. hip-tests accepts any error here.
    #[tags(hardening, amd)]
    fn destroy_a_stranger(t: &Test) -> Outcome {
        let stranger = Context(Memory::new(Place::Pageable, 4096)?.start().0);
        t.judge_any_refusal(|| stranger.destroy())?;
        Ok(())
    }
);
