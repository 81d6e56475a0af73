//! The many ways to put a copy into a stream. Unlike a node, one may be empty, and then does nothing.

use super::answers::Doubt;
use super::c_args::{read, read_list};
use super::node::Operation;
use super::*;

fn enqueue(stream: Stream, bytes: usize, copy: impl FnOnce(&mut State) -> Answer<Operation>) -> Status {
    with(|model| if bytes == 0 { Ok(()) } else { copy(model).and_then(|copy| model.enqueue(stream, copy)) })
}

fn linear(stream: Stream, dst: Ptr, src: Ptr, bytes: usize, kind: MemcpyKind) -> Status {
    enqueue(stream, bytes, |model| model.linear_copy(dst, src, bytes, kind))
}

fn linear_now(stream: Stream, dst: Ptr, src: Ptr, bytes: usize, kind: MemcpyKind) -> Status {
    with(|model| model.do_now(stream, model.linear_copy(dst, src, bytes, kind)?))
}

fn boxed(stream: Stream, copy: Copy3D) -> Status {
    enqueue(stream, copy.extent.width * copy.extent.height * copy.extent.depth, |model| model.runtime_copy(copy))
}

fn driver(stream: Stream, copy: DrvCopy) -> Status {
    enqueue(stream, copy.WidthInBytes * copy.Height * copy.Depth, |model| model.driver_copy(copy))
}

fn of_peers(stream: Stream) -> Stream {
    binding::in_use(|model| model.doubt_if(!model.captures.is_empty(), Doubt::PeerCopyInACapture));
    stream
}

fn rows(ptr: Ptr, pitch: usize, ysize: usize) -> PitchedPtr {
    PitchedPtr { ptr, pitch, xsize: pitch, ysize }
}

/// A copy between an array and a buffer, whose `x` and `width` count bytes.
fn with_array(
    stream: Stream,
    array: Array,
    [x, y, width, height]: [usize; 4],
    ends: impl FnOnce(Pos) -> Copy3D,
) -> Status {
    enqueue(stream, width * height, |model| {
        let element = model.array(array)?.element_bytes;
        model.runtime_copy(Copy3D {
            extent: Extent::new(width / element, height, 1),
            ..ends(Pos::new(x / element, y, 0))
        })
    })
}

fn to_array(stream: Stream, dstArray: Array, area: [usize; 4], srcPtr: PitchedPtr, kind: MemcpyKind) -> Status {
    with_array(stream, dstArray, area, |dstPos| Copy3D { dstArray, dstPos, srcPtr, kind, ..Copy3D::default() })
}

fn from_array(stream: Stream, srcArray: Array, area: [usize; 4], dstPtr: PitchedPtr, kind: MemcpyKind) -> Status {
    with_array(stream, srcArray, area, |srcPos| Copy3D { srcArray, srcPos, dstPtr, kind, ..Copy3D::default() })
}

