use crate::prelude::*;

case!(
    /// A batch writes each of its values, at its own width.
    #[tags(core, smoke)]
    #[since(6, 4)]
    fn writes(t: &Test) -> Outcome {
        let buffer = Buffer::device(t, 24)?;
        let wide = BatchOp::new(BatchOperation::WriteValue64, buffer.ptr(), 0x1111_2222_3333_4444);
        let narrow = BatchOp::new(BatchOperation::WriteValue32, buffer.ptr() + 8, 0x5555_6666);
        Graph::chain([&BatchParams::new(&[wide, narrow])?])?.0.run()?;
        buffer.check_prefix(t, &to_bytes(&[0x3333_4444, 0x1111_2222, 0x5555_6666]))
    }
);

case!(
    /// A wait holds back the work after it until the value is there.
    #[tags(core)]
    #[since(6, 4)]
    fn waits(t: &Test) -> Outcome {
        generate!(t, width = [row("32", BatchOperation::WaitValue32), row("64", BatchOperation::WaitValue64)]);
        let (flag, data, stream) = (Memory::new(Place::Pinned, 8)?, Words::in_place(t, Place::Pinned)?, Stream::new()?);
        flag.write(&[0; 8])?;
        let exec = Graph::chain([&BatchParams::new(&[BatchOp::new(width, flag.start(), 5)])?, &data.step(1)])?
            .0
            .instantiate()?;
        exec.launch(stream)?;
        std::thread::sleep(std::time::Duration::from_millis(5));
        let early = data.buffer.allocation().read();
        flag.write(&5u64.to_le_bytes())?;
        stream.synchronize()?;
        check!(t, early? != data.buffer.allocation().read()?);
        data.check_steps(t, &[1])
    }
);

case!(
    /// The getter returns the operations that were last given.
    #[tags(core)]
    #[since(6, 4)]
    fn get_params(t: &Test) -> Outcome {
        let address = Buffer::device(t, 8)?.ptr();
        let operation = BatchOp::new(BatchOperation::WriteValue32, address, 9);
        let (node, given) =
            (BATCH.node(t)?, BatchParams::new(&[BatchOp { address: address + 4, ..operation }, operation])?);
        given.set(node)?;
        let found = node.batch_params()?;
        require!(t, (found.ctx, found.count, found.flags) == (given.ctx, 2, 0));
        let second = (*found.paramArray.add(1)).writeValue;
        check!(t, (second.operation, second.address, second.value64 as u32) == (operation.operation, address, 9));
        Ok(())
    }
);

case!(
    /// A barrier or a flush need not be supported. A batch with one then adds no node, and otherwise makes its writes.
    #[tags(parity)]
    #[since(6, 4)]
    fn between_writes(t: &Test) -> Outcome {
        generate!(t, operation = [BatchOperation::Barrier, BatchOperation::FlushRemoteWrites]);
        let (buffer, graph) = (Buffer::device(t, 8)?, Graph::new()?);
        let [first, second] = [0, 4].map(|at| BatchOp::new(BatchOperation::WriteValue32, buffer.ptr() + at, 7));
        let batch = BatchParams::new(&[first, BatchOp { operation, ..BatchOp::default() }, second])?;
        let is_supported = graph.add(&batch, &[]).is_ok();
        require!(t, graph.nodes()?.len() == usize::from(is_supported));
        graph.run()?;
        if is_supported { buffer.check(t, &to_bytes(&[7, 7])) } else { buffer.check_untouched(t) }
    }
);
