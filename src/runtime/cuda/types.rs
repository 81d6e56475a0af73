//! CUDA's types where they differ from HIP's, and the conversions. Each is the same in CUDA 12 and 13.

#![allow(non_snake_case, non_upper_case_globals, reason = "fields and constants keep CUDA's spelling")]

use crate::hip::layout::{Field, Layout};
use crate::hip::*;
pub use crate::runtime::amd_6::DriverMemset as CudaMemset;

c_structs! {
    CudaKernel = "struct cudaKernelNodeParams" {
        func: Ptr,
        gridDim: Dim3,
        blockDim: Dim3,
        sharedMemBytes: u32,
        kernelParams: *const Ptr = arguments("func"),
        extra: *const Ptr = extra("func"),
    }

    CudaNodeParams = "struct cudaGraphNodeParams" {
        r#type: NodeType,
        reserved0: [i32; 3] = reserved(),
        reserved1: [u64; 29] = union("type", &CUDA_NODE_KINDS),
        reserved2: u64 = reserved(),
    }

    CudaCopy = "CUDA_MEMCPY3D" {
        srcXInBytes: usize,
        srcY: usize,
        srcZ: usize,
        srcLOD: usize,
        srcMemoryType: CudaMemoryType,
        srcHost: Ptr,
        srcDevice: Ptr,
        srcArray: Array,
        reserved0: Ptr,
        srcPitch: usize,
        srcHeight: usize,
        dstXInBytes: usize,
        dstY: usize,
        dstZ: usize,
        dstLOD: usize,
        dstMemoryType: CudaMemoryType,
        dstHost: Ptr,
        dstDevice: Ptr,
        dstArray: Array,
        reserved1: Ptr,
        dstPitch: usize,
        dstHeight: usize,
        WidthInBytes: usize,
        Height: usize,
        Depth: usize,
    }

    CudaCopy2D = "CUDA_MEMCPY2D" {
        srcXInBytes: usize,
        srcY: usize,
        srcMemoryType: CudaMemoryType,
        srcHost: Ptr,
        srcDevice: Ptr,
        srcArray: Array,
        srcPitch: usize,
        dstXInBytes: usize,
        dstY: usize,
        dstMemoryType: CudaMemoryType,
        dstHost: Ptr,
        dstDevice: Ptr,
        dstArray: Array,
        dstPitch: usize,
        WidthInBytes: usize,
        Height: usize,
    }
    CudaWindow = "struct cudaAccessPolicyWindow" {
        base_ptr: Ptr,
        num_bytes: usize,
        hitRatio: f32,
        hitProp: AccessProperty,
        missProp: AccessProperty,
    }

    CudaEdge = "cudaGraphEdgeData" {
        from_port: u8,
        to_port: u8,
        r#type: u8,
        reserved: [u8; 5],
    }

    CudaInstantiate = "cudaGraphInstantiateParams" {
        flags: u64 = named(InstantiateFlag::CONSTANTS),
        uploadStream: Stream,
        errNode_out: Node,
        result_out: InstantiateResult,
    }

    CudaUpdateInfo = "cudaGraphExecUpdateResultInfo" {
        result: UpdateResult,
        errorNode: Node,
        errorFromNode: Node,
    }
}

c_enums! {
    CudaMemoryType = "CUmemorytype", "CU_MEMORYTYPE_" {
        HOST = 1,
        DEVICE = 2,
        ARRAY = 3,
        UNIFIED = 4,
    }

    DeviceAttribute = "CUdevice_attribute", "CU_DEVICE_ATTRIBUTE_" {
        MAX_THREADS_PER_BLOCK = 1,
        MAX_SHARED_MEMORY_PER_BLOCK = 8,
        MAX_PITCH = 11,
        COMPUTE_CAPABILITY_MAJOR = 75,
        COMPUTE_CAPABILITY_MINOR = 76,
        COOPERATIVE_LAUNCH = 95,
        MAX_ACCESS_POLICY_WINDOW_SIZE = 109,
        CLUSTER_LAUNCH = 120,
    }

    Renumbered = "unsigned", "" {
        InvalidTexture("cudaErrorInvalidTexture") = 18,
        InvalidChannelDescriptor("cudaErrorInvalidChannelDescriptor") = 20,
        InvalidClusterSize("cudaErrorInvalidClusterSize") = 912,
        StreamDetached("cudaErrorStreamDetached") = 917,
    }
}

const CUDA_NODE_KINDS: [(u32, Field); NODE_KINDS.len()] = {
    let mut kinds = NODE_KINDS;
    kinds[NodeType::Kernel.0 as usize].1.layout = CudaKernel::LAYOUT;
    kinds[NodeType::Memset.0 as usize].1.layout = CudaMemset::LAYOUT;
    kinds
};

