use crate::prelude::*;

/// CUDA lets an executable change only work of one row.
const PITCHED_ENTRIES: [Row<Entry>; 3] = rows!(ENTRIES, add, set, exec_set.tags(&[Tag::amd]));

fn arrives(t: &Test, variety: Variety, entry: Entry, is_generic: bool) -> Outcome {
    let (old, new) = (variety(t)?, variety(t)?);
    let exec =
        if is_generic { entry.executable(&old.generic(), &new.generic()) } else { entry.executable(&*old, &*new) };
    exec?.run()?;
    old.check(t, false)?;
    new.check(t, true)
}

case!(
    /// Odd, large and unaligned work arrives whole through its kind's adder and setters.
    #[tags(core)]
    fn typed(t: &Test) -> Outcome {
        generate!(t, work = [&PLAIN_VARIETIES[..], &TYPED_VARIETIES].concat(), by = ENTRIES);
        arrives(t, work, by, false)
    }
);

case!(
    /// Odd, large and unaligned work arrives whole through the generic adder and setters.
    #[tags(core)]
    #[since(6, 3)]
    fn generic(t: &Test) -> Outcome {
        generate!(t, work = PLAIN_VARIETIES, by = ENTRIES);
        arrives(t, work, by, true)
    }
);

case!(
    /// Work of many rows arrives whole through each adder and setter.
    #[tags(core)]
    #[since(6, 3)]
    fn pitched(t: &Test) -> Outcome {
        generate!(t, by = PITCHED_ENTRIES);
        section!(t, typed, {
            generate!(t, work = [PITCHED_VARIETIES, DRV_PITCHED_VARIETIES].concat());
            arrives(t, work, by, false)?;
        });
        section!(t, generic, {
            generate!(t, work = PITCHED_VARIETIES);
            arrives(t, work, by, true)?;
        });
        Ok(())
    }
);

case!(
    /// Work of every small size, and of sizes round the powers of two, arrives whole through each adder and setter.
    #[tags(core)]
    fn sizes(t: &Test) -> Outcome {
        generate!(t, work = SIZABLE, by = ENTRIES);
        let ((make, most), stream) = (work, Stream::new()?);
        let old = make(t, 10)?;
        for size in sizes_up_to(most) {
            subcase!(t, "size {size}", {
                let new = make(t, size)?;
                by.executable(&*old, &*new)?.run_in(stream)?;
                new.check(t, true)?;
            });
        }
        Ok(())
    }
);

type Carrier = fn(Graph) -> Result<Graph>;

const CARRIERS: [Row<Carrier>; 2] =
    [row("clones", |graph| graph.duplicate()?.duplicate()?.duplicate()), row("parents", |graph| graph.nested(3))];

case!(
    /// Odd, large and unaligned work stays whole through several generations of clones or of parents.
    #[tags(core)]
    fn carried(t: &Test) -> Outcome {
        generate!(t, work = [&PLAIN_VARIETIES[..], &TYPED_VARIETIES, &PITCHED_VARIETIES].concat(), by = CARRIERS);
        let work = work(t)?;
        by(Graph::chain([&*work])?.0)?.run()?;
        work.check(t, true)
    }
);
