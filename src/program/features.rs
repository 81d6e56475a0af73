//! The parts of the API that a program uses. The generator mixes a few at a time, and failures are sorted by them.

use std::collections::HashMap;

use super::format::{Build, Program, Route, Step, Work, all_edges};
use crate::manifest::Feature::{self, *};
use crate::manifest::Features;

impl Feature {
    fn of_work(work: &Work) -> Option<Self> {
        Some(match work {
            Work::Mix { to: None, .. } => return None,
            Work::Memset { .. } => Memset,
            Work::Copy { .. } => Copy,
            Work::Host { .. } => Host,
            Work::Batch { .. } => Batch,
            Work::Empty {} => Empty,
            Work::Record { .. } | Work::Wait { .. } => Event,
            Work::Allocate { .. } | Work::Free { .. } => Memory,
            Work::Child { .. } => Child,
            _ => Data,
        })
    }

    fn of_step(step: &Step) -> Option<Self> {
        Some(match step {
            Step::Clone {} => Clone,
            Step::Update { by: Route::Setter, .. } => Setter,
            Step::Update { by: Route::WholeGraph, .. } => WholeGraph,
            Step::Disable { .. } | Step::Enable { .. } => Disable,
            Step::Launch { times: 2.., .. } => Relaunch,
            Step::DestroyGraph {} | Step::DestroyExecutable {} => Destroy,
            _ => return None,
        })
    }
}

impl Program {
    pub fn features(&self) -> Features {
        let nodes = self.all_nodes();
        let mut features: Features = nodes.iter().filter_map(|node| Feature::of_work(&node.work)).collect();
        features.extend(self.steps.iter().filter_map(Feature::of_step));
        features.extend(
            [(Build::Generic, Generic), (Build::Capture, Capture)]
                .iter()
                .filter(|it| it.0 == self.build)
                .map(|it| it.1),
        );
        let children = nodes
            .iter()
            .filter_map(|node| if let Work::Child { nodes, edges } = &node.work { Some((nodes, edges)) } else { None });
        for (depth, (nodes, edges)) in std::iter::once((&self.nodes, &self.edges)).chain(children).enumerate() {
            let mut dependents: HashMap<&str, usize> = HashMap::new();
            all_edges(nodes, edges).for_each(|(from, _)| *dependents.entry(from).or_default() += 1);
            features.extend(dependents.values().any(|&count| count >= 5).then_some(WideFork));
            features.extend((nodes.len() >= 16).then_some(Large));
            features.extend((depth > 0 && nodes.iter().any(|node| node.work.kind() == "child")).then_some(NestedChild));
        }
        features
    }

    /// Takes out one of the optional features, and keeps the shape.
    pub fn remove_feature(&mut self, feature: Feature) {
        if matches!((self.build, feature), (Build::Generic, Generic) | (Build::Capture, Capture)) {
            self.build = Build::Explicit;
        }
        let in_graph_memory: Vec<String> = self
            .buffers
            .iter()
            .filter(|it| it.memory == super::format::Memory::Graph)
            .map(|it| it.name.clone())
            .collect();
        let loses_its_memory = |work: &Work| {
            feature == Memory && work.buffers().iter().any(|name| in_graph_memory.iter().any(|other| other == name))
        };
        self.change_nodes(|node| {
            if Feature::of_work(&node.work) == Some(feature) || loses_its_memory(&node.work) {
                node.work = Work::STAMP;
            }
        });
        for step in &mut self.steps {
            match step {
                Step::Launch { times, .. } if feature == Relaunch => *times = 1,
                Step::Update { with: with @ Work::Mix { .. }, .. } if feature == Data => *with = Work::STAMP,
                Step::Update { with, .. } if loses_its_memory(with) => *with = Work::STAMP,
                _ => {}
            }
        }
        self.steps.retain(|step| Feature::of_step(step) != Some(feature));
    }
}