/// A parameter with the struct that CUDA takes there, whose fields have the names of HIP's.
pub fn in_cuda(parameter: &Field) -> Field {
    fn pair<H: Plain, C: Plain>() -> [(Layout, Layout); 2] {
        [(<*const H>::LAYOUT, <*const C>::LAYOUT), (<*mut H>::LAYOUT, <*mut C>::LAYOUT)]
    }
    let pairs = [
        pair::<KernelParams, CudaKernel>(),
        pair::<MemsetParams, CudaMemset>(),
        pair::<DrvCopy, CudaCopy>(),
        pair::<DrvCopy2D, CudaCopy2D>(),
        pair::<InstantiateParams, CudaInstantiate>(),
        pair::<EdgeData, CudaEdge>(),
        pair::<NodeParams, CudaNodeParams>(),
    ];
    let found = pairs.into_iter().flatten().find(|&(hip, _)| parameter.layout.is(hip));
    found.map_or(*parameter, |(_, cuda)| parameter.with_layout(cuda))
}

/// HIP took its numbers from CUDA, but for four. A code that HIP has no name for becomes `Unknown`.
pub fn hip_error(code: Error) -> Error {
    match (Renumbered(code.0), code) {
        (Renumbered::InvalidTexture, _) => Error::InvalidTexture,
        (Renumbered::InvalidChannelDescriptor, _) => Error::InvalidChannelDescriptor,
        (Renumbered::InvalidClusterSize, _) => Error::InvalidClusterSize,
        (Renumbered::StreamDetached, _) => Error::StreamDetached,
        (_, Error::InvalidChannelDescriptor | Error::StreamDetached) => Error::Unknown,
        _ => code.name().map_or(Error::Unknown, |_| code),
    }
}

pub fn cuda_kind(kind: MemcpyKind) -> MemcpyKind {
    if kind == MemcpyKind::DeviceToDeviceNoCU { MemcpyKind::DeviceToDevice } else { kind }
}

pub fn cuda_copy_3d(copy: &Copy3D) -> Copy3D {
    Copy3D { kind: cuda_kind(copy.kind), ..*copy }
}

const MEMORY_TYPES: [(MemoryType, CudaMemoryType); 3] = [
    (MemoryType::Host, CudaMemoryType::HOST),
    (MemoryType::Device, CudaMemoryType::DEVICE),
    (MemoryType::Array, CudaMemoryType::ARRAY),
];

impl From<MemoryType> for CudaMemoryType {
    fn from(kind: MemoryType) -> Self {
        MEMORY_TYPES.iter().find(|pair| pair.0 == kind).map_or(Self::UNIFIED, |pair| pair.1)
    }
}

impl From<CudaMemoryType> for MemoryType {
    fn from(kind: CudaMemoryType) -> Self {
        MEMORY_TYPES.iter().find(|pair| pair.1 == kind).map_or(Self::Unified, |pair| pair.0)
    }
}

/// Conversions both ways between two structs whose fields have the same names.
macro_rules! same_fields {
    ($hip:ident, $cuda:ident: $($field:ident),*) => {
        same_fields!(@from $hip to $cuda: $($field),*);
        same_fields!(@from $cuda to $hip: $($field),*);
    };
    (@from $from:ident to $to:ident: $($field:ident),*) => {
        impl From<&$from> for $to {
            #[allow(clippy::needless_update, reason = "some have reserved fields")]
            fn from(from: &$from) -> Self {
                Self { $($field: from.$field.into(),)* ..Self::default() }
            }
        }
    };
}

