//! The functions whose arguments need converting. All others go to CUDA as they are.

use std::ptr::null;

use super::entry;
use super::types::*;
use crate::hip::*;

/// Calls the CUDA function behind a HIP function, with the arguments that CUDA takes. It is unsafe.
macro_rules! cuda {
    ($function:ident($($argument:expr),*)) => {{
        let address = entry(Function::$function).expect("an adapter is installed only over a function that exists");
        let function: unsafe extern "C" fn($(cuda!(@infer $argument)),*) -> Error = std::mem::transmute(address.as_raw::<()>());
        function($($argument),*).status()
    }};
    (@infer $argument:expr) => { _ };
}

/// The converted value of an input. A null stays null, for CUDA to judge.
///
/// # Safety
/// `pointer` is null or can be read.
unsafe fn input<H, C>(pointer: *const H, convert: impl FnOnce(&H) -> C) -> Option<C> {
    // SAFETY: the caller vouches for it.
    unsafe { pointer.as_ref() }.map(convert)
}

/// The same, for a struct that converts with `From`.
///
/// # Safety
/// `pointer` is null or can be read.
unsafe fn converted<H, C: for<'a> From<&'a H>>(pointer: *const H) -> Option<C> {
    // SAFETY: the caller vouches for it.
    unsafe { input(pointer, |it| C::from(it)) }
}

/// The same, for a list.
///
/// # Safety
/// `list` is null or has `count` elements.
unsafe fn inputs<H, C>(list: *const H, count: usize, convert: impl Fn(&H) -> C) -> Option<Vec<C>> {
    // SAFETY: the caller vouches for the list, and it is not null.
    (!list.is_null()).then(|| unsafe { std::slice::from_raw_parts(list, count) }.iter().map(convert).collect())
}

/// Lets `call` fill CUDA's form of a struct, and then converts that back, unless the call has left it as it was.
///
/// # Safety
/// `pointer` is null or can be read and written.
unsafe fn in_and_out<H, C: Copy + PartialEq>(
    pointer: *mut H,
    (to_cuda, to_hip): (impl FnOnce(&H) -> C, impl FnOnce(&C) -> H),
    call: impl FnOnce(Option<&mut C>) -> Status,
) -> Status {
    // SAFETY: the caller vouches for it.
    let before = unsafe { input(pointer, to_cuda) };
    let mut after = before;
    let status = call(after.as_mut());
    if let Some(written) = after.filter(|_| after != before) {
        // SAFETY: it is not null, since it has been read.
        unsafe { pointer.write(to_hip(&written)) };
    }
    status
}

/// For a pair of structs that convert with `From`.
fn fields<H: for<'a> From<&'a C>, C: for<'a> From<&'a H>>() -> (impl Fn(&H) -> C, impl Fn(&C) -> H) {
    (|hip| C::from(hip), |cuda| H::from(cuda))
}

/// # Safety
/// `pointer` is null or can be written.
unsafe fn store<T>(pointer: *mut T, value: T) {
    // SAFETY: the caller vouches for it.
    if let Some(place) = unsafe { pointer.as_mut() } {
        *place = value;
    }
}

pub fn table(major: u32) -> Table {
    let mut table = Table::default();
    executables(&mut table);
    kernels_and_memsets(&mut table);
    attributes(&mut table);
    copies(&mut table);
    any_node(&mut table);
    stream_work(&mut table);
    if major < 13 {
        cuda_12(&mut table)
    } else {
        cuda_13(&mut table)
    }
    table
}

/// CUDA's C++ header has HIP's forms of these, built in the same way on the C ones.
fn executables(table: &mut Table) {
    // SAFETY: the table's callers vouch for the arguments, which go on in the order and the layout that CUDA takes.
    unsafe {
        table.hipGraphInstantiate(|exec, graph, _, _, _| cuda!(hipGraphInstantiate(exec, graph, 0u64)));
        table.hipGraphInstantiateWithParams(|exec, graph, params| {
            in_and_out(params, fields::<_, CudaInstantiate>(), |params| {
                cuda!(hipGraphInstantiateWithParams(exec, graph, params))
            })
        });
        table.hipGraphExecUpdate(|exec, graph, error_node, result| {
            let mut info = CudaUpdateInfo::poisoned();
            let status = cuda!(hipGraphExecUpdate(exec, graph, &raw mut info));
            store(error_node, info.errorNode);
            store(result, info.result);
            status
        });
    }
}

