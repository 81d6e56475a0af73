use crate::prelude::*;

#[derive(Clone, Copy, Debug)]
enum Action {
    Set,
    Update,
    RefusedUpdate,
    SetInTheSource,
    InstantiateAgain,
    Upload,
    Launch,
}

use Action::*;

const ACTIONS: [Action; 7] = [Set, Update, RefusedUpdate, SetInTheSource, InstantiateAgain, Upload, Launch];

/// One for each class of node.
const FIELDS: [Row<MakeChange>; 5] =
    rows!(CHANGES, kernel_value, memset_value, copy_3d_source, host_data; LINEAR_COPY_CHANGES, copy_source);

case!(
    /// Whatever three things were last done to an executable or its graph, a launch does the latest work that it took.
    #[tags(core)]
    fn of_an_executable(t: &Test) -> Outcome {
        generate!(t, field = FIELDS, graph = LINE_OR_BRANCHES);
        let (stream, stranger) = (Stream::new()?, Graph::chain([&Empty])?.0);
        // One executable gathers a long history, until a subcase fails.
        let mut handed_on = None;
        for [second, third] in sequences(&ACTIONS) {
            subcase!(t, "each action before {second:?} and {third:?}", {
                let (it, mut version, mut history) = match handed_on.take() {
                    Some(used) => used,
                    None => (Updatable::without_delay(field(t)?, Route::Setter, graph)?, OLD, Vec::new()),
                };
                for action in ACTIONS.into_iter().flat_map(|first| [first, second, third, Launch]) {
                    let other = NEW - version;
                    match action {
                        Set => it.update_by(Route::Setter, other).map(|()| version = other)?,
                        Update => it.update_by(Route::WholeGraph, other).map(|()| version = other)?,
                        RefusedUpdate => refused!(t, it.exec.update(stranger), GraphExecUpdateFailure),
                        SetInTheSource => it.change.version(other).set(it.node)?,
                        InstantiateAgain => it.source.instantiate()?.destroy()?,
                        Upload => hipGraphUpload(it.exec, stream)?,
                        Launch => it.exec.run_in(stream).map(|()| history.push(version))?,
                    }
                    t.stop_if_failed()?;
                }
                it.change.check(t, &history)?;
                t.stop_if_failed()?;
                handed_on = Some((it, version, history));
            });
        }
        Ok(())
    }
);

case!(
    /// An executable that has run goes on working when its graph is destroyed, and can still be updated.
    #[tags(core)]
    fn after_its_graph_is_gone(t: &Test) -> Outcome {
        generate!(t, field = FIELDS, graph = LINE_OR_BRANCHES);
        let (it, stream) = (Updatable::without_delay(field(t)?, Route::WholeGraph, graph)?, Stream::new()?);
        it.exec.run_in(stream)?;
        it.source.destroy()?;
        it.exec.run_in(stream)?;
        it.update(NEW)?;
        it.exec.run_in(stream)?;
        it.change.check(t, &[OLD, OLD, NEW])
    }
);

case!(
    /// Of many changes to a node between two launches, the last counts.
    #[tags(core)]
    fn of_many_changes(t: &Test) -> Outcome {
        generate!(t, kind = CHANGEABLE_KINDS);
        let (graph, [node]) = Graph::chain([&*kind.example(t)?])?;
        let (exec, others) = (graph.instantiate()?, [kind.example(t)?, kind.example(t)?]);
        (0..300).try_for_each(|round| others[round % 2].set_in(exec, node))?;
        let last = kind.example(t)?;
        last.set_in(exec, node)?;
        exec.run()?;
        others.iter().try_for_each(|work| work.check(t, false))?;
        last.check(t, true)
    }
);

case!(
    /// A clone's nodes are found after other nodes have come and gone in both graphs.
    #[tags(core)]
    fn of_a_clone(t: &Test) -> Outcome {
        let original = LINE.of_empty_nodes()?;
        let clone = original.duplicate()?;
        let edits: [&dyn Fn(&Built) -> Result; 4] = [
            &|it| it.graph.add(&Empty, &it.nodes[..1]).map(drop),
            &|it| it.graph.remove_edges(&it.edges(&[(1, 2)])),
            &|it| it.graph.instantiate().map(drop),
            &|it| it.nodes[0].destroy(),
        ];
        for (edit, edited) in edits.into_iter().flat_map(|edit| [(edit, &clone), (edit, &original)]) {
            edit(edited)?;
            for index in 1..LINE.nodes {
                check!(t, clone.graph.find_clone_of(original.nodes[index])? == clone.nodes[index]);
            }
        }
        Ok(())
    }
);

case!(
    /// A change lasts through many launches, each in a stream that is then destroyed.
    #[tags(core)]
    fn of_many_launches(t: &Test) -> Outcome {
        generate!(t, field = FIELDS, route = rows!(ROUTES, setter, whole_graph));
        let it = Updatable::without_delay(field(t)?, route, false)?;
        it.update(NEW)?;
        for _ in 0..20 {
            let stream = Stream::new()?;
            it.exec.run_in(stream)?;
            stream.destroy()?;
        }
        it.change.check(t, &[NEW; 20])
    }
);

case!(
    /// Each of a graph's many live executables, or embedded copies, has the work that the graph had when it was made.
    #[tags(core)]
    fn of_a_graph(t: &Test) -> Outcome {
        generate!(t, field = FIELDS, copies = [6u32, 70]);
        let (it, stream) = (Updatable::without_delay(field(t)?, Route::Setter, false)?, Stream::new()?);
        let versions: Vec<usize> = (0..copies).map(|index| index.count_ones() as usize % 2).collect();
        let set = |which: usize| it.change.version(which).set(it.node);
        section!(t, instantiated, {
            let execs = versions.iter().map(|&which| set(which).and_then(|()| it.source.instantiate()));
            execs.collect::<Result<Vec<Exec>>>()?.into_iter().try_for_each(|exec| exec.run_in(stream))?;
        });
        section!(t, embedded, {
            let (parent, [first]) = Graph::chain([&Empty])?;
            versions
                .iter()
                .try_fold(first, |last, &which| set(which).and_then(|()| parent.add(&Child(it.source), &[last])))?;
            parent.run()?;
        });
        it.change.check(t, &versions)
    }
);
