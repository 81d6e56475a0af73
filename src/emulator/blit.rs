//! Twins of the kernels that the HIP library compiles for itself.
//!
//! Each does what the real kernel does with its arguments and its grid, even where that is not what the library
//! meant: a wrong grid must give the same wrong result as on a GPU.

use std::time::Duration;

use crate::copy::{Rows, each_row};
use crate::image::Image;
use crate::memory;
use crate::twins::{Launch, Twin};

type Outcome = Result<(), String>;

pub fn find(name: &str) -> Option<Twin> {
    Some(match name.strip_prefix("__amd_rocclr_")? {
        "copyBuffer" => copy_buffer,
        "copyBufferRect" => |launch| copy_rectangle(launch, 1),
        "copyBufferRectAligned" => |launch| copy_rectangle(launch, if launch.argument(120, 8) == 16 { 16 } else { 4 }),
        "fillBufferAligned" => fill,
        "fillBufferAligned2D" => fill_rows,
        "copyImage" => copy_image,
        "copyBufferToImage" => copy_buffer_to_image,
        "copyImageToBuffer" => copy_image_to_buffer,
        "streamOpsWrite" => |launch| Word::chosen(launch).write(launch.argument(16, 8)),
        "streamOpsWait" => |launch| Word::chosen(launch).wait(arguments(launch, 16, 8)),
        "batchMemOp" => batch,
        // It prepares the heap for `malloc` in kernels, which no twin calls.
        "initHeap" => |_| Ok(()),
        // It prepares the barrier across a cooperative grid, which no twin uses.
        "gwsInit" => |_| Ok(()),
        _ => return None,
    })
}

/// Consecutive arguments, or the components of a vector, of `bytes` bytes each.
fn arguments<const N: usize>(launch: &Launch, offset: usize, bytes: usize) -> [usize; N] {
    std::array::from_fn(|index| launch.argument(offset + index * bytes, bytes))
}

/// The part of an extent that has a thread.
fn covered(launch: &Launch, extent: [usize; 3]) -> [usize; 3] {
    std::array::from_fn(|axis| extent[axis].min(launch.threads[axis] as usize))
}

/// The runs that a grid-stride loop touches, as (address, items): each thread takes an item of `item` bytes, and moves
/// on by `stride` bytes while its address is below `end`.
fn strided(
    launch: &Launch,
    start: usize,
    end: usize,
    item: usize,
    stride: usize,
) -> impl Iterator<Item = (usize, usize)> {
    let threads = launch.threads[0] as usize;
    (start..end).step_by(stride.max(1)).map(move |address| (address, threads.min((end - address).div_ceil(item))))
}

fn copy_buffer(launch: &Launch) -> Outcome {
    let [src, dst, bytes] = arguments(launch, 0, 8);
    let [remainder, alignment] = arguments(launch, 24, 4);
    let item = if alignment == 16 { 16 } else { 4 };
    for (address, items) in strided(launch, dst, launch.argument(32, 8), item, launch.argument(40, 4) * item) {
        memory::copy(address, src + (address - dst), items * item)?;
    }
    memory::copy(dst + bytes - remainder, src + bytes - remainder, remainder)
}

fn fill(launch: &Launch) -> Outcome {
    let [start, pattern] = arguments(launch, 0, 8);
    let [elements, alignment] = arguments(launch, 16, 4);
    let element = if [2, 4, 8, 16].contains(&alignment) { alignment } else { 1 };
    let pattern = memory::read(pattern, elements * element)?;
    strided(launch, start, launch.argument(24, 8), pattern.len(), launch.argument(32, 4) * element)
        .try_for_each(|(address, items)| memory::fill(address, &pattern, items))
}

fn fill_rows(launch: &Launch) -> Outcome {
    // There is one pointer for each element size, and the widest that is not null counts.
    let pointers: [usize; 4] = arguments(launch, 0, 8);
    let Some(chosen) = pointers.iter().rposition(|&pointer| pointer != 0) else { return Ok(()) };
    let element = 1 << chosen;
    let pattern = memory::read(launch.argument(32, 8), launch.argument(40, 4) * element)?;
    let [origin, width, height, pitch] = arguments(launch, 48, 8);
    let [width, height, _] = covered(launch, [width, height, 1]);
    (0..height).try_for_each(|y| {
        let row = pointers[chosen] + (origin + y * pitch) * element;
        if pattern.len() == element {
            return memory::fill(row, &pattern, width);
        }
        (0..width).try_for_each(|x| memory::fill(row + x * element, &pattern, 1))
    })
}

