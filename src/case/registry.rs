//! Expands the registered cases, sections and generators into leaves.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;
use std::time::Duration;

use super::{Case, Generator, Need, Scope, Tag, Traits};
use crate::hip::Version;
use crate::runtime::{Kind, RuntimeInfo};

/// How many times `--timeout` a slow leaf gets, so that it has as much to spare on a busy machine as the others.
const PATIENCE: u32 = 10;

/// One path through a case: the unit of selection, isolation, expectation and reporting.
#[derive(Clone)]
pub struct Leaf {
    pub id: String,
    pub case: &'static Case,
    pub declared_tags: Vec<Tag>,
    pub since: Option<Version>,
    pub until: Option<Version>,
    pub needs: Vec<Need>,
    /// The paths of the sections that it enters, outermost first.
    pub(super) sections: Vec<String>,
    /// The row that it takes from each generator.
    pub(super) rows: Vec<(&'static str, usize)>,
}

/// Every leaf, in the order of the source.
pub fn leaves() -> &'static [Leaf] {
    static LEAVES: LazyLock<Vec<Leaf>> = LazyLock::new(|| {
        let cases = inventory::iter::<Case>().filter(|case| case.scope.module.contains("::suites::"));
        let leaves = expand(cases);
        validate(&leaves).unwrap_or_else(|mistake| panic!("a case is declared wrongly: {mistake}"));
        leaves
    });
    &LEAVES
}

impl Leaf {
    /// The start of the way into a case.
    pub(super) fn outside(case: &'static Case) -> Self {
        let (declared_tags, needs, sections, rows) = Default::default();
        Self { id: case.scope.suite_path(), case, declared_tags, since: None, until: None, needs, sections, rows }
    }

    pub fn rule(&self) -> &'static str {
        self.case.rule.trim()
    }

    pub fn has(&self, tag: Tag) -> bool {
        self.declared_tags.contains(&tag)
    }

    /// The area, the topic and the polarity, then the declared tags.
    pub fn tags(&self) -> impl Iterator<Item = &str> {
        let from_path = self.case.scope.module.split("::").skip_while(|&part| part != "suites").skip(1);
        from_path.chain(self.declared_tags.iter().map(|tag| tag.name()))
    }

    /// The names of those that it enters, outermost first.
    pub fn sections(&self) -> impl Iterator<Item = &str> {
        self.id.split('/').skip(4).filter(|part| !part.contains('='))
    }

    /// Without a real GPU, each worker has a second device of its own.
    pub fn runs_alone(&self, runtime: &RuntimeInfo) -> bool {
        self.has(Tag::multigpu) && runtime.on_hardware() || self.needs.contains(&Need::Solitude)
    }

    pub fn ends_its_process(&self) -> bool {
        self.needs.contains(&Need::Exit)
    }

    pub fn is_slow(&self) -> bool {
        self.has(Tag::stress) || self.needs.contains(&Need::Patience)
    }

    /// How long it may take, where an ordinary leaf may take `timeout`.
    pub fn time_limit(&self, timeout: Duration) -> Duration {
        timeout.saturating_mul(if self.is_slow() { PATIENCE } else { 1 }) + self.program_limit().unwrap_or_default()
    }

    /// How long the program that it runs may take, if it runs one.
    pub fn program_limit(&self) -> Option<Duration> {
        self.needs.iter().find_map(|need| match *need {
            Need::Program { seconds } => Some(Duration::from_secs(seconds)),
            _ => None,
        })
    }

    /// Why it does not apply to `device` of this runtime, when the run may use `device_count` devices.
    pub fn skip_reason(&self, runtime: &RuntimeInfo, device: usize, device_count: usize) -> Option<String> {
        let on_nvidia = runtime.kind == Kind::Nvidia;
        if self.has(if on_nvidia { Tag::amd } else { Tag::nvidia }) {
            return Some(format!("only for the {} platform", if on_nvidia { "AMD" } else { "NVIDIA" }));
        }
        // The bounds are versions of AMD's runtime.
        if let Some(since) = self.since.filter(|&since| !on_nvidia && runtime.version < since) {
            return Some(format!("needs HIP {since} or later"));
        }
        if let Some(until) = self.until.filter(|&until| !on_nvidia && runtime.version >= until) {
            return Some(format!("the rule holds only before HIP {until}"));
        }
        if self.has(Tag::multigpu) && device_count < 2 {
            return Some("needs two devices".into());
        }
        let device = &runtime.devices[device];
        self.needs.iter().find_map(|need| match *need {
            Need::Architecture(name) if !device.has_architecture(name) => {
                Some(format!("needs a device of architecture {name}"))
            }
            Need::Hardware if !runtime.on_hardware() => Some("has a kernel of its own, so it needs a real GPU".into()),
            Need::Arrays if !device.arrays => Some("needs a device with arrays".into()),
            Need::Clusters if !device.clusters => Some("needs a device with clusters".into()),
            Need::CooperativeLaunch if !device.cooperative_launch => {
                Some("needs a device with cooperative launch".into())
            }
            Need::Emulation if runtime.on_hardware() => Some("exhausts memory, so it needs an emulated device".into()),
            Need::MemoryMib(mib) if device.memory_bytes >> 20 < mib => {
                Some(format!("needs {mib} MiB of device memory"))
            }
            _ => None,
        })
    }

    /// Goes one step further in. A basis declared there replaces the one from further out.
    fn descend(&self, step: &str, traits: Traits) -> Self {
        let mut leaf = self.clone();
        leaf.id = format!("{}/{step}", self.id);
        if traits.tags.iter().any(|tag| tag.is_basis()) {
            leaf.declared_tags.retain(|tag| !tag.is_basis());
        }
        leaf.declared_tags.extend(traits.tags);
        leaf.declared_tags.sort();
        leaf.declared_tags.dedup();
        leaf.since = self.since.max(traits.since);
        leaf.until = self.until.into_iter().chain(traits.until).min();
        leaf.needs.extend(traits.needs);
        leaf
    }
}

