use crate::prelude::*;

/// Updates before the first launch and between launches, or while each launch is still in flight.
fn reaches(t: &Test, it: &Updatable, in_flight: bool) -> Outcome {
    let stream = Stream::new()?;
    let mut launches = Vec::new();
    for which in if in_flight { [OLD, NEW, OLD] } else { [NEW, OLD, NEW] } {
        let held = launches.last().copied().unwrap_or(OLD);
        let is_updated = (!launches.is_empty() || which == NEW) && t.succeeds(it.update(which))?;
        launches.push(if is_updated { which } else { held });
        if in_flight { it.exec.launch(stream)? } else { it.exec.run_in(stream)? }
    }
    it.change.check(t, &launches)
}

const TIMINGS: [Row<bool>; 2] = [row("idle", false), row("in_flight", true).tags(&[Tag::parity])];

case!(
    /// A change to an executable reaches every later launch, and no earlier one.
    #[tags(core)]
    fn reach_later_launches(t: &Test) -> Outcome {
        generate!(
            t,
            field = [&CHANGES[..], &LINEAR_COPY_CHANGES].concat(),
            route = ROUTES,
            graph = LINE_OR_BRANCHES,
            when = TIMINGS
        );
        reaches(t, &Updatable::new(field(t)?, route, graph)?, when)
    }
);

case!(
    /// So does a change through the generic setter.
    #[tags(core)]
    #[since(6, 3)]
    fn by_the_generic_setter(t: &Test) -> Outcome {
        generate!(t, field = CHANGES, graph = LINE_OR_BRANCHES, when = TIMINGS);
        reaches(t, &Updatable::new(field(t)?, Route::GenericSetter, graph)?, when)
    }
);

#[derive(Clone, Copy, Debug)]
enum Action {
    Disable,
    Enable,
    /// To the version that the executable does not have.
    Update,
    Launch,
}

use Action::*;

/// The version that each launch among `actions` should run.
fn versions_launched(actions: &[Action]) -> Vec<usize> {
    let (mut version, mut is_enabled, mut launched) = (OLD, true, Vec::new());
    for action in actions {
        match action {
            Disable => is_enabled = false,
            Enable => is_enabled = true,
            Update => version = if version == OLD { NEW } else { OLD },
            Launch => launched.push(if is_enabled { version } else { NEITHER }),
        }
    }
    launched
}

case!(
    /// After any short sequence of disabling, enabling, updating and launching, a launch does the latest work or none.
    #[tags(core)]
    fn mixed_with_disabling(t: &Test) -> Outcome {
        generate!(
            t,
            field = rows!(CHANGES, kernel_value, memset_address.tags(&[Tag::stress]); LINEAR_COPY_CHANGES, copy_size),
            route = rows!(ROUTES, setter, whole_graph),
            graph = LINE_OR_BRANCHES
        );
        let stream = Stream::new()?;
        for start @ [first, second, third] in sequences(&[Disable, Enable, Update, Launch]) {
            subcase!(t, "{start:?}", {
                let mut it = Updatable::without_delay(field(t)?, route, graph)?;
                let actions = [first, second, third, Launch, Enable, Launch];
                for action in actions {
                    match action {
                        Disable => hipGraphNodeSetEnabled(it.exec, it.node, 0)?,
                        Enable => hipGraphNodeSetEnabled(it.exec, it.node, 1)?,
                        Update => it.switch_version()?,
                        Launch => hipGraphLaunch(it.exec, stream).and_then(|()| stream.synchronize())?,
                    }
                }
                it.change.check(t, &versions_launched(&actions))?;
            });
        }
        Ok(())
    }
);

case!(
    /// Thousands of changes, each followed by a launch that nobody waits for, each reach their own launch.
    #[tags(parity)]
    fn many_in_flight(t: &Test) -> Outcome {
        generate!(t, graph = LINE_OR_BRANCHES);
        let (it, stream) = (Updatable::without_delay(Change::kernel_value(t)?, Route::Setter, graph)?, Stream::new()?);
        let launches: Vec<usize> = (0..2000).map(|index: u32| index.count_ones() as usize % 2).collect();
        launches.iter().try_for_each(|&which| it.update(which).and_then(|()| it.exec.launch(stream)))?;
        it.change.check(t, &launches)
    }
);

case!(
    /// A graph that is built in the same way updates an executable, whatever its shape.
    #[tags(core)]
    fn by_an_identical_graph(t: &Test) -> Outcome {
        generate!(t, shape = [&SHAPES[..], &[row("no_nodes", Shape { nodes: 0, edges: &[] })]].concat());
        let (old, new) = (Timeline::new(shape.nodes)?, Timeline::new(shape.nodes)?);
        let exec = shape.on(&old)?.graph.instantiate()?;
        check!(t, exec.update(shape.on(&new)?.graph)? == UpdateResult::Success);
        new.check_launches(t, exec, shape.edges)?;
        old.check(t, &[], 0)
    }
);

case!(
    /// An update pairs nodes by their places, whichever order their edges were added in.
    #[tags(parity)]
    fn with_edges_added_in_another_order(t: &Test) -> Outcome {
        let (data, filled) = (Words::new(t)?, Buffer::device(t, 64)?);
        let build = |n: u32, order: [usize; 2]| {
            let (graph, [root]) = Graph::chain([&Empty])?;
            let branches = [graph.add(&data.step(n), &[])?, graph.add(&filled.fill_with(n as u8), &[])?];
            order.into_iter().try_for_each(|branch| graph.add_edges(&[(root, branches[branch])])).map(|()| graph)
        };
        let exec = build(1, [0, 1])?.instantiate()?;
        let n = if t.succeeds(exec.update(build(2, [1, 0])?))? { 2 } else { 1 };
        exec.run()?;
        data.check_steps(t, &[n])?;
        filled.check(t, &[n as u8; 64])
    }
);
