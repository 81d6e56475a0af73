use crate::prelude::*;

case!(
    /// Two arrays must have elements of one size.
    #[tags(core)]
    #[needs(Arrays)]
    fn element_sizes_differ(t: &Test) -> Outcome {
        generate!(t, entry = rows!(ENTRIES, add, set.tags(&[Tag::parity])));
        let valid = ArrayCopy::whole(Volume::array()?, Volume::array()?).runtime();
        entry.refuses(t, &valid, &Copy3D { dstArray: Array::new(2, VOLUME)?, ..valid }, Error::InvalidValue)
    }
);
