//! Which CUDA function stands behind each HIP function.

use crate::hip::Function::{self, *};

/// Nothing where HIP's NVIDIA platform lacks the function. Names that start with `cuda` are the runtime's, and the
/// rest are the driver's.
pub fn cuda_name(function: Function, major: u32) -> Option<String> {
    let name = function.name();
    let stem = name.strip_prefix("hipDrv").unwrap_or(&name["hip".len()..]);
    Some(match function {
        _ if name.ends_with("_spt") => return None,
        // The first is AMD's own, and the second takes CUDA's names there.
        hipExtModuleLaunchKernel | hipGetProcAddress => return None,
        hipMemcpyWithStream => "cudaMemcpyAsync".into(),
        hipHostMalloc => "cudaHostAlloc".into(),
        hipHostFree => "cudaFreeHost".into(),
        hipStreamGetCaptureInfo if major < 13 => "cudaStreamGetCaptureInfo_v2".into(),
        hipStreamGetCaptureInfo_v2 => "cuStreamGetCaptureInfo_v2".into(),
        hipCtxCreate if major >= 13 => "cuCtxCreate_v4".into(),
        // The driver's header redirects these names to their second versions.
        hipCtxCreate
        | hipMemcpyHtoD
        | hipMemcpyDtoH
        | hipMemcpyDtoD
        | hipMemsetD8
        | hipStreamWriteValue32
        | hipStreamWaitValue32
        | hipStreamBatchMemOp
        | hipCtxDestroy
        | hipCtxPushCurrent
        | hipCtxPopCurrent
        | hipDevicePrimaryCtxRelease
        | hipDevicePrimaryCtxReset
        | hipDevicePrimaryCtxSetFlags => format!("cu{stem}_v2"),
        _ if ["hipDrv", "Ctx", "BatchMemOp", "Module"].iter().any(|part| name.contains(part)) => format!("cu{stem}"),
        _ => format!("cuda{stem}"),
    })
}
