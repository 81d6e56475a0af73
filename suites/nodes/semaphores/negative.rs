use crate::prelude::*;

case!(
    /// The semaphore functions refuse null. A valid call needs a semaphore from Vulkan, so none is shown first.
    #[tags(core)]
    #[since(6, 1)]
    fn nulls(t: &Test) -> Outcome {
        let (graph, [node]) = Graph::chain([&Empty])?;
        let (exec, added) = (graph.instantiate()?, &mut Node::default());
        let (signal, wait) = (&mut SignalParams::default(), &mut WaitParams::default());
        section!(t, add_signal, {
            refused!(t, hipGraphAddExternalSemaphoresSignalNode(&mut *added, graph, NULL, 0, NULL), InvalidValue);
            refused!(t, hipGraphAddExternalSemaphoresSignalNode(&mut *added, NULL, NULL, 0, &*signal), InvalidValue);
        });
        section!(t, add_wait, {
            refused!(t, hipGraphAddExternalSemaphoresWaitNode(&mut *added, graph, NULL, 0, NULL), InvalidValue);
            refused!(t, hipGraphAddExternalSemaphoresWaitNode(&mut *added, NULL, NULL, 0, &*wait), InvalidValue);
        });
        section!(t, get_signal, tags(smoke), {
            refused!(t, hipGraphExternalSemaphoresSignalNodeGetParams(NULL, &mut *signal), InvalidValue);
        });
        section!(t, get_wait, {
            refused!(t, hipGraphExternalSemaphoresWaitNodeGetParams(NULL, &mut *wait), InvalidValue);
        });
        section!(t, set_signal, {
            refused!(t, hipGraphExternalSemaphoresSignalNodeSetParams(NULL, &*signal), InvalidValue);
        });
        section!(t, set_wait, {
            refused!(t, hipGraphExternalSemaphoresWaitNodeSetParams(NULL, &*wait), InvalidValue);
        });
        section!(t, exec_set_signal, {
            refused!(t, hipGraphExecExternalSemaphoresSignalNodeSetParams(NULL, node, &*signal), InvalidValue);
            refused!(t, hipGraphExecExternalSemaphoresSignalNodeSetParams(exec, NULL, &*signal), InvalidValue);
        });
        section!(t, exec_set_wait, {
            refused!(t, hipGraphExecExternalSemaphoresWaitNodeSetParams(NULL, node, &*wait), InvalidValue);
            refused!(t, hipGraphExecExternalSemaphoresWaitNodeSetParams(exec, NULL, &*wait), InvalidValue);
        });
        Ok(())
    }
);

case!(
    /// A signal cannot be given to a wait node, and an executable's node keeps its number of semaphores.
    #[tags(parity, nvidia)]
    fn unlike_its_node(t: &Test) -> Outcome {
        let semaphores = Semaphores::new(t)?;
        let (graph, [signal, wait]) = Graph::chain([&semaphores.signal([1, 2]), &semaphores.wait([0, 0])])?;
        let (exec, other) = (graph.instantiate()?, semaphores.signal([3, 5]));
        section!(t, in_kind, {
            refused!(t, hipGraphExternalSemaphoresSignalNodeSetParams(wait, &other), InvalidValue);
            refused!(t, hipGraphExecExternalSemaphoresSignalNodeSetParams(exec, wait, &other), InvalidValue);
        });
        section!(t, in_number, {
            let fewer = SignalParams { numExtSems: 1, ..other };
            refused!(t, hipGraphExecExternalSemaphoresSignalNodeSetParams(exec, signal, &fewer), InvalidValue);
        });
        t.stop_if_failed()?;
        exec.run()?;
        check!(t, semaphores.values() == [1, 2]);
        Ok(())
    }
);