/// What is declared directly inside one case or section.
#[derive(Default)]
struct Contents {
    sections: Vec<&'static Scope>,
    generators: Vec<&'static Generator>,
}

pub(super) fn expand(cases: impl Iterator<Item = &'static Case>) -> Vec<Leaf> {
    let mut contents: HashMap<String, Contents> = HashMap::new();
    for section in inventory::iter::<Scope> {
        contents.entry(section.parent.map(Scope::path).unwrap_or_default()).or_default().sections.push(section);
    }
    for generator in inventory::iter::<Generator> {
        contents.entry(generator.scope.path()).or_default().generators.push(generator);
    }
    // The linker decides the order of registration.
    for inside in contents.values_mut() {
        inside.sections.sort_by_key(|section| (section.line, section.name));
        inside.generators.sort_by_key(|generator| generator.line);
    }
    let mut cases: Vec<&Case> = cases.collect();
    cases.sort_by_key(|case| {
        (case.scope.module.rsplit_once("::").map(|(topic, polarity)| (topic, polarity != "positive")), case.scope.line)
    });

    cases.into_iter().flat_map(|case| expand_scope(&Leaf::outside(case), &case.scope, &contents)).collect()
}

fn expand_scope(outer: &Leaf, scope: &Scope, contents: &HashMap<String, Contents>) -> Vec<Leaf> {
    let mut leaf = outer.descend(scope.name, scope.traits);
    leaf.sections.extend(scope.parent.map(|_| scope.path()));
    let Some(inside) = contents.get(&scope.path()) else { return vec![leaf] };

    let mut leaves = vec![leaf];
    for (name, rows) in inside.generators.iter().flat_map(|generator| (generator.tables)()) {
        assert!(!rows.is_empty(), "the generator {name} in {} has no rows", scope.path());
        let with_row = |leaf: &Leaf, index: usize| {
            let mut leaf = leaf.descend(&format!("{name}={}", rows[index].0), rows[index].1);
            leaf.rows.push((name, index));
            leaf
        };
        leaves = leaves.iter().flat_map(|leaf| (0..rows.len()).map(|index| with_row(leaf, index))).collect();
    }
    if inside.sections.is_empty() {
        return leaves;
    }
    leaves
        .iter()
        .flat_map(|leaf| inside.sections.iter().flat_map(|section| expand_scope(leaf, section, contents)))
        .collect()
}

pub(super) fn validate(leaves: &[Leaf]) -> Result<(), String> {
    let mut ids = HashSet::new();
    for leaf in leaves {
        let generators: HashSet<&str> = leaf.rows.iter().map(|&(name, _)| name).collect();
        let mistake = if !ids.insert(&leaf.id) {
            "is declared twice"
        } else if !leaf
            .id
            .bytes()
            .all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_' | b'.' | b'/' | b'=' | b'-'))
        {
            "has a character outside [a-z0-9_./=-]"
        } else if leaf.declared_tags.iter().filter(|tag| tag.is_basis()).count() != 1 {
            "needs exactly one of the tags core, parity and hardening"
        } else if leaf.has(Tag::amd) && leaf.has(Tag::nvidia) {
            "is tagged both amd and nvidia, and would run nowhere"
        } else if generators.len() < leaf.rows.len() {
            "has two generators of one name"
        } else {
            continue;
        };
        return Err(format!("{} {mistake}", leaf.id));
    }
    Ok(())
}
