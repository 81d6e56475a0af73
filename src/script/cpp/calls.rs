//! Prints a call, with the variables that its arguments need and the checks of its outputs.

use itertools::Itertools;

use super::writer::{Variable, Writer};
use crate::hip::Error;
use crate::hip::layout::{Field, Form, Layout, Meaning};
use crate::script::encode::alignment_of;
use crate::script::{Call, Code, Fields, Value, Word};

fn c_type(layout: Layout) -> String {
    match layout.form {
        Form::Pointer { writable, to } => format!("{}{}*", if writable { "" } else { "const " }, c_type(to())),
        _ => layout.c_name.into(),
    }
}

/// An address is a `char*`, so that an offset can be added to it.
fn variable_type(layout: Layout) -> String {
    if let Form::Handle("Ptr") = layout.form { "char*".into() } else { c_type(layout) }
}

fn text_literal(text: &str) -> String {
    let escaped = |byte: u8| match byte {
        b' '..=b'~' if !b"\"\\?".contains(&byte) => char::from(byte).to_string(),
        _ => format!("\\{byte:03o}"),
    };
    format!("\"{}\"", text.bytes().map(escaped).join(""))
}

/// Unlike a known handle, which may be anywhere in its list.
fn has_its_place(element: &Value) -> bool {
    matches!(element, Value::Word(Word::New(_)) | Value::Fields(_))
}

fn is_checked(output: &Value) -> bool {
    let mut is_checked = false;
    output.clone().each_part(&mut |part| is_checked |= part.new_name().is_none());
    is_checked
}

impl Writer {
    /// A new name counts as a check only in the call that ends the script.
    pub fn call(&mut self, call: &Call, is_last: bool) {
        let (mut arguments, mut outputs) = (Vec::new(), Vec::new());
        self.arrays.clear();
        for field in call.function.parameters() {
            let value = call.arguments.get(field.name).unwrap_or(&Value::Null);
            if !field.is_output() || *value == Value::Null {
                arguments.push(self.argument(call, field, value));
                continue;
            }
            let wanted = call.outputs.get(field.name);
            let (argument, variable) = self.room(call, field, value, wanted);
            arguments.push(argument);
            outputs.extend(wanted.map(|wanted| (field.with_layout(field.layout.target()), variable, wanted)));
        }
        let text = format!("{}({})", call.function, arguments.join(", "));
        self.line(&match call.code {
            Code::Is(Error::Success) => format!("CHECK({text});"),
            Code::Is(Error(number)) if Error(number).name().is_none() => format!("EXPECT_CODE({number}, {text});"),
            Code::Is(_) => format!("EXPECT_CODE({}, {text});", String::from(call.code)),
            Code::AnyError => format!("EXPECT_REFUSAL({text});"),
            Code::Any | Code::NoReturn => format!("(void){text};"),
        });
        // A count is checked before the list that it is the length of.
        for (field, variable, wanted) in outputs.iter().sorted_by_key(|(.., wanted)| matches!(wanted, Value::List(_))) {
            self.output(field, variable, wanted, is_last);
        }
        for array in std::mem::take(&mut self.arrays).iter().filter(|_| call.wipes) {
            self.line(&format!("for (auto& reused : {array}) reused = {{}};"));
        }
    }

    fn argument(&mut self, call: &Call, field: &Field, value: &Value) -> String {
        // A list of one handle is that variable, unless the call overwrites it.
        if let (Meaning::List(_), Value::List(values)) = (field.meaning, value)
            && let [Value::Word(Word::Known(only))] = &values[..]
            && self.variables.get(&only.name).is_some_and(|it| it.c_type == field.layout.target().c_name)
            && call.room_for(field) == 1
            && call.outputs.values().all(|output| output.new_name() != Some(&only.name))
        {
            return format!("&{only}");
        }
        self.expression(field, value, call.room_for(field))
    }

