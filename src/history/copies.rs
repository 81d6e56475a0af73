//! Draws one copy, in every form in which a function may want it.

use super::Generator;
use super::arguments::{Arguments, named};
use super::catalog::{array_end, dimensions};
use super::memory::{ARRAY, Arrays, Cell};
use super::work::{Draft, given, pitched, xyz};
use crate::hip::Function::{self, *};
use crate::hip::purpose::Family;
use crate::hip::{MemcpyKind, PeerCopy3D, Place};
use crate::kernels::Symbol;
use crate::manifest::Feature;
use crate::script::build::constant;
use crate::script::{Address, Given, Value};

/// What functions and structs call the parts of one end.
type Names = [&'static str; 9];

const SOURCE: Names =
    ["src", "srcPtr", "srcPos", "srcMemoryType", "srcHost", "srcDevice", "srcHeight", "srcArray", "src_device"];
const DESTINATION: Names =
    ["dst", "dstPtr", "dstPos", "dstMemoryType", "dstHost", "dstDevice", "dstHeight", "dstArray", "dst_device"];

/// What most of a script's copies are like, since an executable's can be replaced only by one of the same sort.
pub struct Habit {
    pub places: [Place; 2],
    pub has_no_direction: bool,
}

/// One end of a copy.
struct End {
    cell: Cell,
    origin: [usize; 3],
    pitch: usize,
    rows: usize,
    home: Home,
}

#[derive(Clone, PartialEq)]
enum Home {
    /// The script's own device, or the host.
    Near,
    Peer,
    Array(Address),
}

impl Generator {
    fn copy_end(
        &mut self,
        function: Function,
        place: Place,
        [width, rows, slices]: [usize; 3],
        writes: bool,
    ) -> Option<End> {
        let has_an_origin = function.has_parameter("params") && rows > 1;
        let origin = [4, 2, slices.min(2)].map(|most| if has_an_origin { self.random.usize(..most) } else { 0 });
        let spare = |generator: &mut Self| if rows > 1 { generator.random.usize(..3) } else { 0 };
        let (pitch, rows) = (origin[0] + width + spare(self), origin[1] + rows + spare(self));
        let size = pitch * rows * (origin[2] + slices);
        let is_on_the_peer = place == Place::Device && self.has(Feature::Peer) && self.one_in(3);
        let offset = self.random.usize(..64);
        let area = if is_on_the_peer { self.cells.peers.as_mut()? } else { self.area(place)? };
        let cell = if writes { area.carve(size, 1) } else { area.part(size, offset)? };
        Some(End { cell, origin, pitch, rows, home: if is_on_the_peer { Home::Peer } else { Home::Near } })
    }

    /// Work writes rows of its own, but for those functions that know only the first.
    fn end_in_an_array(&mut self, function: Function, [width, rows, _]: [usize; 3], writes: bool) -> Option<End> {
        let (x, y) = (self.random.usize(..=ARRAY[0].checked_sub(width)?), self.random.usize(..=ARRAY[1] - rows));
        let Arrays { handles, mirror, rows_used } = self.cells.arrays.as_mut()?;
        let y = match dimensions(function) {
            1 => 0,
            _ if writes && *rows_used + rows <= ARRAY[1] => std::mem::replace(rows_used, *rows_used + rows),
            _ => y,
        };
        mirror.used = if writes { mirror.size } else { mirror.used };
        let home = Home::Array(handles[usize::from(writes)].clone());
        Some(End { cell: mirror.part(0, 0)?, origin: [x, y, 0], pitch: 0, rows: 0, home })
    }

    /// Which end of this copy is an array, if one is: 0 for the source.
    fn draw_array_end(&mut self, function: Function, places: [Place; 2]) -> Option<usize> {
        let may_have_one = self.has(Feature::Array) && function.has_parameter("params") && self.one_in(2);
        array_end(function).or_else(|| self.any((0..2).filter(|&end| may_have_one && places[end] == Place::Device)))
    }

    /// Where a copy's source and destination lie.
    fn places(&mut self, function: Function) -> [Place; 2] {
        match function {
            hipMemcpy2DToArrayAsync | hipMemcpy2DToArrayAsync_spt => [self.place(true), Place::Device],
            hipMemcpy2DFromArrayAsync | hipMemcpy2DFromArrayAsync_spt => [Place::Device, self.place(true)],
            hipMemcpyHtoD | hipMemcpyHtoDAsync | hipMemcpyHtoAAsync => [self.host_place(true), Place::Device],
            hipMemcpyDtoH | hipMemcpyDtoHAsync | hipMemcpyAtoHAsync => [Place::Device, self.host_place(true)],
            hipMemcpyDtoD | hipMemcpyDtoDAsync | hipMemcpyPeerAsync => [Place::Device; 2],
            _ if function.parameter_of::<*const PeerCopy3D>().is_some() => [Place::Device; 2],
            _ if self.keeps_its_habit() => self.habit.places,
            _ => [self.place(true), self.place(true)],
        }
    }

    pub(super) fn copy(&mut self, draft: &mut Draft) -> Option<()> {
        let whole = |cell: Cell| End { origin: [0; 3], pitch: cell.size, rows: 1, cell, home: Home::Near };
        let function = draft.function;
        let ([from, to], mut extent) = (self.places(function), self.extent(dimensions(function)));
        let is_free = function.has_parameter("kind") || function.family() != Family::Scene;
        // CUDA may read pageable memory before the work that comes first has written it.
        let input = draft.readable(1, false).filter(|it| is_free || it.place == from);
        let blank = draft.blank().filter(|_| is_free || to == Place::Device);
        if function.has_parameter("symbol") {
            return self.symbol_copy(draft, input);
        }
        let (from, to) = match (self.draw_array_end(function, [from, to]), input, blank) {
            (Some(end), ..) => {
                extent = [extent[0].min(ARRAY[0]), extent[1], 1];
                let array = self.end_in_an_array(function, extent, end == 1)?;
                let other = self.copy_end(function, [to, from][end], extent, end == 0)?;
                draft.arguments.set_each(&["x", "offset"], array.origin[0]).set("y", array.origin[1]);
                draft.arguments.set("pitch", other.pitch);
                if end == 0 { (array, other) } else { (other, array) }
            }
            (_, Some(input), _) => {
                extent = [input.size, 1, 1];
                (whole(input), self.copy_end(function, to, extent, true)?)
            }
            (_, _, Some(blank)) => {
                extent = [blank.size, 1, 1];
                (self.copy_end(function, from, extent, false)?, whole(blank))
            }
            _ => (self.copy_end(function, from, extent, false)?, self.copy_end(function, to, extent, true)?),
        };
        let [width, height, depth] = extent;
        let arguments = &mut draft.arguments;
        arguments.set_each(&["bytes", "width", "WidthInBytes"], width).set_each(&["height", "Height"], height);
        arguments.set_each(&["depth", "Depth"], depth).set("kind", self.direction(from.cell.place, to.cell.place));
        from.set(arguments, SOURCE);
        to.set(arguments, DESTINATION);
        arguments.set_each(&["src_pitch", "srcPitch"], from.pitch).set_each(&["dst_pitch", "dstPitch"], to.pitch);
        let origins = ["srcXInBytes", "srcY", "srcZ", "dstXInBytes", "dstY", "dstZ"].into_iter();
        origins.zip(from.origin.into_iter().chain(to.origin)).for_each(|(name, at)| _ = arguments.set(name, at));
        // A kernel could not reach any other.
        draft.output = (to.home == Home::Near).then_some(to.cell);
        Some(())
    }

    fn symbol_copy(&mut self, draft: &mut Draft, input: Option<Cell>) -> Option<()> {
        let (size, [place, _]) = (self.size().min(17), self.places(draft.function));
        let (symbol, offset, size, kind) = if draft.function.has_parameter("src") {
            let from = input.filter(|it| it.size <= 17).or_else(|| self.source_cell(place, size, 1))?;
            let to = draft.output.insert(self.cells.symbols.as_mut()?.carve(from.size, 1));
            draft.arguments.set("src", from.at);
            (Symbol::Global, to.at.offset, from.size, self.direction(from.place, Place::Device))
        } else {
            draft.arguments.set("dst", draft.output.insert(self.fresh_cell(place, size, 1)?).at.clone());
            (Symbol::Constant, self.random.usize(..=Symbol::BYTES - size), size, self.direction(Place::Device, place))
        };
        draft.arguments.set("symbol", given(Given::Symbol(symbol))).set("offset", offset);
        draft.arguments.set("bytes", size).set("kind", kind);
        Some(())
    }

    fn direction(&mut self, from: Place, to: Place) -> Value {
        let is_default = if self.keeps_its_habit() { self.habit.has_no_direction } else { self.one_in(3) };
        let exact = u32::from(to == Place::Device) + 2 * u32::from(from == Place::Device);
        named(MemcpyKind::CONSTANTS, if is_default { MemcpyKind::Default.0 } else { exact })
    }

    fn keeps_its_habit(&mut self) -> bool {
        (self.has(Feature::Setter) || self.has(Feature::WholeGraph)) && !self.one_in(8)
    }
}

impl End {
    fn set(&self, arguments: &mut Arguments, [plain, boxed, origin, kind, host, device, rows, array, owner]: Names) {
        let Cell { at, place, .. } = &self.cell;
        arguments.set(origin, xyz(self.origin)).set(rows, self.rows);
        arguments.set(owner, given(if self.home == Home::Peer { Given::Peer } else { Given::Device }));
        if let Home::Array(handle) = &self.home {
            arguments.set_each(&[plain, array], handle.clone()).set(kind, constant("hipMemoryTypeArray"));
            return;
        }
        let (driver, name) =
            if *place == Place::Device { (device, "hipMemoryTypeDevice") } else { (host, "hipMemoryTypeHost") };
        arguments.set_each(&[plain, driver], at.clone()).set(boxed, pitched(at, self.pitch, self.rows));
        arguments.set(kind, constant(name));
    }
}
