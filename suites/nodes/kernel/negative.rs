use crate::prelude::*;

type Mistake = (fn(&mut KernelParams, &Test), Error);

const MISTAKES: [Row<Mistake>; 10] = [
    row::<Mistake>("null_arguments", (|it, _| it.kernelParams = std::ptr::null(), Error::InvalidValue))
        .tags(&[Tag::core]),
    row("null_function", (|it, _| it.func = Ptr::NULL, Error::InvalidDeviceFunction)),
    row("empty_grid", (|it, _| it.gridDim.y = 0, Error::InvalidValue)),
    row("empty_block", (|it, _| it.blockDim.z = 0, Error::InvalidValue)),
    // In these three the number of threads along the axis wraps round to a small one.
    row("grid_overflows_in_x", (|it, _| it.gridDim.x = (1 << 31) + 1, Error::InvalidValue)),
    row("grid_overflows_in_y", (|it, _| (it.gridDim.y, it.blockDim.y) = ((1 << 31) + 1, 2), Error::InvalidValue)),
    row("grid_overflows_in_z", (|it, _| (it.gridDim.z, it.blockDim.z) = ((1 << 31) + 1, 2), Error::InvalidValue)),
    row("block_over_limit", (|it, t| it.blockDim.x = t.limits().max_block_threads + 1, Error::InvalidValue)),
    row(
        "block_volume_over_limit",
        (|it, t| it.blockDim = Dim3::new(t.limits().max_block_threads / 4, 2, 3), Error::InvalidValue),
    ),
    row(
        "shared_memory_over_limit",
        (|it, t| it.sharedMemBytes = t.limits().max_shared_bytes as u32 + 1, Error::InvalidValue),
    ),
];

case!(
    /// A launch that the device cannot make is refused, and the graph runs as before.
    #[tags(parity)]
    fn invalid_launch(t: &Test) -> Outcome {
        generate!(
            t,
            mistake = MISTAKES,
            entry = rows!(ENTRIES, add, set.tags(&[Tag::parity]), exec_set.tags(&[Tag::parity]))
        );
        let (data, (spoil, code)) = (Words::new(t)?, mistake);
        let mut invalid = data.step(2);
        spoil(&mut invalid, t);
        entry.refuses(t, &data.step(1), &invalid, code)?;
        data.check_steps(t, &[1])
    }
);

case!(
    /// An address that is no kernel's is refused.
    #[tags(hardening)]
    fn unknown_function(t: &Test) -> Outcome {
        let (data, stranger) = (Words::new(t)?, Memory::new(Place::Pageable, 4096)?);
        let (graph, invalid) =
            (Graph::chain([&data.step(1)])?.0, KernelParams { func: stranger.start(), ..data.step(2) });
        t.judge_any_refusal(|| graph.add(&invalid, &[]).map(drop))?;
        Ok(())
    }
);
