//! Images, which HIP calls arrays, as plain rows in memory. A handle is the address of an [`Image`].

use std::collections::BTreeMap;
use std::sync::Mutex;

use crate::copy::{Rows, each_row, on_host};
use crate::*;

#[derive(Clone, Copy)]
pub struct Image {
    rows: Rows,
    pub pixel_bytes: usize,
}

static IMAGES: Mutex<BTreeMap<usize, Box<Image>>> = Mutex::new(BTreeMap::new());

impl Image {
    pub fn find(handle: usize) -> Result<Self, String> {
        IMAGES.lock().unwrap().get(&handle).map(|image| **image).ok_or_else(|| format!("{handle:#x} is not an image"))
    }

    pub fn at(self, [x, y, z]: [usize; 3]) -> Rows {
        self.rows.at([x * self.pixel_bytes, y, z])
    }
}

#[repr(C)]
struct Descriptor {
    geometry: u32,
    /// Width, height, depth and layers; zero where the geometry has none.
    extents: [usize; 4],
    channel_type: u32,
    channel_order: u32,
}

impl Descriptor {
    fn pixel_bytes(&self) -> usize {
        let channels = match self.channel_order {
            0 | 1 => 1, // A, R
            3 | 5 => 2, // RG, RA
            _ => 4,
        };
        let channel_bytes = match self.channel_type {
            0 | 2 | 8 | 11 => 1,
            10 | 13 | 15 => 4,
            _ => 2,
        };
        channels * channel_bytes
    }
}

#[unsafe(no_mangle)]
extern "C" fn hsa_ext_image_data_get_info(
    _agent: u64,
    shape: &Descriptor,
    _access: u32,
    size_and_alignment: Out<[usize; 2]>,
) -> Status {
    let pixels: usize = shape.extents.iter().map(|&extent| extent.max(1)).product();
    give(size_and_alignment, [pixels * shape.pixel_bytes(), 256])
}

#[unsafe(no_mangle)]
extern "C" fn hsa_ext_image_create(
    agent: u64,
    shape: &Descriptor,
    start: usize,
    access: u32,
    handle: Out<usize>,
) -> Status {
    hsa_ext_image_create_with_layout(agent, shape, start, access, 0, 0, 0, handle)
}

#[unsafe(no_mangle)]
extern "C" fn hsa_ext_image_create_with_layout(
    _agent: u64,
    shape: &Descriptor,
    start: usize,
    _access: u32,
    _layout: u32,
    row_pitch: usize,
    slice_pitch: usize,
    handle: Out<usize>,
) -> Status {
    let pixel_bytes = shape.pixel_bytes();
    let row_pitch = row_pitch.max(pixel_bytes * shape.extents[0]);
    let slice_pitch = slice_pitch.max(row_pitch * shape.extents[1].max(1));
    let image = Box::new(Image { rows: Rows { start, row_pitch, slice_pitch }, pixel_bytes });
    let address = &raw const *image as usize;
    IMAGES.lock().unwrap().insert(address, image);
    give(handle, address)
}

#[unsafe(no_mangle)]
extern "C" fn hsa_ext_image_destroy(_agent: u64, handle: usize) -> Status {
    IMAGES.lock().unwrap().remove(&handle).map_or(INVALID_ARGUMENT, |_| SUCCESS)
}

#[repr(C)]
struct MipmappedDescriptor {
    shape: Descriptor,
    levels: usize,
}

impl MipmappedDescriptor {
    fn with_only_level(&self, work: impl FnOnce(&Descriptor) -> Status) -> Status {
        if self.levels > 1 {
            gap("mipmaps");
            return ERROR;
        }
        work(&self.shape)
    }
}

#[unsafe(no_mangle)]
extern "C" fn hsa_ext_image_data_get_info_v2(
    agent: u64,
    shape: &MipmappedDescriptor,
    access: u32,
    size_and_alignment: Out<[usize; 2]>,
) -> Status {
    shape.with_only_level(|shape| hsa_ext_image_data_get_info(agent, shape, access, size_and_alignment))
}

#[unsafe(no_mangle)]
extern "C" fn hsa_ext_image_create_v2(
    agent: u64,
    shape: &MipmappedDescriptor,
    start: usize,
    access: u32,
    handle: Out<usize>,
) -> Status {
    shape.with_only_level(|shape| hsa_ext_image_create(agent, shape, start, access, handle))
}

#[unsafe(no_mangle)]
extern "C" fn hsa_ext_image_destroy_v2(agent: u64, handle: usize) -> Status {
    hsa_ext_image_destroy(agent, handle)
}

/// An origin and an extent, in pixels.
type Region = [[u32; 3]; 2];

/// # Safety
/// `memory` has room for the region, and the region lies in the image.
unsafe fn transfer(handle: usize, region: &Region, memory: Rows, into_image: bool) -> Status {
    let Ok(image) = Image::find(handle) else { return INVALID_ARGUMENT };
    let [origin, [width, height, depth]] = region.map(|values| values.map(|value| value as usize));
    let extent = [width * image.pixel_bytes, height.max(1), depth.max(1)];
    let row_pitch = memory.row_pitch.max(extent[0]);
    let memory = Rows { row_pitch, slice_pitch: memory.slice_pitch.max(row_pitch * extent[1]), ..memory };
    let (dst, src) = if into_image { (image.at(origin), memory) } else { (memory, image.at(origin)) };
    // SAFETY: the caller vouches for every row.
    each_row(dst, src, extent, |dst, src, bytes| unsafe { on_host(dst, src, bytes) })
        .map_or(INVALID_ARGUMENT, |()| SUCCESS)
}

#[unsafe(no_mangle)]
unsafe extern "C" fn hsa_ext_image_import(
    _agent: u64,
    start: usize,
    row_pitch: usize,
    slice_pitch: usize,
    handle: usize,
    region: &Region,
) -> Status {
    // SAFETY: HSA's caller vouches for the rows and the region.
    unsafe { transfer(handle, region, Rows { start, row_pitch, slice_pitch }, true) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn hsa_ext_image_export(
    _agent: u64,
    handle: usize,
    start: usize,
    row_pitch: usize,
    slice_pitch: usize,
    region: &Region,
) -> Status {
    // SAFETY: HSA's caller vouches for the rows and the region.
    unsafe { transfer(handle, region, Rows { start, row_pitch, slice_pitch }, false) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_second_version_makes_images_of_one_level_only() {
        let of = |levels| {
            let shape = Descriptor { geometry: 1, extents: [10, 3, 0, 0], channel_type: 13, channel_order: 1 };
            MipmappedDescriptor { shape, levels }
        };
        let (mut size, mut handle) = (MaybeUninit::new([0; 2]), MaybeUninit::new(0));
        assert_eq!(hsa_ext_image_create_v2(2, &of(2), 4096, 3, &mut handle), ERROR);
        assert_eq!(hsa_ext_image_data_get_info_v2(2, &of(0), 3, &mut size), SUCCESS);
        assert_eq!(hsa_ext_image_create_v2(2, &of(1), 4096, 3, &mut handle), SUCCESS);
        // SAFETY: both were made with a value.
        let ([bytes, _], handle) = unsafe { (size.assume_init(), handle.assume_init()) };
        assert_eq!((bytes, Image::find(handle).unwrap().at([1, 2, 0]).start), (120, 4096 + 84));
        assert_eq!([0; 2].map(|_| hsa_ext_image_destroy_v2(2, handle)), [SUCCESS, INVALID_ARGUMENT]);
    }
}
