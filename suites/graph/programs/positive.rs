use crate::prelude::*;

case!(
    /// In generated graphs each node runs once a launch, after its dependencies, and leaves the values that it should.
    #[tags(core)]
    fn seeded(t: &Test) -> Outcome {
        generate!(t, feature = Feature::OPTIONAL);
        for seed in 0..6 {
            subcase!(t, "seed {seed}", {
                let (features, nodes) = ([feature, Feature::Data].into(), Some(4 + 4 * seed as usize));
                let program = generate(seed, &Recipe { features, uses_all: true, nodes, ..Recipe::default() });
                execute(t, &program.holding_each_in_turn())?;
            });
        }
        Ok(())
    }
);
