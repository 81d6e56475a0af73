//! What the buffers must hold. It shares no code with the kernels' twins or the reference runtime.

use std::collections::BTreeMap;

use super::format::Work;

/// The words of each buffer whose contents are known. Arithmetic on floats is left to a bundle's expected tensors.
#[derive(Default)]
pub struct Model<'a>(pub BTreeMap<&'a str, Vec<u32>>);

impl<'a> Model<'a> {
    /// `elements` gives a buffer's size.
    pub fn run(&mut self, work: &'a Work, elements: impl Fn(&str) -> usize) {
        if let Work::Kernel { .. } = work {
            return work.buffers().into_iter().for_each(|buffer| _ = self.0.remove(buffer));
        }
        let Some(to) = work.accesses().0 else { return };
        match self.result(work, self.0.get(to), elements(to)) {
            Some(words) => self.0.insert(to, words),
            None => self.0.remove(to),
        };
    }

    fn result(&self, work: &Work, before: Option<&Vec<u32>>, count: usize) -> Option<Vec<u32>> {
        let mix = |x: u32, y: u32, add: u32| x.wrapping_mul(3).wrapping_add(y).wrapping_add(add);
        Some(match work {
            Work::Mix { from: Some(from), add, .. } => {
                before?.iter().zip(self.0.get(from.as_str())?).map(|(&x, &y)| mix(x, y, *add)).collect()
            }
            Work::Mix { add, .. } | Work::Host { add, .. } => before?.iter().map(|&x| mix(x, 0, *add)).collect(),
            Work::Memset { value, .. } => vec![*value; count],
            Work::Batch { value, .. } => [&[*value], &before?[1..]].concat(),
            Work::Copy { from, elements, .. } => {
                let copied = &self.0.get(from.as_str())?[..elements.unwrap_or(count)];
                [copied, if copied.len() == count { &[] } else { &before?[copied.len()..] }].concat()
            }
            _ => return None,
        })
    }
}
