use crate::prelude::*;

case!(
    /// A new context is the current one, on the device that it was made for.
    #[tags(core)]
    fn create_makes_current(t: &Test) -> Outcome {
        generate!(t, device = SECOND_DEVICES);
        let context = Context::new(device(t))?;
        require!(t, !context.is_null());
        check!(t, Context::current()? == context);
        check!(t, Context::current_device()? == device(t));
        accepted!(t, context.destroy());
        Ok(())
    }
);

case!(
    /// A pushed context becomes current, and popping returns it.
    #[tags(core)]
    fn push_and_pop(t: &Test) -> Outcome {
        generate!(t, device = SECOND_DEVICES);
        let context = Context::new(device(t))?;
        check!(t, Context::pop()? == context);
        context.push()?;
        check!(t, Context::current()? == context);
        check!(t, current_device()? == device(t));
        check!(t, Context::pop()? == context);
        Ok(())
    }
);

case!(
    /// When the current context leaves the stack, the one beneath it is current again.
    #[tags(parity)]
    fn the_one_beneath_returns(t: &Test) -> Outcome {
        generate!(t, device = SECOND_DEVICES);
        let upper = Context::new(device(t))?;
        Context::pop()?;
        let lower = t.created_context()?;
        upper.push()?;
        section!(t, popped, {
            Context::pop()?;
        });
        section!(t, destroyed, {
            upper.destroy()?;
        });
        check!(t, Context::current()? == lower);
        Ok(())
    }
);

case!(
    /// Setting the current context replaces the top of the stack.
    #[tags(parity)]
    fn set_current(t: &Test) -> Outcome {
        generate!(t, device = SECOND_DEVICES);
        let (other, lower) = (Context::new(device(t))?, t.created_context()?);
        lower.push()?;
        other.make_current()?;
        check!(t, Context::current()? == other);
        check!(t, [Context::pop()?, Context::pop()?] == [other, lower]);
        Ok(())
    }
);

case!(
    /// A thread that sets its current context changes its own, and no other thread's.
    #[tags(core)]
    fn set_current_on_another_thread(t: &Test) -> Outcome {
        generate!(t, device = SECOND_DEVICES);
        let (ours, theirs) = (Context::current()?, Context::new(device(t))?);
        Context::pop()?;
        check!(t, Caller::Other.call(t, || theirs.make_current().and_then(|()| Context::current()))? == theirs);
        check!(t, Context::current()? == ours);
        Ok(())
    }
);

case!(
    /// A context that one thread made can be used by another.
    #[tags(core, smoke)]
    fn moves_between_threads(t: &Test) -> Outcome {
        let context = t.created_context()?;
        let data = Words::new(t)?;
        t.on_bare_thread(|| {
            context.make_current()?;
            check!(t, Context::current()? == context);
            Graph::chain([&data.step(1)])?.0.run()
        })?;
        data.check_steps(t, &[1])
    }
);

case!(
    /// The stack holds the same context many times over, on any thread, and gives it back as often.
    #[tags(core)]
    fn is_deep(t: &Test) -> Outcome {
        generate!(t, thread = THREADS);
        let context = Context::current()?;
        let popped = thread.call(t, || {
            (0..20).try_for_each(|_| context.push())?;
            (0..20).map(|_| Context::pop()).collect::<Result<Vec<_>>>()
        })?;
        check!(t, popped == [context; 20]);
        Ok(())
    }
);

case!(
    /// A thread's context has the device that the thread chose.
    #[tags(core, multigpu)]
    fn device_on_another_thread(t: &Test) -> Outcome {
        for device in [t.device(), t.peer()] {
            subcase!(t, "device {device}", {
                check!(
                    t,
                    Caller::Other.call(t, || set_device(device).and_then(|()| Context::current_device()))? == device
                );
            });
        }
        Ok(())
    }
);

case!(
    /// A call about another device leaves the thread's own device and context current.
    #[tags(core, multigpu)]
    fn survives_a_call_about_another_device(t: &Test) -> Outcome {
        generate!(t, call = ERRANDS);
        let (stream, context) = (t.on_peer(Stream::new)?, Context::current()?);
        call(t.peer(), stream)?;
        check!(t, (current_device()?, Context::current()?) == (t.device(), context));
        Ok(())
    }
);

case!(
    /// Setting the current context does not deepen the stack: a pop then uncovers what was beneath the one it replaced.
    #[tags(parity, multigpu)]
    fn set_current_replaces(t: &Test) -> Outcome {
        let (own, other) = (Context::new(t.device())?, Context::new(t.peer())?);
        [own, other].into_iter().try_for_each(Context::push)?;
        own.make_current()?;
        check!(t, [Context::pop()?, Context::pop()?] == [own; 2]);
        Ok(())
    }
);

case!(
    /// Choosing a device again and again leaves the stack no deeper than choosing it once.
    #[tags(parity)]
    fn set_device_does_not_push(t: &Test) -> Outcome {
        let depth_after = |times: usize| {
            (0..times).try_for_each(|_| hipSetDevice(t.device()))?;
            Result::Ok((0..100).take_while(|_| Context::pop().is_ok()).count())
        };
        // The first count also empties whatever the thread began with.
        let (_, once, often) = (depth_after(1)?, depth_after(1)?, depth_after(20)?);
        hipSetDevice(t.device())?;
        check!(t, often == once);
        Ok(())
    }
);