fn kernels_and_memsets(table: &mut Table) {
    // SAFETY: the table's callers vouch for the arguments, which go on in the order and the layout that CUDA takes.
    unsafe {
        table.hipGraphAddKernelNode(|node, graph, after, count, it| {
            cuda!(hipGraphAddKernelNode(node, graph, after, count, converted::<_, CudaKernel>(it).as_ref()))
        });
        table.hipGraphKernelNodeSetParams(|node, it| {
            cuda!(hipGraphKernelNodeSetParams(node, converted::<_, CudaKernel>(it).as_ref()))
        });
        table.hipGraphExecKernelNodeSetParams(|exec, node, it| {
            cuda!(hipGraphExecKernelNodeSetParams(exec, node, converted::<_, CudaKernel>(it).as_ref()))
        });
        table.hipGraphKernelNodeGetParams(|node, it| {
            in_and_out(it, fields::<_, CudaKernel>(), |it| cuda!(hipGraphKernelNodeGetParams(node, it)))
        });

        table.hipGraphAddMemsetNode(|node, graph, after, count, it| {
            cuda!(hipGraphAddMemsetNode(node, graph, after, count, converted::<_, CudaMemset>(it).as_ref()))
        });
        table.hipGraphMemsetNodeSetParams(|node, it| {
            cuda!(hipGraphMemsetNodeSetParams(node, converted::<_, CudaMemset>(it).as_ref()))
        });
        table.hipGraphExecMemsetNodeSetParams(|exec, node, it| {
            cuda!(hipGraphExecMemsetNodeSetParams(exec, node, converted::<_, CudaMemset>(it).as_ref()))
        });
        table.hipGraphMemsetNodeGetParams(|node, it| {
            in_and_out(it, fields::<_, CudaMemset>(), |it| cuda!(hipGraphMemsetNodeGetParams(node, it)))
        });
        table.hipDrvGraphAddMemsetNode(|node, graph, after, count, it, context| {
            cuda!(hipDrvGraphAddMemsetNode(node, graph, after, count, converted::<_, CudaMemset>(it).as_ref(), context))
        });
        table.hipDrvGraphExecMemsetNodeSetParams(|exec, node, it, context| {
            cuda!(hipDrvGraphExecMemsetNodeSetParams(exec, node, converted::<_, CudaMemset>(it).as_ref(), context))
        });
    }
}

fn attributes(table: &mut Table) {
    macro_rules! accessors {
        ($($set:ident, $get:ident;)*) => {$(
            table.$set(|owner, id, value| cuda!($set(owner, id, input(value, |it| cuda_attribute(id, it)).as_ref())));
            table.$get(|owner, id, value| {
                let conversions = (|it: &_| cuda_attribute(id, it), |it: &_| hip_attribute(id, it));
                in_and_out(value, conversions, |value| cuda!($get(owner, id, value)))
            });
        )*};
    }
    macro_rules! launches {
        ($($function:ident($($argument:ident),*);)*) => {$(
            table.$function(|config, $($argument),*| {
                let mut config = config.as_ref().copied();
                let convert = |it: &LaunchAttribute| LaunchAttribute { val: cuda_attribute(it.id, &it.val), ..*it };
                let list = config.and_then(|it| inputs(it.attrs, it.numAttrs as usize, convert));
                config.as_mut().zip(list.as_ref()).into_iter().for_each(|(it, list)| it.attrs = list.as_ptr());
                cuda!($function(config.as_ref(), $($argument),*))
            });
        )*};
    }
    // SAFETY: the table's callers vouch for the arguments, which go on in the order and the layout that CUDA takes.
    unsafe {
        accessors! {
            hipGraphKernelNodeSetAttribute, hipGraphKernelNodeGetAttribute;
            hipStreamSetAttribute, hipStreamGetAttribute;
        }
        launches! {
            hipLaunchKernelExC(kernel, arguments);
            hipDrvLaunchKernelEx(function, arguments, extra);
        }
        // CUDA takes the destination first. CUDA 12's header names the two the other way round, but acts the same.
        table.hipGraphKernelNodeCopyAttributes(|from, to| cuda!(hipGraphKernelNodeCopyAttributes(to, from)));
    }
}

