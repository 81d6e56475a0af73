//! Cuts a stream into lines, wherever its pieces end.

/// An unfinished line that is longer is passed on in parts.
const LONGEST: usize = 64 << 10;
/// What is then held back, in case a message has begun in it. The runtime cuts its messages at 4,096 bytes.
const HELD_BACK: usize = 8 << 10;

#[derive(Default)]
pub struct Lines(Vec<u8>);

impl Lines {
    /// Gives `take` each line with its newline.
    pub fn feed(&mut self, mut bytes: &[u8], mut take: impl FnMut(&[u8])) {
        while let Some(end) = memchr::memchr(b'\n', bytes) {
            let line;
            (line, bytes) = bytes.split_at(end + 1);
            if self.0.is_empty() {
                take(line);
            } else {
                take(&[&std::mem::take(&mut self.0), line].concat());
            }
        }
        self.0.extend(bytes);
        if self.0.len() > LONGEST {
            take(self.0.drain(..self.0.len() - HELD_BACK).as_slice());
        }
    }

    pub fn unfinished(&self) -> &[u8] {
        &self.0
    }
}
