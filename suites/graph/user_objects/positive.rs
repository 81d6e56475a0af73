use crate::case::prelude::*;

case!(
    /// The destructor runs once, when the last reference is released.
    #[tags(core)]
    fn last_release_destroys(t: &Test) -> Outcome {
        generate!(t, retained = [1u32, 1 << 20]);
        let destructor = Destructor::new();
        let object = UserObject::new(destructor, 2)?;
        hipUserObjectRetain(object, retained)?;
        hipUserObjectRelease(object, 1)?;
        hipUserObjectRelease(object, retained)?;
        check_destroyed(t, destructor, false)?;
        hipUserObjectRelease(object, 1)?;
        check_destroyed(t, destructor, true)
    }
);

case!(
    /// The payload may be null.
    #[tags(core)]
    fn null_payload(t: &Test) -> Outcome {
        let function = Destructor::new().params().r#fn;
        let object: UserObject = accepted!(
            t,
            output(|object| hipUserObjectCreate(object, NULL, function, 1, UserObject::NO_DESTRUCTOR_SYNC))
        );
        accepted!(t, hipUserObjectRelease(object, 1));
        Ok(())
    }
);

case!(
    /// A graph can take references of its own or the caller's, and gives them up when asked or when it is destroyed.
    #[tags(core)]
    fn held_by_a_graph(t: &Test) -> Outcome {
        generate!(t, taking = [row("shared", 0), row("moved", UserObject::MOVE)]);
        let (destructor, graph) = (Destructor::new(), Graph::new()?);
        let object = UserObject::new(destructor, 2)?;
        hipGraphRetainUserObject(graph, object, 2, taking)?;
        if taking != UserObject::MOVE {
            hipUserObjectRelease(object, 2)?;
        }
        hipGraphReleaseUserObject(graph, object, 1)?;
        check_destroyed(t, destructor, false)?;
        section!(t, released, tags(smoke), {
            hipGraphReleaseUserObject(graph, object, 1)?;
        });
        section!(t, graph_destroyed, {
            graph.destroy()?;
        });
        check_destroyed(t, destructor, true)
    }
);

case!(
    /// What is made from a graph keeps its objects alive after the graph is gone.
    #[tags(core)]
    fn outlives_its_graph(t: &Test) -> Outcome {
        let (destructor, (graph, _)) = (Destructor::new(), Graph::chain([&Kernel::Nothing.with(&[])])?);
        hipGraphRetainUserObject(graph, UserObject::new(destructor, 1)?, 1, UserObject::MOVE)?;
        let (mut exec, mut copy) = (None, None);
        section!(t, executable, {
            exec = Some(graph.instantiate()?);
        });
        section!(t, clone, tags(parity), {
            copy = Some(graph.duplicate()?);
        });
        section!(t, parent, {
            copy = Some(Graph::chain([&Child(graph)])?.0);
        });
        graph.destroy()?;
        exec.map(Exec::run).transpose()?;
        check_destroyed(t, destructor, false)?;
        exec.map(Exec::destroy).or(copy.map(Graph::destroy)).transpose()?;
        check_destroyed(t, destructor, true)
    }
);
