//! Twins of the kernels that the HIP library compiles for itself.
//!
//! Each does what the real kernel does with its arguments and its grid, even where that is not what the library
//! meant: a wrong grid must give the same wrong result as on a GPU.

use crate::copy::{Rows, each_row};
use crate::image::Image;
use crate::signal::PROGRESS;
use crate::twins::{Launch, Mode, Twin};
use crate::{memory, order, turns};

type Outcome = Result<(), String>;

pub const PREFIX: &str = "__amd_rocclr_";

pub fn find(name: &str) -> Option<Twin> {
    Some(match name.strip_prefix(PREFIX)? {
        "copyBuffer" => copy_buffer,
        "copyBufferBatch" => copy_batch,
        "copyBufferRect" => |launch| copy_rectangle(launch, 1),
        "copyBufferRectAligned" => |launch| copy_rectangle(launch, if launch.argument(120, 8) == 16 { 16 } else { 4 }),
        "fillBufferAligned" => fill,
        "fillBufferUnAligned" => fill_unaligned,
        "fillBufferAligned2D" => fill_rows,
        "copyImage" => copy_image,
        "copyBufferToImage" => copy_buffer_to_image,
        "copyImageToBuffer" => copy_image_to_buffer,
        "streamOpsWrite" => |launch| Word::chosen(launch).write(launch.argument(16, 8)),
        "streamOpsIncrement" => |launch| Word::chosen(launch).add(launch.argument(16, 8)),
        "streamOpsDecrement" => |launch| Word::chosen(launch).add(launch.argument(16, 8).wrapping_neg()),
        "streamOpsWait" => |launch| Word::chosen(launch).wait(arguments(launch, 16, 8)),
        "batchMemOp" => batch,
        "initHeap" => crate::provisions::clear_heap,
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

/// Each row of blocks makes the copy that one descriptor gives.
fn copy_batch(launch: &Launch) -> Outcome {
    (0..launch.threads[1].div_ceil(launch.block[1]) as usize).try_for_each(|row| {
        let descriptor = memory::read(launch.argument(0, 8) + 32 * row, 32)?;
        let [src, dst, elements, element, trailing] =
            [0..8, 8..16, 16..24, 24..28, 28..32].map(|field| crate::twins::little_endian(&descriptor[field]));
        let item = if element == 16 { 16 } else { 4 };
        for (offset, items) in strided(launch, 0, elements * item, item, launch.argument(12, 4) * item) {
            memory::copy(dst + offset, src + offset, items * item)?;
        }
        memory::copy(dst + elements * element, src + elements * element, trailing)
    })
}

/// Fills tiles of 16 bytes. The first 16 threads also store what lies around them: bytes, a word, a word, and bytes.
fn fill_unaligned(launch: &Launch) -> Outcome {
    let [head, pattern] = arguments(launch, 0, 8);
    let [tile_count, passes, stride, pattern_bytes, tail_offset, body, body_tail, tail, tiles] =
        arguments(launch, 48, 8);
    let threads = launch.threads[0] as usize;
    let mut idle = threads.min(16);
    let [head_bytes, body_threads, body_tail_threads, tail_bytes] = arguments(launch, 120, 2).map(|wanted| {
        let given = wanted.min(idle);
        idle -= given;
        given
    });
    for (start, bytes, phase) in [(head, head_bytes, 0), (tail, tail_bytes, tail_offset)] {
        let source = |index: usize| pattern + ((phase + index) & pattern_bytes.wrapping_sub(1));
        (0..bytes).try_for_each(|index| memory::copy(start + index, source(index), 1))?;
    }
    memory::fill(body, &launch.arguments[32..40], body_threads.min(1))?;
    memory::fill(body_tail, &launch.arguments[40..48], body_tail_threads.min(1))?;
    (0..passes).try_for_each(|pass| {
        // Only the last pass looks at the count.
        let count = if pass + 1 < passes { threads } else { threads.min(tile_count.saturating_sub(pass * stride)) };
        memory::fill(tiles + 16 * pass * stride, &launch.arguments[16..32], count)
    })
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
        let start = memory::resolve(self.address, self.bytes)?;
        // SAFETY: the range has just been resolved.
        Ok(crate::twins::little_endian(unsafe { std::slice::from_raw_parts(start, self.bytes) }))
    }

    fn write(&self, value: usize) -> Outcome {
        let start = memory::touch(self.address, self.bytes, Mode::Flag)?;
        // SAFETY: the range has just been resolved, and has at most eight bytes.
        unsafe { start.copy_from(value.to_le_bytes().as_ptr(), self.bytes) };
        Ok(())
    }

    fn add(&self, amount: usize) -> Outcome {
        self.write(self.read()?.wrapping_add(amount))
    }

    fn wait(&self, [value, comparison, mask]: [usize; 3]) -> Outcome {
        let [value, mask] = [value, mask].map(|bits| bits & usize::MAX >> (64 - 8 * self.bytes));
        let is_met = |word: usize| match comparison {
            0 => word & mask >= value,
            1 => word & mask == value,
            2 => word & mask & value != 0,
            3 => (word | value) & mask != mask,
            _ => true,
        };
        if !is_met(self.read()?) {
            // A batch may have written the word that lets the writer of this one go on.
            order::publish_flags();
            PROGRESS.wake();
            PROGRESS.wait(|_| self.read().map_or(true, is_met));
            turns::resume();
        }
        memory::locate(self.address, self.bytes, Mode::Flag).map(|word| order::acquire(&word))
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::executable::tests::with_launch;

    fn buffer(bytes: &[u8]) -> usize {
        let address = memory::allocate(9, bytes.len()).unwrap();
        memory::fill(address, bytes, 1).unwrap();
        address
    }

    fn packed(words: &[usize]) -> Vec<u8> {
        words.iter().flat_map(|word| word.to_le_bytes()).collect()
    }

    fn run(name: &str, threads: [u32; 3], arguments: &[usize]) {
        with_launch(threads, &packed(arguments), find(&format!("{PREFIX}{name}")).unwrap()).unwrap();
    }

    #[test]
    fn an_unaligned_fill_stores_its_five_parts_as_far_as_its_grid_goes() {
        let filled = |threads| {
            let (start, pattern) = (buffer(&[0; 80]), buffer(&[1, 2]));
            let [tile, body, body_tail] = [3, 4, 5].map(|byte| usize::from_le_bytes([byte; 8]));
            let patterns = [start + 5, pattern, tile, tile, body, body_tail];
            let (three_tiles_in_two_passes, counts) = ([3, 2, 2], 0x0002_0001_0001_0003);
            let places = [2, 1, start + 8, start + 64, start + 72, start + 16, counts];
            run("fillBufferUnAligned", [threads, 1, 1], &[&patterns[..], &three_tiles_in_two_passes, &places].concat());
            memory::read(start, 80).unwrap()
        };
        assert_eq!(filled(1), [&[0, 0, 0, 0, 0, 1][..], &[0; 10], &[3; 16], &[0; 16], &[3; 16], &[0; 16]].concat());
        assert_eq!(filled(2)[..64], [&[0, 0, 0, 0, 0, 1, 2][..], &[0; 9], &[3; 48]].concat());
    }

    #[test]
    fn an_unaligned_fill_with_no_tiles_stores_its_edges() {
        let (start, pattern) = (buffer(&[0; 28]), buffer(&[1, 2]));
        let [body, body_tail] = [4, 5].map(|byte| usize::from_le_bytes([byte; 8]));
        let places = [start + 8, start + 16, start + 24, 0, 0x0002_0001_0001_0003];
        let arguments = [&[start + 5, pattern, 0, 0, body, body_tail, 0, 0, 64, 2, 1][..], &places].concat();
        run("fillBufferUnAligned", [64, 1, 1], &arguments);
        let wanted = [&[0, 0, 0, 0, 0, 1, 2, 1][..], &[4; 8], &[5; 8], &[2, 1, 0, 0]].concat();
        assert_eq!(memory::read(start, 28).unwrap(), wanted);
    }

    #[test]
    fn a_batch_makes_one_copy_for_each_row_of_its_grid() {
        let source: Vec<u8> = (1..=64).collect();
        let (src, targets) = (buffer(&source), [0; 3].map(|_| buffer(&[0; 64])));
        let descriptor =
            |dst, elements, element: usize, trailing: usize| [src, dst, elements, element | trailing << 32];
        let descriptors =
            [descriptor(targets[0], 3, 16, 5), descriptor(targets[1], 5, 4, 0), descriptor(targets[2], 1, 4, 0)];
        run("copyBufferBatch", [2, 2, 1], &[buffer(&packed(descriptors.as_flattened())), 2 | 2 << 32]);
        for (target, copied) in targets.into_iter().zip([53, 20, 0]) {
            assert_eq!(memory::read(target, 64).unwrap(), [&source[..copied], &vec![0; 64 - copied]].concat());
        }
    }

    #[test]
    fn an_increment_or_decrement_wraps_within_its_word() {
        let word = buffer(&packed(&[0x1_ffff_ffff]));
        run("streamOpsIncrement", [1; 3], &[word, 0, 3]);
        assert_eq!(memory::read(word, 8).unwrap(), packed(&[0x1_0000_0002]));
        run("streamOpsDecrement", [1; 3], &[0, word, 3]);
        assert_eq!(memory::read(word, 8).unwrap(), packed(&[0xffff_ffff]));
    }
}
