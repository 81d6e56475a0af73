//! Splits a selection between machines.

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shard {
    /// From 0.
    pub index: u32,
    pub count: u32,
}

impl Shard {
    /// It goes by the id alone, so no order, seed or other leaf can move a leaf to another shard.
    pub fn holds(self, id: &str) -> bool {
        let hash = u64::from_be_bytes(*Sha256::digest(id).first_chunk().expect("a hash has 32 bytes"));
        hash % u64::from(self.count) == u64::from(self.index)
    }
}

impl std::fmt::Display for Shard {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "shard {} of {}", self.index, self.count)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_leaf_is_in_one_shard_and_the_shards_are_about_even() {
        let ids: Vec<String> = (0..1000).map(|row| format!("graph/clone/positive/keeps/row={row}")).collect();
        for count in [1, 3, 8] {
            let mut sizes = vec![0; count as usize];
            for id in &ids {
                let homes: Vec<u32> = (0..count).filter(|&index| Shard { index, count }.holds(id)).collect();
                assert_eq!(homes.len(), 1);
                sizes[homes[0] as usize] += 1;
            }
            assert!(sizes.iter().all(|size| size * count as usize * 4 > ids.len() * 3), "{sizes:?}");
        }
    }

    /// SHA-256 of "abc" starts with ba7816bf8f01cfea.
    #[test]
    fn the_split_is_the_same_in_every_release() {
        assert!(Shard { index: (0xba78_16bf_8f01_cfea_u64 % 1000) as u32, count: 1000 }.holds("abc"));
    }
}
