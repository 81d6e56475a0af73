use crate::prelude::*;

case!(
    /// An empty node orders all the work before it ahead of all the work after it.
    #[tags(core)]
    fn is_a_barrier(t: &Test) -> Outcome {
        generate!(t, empty_nodes = [1usize, 3]);
        let (built, timeline) = Shape { nodes: 6, edges: &[] }.of_stamps()?;
        let mut tips = built.nodes[..3].to_vec();
        for _ in 0..empty_nodes {
            tips = vec![built.graph.add(&Empty, &tips)?];
        }
        built.nodes[3..].iter().try_for_each(|&after| built.graph.add_edges(&[(tips[0], after)]))?;
        built.graph.run()?;
        let edges: Vec<(usize, usize)> = (0..3).flat_map(|before| (3..6).map(move |after| (before, after))).collect();
        timeline.check(t, &edges, 1)
    }
);

case!(
    /// A launch is not over until its other work is, wherever an empty node stands.
    #[tags(core)]
    fn does_not_end_the_launch_early(t: &Test) -> Outcome {
        let (built, timeline) = DIAMOND.of_stamps()?;
        section!(t, on_its_own, tags(smoke), {
            built.graph.add(&Empty, &[])?;
        });
        section!(t, as_a_side_leaf, {
            built.graph.add(&Empty, &built.nodes[..1])?;
        });
        section!(t, as_the_last_node, {
            built.graph.add(&Empty, &built.nodes[1..])?;
        });
        built.graph.run()?;
        timeline.check(t, DIAMOND.edges, 1)
    }
);
