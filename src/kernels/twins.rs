//! What each test kernel does, on the CPU. The emulator and the reference runtime both use this file.

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::SeqCst;
use std::time::Duration;

use Mode::{Atomic, Flag, Read, Write};

/// How work uses some bytes.
#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    Read,
    /// It may read them too.
    Write,
    Atomic,
    /// A word that one side sets while the other polls it.
    Flag,
}

/// The device on which a twin runs.
///
/// # Safety
/// `resolve` returns a pointer to `bytes` bytes that stay readable and writable until the twin returns.
pub unsafe trait Device {
    /// Where the bytes at a device address lie in this process, or why the device cannot reach them.
    fn resolve(&self, address: usize, bytes: usize, mode: Mode) -> Result<*mut u8, String>;

    /// The device address of a variable in the kernel's module.
    fn variable(&self, name: &str) -> Result<usize, String>;

    /// Lets time pass, so that work which lost its dependency can overtake.
    fn hold(&self, time: Duration) -> Result<(), String>;
}

pub struct Launch<'a> {
    pub device: &'a dyn Device,
    /// The number of threads along each axis, in all blocks together.
    pub threads: [u32; 3],
    pub block: [u32; 3],
    pub shared_bytes: u32,
    pub is_cooperative: bool,
    /// Each argument at its natural alignment.
    pub arguments: &'a [u8],
}

pub type Twin = fn(&Launch) -> Result<(), String>;

/// The number of words in each device variable.
pub const VARIABLE_WORDS: usize = 64;

/// The number of words in the large argument of `cts_bulk`.
pub const BULK_WORDS: usize = 900;

pub fn find(name: &str) -> Option<Twin> {
    Some(match name {
        "cts_nothing" => |_| Ok(()),
        "cts_affine" => affine,
        "cts_geometry" => geometry,
        "cts_echo" => echo,
        "cts_stamp" => stamp,
        "cts_mix_symbols" => mix_symbols,
        "cts_fold" => fold,
        "cts_bulk" => bulk,
        "cts_shared" => shared,
        "cts_mix" => mix,
        "cts_matmul" => matmul,
        "cts_axpby" => axpby,
        "cts_relu" => relu,
        "cts_batch_norm" => batch_norm,
        "cts_allocate" | "cts_print" | "cts_spill" => store,
        "cts_cooperate" => |launch| if launch.is_cooperative { store(launch) } else { Ok(()) },
        _ => return None,
    })
}

pub fn little_endian(bytes: &[u8]) -> usize {
    bytes.iter().rev().fold(0, |value, &byte| value << 8 | usize::from(byte))
}

impl Launch<'_> {
    /// The unsigned argument of `bytes` bytes at `offset`.
    pub fn argument(&self, offset: usize, bytes: usize) -> usize {
        little_endian(&self.arguments[offset..offset + bytes])
    }

    fn float(&self, offset: usize) -> f32 {
        f32::from_bits(self.argument(offset, 4) as u32)
    }

    /// The first `count` floats at the address that the argument at `offset` holds.
    fn floats(&self, offset: usize, count: usize) -> Result<Vec<f32>, String> {
        Ok(self
            .words(Read, self.argument(offset, 8), count)?
            .iter()
            .map(|word| f32::from_bits(word.load(SeqCst)))
            .collect())
    }

    /// Sets each of the first `count` floats of the first argument from its index, unless that gives nothing.
    fn produce(&self, count: usize, value: impl Fn(usize) -> Option<f32>) -> Result<(), String> {
        for (index, word) in self.words(Write, self.argument(0, 8), count)?.iter().enumerate() {
            value(index).inspect(|value| word.store(value.to_bits(), SeqCst));
        }
        Ok(())
    }

    fn thread_count(&self) -> usize {
        self.threads.iter().map(|&threads| threads as usize).product()
    }

    fn words(&self, mode: Mode, address: usize, count: usize) -> Result<&[AtomicU32], String> {
        if !address.is_multiple_of(4) {
            return Err(format!("a kernel uses the misaligned address {address:#x}"));
        }
        if count == 0 {
            return Ok(&[]);
        }
        let start = self.device.resolve(address, count * 4, mode)?;
        // SAFETY: the device vouches for the range, and keeps an address's alignment. Atomics allow other queues in.
        Ok(unsafe { std::slice::from_raw_parts(start.cast(), count) })
    }
}

fn affine(launch: &Launch) -> Result<(), String> {
    let [count, factor, addend] = [8, 12, 16].map(|offset| launch.argument(offset, 4) as u32);
    for word in launch.words(Write, launch.argument(0, 8), launch.thread_count().min(count as usize))? {
        word.store(word.load(SeqCst).wrapping_mul(factor).wrapping_add(addend), SeqCst);
    }
    Ok(())
}

fn geometry(launch: &Launch) -> Result<(), String> {
    let out = launch.words(Atomic, launch.argument(0, 8), 7)?;
    for axis in 0..3 {
        out[axis].store(launch.threads[axis].div_ceil(launch.block[axis]), SeqCst);
        out[3 + axis].store(launch.block[axis], SeqCst);
    }
    out[6].fetch_add(launch.thread_count() as u32, SeqCst);
    Ok(())
}

fn echo(launch: &Launch) -> Result<(), String> {
    let fields = [(0, 1), (16, 2)].into_iter().chain((24..68).step_by(4).map(|offset| (offset, 4))).chain([(68, 1)]);
    for (word, (offset, bytes)) in launch.words(Write, launch.argument(8, 8), 14)?.iter().zip(fields) {
        word.store(launch.argument(offset, bytes) as u32, SeqCst);
    }
    Ok(())
}

