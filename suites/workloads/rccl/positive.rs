use crate::prelude::*;

/// Brings `helper` into the user's capture, with nothing before it.
fn acquire(helper: Stream, user: Stream) -> Result {
    let event = Event::new()?;
    event.record(user)?;
    helper.wait_for(event)?;
    call!(hipEventDestroy(event))?;
    helper.update_dependencies(&[], DependencyUpdate::Set)
}

/// Makes the next work in `target` depend on what `event` stands for, and on nothing else.
fn advance(target: Stream, event: Event) -> Result {
    let temporary = Stream::new()?;
    temporary.wait_for(event)?;
    target.update_dependencies(&temporary.capture_frontier()?.1, DependencyUpdate::Set)?;
    temporary.destroy()
}

case!(
    /// Collectives are captured on a helper stream, which is then advanced to the user's and can be used again.
    #[tags(parity)]
    fn collectives(t: &Test) -> Outcome {
        let (data, proxy, user, helper, launched) =
            (Words::new(t)?, HostLog::default(), Stream::new()?, Stream::new()?, Event::new()?);
        let mut ids = Vec::new();
        for graph in 0..2 {
            user.begin_capture(CaptureMode::ThreadLocal)?;
            require!(t, !ids.contains(&user.capture_info()?.1));
            ids.push(user.capture_info()?.1);
            data.step(10 * graph).enqueue(user)?;
            acquire(helper, user)?;
            for collective in 1..=2 {
                proxy.entry(collective).enqueue(helper)?;
                user.follow(helper)?;
                data.step(10 * graph + collective as u32).enqueue(user)?;
                launched.record(user)?;
                advance(helper, launched)?;
            }
            user.end_capture()?.instantiate()?.run_in(user)?;
            check!(t, helper.capture_status()? == CaptureStatus::None);
        }
        check!(t, proxy.entries() == [1, 2, 1, 2]);
        data.check_steps(t, &[0, 1, 2, 10, 11, 12])
    }
);

case!(
    /// A plan lives as long as the graph that is being captured, and whatever is made from that.
    #[tags(core)]
    fn plan_lives_with_the_graph(t: &Test) -> Outcome {
        let (data, destructor, user) = (Words::new(t)?, Destructor::new(), Stream::new()?);
        let graph = user.capture(|user| {
            hipGraphRetainUserObject(user.capture_frontier()?.0, UserObject::new(destructor, 1)?, 1, UserObject::MOVE)?;
            data.step(1).enqueue(user)
        })?;
        let exec = graph.instantiate()?;
        graph.destroy()?;
        exec.run()?;
        check_destroyed(t, destructor, false)?;
        exec.destroy()?;
        check_destroyed(t, destructor, true)?;
        data.check_steps(t, &[1])
    }
);

case!(
    /// With graph mixing, event nodes that are put into the live graph order its launches with plain collectives.
    #[tags(core)]
    fn graph_mixing(t: &Test) -> Outcome {
        let (timeline, serial, user, plain) = (Timeline::new(3)?, Event::completed()?, Stream::new()?, Stream::new()?);
        user.begin_capture(CaptureMode::ThreadLocal)?;
        let graph = user.capture_frontier()?.0;
        user.update_dependencies(&[graph.add(&Wait(serial), &[])?], DependencyUpdate::Set)?;
        timeline.stamp(1).enqueue(user)?;
        let record = graph.add(&Record(serial), &[])?;
        user.capture_frontier()?.1.into_iter().try_for_each(|tip| graph.add_edges(&[(tip, record)]))?;
        user.update_dependencies(&[record], DependencyUpdate::Set)?;
        let exec = user.end_capture()?.instantiate()?;
        timeline.check_each_edge(t, &[(0, 1), (1, 2)], || {
            timeline.stamp(0).enqueue(plain)?;
            serial.record(plain)?;
            exec.launch(user)?;
            plain.wait_for(serial)?;
            timeline.stamp(2).enqueue(plain)
        })
    }
);
