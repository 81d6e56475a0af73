//! The order in which several threads take the steps of a run.

use itertools::Itertools;

use super::Step;
use crate::case::Leaf;

/// Parts of the ids of leaves that create contexts or open Vulkan. A worker keeps some of that for its next leaf.
const WITH_CONTEXTS: [&str; 4] = ["context/", "memcpy/drv/", "=hipctx", "semaphore"];
const REGIONS: usize = 64;

/// Leaves that mostly wait for another program, or for NVIDIA's driver, which makes or ends one context at a time. Among
/// the rest they would leave no thread to give the GPU work. So each kind has one thread.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum SideLane {
    Programs,
    KnownFailures,
    OwnProcesses,
    Contexts,
}

impl SideLane {
    pub fn of(leaf: &Leaf, is_known_to_fail: bool) -> Option<Self> {
        match leaf {
            _ if leaf.program_limit().is_some() => Some(Self::Programs),
            _ if leaf.ends_its_process() => Some(Self::OwnProcesses),
            _ if is_known_to_fail => Some(Self::KnownFailures),
            _ => WITH_CONTEXTS.iter().any(|part| leaf.id.contains(part)).then_some(Self::Contexts),
        }
    }
}

/// A change to the primary context costs the worker, and all that it has kept.
pub fn with_resets_last(steps: &[Step]) -> impl Iterator<Item = Step> {
    steps.iter().copied().sorted_by_key(|step| step.leaf.id.starts_with("context/primary/positive"))
}

/// Neighbours are alike: they all hold the GPU, or all leave it idle. This takes steps from distant regions in turn.
pub fn mixed(steps: &[Step]) -> Vec<Step> {
    let region = steps.len().div_ceil(REGIONS);
    (0..region).flat_map(|first| steps[first..].iter().step_by(region)).copied().collect()
}

/// Other programs, new contexts and large graphs take long and leave the GPU idle. So programs start first, and the
/// others are spread over the first three quarters of the rest.
pub fn with_waits_spread(steps: &[Step]) -> Vec<Step> {
    let is_long =
        |Step { leaf, .. }: &&Step| leaf.id.starts_with("context/") || leaf.ends_its_process() || leaf.is_slow();
    let (programs, rest): (Vec<Step>, Vec<Step>) = steps.iter().partition(|it| it.leaf.program_limit().is_some());
    let (long, rest): (Vec<Step>, Vec<Step>) = rest.iter().partition(is_long);
    let between = rest.chunks((3 * rest.len() / (4 * long.len() + 1)).max(1));
    programs.iter().chain(long.chunks(1).interleave(between).flatten()).copied().collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::case::leaves;

    #[test]
    fn each_step_is_dealt_once() {
        let all = leaves().iter().map(|leaf| Step { leaf, seed: 0, device: None }).collect_vec();
        let ids = |steps: &[Step]| steps.iter().map(|step| step.leaf.id.clone()).sorted().collect_vec();
        for count in [0, 1, REGIONS - 1, REGIONS + 1, all.len()] {
            assert_eq!(ids(&with_waits_spread(&mixed(&all[..count]))), ids(&all[..count]));
        }
    }

    #[test]
    fn each_part_of_an_id_names_a_leaf() {
        for part in WITH_CONTEXTS {
            assert!(leaves().iter().any(|leaf| leaf.id.contains(part)), "{part}");
        }
    }
}
