use crate::prelude::*;

case!(
    /// A program that runs unmodified on this runtime makes the calls, and gives the output, that its probe asks for.
    #[tags(core)]
    fn runs(t: &Test) -> Outcome {
        generate!(t, probe = probes());
        run_probe(t, probe)
    }
);