fn stamp(launch: &Launch) -> Result<(), String> {
    stamped(launch, launch.argument(16, 4) as u64, launch.argument(24, 8), || ())
}

fn stamped(launch: &Launch, hold_microseconds: u64, gate: usize, work: impl FnOnce()) -> Result<(), String> {
    let clock = &launch.words(Atomic, launch.argument(0, 8), 1)?[0];
    // Two runs of one kernel may share a stamp, which then says nothing but their count.
    let stamp = launch.words(Atomic, launch.argument(8, 8), 3)?;
    let held = launch.words(Read, launch.argument(8, 8) + 12, 1)?[0].load(SeqCst);
    // A device that runs twins has its own way of waiting for the host, so the gate need only be within reach.
    launch.words(Flag, gate, usize::from(held != 0 && gate != 0))?;
    stamp[0].store(clock.fetch_add(1, SeqCst).wrapping_add(1), SeqCst);
    launch.device.hold(Duration::from_micros(hold_microseconds + u64::from(held)))?;
    work();
    stamp[1].store(clock.fetch_add(1, SeqCst).wrapping_add(1), SeqCst);
    stamp[2].fetch_add(1, SeqCst);
    Ok(())
}

fn mix_symbols(launch: &Launch) -> Result<(), String> {
    let count = launch.thread_count().min(VARIABLE_WORDS);
    let globals = launch.words(Write, launch.device.variable("cts_global")?, count)?;
    for (global, constant) in globals.iter().zip(launch.words(Read, launch.device.variable("cts_constant")?, count)?) {
        global.store(global.load(SeqCst).wrapping_mul(3).wrapping_add(constant.load(SeqCst)), SeqCst);
    }
    Ok(())
}

fn fold(launch: &Launch) -> Result<(), String> {
    let count = launch.thread_count().min(launch.argument(16, 4));
    for (total, word) in launch.words(Write, launch.argument(0, 8), count)?.iter().zip(launch.words(
        Read,
        launch.argument(8, 8),
        count,
    )?) {
        total.store(total.load(SeqCst).wrapping_mul(3).wrapping_add(word.load(SeqCst)), SeqCst);
    }
    Ok(())
}

fn bulk(launch: &Launch) -> Result<(), String> {
    for (index, word) in launch.words(Write, launch.argument(0, 8), BULK_WORDS)?.iter().enumerate() {
        word.store(launch.argument(8 + 4 * index, 4) as u32, SeqCst);
    }
    Ok(())
}

fn shared(launch: &Launch) -> Result<(), String> {
    let is_enough = launch.shared_bytes as usize >= launch.argument(8, 4);
    launch.words(Write, launch.argument(0, 8), 1).map(|out| out[0].store(is_enough.into(), SeqCst))
}

fn mix(launch: &Launch) -> Result<(), String> {
    let (source, count, add) = (launch.argument(24, 8), launch.argument(32, 4), launch.argument(36, 4) as u32);
    let (to, from) = (
        launch.words(Write, launch.argument(16, 8), count)?,
        launch.words(Read, source, if source == 0 { 0 } else { count })?,
    );
    stamped(launch, 0, launch.argument(40, 8), || {
        for (index, word) in to.iter().enumerate() {
            let other = from.get(index).map_or(0, |other| other.load(SeqCst));
            word.store(word.load(SeqCst).wrapping_mul(3).wrapping_add(other).wrapping_add(add), SeqCst);
        }
    })
}

fn matmul(launch: &Launch) -> Result<(), String> {
    let [m, n, k, transpose_a] = [24, 28, 32, 36].map(|offset| launch.argument(offset, 4));
    let (a, b) = (launch.floats(8, m * k)?, launch.floats(16, k * n)?);
    let a_at = |row: usize, step: usize| a[if transpose_a == 0 { row * k + step } else { step * m + row }];
    let element = |index: usize| Some((0..k).map(|step| a_at(index / n, step) * b[step * n + index % n]).sum());
    launch.produce(launch.thread_count().min(m * n), element)
}

fn axpby(launch: &Launch) -> Result<(), String> {
    let count = launch.thread_count().min(launch.argument(16, 4));
    let (to, from) = (launch.floats(0, count)?, launch.floats(8, count)?);
    launch.produce(count, |index| Some(launch.float(20) * from[index] + launch.float(24) * to[index]))
}

fn relu(launch: &Launch) -> Result<(), String> {
    let from = launch.floats(8, launch.thread_count().min(launch.argument(16, 4)))?;
    launch.produce(from.len(), |index| Some(from[index].max(0.0)))
}

fn batch_norm(launch: &Launch) -> Result<(), String> {
    let (rows, columns) = (launch.argument(32, 4), launch.argument(36, 4));
    let (from, scale, bias) =
        (launch.floats(8, rows * columns)?, launch.floats(16, columns)?, launch.floats(24, columns)?);
    let mean_and_factor = |column: usize| {
        let values = || from[column..].iter().step_by(columns);
        let mean = values().sum::<f32>() / rows as f32;
        let variance = values().map(|value| (value - mean).powi(2)).sum::<f32>() / rows as f32;
        (mean, scale[column] / (variance + launch.float(40)).sqrt())
    };
    let threads: Vec<(f32, f32)> = (0..launch.thread_count().min(columns)).map(mean_and_factor).collect();
    let element = |index: usize| {
        threads.get(index % columns).map(|(mean, factor)| (from[index] - mean) * factor + bias[index % columns])
    };
    launch.produce(from.len(), element)
}

fn store(launch: &Launch) -> Result<(), String> {
    launch.words(Write, launch.argument(0, 8), 1).map(|out| out[0].store(launch.argument(8, 4) as u32, SeqCst))
}
