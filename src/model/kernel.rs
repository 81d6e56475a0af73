//! Kernel calls, their attributes, and modules.

use super::c_args::{out, read, read_list, read_text};
use super::memory::OnDevice;
use super::node::{Operation, node_kind, operation};
use super::*;
use crate::kernels::{EXTRA_BUFFER, EXTRA_END, EXTRA_SIZE, Kernel, twins};

pub const IMAGE: &[u8] = b"reference kernels";
/// A module's kernel is the compiled-in one, with this bit of its address set.
const FROM_A_MODULE: usize = 1;

#[derive(Clone)]
pub struct KernelCall {
    pub kernel: Kernel,
    handle: Ptr,
    pub device: usize,
    pub attributes: Attributes,
    grid: Dim3,
    block: Dim3,
    shared_bytes: u32,
    /// Shared between clones, which never change it. The getter lends out its addresses.
    arguments: Arc<Arguments>,
}

#[derive(Clone, Copy, Default)]
pub struct Attributes {
    window: AccessWindow,
    pub cooperative: i32,
    pub priority: i32,
}

struct Arguments {
    packed: Vec<u8>,
    addresses: Vec<Ptr>,
}

/// # Safety
/// The arguments are where `params` says, for its kernel.
pub unsafe fn launch(device: usize, params: KernelParams) -> Answer<Operation> {
    let kernel = Kernel::at(Ptr(params.func.0 & !FROM_A_MODULE)).ok_or(Error::InvalidDeviceFunction)?;
    let (grid, block) = (params.gridDim, params.blockDim);
    valid(
        grid.to_array()
            .into_iter()
            .zip(block.to_array())
            .all(|(blocks, threads)| blocks.checked_mul(threads).is_some_and(|all| all > 0)),
    )?;
    valid(block.to_array().into_iter().fold(1, u32::saturating_mul) <= MAX_BLOCK_THREADS)?;
    valid(params.sharedMemBytes as usize <= MAX_SHARED_BYTES)?;
    // SAFETY: the caller vouches for the arguments.
    let packed = unsafe { packed_arguments(kernel, &params) }?;
    let addresses = kernel.layout().iter().map(|place| Ptr::of(packed.as_ptr()) + place.start).collect();
    let arguments = Arc::new(Arguments { packed, addresses });
    Ok(Operation::Kernel(KernelCall {
        kernel,
        handle: params.func,
        device,
        attributes: Attributes::default(),
        grid,
        block,
        shared_bytes: params.sharedMemBytes,
        arguments,
    }))
}

/// # Safety
/// The arguments are where `params` says, for its kernel.
unsafe fn packed_arguments(kernel: Kernel, params: &KernelParams) -> Answer<Vec<u8>> {
    if params.extra.is_null() {
        valid(kernel.layout().is_empty() || !params.kernelParams.is_null())?;
        // SAFETY: the array is not null, so the caller has put an address in it for each argument.
        return Ok(kernel.pack(&unsafe { params.read_arguments(kernel) }));
    }
    // SAFETY: the caller vouches for the list.
    let list = unsafe { read_list(params.extra, 5) }?;
    valid(params.kernelParams.is_null() && [list[0], list[2], list[4]] == [EXTRA_BUFFER, EXTRA_SIZE, EXTRA_END])?;
    let bytes = kernel.pack(&[]).len();
    // SAFETY: the caller vouches for the size, and the block has that many bytes.
    unsafe { valid(read::<usize>(list[3].as_raw())? >= bytes).and_then(|()| read_list(list[1].as_raw(), bytes)) }
}

impl Attributes {
    fn get(&self, id: AttributeId) -> Answer<AttributeValue> {
        match id {
            AttributeId::AccessPolicyWindow => Ok(AttributeValue::new(self.window)),
            AttributeId::Cooperative => Ok(AttributeValue::new(self.cooperative)),
            AttributeId::Priority => Ok(AttributeValue::new(self.priority)),
            _ => Err(Error::InvalidValue),
        }
    }

