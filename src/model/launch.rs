//! The many ways to put a kernel into a stream.

use super::c_args::{read, read_list};
use super::kernel::launch;
use super::node::Operation;
use super::*;
use crate::kernels::{EXTRA_BUFFER, EXTRA_END, EXTRA_SIZE};

/// What `hipConfigureCall` and `hipSetupArgument` have gathered.
#[derive(Default)]
pub struct Configured {
    grid: Dim3,
    block: Dim3,
    shared: usize,
    stream: Stream,
    arguments: Vec<u8>,
}

const UNTIMED: [Event; 2] = [Event::NULL; 2];

fn params(func: Ptr, gridDim: Dim3, blockDim: Dim3, shared_bytes: usize, kernelParams: *const Ptr) -> KernelParams {
    let sharedMemBytes = shared_bytes.try_into().unwrap_or(u32::MAX);
    KernelParams { func, gridDim, blockDim, kernelParams, sharedMemBytes, ..KernelParams::default() }
}

/// # Safety
/// The arguments are where `params` says, for its kernel.
unsafe fn enqueue_cooperative(stream: Stream, params: KernelParams) -> Status {
    // SAFETY: the caller vouches for the arguments.
    unsafe { enqueue_with(stream, params, UNTIMED, &[LaunchAttribute::new(AttributeId::Cooperative, 1)]) }
}

/// # Safety
/// The arguments are where `params` says, for its kernel.
unsafe fn enqueue(stream: Stream, params: KernelParams, events: [Event; 2]) -> Status {
    // SAFETY: the caller vouches for the arguments.
    unsafe { enqueue_with(stream, params, events, &[]) }
}

/// # Safety
/// The arguments are where `params` says, for its kernel.
unsafe fn enqueue_with(
    stream: Stream,
    params: KernelParams,
    [start, stop]: [Event; 2],
    attributes: &[LaunchAttribute],
) -> Status {
    with(|model| {
        let record = |event: Event| (!event.is_null()).then_some(Operation::Record(event));
        // SAFETY: the caller vouches for the arguments.
        let mut kernel = unsafe { launch(model.current(), params) }?;
        if let Operation::Kernel(call) = &mut kernel {
            call.attributes = model.stream_attributes(stream)?.for_a_launch(attributes, params.gridDim)?;
        }
        let operations = [record(start), Some(kernel), record(stop)];
        operations.into_iter().flatten().try_for_each(|operation| model.enqueue(stream, operation))
    })
}

/// The grid that covers a number of threads.
fn grid(threads: [u32; 3], block: [u32; 3]) -> Dim3 {
    let [x, y, z] = std::array::from_fn(|axis| threads[axis].div_ceil(block[axis].max(1)));
    Dim3::new(x, y, z)
}

pub fn define(table: &mut Table) {
    from_modules(table);
    in_three_calls(table);

    // SAFETY: only the table calls these, and its callers vouch that each pointer is null or valid.
    unsafe {
        table.hipLaunchKernel(|kernel, grid, block, arguments, shared, stream| {
            enqueue(stream, params(kernel, grid, block, shared, arguments), UNTIMED)
        });
        table.hipLaunchCooperativeKernel(|kernel, grid, block, arguments, shared, stream| {
            enqueue_cooperative(stream, params(kernel, grid, block, shared as usize, arguments))
        });
        table.hipExtLaunchKernel(|kernel, grid, block, arguments, shared, stream, start, stop, _| {
            enqueue(stream, params(kernel, grid, block, shared, arguments), [start, stop])
        });
        table.hipLaunchKernelExC(|config, kernel, arguments| {
            let it = read(config)?;
            let params = params(kernel, it.gridDim, it.blockDim, it.dynamicSmemBytes, arguments);
            enqueue_with(it.stream, params, UNTIMED, &read_list(it.attrs, it.numAttrs as usize)?)
        });
        table.hipExtLaunchMultiKernelMultiDevice(|launches, count, _| {
            let one = |it: LaunchParams| {
                let is_default = [Stream::NULL, Stream::LEGACY, Stream::PER_THREAD].contains(&it.stream);
                binding::in_use(|model| model.doubt_if(is_default, answers::Doubt::DefaultStreamAmongMany));
                enqueue(it.stream, params(it.func, it.gridDim, it.blockDim, it.sharedMem, it.args), UNTIMED)
            };
            read_list(launches, count as usize)?.into_iter().try_for_each(one)
        });
    }
}

