use crate::prelude::*;

const FLAGS: [Row<u32>; 12] = [
    row("none", 0).tags(&[Tag::smoke]),
    row("verbose", 1),
    row("kernel", 1 << 2),
    row("memcpy", 1 << 3),
    row("memset", 1 << 4),
    row("host", 1 << 5),
    row("event", 1 << 6),
    row("signal", 1 << 7),
    row("wait", 1 << 8),
    row("attributes", 1 << 9),
    row("handles", 1 << 10),
    row("unknown", 1 << 20),
];

/// In lower case.
fn printed(graph: Graph, flags: u32) -> Result<String> {
    let file = tempfile::NamedTempFile::new().expect("there is a temporary folder");
    // What the file holds must be replaced, and would spoil any count of edges.
    std::fs::write(&file, "->".repeat(1 << 16)).expect("a temporary file can be written");
    let path = std::ffi::CString::new(file.path().as_os_str().as_encoded_bytes()).expect("a path has no NUL");
    call!(hipGraphDebugDotPrint(graph, path.as_c_str(), flags))?;
    Ok(std::fs::read_to_string(&file).unwrap_or_default().to_lowercase())
}

case!(
    /// Whatever the flags, the dot file has the graph's edges and names its kinds of node.
    #[tags(core, linux)]
    fn describes_the_graph(t: &Test) -> Outcome {
        generate!(t, flags = FLAGS);
        let [kernel, copy, memset, host, record] = [KERNEL, COPY_1D, MEMSET, HOST, RECORD].map(|kind| kind.example(t));
        let (graph, _) = Graph::chain([&*kernel?, &*copy?, &*memset?, &*host?, &*record?])?;
        let text = printed(graph, flags)?;
        check!(t, text.matches("->").count() == 4);
        for word in ["digraph", "cts_affine", "memcpy", "memset", "host", "event"] {
            t.judge(text.contains(word), || format!("the dot file does not say {word}"));
        }
        Ok(())
    }
);

case!(
    /// The dot file of a large graph has all its edges, and the verbose one says more.
    #[tags(core, linux)]
    fn is_whole(t: &Test) -> Outcome {
        let graph = Shape { nodes: 300, edges: &chain_of(300) }.of_steps(&Words::new(t)?)?.graph;
        let (plain, verbose) = (printed(graph, 0)?, printed(graph, 1)?);
        check!(t, plain.matches("->").count() == 299);
        check!(t, verbose.len() > plain.len());
        Ok(())
    }
);

fn words(text: &str) -> Vec<&str> {
    text.split(|letter: char| !letter.is_alphanumeric() && letter != '_').collect()
}

case!(
    /// Each kind of node can be printed, briefly or in full, and has its edge.
    #[tags(parity, linux)]
    fn of_each_kind(t: &Test) -> Outcome {
        generate!(t, kind = TYPED_KINDS);
        let (graph, _) = Graph::chain([&Empty, &*kind.example(t)?])?;
        for flags in [0, 1] {
            subcase!(t, "flags {flags}", {
                let text = printed(graph, flags)?;
                check!(t, text.matches("->").count() == 1);
                check!(t, text.trim_end().ends_with('}'));
            });
        }
        Ok(())
    }
);

case!(
    /// The dot file shows what is inside a child, however deep.
    #[tags(parity, linux)]
    fn shows_children(t: &Test) -> Outcome {
        generate!(t, depth = [1usize, 2], flags = rows!(FLAGS, none.tags(&[]), verbose));
        let text = printed(LINE.of_steps(&Words::new(t)?)?.graph.nested(depth)?, flags)?;
        check!(t, text.contains("cts_affine"));
        check!(t, text.matches("->").count() >= LINE.edges.len());
        Ok(())
    }
);

case!(
    /// The verbose dot file gives the sizes of a copy of a box, and of a memset of several rows.
    #[tags(parity, linux)]
    fn gives_sizes(t: &Test) -> Outcome {
        let (graph, copy) = (Graph::new()?, BoxCopy::pitched(t, Extent::new(37, 29, 23))?);
        let mut sizes = vec!["37", "29"];
        section!(t, copy, {
            graph.add(&copy.runtime(), &[])?;
            sizes.push("23");
        });
        section!(t, memset, {
            let pitch = copy.layout.dst.pitch;
            graph.add(&MemsetParams { width: 37, height: 29, pitch, ..copy.dst.fill_with(7) }, &[])?;
        });
        let text = printed(graph, 1)?;
        for size in sizes {
            t.judge(words(&text).contains(&size), || format!("the dot file does not say {size}"));
        }
        Ok(())
    }
);