    fn set(&mut self, id: AttributeId, value: AttributeValue) -> Status {
        let (window, number): (AccessWindow, i32) = (value.member(), value.member());
        let window_is_sound = window.num_bytes <= MAX_ACCESS_WINDOW
            && (0.0..=1.0).contains(&window.hitRatio)
            && window.missProp != AccessProperty::Persisting;
        match id {
            AttributeId::AccessPolicyWindow if window_is_sound => self.window = window,
            AttributeId::Cooperative => self.cooperative = number,
            AttributeId::Priority if (PRIORITIES.1..=PRIORITIES.0).contains(&number) => self.priority = number,
            _ => return Err(Error::InvalidValue),
        }
        Ok(())
    }
}

impl State {
    fn attributes(&mut self, node: Node) -> Answer<&mut Attributes> {
        match &mut self.node_mut(node)?.operation {
            Operation::Kernel(call) => Ok(&mut call.attributes),
            _ => Err(Error::InvalidValue),
        }
    }
}

impl KernelCall {
    /// Where it notes its start and its end, if it does.
    pub fn stamp(&self) -> Option<Ptr> {
        let is_stamped = matches!(self.kernel, Kernel::Stamp | Kernel::Mix);
        is_stamped.then(|| Ptr(twins::little_endian(&self.arguments.packed[self.kernel.layout()[1].clone()])))
    }

    fn params(&self) -> KernelParams {
        KernelParams {
            func: self.handle,
            gridDim: self.grid,
            blockDim: self.block,
            sharedMemBytes: self.shared_bytes,
            kernelParams: self.arguments.addresses.as_ptr(),
            extra: std::ptr::null(),
        }
    }

    pub fn run(&self, model: &State) -> Complaint {
        let twin = twins::find(&self.kernel.name().to_string_lossy())
            .ok_or_else(|| format!("{:?} has no CPU twin", self.kernel))?;
        let (grid, block) = (self.grid.to_array(), self.block.to_array());
        let threads = std::array::from_fn(|axis| grid[axis] * block[axis]);
        twin(&twins::Launch {
            device: &OnDevice(model, self.device),
            threads,
            block,
            shared_bytes: self.shared_bytes,
            is_cooperative: self.attributes.cooperative != 0,
            arguments: &self.arguments.packed,
        })
    }
}

pub fn define(table: &mut Table) {
    table.hipGraphKernelNodeCopyAttributes(|from, to| {
        with(|model| model.attributes(from).copied().and_then(|copy| model.attributes(to).map(|to| *to = copy)))
    });
    table.hipModuleUnload(|module| with(|model| demand(model.plain_handles.remove(&module.0), Error::InvalidHandle)));

    // SAFETY: only the table calls these, and its callers vouch that each pointer is null or valid.
    unsafe {
        node_kind!(
            table,
            hipGraphAddKernelNode,
            hipGraphKernelNodeSetParams,
            hipGraphExecKernelNodeSetParams,
            |model, params| read(params).and_then(|params| launch(model.current(), params))
        );
        table.hipGraphKernelNodeGetParams(|node, params| {
            with(|model| out(params)?.put(operation!(model, node, Kernel)?.params()))
        });
        table.hipGraphKernelNodeGetAttribute(|node, id, value| {
            with(|model| out(value)?.put(model.attributes(node)?.get(id)?))
        });
        table.hipGraphKernelNodeSetAttribute(|node, id, value| {
            with(|model| model.attributes(node)?.set(id, read(value)?))
        });

        table.hipModuleLoadData(|module, image| {
            with(|model| {
                demand(read_list::<u8>(image.as_raw(), IMAGE.len())? == IMAGE, Error::InvalidImage)?;
                out(module)?.put(Module(model.new_plain_handle()))
            })
        });
        table.hipModuleGetFunction(|function, module, name| {
            with(|model| {
                let name =
                    demand(model.plain_handles.contains(&module.0), Error::InvalidHandle).and(read_text(name))?;
                let kernel = Kernel::ALL.into_iter().find(|kernel| kernel.name() == &*name).ok_or(Error::NotFound)?;
                out(function)?.put(ModuleKernel(kernel.address().0 | FROM_A_MODULE))
            })
        });
    }
}
