use crate::case::prelude::*;

case!(
    /// A graph program computes the tensors that its bundle expects.
    #[tags(core)]
    fn replays(t: &Test) -> Outcome {
        generate!(t, bundle = bundles());
        execute(t, bundle)
    }
);
