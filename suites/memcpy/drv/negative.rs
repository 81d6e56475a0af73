use crate::case::prelude::*;

const EXTENT: Extent = Extent::new(512, 128, 8);

case!(
    /// The driver-style getter refuses anything but a live copy node and a place to write.
    #[tags(core)]
    #[since(6, 3)]
    fn drv_get_params(t: &Test) -> Outcome {
        let context = Context::new(t.device())?;
        let (graph, [node]) = Graph::chain([&InContext(BoxCopy::pitched(t, EXTENT)?.drv(), context)])?;
        node.drv_copy_params()?;
        let mut out = DrvCopy::poisoned();
        section!(t, null_node, tags(smoke), {
            refused!(t, hipDrvGraphMemcpyNodeGetParams(NULL, &mut out), InvalidValue);
        });
        section!(t, null_params, {
            refused!(t, hipDrvGraphMemcpyNodeGetParams(node, NULL), InvalidValue);
        });
        section!(t, destroyed_node, tags(amd), {
            graph.destroy()?;
            refused!(t, hipDrvGraphMemcpyNodeGetParams(node, &mut out), InvalidValue);
        });
        Ok(())
    }
);

case!(
    /// The driver-style adder and setter each need their parameters, and their context or node.
    #[tags(core)]
    #[since(6, 1)]
    fn nulls(t: &Test) -> Outcome {
        let context = Context::new(t.device())?;
        let copy = BoxCopy::pitched(t, EXTENT)?;
        let (graph, [node]) = Graph::chain([&InContext(copy.drv(), context)])?;
        section!(t, add_params, {
            refused!(t, hipDrvGraphAddMemcpyNode(&mut Node::default(), graph, NULL, 0, NULL, context), InvalidValue);
        });
        section!(t, add_context, tags(amd), {
            refused!(t, graph.add(&InContext(copy.drv(), Context::NULL), &[]), InvalidValue);
        });
        section!(t, set_node, since(6, 3), {
            refused!(t, hipDrvGraphMemcpyNodeSetParams(NULL, &copy.drv()), InvalidValue);
        });
        section!(t, set_params, since(6, 3), {
            refused!(t, hipDrvGraphMemcpyNodeSetParams(node, NULL), InvalidValue);
        });
        check!(t, graph.nodes()? == [node]);
        Ok(())
    }
);

case!(
    /// A copy that lacks an end, or whose box leaves its rows or its allocation, is refused and changes nothing.
    #[tags(core)]
    #[since(6, 3)]
    fn invalid_copy(t: &Test) -> Outcome {
        generate!(t, mistake = DRV_MISTAKES);
        let context = Context::new(t.device())?;
        let valid = BoxCopy::pitched(t, Extent::new(500, 6, 3))?.drv();
        let (graph, [node]) = Graph::chain([&InContext(valid, context)])?;
        let mut invalid = InContext(valid, context);
        mistake(&mut invalid.0, t);
        section!(t, add, {
            refused!(t, graph.add(&invalid, &[]), InvalidValue);
        });
        section!(t, set, {
            refused!(t, invalid.set(node), InvalidValue);
        });
        check!(t, graph.nodes()? == [node]);
        check!(t, node.drv_copy_params()? == valid);
        Ok(())
    }
);
