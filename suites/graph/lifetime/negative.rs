use crate::case::prelude::*;

case!(
    /// Creating a graph needs a place for the result, and flags of zero.
    #[tags(core)]
    fn create(t: &Test) -> Outcome {
        Graph::new()?;
        section!(t, null_result, tags(smoke), {
            refused!(t, hipGraphCreate(NULL, 0), InvalidValue);
        });
        section!(t, flags, {
            refused!(t, hipGraphCreate(&mut Graph::default(), 1), InvalidValue);
        });
        Ok(())
    }
);

case!(
    /// A null graph cannot be destroyed.
    #[tags(core)]
    fn destroy_null(t: &Test) -> Outcome {
        Graph::new()?.destroy()?;
        refused!(t, Graph::NULL.destroy(), InvalidValue);
        Ok(())
    }
);

case!(
    /// A null node cannot be destroyed.
    #[tags(core)]
    fn destroy_null_node(t: &Test) -> Outcome {
        EMPTY.node(t)?.destroy()?;
        refused!(t, Node::NULL.destroy(), InvalidValue);
        Ok(())
    }
);
