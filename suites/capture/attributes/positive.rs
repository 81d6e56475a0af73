use crate::prelude::*;

case!(
    /// A launch takes each attribute that is valid for launches. Captured, it has that as its node's attribute.
    #[tags(parity)]
    #[since(7, 0)]
    fn of_a_launch(t: &Test) -> Outcome {
        generate!(t, call = ATTRIBUTED_LAUNCHES, attribute = LAUNCH_ATTRIBUTES);
        let (data, attribute, stream) = (Words::new(t)?, attribute(t)?, Stream::new()?);
        let launch = Launch::new(t, data.step(1))?;
        section!(t, plain, {
            call(launch, &attribute, stream)?;
            stream.synchronize()?;
        });
        section!(t, captured, {
            let graph = stream.capture(|stream| call(launch, &attribute, stream))?;
            require!(t, graph.node_types()? == [NodeType::Kernel]);
            check!(t, attribute.is_in(graph.nodes()?[0].attribute(attribute.id)?));
            graph.run()?;
        });
        data.check_steps(t, &[1])
    }
);

case!(
    /// A stream takes each attribute that is valid for streams, and a kernel that is captured in it then has that.
    #[tags(parity)]
    #[since(7, 1)]
    fn of_a_stream(t: &Test) -> Outcome {
        generate!(t, attribute = rows!(LAUNCH_ATTRIBUTES, window, priority, domain, domain_map));
        let (data, attribute, stream) = (Words::new(t)?, attribute(t)?, Stream::new()?);
        hipStreamSetAttribute(stream, attribute.id, &attribute.val)?;
        check!(t, attribute.is_in(output(|value| hipStreamGetAttribute(stream, attribute.id, value))?));
        let graph = stream.capture(|stream| data.step(1).enqueue(stream))?;
        check!(t, attribute.is_in(graph.nodes()?[0].attribute(attribute.id)?));
        graph.run()?;
        data.check_steps(t, &[1])
    }
);

case!(
    /// A launch's own priority goes before its stream's.
    #[tags(parity)]
    #[since(7, 0)]
    fn launch_overrides_its_stream(t: &Test) -> Outcome {
        let (launch, least) = (Launch::new(t, Kernel::Nothing.with(&[]))?, Stream::priorities()?.0);
        let attrs = &LaunchAttribute::new(AttributeId::Priority, least);
        let graph = urgent_stream()?.capture(|stream| {
            hipLaunchKernelExC(&LaunchConfig { attrs, numAttrs: 1, ..launch.config(stream) }, launch.params.func, NULL)
        })?;
        check!(t, graph.nodes()?[0].attribute::<i32>(AttributeId::Priority)? == least);
        Ok(())
    }
);

case!(
    /// A stream's way of waiting can be set, read and copied, on NVIDIA in a capture too. A wait still covers a launch.
    #[tags(parity)]
    #[since(7, 1)]
    fn synchronization_policy(t: &Test) -> Outcome {
        generate!(t, policy = [SyncPolicy::Spin, SyncPolicy::Yield, SyncPolicy::BlockingSync]);
        let (data, stream, other) = (Words::new(t)?, Stream::new()?, Stream::new()?);
        let (id, value) = (AttributeId::SynchronizationPolicy, AttributeValue::new(policy));
        let policy_of = |stream: Stream| output::<AttributeValue>(|it| hipStreamGetAttribute(stream, id, it));
        let mut graph = Graph::chain([&delay()?, &data.step(1)])?.0;
        section!(t, set, {
            hipStreamSetAttribute(stream, id, &value)?;
        });
        section!(t, copied, since(7, 2), {
            hipStreamSetAttribute(other, id, &value)?;
            hipStreamCopyAttributes(stream, other)?;
        });
        section!(t, in_a_capture, tags(nvidia), {
            stream.begin_capture(CaptureMode::Global)?;
            data.step(1).enqueue(stream)?;
            hipStreamSetAttribute(stream, id, &value)?;
            check!(t, policy_of(stream)?.member::<SyncPolicy>() == policy);
            graph = stream.end_capture()?;
        });
        check!(t, policy_of(stream)?.member::<SyncPolicy>() == policy);
        graph.instantiate()?.run_in(stream)?;
        data.check_steps(t, &[1])
    }
);

case!(
    /// A stream with a mask of compute units captures, forks and launches as any other, and keeps its mask.
    #[tags(core, amd)]
    fn masked_stream(t: &Test) -> Outcome {
        let (data, masked) = (Words::new(t)?, Stream::with_mask(0b11)?);
        let [mut origin, mut fork, mut launcher] = [Stream::new()?, Stream::new()?, Stream::new()?];
        section!(t, begins, {
            origin = masked;
        });
        section!(t, is_a_fork, {
            fork = masked;
        });
        section!(t, launches, {
            launcher = masked;
        });
        let graph = origin.capture(|origin| {
            data.step(1).enqueue(origin)?;
            fork.follow(origin)?;
            data.step(2).enqueue(fork)?;
            origin.follow(fork)
        })?;
        data.check_steps(t, &[])?;
        graph.instantiate()?.run_in(launcher)?;
        check!(t, output::<[u32; 32]>(|mask| hipExtStreamGetCUMask(masked, 32, mask))?[0] == 0b11);
        data.check_steps(t, &[1, 2])
    }
);
