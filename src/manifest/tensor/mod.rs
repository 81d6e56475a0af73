//! Numbers as a buffer holds them, and how they are compared.

mod layout;
pub mod npy;

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};

use super::yaml::is_default;
use super::{check_identifier, read_file};
pub use layout::{Element, Layout};

const MOST_ELEMENTS: usize = 1 << 26;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Tolerance {
    pub atol: f64,
    pub rtol: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Buffer {
    pub name: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub r#type: Type,
    pub shape: Vec<usize>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub memory: Memory,
    /// Without one it is an output, and is cleared before each launch step.
    #[serde(default, skip_serializing_if = "is_default")]
    pub input: Option<Tensor>,
}

/// Each takes four bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Type {
    #[default]
    U32,
    I32,
    F32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Memory {
    #[default]
    Device,
    Pinned,
    /// An allocation node's.
    Graph,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged, expecting = "a tensor is the name of a .npy file, or a flat list of numbers")]
pub enum Tensor {
    /// Loading the bundle replaces it by its values.
    File(String),
    /// An `f64` holds any value of any [`Type`] exactly.
    Values(Vec<f64>),
}

impl std::fmt::Display for Type {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}

impl Type {
    fn element(self) -> Element {
        match self {
            Self::U32 => Element::U32,
            Self::I32 => Element::I32,
            Self::F32 => Element::F32,
        }
    }

    pub fn value(self, word: u32) -> f64 {
        self.element().value(word.into())
    }

    fn word(self, value: f64) -> Result<u32> {
        let word = match self {
            Self::U32 => value as u32,
            Self::I32 => (value as i32).cast_unsigned(),
            Self::F32 => return Ok((value as f32).to_bits()),
        };
        ensure!(self.value(word) == value, "{value} is no {self}");
        Ok(word)
    }
}

fn elements_in(shape: &[usize]) -> usize {
    shape.iter().fold(1, |count, &extent| count.saturating_mul(extent))
}

impl Buffer {
    pub fn elements(&self) -> usize {
        elements_in(&self.shape)
    }

    pub fn validate(&self) -> Result<()> {
        check_identifier(&self.name)?;
        ensure!((1..=MOST_ELEMENTS).contains(&self.elements()), "its shape must hold 1 to {MOST_ELEMENTS} elements");
        ensure!(self.memory != Memory::Graph || self.input.is_none(), "graph memory can have no input");
        Ok(())
    }

    /// The words of a tensor that belongs to no program.
    pub fn read_tensor(&self, folder: &Path, tensor: &Tensor) -> Result<Vec<u32>> {
        let Tensor::File(name) = tensor else { return self.words(tensor) };
        let values = read_file(folder, name).and_then(|bytes| npy::read(&bytes, self)).context(name.clone())?;
        self.words(&Tensor::Values(values))
    }

    pub fn words(&self, tensor: &Tensor) -> Result<Vec<u32>> {
        let Tensor::Values(values) = tensor else { bail!("a tensor's file has not been loaded") };
        let (count, wanted) = (values.len(), self.elements());
        ensure!(
            count == wanted,
            "it gives {count} values, and the shape {:?} of `{}` takes {wanted}",
            self.shape,
            self.name
        );
        values.iter().map(|&value| self.r#type.word(value)).collect()
    }

    pub fn layout(&self) -> Layout {
        Layout::packed(self.r#type.element(), &self.shape)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn mismatch(r#type: Type, found: [f64; 4], wanted: [f64; 4]) -> Option<String> {
        let buffer = Buffer { name: "y".into(), r#type, shape: vec![2, 2], memory: Default::default(), input: None };
        let [found, wanted] = [found, wanted].map(|values| buffer.words(&Tensor::Values(values.into())).unwrap());
        let [found, wanted] = [found, wanted].map(|words| Vec::from_iter(words.into_iter().flat_map(u32::to_le_bytes)));
        buffer.layout().mismatch("y", &found, &wanted, Some(Tolerance { atol: 0.5, rtol: 0.25 }))
    }

    #[test]
    fn an_element_passes_within_both_tolerances_together() {
        assert_eq!(mismatch(Type::F32, [0.5, 10.5, -5.5, 0.0], [0.0, 8.0, -8.0, 0.0]), None);
        let report = mismatch(Type::F32, [0.75, 8.0, -4.0, 0.0], [0.0, 8.0, -8.0, 0.0]).unwrap();
        assert_eq!(report, "2 of 4 elements of `y` differ, and the worst is at [1, 0]: -4.0 for -8.0");
    }

    #[test]
    fn what_is_not_finite_fails_and_integers_have_no_tolerance() {
        for odd in [f64::NAN, f64::INFINITY] {
            assert!(mismatch(Type::F32, [odd; 4], [odd; 4]).unwrap().starts_with("4 of 4"));
        }
        assert!(
            mismatch(Type::I32, [-100.0; 4], [-100.0, -101.0, -100.0, -100.0])
                .unwrap()
                .contains("[0, 1]: -100 for -101")
        );
    }
}