fn from_modules(table: &mut Table) {
    // SAFETY: only the table calls these, and its callers vouch that each pointer is null or valid.
    unsafe {
        table.hipModuleLaunchKernel(|function, x, y, z, bx, by, bz, shared, stream, arguments, extra| {
            let plain = params(Ptr(function.0), Dim3::new(x, y, z), Dim3::new(bx, by, bz), shared as usize, arguments);
            enqueue(stream, KernelParams { extra, ..plain }, UNTIMED)
        });
        table.hipModuleLaunchCooperativeKernel(|function, x, y, z, bx, by, bz, shared, stream, arguments| {
            enqueue_cooperative(
                stream,
                params(Ptr(function.0), Dim3::new(x, y, z), Dim3::new(bx, by, bz), shared as usize, arguments),
            )
        });
        table.hipExtModuleLaunchKernel(
            |function, x, y, z, bx, by, bz, shared, stream, arguments, extra, start, stop, _| {
                let plain =
                    params(Ptr(function.0), grid([x, y, z], [bx, by, bz]), Dim3::new(bx, by, bz), shared, arguments);
                enqueue(stream, KernelParams { extra, ..plain }, [start, stop])
            },
        );
        table.hipHccModuleLaunchKernel(
            |function, x, y, z, bx, by, bz, shared, stream, arguments, extra, start, stop| {
                let plain =
                    params(Ptr(function.0), grid([x, y, z], [bx, by, bz]), Dim3::new(bx, by, bz), shared, arguments);
                enqueue(stream, KernelParams { extra, ..plain }, [start, stop])
            },
        );
        table.hipDrvLaunchKernelEx(|config, function, arguments, extra| {
            let it = read(config)?;
            let (grid, block) =
                (Dim3::new(it.gridDimX, it.gridDimY, it.gridDimZ), Dim3::new(it.blockDimX, it.blockDimY, it.blockDimZ));
            let plain = params(Ptr(function.0), grid, block, it.sharedMemBytes as usize, arguments);
            enqueue_with(
                it.hStream,
                KernelParams { extra, ..plain },
                UNTIMED,
                &read_list(it.attrs, it.numAttrs as usize)?,
            )
        });
    }
}

fn in_three_calls(table: &mut Table) {
    table.hipConfigureCall(|grid, block, shared, stream| {
        binding::in_use(|model| {
            model.thread().configured = Configured { grid, block, shared, stream, arguments: Vec::new() }
        });
        Ok(())
    });

    // SAFETY: only the table calls these, and its callers vouch that each pointer is null or valid.
    unsafe {
        table.hipSetupArgument(|argument, bytes, offset| {
            let value: Vec<u8> = read_list(argument.as_raw(), bytes)?;
            binding::in_use(|model| {
                let arguments = &mut model.thread().configured.arguments;
                arguments.resize(arguments.len().max(offset + bytes), 0);
                arguments[offset..][..bytes].copy_from_slice(&value);
            });
            Ok(())
        });
        table.hipLaunchByPtr(|func| {
            let Configured { grid, block, shared, stream, arguments } =
                binding::in_use(|model| std::mem::take(&mut model.thread().configured));
            let size = arguments.len();
            let extra = [EXTRA_BUFFER, Ptr::of(arguments.as_ptr()), EXTRA_SIZE, Ptr::of(&size), EXTRA_END];
            enqueue(
                stream,
                KernelParams { extra: extra.as_ptr(), ..params(func, grid, block, shared, std::ptr::null()) },
                UNTIMED,
            )
        });
    }
}
