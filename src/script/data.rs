//! The contents of memory.

use std::fmt::{self, Display};

use itertools::Itertools;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(
    untagged,
    deny_unknown_fields,
    expecting = "data must have `fill` or `ramp` with `size`, or `words`, or `bytes`"
)]
pub enum Data {
    Fill {
        fill: u8,
        size: usize,
    },
    /// Byte `i` is `(ramp + i) % 251`. The period is prime, so that bytes from the wrong row differ.
    Ramp {
        ramp: u8,
        size: usize,
    },
    Words {
        words: Vec<u32>,
    },
    Bytes {
        bytes: Vec<u8>,
    },
}

/// For `f32` words: each may be off by `atol + rtol * |wanted|`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Within {
    pub atol: f64,
    pub rtol: f64,
}

impl Data {
    pub const RAMP_PERIOD: usize = 251;

    pub fn of(bytes: &[u8]) -> Self {
        match (bytes, bytes.as_chunks()) {
            (&[fill, ..], _) if bytes.len() > 4 && bytes.iter().all_equal() => Self::Fill { fill, size: bytes.len() },
            (_, (words, [])) => Self::Words { words: words.iter().map(|&word| u32::from_le_bytes(word)).collect() },
            _ => Self::Bytes { bytes: bytes.into() },
        }
    }

    pub fn size(&self) -> usize {
        match self {
            Self::Fill { size, .. } | Self::Ramp { size, .. } => *size,
            Self::Words { words } => 4 * words.len(),
            Self::Bytes { bytes } => bytes.len(),
        }
    }

    pub fn bytes(&self) -> Vec<u8> {
        match *self {
            Self::Fill { fill, size } => vec![fill; size],
            Self::Ramp { ramp, size } => {
                let period = (0..Self::RAMP_PERIOD).map(|at| ((ramp as usize + at) % Self::RAMP_PERIOD) as u8);
                let mut bytes = period.collect_vec().repeat(size.div_ceil(Self::RAMP_PERIOD));
                bytes.truncate(size);
                bytes
            }
            Self::Words { ref words } => words.iter().flat_map(|word| word.to_le_bytes()).collect(),
            Self::Bytes { ref bytes } => bytes.clone(),
        }
    }

    /// The offset at which `found` first differs from this.
    pub fn first_difference(&self, found: &[u8], within: Option<Within>) -> Option<usize> {
        let wanted = self.bytes();
        let Some(Within { atol, rtol }) = within else {
            return if wanted == found { None } else { wanted.iter().zip(found).position(|(a, b)| a != b) };
        };
        let floats = |bytes: &[u8]| bytes.as_chunks().0.iter().map(|&it| f32::from_le_bytes(it).into()).collect_vec();
        let is_near =
            |(found, wanted): (f64, f64)| wanted.is_finite() && (found - wanted).abs() <= atol + rtol * wanted.abs();
        floats(found).into_iter().zip(floats(&wanted)).position(|pair| !is_near(pair)).map(|index| 4 * index)
    }
}

impl Display for Data {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        const SHOWN: usize = 8;
        let (shown, count) = match self {
            Self::Fill { fill, size } => return write!(f, "{size} bytes of {fill:#04x}"),
            Self::Ramp { ramp, size } => return write!(f, "{size} bytes that count up from {ramp}"),
            Self::Words { words } => (words.iter().take(SHOWN).map(|it| format!("{it:#x}")).join(", "), words.len()),
            Self::Bytes { bytes } => (bytes.iter().take(SHOWN).map(|it| format!("{it:#04x}")).join(", "), bytes.len()),
        };
        write!(f, "{} bytes: {shown}{}", self.size(), if count > SHOWN { ", ..." } else { "" })
    }
}
