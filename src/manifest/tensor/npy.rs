//! Reads NumPy's `.npy` files. The crates for this bring a parser of Python, and C code with it.

use anyhow::{Context, Result, ensure};

use super::{Buffer, Type};

/// The values of an array that has the type and the shape of `buffer`, with the last index changing fastest.
pub fn read(bytes: &[u8], buffer: &Buffer) -> Result<Vec<f64>> {
    let (header, data) = split(bytes)?;
    let field = |key: &str, open: &str, close: char| {
        let value = header
            .split_once(&format!("'{key}':"))
            .and_then(|(_, rest)| rest.trim_start().strip_prefix(open)?.split_once(close));
        value.map(|(value, _)| value).with_context(|| format!("its header has no plain `{key}`"))
    };
    let (descr, wanted) = (field("descr", "'", '\'')?, ["u4", "i4", "f4"][buffer.r#type as usize]);
    let numpy_name = ["uint32", "int32", "float32"][buffer.r#type as usize];
    ensure!(
        descr.get(1..) == Some(wanted),
        "it has type {descr}, and `{}` has type {}; save it as {numpy_name}",
        buffer.name,
        buffer.r#type
    );
    let extents = field("shape", "(", ')')?.split(',').map(str::trim).filter(|extent| !extent.is_empty());
    let shape: Vec<usize> =
        extents.map(str::parse).collect::<Result<_, _>>().context("its header has no plain `shape`")?;
    ensure!(shape == buffer.shape, "it has shape {shape:?}, and `{}` has shape {:?}", buffer.name, buffer.shape);
    let size = 4 * buffer.elements();
    ensure!(data.len() >= size, "it is cut short: it has {} bytes of data, and its shape takes {size}", data.len());
    ensure!(data.len() == size, "it has {} bytes beyond its array", data.len() - size);

    let decode = if descr.starts_with('>') { u32::from_be_bytes } else { u32::from_le_bytes };
    let (words, is_fortran) = (data.as_chunks().0, field("fortran_order", "", ',')?.trim() == "True");
    let place = |index: usize| if is_fortran { transposed(index, &shape) } else { index };
    Ok((0..words.len()).map(|index| Type::value(buffer.r#type, decode(words[place(index)]))).collect())
}

fn split(bytes: &[u8]) -> Result<(String, &[u8])> {
    let rest = bytes.strip_prefix(b"\x93NUMPY").context("it is not a .npy file")?;
    let parts = || {
        let (length, rest) = rest.get(2..)?.split_at_checked(if rest[0] == 1 { 2 } else { 4 })?;
        rest.split_at_checked(length.iter().rev().fold(0, |length, &byte| length << 8 | usize::from(byte)))
    };
    let (header, data) = parts().context("it is cut short in its header")?;
    Ok((String::from_utf8_lossy(header).into(), data))
}

/// Where an element lies when the first index changes fastest.
fn transposed(mut index: usize, shape: &[usize]) -> usize {
    shape.iter().rev().fold(0, |place, &extent| {
        let coordinate = index % extent;
        index /= extent;
        place * extent + coordinate
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_file_is_refused_or_fills_its_buffer() {
        let buffer =
            Buffer { name: "x".into(), r#type: Type::F32, shape: vec![8, 3], memory: Default::default(), input: None };
        let sample = include_bytes!("../../../manifests/golden/training_step/weights0.npy");
        assert!(read(sample, &buffer).is_ok());
        proptest::proptest!(|(bytes in crate::damage::damaged(sample))| {
            assert!(read(&bytes, &buffer).ok().is_none_or(|values| values.len() == 24));
        });
    }
}
