//! The `_spt` functions, for which a null stream is the calling thread's own.

use super::*;

/// Defines each by its plain form.
macro_rules! per_thread {
    ($table:ident: $($function:ident = $plain:ident($($before:ident),* ; $($after:ident),*);)*) => {$(
        $table.$function(|$($before,)* stream, $($after),*| {
            let plain = binding::table().$plain.expect("the plain form is defined");
            let stream = if stream.is_null() { Stream::PER_THREAD } else { stream };
            // SAFETY: both forms take the same arguments.
            unsafe { plain($($before,)* stream, $($after),*) }.status()
        });
    )*};
}

pub fn define(table: &mut Table) {
    per_thread! { table:
        hipGraphLaunch_spt = hipGraphLaunch(exec;);
        hipStreamBeginCapture_spt = hipStreamBeginCapture(; mode);
        hipStreamEndCapture_spt = hipStreamEndCapture(; graph);
        hipStreamIsCapturing_spt = hipStreamIsCapturing(; status);
        hipStreamGetCaptureInfo_spt = hipStreamGetCaptureInfo(; status, id);
        hipStreamGetCaptureInfo_v2_spt = hipStreamGetCaptureInfo_v2(; status, id, graph, nodes, count);
        hipMemcpyAsync_spt = hipMemcpyAsync(dst, src, bytes, kind;);
        hipMemcpyToSymbolAsync_spt = hipMemcpyToSymbolAsync(symbol, src, bytes, offset, kind;);
        hipMemcpyFromSymbolAsync_spt = hipMemcpyFromSymbolAsync(dst, symbol, bytes, offset, kind;);
        hipMemcpy2DAsync_spt = hipMemcpy2DAsync(dst, dst_pitch, src, src_pitch, width, height, kind;);
        hipMemcpy3DAsync_spt = hipMemcpy3DAsync(params;);
        hipMemcpy2DToArrayAsync_spt = hipMemcpy2DToArrayAsync(dst, x, y, src, pitch, width, height, kind;);
        hipMemcpy2DFromArrayAsync_spt = hipMemcpy2DFromArrayAsync(dst, pitch, src, x, y, width, height, kind;);
        hipMemsetAsync_spt = hipMemsetAsync(dst, value, bytes;);
        hipMemset2DAsync_spt = hipMemset2DAsync(dst, pitch, value, width, height;);
        hipMemset3DAsync_spt = hipMemset3DAsync(dst, value, extent;);
        hipLaunchKernel_spt = hipLaunchKernel(kernel, grid, block, arguments, shared_bytes;);
        hipLaunchCooperativeKernel_spt = hipLaunchCooperativeKernel(kernel, grid, block, arguments, shared_bytes;);
        hipLaunchHostFunc_spt = hipLaunchHostFunc(; callback, data);
        hipStreamAddCallback_spt = hipStreamAddCallback(; callback, data, flags);
        hipEventRecord_spt = hipEventRecord(event;);
        hipStreamWaitEvent_spt = hipStreamWaitEvent(; event, flags);
        hipStreamSynchronize_spt = hipStreamSynchronize(;);
        hipStreamQuery_spt = hipStreamQuery(;);
        hipStreamGetFlags_spt = hipStreamGetFlags(; flags);
        hipStreamGetPriority_spt = hipStreamGetPriority(; priority);
    }
}
