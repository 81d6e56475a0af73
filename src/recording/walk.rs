//! Visits a call's values together with what the function table says of them.

use crate::hip::layout::{Field, Form};
use crate::script::{Fields, Value};

/// A call's arguments or outputs, or one struct among them.
pub struct Level<'a> {
    /// The parameter or the field that holds the struct. It is empty for the call itself.
    pub holder: &'static str,
    /// With every member of each union.
    pub fields: &'a [Field],
    pub values: &'a mut Fields,
}

/// Each comes before those within it.
pub fn each_level(fields: &[Field], values: &mut Fields, visit: &mut dyn FnMut(Level)) {
    descend(Level { holder: "", fields, values }, visit);
}

fn descend(Level { holder, fields, values }: Level, visit: &mut dyn FnMut(Level)) {
    visit(Level { holder, fields, values });
    for field in fields {
        let (Form::Struct(_, members), Some(value)) = (field.layout.target().form, values.get_mut(field.name)) else {
            continue;
        };
        let fields: Vec<Field> = members().iter().flat_map(Field::variants).collect();
        for value in if let Value::List(list) = value { &mut list[..] } else { std::slice::from_mut(value) } {
            if let Value::Fields(values) = value {
                descend(Level { holder: field.name, fields: &fields, values }, visit);
            }
        }
    }
}

impl Level<'_> {
    /// Visits each value that is no struct, and each such element of a list.
    pub fn each_value(&mut self, visit: &mut dyn FnMut(&Field, &mut Value)) {
        for field in self.fields.iter().filter(|field| !matches!(field.layout.target().form, Form::Struct(..))) {
            self.values.get_mut(field.name).into_iter().for_each(|value| value.each_part(&mut |it| visit(field, it)));
        }
    }

    /// The field that holds a kernel, and the one for the addresses of its arguments.
    pub fn kernel(&self) -> Option<(&'static str, &'static str)> {
        self.fields.iter().find_map(|field| match field.meaning {
            crate::hip::layout::Meaning::Arguments(kernel) => Some((kernel, field.name)),
            _ => None,
        })
    }
}