    /// Declares what an output goes to. Returns the argument, and the variable.
    fn room(&mut self, call: &Call, field: &Field, value: &Value, wanted: Option<&Value>) -> (String, String) {
        let target = field.layout.target();
        if let Some(name) = wanted.and_then(Value::new_name) {
            self.declare(name, Variable::of(&variable_type(target)), None);
            let cast = if variable_type(target) == c_type(target) { "" } else { "(void**)" };
            return (format!("{cast}&{name}"), name.to_string());
        }
        let (name, c_type) = (self.scratch(field.name), c_type(target));
        if matches!(field.meaning, Meaning::List(_)) && !matches!(target.form, Form::Pointer { .. }) {
            self.line(&format!("{c_type} {name}[{}] = {{}};", call.room_for(field)));
            return (name.clone(), name);
        }
        let start = match value {
            Value::Word(Word::Unwritten) if wanted.is_some_and(is_checked) => format!("unwritten<{c_type}>()"),
            Value::Word(Word::Unwritten) => "{}".into(),
            _ => self.expression(&field.with_layout(target), value, 1),
        };
        self.line(&format!("{c_type} {name} = {start};"));
        (format!("&{name}"), name)
    }

    /// Gives the new names their values, and checks the rest.
    fn output(&mut self, field: &Field, place: &str, wanted: &Value, is_last: bool) {
        let element = Field::new("", 0, field.layout.target());
        match (wanted, field.layout.form) {
            (Value::Word(Word::New(name)), _) => {
                let c_type = variable_type(field.layout);
                if name.as_str() != place {
                    let cast = if c_type == field.layout.c_name { String::new() } else { format!("({c_type})") };
                    self.declare(name, Variable::of(&c_type), Some(&format!("{cast}{place}")));
                }
                if is_last {
                    self.line(&format!("EXPECT({name} != nullptr);"));
                }
            }
            (Value::Fields(values), Form::Struct(_, fields)) => {
                for member in fields().iter().flat_map(Field::variants) {
                    let Some(wanted) = values.get(member.name) else { continue };
                    self.output(&member, &format!("{place}.{}", member.name), wanted, is_last);
                }
            }
            (Value::List(values), _) if values.iter().any(has_its_place) => {
                for (index, value) in values.iter().enumerate().filter(|(_, value)| has_its_place(value)) {
                    self.output(&element, &format!("{place}[{index}]"), value, is_last);
                }
            }
            (Value::List(values), _) if !values.is_empty() => {
                let values = self.elements(&element, values);
                self.line(&format!("EXPECT(holds_only({place}, {{{values}}}));"));
            }
            (Value::List(_) | Value::Word(Word::Unwritten), _) => {}
            _ => {
                let wanted = self.expression(field, wanted, 1);
                self.line(&format!("EXPECT_EQ({place}, {wanted});"));
            }
        }
    }

    /// `room` is the least number of elements that a list must have.
    fn expression(&mut self, field: &Field, value: &Value, room: usize) -> String {
        let c_name = field.layout.c_name;
        match (field.layout.form, value) {
            (Form::Struct(..) | Form::Array(_), Value::Null) => "{}".into(),
            (Form::Handle(_) | Form::Pointer { .. }, Value::Null) => "nullptr".into(),
            (Form::Struct(name, fields), Value::Fields(values)) => self.initializer(name, fields(), values),
            (Form::Array(element), Value::List(values)) => {
                format!("{{{}}}", self.elements(&Field::new("", 0, element()), values))
            }
            (_, Value::Text { text }) => text_literal(text),
            (Form::Pointer { .. }, _) => self.pointer(field, value, room),
            _ if let Meaning::Argument(_) = field.meaning => self.kernel_argument(value),
            (_, Value::Word(Word::Known(address))) => self.address(address, c_name),
            (_, Value::Word(Word::Constant(name))) => name.to_string(),
            (Form::Number(_), _) => number_literal(value),
            _ => format!("({c_name}){}", number_literal(value)),
        }
    }

    fn elements(&mut self, element: &Field, values: &[Value]) -> String {
        values.iter().map(|value| self.expression(element, value, 1)).join(", ")
    }

