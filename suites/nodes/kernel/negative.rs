use crate::case::prelude::*;

type Mistake = (fn(&mut KernelParams, &Test), Error);

const MISTAKES: [Row<Mistake>; 6] = [
    row::<Mistake>("null_arguments", (|it, _| it.kernelParams = std::ptr::null(), Error::InvalidValue))
        .tags(&[Tag::core]),
    row("null_function", (|it, _| it.func = Ptr::NULL, Error::InvalidDeviceFunction)),
    row("empty_grid", (|it, _| it.gridDim.y = 0, Error::InvalidValue)),
    row("empty_block", (|it, _| it.blockDim.z = 0, Error::InvalidValue)),
    row("block_over_limit", (|it, t| it.blockDim.x = t.limits().max_block_threads + 1, Error::InvalidValue)),
    row(
        "shared_memory_over_limit",
        (|it, t| it.sharedMemBytes = t.limits().max_shared_bytes as u32 + 1, Error::InvalidValue),
    ),
];

case!(
    /// A launch that the device cannot make is refused, and the graph runs as before.
    #[tags(parity)]
    fn invalid_launch(t: &Test) -> Outcome {
        generate!(t, mistake = MISTAKES);
        let (data, (spoil, code)) = (Words::new(t)?, mistake);
        let (graph, [node]) = Graph::chain([&data.step(1)])?;
        let mut invalid = data.step(2);
        spoil(&mut invalid, t);
        section!(t, add, {
            refused!(t, graph.add(&invalid, &[node]), code = code);
        });
        section!(t, set, tags(parity), {
            refused!(t, invalid.set(node), code = code);
        });
        t.stop_if_failed()?;
        graph.run()?;
        data.check_steps(t, &[1])
    }
);

case!(
    /// The adder, the getter and the setter each need their node and their parameters.
    #[tags(core)]
    fn nulls(t: &Test) -> Outcome {
        let params = Words::new(t)?.step(1);
        let (graph, [node]) = Graph::chain([&params])?;
        params.set(node)?;
        node.kernel_params()?;
        section!(t, add_params, {
            refused!(t, hipGraphAddKernelNode(&mut Node::default(), graph, NULL, 0, NULL), InvalidValue);
        });
        section!(t, get_node, {
            refused!(t, Node::NULL.kernel_params(), InvalidValue);
        });
        section!(t, get_params, {
            refused!(t, hipGraphKernelNodeGetParams(node, NULL), InvalidValue);
        });
        section!(t, set_node, {
            refused!(t, params.set(Node::NULL), InvalidValue);
        });
        section!(t, set_params, {
            refused!(t, hipGraphKernelNodeSetParams(node, NULL), InvalidValue);
        });
        check!(t, graph.nodes()? == [node]);
        Ok(())
    }
);

case!(
    /// The getter and the setter refuse a node of another kind.
    #[tags(parity)]
    fn wrong_kind(t: &Test) -> Outcome {
        let (params, node) = (Words::new(t)?.step(1), MEMSET.node(t)?);
        let before = node.memset_params()?;
        section!(t, get, {
            refused!(t, node.kernel_params(), InvalidValue);
        });
        section!(t, set, {
            refused!(t, params.set(node), InvalidValue);
        });
        check!(t, node.memset_params()? == before);
        Ok(())
    }
);
