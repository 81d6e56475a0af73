//! Looks for texts in what a program prints, and keeps the end of it.

const SEARCHED_AT_ONCE: usize = 64 << 10;
const TAIL: usize = 1500;

pub struct Text {
    wanted: Vec<String>,
    found: Vec<bool>,
    window: Vec<u8>,
    /// What stays in the window after a search, so that a text across two searches is found.
    kept: usize,
}

impl Text {
    pub fn new(wanted: &[String]) -> Self {
        let kept = wanted.iter().map(String::len).fold(TAIL, usize::max);
        Self { wanted: wanted.into(), found: vec![false; wanted.len()], window: Vec::new(), kept }
    }

    pub fn push(&mut self, bytes: &[u8]) {
        self.window.extend(bytes);
        if self.window.len() > self.kept + SEARCHED_AT_ONCE {
            self.search(self.kept);
        }
    }

    pub fn finish(mut self) -> (Vec<bool>, String) {
        self.search(TAIL);
        (self.found, String::from_utf8_lossy(&self.window).into())
    }

    fn search(&mut self, kept: usize) {
        for (text, found) in self.wanted.iter().zip(&mut self.found) {
            *found = *found || memchr::memmem::find(&self.window, text.as_bytes()).is_some();
        }
        self.window.drain(..self.window.len().saturating_sub(kept));
    }
}
