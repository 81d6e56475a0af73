//! Checks the mapping against the real headers of CUDA 12 and 13. It needs no GPU.

use super::{adapters, names};
use crate::fetching::fetched;
use crate::hip::Function;
use crate::hip::abi::{Declaration, call_with, errors_in, with_loose_pointers};

fn errors_against_cuda(major: u32, source: &str) -> Vec<String> {
    let include = fetched("get-cuda", &major.to_string()).join("include");
    errors_in(&include, &format!("#include <cuda.h>\n#include <cuda_runtime_api.h>\n{source}"))
}

/// CUDA's name for a HIP type or constant that reaches it unconverted.
fn in_cuda(hip: &str) -> Option<String> {
    const CONVERTED: &str = "hipKernelNodeParams hipMemsetParams HIP_MEMCPY3D hip_Memcpy2D hipAccessPolicyWindow hipGraphInstantiateParams \
        hipMemoryType hipMemcpyDeviceToDeviceNoCU hipGraphNodeTypeBatchMemOp hipErrorInvalidTexture hipErrorInvalidChannelDescriptor";
    // The last is passed only as null.
    const UNUSED: &str = "hipGraphNodeTypeMemcpyFromSymbol hipGraphNodeTypeMemcpyToSymbol hipErrorContextAlreadyCurrent hipLaunchParams hipGraphEdgeData";
    const RENAMED: [(&str, &str); 30] = [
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
    let assertions = |declaration: &Declaration| match declaration.module.rsplit("::").next().unwrap() {
        "types" => declaration.assertions(|name| Some(name.into())),
        "amd_6" => ["struct cudaMemsetParams", "CUDA_MEMSET_NODE_PARAMS"]
            .map(|name| declaration.assertions(|_| Some(name.into())))
            .concat(),
        "amd" => String::new(),
        _ if declaration.module.contains("::libraries") => String::new(),
        _ => declaration.assertions(in_cuda),
    };
    let source: String = Declaration::all().map(assertions).collect();
    assert!(
        source.contains("offsetof(struct cudaMemcpy3DParms, kind) == 152")
            && source.contains("sizeof(CUDA_MEMCPY3D) == 200")
    );
    for major in [12, 13] {
        assert_eq!(errors_against_cuda(major, &source), [""; 0], "CUDA {major}");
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
    for major in [12, 13] {
        let adapted = adapters::table(major);
        let call = |&function: &Function| {
            let name = names::cuda_name(function, major)?;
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
                    (_, "*") if !name.starts_with("cuda") && base != "void" || base == "hipGraphEdgeData" => {
                        "void*".into()
                    }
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
            errors_against_cuda(major, &Function::ALL.iter().filter_map(call).collect::<String>()),
            [""; 0],
            "CUDA {major}"
        );
    }
}
