//! The test kernels: their source, their CPU twins, and their arguments.

pub mod shadow;
pub mod twins;

use std::ffi::CStr;
use std::ops::Range;
use std::sync::atomic::{AtomicU8, AtomicU64};

use crate::hip::calls::{hipLibraryGetKernel, hipModuleGetFunction};
use crate::hip::{self, Dim3, KernelLibrary, KernelParams, LibraryKernel, Module, ModuleKernel, Plain, Ptr, ledger};

/// The keys in AMD's `extra` list.
pub const EXTRA_BUFFER: Ptr = Ptr(1);
pub const EXTRA_SIZE: Ptr = Ptr(2);
pub const EXTRA_END: Ptr = Ptr(3);

pub const SOURCE: &str = include_str!("kernels.hip");

/// Declares each kernel with its name, and where each argument lies when all are packed at their natural alignment.
macro_rules! kernels {
    ($($kernel:ident = $name:literal [$($place:expr),*];)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Kernel {
            $($kernel,)*
        }

        impl Kernel {
            pub const ALL: [Self; [$($name),*].len()] = [$(Self::$kernel),*];

            pub fn name(self) -> &'static CStr {
                [$($name),*][self as usize]
            }

            pub fn layout(self) -> &'static [Range<usize>] {
                match self {
                    $(Self::$kernel => &[$($place),*],)*
                }
            }
        }
    };
}

kernels! {
    Nothing = c"cts_nothing" [];
    Affine = c"cts_affine" [0..8, 8..12, 12..16, 16..20];
    Geometry = c"cts_geometry" [0..8];
    Echo = c"cts_echo" [0..1, 8..16, 16..18, 24..32, 32..68, 68..69];
    Stamp = c"cts_stamp" [0..8, 8..16, 16..20, 24..32];
    MixSymbols = c"cts_mix_symbols" [];
    Fold = c"cts_fold" [0..8, 8..16, 16..20];
    Bulk = c"cts_bulk" [0..8, 8..8 + 4 * twins::BULK_WORDS];
    Shared = c"cts_shared" [0..8, 8..12];
    Mix = c"cts_mix" [0..8, 8..16, 16..24, 24..32, 32..36, 36..40, 40..48];
    Matmul = c"cts_matmul" [0..8, 8..16, 16..24, 24..28, 28..32, 32..36, 36..40];
    Axpby = c"cts_axpby" [0..8, 8..16, 16..20, 20..24, 24..28];
    Relu = c"cts_relu" [0..8, 8..16, 16..20];
    BatchNorm = c"cts_batch_norm" [0..8, 8..16, 16..24, 24..32, 32..36, 36..40, 40..44];
    Allocate = c"cts_allocate" [0..8, 8..12];
    Print = c"cts_print" [0..8, 8..12];
    Spill = c"cts_spill" [0..8, 8..12];
    Cooperate = c"cts_cooperate" [0..8, 8..12];
}

/// A device variable of [`Symbol::BYTES`] bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symbol {
    Global,
    Constant,
}

/// A runtime knows a kernel or a variable by the address of something on the host. These are those things.
static KERNEL_STUBS: [AtomicU64; Kernel::ALL.len()] = [const { AtomicU64::new(0) }; _];
static SYMBOL_SHADOWS: [[AtomicU64; Symbol::BYTES / 8]; Symbol::ALL.len()] =
    [const { [const { AtomicU64::new(0) }; _] }; _];

impl Kernel {
    /// The arguments in one block, as the device takes them.
    pub fn pack(self, arguments: &[Vec<u8>]) -> Vec<u8> {
        let mut block = vec![0; self.layout().last().map_or(0, |last| last.end)];
        for (place, argument) in self.layout().iter().zip(arguments) {
            block[place.clone()].copy_from_slice(argument);
        }
        block
    }

    pub fn address(self) -> Ptr {
        Ptr::of(&KERNEL_STUBS[self as usize])
    }

    pub fn at(address: Ptr) -> Option<Self> {
        Self::ALL.into_iter().find(|kernel| kernel.address() == address)
    }

    /// A launch of one thread. The arguments are copied, and the copies live until the leaf ends.
    pub fn with(self, arguments: &[&dyn KernelArgument]) -> KernelParams {
        let sizes = arguments.iter().map(|argument| size_of_val(*argument));
        assert!(sizes.eq(self.layout().iter().map(Range::len)), "wrong arguments for {self:?}");
        launch_of(self.address(), arguments.iter().map(|argument| argument.keep()))
    }
}

/// A launch of one thread of any kernel, given the address of each argument.
pub fn launch_of(func: Ptr, arguments: impl Iterator<Item = Ptr>) -> KernelParams {
    let addresses: Vec<AtomicU64> = arguments.map(|argument| AtomicU64::new(argument.0 as u64)).collect();
    let array = if addresses.is_empty() { std::ptr::null() } else { ledger::keep(addresses).as_ptr().cast() };
    let one = Dim3::linear(1);
    KernelParams { func, gridDim: one, blockDim: one, kernelParams: array, ..Default::default() }
}

