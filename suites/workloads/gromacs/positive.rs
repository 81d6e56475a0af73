use crate::prelude::*;

/// The streams of each rank, and what they work on. Rank 0 owns the captures.
struct Simulation {
    ranks: Vec<(Stream, Words)>,
    helper: Event,
    /// Recorded at the end of each even step, and of each odd one.
    step_ended: [Event; 2],
    graphs: [Option<Graph>; 2],
    execs: [Option<Exec>; 2],
}

impl Simulation {
    fn new(ranks: Vec<(Stream, Words)>) -> Result<Self> {
        Ok(Self {
            ranks,
            helper: Event::new()?,
            step_ended: [Event::completed()?, Event::completed()?],
            graphs: [None; 2],
            execs: [None; 2],
        })
    }

    /// Each of the other ranks joins from a thread of its own, one after another, through the one helper event.
    fn capture(&mut self, t: &Test, step: u32, devices: &[i32], external_events: bool) -> Outcome {
        let (parity, (origin, own), helper) = (step as usize % 2, &self.ranks[0], self.helper);
        origin.begin_capture(CaptureMode::Global)?;
        external_events.then(|| Wait(self.step_ended[1 - parity]).enqueue(*origin)).transpose()?;
        own.step(step).enqueue(*origin)?;
        for ((stream, data), &device) in self.ranks.iter().zip(devices).skip(1) {
            helper.record(*origin)?;
            t.on_bare_thread(|| {
                set_device(device)
                    .and_then(|()| stream.wait_for(helper))
                    .and_then(|()| data.step(step).enqueue(*stream))
            })?;
        }
        for ((stream, _), &device) in self.ranks.iter().zip(devices).skip(1) {
            let finished = t.on_bare_thread(|| {
                set_device(device).and_then(|()| Event::new()).and_then(|it| it.record(*stream).map(|()| it))
            })?;
            origin.wait_for(finished)?;
        }
        external_events.then(|| Record(self.step_ended[parity]).enqueue(*origin)).transpose()?;
        self.graphs[parity].take().map(Graph::destroy).transpose()?;
        let graph = *self.graphs[parity].insert(origin.end_capture()?);
        // A failed update is tolerated, since threads may have captured in another order.
        if self.execs[parity].is_none_or(|exec| exec.update(graph).is_err()) {
            _ = call!(hipGetLastError());
            self.execs[parity].replace(graph.instantiate()?).map(Exec::destroy).transpose()?;
        }
        Ok(())
    }
}

case!(
    /// Ranks on several threads capture one step together. Even and odd steps have a graph each, updated in turn.
    #[tags(parity)]
    fn md_steps(t: &Test) -> Outcome {
        generate!(t, linked_by = [row("one_stream", false), row("external_events", true).since(6, 4)]);
        let rank = || Ok((Stream::new()?, Words::new(t)?));
        let (mut ranks, mut devices) = (vec![rank()?, rank()?], vec![t.device(); 2]);
        section!(t, one_device, {});
        section!(t, two_devices, tags(multigpu), {
            // As GROMACS does before its first step.
            t.need_peer_access()?;
            hipDeviceEnablePeerAccess(t.peer(), 0)?;
            t.on_peer(|| hipDeviceEnablePeerAccess(t.device(), 0))?;
            ranks.push(t.on_peer(rank)?);
            devices.push(t.peer());
        });
        let (mut simulation, launch_streams) = (Simulation::new(ranks)?, [Stream::new()?, Stream::new()?]);
        let steps: Vec<u32> = (0..8).collect();
        for &step in &steps {
            let parity = step as usize % 2;
            simulation.capture(t, step, &devices, linked_by)?;
            simulation.execs[parity]
                .map(|exec| exec.launch(launch_streams[if linked_by { parity } else { 0 }]))
                .transpose()?;
        }
        launch_streams.into_iter().try_for_each(Stream::synchronize)?;
        simulation.ranks.iter().try_for_each(|(_, data)| data.check_steps(t, &steps))
    }
);
