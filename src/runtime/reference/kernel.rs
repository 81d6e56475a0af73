//! Kernel launches.

use std::sync::Arc;

use super::c_args::{out, read};
use super::memory::{Allocations, OnDevice};
use super::node::{Operation, node_kind, operation};
use super::*;
use crate::kernels::{Kernel, twins};

#[derive(Clone)]
pub struct KernelCall {
    kernel: Kernel,
    device: usize,
    grid: Dim3,
    block: Dim3,
    shared_bytes: u32,
    /// Shared between clones, which never change it. The getter lends out its addresses.
    arguments: Arc<Arguments>,
}

struct Arguments {
    packed: Vec<u8>,
    addresses: Vec<Ptr>,
}

pub fn launch(params: KernelParams) -> Answer<Operation> {
    let kernel = Kernel::at(params.func).ok_or(Error::InvalidDeviceFunction)?;
    let (grid, block) = (params.gridDim, params.blockDim);
    valid(
        grid.to_array()
            .into_iter()
            .zip(block.to_array())
            .all(|(blocks, threads)| blocks.checked_mul(threads).is_some_and(|all| all > 0)),
    )?;
    valid(block.to_array().into_iter().fold(1, u32::saturating_mul) <= MAX_BLOCK_THREADS)?;
    valid(params.sharedMemBytes as usize <= MAX_SHARED_BYTES)?;
    valid(kernel.layout().is_empty() || !params.kernelParams.is_null())?;

    // SAFETY: the array is not null, so the caller has put an address in it for each argument.
    let values = unsafe { params.read_arguments(kernel) };
    let mut packed = vec![0; kernel.layout().last().map_or(0, |last| last.end)];
    for (place, value) in kernel.layout().iter().zip(values) {
        packed[place.clone()].copy_from_slice(&value);
    }
    let addresses = kernel.layout().iter().map(|place| Ptr::of(packed.as_ptr()) + place.start).collect();
    let arguments = Arc::new(Arguments { packed, addresses });
    Ok(Operation::Kernel(KernelCall {
        kernel,
        device: context::current(),
        grid,
        block,
        shared_bytes: params.sharedMemBytes,
        arguments,
    }))
}

impl KernelCall {
    fn params(&self) -> KernelParams {
        KernelParams {
            func: self.kernel.address(),
            gridDim: self.grid,
            blockDim: self.block,
            sharedMemBytes: self.shared_bytes,
            kernelParams: self.arguments.addresses.as_ptr(),
            extra: std::ptr::null(),
        }
    }

    pub fn run(&self, memory: &Allocations) -> std::result::Result<(), String> {
        let twin = twins::find(&self.kernel.name().to_string_lossy())
            .ok_or_else(|| format!("{:?} has no CPU twin", self.kernel))?;
        let (grid, block) = (self.grid.to_array(), self.block.to_array());
        let threads = std::array::from_fn(|axis| grid[axis] * block[axis]);
        twin(&twins::Launch {
            device: &OnDevice(memory, self.device),
            threads,
            block,
            arguments: &self.arguments.packed,
        })
    }
}

pub fn define(table: &mut Table) {
    node_kind!(table, hipGraphAddKernelNode, hipGraphKernelNodeSetParams, |model, params| read(params)
        .and_then(launch));
    table.hipGraphKernelNodeGetParams(|node, params| {
        with(|model| out(params)?.put(operation!(model, node, Kernel)?.params()))
    });
    table.hipLaunchKernel(|func, gridDim, blockDim, kernelParams, shared_bytes, stream| {
        let sharedMemBytes = shared_bytes.try_into().unwrap_or(u32::MAX);
        let params = KernelParams { func, gridDim, blockDim, kernelParams, sharedMemBytes, ..KernelParams::default() };
        with(|model| model.enqueue(stream, launch(params)?))
    });
}
