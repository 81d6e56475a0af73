use crate::prelude::*;

case!(
    /// An executable's child can be replaced only by a graph of its shape. hip-tests accepts any error here.
    #[tags(core)]
    fn exec_set_another_shape(t: &Test) -> Outcome {
        let data = Words::new(t)?;
        let (parent, [node]) = Graph::chain([&Child(LINE.of_steps(&data)?.graph)])?;
        let (exec, mut replacement) = (parent.instantiate()?, LINE.of_steps(&data)?);
        Child(replacement.graph).set_in(exec, node)?;
        section!(t, its_parent, {
            replacement.graph = parent;
        });
        section!(t, one_node_more, {
            replacement.graph.add(&data.step(4), &replacement.nodes[3..])?;
        });
        t.judge_any_refusal(|| Child(replacement.graph).set_in(exec, node))?;
        exec.run()?;
        data.check_steps(t, &[0, 1, 2, 3])
    }
);
