use crate::prelude::*;

case!(
    /// A count of zero, or a flag that is not the documented one, is refused and changes no reference.
    #[tags(core)]
    fn counts_and_flags(t: &Test) -> Outcome {
        let (destructor, graph) = (Destructor::new(), Graph::new()?);
        let object = UserObject::new(destructor, 1)?;
        hipGraphRetainUserObject(graph, object, 1, 0)?;
        section!(t, create_with_no_reference, {
            refused!(t, UserObject::new(destructor, 0), InvalidValue);
        });
        section!(t, create_without_the_flag, {
            let HostParams { r#fn, userData } = destructor.params();
            refused!(t, hipUserObjectCreate(&mut UserObject::default(), userData, r#fn, 1, 0), InvalidValue);
        });
        section!(t, retain_none, tags(smoke), {
            refused!(t, hipUserObjectRetain(object, 0), InvalidValue);
        });
        section!(t, release_none, {
            refused!(t, hipUserObjectRelease(object, 0), InvalidValue);
        });
        section!(t, graph_retains_none, {
            refused!(t, hipGraphRetainUserObject(graph, object, 0, 0), InvalidValue);
        });
        section!(t, graph_releases_none, {
            refused!(t, hipGraphReleaseUserObject(graph, object, 0), InvalidValue);
        });
        section!(t, graph_retains_with_unknown_flag, {
            refused!(t, hipGraphRetainUserObject(graph, object, 1, 1 << 20), InvalidValue);
        });
        hipGraphReleaseUserObject(graph, object, 1)?;
        hipUserObjectRelease(object, 1)?;
        check_destroyed(t, destructor, true)
    }
);

case!(
    /// No other bit may stand beside the documented flag.
    #[tags(parity)]
    fn any_unknown_flag(t: &Test) -> Outcome {
        let (HostParams { r#fn, userData }, graph) = (Destructor::new().params(), Graph::new()?);
        let mut call: Box<dyn Fn(UserObject, u32) -> Result> =
            Box::new(|object, bit| hipGraphRetainUserObject(graph, object, 1, UserObject::MOVE | bit));
        section!(t, graph_retains, {});
        section!(t, create, {
            call = Box::new(|_, bit| {
                hipUserObjectCreate(&mut UserObject::default(), userData, r#fn, 1, UserObject::NO_DESTRUCTOR_SYNC | bit)
            });
        });
        for bit in 1..32 {
            subcase!(t, "bit {bit}", {
                let object = UserObject::new(Destructor::new(), 1)?;
                refused!(t, call(object, 1 << bit), InvalidValue);
                t.stop_if_failed()?;
                hipUserObjectRelease(object, 1)?;
            });
        }
        Ok(())
    }
);

case!(
    /// A release of references that are not there takes none of the others, whether it is refused or ignored.
    #[tags(hardening, amd)]
    fn released_too_often(t: &Test) -> Outcome {
        let (destructor, owner, stranger) = (Destructor::new(), Graph::new()?, Graph::new()?);
        let object = UserObject::new(destructor, 1)?;
        hipGraphRetainUserObject(owner, object, 1, 0)?;
        section!(t, more_than_exist, {
            _ = hipUserObjectRelease(object, 3);
        });
        section!(t, by_a_graph_more_than_exist, {
            _ = hipGraphReleaseUserObject(owner, object, 3);
        });
        section!(t, by_a_graph_more_than_it_holds, {
            _ = hipGraphReleaseUserObject(owner, object, 2);
        });
        section!(t, by_a_graph_that_holds_none, {
            _ = hipGraphReleaseUserObject(stranger, object, 1);
        });
        owner.destroy()?;
        check_destroyed(t, destructor, false)?;
        t.stop_if_failed()?;
        hipUserObjectRelease(object, 1)?;
        check_destroyed(t, destructor, true)
    }
);

case!(
    /// A release after the last one does not run the destructor again.
    #[tags(hardening, amd)]
    fn released_after_its_end(t: &Test) -> Outcome {
        let destructor = Destructor::new();
        let object = UserObject::new(destructor, 1)?;
        hipUserObjectRelease(object, 1)?;
        _ = hipUserObjectRelease(object, 1);
        check_destroyed(t, destructor, true)
    }
);

case!(
    /// On AMD a release of more references than exist succeeds, and takes none.
    #[tags(core, amd)]
    fn excess_release_is_ignored(t: &Test) -> Outcome {
        let (destructor, graph) = (Destructor::new(), Graph::new()?);
        let object = UserObject::new(destructor, 2)?;
        hipGraphRetainUserObject(graph, object, 1, UserObject::MOVE)?;
        section!(t, by_the_caller, {
            accepted!(t, hipUserObjectRelease(object, 4));
        });
        section!(t, by_a_graph, {
            accepted!(t, hipGraphReleaseUserObject(graph, object, 4));
        });
        graph.destroy()?;
        check_destroyed(t, destructor, false)?;
        t.stop_if_failed()?;
        hipUserObjectRelease(object, 1)?;
        check_destroyed(t, destructor, true)
    }
);