fn copies(table: &mut Table) {
    // SAFETY: the table's callers vouch for the arguments, which go on in the order and the layout that CUDA takes.
    unsafe {
        table.hipDrvGraphAddMemcpyNode(|node, graph, after, count, it, context| {
            cuda!(hipDrvGraphAddMemcpyNode(node, graph, after, count, converted::<_, CudaCopy>(it).as_ref(), context))
        });
        table.hipDrvGraphMemcpyNodeSetParams(|node, it| {
            cuda!(hipDrvGraphMemcpyNodeSetParams(node, converted::<_, CudaCopy>(it).as_ref()))
        });
        table.hipDrvGraphExecMemcpyNodeSetParams(|exec, node, it, context| {
            cuda!(hipDrvGraphExecMemcpyNodeSetParams(exec, node, converted::<_, CudaCopy>(it).as_ref(), context))
        });
        table.hipDrvGraphMemcpyNodeGetParams(|node, it| {
            in_and_out(it, fields::<_, CudaCopy>(), |it| cuda!(hipDrvGraphMemcpyNodeGetParams(node, it)))
        });

        // The rest differ only in the kind, which is their last argument or in it.
        macro_rules! with_last {
            ($last:ident => $converted:expr; $($function:ident($($argument:ident),*);)*) => {$(
                table.$function(|$($argument,)* $last| cuda!($function($($argument,)* $converted)));
            )*};
        }
        with_last! { params => input(params, cuda_copy_3d).as_ref();
            hipGraphAddMemcpyNode(node, graph, after, count);
            hipGraphMemcpyNodeSetParams(node);
            hipGraphExecMemcpyNodeSetParams(exec, node);
        }
        with_last! { kind => cuda_kind(kind);
            hipMemcpy(dst, src, bytes);
            hipGraphAddMemcpyNode1D(node, graph, after, count, dst, src, bytes);
            hipGraphMemcpyNodeSetParams1D(node, dst, src, bytes);
            hipGraphExecMemcpyNodeSetParams1D(exec, node, dst, src, bytes);
            hipGraphAddMemcpyNodeFromSymbol(node, graph, after, count, dst, symbol, bytes, offset);
            hipGraphMemcpyNodeSetParamsFromSymbol(node, dst, symbol, bytes, offset);
            hipGraphExecMemcpyNodeSetParamsFromSymbol(exec, node, dst, symbol, bytes, offset);
            hipGraphAddMemcpyNodeToSymbol(node, graph, after, count, symbol, src, bytes, offset);
            hipGraphMemcpyNodeSetParamsToSymbol(node, symbol, src, bytes, offset);
            hipGraphExecMemcpyNodeSetParamsToSymbol(exec, node, symbol, src, bytes, offset);
        }
    }
}

fn stream_work(table: &mut Table) {
    // SAFETY: the table's callers vouch for the arguments, which go on in the order and the layout that CUDA takes.
    unsafe {
        macro_rules! with_kind_and_stream {
            ($($function:ident($($argument:ident),*);)*) => {$(
                table.$function(|$($argument,)* kind, stream| cuda!($function($($argument,)* cuda_kind(kind), stream)));
            )*};
        }
        with_kind_and_stream! {
            hipMemcpyAsync(dst, src, bytes);
            hipMemcpyToSymbolAsync(symbol, src, bytes, offset);
            hipMemcpyFromSymbolAsync(dst, symbol, bytes, offset);
            hipMemcpy2DAsync(dst, dst_pitch, src, src_pitch, width, height);
            hipMemcpy2DToArrayAsync(dst, x, y, src, pitch, width, height);
            hipMemcpy2DFromArrayAsync(dst, pitch, src, x, y, width, height);
        }
        table.hipMemcpy3DAsync(|it, stream| cuda!(hipMemcpy3DAsync(input(it, cuda_copy_3d).as_ref(), stream)));
        table.hipDrvMemcpy3DAsync(|it, stream| {
            cuda!(hipDrvMemcpy3DAsync(converted::<_, CudaCopy>(it).as_ref(), stream))
        });
        table.hipMemcpyParam2DAsync(|it, stream| {
            cuda!(hipMemcpyParam2DAsync(converted::<_, CudaCopy2D>(it).as_ref(), stream))
        });
        table.hipLaunchCooperativeKernel(|kernel, grid, block, arguments, shared_bytes, stream| {
            cuda!(hipLaunchCooperativeKernel(kernel, grid, block, arguments, shared_bytes as usize, stream))
        });
        table.hipMemcpyWithStream(|dst, src, bytes, kind, stream| {
            cuda!(hipMemcpyAsync(dst, src, bytes, cuda_kind(kind), stream))?;
            cuda!(hipStreamSynchronize(stream))
        });
        table.hipStreamBeginCaptureToGraph(|stream, graph, after, edges, count, mode| {
            let edges = inputs(edges, count, |it| CudaEdge::from(it));
            let edges = edges.as_ref().map_or(null(), Vec::as_ptr);
            cuda!(hipStreamBeginCaptureToGraph(stream, graph, after, edges, count, mode))
        });
        // CUDA has no mask.
        table.hipStreamWaitValue32(|stream, address, value, flags, _| {
            cuda!(hipStreamWaitValue32(stream, address, value, flags))
        });
        table.hipStreamWaitValue64(|stream, address, value, flags, _| {
            cuda!(hipStreamWaitValue64(stream, address, value, flags))
        });
    }
}

