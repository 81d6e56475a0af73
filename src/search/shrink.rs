//! Makes a failing thing smaller, an edit at a time, for as long as it still fails.

pub trait Shrinkable: Clone + PartialEq {
    type Edit;

    /// Coarse ones first. Each must still make sense after those before it have been made.
    fn edits(&self) -> Vec<Self::Edit>;

    /// Nothing if the edit does not apply, or changes nothing.
    fn edited(&self, edit: &Self::Edit) -> Option<Self>;

    /// Makes each of the edits after which it still `fails`.
    fn try_edits(mut self, edits: &[Self::Edit], fails: &mut impl FnMut(&Self) -> Option<bool>) -> Self {
        for edit in edits {
            let Some(smaller) = self.edited(edit) else { continue };
            match fails(&smaller) {
                Some(true) => self = smaller,
                Some(false) => {}
                None => break,
            }
        }
        self
    }
}

/// `fails` gives nothing when there is to be no further try.
pub fn shrink<T: Shrinkable>(mut best: T, mut fails: impl FnMut(&T) -> Option<bool>) -> T {
    loop {
        let smaller = best.clone().try_edits(&best.edits(), &mut fails);
        if smaller == best {
            return best;
        }
        best = smaller;
    }
}
