//! Makes long scripts of calls on live objects, from a seed.
//!
//! Each call is drawn from the function table and put to a model, which says what it must give. One that is undefined,
//! or on which right runtimes may differ, is taken back. docs/programs.md describes what the scripts do.

mod arguments;
mod catalog;
mod checks;
mod copies;
mod counts;
mod drawing;
mod execute;
mod judge;
mod memory;
mod moves;
mod scene;
mod targets;
mod work;

#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet};

use catalog::Use;
pub use catalog::{Group, features_of, is_a_query, kind_in, use_of};
use copies::Habit;
pub use execute::{play, play_fixed};
use fastrand::Rng;
pub use judge::{Answer, Judge, Tolerance};
use memory::Cells;
pub use memory::STAMP_BYTES;
use serde::{Deserialize, Serialize};

use crate::hip::{Function, Place};
use crate::manifest::{Feature, Features};
use crate::runtime::RuntimeInfo;
use crate::script::Script;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Mixture {
    pub features: Features,
    /// Whether each script uses all of them, and not a few.
    pub uses_all: bool,
    /// Sets of features that no script may have together.
    pub avoided: Vec<Features>,
    /// The functions that the runtime lacks.
    pub missing: BTreeSet<Function>,
}

struct Generator {
    random: Rng,
    features: Features,
    /// What may be called, by what it is for.
    uses: BTreeMap<Group, Vec<&'static Use>>,
    judge: Judge,
    cells: Cells,
    habit: Habit,
    /// The number of the thread that makes the next call.
    thread: usize,
}

/// That of a search's first program. Searches from neighbouring seeds must not share their programs.
pub fn first_seed(of_the_search: u64) -> u64 {
    Rng::with_seed(of_the_search).u64(..)
}

pub fn history(seed: u64, mixture: &Mixture) -> Script {
    // Neighbouring seeds start the generator in neighbouring states, which this sets apart.
    let mut random = Rng::with_seed(Rng::with_seed(seed).u64(..));
    let features = mixture.draw(&mut random);
    let mut uses: BTreeMap<Group, Vec<&Use>> = BTreeMap::new();
    let is_allowed = |it: &&Use| it.needs.is_subset(&features) && !mixture.missing.contains(&it.function);
    catalog::all().iter().filter(is_allowed).for_each(|it| uses.entry(it.group).or_default().push(it));
    let (refusals, offences) = (features.contains(&Feature::Refusal), features.contains(&Feature::Offence));
    let judge = Judge::new(Tolerance { refusals, offences });
    let places = [(); 2].map(|()| if random.usize(..3) == 0 { Place::Pinned } else { Place::Device });
    let habit = Habit { places, has_no_direction: random.bool() };
    let mut generator = Generator { random, features, uses, judge, habit, cells: Cells::default(), thread: 0 };
    generator.begin();
    for _ in 0..generator.random.usize(60..240) {
        generator.make_a_move();
    }
    generator.end();
    Script::new(generator.judge.into_steps())
}

impl Mixture {
    /// A few of `features` for each script, as far as `runtime` has what they need.
    pub fn of(mut features: Features, runtime: &RuntimeInfo) -> Self {
        let missing: BTreeSet<Function> =
            Function::ALL.iter().copied().filter(|it| runtime.missing.contains(&it.to_string())).collect();
        features.retain(|feature| match feature {
            Feature::Array => runtime.devices.iter().all(|it| it.arrays),
            Feature::Cooperative => runtime.devices.iter().all(|it| it.cooperative_launch),
            Feature::Peer => runtime.devices.len() > 1,
            Feature::Green | Feature::Library => feature.functions().iter().all(|it| !missing.contains(it)),
            _ => true,
        });
        Self { features, missing, ..Self::default() }
    }

    /// With few features at a time, a defect in one hides little of the rest.
    fn draw(&self, random: &mut Rng) -> Features {
        let share = if self.uses_all { 1.0 } else { [0.05, 0.1, 0.1, 0.15, 0.2, 0.3][random.usize(..6)] };
        let drawn = self.features.iter().copied().filter(|_| random.f64() < share);
        let mut features: Features = drawn.flat_map(|it| catalog::companions(it).iter().copied().chain([it])).collect();
        for together in &self.avoided {
            if together.is_subset(&features) {
                random.choice(together).inspect(|feature| _ = features.remove(feature));
            }
        }
        features
    }
}

impl Generator {
    fn has(&self, feature: Feature) -> bool {
        self.features.contains(&feature)
    }

    fn one_in(&mut self, chances: usize) -> bool {
        self.random.usize(..chances) == 0
    }

    fn any<T>(&mut self, choices: impl IntoIterator<Item = T>) -> Option<T> {
        self.random.choice(Vec::from_iter(choices))
    }

    /// More often than not the last, so that a script keeps working on one thing for a while.
    fn recent<T>(&mut self, choices: impl IntoIterator<Item = T>) -> Option<T> {
        if self.one_in(3) { self.any(choices) } else { choices.into_iter().last() }
    }
}
