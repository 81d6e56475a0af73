//! What each parameter and field is, for code that treats them all alike.

#[derive(Clone, Copy)]
pub struct Layout {
    pub size: usize,
    /// Empty for a pointer or an array.
    pub c_name: &'static str,
    pub form: Form,
}

/// Constants by their C names.
pub type Constants = &'static [(&'static str, u32)];

#[derive(Clone, Copy)]
pub enum Form {
    Number(Number),
    Enum(Constants),
    /// With the name of its type.
    Handle(&'static str),
    Pointer {
        writable: bool,
        to: fn() -> Layout,
    },
    Struct(&'static str, fn() -> &'static [Field]),
    Array(fn() -> Layout),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Number {
    Unsigned,
    Signed,
    Float,
}

/// A function's parameter, or a struct's field.
#[derive(Clone, Copy)]
pub struct Field {
    pub name: &'static str,
    /// Zero for a parameter.
    pub offset: usize,
    pub layout: Layout,
    pub meaning: Meaning,
    /// The function reads what it points to, as well as writing there.
    pub is_in_out: bool,
    /// The function writes a new object there, and not one that the caller could know.
    pub is_made: bool,
    /// The function writes this field of a struct whose other fields it reads.
    pub is_result: bool,
    is_optional: bool,
}

/// What a type leaves unsaid. Each name is that of a neighbour: a parameter of the function, or a field of the struct.
#[derive(Clone, Copy)]
pub enum Meaning {
    Plain,
    /// It points to as many elements as the neighbour says. An output's come in any order.
    List(&'static str),
    /// It points to a C string.
    Text,
    /// It points to the address of each argument of the neighbour, which is a kernel.
    Arguments(&'static str),
    /// The same arguments in one block, in AMD's `extra` list.
    Extra(&'static str),
    /// It points to one kernel argument, of as many bytes as the neighbour says.
    Argument(&'static str),
    /// It points to compiled kernels.
    Image,
    /// The number of a device.
    Device,
    /// It stands for a variable on the device.
    Symbol,
    /// How many there are along a dimension that may be unused, and is then 1.
    Factor,
    /// It has no meaning yet.
    Reserved,
    /// A number whose usual values have names.
    Named(Constants),
    /// The neighbour's value picks the member.
    Union(&'static str, &'static [(u32, Field)]),
    /// An output for which right runtimes give different values.
    Unspecified,
}

impl Layout {
    pub const fn of<T>(c_name: &'static str, form: Form) -> Self {
        Self { size: size_of::<T>(), c_name, form }
    }

    /// Whether it is a pointer or a handle, and so can be null.
    pub const fn is_pointer(self) -> bool {
        matches!(self.form, Form::Handle(_) | Form::Pointer { .. })
    }

    /// Whether both are of one type.
    pub fn is(self, other: Self) -> bool {
        match (self.form, other.form) {
            (Form::Pointer { writable, to }, Form::Pointer { writable: also_writable, to: other }) => {
                writable == also_writable && to().is(other())
            }
            (Form::Array(element), Form::Array(of_other)) => self.size == other.size && element().is(of_other()),
            (Form::Handle(name), Form::Handle(other)) => name == other,
            _ => !self.c_name.is_empty() && self.c_name == other.c_name,
        }
    }

    /// What it points to, or itself if it is no pointer.
    pub fn target(self) -> Self {
        if let Form::Pointer { to, .. } = self.form { to() } else { self }
    }
}

/// Defines the methods by which a declaration gives a field its meaning.
macro_rules! meanings {
    ($($method:ident = $meaning:ident$(($($detail:ident: $type:ty),+))?;)*) => {$(
        pub const fn $method(self $($(, $detail: $type)+)?) -> Self {
            Self { meaning: Meaning::$meaning$(($($detail),+))?, ..self }
        }
    )*};
}

impl Field {
    pub const fn new(name: &'static str, offset: usize, layout: Layout) -> Self {
        // A field that is named like a keyword is declared as `r#type`.
        let name = if let [b'r', b'#', ..] = name.as_bytes() { name.split_at(2).1 } else { name };
        Self {
            name,
            offset,
            layout,
            meaning: Meaning::Plain,
            is_in_out: false,
            is_made: false,
            is_result: false,
            is_optional: false,
        }
    }

    meanings! {
        list = List(length: &'static str);
        text = Text;
        arguments = Arguments(kernel: &'static str);
        extra = Extra(kernel: &'static str);
        argument = Argument(size: &'static str);
        image = Image;
        device = Device;
        symbol = Symbol;
        factor = Factor;
        reserved = Reserved;
        named = Named(constants: Constants);
        union = Union(tag: &'static str, members: &'static [(u32, Field)]);
        unspecified = Unspecified;
    }

    pub const fn in_out(self) -> Self {
        Self { is_in_out: true, ..self }
    }

    pub const fn made(self) -> Self {
        Self { is_made: true, ..self }
    }

    pub const fn result(self) -> Self {
        Self { is_result: true, ..self }
    }

    pub const fn optional(self) -> Self {
        Self { is_optional: true, ..self }
    }

    /// Whether null is valid there, whatever the other arguments are. A null stream is the default one.
    pub fn may_be_null(&self) -> bool {
        self.is_optional || matches!(self.layout.form, Form::Handle("Stream"))
    }

    /// Whether it gives the length of a list among its `neighbours`.
    pub fn is_length(&self, neighbours: &[Field]) -> bool {
        neighbours.iter().any(|it| matches!(it.meaning, Meaning::List(length) if length == self.name))
    }

    /// Whether the function writes through it.
    pub const fn is_output(&self) -> bool {
        matches!(self.layout.form, Form::Pointer { writable: true, .. })
    }

    /// The names of its values, if they have any.
    pub const fn constants(&self) -> Constants {
        match (self.layout.form, self.meaning) {
            (Form::Handle(kind), _) if matches!(kind.as_bytes(), b"Stream") => super::flags::STREAMS,
            (Form::Enum(constants), _) | (_, Meaning::Named(constants)) => constants,
            _ => &[],
        }
    }

    /// The same field, as what it points to or as one of its elements.
    pub const fn with_layout(self, layout: Layout) -> Self {
        Self { layout, ..self }
    }

    /// The members of a union, or else the field itself.
    pub fn variants(&self) -> Vec<Field> {
        let Meaning::Union(_, members) = self.meaning else { return vec![*self] };
        members.iter().map(|&(_, member)| Field { offset: self.offset, ..member }).collect()
    }
}
