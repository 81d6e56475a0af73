use crate::case::prelude::*;

case!(
    /// In each launch, every node runs once, and only after its dependencies have ended.
    #[tags(core)]
    fn keeps_every_edge(t: &Test) -> Outcome {
        generate!(t, shape = SHAPES);
        let (built, timeline) = shape.of_stamps()?;
        let exec = built.graph.instantiate()?;
        for launches in 1..=2 {
            exec.run()?;
            timeline.check(t, shape.edges, launches)?;
        }
        Ok(())
    }
);

case!(
    /// Launches into one stream run one after another, with no wait between them.
    #[tags(core)]
    fn back_to_back(t: &Test) -> Outcome {
        generate!(t, stream = LAUNCH_STREAMS);
        let (data, stream) = (Words::new(t)?, stream()?);
        let exec = Graph::chain([&data.step(1), &data.step(2)])?.0.instantiate()?;
        (0..10).try_for_each(|_| exec.launch(stream))?;
        stream.synchronize()?;
        data.check_steps(t, &[1, 2].repeat(10))
    }
);

case!(
    /// All of a launch comes after the stream's earlier work, and before its later work.
    #[tags(core)]
    fn is_ordered_with_its_stream(t: &Test) -> Outcome {
        generate!(t, stream = LAUNCH_STREAMS);
        const BRANCHES: usize = 6;
        let (before, after) = (BRANCHES + 2, BRANCHES);
        let (timeline, stream) = (Timeline::new(BRANCHES + 3)?, stream()?);
        let exec =
            Shape { nodes: BRANCHES, edges: &[] }.build(|index| timeline.slow_stamp(index))?.graph.instantiate()?;
        timeline.stamp(BRANCHES + 1).enqueue(stream)?;
        timeline.slow_stamp(before).enqueue(stream)?;
        exec.launch(stream)?;
        timeline.stamp(after).enqueue(stream)?;
        stream.synchronize()?;
        let edges: Vec<(usize, usize)> = (0..BRANCHES).flat_map(|branch| [(before, branch), (branch, after)]).collect();
        timeline.check(t, &edges, 1)
    }
);

case!(
    /// Each launch reads its inputs afresh.
    #[tags(core, smoke)]
    fn sees_new_inputs(t: &Test) -> Outcome {
        let (mut input, data) = (Buffer::new(t, Place::Pinned, Words::BYTES)?, Words::new(t)?);
        let output = Buffer::new(t, Place::Pinned, Words::BYTES)?;
        let (graph, _) =
            Graph::chain([&data.buffer.copy_from(&input), &data.step(1), &output.copy_from(&data.buffer)])?;
        let exec = graph.instantiate()?;
        for _launch in 0..3 {
            input.refill(t)?;
            exec.run()?;
            output.check(t, &after_steps(input.initial(), &[1]))?;
        }
        Ok(())
    }
);
