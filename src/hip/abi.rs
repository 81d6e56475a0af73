//! Checks our types against the vendors' real headers, by compiling C that asserts what we believe.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use super::newest_tests::is_newer;
use super::*;

pub trait CType {
    fn c_name() -> String;
}

impl<T: CType> CType for *mut T {
    fn c_name() -> String {
        format!("{}*", T::c_name())
    }
}

/// The vendors are not consistent about `const`, and it does not change the ABI.
impl<T: CType> CType for *const T {
    fn c_name() -> String {
        format!("{}*", T::c_name())
    }
}

pub struct Declaration {
    pub module: &'static str,
    pub c_name: &'static str,
    pub size: usize,
    /// Name, offset and size.
    pub fields: &'static [(&'static str, usize, usize)],
    pub constants: &'static [(&'static str, u32)],
}

inventory::collect!(Declaration);

impl Declaration {
    pub fn all() -> impl Iterator<Item = &'static Self> {
        inventory::iter::<Self>.into_iter()
    }

    /// C assertions of this layout, with each name passed through `rename`. A name that it drops is not checked.
    pub fn assertions(&self, rename: impl Fn(&str) -> Option<String>) -> String {
        let Some(name) = rename(self.c_name) else { return String::new() };
        let mut facts = vec![format!("sizeof({name}) == {}", self.size)];
        for (field, offset, size) in self.fields.iter().filter(|(field, ..)| !field.starts_with('_')) {
            let field = field.trim_start_matches("r#");
            facts.push(format!("offsetof({name}, {field}) == {offset} && sizeof((({name}*)0)->{field}) == {size}"));
        }
        facts.extend(
            self.constants.iter().filter_map(|(constant, value)| Some(format!("{} == {value}", rename(constant)?))),
        );
        facts.iter().map(|fact| format!("_Static_assert({fact}, \"{fact}\");\n")).collect()
    }
}

/// A C function that passes arguments of these types to `callee`.
pub fn call_with(callee: &str, types: &[String]) -> String {
    let parameters: Vec<String> = types.iter().enumerate().map(|(index, name)| format!("{name} a{index}")).collect();
    // C widens a small integer before it compares widths, so one always draws that warning. A file name tells it apart.
    let argument = |(index, name): (usize, &String)| {
        format!(
            "\n#line 1 \"{}\"\na{index}",
            if [u8::c_name(), u16::c_name()].contains(name) { "small" } else { callee }
        )
    };
    let arguments: Vec<String> = types.iter().enumerate().map(argument).collect();
    format!("void probe_{callee}({}) {{ {callee}({}); }}\n", parameters.join(", "), arguments.join(", "))
}

/// The compiler's errors, where an argument of another width or pointer type counts as one.
pub fn errors_in(include: &Path, source: &str) -> Vec<String> {
    let mut compiler = Command::new("gcc");
    compiler
        .args(["-xc", "-", "-fsyntax-only", "-Wtraditional-conversion", "-Wno-deprecated-declarations", "-isystem"])
        .arg(include);
    let mut child =
        compiler.env("LC_ALL", "C").stdin(Stdio::piped()).stderr(Stdio::piped()).spawn().expect("gcc is installed");
    child.stdin.take().unwrap().write_all(format!("#include <stddef.h>\n{source}").as_bytes()).unwrap();
    let printed = String::from_utf8(child.wait_with_output().unwrap().stderr).unwrap();
    let is_error = |line: &&str| {
        line.contains("error") && line.contains(": ") && !line.contains("note:") && !line.contains(" | ")
            || line.contains("warning:")
    };
    // Signedness does not change how an argument is passed.
    printed
        .lines()
        .filter(is_error)
        .filter(|line| !line.contains("signed due to prototype"))
        .filter(|line| !(line.starts_with("small:") && line.contains("different width")))
        .map(String::from)
        .collect()
}

pub fn errors_against_hip(source: &str) -> Vec<String> {
    let header = "#define __HIP_PLATFORM_AMD__\n#include <hip/hip_runtime_api.h>\n";
    errors_in(&crate::fetching::fetched("get-rocm", "7.2").join("usr/include"), &format!("{header}{source}"))
}

#[test]
#[ignore = "needs ROCm 7.2"]
fn types_match_the_headers_of_7_2() {
    let ours =
        Declaration::all().filter(|it| !["cuda", "amd_6", "::libraries"].iter().any(|part| it.module.contains(part)));
    let source: String = ours.map(|it| it.assertions(|name| (!is_newer(name)).then(|| name.into()))).collect();
    assert!(source.contains("offsetof(HIP_MEMCPY3D, Depth) == 176"));
    assert_eq!(errors_against_hip(&source), [""; 0]);
}

