use crate::prelude::*;

/// Allocates until nothing is left, and returns what frees it all again.
fn exhaust(t: &Test, place: Place) -> impl FnOnce() -> Result {
    let mut held = Vec::new();
    let mut bytes = t.limits().memory_bytes.next_power_of_two();
    while bytes >= 256 {
        match Memory::new(place, bytes) {
            Ok(memory) => held.push(memory.start()),
            Err(_) => bytes /= 2,
        }
    }
    move || {
        held.into_iter()
            .try_for_each(|start| call!(if place == Place::Device { hipFree(start) } else { hipHostFree(start) }))
    }
}

/// A runtime keeps kernel arguments in one or the other.
const POOLS: [Place; 2] = [Place::Device, Place::Pinned];

case!(
    /// With memory exhausted, instantiating either fails or gives an executable that works.
    #[tags(hardening, hazard)]
    #[needs(Emulation, Solitude)]
    fn instantiate(t: &Test) -> Outcome {
        generate!(t, full = POOLS, shape = rows!(SHAPES, line, diamond));
        let timeline = Timeline::new(shape.nodes)?;
        let (graph, release) = (shape.on(&timeline)?.graph, exhaust(t, full));
        let outcome = graph.instantiate();
        release()?;
        outcome.or_else(|_| graph.instantiate())?.run()?;
        timeline.check(t, shape.edges, 1)
    }
);

case!(
    /// With memory exhausted, an update either fails and leaves the old work, or succeeds and leaves the new.
    #[tags(hardening, hazard)]
    #[needs(Emulation, Solitude)]
    fn update(t: &Test) -> Outcome {
        generate!(t, full = POOLS, route = rows!(ROUTES, setter, whole_graph));
        let (it, stream) = (Updatable::without_delay(Change::kernel_value(t)?, route, false)?, Stream::new()?);
        let (release, mut version) = (exhaust(t, full), OLD);
        // Enough of them to use up what the executable has in reserve.
        for _ in 0..3000 {
            version = it.update(NEW - version).map_or(version, |()| NEW - version);
        }
        release()?;
        it.exec.run_in(stream)?;
        it.change.check(t, &[version])
    }
);

case!(
    /// With memory exhausted, a launch either fails and runs nothing, or runs everything.
    #[tags(hardening, hazard)]
    #[needs(Emulation, Solitude)]
    fn launch(t: &Test) -> Outcome {
        generate!(t, full = POOLS, shape = rows!(SHAPES, line, diamond));
        let (timeline, stream) = (Timeline::new(shape.nodes)?, Stream::new()?);
        let (exec, release) = (shape.on(&timeline)?.graph.instantiate()?, exhaust(t, full));
        let outcome = exec.run_in(stream);
        release()?;
        timeline.check(t, shape.edges, outcome.is_ok().into())
    }
);