    fn initializer(&mut self, name: &str, fields: &[Field], values: &Fields) -> String {
        // These are short, and C++ gives `dim3` a constructor.
        if ["Dim3", "Pos", "Extent", "PitchedPtr"].contains(&name) {
            let mut parts = fields.iter().map(|it| self.expression(it, values.get(it.name).unwrap_or(&Value::Null), 1));
            return format!("{{{}}}", parts.join(", "));
        }
        let member = |member: Field| {
            let zeros = matches!(member.layout.form, Form::Struct("Dim3", _)).then(|| Value::Fields(Fields::default()));
            let value = self.expression(&member, values.get(member.name).or(zeros.as_ref())?, 1);
            Some(match member.name.split_once('.') {
                Some((outer, inner)) => format!(".{outer} = {{.{inner} = {value}}}"),
                None => format!(".{} = {value}", member.name),
            })
        };
        format!("{{{}}}", fields.iter().flat_map(Field::variants).filter_map(member).join(", "))
    }

    /// Declares what an input points to.
    fn pointer(&mut self, field: &Field, value: &Value, room: usize) -> String {
        let (name, target) = (self.scratch(field.name), field.layout.target());
        let (c_type, values) = (c_type(target), if let Value::List(values) = value { &values[..] } else { &[] });
        let length = if values.len() >= room { String::new() } else { room.to_string() };
        let elements = match field.meaning {
            Meaning::Arguments(_) => values.iter().map(|value| self.kernel_argument(value)).join(", "),
            Meaning::Extra(_) => self.packed(values),
            Meaning::List(_) => self.elements(&Field::new("", 0, target), values),
            _ => {
                let value = self.expression(&field.with_layout(target), value, 1);
                self.line(&format!("{c_type} {name} = {value};"));
                return format!("&{name}");
            }
        };
        self.line(&format!("{c_type} {name}[{length}] = {{{elements}}};"));
        self.arrays.push(name.clone());
        name
    }

    /// A kernel argument's type, what follows its name in a declaration, and its value.
    fn typed(&self, value: &Value) -> (String, String, String) {
        match value {
            Value::Null => ("char*".into(), String::new(), "(char*)nullptr".into()),
            Value::Word(Word::Known(address)) => ("char*".into(), String::new(), self.address(address, "char*")),
            Value::Float(_) => ("float".into(), String::new(), number_literal(value)),
            Value::List(bytes) => {
                ("unsigned char".into(), format!("[{}]", bytes.len()), format!("{{{}}}", bytes.iter().join(", ")))
            }
            _ => ("unsigned".into(), String::new(), format!("{}u", value.number().unwrap_or(0) as u32)),
        }
    }

    fn kernel_argument(&self, value: &Value) -> String {
        let (c_type, length, value) = self.typed(value);
        if length.is_empty() { format!("new auto({value})") } else { format!("new {c_type}{length}{value}") }
    }

    /// Declares a block of kernel arguments, and gives the elements of AMD's `extra` list for it.
    fn packed(&mut self, values: &[Value]) -> String {
        let member = |(index, value): (usize, &Value)| {
            let (c_type, length, literal) = self.typed(value);
            let aligned = if let Value::List(bytes) = value {
                format!("alignas({}) ", alignment_of(bytes.len()))
            } else {
                String::new()
            };
            format!("{aligned}{c_type} a{index}{length} = {literal};")
        };
        let members = values.iter().enumerate().map(member).join(" ");
        let block = self.scratch("block");
        self.line(&format!("struct {{ {members} }} {block};"));
        format!(
            "HIP_LAUNCH_PARAM_BUFFER_POINTER, &{block}, HIP_LAUNCH_PARAM_BUFFER_SIZE, new auto(sizeof {block}), \
             HIP_LAUNCH_PARAM_END"
        )
    }
}

fn number_literal(value: &Value) -> String {
    match *value {
        Value::Float(number) if number.is_finite() => format!("{value}f"),
        Value::Float(number) => format!("__builtin_bit_cast(float, {:#x}u)", (number as f32).to_bits()),
        Value::Unsigned(number) if number > i32::MAX as u64 => format!("{number:#x}"),
        Value::Unsigned(_) | Value::Signed(_) => value.to_string(),
        _ => "0".into(),
    }
}
