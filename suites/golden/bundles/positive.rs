use crate::prelude::*;

case!(
    /// A graph program keeps its edges, and computes what its bundle and the host model expect.
    #[tags(core)]
    fn replays(t: &Test) -> Outcome {
        generate!(t, bundle = bundles());
        execute(t, bundle)
    }
);
