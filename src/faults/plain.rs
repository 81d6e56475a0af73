//! The faults that follow from a function's signature.

use super::Fault;
use crate::hip::interception::RawCall;
use crate::hip::layout::{Field, Form, Layout, Meaning};
use crate::hip::*;

/// A number or a handle within an argument, or within what an argument points to.
#[derive(Clone)]
struct Part {
    parameter: &'static str,
    path: String,
    offset: usize,
    layout: Layout,
    /// What it counts as when it is ignored.
    neutral: u64,
    is_shortened: bool,
    /// The function writes it, though it reads the rest of its struct.
    is_result: bool,
    /// For a member of a union: the tag, and the value that selects it.
    tag: Option<(Tag, u32)>,
}

#[derive(Clone, Copy)]
enum Tag {
    Parameter(&'static str),
    /// With its offset in the argument.
    Field(usize),
}

/// These lengths are perturbed upwards, like any number. They are mostly zero, from where there is no way down.
const USUALLY_EMPTY: [&str; 2] = ["log_size", "accessDescCount"];

fn is_shortened(field: &Field, neighbours: &[Field]) -> bool {
    field.is_length(neighbours) && !USUALLY_EMPTY.contains(&field.name)
}

/// Gives the wrong value for a part.
type Spoil = fn(&Part, u64) -> u64;

const IGNORE: Spoil = |part, _| part.neutral;
const PERTURB: Spoil = |part, value| match part.layout.form {
    Form::Enum(_) => value ^ 1,
    Form::Handle("Ptr") if value != 0 => value + 4,
    // The runtime would read past the caller's list.
    Form::Number(_) if part.is_shortened => value.saturating_sub(1),
    Form::Number(_) => value.wrapping_add(1) & u64::MAX >> (64 - 8 * part.layout.size),
    _ => 0,
};

pub fn faults(function: Function) -> Vec<Fault> {
    let on_refusal = |what: &str, replace: fn(Error) -> Error| {
        Fault::new(function, what, move |call| match call.forward() {
            Error::Success => (Error::Success, false),
            code => (replace(code), true),
        })
    };
    let mut faults = vec![
        Fault::new(function, "does_nothing", |_| (Error::Success, true)),
        on_refusal("accepts_what_was_refused", |_| Error::Success),
        on_refusal(
            "gives_another_error",
            |code| if code == Error::Unknown { Error::InvalidValue } else { Error::Unknown },
        ),
    ];
    for field @ &Field { name: parameter, layout, is_in_out, .. } in function.parameters() {
        let whole = |layout: Layout| Part {
            parameter,
            path: parameter.into(),
            offset: 0,
            layout,
            neutral: 0,
            is_shortened: is_shortened(field, function.parameters()),
            is_result: false,
            tag: None,
        };
        match layout.form {
            Form::Number(_) | Form::Enum(_) | Form::Handle("Ptr" | "Stream") => {
                faults.extend(on_input(function, whole(layout), None))
            }
            Form::Pointer { writable, to } => {
                let (target, is_struct) = (to(), matches!(to().form, Form::Struct(..)));
                for part in whole(target).split() {
                    if writable && (!is_struct || !is_in_out || part.is_result) {
                        faults.extend(on_output(function, part));
                    } else if is_struct && !part.is_result {
                        faults.extend(on_input(function, part, Some((target.size, writable))));
                    }
                }
            }
            _ => {}
        }
    }
    faults
}

impl Part {
    /// Down to numbers, handles and pointers. Reserved fields are left out, as they have no meaning to lose.
    fn split(self) -> Vec<Self> {
        let Form::Struct(_, fields) = self.layout.form else { return vec![self] };
        let inner = |field: Field, tag: Option<(Tag, u32)>| {
            // A member that is a struct of one field is declared by its path, and named by the start of that.
            let name = field.name.split_once('.').map_or(field.name, |(member, _)| member);
            let part = Self {
                parameter: self.parameter,
                path: format!("{}.{name}", self.path),
                offset: self.offset + field.offset,
                layout: field.layout,
                neutral: matches!(field.meaning, Meaning::Factor).into(),
                is_shortened: is_shortened(&field, fields()),
                is_result: field.is_result,
                tag,
            };
            part.split()
        };
        let of_field = |field: &Field| match field.meaning {
            Meaning::Union(name, members) => {
                let beside = fields().iter().find(|it| it.name == name);
                let tag = beside.map_or(Tag::Parameter(name), |it| Tag::Field(self.offset + it.offset));
                let tags = members.iter().map(|&(value, _)| Some((tag, value)));
                field.variants().into_iter().zip(tags).flat_map(|(member, tag)| inner(member, tag)).collect()
            }
            Meaning::Reserved => Vec::new(),
            _ => inner(*field, self.tag),
        };
        fields().iter().flat_map(of_field).collect()
    }

