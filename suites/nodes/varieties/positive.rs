use crate::case::prelude::*;

/// CUDA lets an executable change only work of one row.
const PITCHED_ENTRIES: [Row<Entry>; 3] = [ENTRIES[0], ENTRIES[1], ENTRIES[2].tags(&[Tag::amd])];

fn arrives(t: &Test, variety: Variety, entry: Entry, is_generic: bool) -> Outcome {
    let (old, new) = (variety(t)?, variety(t)?);
    if is_generic {
        entry.runs(&old.generic(), &new.generic())?
    } else {
        entry.runs(&*old, &*new)?
    }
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