pub trait KernelArgument {
    /// The address of a copy that lives until the leaf ends.
    fn keep(&self) -> Ptr;
}

impl<T: Plain + Send + 'static> KernelArgument for T {
    fn keep(&self) -> Ptr {
        // In a mutex, so that a case may overwrite it through the pointer.
        let copy = ledger::keep(std::sync::Mutex::new(*self));
        Ptr::of(&raw mut *copy.lock().expect("nothing else holds it"))
    }
}

impl KernelParams {
    /// The bytes of each argument.
    ///
    /// # Safety
    /// `kernelParams` points to the addresses of arguments for `kernel`.
    pub unsafe fn read_arguments(&self, kernel: Kernel) -> Vec<Vec<u8>> {
        // SAFETY: the caller vouches for one valid address for each argument.
        let read = |(index, range): (usize, &Range<usize>)| unsafe {
            std::slice::from_raw_parts(self.kernelParams.add(index).read().as_raw::<u8>(), range.len()).to_vec()
        };
        kernel.layout().iter().enumerate().map(read).collect()
    }

    /// Zeroes the arguments and their array, as a caller that reuses its variables would.
    ///
    /// # Safety
    /// These parameters come from [`Kernel::with`], or from [`Self::with_extra`].
    pub unsafe fn wipe_arguments(&self) {
        if !self.extra.is_null() {
            // SAFETY: `with_extra` made a writable list of five, in which the block comes before its size.
            return unsafe {
                let [_, block, _, size, _] = self.extra.cast::<[Ptr; 5]>().cast_mut().replace([Ptr::NULL; 5]);
                block.as_raw::<u8>().write_bytes(0, size.as_raw::<usize>().replace(0));
            };
        }
        for (index, range) in Kernel::at(self.func).map_or(&[][..], Kernel::layout).iter().enumerate() {
            // SAFETY: `Kernel::with` made one writable copy for each argument, and a writable array of them.
            unsafe {
                self.kernelParams.cast_mut().add(index).replace(Ptr::NULL).as_raw::<u8>().write_bytes(0, range.len())
            };
        }
    }
}

impl KernelParams {
    /// The same launch with the kernel taken from `module`.
    pub fn in_module(self, module: Module) -> hip::Result<Self> {
        let name = Kernel::at(self.func).expect("it is one of ours").name();
        // SAFETY: `function` is a live variable, and the name is a C string.
        let function: ModuleKernel = hip::output(|function| unsafe { hipModuleGetFunction(function, module, name) })?;
        Ok(Self { func: Ptr(function.0), ..self })
    }

    /// The same launch with the kernel taken from `library`.
    pub fn in_library(self, library: KernelLibrary) -> hip::Result<Self> {
        let name = Kernel::at(self.func).expect("it is one of ours").name();
        // SAFETY: `kernel` is a live variable, and the name is a C string.
        let kernel: LibraryKernel = hip::output(|kernel| unsafe { hipLibraryGetKernel(kernel, library, name) })?;
        Ok(Self { func: Ptr(kernel.0), ..self })
    }

    /// The same launch with its arguments packed into one block, in AMD's form of `extra`.
    ///
    /// # Safety
    /// `kernelParams` points to the addresses of arguments for `kernel`.
    pub unsafe fn with_extra(self, kernel: Kernel) -> Self {
        // SAFETY: the caller vouches for the arguments.
        let packed = kernel.pack(&unsafe { self.read_arguments(kernel) });
        let block = ledger::keep(packed.iter().copied().map(AtomicU8::new).collect::<Vec<_>>());
        let list = [EXTRA_BUFFER, Ptr::of(block.as_ptr()), EXTRA_SIZE, packed.len().keep(), EXTRA_END].keep();
        Self { kernelParams: std::ptr::null(), extra: list.as_raw(), ..self }
    }
}

impl Symbol {
    pub const ALL: [Self; 2] = [Self::Global, Self::Constant];
    pub const BYTES: usize = twins::VARIABLE_WORDS * 4;

    pub fn name(self) -> &'static CStr {
        match self {
            Self::Global => c"cts_global",
            Self::Constant => c"cts_constant",
        }
    }

    pub fn address(self) -> Ptr {
        Ptr::of(&SYMBOL_SHADOWS[self as usize])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kernel_in_the_source_is_listed_and_has_a_twin() {
        let in_source: Vec<_> =
            SOURCE.split("__global__ void ").skip(1).map(|rest| rest.split('(').next().unwrap()).collect();
        assert_eq!(in_source, Kernel::ALL.map(|kernel| kernel.name().to_str().unwrap()));
        assert!(in_source.iter().all(|name| twins::find(name).is_some()));
    }
}
