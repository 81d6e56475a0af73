//! Checks the mapping against the real headers of CUDA 12 and 13. It needs no GPU.

use super::{adapters, names};
use crate::fetching::fetched;
use crate::hip::Function;
use crate::hip::abi::{Declaration, call_with, errors_in, with_loose_pointers};
use crate::hip::newest_tests::is_newer;

/// Only the last has all that HIP has gained since 7.2.
const RELEASES: [(&str, u32); 3] = [("12", 12), ("13", 13), (NEWEST, 13)];
const NEWEST: &str = "13.2";

fn errors_against_cuda(release: &str, source: &str) -> Vec<String> {
    let include = fetched("get-cuda", release).join("include");
    errors_in(&include, &format!("#include <cuda.h>\n#include <cuda_runtime_api.h>\n{source}"))
}

/// CUDA's name for a HIP type or constant that reaches it unconverted.
fn in_cuda(hip: &str) -> Option<String> {
    const CONVERTED: &str = "hipKernelNodeParams hipMemsetParams HIP_MEMCPY3D hip_Memcpy2D hipAccessPolicyWindow hipGraphInstantiateParams \
        hipMemoryType hipMemcpyDeviceToDeviceNoCU hipGraphNodeTypeBatchMemOp hipErrorInvalidTexture hipErrorInvalidChannelDescriptor \
        hipErrorInvalidClusterSize hipErrorStreamDetached hipGraphEdgeData";
    const UNUSED: &str = "hipGraphNodeTypeMemcpyFromSymbol hipGraphNodeTypeMemcpyToSymbol hipErrorContextAlreadyCurrent hipLaunchParams \
        hipDriverEntryPointQueryResult hipDriverEntryPointSuccess hipDriverEntryPointSymbolNotFound hipMemAllocationTypeUncached";
    const RENAMED: [(&str, &str); 40] = [
        ("hipExecutionCtx_t", "cudaExecutionContext_t"),
        ("hipDevResource", "cudaDevResource"),
        ("hipDevSmResourceGroupParams", "cudaDevSmResourceGroupParams"),
        ("hipLaunchAttribute", "cudaLaunchAttribute"),
        ("hipLaunchMemSyncDomainMap", "cudaLaunchMemSyncDomainMap"),
        ("hipExternalSemaphoreSignalParams", "struct cudaExternalSemaphoreSignalParams"),
        ("hipExternalSemaphoreWaitParams", "struct cudaExternalSemaphoreWaitParams"),
        ("hipStreamMemOpBarrier", "CU_STREAM_MEM_OP_BARRIER"),
        ("hipStreamMemOpFlushRemoteWrites", "CU_STREAM_MEM_OP_FLUSH_REMOTE_WRITES"),
        ("hipDevSmResource", "struct cudaDevSmResource"),
        ("hipCtx_t", "CUcontext"),
        ("hipLaunchAttributeID", "cudaLaunchAttributeID"),
        ("hipLaunchAttributeValue", "cudaLaunchAttributeValue"),
        ("hipFuncCache_t", "enum cudaFuncCache"),
        ("hipStreamBatchMemOpType", "CUstreamBatchMemOpType"),
        ("hipStreamBatchMemOpParams", "CUstreamBatchMemOpParams"),
        ("hipBatchMemOpNodeParams", "CUDA_BATCH_MEM_OP_NODE_PARAMS"),
        ("struct hipStreamMemOpWriteValueParams_t", "struct CUstreamMemOpWriteValueParams_st"),
        ("hipStreamMemOpWaitValue32", "CU_STREAM_MEM_OP_WAIT_VALUE_32"),
        ("hipStreamMemOpWriteValue32", "CU_STREAM_MEM_OP_WRITE_VALUE_32"),
        ("hipStreamMemOpWaitValue64", "CU_STREAM_MEM_OP_WAIT_VALUE_64"),
        ("hipStreamMemOpWriteValue64", "CU_STREAM_MEM_OP_WRITE_VALUE_64"),
        ("hipGraphInstantiateResult", "cudaGraphInstantiateResult"),
        ("hipErrorOutOfMemory", "cudaErrorMemoryAllocation"),
        ("hipErrorNotInitialized", "cudaErrorInitializationError"),
        ("hipErrorDeinitialized", "cudaErrorCudartUnloading"),
        ("hipErrorInvalidImage", "cudaErrorInvalidKernelImage"),
        ("hipErrorInvalidContext", "cudaErrorDeviceUninitialized"),
        ("hipErrorMapFailed", "cudaErrorMapBufferObjectFailed"),
        ("hipErrorUnmapFailed", "cudaErrorUnmapBufferObjectFailed"),
        ("hipErrorNoBinaryForGpu", "cudaErrorNoKernelImageForDevice"),
        ("hipErrorECCNotCorrectable", "cudaErrorECCUncorrectable"),
        ("hipErrorContextAlreadyInUse", "cudaErrorDeviceAlreadyInUse"),
        ("hipErrorInvalidKernelFile", "cudaErrorInvalidPtx"),
        ("hipErrorInvalidHandle", "cudaErrorInvalidResourceHandle"),
        ("hipErrorNotFound", "cudaErrorSymbolNotFound"),
        ("hipErrorLaunchTimeOut", "cudaErrorLaunchTimeout"),
        ("HIP_LAUNCH_CONFIG", "CUlaunchConfig"),
        ("hipFunction_t", "CUfunction"),
        ("hipModule_t", "CUmodule"),
    ];
    if CONVERTED.split_whitespace().chain(UNUSED.split_whitespace()).any(|name| name == hip) {
        return None;
    }
    if let Some((_, cuda)) = RENAMED.iter().find(|(name, _)| *name == hip) {
        return Some((*cuda).into());
    }
    // A member's struct has no name of its own.
    if let Some((owner, member)) = hip.strip_prefix("__typeof__(((").and_then(|rest| rest.split_once('*')) {
        return Some(format!("__typeof__((({}*{member}", in_cuda(owner)?));
    }
    let Some(stem) = hip.strip_prefix("hip") else { return Some(hip.into()) };
    // CUDA has typedefs for its handles only.
    let keyword = match Declaration::all().find(|declaration| declaration.c_name == hip && !hip.ends_with("_t")) {
        Some(declaration) if declaration.fields.is_empty() => "enum ",
        Some(_) => "struct ",
        None => "",
    };
    Some(format!("{keyword}cuda{stem}"))
}

