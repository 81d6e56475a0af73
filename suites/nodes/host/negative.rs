use crate::case::prelude::*;

case!(
    /// The adder, the getter and the setter each need their node, their parameters and a function.
    #[tags(core)]
    fn nulls(t: &Test) -> Outcome {
        let log = HostLog::default();
        let (params, without_function) = (log.entry(1), HostParams { r#fn: HostFn::NULL, ..log.entry(2) });
        let (graph, [node]) = Graph::chain([&params])?;
        params.set(node)?;
        node.host_params()?;
        section!(t, add_params, {
            refused!(t, hipGraphAddHostNode(&mut Node::default(), graph, NULL, 0, NULL), InvalidValue);
        });
        section!(t, add_function, {
            refused!(t, graph.add(&without_function, &[]), InvalidValue);
        });
        section!(t, get_node, {
            refused!(t, Node::NULL.host_params(), InvalidValue);
        });
        section!(t, get_params, {
            refused!(t, hipGraphHostNodeGetParams(node, NULL), InvalidValue);
        });
        section!(t, set_node, {
            refused!(t, params.set(Node::NULL), InvalidValue);
        });
        section!(t, set_params, {
            refused!(t, hipGraphHostNodeSetParams(node, NULL), InvalidValue);
        });
        section!(t, set_function, {
            refused!(t, without_function.set(node), InvalidValue);
        });
        graph.run()?;
        check!(t, log.entries() == [1]);
        Ok(())
    }
);
