//! Kernel calls, modules and libraries.

use std::ffi::CString;

use super::attributes::Attributes;
use super::c_args::{out, read, read_list, read_text};
use super::memory::OnDevice;
use super::node::{Operation, node_kind, operation};
use super::*;
use crate::kernels::{EXTRA_BUFFER, EXTRA_END, EXTRA_SIZE, Kernel, twins};

pub const IMAGE: &[u8] = b"reference kernels";
/// A module's kernel is the compiled-in one, with this bit of its address set.
const FROM_A_MODULE: usize = 1;
const FROM_A_LIBRARY: usize = 2;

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

struct Arguments {
    packed: Vec<u8>,
    addresses: Vec<Ptr>,
}

/// # Safety
/// The arguments are where `params` says, for its kernel.
pub unsafe fn launch(device: usize, params: KernelParams) -> Answer<Operation> {
    let kernel =
        Kernel::at(Ptr(params.func.0 & !(FROM_A_MODULE | FROM_A_LIBRARY))).ok_or(Error::InvalidDeviceFunction)?;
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

impl State {
    /// # Safety
    /// `image` is null, or is as long as the model's own.
    unsafe fn load(&mut self, image: Ptr) -> Answer<usize> {
        // SAFETY: the caller vouches for it.
        demand(unsafe { read_list::<u8>(image.as_raw(), IMAGE.len()) }? == IMAGE, Error::InvalidImage)?;
        Ok(self.new_plain_handle())
    }

    /// The address of the compiled-in kernel of that name, if the module or the library is loaded.
    fn kernel_in(&self, loaded: usize, name: Answer<CString>) -> Answer<usize> {
        let name = demand(self.plain_handles.contains(&loaded), Error::InvalidHandle).and(name)?;
        Kernel::ALL.into_iter().find(|kernel| kernel.name() == &*name).map(|it| it.address().0).ok_or(Error::NotFound)
    }

    fn unload(&mut self, loaded: usize) -> Status {
        demand(self.plain_handles.remove(&loaded), Error::InvalidHandle)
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
    table.hipModuleUnload(|module| with(|model| model.unload(module.0)));
    table.hipLibraryUnload(|library| with(|model| model.unload(library.0)));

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
            with(|model| {
                let found = operation!(model, node, Kernel)?.params();
                model.doubt_if(found.func.0 & FROM_A_LIBRARY != 0, answers::Doubt::KernelOfALibrary);
                out(params)?.put(found)
            })
        });

        table.hipModuleLoadData(|module, image| with(|model| out(module)?.put(Module(model.load(image)?))));
        table.hipLibraryLoadData(|library, image, _, _, _, _, _, _| {
            with(|model| out(library)?.put(KernelLibrary(model.load(image)?)))
        });
        table.hipModuleGetFunction(|function, module, name| {
            with(|model| out(function)?.put(ModuleKernel(model.kernel_in(module.0, read_text(name))? | FROM_A_MODULE)))
        });
        table.hipLibraryGetKernel(|kernel, library, name| {
            with(|model| out(kernel)?.put(LibraryKernel(model.kernel_in(library.0, read_text(name))? | FROM_A_LIBRARY)))
        });
    }
}
