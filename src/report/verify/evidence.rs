//! Whether the results are enough for a verdict.

use std::collections::{BTreeMap, BTreeSet};

use super::{Scope, Terms};
use crate::report::text::{counted, first_line};
use crate::results::{IncidentKind, Likeness, Part, gaps};
use crate::runtime::Kind;

/// Where a leaf has run.
#[derive(Default)]
pub struct Coverage {
    /// For each device of the machines that ran it, the part that did so there.
    devices: Vec<Option<usize>>,
    /// Two parts ran it on one device, which would let someone keep the better result.
    is_doubled: bool,
    wants_every_device: bool,
}

impl Coverage {
    pub fn add(&mut self, part: usize, device: usize, device_count: usize, wants_every_device: bool) {
        self.wants_every_device |= wants_every_device;
        self.devices.resize(self.devices.len().max(device_count), None);
        self.is_doubled |= *self.devices[device].get_or_insert(part) != part;
    }

    pub fn is_whole(&self) -> bool {
        !self.devices.is_empty() && !self.lacks_a_device()
    }

    fn lacks_a_device(&self) -> bool {
        self.wants_every_device && self.devices.contains(&None)
    }
}

/// What is wrong with the runs, by their own account.
pub fn objections(parts: &[Part], terms: &Terms) -> Vec<String> {
    let mut objections = Vec::new();
    let runtimes = || parts.iter().filter_map(|part| part.header.runtime.as_ref());
    if let Some(runtime) = runtimes().find(|runtime| !terms.allow_emulated && !runtime.on_hardware()) {
        let source = if runtime.kind == Kind::Reference { "the reference runtime" } else { "an emulated device" };
        objections.push(format!("the results are from {source}, not hardware; --allow-emulated accepts them"));
    }
    let model = parts.iter().find(|part| part.header.runtime.is_some()).or(parts.first());
    let difference = |part: &Part| {
        let are_shards = model?.header.shard().and(part.header.shard()).is_some();
        model?.header.difference(part.header, if are_shards { Likeness::Selection } else { Likeness::Setting })
    };
    let differences: BTreeSet<String> = parts.iter().filter_map(difference).collect();
    objections.extend(differences.iter().map(|difference| format!("the results mix {difference}")));

    let mut shards: BTreeMap<(u32, u32), usize> = BTreeMap::new();
    for shard in parts.iter().filter_map(|part| part.header.shard()) {
        *shards.entry((shard.count, shard.index)).or_default() += 1;
    }
    let counts: BTreeSet<u32> = shards.keys().map(|&(count, _)| count).collect();
    objections.extend((counts.len() > 1).then(|| format!("the shards are from different splits: {counts:?} ways")));
    for ((count, index), times) in shards.into_iter().filter(|&(_, times)| times > 1) {
        let often = if times == 2 { "twice".into() } else { format!("{times} times") };
        objections.push(format!("shard {index} of {count} is given {often}"));
    }

    // A missing shard matters to a scope only by the leaves that it holds.
    objections.extend(if terms.scope.is_some() {
        parts.iter().filter_map(Part::shortfall).collect()
    } else {
        gaps(parts)
    });
    for Part { header, records } in parts {
        let mishaps = header.incidents.iter().filter(|incident| incident.kind != IncidentKind::CrashAtExit);
        objections.extend(mishaps.map(|incident| format!("{}: {}", header.name(), first_line(&incident.message))));
        let Some(devices) = header.runtime.as_ref().map(|runtime| runtime.devices.len()) else { continue };
        let stray = records.iter().find(|record| record.device >= devices);
        objections
            .extend(stray.map(|stray| format!("{} has no device {}, but a result on it", header.name(), stray.device)));
    }
    objections
}

/// What is wrong with the results for the leaves on the list.
pub fn objections_to_coverage(leaves: &[(&str, &Coverage)], scope: Option<&Scope>) -> Vec<String> {
    let objection = |what: &str, applies: fn(&Coverage) -> bool, advice: &str| {
        let ids: Vec<&str> = leaves.iter().filter(|(_, coverage)| applies(coverage)).map(|&(id, _)| id).collect();
        let examples = ids[..ids.len().min(3)].join(", ");
        (!ids.is_empty())
            .then(|| format!("{} {what}, such as {examples}{advice}", counted(ids.len(), "leaf is", "leaves are")))
    };
    let advice = &match scope {
        Some(scope) => format!("; --plan qualification '{}' runs the whole scope, hidden leaves included", scope.spec),
        None => "; --plan qualification runs the whole list on every device".into(),
    };
    let all = [
        objection("missing", |coverage| coverage.devices.is_empty(), advice),
        objection("missing on some device", Coverage::lacks_a_device, advice),
        objection("in more than one run", |coverage| coverage.is_doubled, ""),
    ];
    all.into_iter().flatten().collect()
}
