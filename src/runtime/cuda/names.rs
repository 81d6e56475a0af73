//! Which CUDA function stands behind each HIP function.

use crate::hip::Function::{self, *};
use crate::hip::Version;
use crate::hip::purpose::{Family, Role};

/// A newer runtime exports these beside an older driver too, and then refuses some, or gives them other rules.
pub fn least_driver(function: Function) -> Version {
    let is_newer = matches!(function.family(), Family::Ids | Family::ExecutionContexts);
    if is_newer { Version::new(13, 1) } else { Version::new(12, 0) }
}

/// Nothing where HIP's NVIDIA platform lacks the function. Names that start with `cuda` are the runtime's, and the
/// rest are the driver's.
pub fn cuda_name(function: Function, major: u32) -> Option<String> {
    let name = function.name();
    let stem = name.strip_prefix("hipDrv").unwrap_or(&name["hip".len()..]);
    Some(match function {
        _ if function.is(Role::PerThread) || function.is(Role::AmdExtension) => return None,
        // The first two take CUDA's names there, and CUDA has dropped the rest.
        hipGetProcAddress | hipGetDriverEntryPoint | hipConfigureCall | hipSetupArgument | hipLaunchByPtr => {
            return None;
        }
        hipModuleLaunchKernel | hipModuleLaunchCooperativeKernel => format!("cu{}", &stem["Module".len()..]),
        hipMemcpyParam2DAsync => "cuMemcpy2DAsync_v2".into(),
        hipMemPrefetchAsync_v2 if major >= 13 => "cudaMemPrefetchAsync".into(),
        hipSignalExternalSemaphoresAsync | hipWaitExternalSemaphoresAsync if major < 13 => format!("cuda{stem}_v2"),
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
        | hipMemcpyHtoDAsync
        | hipMemcpyDtoHAsync
        | hipMemcpyDtoDAsync
        | hipMemcpyHtoAAsync
        | hipMemcpyAtoHAsync
        | hipDrvMemcpy3DAsync
        | hipMemsetD8
        | hipStreamWriteValue64
        | hipStreamWaitValue64
        | hipStreamWriteValue32
        | hipStreamWaitValue32
        | hipStreamBatchMemOp
        | hipCtxDestroy
        | hipCtxPushCurrent
        | hipCtxPopCurrent
        | hipDevicePrimaryCtxRelease
        | hipDevicePrimaryCtxReset
        | hipDevicePrimaryCtxSetFlags => format!("cu{stem}_v2"),
        _ if function.is(Role::Driver) => format!("cu{stem}"),
        _ => format!("cuda{stem}"),
    })
}
