//! Sizes, offsets and values that are odd or large.

use super::*;

pub fn fill(it: &mut Catalogue) {
    let linear = those(|function| function.family() == Family::LinearCopyNodes);
    let symbols = those(|function| matches!(function.family(), Family::FromSymbolNodes | Family::ToSymbolNodes));
    let both = [&linear[..], &symbols].concat();
    let shorter = |call: &mut RawCall| call.with("bytes", |bytes: usize| bytes - 1);
    it.add(&both, "drops_an_odd_last_byte", |call| call.number("bytes") % 2 == 1 && call.number("bytes") > 1, shorter);
    for limit in [4096, 1 << 16, 1 << 22] {
        it.add(&linear, &format!("drops_a_byte_past_{limit}"), move |call| call.number("bytes") > limit, shorter);
    }
    it.add(
        &linear,
        "aligns_the_destination",
        |call| call.number("dst") % 4 != 0,
        |call| call.with("dst", |dst: usize| dst & !3),
    );
    it.add(
        &linear,
        "aligns_the_source",
        |call| call.number("src") % 4 != 0,
        |call| call.with("src", |src: usize| src & !3),
    );
    it.add(
        &symbols,
        "aligns_the_offset",
        |call| call.number("offset") % 4 != 0,
        |call| call.with("offset", |offset: usize| offset & !3),
    );
    it.add(
        &symbols,
        "wraps_the_offset_at_128",
        |call| call.number("offset") >= 128,
        |call| call.with("offset", |offset: usize| offset % 128),
    );
    for kind in [MemcpyKind::Default, MemcpyKind::DeviceToDevice] {
        it.add(
            &both,
            &format!("drops_a_byte_with_{kind:?}"),
            move |call| call.get::<MemcpyKind>("kind") == kind && call.number("bytes") > 1,
            shorter,
        );
    }

    it.spoil(
        "drops_an_odd_last_short",
        |it: MemsetParams| it.elementSize == 2 && it.width % 2 == 1 && it.width > 1,
        |it| it.width -= 1,
    );
    it.spoil(
        "drops_an_odd_last_byte",
        |it: MemsetParams| it.elementSize == 1 && it.width % 2 == 1 && it.width > 1,
        |it| it.width -= 1,
    );
    it.spoil("drops_an_element_past_65536", |it: MemsetParams| it.width > 65536, |it| it.width -= 1);
    it.spoil(
        "drops_the_top_bit",
        |it: MemsetParams| it.elementSize == 4 && it.value >> 31 == 1,
        |it| it.value &= u32::MAX >> 1,
    );
    it.spoil("takes_zero_for_one", |it: MemsetParams| it.value == 0, |it| it.value = 1);
    it.spoil("aligns_the_destination", |it: MemsetParams| !it.dst.0.is_multiple_of(4), |it| it.dst.0 &= !3);
    it.spoil("drops_a_row_past_1", |it: MemsetParams| it.height > 1, |it| it.height -= 1);
    it.spoil("drops_a_row_past_256", |it: MemsetParams| it.height > 256, |it| it.height -= 1);

    it.spoil(
        "drops_an_odd_last_column",
        |it: Copy3D| it.extent.width % 2 == 1 && it.extent.width > 1,
        |it| it.extent.width -= 1,
    );
    it.spoil("drops_a_row_past_256", |it: Copy3D| it.extent.height > 256, |it| it.extent.height -= 1);
    it.spoil("drops_a_slice_past_16", |it: Copy3D| it.extent.depth > 16, |it| it.extent.depth -= 1);
    it.spoil(
        "ignores_a_slice_offset_from_the_host",
        |it: Copy3D| it.kind == MemcpyKind::HostToDevice && it.srcPos.z > 0,
        |it| it.srcPos.z = 0,
    );
    it.spoil(
        "drops_an_odd_last_column",
        |it: DrvCopy| it.WidthInBytes % 2 == 1 && it.WidthInBytes > 1,
        |it| it.WidthInBytes -= 1,
    );
    it.spoil("drops_a_row_past_256", |it: DrvCopy| it.Height > 256, |it| it.Height -= 1);
    it.spoil("drops_a_slice_past_16", |it: DrvCopy| it.Depth > 16, |it| it.Depth -= 1);

    it.spoil(
        "wraps_the_grid_at_65536",
        |it: KernelParams| (65537..1 << 31).contains(&it.gridDim.x),
        |it| it.gridDim.x %= 65536,
    );
    it.spoil(
        "caps_the_grids_height_at_255",
        |it: KernelParams| (256..65536).contains(&it.gridDim.y),
        |it| it.gridDim.y = 255,
    );
    it.spoil(
        "caps_the_block_at_512",
        |it: KernelParams| (513..=1024).contains(&it.blockDim.x),
        |it| it.blockDim.x = 512,
    );
    it.spoil(
        "caps_shared_memory_at_32_kib",
        |it: KernelParams| (32769..=49152).contains(&it.sharedMemBytes),
        |it| it.sharedMemBytes = 32768,
    );

    it.spoil("drops_an_operation_past_1", |it: BatchParams| it.count > 1, |it| it.count -= 1);
    it.spoil("drops_an_operation_past_16", |it: BatchParams| (17..256).contains(&it.count), |it| it.count -= 1);
}