pub fn define(table: &mut Table) {
    use MemcpyKind as Kind;
    table.hipMemcpy(|dst, src, bytes, kind| linear_now(Stream::NULL, dst, src, bytes, kind));
    table.hipMemcpyWithStream(|dst, src, bytes, kind, stream| linear_now(stream, dst, src, bytes, kind));
    table.hipMemcpyHtoD(|dst, src, bytes| linear_now(Stream::NULL, dst, src, bytes, Kind::HostToDevice));
    table.hipMemcpyDtoH(|dst, src, bytes| linear_now(Stream::NULL, dst, src, bytes, Kind::DeviceToHost));
    table.hipMemcpyDtoD(|dst, src, bytes| linear_now(Stream::NULL, dst, src, bytes, Kind::DeviceToDevice));

    table.hipMemcpyAsync(|dst, src, bytes, kind, stream| linear(stream, dst, src, bytes, kind));
    table.hipMemcpyHtoDAsync(|dst, src, bytes, stream| linear(stream, dst, src, bytes, Kind::HostToDevice));
    table.hipMemcpyDtoHAsync(|dst, src, bytes, stream| linear(stream, dst, src, bytes, Kind::DeviceToHost));
    table.hipMemcpyDtoDAsync(|dst, src, bytes, stream| linear(stream, dst, src, bytes, Kind::DeviceToDevice));
    table.hipMemcpyPeerAsync(|dst, _, src, _, bytes, stream| {
        linear(of_peers(stream), dst, src, bytes, Kind::DeviceToDevice)
    });
    table.hipMemcpyToSymbolAsync(|symbol, src, bytes, offset, kind, stream| {
        enqueue(stream, bytes, |model| model.copy_to_symbol(symbol, src, bytes, offset, kind))
    });
    table.hipMemcpyFromSymbolAsync(|dst, symbol, bytes, offset, kind, stream| {
        enqueue(stream, bytes, |model| model.copy_from_symbol(dst, symbol, bytes, offset, kind))
    });

    table.hipMemcpy2DAsync(|dst, dst_pitch, src, src_pitch, width, height, kind, stream| {
        let (dstPtr, srcPtr) = (rows(dst, dst_pitch, height), rows(src, src_pitch, height));
        boxed(stream, Copy3D { dstPtr, srcPtr, extent: Extent::new(width, height, 1), kind, ..Copy3D::default() })
    });

    table.hipMemcpy2DToArrayAsync(|array, x, y, src, pitch, width, height, kind, stream| {
        to_array(stream, array, [x, y, width, height], rows(src, pitch, height), kind)
    });
    table.hipMemcpy2DFromArrayAsync(|dst, pitch, array, x, y, width, height, kind, stream| {
        from_array(stream, array, [x, y, width, height], rows(dst, pitch, height), kind)
    });
    table.hipMemcpyHtoAAsync(|array, x, src, bytes, stream| {
        to_array(stream, array, [x, 0, bytes, 1], rows(src, bytes, 1), Kind::HostToDevice)
    });
    table.hipMemcpyAtoHAsync(|dst, array, x, bytes, stream| {
        from_array(stream, array, [x, 0, bytes, 1], rows(dst, bytes, 1), Kind::DeviceToHost)
    });

    // SAFETY: only the table calls these, and its callers vouch that each pointer is null or valid.
    unsafe {
        table.hipMemcpyBatchAsync(|dsts, srcs, sizes, count, _, _, _, _, stream| {
            let (dsts, srcs, sizes) = (read_list(dsts, count)?, read_list(srcs, count)?, read_list(sizes, count)?);
            (0..count).try_for_each(|index| linear(stream, dsts[index], srcs[index], sizes[index], Kind::Default))
        });
        table.hipMemcpy3DAsync(|copy, stream| boxed(stream, read(copy)?));
        table.hipMemcpy3DPeerAsync(|copy, stream| {
            let PeerCopy3D { srcArray, srcPos, srcPtr, dstArray, dstPos, dstPtr, extent, .. } = read(copy)?;
            boxed(
                of_peers(stream),
                Copy3D { srcArray, srcPos, srcPtr, dstArray, dstPos, dstPtr, extent, kind: Kind::Default },
            )
        });
        table.hipMemcpy3DBatchAsync(|count, copies, _, _, stream| {
            read_list(copies, count)?.into_iter().try_for_each(
                |BatchCopy3D { src, dst, extent, srcAccessOrder, .. }| {
                    let [srcPtr, dstPtr] =
                        [src.op, dst.op].map(|[address, pitch, height, _]| rows(Ptr(address), pitch, height));
                    let copy = Copy3D { srcPtr, dstPtr, extent, kind: Kind::Default, ..Copy3D::default() };
                    match srcAccessOrder {
                        AccessOrder::Stream | AccessOrder::Any => boxed(stream, copy),
                        AccessOrder::DuringApiCall => with(|model| model.do_now(stream, model.runtime_copy(copy)?)),
                        _ => with(|_| valid(false)),
                    }
                },
            )
        });
        table.hipDrvMemcpy3DAsync(|copy, stream| driver(stream, read(copy)?));
        table.hipMemcpyParam2DAsync(|copy, stream| driver(stream, read(copy)?.into()));
    }
}
