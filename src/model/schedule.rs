//! Work that has been submitted. None of it runs until somebody waits for it, and then only what they wait for.

use super::node::Operation;
use super::*;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct TaskId(u64);

struct Task {
    operation: Operation,
    after: Vec<TaskId>,
}

/// A task that is not listed has run.
#[derive(Default)]
pub struct Schedule {
    pending: BTreeMap<TaskId, Task>,
    pub submitted: u64,
    random: fastrand::Rng,
    seed: u64,
}

impl Schedule {
    pub fn seeded(seed: u64) -> Self {
        Self { random: fastrand::Rng::with_seed(seed), seed, ..Self::default() }
    }

    pub fn submit(&mut self, operation: Operation, after: Vec<TaskId>) -> TaskId {
        self.submitted += 1;
        self.pending.insert(TaskId(self.submitted), Task { operation, after });
        TaskId(self.submitted)
    }

    pub fn is_pending(&self, task: TaskId) -> bool {
        self.pending.contains_key(&task)
    }

    pub fn is_idle(&self) -> bool {
        self.pending.is_empty()
    }

    pub fn will_free(&self, address: Ptr) -> bool {
        self.pending.values().any(|task| matches!(task.operation, Operation::Free(freed) if freed == address))
    }

    /// Takes out `targets` and all that they wait for, in a random order that keeps every dependency.
    fn take_in_order(&mut self, mut targets: Vec<TaskId>) -> Vec<(TaskId, Task)> {
        let mut needed: BTreeMap<TaskId, Task> = BTreeMap::new();
        while let Some(id) = targets.pop() {
            if let Some(task) = self.pending.remove(&id) {
                targets.extend(&task.after);
                needed.insert(id, task);
            }
        }
        let mut order = random_order(needed.iter().map(|(&id, task)| (id, &task.after[..])), &mut self.random);
        // The seed also picks a task to run as late as it may, so that seeds in turn try every pair in both orders.
        let mut late = BTreeSet::from_iter(needed.keys().nth(self.seed as usize % needed.len().max(1)).copied());
        for id in &order {
            if needed[id].after.iter().any(|before| late.contains(before)) {
                late.insert(*id);
            }
        }
        order.sort_by_key(|id| late.contains(id));
        order.iter().filter_map(|id| needed.remove_entry(id)).collect()
    }
}

/// Orders items after those of their dependencies that are among them. Items on a cycle are left out.
pub fn random_order<'a, T: Copy + Ord + 'a>(
    items: impl Iterator<Item = (T, &'a [T])>,
    random: &mut fastrand::Rng,
) -> Vec<T> {
    let items: BTreeMap<T, &[T]> = items.collect();
    let mut waiting: BTreeMap<T, usize> = BTreeMap::new();
    let mut dependents: BTreeMap<T, Vec<T>> = BTreeMap::new();
    for (&item, dependencies) in &items {
        for &dependency in dependencies.iter().filter(|dependency| items.contains_key(dependency)) {
            *waiting.entry(item).or_default() += 1;
            dependents.entry(dependency).or_default().push(item);
        }
    }
    let mut ready: Vec<T> = items.keys().copied().filter(|item| !waiting.contains_key(item)).collect();
    let mut order = Vec::new();
    while !ready.is_empty() {
        let item = ready.swap_remove(random.usize(..ready.len()));
        order.push(item);
        for dependent in dependents.remove(&item).unwrap_or_default() {
            let count = waiting.entry(dependent).or_default();
            *count -= 1;
            ready.extend((*count == 0).then_some(dependent));
        }
    }
    order
}

impl State {
    pub fn finish(&mut self, targets: Vec<TaskId>) {
        for (id, Task { operation, after }) in self.schedule.take_in_order(targets) {
            let stamp = if let Operation::Kernel(call) = &operation { call.stamp() } else { None };
            let edges = self.order.add(id, after, TaskId(self.schedule.submitted), stamp.filter(|_| self.is_a_judge));
            edges.into_iter().for_each(|edge| *self.kept_edges.entry(edge).or_default() += 1);
            let done = self.perform(operation).and(self.order.check(id, self.memory.touched.take()));
            self.complaints.extend(done.err().filter(|complaint| self.complaints.last() != Some(complaint)));
        }
        if self.schedule.is_idle() {
            self.order = order::Order::default();
        }
    }

    pub fn finish_everything(&mut self) {
        self.finish(self.schedule.pending.keys().copied().collect());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn some_seed_runs_a_root_after_a_long_chain_beside_it() {
        let runs_the_root_last = |seed: u64| {
            let mut schedule = Schedule::seeded(seed);
            let root = schedule.submit(Operation::Free(Ptr(1)), Vec::new());
            let chain = (0..40).fold(Vec::new(), |after, _| vec![schedule.submit(Operation::Free(Ptr(2)), after)]);
            schedule.take_in_order([vec![root], chain].concat()).last().is_some_and(|&(id, _)| id == root)
        };
        assert!((0..41).any(runs_the_root_last));
    }
}
