//! The qualification verdict, from saved results alone.

mod brief;
mod citations;
mod evidence;
mod skips;
mod wording;

#[cfg(test)]
mod tests;

use std::cell::LazyCell;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use evidence::Coverage;

use super::{Exit, harm};
use crate::case::{Leaf, Tag};
use crate::manifest::{Expectations, FaultMarks, Mustpass, Waiver};
use crate::results::{Header, IncidentKind, Part, Record, Skip, Status};
use crate::runtime::RuntimeInfo;
use crate::select::{self, leaves_as_of, needs_something_else};

/// What the results are held to.
pub struct Terms {
    pub mustpass: Mustpass,
    pub waivers: Vec<Waiver>,
    pub allow_emulated: bool,
    pub scope: Option<Scope>,
}

/// The part of the list that a partial verdict is about.
pub struct Scope {
    spec: String,
    ids: HashSet<String>,
}

impl Scope {
    /// The spec narrows the list as it would a plan, so hidden leaves stay.
    pub fn new(spec: &str, mustpass: &Mustpass) -> Result<Self, select::Error> {
        if spec.trim().is_empty() {
            return Err(select::Error::Invalid("--scope is empty; leave it out for the whole verdict".into()));
        }
        let listed: HashSet<&String> = mustpass.ids.iter().collect();
        let leaves = leaves_as_of(mustpass);
        let listed = leaves.iter().filter(|leaf| listed.contains(&leaf.id)).collect();
        let chosen = select::narrow(&leaves, listed, &[spec.into()])?;
        Ok(Self { spec: spec.trim().into(), ids: chosen.into_iter().map(|leaf| leaf.id.clone()).collect() })
    }
}

/// How a leaf fared. Of all its results, the one latest in this order counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Standing {
    Skipped,
    Passed,
    Differs,
    Waived,
    Missing,
    Failed,
}

#[derive(Default)]
struct Failures<'a> {
    /// By id.
    results: BTreeMap<&'a str, Vec<(&'a Header, &'a Record)>>,
    crashes_at_exit: Vec<&'a str>,
}

/// A leaf on the list.
struct Account {
    standing: Standing,
    coverage: Coverage,
}

pub struct Judgement<'a> {
    parts: &'a [Part<'a>],
    terms: &'a Terms,
    /// Why the evidence will not do.
    objections: Vec<String>,
    /// What stands between the runtime and conformance.
    breaches: Failures<'a>,
    /// The failures of leaves that need not pass, but for those that the vendor intends.
    tolerated: Failures<'a>,
    differences: Failures<'a>,
    /// The leaves that were skipped as they can make the GPU fault.
    spared: BTreeSet<&'a str>,
    /// The other leaves that were skipped, by their cause, and whether each is core.
    skipped: BTreeMap<String, BTreeMap<&'a str, bool>>,
    /// The areas that have core leaves, none of which passed.
    barren_areas: Vec<String>,
    /// What each waiver excuses.
    waived: Vec<Failures<'a>>,
    /// Leaves by basis, and by standing.
    scores: BTreeMap<Tag, BTreeMap<Standing, usize>>,
    /// The leaves with results that are not on the list or in the scope, and whether they failed.
    unlisted: BTreeMap<&'a str, bool>,
}

