//! Where a tensor's elements lie in its bytes, and how two such tensors are compared.

use half::{bf16, f16};

use super::{Tolerance, elements_in};

/// Each is little-endian.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Element {
    U8,
    I8,
    U32,
    I32,
    I64,
    F16,
    Bf16,
    F32,
    F64,
}

#[derive(Clone)]
pub struct Layout {
    pub element: Element,
    pub shape: Vec<usize>,
    /// In elements, one for each extent.
    pub strides: Vec<usize>,
}

impl Element {
    fn size(self) -> usize {
        match self {
            Self::U8 | Self::I8 => 1,
            Self::F16 | Self::Bf16 => 2,
            Self::U32 | Self::I32 | Self::F32 => 4,
            Self::I64 | Self::F64 => 8,
        }
    }

    fn is_float(self) -> bool {
        matches!(self, Self::F16 | Self::Bf16 | Self::F32 | Self::F64)
    }

    pub(super) fn value(self, bits: u64) -> f64 {
        match self {
            Self::U8 | Self::U32 => bits as f64,
            Self::I8 => (bits as i8).into(),
            Self::I32 => (bits as i32).into(),
            Self::I64 => bits.cast_signed() as f64,
            Self::F16 => f16::from_bits(bits as u16).into(),
            Self::Bf16 => bf16::from_bits(bits as u16).into(),
            Self::F32 => f32::from_bits(bits as u32).into(),
            Self::F64 => f64::from_bits(bits),
        }
    }

    fn show(self, bits: u64) -> String {
        match self {
            Self::F16 | Self::Bf16 | Self::F32 => format!("{:?}", self.value(bits) as f32),
            Self::I64 => bits.cast_signed().to_string(),
            _ => self.value(bits).to_string(),
        }
    }
}

impl Layout {
    /// With no gaps, and the last index changing fastest.
    pub fn packed(element: Element, shape: &[usize]) -> Self {
        let strides = (1..=shape.len()).map(|next| shape[next..].iter().product()).collect();
        Self { element, shape: shape.into(), strides }
    }

    pub fn elements(&self) -> usize {
        elements_in(&self.shape)
    }

    /// From the start of the first element to the end of the last.
    pub fn bytes(&self) -> usize {
        let reaches = self.shape.iter().zip(&self.strides);
        let reaches = reaches.map(|(extent, &stride)| extent.saturating_sub(1).saturating_mul(stride));
        reaches.fold(1, usize::saturating_add).saturating_mul(self.element.size())
    }

    /// Says how `found` differs from `wanted`. Without a tolerance, and for integers, their elements must be the same.
    pub fn mismatch(&self, name: &str, found: &[u8], wanted: &[u8], tolerance: Option<Tolerance>) -> Option<String> {
        let tolerance = tolerance.filter(|_| self.element.is_float());
        let pair = |index: usize| [found, wanted].map(|bytes| self.bits(bytes, index));
        // By how much an element is beyond what is allowed, if it is.
        let excess = |[found, wanted]: [u64; 2]| {
            let [got, reference] = [found, wanted].map(|bits| self.element.value(bits));
            let error = if got.is_finite() && reference.is_finite() { (got - reference).abs() } else { f64::INFINITY };
            match tolerance {
                Some(_) if error.is_infinite() => Some(error),
                Some(Tolerance { atol, rtol }) => {
                    Some(error - (atol + rtol * reference.abs())).filter(|&excess| excess > 0.0)
                }
                None => (found != wanted).then_some(error),
            }
        };
        let (elements, mut count) = (self.elements(), 0);
        let wrong = (0..elements).rev().filter_map(|index| Some((index, excess(pair(index))?)));
        let (worst, _) = wrong.inspect(|_| count += 1).max_by(|a, b| a.1.total_cmp(&b.1))?;
        let [got, reference] = pair(worst).map(|bits| self.element.show(bits));
        let mut place: Vec<usize> = self.coordinates_from_the_last(worst).collect();
        place.reverse();
        Some(format!(
            "{count} of {elements} elements of `{name}` differ, and the worst is at {place:?}: {got} for {reference}"
        ))
    }

    fn bits(&self, bytes: &[u8], index: usize) -> u64 {
        let steps = self.coordinates_from_the_last(index).zip(self.strides.iter().rev());
        let place: usize = steps.map(|(coordinate, stride)| coordinate * stride).sum();
        let (size, mut bits) = (self.element.size(), [0; 8]);
        bits[..size].copy_from_slice(&bytes[place * size..][..size]);
        u64::from_le_bytes(bits)
    }

    fn coordinates_from_the_last(&self, mut index: usize) -> impl Iterator<Item = usize> {
        self.shape.iter().rev().map(move |extent| {
            let coordinate = index % extent;
            index /= extent;
            coordinate
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_same_bits_are_other_numbers_in_each_short_type_and_a_gap_is_no_element() {
        let bytes = |elements: [u16; 5]| elements.map(u16::to_le_bytes).concat();
        let (found, wanted) = (bytes([0, 0x4000, 0xffff, 0, 0]), bytes([0, 0x3c00, 0, 0, 0]));
        for (element, ending) in [(Element::F16, "2.0 for 1.0"), (Element::Bf16, "2.0 for 0.0078125")] {
            let layout = Layout { element, shape: vec![2, 2], strides: vec![1, 3] };
            assert_eq!(layout.bytes(), found.len());
            let report = layout.mismatch("y", &found, &wanted, Some(Tolerance::default())).unwrap();
            assert_eq!(report, format!("1 of 4 elements of `y` differ, and the worst is at [1, 0]: {ending}"));
        }
    }
}
