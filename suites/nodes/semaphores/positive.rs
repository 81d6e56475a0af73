//! HIP's header says that AMD's library imports no semaphore on Linux, so these are for NVIDIA.

use crate::prelude::*;

case!(
    /// A signal node gives each of its semaphores its value when the graph runs, and no other semaphore changes.
    #[tags(parity, nvidia)]
    fn signals(t: &Test) -> Outcome {
        generate!(t, entry = ENTRIES);
        let (old, new) = (Semaphores::new(t)?, Semaphores::new(t)?);
        let exec = entry.executable(&old.signal([1, 2]), &new.signal([3, 5]))?;
        check!(t, new.values() == [0, 0]);
        exec.run()?;
        check!(t, (old.values(), new.values()) == ([0, 0], [3, 5]));
        Ok(())
    }
);

case!(
    /// A wait node holds back what follows it until each of its semaphores has its value.
    #[tags(parity, nvidia)]
    fn waits(t: &Test) -> Outcome {
        generate!(t, entry = ENTRIES);
        let (old, new) = (Semaphores::new(t)?, Semaphores::new(t)?);
        old.raise_to([9, 9]);
        new.check_holds_back(t, entry.executable(&old.wait([1, 2]), &new.wait([3, 5]))?, [3, 5])
    }
);

case!(
    /// The getters return the semaphores and the values that were last given.
    #[tags(parity, nvidia)]
    fn get_params(t: &Test) -> Outcome {
        let (old, new) = (Semaphores::new(t)?, Semaphores::new(t)?);
        let (_, [signal, wait]) = Graph::chain([&old.signal([1, 2]), &old.wait([1, 2])])?;
        section!(t, of_a_signal, {
            new.signal([3, 5]).set(signal)?;
            let found: SignalParams = output(|it| hipGraphExternalSemaphoresSignalNodeGetParams(signal, it))?;
            require!(t, (signal.kind()?, found.numExtSems) == (NodeType::ExtSemaphoreSignal, 2));
            check!(t, new.are_in(found.extSemArray, found.paramsArray, [3, 5]));
        });
        section!(t, of_a_wait, {
            new.wait([3, 5]).set(wait)?;
            let found: WaitParams = output(|it| hipGraphExternalSemaphoresWaitNodeGetParams(wait, it))?;
            require!(t, (wait.kind()?, found.numExtSems) == (NodeType::ExtSemaphoreWait, 2));
            check!(t, new.are_in(found.extSemArray, found.paramsArray, [3, 5]));
        });
        Ok(())
    }
);

case!(
    /// A stream's signals and waits are captured as such nodes.
    #[tags(parity, nvidia)]
    fn are_captured(t: &Test) -> Outcome {
        let (awaited, signalled) = (Semaphores::new(t)?, Semaphores::new(t)?);
        let graph = Stream::new()?.capture(|stream| {
            awaited.wait([3, 5]).enqueue(stream)?;
            signalled.signal([1, 2]).enqueue(stream)
        })?;
        require!(t, (graph.nodes()?.len(), graph.roots()?[0].kind()?) == (2, NodeType::ExtSemaphoreWait));
        check!(t, signalled.values() == [0, 0]);
        awaited.check_holds_back(t, graph.instantiate()?, [3, 5])?;
        check!(t, signalled.values() == [1, 2]);
        Ok(())
    }
);
