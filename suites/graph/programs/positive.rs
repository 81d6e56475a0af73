use crate::case::prelude::*;

case!(
    /// In generated graphs each node runs once a launch, after its dependencies, and leaves the values that it should.
    #[tags(core)]
    fn seeded(t: &Test) -> Outcome {
        generate!(t, feature = Feature::OPTIONAL);
        for seed in 0..12 {
            let (features, nodes) = ([feature, Feature::Data].into(), Some(2 + 2 * seed as usize));
            execute(t, &generate(seed, &Recipe { features, uses_all: true, nodes }))?;
        }
        Ok(())
    }
);