#[test]
#[ignore = "needs tools"]
fn layouts_match_both_major_versions() {
    for (release, major) in RELEASES {
        // CUDA 12's description of a semaphore stops before the reserved words.
        let is_there = |name: &str| {
            (release == NEWEST || !is_newer(name) && name != "cudaErrorStreamDetached")
                && (major, name) != (12, "hipExternalSemaphoreHandleDesc")
        };
        let assertions = |declaration: &Declaration| match declaration.module.rsplit("::").next().unwrap() {
            "types" => declaration.assertions(|name| is_there(name).then(|| name.into())),
            "amd_6" => ["struct cudaMemsetParams", "CUDA_MEMSET_NODE_PARAMS"]
                .map(|name| declaration.assertions(|_| Some(name.into())))
                .concat(),
            "amd" => String::new(),
            _ if declaration.module.contains("::libraries") => String::new(),
            _ => declaration.assertions(|name| in_cuda(name).filter(|_| is_there(name))),
        };
        let mut source: String = Declaration::all().map(assertions).collect();
        if release == NEWEST {
            // Two of a copy's three reserved words have become a context, and zeros mean the current one.
            let size = |member| format!("sizeof(((struct cudaMemcpyNodeParams*)0)->{member})");
            source = source.replace(&size("reserved"), &format!("{} + {}", size("reserved"), size("ctx")));
        }
        assert!(
            source.contains("offsetof(struct cudaMemcpy3DParms, kind) == 152")
                && source.contains("sizeof(CUDA_MEMCPY3D) == 200")
        );
        assert_eq!(source.contains("offsetof(cudaDevResource, sm) == 96"), release == NEWEST);
        assert_eq!(errors_against_cuda(release, &source), [""; 0], "CUDA {release}");
    }
}

fn is_device_address(function: Function, parameter: usize) -> bool {
    use Function::*;
    matches!(
        (function, parameter),
        (
            hipDrvGraphAddMemFreeNode
                | hipMemcpyDtoD
                | hipMemcpyDtoDAsync
                | hipStreamWriteValue32
                | hipStreamWriteValue64,
            _
        ) | (hipMemcpyHtoD | hipMemcpyHtoDAsync, 0)
            | (hipMemcpyDtoH | hipMemcpyDtoHAsync, 1)
    ) || function.name().contains("MemsetD")
}

#[test]
#[ignore = "needs tools"]
fn functions_without_an_adapter_take_hips_arguments() {
    for (release, major) in RELEASES {
        let adapted = adapters::table(major);
        let call = |&function: &Function| {
            let name = names::cuda_name(function, major).filter(|_| release == NEWEST || !function.is_newer())?;
            // CUDA 13's header has dropped it, but every driver must keep it.
            if (major, function) == (13, Function::hipStreamGetCaptureInfo_v2) {
                return None;
            }
            if adapted.address(function).is_some() {
                return Some(format!("void* exists_{function} = {name};\n"));
            }
            let parameter = |(index, hip): (usize, String)| {
                let (base, stars) = hip.split_at(hip.find('*').unwrap_or(hip.len()));
                match (base, stars) {
                    // The driver has its own names for the same enums, and takes addresses as integers.
                    (_, "*") if !name.starts_with("cuda") && base != "void" => "void*".into(),
                    ("void", "**") if name.starts_with("cuMemDiscard") => "CUdeviceptr*".into(),
                    ("hipArray_t", "") if !name.starts_with("cuda") => "CUarray".into(),
                    ("void", "*") if is_device_address(function, index) => "CUdeviceptr".into(),
                    _ => format!(
                        "{}{stars}",
                        in_cuda(base).unwrap_or_else(|| panic!("{function} needs an adapter for {base}"))
                    ),
                }
            };
            Some(call_with(
                &name,
                &with_loose_pointers(function).into_iter().enumerate().map(parameter).collect::<Vec<_>>(),
            ))
        };
        assert_eq!(
            errors_against_cuda(release, &Function::ALL.iter().filter_map(call).collect::<String>()),
            [""; 0],
            "CUDA {release}"
        );
    }
}
