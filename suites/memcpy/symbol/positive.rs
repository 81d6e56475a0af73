use crate::prelude::*;

case!(
    /// Copies into and out of device variables meet the data that a kernel finds there.
    #[tags(core, smoke)]
    fn meet_a_kernel(t: &Test) -> Outcome {
        let [global, constant, out] = [(); 3].map(|()| Buffer::new(t, Place::Pinned, Symbol::BYTES));
        let (global, constant, out) = (global?, constant?, out?);
        let mix = KernelParams { blockDim: Dim3::linear(64), ..Kernel::MixSymbols.with(&[]) };
        let (to_global, to_constant) =
            (global.copy_to_symbol(Symbol::Global, 0), constant.copy_to_symbol(Symbol::Constant, 0));
        Graph::chain([&to_global, &to_constant, &mix, &out.copy_from_symbol(Symbol::Global, 0)])?.0.run()?;
        let pairs = to_words(global.initial()).into_iter().zip(to_words(constant.initial()));
        out.check(
            t,
            &to_bytes(
                &pairs.map(|(global, constant)| global.wrapping_mul(3).wrapping_add(constant)).collect::<Vec<_>>(),
            ),
        )
    }
);

case!(
    /// A copy into or out of a part of a variable keeps to its offset and its length.
    #[tags(core)]
    fn offsets(t: &Test) -> Outcome {
        generate!(t, symbol = Symbol::ALL, place = PLACES);
        let (whole, patch) = (Buffer::new(t, place, Symbol::BYTES)?, Buffer::new(t, place, 50)?);
        let out = Buffer::new(t, place, 200)?;
        Graph::chain([
            &whole.copy_to_symbol(symbol, 0),
            &patch.copy_to_symbol(symbol, 33),
            &out.copy_from_symbol(symbol, 7),
        ])?
        .0
        .run()?;
        let mut variable = whole.initial().to_vec();
        variable[33..][..50].copy_from_slice(patch.initial());
        out.check(t, &variable[7..][..200])
    }
);

case!(
    /// One scalar of any size can be copied to a variable and back, with the kind left to the runtime.
    #[tags(core)]
    fn scalars(t: &Test) -> Outcome {
        generate!(t, bytes = [1usize, 2, 4, 8]);
        let (variable, value, out) =
            (Buffer::in_symbol(t, Symbol::Global, 0, 16)?, Buffer::device(t, bytes)?, Buffer::device(t, bytes)?);
        let (ToSymbol(to), FromSymbol(from)) =
            (value.copy_to_symbol(Symbol::Global, 0), out.copy_from_symbol(Symbol::Global, 0));
        let kind = MemcpyKind::Default;
        Graph::chain([&ToSymbol(SymbolCopy { kind, ..to }), &FromSymbol(SymbolCopy { kind, ..from })])?.0.run()?;
        variable.check_prefix(t, value.initial())?;
        out.check(t, value.initial())
    }
);

case!(
    /// The buffer can be on another device.
    #[tags(core, multigpu)]
    fn with_a_peer(t: &Test) -> Outcome {
        let (value, out) = (t.on_peer(|| Buffer::device(t, 64))?, t.on_peer(|| Buffer::device(t, 64))?);
        Graph::chain([&value.copy_to_symbol(Symbol::Global, 8), &out.copy_from_symbol(Symbol::Global, 8)])?.0.run()?;
        out.check(t, value.initial())
    }
);

case!(
    /// A setter can give a copy a buffer in another sort of memory, with the kind that goes with it.
    #[tags(parity)]
    fn set_to_another_kind(t: &Test) -> Outcome {
        generate!(t, before = PLACES, after = PLACES);
        let variable = Buffer::in_symbol(t, Symbol::Global, 64, 64)?;
        let (old, new) = (Buffer::new(t, before, 64)?, Buffer::new(t, after, 64)?);
        let (graph, [node]) = Graph::chain([&old.copy_to_symbol(Symbol::Global, 64)])?;
        let (symbol, kind) = (Symbol::Global.address(), direction(after, Place::Device));
        hipGraphMemcpyNodeSetParamsToSymbol(node, symbol, new.ptr(), 64, 64, kind)?;
        graph.run()?;
        variable.check(t, new.initial())
    }
);

case!(
    /// The kind can be left to the runtime, wherever the buffer is.
    #[tags(parity)]
    fn default_kind(t: &Test) -> Outcome {
        generate!(t, place = PLACES);
        let (variable, buffer) = (Buffer::in_symbol(t, Symbol::Global, 0, 64)?, Buffer::new(t, place, 64)?);
        let copy = SymbolCopy { kind: MemcpyKind::Default, ..buffer.copy_to_symbol(Symbol::Global, 0).0 };
        section!(t, to_it, {
            Graph::chain([&ToSymbol(copy)])?.0.run()?;
            variable.check(t, buffer.initial())?;
        });
        section!(t, from_it, {
            Graph::chain([&FromSymbol(copy)])?.0.run()?;
            buffer.check(t, variable.initial())?;
        });
        Ok(())
    }
);

case!(
    /// The calls that put such a copy into a stream can leave its kind to the runtime too.
    #[tags(parity)]
    fn default_kind_in_a_stream(t: &Test) -> Outcome {
        let (variable, buffer) = (Buffer::in_symbol(t, Symbol::Global, 0, 16)?, Buffer::device(t, 16)?);
        let (symbol, stream) = (Symbol::Global.address(), Stream::new()?);
        section!(t, to, {
            hipMemcpyToSymbolAsync(symbol, buffer.ptr(), 16, 0, MemcpyKind::Default, stream)?;
            stream.synchronize()?;
            variable.check(t, buffer.initial())?;
        });
        section!(t, from, {
            hipMemcpyFromSymbolAsync(buffer.ptr(), symbol, 16, 0, MemcpyKind::Default, stream)?;
            stream.synchronize()?;
            buffer.check(t, variable.initial())?;
        });
        Ok(())
    }
);

case!(
    /// An executable with a copy to a variable can be updated from the graph that it was made of.
    #[tags(parity)]
    fn survives_an_update(t: &Test) -> Outcome {
        let (variable, buffer) = (Buffer::in_symbol(t, Symbol::Global, 8, 16)?, Buffer::device(t, 16)?);
        let (graph, _) = Graph::chain([&buffer.copy_to_symbol(Symbol::Global, 8)])?;
        let exec = graph.instantiate()?;
        hipGraphExecUpdate(exec, graph, &mut Node::default(), &mut UpdateResult::default())?;
        exec.run()?;
        variable.check(t, buffer.initial())
    }
);
