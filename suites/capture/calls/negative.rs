use crate::prelude::*;

fn recorded_calls() -> Vec<StreamCall> {
    plain_forms(&stream_calls()).into_iter().filter(|call| call.in_capture == InCapture::Recorded).collect()
}

case!(
    /// A capture that has been invalidated takes no more work, and does not run it either.
    #[tags(parity)]
    fn after_invalidation(t: &Test) -> Outcome {
        generate!(t, call = recorded_calls());
        let (job, stream) = (call.job(t, Scene::AWKWARD)?, Stream::new()?);
        stream.begin_capture(CaptureMode::Relaxed)?;
        refused!(t, stream.synchronize(), StreamCaptureUnsupported);
        refused!(t, job.enqueue(stream), StreamCaptureInvalidated);
        refused!(t, stream.end_capture(), StreamCaptureInvalidated);
        stream.destroy()?;
        synchronize_device()?;
        job.check(t, false)
    }
);

type Mistake = (fn(&Buffer, Stream) -> Result, Error);

/// A valid copy from one half of the buffer to the other.
fn halves(it: &Buffer) -> Copy3D {
    Copy1D { dst: it.ptr() + 32, bytes: 32, ..it.copy_from(it) }.into()
}

fn copy_rows(dst: Ptr, src: Ptr, kind: MemcpyKind, stream: Stream) -> Result {
    call!(hipMemcpy2DAsync(dst, 16, src, 16, 16, 2, kind, stream))
}

fn to_symbol(it: &Buffer, symbol: Ptr, offset: usize, stream: Stream) -> Result {
    call!(hipMemcpyToSymbolAsync(symbol, it.ptr(), 8, offset, MemcpyKind::DeviceToDevice, stream))
}

fn from_symbol(it: &Buffer, symbol: Ptr, offset: usize, stream: Stream) -> Result {
    call!(hipMemcpyFromSymbolAsync(it.ptr(), symbol, 8, offset, MemcpyKind::DeviceToDevice, stream))
}

const INVALID: Error = Error::InvalidValue;
const MISDIRECTED: Error = Error::InvalidMemcpyDirection;

const MISTAKES: [Row<Mistake>; 15] = [
    row(
        "copy_of_unknown_kind",
        (
            |it, stream| {
                Copy1D { dst: it.ptr() + 32, bytes: 32, kind: MemcpyKind(9), ..it.copy_from(it) }.enqueue(stream)
            },
            MISDIRECTED,
        ),
    ),
    row("rows_to_null", (|it, stream| copy_rows(Ptr::NULL, it.ptr(), MemcpyKind::DeviceToDevice, stream), INVALID)),
    row("rows_from_null", (|it, stream| copy_rows(it.ptr(), Ptr::NULL, MemcpyKind::DeviceToDevice, stream), INVALID)),
    row("rows_of_unknown_kind", (|it, stream| copy_rows(it.ptr() + 32, it.ptr(), MemcpyKind(9), stream), MISDIRECTED)),
    row(
        "box_without_a_source",
        (|it, stream| Copy3D { srcPtr: PitchedPtr::default(), ..halves(it) }.enqueue(stream), INVALID),
    ),
    row(
        "box_of_unknown_kind",
        (|it, stream| Copy3D { kind: MemcpyKind(9), ..halves(it) }.enqueue(stream), MISDIRECTED),
    ),
    row("to_an_unknown_symbol", (|it, stream| to_symbol(it, Ptr::of(it), 0, stream), Error::InvalidSymbol)),
    row("from_an_unknown_symbol", (|it, stream| from_symbol(it, Ptr::of(it), 0, stream), Error::InvalidSymbol)),
    row(
        "to_beyond_a_symbol",
        (|it, stream| to_symbol(it, Symbol::Global.address(), Symbol::BYTES - 4, stream), INVALID),
    ),
    row(
        "from_beyond_a_symbol",
        (|it, stream| from_symbol(it, Symbol::Global.address(), Symbol::BYTES - 4, stream), INVALID),
    ),
    row("memset_wider_than_its_pitch", (|it, stream| call!(hipMemset2DAsync(it.ptr(), 8, 7, 16, 2, stream)), INVALID)),
    row(
        "copy_from_null",
        (|it, stream| Copy1D { src: Ptr::NULL, ..it.copy_from(it) }.enqueue(stream), Error::InvalidValue),
    ),
    row(
        "pitch_below_width",
        (
            |it, stream| {
                call!(hipMemcpy2DAsync(it.ptr(), 8, it.ptr() + 32, 16, 16, 2, MemcpyKind::DeviceToDevice, stream))
            },
            Error::InvalidPitchValue,
        ),
    ),
    row(
        "to_symbol_outward",
        (
            |it, stream| {
                call!(hipMemcpyToSymbolAsync(
                    Symbol::Global.address(),
                    it.ptr(),
                    8,
                    0,
                    MemcpyKind::DeviceToHost,
                    stream
                ))
            },
            Error::InvalidMemcpyDirection,
        ),
    ),
    row(
        "from_symbol_inward",
        (
            |it, stream| {
                call!(hipMemcpyFromSymbolAsync(
                    it.ptr(),
                    Symbol::Global.address(),
                    8,
                    0,
                    MemcpyKind::HostToDevice,
                    stream
                ))
            },
            Error::InvalidMemcpyDirection,
        ),
    ),
];