same_fields!(KernelParams, CudaKernel: func, gridDim, blockDim, sharedMemBytes, kernelParams, extra);
same_fields!(AccessWindow, CudaWindow: base_ptr, num_bytes, hitRatio, hitProp, missProp);
same_fields!(EdgeData, CudaEdge: from_port, to_port, r#type, reserved);
same_fields!(InstantiateParams, CudaInstantiate: flags, uploadStream, errNode_out, result_out);
same_fields!(DrvCopy, CudaCopy:
    srcXInBytes, srcY, srcZ, srcLOD, srcMemoryType, srcHost, srcDevice, srcArray, srcPitch, srcHeight,
    dstXInBytes, dstY, dstZ, dstLOD, dstMemoryType, dstHost, dstDevice, dstArray, dstPitch, dstHeight,
    WidthInBytes, Height, Depth
);

same_fields!(DrvCopy2D, CudaCopy2D:
    srcXInBytes, srcY, srcMemoryType, srcHost, srcDevice, srcArray, srcPitch,
    dstXInBytes, dstY, dstMemoryType, dstHost, dstDevice, dstArray, dstPitch, WidthInBytes, Height
);

/// Replaces a union's member by its conversion.
fn convert_member<U: Union + Copy, A: Plain, B: Plain>(union: &U, convert: impl FnOnce(&A) -> B) -> U {
    let mut converted = *union;
    converted.words_mut()[..size_of::<A>().div_ceil(8)].fill(0);
    converted.set_member(convert(&union.member()));
    converted
}

pub fn cuda_attribute(id: AttributeId, value: &AttributeValue) -> AttributeValue {
    if id == AttributeId::AccessPolicyWindow {
        convert_member(value, |it: &AccessWindow| CudaWindow::from(it))
    } else {
        *value
    }
}

pub fn hip_attribute(id: AttributeId, value: &AttributeValue) -> AttributeValue {
    if id == AttributeId::AccessPolicyWindow {
        convert_member(value, |it: &CudaWindow| AccessWindow::from(it))
    } else {
        *value
    }
}

pub fn cuda_node_params(params: &NodeParams) -> NodeParams {
    match params.r#type {
        NodeType::Kernel => convert_member(params, |it: &KernelParams| CudaKernel::from(it)),
        NodeType::Memset => convert_member(params, |it: &MemsetParams| CudaMemset::from(it)),
        NodeType::Memcpy => {
            convert_member(params, |it: &CopyMember| CopyMember { copyParams: cuda_copy_3d(&it.copyParams), ..*it })
        }
        // CUDA uses these numbers for other kinds of node, and has none for these.
        NodeType::MemcpyFromSymbol | NodeType::MemcpyToSymbol | NodeType::BatchMemOp => {
            NodeParams { r#type: NodeType(u32::MAX), ..*params }
        }
        _ => *params,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Every word differs, so that no two fields can be swapped unseen.
    fn numbered<T: Plain>() -> T {
        let mut union = NodeParams::default();
        union.set_member(std::array::from_fn::<u32, 58, _>(|index| 0x100 + index as u32));
        union.member()
    }

    #[test]
    fn structs_survive_the_round_trip() {
        let (kernel, memset, window, instantiate): (KernelParams, MemsetParams, AccessWindow, InstantiateParams) =
            (numbered(), numbered(), numbered(), numbered());
        let copy = DrvCopy { srcMemoryType: MemoryType::Array, dstMemoryType: MemoryType::Unified, ..numbered() };
        assert_eq!(KernelParams::from(&CudaKernel::from(&kernel)), kernel);
        assert_eq!(MemsetParams::from(&CudaMemset::from(&memset)), memset);
        assert_eq!(AccessWindow::from(&CudaWindow::from(&window)), window);
        assert_eq!(InstantiateParams::from(&CudaInstantiate::from(&instantiate)), instantiate);
        let converted = CudaCopy::from(&copy);
        assert_eq!((converted.srcMemoryType.0, converted.dstMemoryType.0, converted.reserved0), (3, 4, Ptr::NULL));
        assert_eq!(DrvCopy::from(&converted), copy);
    }

    #[test]
    fn a_union_is_converted_by_its_type_and_keeps_nothing_of_the_old_member() {
        let kernel: KernelParams = numbered();
        let converted = cuda_node_params(&NodeParams::new(NodeType::Kernel, kernel));
        assert_eq!(converted.member::<CudaKernel>(), CudaKernel::from(&kernel));
        assert_eq!(converted.reserved1[7..], [0; 22]);

        let value: AttributeValue = numbered();
        assert_eq!(cuda_attribute(AttributeId::Priority, &value), value);
        assert_eq!(
            cuda_attribute(AttributeId::AccessPolicyWindow, &value).member::<CudaWindow>(),
            (&value.member::<AccessWindow>()).into()
        );
    }

    #[test]
    fn numbers_that_differ_are_translated() {
        let translated =
            [0, 1, 400, 905, 18, 20, 911, 912, 916, 917, 800].map(|code| hip_error(Error(code)).name().unwrap());
        let wanted = "Success InvalidValue InvalidHandle StreamCaptureIsolation InvalidTexture InvalidChannelDescriptor Unknown InvalidClusterSize Unknown StreamDetached Unknown";
        assert_eq!(translated.join(" "), wanted);
        assert_eq!(cuda_kind(MemcpyKind::DeviceToDeviceNoCU), MemcpyKind::DeviceToDevice);
    }
}
