//! What a C type is made of, for code that treats every parameter and field alike.

#[derive(Clone, Copy)]
pub struct Layout {
    pub size: usize,
    pub form: Form,
}

#[derive(Clone, Copy)]
pub enum Form {
    Number,
    Enum,
    /// With the name of its type.
    Handle(&'static str),
    Pointer {
        writable: bool,
        to: fn() -> Layout,
    },
    Struct(&'static str, fn() -> Vec<Field>),
    /// An array, which may stand for a union.
    Opaque,
}

pub struct Field {
    pub name: &'static str,
    pub offset: usize,
    pub layout: Layout,
}

impl Layout {
    pub const fn of<T>(form: Form) -> Self {
        Self { size: size_of::<T>(), form }
    }

    /// Whether it is a pointer or a handle, and so can be null.
    pub const fn is_pointer(self) -> bool {
        matches!(self.form, Form::Handle(_) | Form::Pointer { .. })
    }
}
