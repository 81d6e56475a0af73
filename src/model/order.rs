//! Which work is certain to come before which, and whether work that nothing orders touches the same bytes.

use std::ops::Range;

use itertools::Itertools;

use super::schedule::TaskId;
use super::*;
use crate::kernels::shadow::Shadow;
use crate::kernels::twins::Mode;

/// The work that has run since nothing was last pending. All that is older comes before any that is yet to run.
pub struct Order {
    ended: BTreeMap<TaskId, Ended>,
    /// Each with whether it wrote.
    marks: Shadow<(TaskId, bool)>,
}

struct Ended {
    after: Vec<TaskId>,
    /// The latest task that had been submitted when somebody waited for this one.
    seen_at: TaskId,
    /// Its own stamp, or else some of the last before it.
    stamps: Vec<Ptr>,
}

const MOST_STAMPS: usize = 8;

impl Default for Order {
    fn default() -> Self {
        Self { ended: BTreeMap::new(), marks: Shadow::new() }
    }
}

impl Order {
    /// Returns the stamps that come just before the task's own, each paired with that.
    pub fn add(&mut self, task: TaskId, after: Vec<TaskId>, seen_at: TaskId, stamp: Option<Ptr>) -> Vec<[Ptr; 2]> {
        let before = after.iter().filter_map(|task| self.ended.get(task)).flat_map(|ended| &ended.stamps);
        let before: Vec<Ptr> = before.copied().unique().take(MOST_STAMPS).collect();
        let edges = before.iter().cartesian_product(stamp).map(|(&first, then)| [first, then]).collect();
        self.ended.insert(task, Ended { after, seen_at, stamps: stamp.map_or(before, |own| vec![own]) });
        edges
    }

    pub fn check(&mut self, task: TaskId, touches: Vec<(Range<usize>, Mode)>) -> Complaint {
        let mut others = BTreeSet::new();
        for (bytes, mode) in touches.into_iter().filter(|(_, mode)| matches!(mode, Mode::Read | Mode::Write)) {
            let writes = mode == Mode::Write;
            let conflicts = self.marks.marks(bytes.clone()).filter(|(_, (_, wrote))| writes || *wrote);
            others.extend(conflicts.map(|(_, &(other, _))| other));
            match writes {
                true => self.marks.replace(bytes, &(task, true)),
                false => self.marks.add(bytes, &(task, false), |_| ()),
            }
        }
        others.retain(|other| *other != task && self.ended[other].seen_at >= task);
        match self.all_lead_to(others, task) {
            true => Ok(()),
            false => Err("two pieces of work touch the same bytes, and nothing orders them".into()),
        }
    }

    fn all_lead_to(&self, mut wanted: BTreeSet<TaskId>, task: TaskId) -> bool {
        // The latest first, so that the search ends at the earliest that is wanted.
        let mut frontier = BTreeSet::from([task]);
        while let Some(&latest) = wanted.last() {
            let Some(next) = frontier.pop_last().filter(|&next| next >= latest) else { return false };
            wanted.remove(&next);
            frontier.extend(self.ended.get(&next).into_iter().flat_map(|ended| &ended.after));
        }
        true
    }
}
