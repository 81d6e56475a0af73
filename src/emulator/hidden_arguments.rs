//! The arguments that the runtime adds to a kernel's own. Real code takes `gridDim` and `blockDim` from them, while a
//! twin takes them from the packet, so the two must agree.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::message_pack::Value;
use crate::packet::Dispatch;

pub struct HiddenArgument {
    /// As the metadata has it, such as `hidden_block_count_x`.
    kind: String,
    place: Range<usize>,
}

/// Those of each kernel in a code object's metadata, by the name of the kernel's descriptor.
pub fn declared_in(metadata: &Value) -> BTreeMap<String, Vec<HiddenArgument>> {
    let hidden = |argument: &Value| {
        let kind = argument.text(".value_kind").filter(|kind| kind.starts_with("hidden_"))?.into();
        let offset = argument.number(".offset")?;
        Some(HiddenArgument { kind, place: offset..offset.checked_add(argument.number(".size")?)? })
    };
    let of_kernel = |kernel: &Value| {
        Some((kernel.text(".symbol")?.into(), kernel.list(".args").iter().filter_map(hidden).collect()))
    };
    metadata.list("amdhsa.kernels").iter().filter_map(of_kernel).collect()
}

/// The value of the one of this kind, if the kernel has it.
pub fn find(declared: &[HiddenArgument], kind: &str, arguments: &[u8]) -> Option<usize> {
    let place = declared.iter().find(|it| it.kind == kind)?.place.clone();
    arguments.get(place).map(crate::twins::little_endian)
}

impl HiddenArgument {
    /// Nothing, for one that the packet does not decide.
    fn wanted(&self, packet: &Dispatch, static_shared_bytes: u32) -> Option<u32> {
        let (name, last_word) = self.kind.rsplit_once('_')?;
        let Some(axis) = ["x", "y", "z"].iter().position(|&axis| axis == last_word) else {
            return match &*self.kind {
                "hidden_grid_dims" => Some((packet.setup & 3).into()),
                "hidden_dynamic_lds_size" => packet.group_segment_bytes.checked_sub(static_shared_bytes),
                _ => None,
            };
        };
        let (threads, block) = (packet.threads[axis], packet.block[axis].into());
        match name {
            // A last, partial block is not counted.
            "hidden_block_count" => threads.checked_div(block),
            "hidden_remainder" => threads.checked_rem(block),
            "hidden_group_size" => Some(block),
            // No launch in HIP has an offset.
            "hidden_global_offset" => Some(0),
            _ => None,
        }
    }

    pub fn check(&self, arguments: &[u8], packet: &Dispatch, static_shared_bytes: u32) -> Result<(), String> {
        let found = arguments.get(self.place.clone()).map(crate::twins::little_endian);
        match found.zip(self.wanted(packet, static_shared_bytes)) {
            Some((found, wanted)) if found != wanted as usize => {
                Err(format!("the argument {} is {found}, where the packet makes it {wanted}", self.kind))
            }
            _ => Ok(()),
        }
    }
}

#[cfg(test)]
pub mod tests {
    use super::*;

    /// One kernel, with one argument of four bytes at offset 4.
    pub fn metadata(symbol: &str, kind: &str) -> Vec<u8> {
        let text = |text: &str| [&[0xd9, text.len() as u8], text.as_bytes()].concat();
        let argument = [vec![0x83], text(".offset"), vec![4], text(".size"), vec![4], text(".value_kind"), text(kind)];
        let kernel = [vec![0x82], text(".symbol"), text(symbol), text(".args"), vec![0x91], argument.concat()];
        [vec![0x81], text("amdhsa.kernels"), vec![0x91], kernel.concat()].concat()
    }

    #[test]
    fn each_must_have_the_one_value_that_the_packet_gives_it() {
        // SAFETY: a packet is all integers.
        let mut packet: Dispatch = unsafe { std::mem::zeroed() };
        (packet.setup, packet.threads, packet.block, packet.group_segment_bytes) = (3, [70, 12, 5], [32, 4, 1], 100);
        let accepted = |kind| {
            let declared = declared_in(&Value::parse(&metadata("k.kd", kind)).unwrap());
            let passes = |&value: &u8| {
                declared["k.kd"].iter().all(|it| it.check(&[9, 9, 9, 9, value, 0, 0, 0], &packet, 40).is_ok())
            };
            (0..100).filter(passes).collect::<Vec<_>>()
        };
        for (kind, value) in [
            ("hidden_block_count_x", 2),
            ("hidden_block_count_z", 5),
            ("hidden_group_size_y", 4),
            ("hidden_remainder_x", 6),
            ("hidden_remainder_y", 0),
            ("hidden_global_offset_z", 0),
            ("hidden_grid_dims", 3),
            ("hidden_dynamic_lds_size", 60),
        ] {
            assert_eq!(accepted(kind), [value], "{kind}");
        }
        assert_eq!([accepted("by_value").len(), accepted("hidden_heap_v1").len()], [100; 2]);
    }
}