impl<'a> Judgement<'a> {
    pub fn of(parts: &'a [Part<'a>], terms: &'a Terms) -> Self {
        Self::with_registry(parts, terms, &leaves_as_of(&terms.mustpass))
    }

    fn with_registry(parts: &'a [Part<'a>], terms: &'a Terms, registry: &[Leaf]) -> Self {
        let mut judgement = Self {
            parts,
            terms,
            objections: evidence::objections(parts, terms),
            breaches: Failures::default(),
            tolerated: Failures::default(),
            differences: Failures::default(),
            spared: BTreeSet::new(),
            skipped: BTreeMap::new(),
            barren_areas: Vec::new(),
            waived: terms.waivers.iter().map(|_| Failures::default()).collect(),
            scores: BTreeMap::new(),
            unlisted: BTreeMap::new(),
        };
        let is_in_scope = |id: &&str| terms.scope.as_ref().is_none_or(|scope| scope.ids.contains(*id));
        let listed: BTreeSet<&str> = terms.mustpass.ids.iter().map(String::as_str).filter(is_in_scope).collect();
        let account = || Account { standing: Standing::Skipped, coverage: Coverage::default() };
        // What a leaf is, such as `[core]`, comes from the registry and not from the results' word for it.
        let mut known: HashMap<&str, (&Leaf, Option<Account>)> =
            registry.iter().map(|leaf| (&leaf.id[..], (leaf, listed.contains(&leaf.id[..]).then(account)))).collect();

        for (number, part) in parts.iter().enumerate() {
            let Some(runtime) = &part.header.runtime.as_ref().map(skips::with_known_traits) else { continue };
            // A partial verdict takes a run that spread its leaves over the devices, and says so.
            let wants_every_device = terms.scope.is_none() || part.header.on_every_device();
            // The built-in ones alone, since anyone can write an expectation.
            let marks = LazyCell::new(|| FaultMarks::of(runtime, &Expectations::default()).unwrap_or_default());
            let is_evidence =
                |record: &&Record| record.status != Status::NotRun && record.device < runtime.devices.len();
            for record in part.records.iter().filter(is_evidence) {
                match known.get_mut(&record.id[..]) {
                    Some((leaf, Some(account))) => {
                        account.coverage.add(number, record.device, runtime.devices.len(), wants_every_device);
                        if record.status == Status::Skip
                            && record.skip == Some(Skip::MayFault)
                            && marks.reason(&record.id).is_some()
                        {
                            judgement.spared.insert(&record.id);
                            continue;
                        }
                        account.standing = account.standing.max(judgement.weigh(leaf, record, part.header, runtime));
                    }
                    Some((leaf, None))
                        if terms.scope.is_none()
                            && is_crash_on_valid_input(leaf, record)
                            && !needs_something_else(leaf) =>
                    {
                        judgement.charge(record, part.header, runtime);
                    }
                    _ => *judgement.unlisted.entry(&record.id).or_default() |= record.status.is_failure(),
                }
            }
            judgement.charge_crashes_at_exit(part.header, runtime);
        }

        let (mut coverage, mut areas) = (Vec::new(), BTreeMap::<&str, bool>::new());
        for (leaf, account) in listed.iter().filter_map(|id| known.get(id)) {
            let Some(account) = account else { continue };
            let floor = if account.coverage.is_whole() { Standing::Skipped } else { Standing::Missing };
            let basis = leaf.declared_tags.iter().find(|tag| tag.is_basis()).expect("the registry has checked");
            *judgement.scores.entry(*basis).or_default().entry(account.standing.max(floor)).or_default() += 1;
            coverage.push((&leaf.id[..], &account.coverage));
            if *basis == Tag::core && terms.scope.is_none() && account.coverage.is_whole() {
                let area = leaf.id.split('/').next().unwrap_or_default();
                *areas.entry(area).or_default() |= account.standing == Standing::Passed;
            }
        }
        judgement.barren_areas = areas.into_iter().filter(|(_, passes)| !passes).map(|(it, _)| it.into()).collect();
        judgement.objections.extend(evidence::objections_to_coverage(&coverage, terms.scope.as_ref()));
        judgement
    }

    pub fn exit(&self) -> Exit {
        match (self.objections.is_empty(), self.breaches.is_empty() && self.barren_areas.is_empty()) {
            (false, _) => Exit::Unusable,
            (true, false) => Exit::NewFailure,
            (true, true) => Exit::Expected,
        }
    }

    /// A result's verdict plays no part: a known failure is still a failure, and no expectation can
    /// excuse a leaf that must pass by calling its failure a difference.
    fn weigh(&mut self, leaf: &Leaf, record: &'a Record, header: &'a Header, runtime: &RuntimeInfo) -> Standing {
        if record.status == Status::Skip
            && let Some(cause) = skips::cause(leaf, record, runtime)
        {
            self.skipped.entry(cause).or_default().insert(&record.id, leaf.has(Tag::core));
            return Standing::Skipped;
        }
        match record.status {
            Status::Pass => Standing::Passed,
            _ if leaf.has(Tag::core) || is_crash_on_valid_input(leaf, record) => self.charge(record, header, runtime),
            _ if harm::differs(record) => {
                self.differences.add(record, header);
                Standing::Differs
            }
            _ => {
                self.tolerated.add(record, header);
                Standing::Failed
            }
        }
    }

    fn charge(&mut self, record: &'a Record, header: &'a Header, runtime: &RuntimeInfo) -> Standing {
        let waiver = self.terms.waivers.iter().position(|waiver| waiver.excuses(record, runtime));
        self.ledger(waiver).add(record, header);
        if waiver.is_some() { Standing::Waived } else { Standing::Failed }
    }

    fn charge_crashes_at_exit(&mut self, header: &'a Header, runtime: &RuntimeInfo) {
        let waiver = self.terms.waivers.iter().position(|waiver| waiver.excuses_a_crash_at_exit(runtime));
        let crashes = header.incidents.iter().filter(|incident| incident.kind == IncidentKind::CrashAtExit);
        self.ledger(waiver).crashes_at_exit.extend(crashes.map(|incident| incident.message.as_str()));
    }

    fn ledger(&mut self, waiver: Option<usize>) -> &mut Failures<'a> {
        waiver.map_or(&mut self.breaches, |index| &mut self.waived[index])
    }
}

impl<'a> Failures<'a> {
    fn add(&mut self, record: &'a Record, header: &'a Header) {
        self.results.entry(&record.id).or_default().push((header, record));
    }

    fn is_empty(&self) -> bool {
        self.results.is_empty() && self.crashes_at_exit.is_empty()
    }
}

/// A negative leaf passes something invalid, and a hardening leaf does what nobody promises to survive.
fn is_crash_on_valid_input(leaf: &Leaf, record: &Record) -> bool {
    // A leaf that has gone on after a failure keeps that status, even if it then crashes.
    (matches!(record.status, Status::Crash | Status::Timeout)
        || record.problems.iter().any(|it| it.sign.ends_the_process()))
        && leaf.tags().any(|tag| tag == "positive")
        && !leaf.has(Tag::hardening)
}