fn any_node(table: &mut Table) {
    // SAFETY: the table's callers vouch for the arguments, which go on in the order and the layout that CUDA takes.
    unsafe {
        table
            .hipGraphNodeSetParams(|node, it| cuda!(hipGraphNodeSetParams(node, input(it, cuda_node_params).as_mut())));
        table.hipGraphExecNodeSetParams(|exec, node, it| {
            cuda!(hipGraphExecNodeSetParams(exec, node, input(it, cuda_node_params).as_mut()))
        });
    }
}

/// CUDA writes only to an allocation's parameters, which have HIP's layout.
const GENERIC: (Conversion, Conversion) = (cuda_node_params, |written| *written);
type Conversion = fn(&NodeParams) -> NodeParams;

const UNWANTED: *const () = null();

fn cuda_12(table: &mut Table) {
    // SAFETY: the table's callers vouch for the arguments, which go on in the order and the layout that CUDA takes.
    unsafe {
        table.hipGraphAddNode(|node, graph, after, count, it| {
            in_and_out(it, GENERIC, |it| cuda!(hipGraphAddNode(node, graph, after, count, it)))
        });
        table.hipStreamGetCaptureInfo(|stream, status, id| {
            cuda!(hipStreamGetCaptureInfo(stream, status, id, UNWANTED, UNWANTED, UNWANTED))
        });
    }
}

/// These keep their names in CUDA 13, and change their parameters, mostly to take edge data.
fn cuda_13(table: &mut Table) {
    // SAFETY: the table's callers vouch for the arguments, which go on in the order and the layout that CUDA takes.
    unsafe {
        table.hipGraphAddNode(|node, graph, after, count, it| {
            in_and_out(it, GENERIC, |it| cuda!(hipGraphAddNode(node, graph, after, UNWANTED, count, it)))
        });
        table.hipGraphAddDependencies(|graph, from, to, count| {
            cuda!(hipGraphAddDependencies(graph, from, to, UNWANTED, count))
        });
        table.hipGraphRemoveDependencies(|graph, from, to, count| {
            cuda!(hipGraphRemoveDependencies(graph, from, to, UNWANTED, count))
        });
        table.hipGraphGetEdges(|graph, from, to, count| cuda!(hipGraphGetEdges(graph, from, to, UNWANTED, count)));
        table.hipGraphNodeGetDependencies(|node, nodes, count| {
            cuda!(hipGraphNodeGetDependencies(node, nodes, UNWANTED, count))
        });
        table.hipGraphNodeGetDependentNodes(|node, nodes, count| {
            cuda!(hipGraphNodeGetDependentNodes(node, nodes, UNWANTED, count))
        });
        table.hipStreamUpdateCaptureDependencies(|stream, nodes, count, update| {
            cuda!(hipStreamUpdateCaptureDependencies(stream, nodes, UNWANTED, count, update))
        });
        table.hipStreamGetCaptureInfo(|stream, status, id| {
            cuda!(hipStreamGetCaptureInfo(stream, status, id, UNWANTED, UNWANTED, UNWANTED, UNWANTED))
        });
        table.hipMemAdvise(|address, bytes, advice, id| {
            cuda!(hipMemAdvise(address, bytes, advice, Location { r#type: LocationType::Device, id }))
        });
        table.hipMemPrefetchAsync(|address, bytes, id, stream| {
            cuda!(hipMemPrefetchAsync(address, bytes, Location { r#type: LocationType::Device, id }, 0u32, stream))
        });
        table.hipMemcpyBatchAsync(|dsts, srcs, sizes, count, attributes, starts, attribute_count, _, stream| {
            cuda!(hipMemcpyBatchAsync(dsts, srcs, sizes, count, attributes, starts, attribute_count, stream))
        });
        table.hipMemcpy3DBatchAsync(|count, copies, _, flags, stream| {
            cuda!(hipMemcpy3DBatchAsync(count, copies, flags, stream))
        });
        table.hipCtxCreate(|context, flags, device| cuda!(hipCtxCreate(context, UNWANTED, flags, device)));
    }
}