fn copy_rectangle(launch: &Launch, element: usize) -> Outcome {
    let rows = |pointer: usize, rectangle: usize| {
        let [row_pitch, slice_pitch, origin] = arguments(launch, rectangle, 8).map(|elements| elements * element);
        Rows { start: launch.argument(pointer, 8) + origin, row_pitch, slice_pitch }
    };
    let [width, height, depth] = covered(launch, arguments(launch, 96, 8));
    each_row(rows(8, 64), rows(0, 32), [width * element, height, depth], memory::copy)
}

/// The extent argument of an image kernel, with its width in bytes.
fn image_extent(launch: &Launch, offset: usize, image: Image) -> [usize; 3] {
    let [width, height, depth] = covered(launch, arguments(launch, offset, 4));
    [width * image.pixel_bytes, height, depth]
}

/// The buffer side of an image kernel: its pitches count pixels, and its origin counts units of at most four bytes.
fn buffer_rows(launch: &Launch, pointer: usize, origin: usize, pitches: usize, image: Image) -> Rows {
    let [row_pitch, slice_pitch] = arguments(launch, pitches, 8).map(|pixels| pixels * image.pixel_bytes);
    Rows {
        start: launch.argument(pointer, 8) + launch.argument(origin, 8) * image.pixel_bytes.min(4),
        row_pitch,
        slice_pitch,
    }
}

fn copy_image(launch: &Launch) -> Outcome {
    let (src, dst) = (Image::find(launch.argument(0, 8))?, Image::find(launch.argument(8, 8))?);
    each_row(
        dst.at(arguments(launch, 32, 4)),
        src.at(arguments(launch, 16, 4)),
        image_extent(launch, 48, src),
        memory::copy,
    )
}

fn copy_buffer_to_image(launch: &Launch) -> Outcome {
    let image = Image::find(launch.argument(8, 8))?;
    let buffer = buffer_rows(launch, 0, 32, 128, image);
    each_row(image.at(arguments(launch, 64, 4)), buffer, image_extent(launch, 80, image), memory::copy)
}

fn copy_image_to_buffer(launch: &Launch) -> Outcome {
    let image = Image::find(launch.argument(0, 8))?;
    let buffer = buffer_rows(launch, 8, 64, 128, image);
    each_row(buffer, image.at(arguments(launch, 32, 4)), image_extent(launch, 96, image), memory::copy)
}

/// The target of a stream's write or wait.
struct Word {
    address: usize,
    bytes: usize,
}

impl Word {
    /// The kernels take a 32-bit pointer and a 64-bit one, and use the first that is not null.
    fn chosen(launch: &Launch) -> Self {
        match arguments(launch, 0, 8) {
            [0, address] => Self { address, bytes: 8 },
            [address, _] => Self { address, bytes: 4 },
        }
    }

    fn read(&self) -> Result<usize, String> {
        Ok(crate::twins::little_endian(&memory::read(self.address, self.bytes)?))
    }

    fn write(&self, value: usize) -> Outcome {
        memory::fill(self.address, &value.to_le_bytes()[..self.bytes], 1)
    }

    fn wait(&self, [value, comparison, mask]: [usize; 3]) -> Outcome {
        let [value, mask] = [value, mask].map(|bits| bits & usize::MAX >> (64 - 8 * self.bytes));
        loop {
            let word = self.read()?;
            let done = match comparison {
                0 => word & mask >= value,
                1 => word & mask == value,
                2 => word & mask & value != 0,
                3 => (word | value) & mask != mask,
                _ => true,
            };
            if done {
                return Ok(());
            }
            std::thread::sleep(Duration::from_micros(100));
        }
    }
}

/// One thread takes each operation and they run side by side, so no write waits for a wait before it.
fn batch(launch: &Launch) -> Outcome {
    let mut waits = Vec::new();
    for index in 0..launch.threads[0] as usize {
        let field =
            |offset: usize, bytes: usize| Word { address: launch.argument(0, 8) + 48 * index + offset, bytes }.read();
        let operation = field(0, 4)?;
        let word = Word { address: field(8, 8)?, bytes: if operation < 4 { 4 } else { 8 } };
        match operation {
            1 | 4 => waits.push((word, [field(16, 8)?, field(24, 4)?, usize::MAX])),
            2 | 5 => word.write(field(16, 8)?)?,
            _ => {}
        }
    }
    waits.into_iter().try_for_each(|(word, condition)| word.wait(condition))
}
