//! Tells the tap what to copy of each call, by the function table. It never follows an address of memory that work uses,
//! a kernel's arguments or a text.

use super::forms::{CallForm, Forms, Source};
use super::wire::{Fetch, Place, Plan};
use crate::hip::Plain;
use crate::hip::layout::{Field, Form, Meaning};

/// The fields around a pointer, with where each lies.
type Scope = [(Field, Place)];

impl Forms {
    pub fn plan(&self) -> String {
        self.by_name.iter().map(|(name, form)| form.plan().line(name)).collect()
    }
}

impl CallForm {
    fn plan(&self) -> Plan {
        let placed = self.parameters.iter().zip(&self.sources).filter_map(|(field, source)| match *source {
            Source::At(offset) => Some((*field, Place { block: 0, offset, width: field.layout.size })),
            Source::Fixed(_) => None,
        });
        let scope: Vec<(Field, Place)> = placed.collect();
        let fetches = |is_wanted: fn(&Field) -> bool| {
            let mut fetches = Vec::new();
            follow(&scope, &is_wanted, Fetch::default(), &mut fetches);
            fetches
        };
        Plan {
            frame_size: self.frame_size,
            before: fetches(|field| !field.is_output() || field.is_in_out),
            after: fetches(|field| field.is_output() && !field.layout.target().is(i8::LAYOUT)),
        }
    }
}

/// `condition` has the tag of the union that these fields lie in.
fn follow(scope: &Scope, is_wanted: &dyn Fn(&Field) -> bool, condition: Fetch, fetches: &mut Vec<Fetch>) {
    let mut scope = scope.to_vec();
    // A count may have to be fetched before its list.
    scope.sort_by_key(|(field, _)| matches!(field.meaning, Meaning::List(_)));
    for index in 0..scope.len() {
        let (field, place) = scope[index];
        let neighbour = |name: &str| scope.iter().find(|(it, _)| it.name == name).map(|&(_, place)| place);
        let mut fetch = |pointer: Place, size: usize, count: Place| {
            fetches.push(Fetch { pointer, size, count, ..condition });
            Place { block: fetches.len(), offset: 0, width: size }
        };
        match (field.layout.form, field.meaning) {
            _ if !is_wanted(&field) => {}
            (_, Meaning::Arguments(_) | Meaning::Extra(_) | Meaning::Text) => {}
            (_, Meaning::Union(tag, members)) => {
                for (&(value, member), tag) in members.iter().zip(neighbour(tag).into_iter().cycle()) {
                    let condition = Fetch { tag, tag_value: value as usize, ..condition };
                    follow(&[(member, place)], &|_| true, condition, fetches);
                }
            }
            (Form::Pointer { to, .. }, Meaning::List(length)) => {
                let Some(count) = neighbour(length) else { continue };
                let is_lent = matches!(to().form, Form::Pointer { .. });
                let list = if is_lent { fetch(place, to().size, Place::default()) } else { place };
                fetch(list, to().target().size, count);
            }
            (Form::Pointer { to, .. }, _) => {
                scope[index].1 = fetch(place, to().size, Place::default());
                follow(&[(field.with_layout(to()), scope[index].1)], &|_| true, condition, fetches);
            }
            (Form::Struct(_, members), _) => {
                let at = |it: &Field| (*it, Place { offset: place.offset + it.offset, width: it.layout.size, ..place });
                follow(&members().iter().map(at).collect::<Vec<_>>(), &|_| true, condition, fetches);
            }
            _ => {}
        }
    }
}
