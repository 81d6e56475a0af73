use crate::prelude::*;

case!(
    /// A path that cannot be written is the operating system's error.
    #[tags(core, linux)]
    fn empty_path(t: &Test) -> Outcome {
        let graph = LINE.of_empty_nodes()?.graph;
        hipGraphDebugDotPrint(graph, c"/dev/null", 0)?;
        refused!(t, hipGraphDebugDotPrint(graph, c"", 0), OperatingSystem);
        Ok(())
    }
);
