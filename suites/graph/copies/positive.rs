use crate::prelude::*;

/// A graph of steps 0 to 3, and all that can be made from it.
struct Family {
    data: Words,
    /// The source, its clone, and the child that a parent embeds.
    graphs: [Built; 3],
    parent: Graph,
    execs: [Exec; 2],
}

const PARENT: usize = 2;

impl Family {
    fn new(t: &Test) -> Result<Self> {
        let data = Words::new(t)?;
        let source = LINE.of_steps(&data)?;
        let (parent, [node]) = Graph::chain([&Child(source.graph)])?;
        let mut child = Built { graph: node.child()?, nodes: node.child()?.roots()? };
        while let Some(&next) = child.nodes[child.nodes.len() - 1].dependents()?.first() {
            child.nodes.push(next);
        }
        let (clone, execs) = (source.duplicate()?, [source.graph.instantiate()?, source.graph.instantiate()?]);
        Ok(Self { data, graphs: [source, clone, child], parent, execs })
    }

    /// Checks that all but one of the five, counting the graphs first, answer and run as they did.
    fn check_all_but(&self, t: &Test, changed: usize) -> Outcome {
        let names = ["source", "clone", "child", "first executable", "second executable"];
        for (member, name) in names.into_iter().enumerate().filter(|&(member, _)| member != changed) {
            subcase!(t, "the {name}", {
                self.data.buffer.restore()?;
                if let Some(built) = self.graphs.get(member) {
                    check!(t, built.graph.topology()? == built.with_edges(LINE.edges));
                    let found = call!(built.nodes[2].kernel_params()?.read_arguments(Kernel::Affine));
                    check!(t, found == call!(self.data.step(2).read_arguments(Kernel::Affine)));
                    if member == PARENT { self.parent.run()? } else { built.graph.run()? }
                } else {
                    self.execs[member - 3].run()?;
                }
                self.data.check_steps(t, &[0, 1, 2, 3])?;
            });
        }
        Ok(())
    }
}

case!(
    /// Whatever is done to a graph, its clone or its embedded copy, the others and the executables stay as they were.
    #[tags(core)]
    fn graphs_share_nothing(t: &Test) -> Outcome {
        generate!(t, of = [row("source", 0), row("clone", 1), row("child", PARENT)]);
        let family = Family::new(t)?;
        let (built, whole) = (&family.graphs[of], if of == PARENT { family.parent } else { family.graphs[of].graph });
        section!(t, node_set, {
            family.data.step(9).set(built.nodes[2])?;
        });
        section!(t, node_added, {
            built.graph.add(&family.data.step(9), &built.nodes[1..2])?;
        });
        section!(t, node_destroyed, {
            built.nodes[2].destroy()?;
        });
        section!(t, edges_changed, {
            built.graph.remove_edges(&built.edges(&[(0, 1)]))?;
            built.graph.add_edges(&built.edges(&[(3, 0)]))?;
        });
        section!(t, launched, {
            whole.run()?;
        });
        section!(t, destroyed, {
            whole.destroy()?;
            // Whatever still points into it now finds something else.
            DIAMOND.build(|_| Kernel::Nothing.with(&[]))?;
        });
        family.check_all_but(t, of)
    }
);

case!(
    /// Whatever is done to an executable, the graphs and the other executable stay as they were.
    #[tags(core)]
    fn executables_share_nothing(t: &Test) -> Outcome {
        generate!(t, of = [row("first", 0), row("second", 1)]);
        let family = Family::new(t)?;
        let (exec, node) = (family.execs[of], family.graphs[0].nodes[2]);
        section!(t, node_set, {
            family.data.step(9).set_in(exec, node)?;
        });
        section!(t, node_disabled, {
            exec.enable(node, false)?;
            check!(t, family.execs[1 - of].enabled(node)? == 1);
        });
        section!(t, updated, {
            exec.update(LINE.build(|_| family.data.step(9))?.graph)?;
        });
        section!(t, destroyed, {
            exec.run()?;
            exec.destroy()?;
        });
        family.check_all_but(t, 3 + of)
    }
);

case!(
    /// An executable keeps each kind of work when its graph is given other work, or is destroyed, before the launch.
    #[tags(core)]
    fn executable_outlives_its_graph(t: &Test) -> Outcome {
        generate!(t, kind = SETTABLE_KINDS);
        let (old, new) = (kind.example(t)?, kind.example(t)?);
        let (graph, [node]) = Graph::chain([&*old])?;
        let exec = graph.instantiate()?;
        new.set(node)?;
        graph.destroy()?;
        Graph::chain([&*new])?;
        exec.run()?;
        old.check(t, true)?;
        new.check(t, false)
    }
);

case!(
    /// A launch in flight finishes, whichever of its executable, its graph and its stream is destroyed.
    #[tags(parity)]
    fn launch_outlives_everything(t: &Test) -> Outcome {
        generate!(t, kind = rows!(EFFECTIVE_KINDS, kernel, host, copy_1d, child), graph = LINE_OR_BRANCHES);
        let (work, stream, done) = (kind.example(t)?, Stream::new()?, Event::new()?);
        let (whole, [root, _]) = Graph::chain([&delay()?, &*work])?;
        graph.then(|| whole.add(&delay()?, &[root])).transpose()?;
        let exec = whole.instantiate()?;
        exec.launch(stream)?;
        done.record(stream)?;
        exec.destroy()?;
        whole.destroy()?;
        stream.destroy()?;
        done.synchronize()?;
        work.check(t, true)
    }
);