#[test]
#[ignore = "needs ROCm 7.2"]
fn signatures_match_the_headers_of_7_2() {
    let call = |function: &Function| call_with(function.name(), &with_loose_pointers(*function));
    // Their header is C++.
    let in_c = Function::ALL.iter().filter(|function| {
        !matches!(function, Function::hipExtModuleLaunchKernel | Function::hipHccModuleLaunchKernel)
            && !function.is_newer()
    });
    assert_eq!(errors_against_hip(&in_c.map(call).collect::<String>()), [""; 0]);
}

/// Its parameters, with `void*` for the pointers to pointers whose `const` C will not convert.
pub fn with_loose_pointers(function: Function) -> Vec<String> {
    function
        .c_parameters()
        .into_iter()
        .map(|name| if name == "hipGraphNode_t**" { "void*".into() } else { name })
        .collect()
}

#[test]
#[ignore = "needs ROCm 7.2"]
fn the_probe_notices_a_wrong_belief() {
    let shifted = Declaration { module: "", c_name: "hipPos", size: 24, fields: &[("y", 16, 8)], constants: &[] };
    assert_eq!(errors_against_hip(&shifted.assertions(|name| Some(name.into()))).len(), 1);
    assert_eq!(errors_against_hip(&call_with("hipMalloc", &["void**".into(), "unsigned".into()])).len(), 1);
    assert_eq!(errors_against_hip(&call_with("hipGraphDestroy", &["hipGraphNode_t".into()])).len(), 1);
}

/// hip-runtime-sys was generated from HIP 5.4, so it can vouch only for what has not changed since.
mod against_hip_runtime_sys {
    use std::mem::offset_of;

    use hip_runtime_sys as sys;

    use super::*;

    macro_rules! same_layout {
        ($($ours:ident = $theirs:ident: $($field:ident),*;)*) => {$(
            assert_eq!(size_of::<$ours>(), size_of::<sys::$theirs>(), stringify!($ours));
            $(assert_eq!(offset_of!($ours, $field), offset_of!(sys::$theirs, $field), stringify!($field));)*
        )*};
    }

    macro_rules! same_values {
        ($($ours:ident = $theirs:ident: $($constant:ident = $variant:ident),*;)*) => {$($(
            assert_eq!($ours::$constant.0, sys::$theirs::$variant as u32, stringify!($variant));
        )*)*};
    }

    #[test]
    fn structs() {
        same_layout! {
            Dim3 = dim3: x, y, z;
            Pos = hipPos: x, y, z;
            Extent = hipExtent: width, height, depth;
            PitchedPtr = hipPitchedPtr: ptr, pitch, xsize, ysize;
            KernelParams = hipKernelNodeParams: blockDim, extra, func, gridDim, kernelParams, sharedMemBytes;
            MemsetParams = hipMemsetParams: dst, elementSize, height, pitch, value, width;
            HostParams = hipHostNodeParams: userData;
            Copy3D = hipMemcpy3DParms: srcArray, srcPos, srcPtr, dstArray, dstPos, dstPtr, extent, kind;
            AccessWindow = hipAccessPolicyWindow: base_ptr, hitProp, hitRatio, missProp, num_bytes;
            AccessDesc = hipMemAccessDesc: location, flags;
            PoolProps = hipMemPoolProps: allocType, handleTypes, location, win32SecurityAttributes;
        }
    }

    #[test]
    fn constants() {
        same_values! {
            Error = hipError_t: InvalidValue = hipErrorInvalidValue, InvalidContext = hipErrorInvalidContext,
                InvalidDeviceFunction = hipErrorInvalidDeviceFunction, IllegalState = hipErrorIllegalState,
                StreamCaptureUnsupported = hipErrorStreamCaptureUnsupported,
                StreamCaptureWrongThread = hipErrorStreamCaptureWrongThread,
                GraphExecUpdateFailure = hipErrorGraphExecUpdateFailure;
            NodeType = hipGraphNodeType: Kernel = hipGraphNodeTypeKernel, Memcpy = hipGraphNodeTypeMemcpy,
                Memset = hipGraphNodeTypeMemset, Host = hipGraphNodeTypeHost, Graph = hipGraphNodeTypeGraph,
                Empty = hipGraphNodeTypeEmpty, WaitEvent = hipGraphNodeTypeWaitEvent,
                EventRecord = hipGraphNodeTypeEventRecord;
            CaptureMode = hipStreamCaptureMode: Global = hipStreamCaptureModeGlobal,
                ThreadLocal = hipStreamCaptureModeThreadLocal, Relaxed = hipStreamCaptureModeRelaxed;
            CaptureStatus = hipStreamCaptureStatus: None = hipStreamCaptureStatusNone,
                Active = hipStreamCaptureStatusActive, Invalidated = hipStreamCaptureStatusInvalidated;
            MemcpyKind = hipMemcpyKind: HostToHost = hipMemcpyHostToHost, HostToDevice = hipMemcpyHostToDevice,
                DeviceToHost = hipMemcpyDeviceToHost, DeviceToDevice = hipMemcpyDeviceToDevice,
                Default = hipMemcpyDefault;
        }
    }
}
