//! Seeded damage to a sample, for testing parsers.

/// `HIP_GRAPH_CTS_MUTATIONS` sets how many, for a long search.
pub fn mutations(sample: &[u8]) -> impl Iterator<Item = Vec<u8>> {
    let count = std::env::var("HIP_GRAPH_CTS_MUTATIONS").map_or(3000, |text| text.parse().expect("it is a number"));
    (0..count).map(move |seed| {
        let (mut random, mut bytes) =
            (fastrand::Rng::with_seed(fastrand::Rng::with_seed(seed).u64(..)), sample.to_vec());
        for _ in 0..random.usize(1..=4) {
            let start = random.usize(..=bytes.len());
            let end = bytes.len().min(start + random.usize(..9));
            let elsewhere = random.usize(..sample.len());
            let patch = match random.usize(..5) {
                0 => Vec::new(),
                1 => vec![random.u8(..); end - start],
                2 => vec![[0, 0x7f, 0x80, 0xff][random.usize(..4)]; end - start],
                3 => sample[elsewhere..].iter().copied().take(random.usize(..40)).collect(),
                _ => [&bytes[start..end]; 3].concat(),
            };
            bytes.splice(start..end, patch);
        }
        bytes
    })
}
