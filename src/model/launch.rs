//! The many ways to put a kernel into a stream.

use super::c_args::{read, read_list};
use super::kernel::launch;
use super::node::Operation;
use super::*;
use crate::kernels::{EXTRA_BUFFER, EXTRA_END, EXTRA_SIZE};

/// What `hipConfigureCall` and `hipSetupArgument` have gathered.
#[derive(Default)]
struct Configured {
    params: KernelParams,
    stream: Stream,
    arguments: Vec<u8>,
}

thread_local! {
    static CONFIGURED: RefCell<Configured> = RefCell::default();
}

fn params(func: Ptr, gridDim: Dim3, blockDim: Dim3, shared_bytes: usize, kernelParams: *const Ptr) -> KernelParams {
    let sharedMemBytes = shared_bytes.try_into().unwrap_or(u32::MAX);
    KernelParams { func, gridDim, blockDim, kernelParams, sharedMemBytes, ..KernelParams::default() }
}

fn enqueue(stream: Stream, params: KernelParams) -> Status {
    enqueue_timed(stream, params, [Event::NULL; 2])
}

fn enqueue_timed(stream: Stream, params: KernelParams, [start, stop]: [Event; 2]) -> Status {
    with(|model| {
        let record = |event: Event| (!event.is_null()).then_some(Operation::Record(event));
        let operations = [record(start), Some(launch(params)?), record(stop)];
        operations.into_iter().flatten().try_for_each(|operation| model.enqueue(stream, operation))
    })
}

/// The grid that covers a number of threads.
fn grid(threads: [u32; 3], block: [u32; 3]) -> Dim3 {
    let [x, y, z] = std::array::from_fn(|axis| threads[axis].div_ceil(block[axis].max(1)));
    Dim3::new(x, y, z)
}

pub fn define(table: &mut Table) {
    table.hipLaunchKernel(|kernel, grid, block, arguments, shared, stream| {
        enqueue(stream, params(kernel, grid, block, shared, arguments))
    });
    table.hipLaunchCooperativeKernel(|kernel, grid, block, arguments, shared, stream| {
        enqueue(stream, params(kernel, grid, block, shared as usize, arguments))
    });
    table.hipExtLaunchKernel(|kernel, grid, block, arguments, shared, stream, start, stop, _| {
        enqueue_timed(stream, params(kernel, grid, block, shared, arguments), [start, stop])
    });
    table.hipLaunchKernelExC(|config, kernel, arguments| {
        let it = read(config)?;
        enqueue(it.stream, params(kernel, it.gridDim, it.blockDim, it.dynamicSmemBytes, arguments))
    });
    table.hipExtLaunchMultiKernelMultiDevice(|launches, count, _| {
        let one =
            |it: LaunchParams| enqueue(it.stream, params(it.func, it.gridDim, it.blockDim, it.sharedMem, it.args));
        read_list(launches, count as usize)?.into_iter().try_for_each(one)
    });
    from_modules(table);
    in_three_calls(table);
}

fn from_modules(table: &mut Table) {
    table.hipModuleLaunchKernel(|function, x, y, z, bx, by, bz, shared, stream, arguments, extra| {
        let plain = params(Ptr(function.0), Dim3::new(x, y, z), Dim3::new(bx, by, bz), shared as usize, arguments);
        enqueue(stream, KernelParams { extra, ..plain })
    });
    table.hipModuleLaunchCooperativeKernel(|function, x, y, z, bx, by, bz, shared, stream, arguments| {
        enqueue(stream, params(Ptr(function.0), Dim3::new(x, y, z), Dim3::new(bx, by, bz), shared as usize, arguments))
    });
    table.hipExtModuleLaunchKernel(
        |function, x, y, z, bx, by, bz, shared, stream, arguments, extra, start, stop, _| {
            let plain =
                params(Ptr(function.0), grid([x, y, z], [bx, by, bz]), Dim3::new(bx, by, bz), shared, arguments);
            enqueue_timed(stream, KernelParams { extra, ..plain }, [start, stop])
        },
    );
    table.hipHccModuleLaunchKernel(|function, x, y, z, bx, by, bz, shared, stream, arguments, extra, start, stop| {
        let plain = params(Ptr(function.0), grid([x, y, z], [bx, by, bz]), Dim3::new(bx, by, bz), shared, arguments);
        enqueue_timed(stream, KernelParams { extra, ..plain }, [start, stop])
    });
    table.hipDrvLaunchKernelEx(|config, function, arguments, extra| {
        let it = read(config)?;
        let plain = params(Ptr(function.0), it._grid, it._block, it.sharedMemBytes as usize, arguments);
        enqueue(it.hStream, KernelParams { extra, ..plain })
    });
}

fn in_three_calls(table: &mut Table) {
    table.hipConfigureCall(|grid, block, shared, stream| {
        let params = params(Ptr::NULL, grid, block, shared, std::ptr::null());
        CONFIGURED.set(Configured { params, stream, arguments: Vec::new() });
        Ok(())
    });
    table.hipSetupArgument(|argument, bytes, offset| {
        let value: Vec<u8> = read_list(argument.as_raw(), bytes)?;
        CONFIGURED.with_borrow_mut(|Configured { arguments, .. }| {
            arguments.resize(arguments.len().max(offset + bytes), 0);
            arguments[offset..][..bytes].copy_from_slice(&value);
        });
        Ok(())
    });
    table.hipLaunchByPtr(|func| {
        let Configured { params, stream, arguments } = CONFIGURED.take();
        let size = arguments.len();
        let extra = [EXTRA_BUFFER, Ptr::of(arguments.as_ptr()), EXTRA_SIZE, Ptr::of(&size), EXTRA_END];
        enqueue(stream, KernelParams { func, extra: extra.as_ptr(), ..params })
    });
}
