use crate::prelude::*;

const PART: Extent = Extent::new(5, 3, 2);
const FROM: Pos = Pos::new(6, 1, 0);
const TO: Pos = Pos::new(2, 2, 1);

const MEMORY: [Row<Place>; 3] =
    [row("pageable", Place::Pageable), row("pinned", Place::Pinned), row("device", Place::Device).tags(&[Tag::parity])];

case!(
    /// A box can be copied into an array, out of one, and from one to another.
    #[tags(core)]
    #[needs(Arrays)]
    fn copies(t: &Test) -> Outcome {
        generate!(t, form = COPY_FORMS, memory = MEMORY);
        let buffer = || Buffer::new(t, memory, VOLUME_BYTES);
        let (source, target, out) = (buffer()?, buffer()?, buffer()?);
        let (first, second) = (Volume::array()?, Volume::array()?);
        let mut part = ArrayCopy { src: (first, FROM), dst: (second, TO), extent: PART };
        let mut result = (ArrayCopy::whole(second, Volume::Buffer(&out)), &out);
        section!(t, between, {});
        section!(t, into, {
            part.src = (Volume::Buffer(&source), Pos { x: 0, ..FROM });
        });
        section!(t, out_of, {
            (part.dst, result.1) = ((Volume::Buffer(&target), Pos { x: 0, ..TO }), &target);
        });
        let [fill_first, fill_second] =
            [(&source, first), (&target, second)].map(|(from, to)| form(ArrayCopy::whole(Volume::Buffer(from), to)));
        Graph::chain([&*fill_first?, &*fill_second?, &*form(part)?, &*form(result.0)?])?.0.run()?;
        result.1.check(t, &part.layout().model(source.initial(), target.initial()))
    }
);

case!(
    /// A position in a buffer counts bytes, even when the extent counts an array's elements.
    #[tags(core)]
    #[needs(Arrays)]
    fn buffer_position_counts_bytes(t: &Test) -> Outcome {
        generate!(t, form = with_tags(&COPY_FORMS, "runtime", &[Tag::parity]));
        let buffer = || Buffer::new(t, Place::Pinned, VOLUME_BYTES);
        let (source, target, array) = (buffer()?, buffer()?, Volume::array()?);
        let part = ArrayCopy { src: (array, FROM), dst: (Volume::Buffer(&target), Pos::new(1, 0, 0)), extent: PART };
        Graph::chain([&*form(ArrayCopy::whole(Volume::Buffer(&source), array))?, &*form(part)?])?.0.run()?;
        target.check(t, &part.layout().model(source.initial(), target.initial()))
    }
);

case!(
    /// The kind of a copy into an array and out of it can be left to the runtime.
    #[tags(parity)]
    #[needs(Arrays)]
    fn default_kind(t: &Test) -> Outcome {
        generate!(t, place = PLACES);
        let (source, target) = (Buffer::new(t, place, 40)?, Buffer::new(t, place, 40)?);
        let (array, extent, kind) = (Array::new(1, Extent::new(10, 4, 0))?, Extent::new(10, 4, 1), MemcpyKind::Default);
        let [from, to] = [&source, &target].map(|it| PitchedPtr { ptr: it.ptr(), pitch: 10, xsize: 10, ysize: 4 });
        let into = Copy3D { srcPtr: from, dstArray: array, extent, kind, ..Copy3D::default() };
        let out_of = Copy3D { srcArray: array, dstPtr: to, extent, kind, ..Copy3D::default() };
        Graph::chain([&into, &out_of])?.0.run()?;
        target.check(t, source.initial())
    }
);