#[track_caller]
fn check_refused_alike(t: &Test, code: Error, call: impl Fn(Stream) -> Result) -> Outcome {
    let stream = Stream::new()?;
    refused!(t, call(stream), code = code);
    stream.begin_capture(CaptureMode::Global)?;
    info!(t, "the stream capturing");
    refused!(t, call(stream), code = code);
    Ok(())
}

case!(
    /// A call that is refused outside a capture is refused in the same way in one.
    #[tags(parity)]
    fn invalid_work(t: &Test) -> Outcome {
        generate!(t, mistake = MISTAKES);
        let buffer = Buffer::device(t, 64)?;
        check_refused_alike(t, mistake.1, |stream| mistake.0(&buffer, stream))
    }
);

/// It is given an array of one row of 64 bytes, host memory, and how many bytes to copy.
type ArrayCall = fn(Array, Ptr, usize, Stream) -> Result;

const ARRAY_CALLS: [Row<ArrayCall>; 4] = [
    row("to_rows", |array, host, bytes, stream| {
        call!(hipMemcpy2DToArrayAsync(array, 0, 0, host, bytes, bytes, 1, MemcpyKind::HostToDevice, stream))
    }),
    row("from_rows", |array, host, bytes, stream| {
        call!(hipMemcpy2DFromArrayAsync(host, bytes, array, 0, 0, bytes, 1, MemcpyKind::DeviceToHost, stream))
    }),
    row("to_a_line", |array, host, bytes, stream| call!(hipMemcpyHtoAAsync(array, 0, host, bytes, stream))),
    row("from_a_line", |array, host, bytes, stream| call!(hipMemcpyAtoHAsync(host, array, 0, bytes, stream))),
];

case!(
    /// So is a copy that is too wide for its array, or has no other end.
    #[tags(parity)]
    #[needs(Arrays)]
    fn invalid_array_copy(t: &Test) -> Outcome {
        generate!(t, call = ARRAY_CALLS);
        let (array, buffer) = (Picture::new(t, 64, 1)?.array, Buffer::new(t, Place::Pinned, 128)?);
        let (mut host, mut bytes, stream) = (buffer.ptr(), 64, Stream::new()?);
        call(array, host, bytes, stream)?;
        stream.synchronize()?;
        section!(t, too_wide, {
            bytes += 4;
        });
        section!(t, null_buffer, {
            host = Ptr::NULL;
        });
        check_refused_alike(t, INVALID, |stream| call(array, host, bytes, stream))
    }
);

type Excess = fn(&mut KernelParams, &Test);

const EXCESSES: [Row<Excess>; 4] = [
    row("block", |it, t| it.blockDim.x = t.limits().max_block_threads + 1),
    row("grid_in_y", |it, _| (it.gridDim.y, it.blockDim.y) = (1 << 31, 4)),
    row("grid_in_z", |it, _| (it.gridDim.z, it.blockDim.z) = (1 << 31, 4)),
    row("shared_memory", |it, _| it.sharedMemBytes = 1 << 24),
];

case!(
    /// A capture refuses a module's kernel that is too large for the device.
    #[tags(parity)]
    fn oversized_module_launch(t: &Test) -> Outcome {
        generate!(t, excess = EXCESSES);
        let (mut params, stream) = (Kernel::Nothing.with(&[]).in_module(t.module()?)?, Stream::new()?);
        let launch = |it: KernelParams| {
            let ([x, y, z], [bx, by, bz]) = (it.gridDim.to_array(), it.blockDim.to_array());
            hipModuleLaunchKernel(ModuleKernel(it.func.0), x, y, z, bx, by, bz, it.sharedMemBytes, stream, NULL, NULL)
        };
        stream.begin_capture(CaptureMode::Global)?;
        launch(params)?;
        excess(&mut params, t);
        refused!(t, launch(params), InvalidValue);
        Ok(())
    }
);

case!(
    /// A capture cannot free memory that no graph allocated.
    #[tags(parity)]
    fn free_of_plain_memory(t: &Test) -> Outcome {
        let (memory, stream) = (Memory::pooled(64)?, Stream::new()?);
        stream.begin_capture(CaptureMode::Global)?;
        refused!(t, hipFreeAsync(memory.start(), stream), InvalidValue);
        Ok(())
    }
);