    /// Where it lies, unless the pointer to it is null or its union holds another member.
    ///
    /// # Safety
    /// The part belongs to a pointer parameter of the function that is called.
    unsafe fn place(&self, call: &RawCall) -> Option<*mut u8> {
        let start = Some(call.get::<Ptr>(self.parameter)).filter(|start| !start.is_null())?;
        let value_of = |tag: Tag| match tag {
            Tag::Parameter(name) => call.get(name),
            // SAFETY: the caller vouches for the struct, and it is not null.
            Tag::Field(offset) => unsafe { (start + offset).as_raw::<u32>().read() },
        };
        self.tag.is_none_or(|(tag, wanted)| wanted == value_of(tag)).then_some((start + self.offset).as_raw())
    }

    /// # Safety
    /// `place` lies in a variable of this part's type.
    unsafe fn read(&self, place: *mut u8) -> u64 {
        let mut bytes = [0; 8];
        // SAFETY: the caller vouches for the place, and a part takes at most eight bytes.
        unsafe { place.copy_to(bytes.as_mut_ptr(), self.layout.size) };
        u64::from_le_bytes(bytes)
    }

    /// Returns whether that has changed it.
    ///
    /// # Safety
    /// `place` lies in a writable variable of this part's type.
    unsafe fn write(&self, place: *mut u8, value: u64) -> bool {
        // SAFETY: as in `read`.
        unsafe {
            let before = self.read(place);
            place.copy_from(value.to_le_bytes().as_ptr(), self.layout.size);
            before != value
        }
    }
}

/// A handle has no wrong value but null, which is what ignoring it gives.
fn can_be_perturbed(part: &Part) -> bool {
    matches!(part.layout.form, Form::Number(_) | Form::Enum(_) | Form::Handle("Ptr"))
}

/// `within` is the size of the struct that holds the part, and whether the runtime may write to it.
fn on_input(function: Function, part: Part, within: Option<(usize, bool)>) -> Vec<Fault> {
    let fault = |(verb, spoil): (&str, Spoil)| {
        let part = part.clone();
        Fault::new(function, &format!("{verb}_{}", part.path), move |call| {
            let Some((size, writable)) = within else {
                let value = call.get(part.parameter);
                call.set(part.parameter, spoil(&part, value));
                return (call.forward(), spoil(&part, value) != value);
            };
            // SAFETY: the part comes from this function's signature. The copy holds the whole struct, and the caller's
            // is written to only if the runtime may do so.
            unsafe {
                let Some(place) = part.place(call) else { return (call.forward(), false) };
                let (original, value, mut copy) =
                    (call.get::<*mut u8>(part.parameter), part.read(place), vec![0u64; size.div_ceil(8)]);
                let copy: *mut u8 = copy.as_mut_ptr().cast();
                original.copy_to(copy, size);
                let has_changed = part.write(copy.add(part.offset), spoil(&part, value));
                call.set(part.parameter, copy);
                let code = call.forward();
                call.set(part.parameter, original);
                if writable {
                    part.write(copy.add(part.offset), value);
                    original.copy_from(copy, size);
                }
                (code, has_changed)
            }
        })
    };
    [("ignores", IGNORE)]
        .into_iter()
        .chain(can_be_perturbed(&part).then_some(("perturbs", PERTURB)))
        .map(fault)
        .collect()
}

fn on_output(function: Function, part: Part) -> Vec<Fault> {
    // `wrong` gets what the variable held before the call, and what it holds after.
    let fault = |what: String, wrong: fn(&Part, Error, u64, u64) -> u64| {
        let part = part.clone();
        // SAFETY: the part comes from this function's signature, where it is a result.
        Fault::new(function, &what, move |call| unsafe {
            let Some(place) = part.place(call) else { return (call.forward(), false) };
            let (before, code) = (part.read(place), call.forward());
            let value = wrong(&part, code, before, part.read(place));
            (code, value != part.read(place) && part.write(place, value))
        })
    };
    vec![
        fault(format!("leaves_{}_unwritten", part.path), |_, _, before, _| before),
        fault(format!("misreports_{}", part.path), |part, code, before, after| {
            let is_written = code == Error::Success || before != after;
            match PERTURB(part, after) {
                _ if !is_written => after,
                // It is a null pointer.
                wrong if wrong == after => 8,
                wrong => wrong,
            }
        }),
    ]
}
