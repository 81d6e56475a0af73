//! Macros that declare C types. In a test build each also describes itself to the ABI probe.

/// Tells the ABI probe what C calls each type.
macro_rules! c_names {
    ($($type:ty = $c_name:literal),*) => {$(
        #[cfg(test)]
        impl $crate::hip::abi::CType for $type {
            fn c_name() -> String {
                $c_name.into()
            }
        }
    )*};
}

/// Declares opaque pointers. They hold the address as a number, so that threads can share them.
macro_rules! c_handles {
    ($($(#[$doc:meta])* $name:ident = $c_name:literal;)*) => {$(
        $(#[$doc])*
        #[repr(transparent)]
        #[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(pub usize);

        impl $name {
            pub const NULL: Self = Self(0);

            pub fn is_null(self) -> bool {
                self == Self::NULL
            }
        }

        impl std::fmt::Debug for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                if self.is_null() { f.write_str("NULL") } else { write!(f, "{:#x}", self.0) }
            }
        }

        impl $crate::hip::Argument<$name> for $crate::hip::argument::Null {
            fn pass(self) -> $name {
                $name::NULL
            }
        }

        impl $crate::hip::Handle for $name {
            fn at(address: usize) -> Self {
                Self(address)
            }
        }

        // SAFETY: it wraps an integer.
        unsafe impl $crate::hip::Plain for $name {
            const LAYOUT: $crate::hip::layout::Layout =
                $crate::hip::layout::Layout::of::<Self>($c_name, $crate::hip::layout::Form::Handle(stringify!($name)));
        }

        c_names!($name = $c_name);
    )*};
}

/// Declares C enums as integers with named constants, since a runtime may return a value that we do not know.
/// A constant's C name is the prefix and its own name, unless one follows in parentheses.
macro_rules! c_enums {
    ($($(#[$doc:meta])* $name:ident = $c_name:literal, $prefix:literal {
        $($constant:ident $(($c_constant:literal))? = $value:literal,)*
    })*) => {$(
        $(#[$doc])*
        #[repr(transparent)]
        #[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[allow(dead_code, reason = "an enum is declared whole")]
        pub struct $name(pub u32);

        #[allow(dead_code, reason = "an enum is declared whole")]
        impl $name {
            $(pub const $constant: Self = Self($value);)*

            pub const CONSTANTS: $crate::hip::layout::Constants =
                &[$(([$($c_constant,)? concat!($prefix, stringify!($constant))][0], $value),)*];

            pub fn name(self) -> Option<&'static str> {
                match self.0 {
                    $($value => Some(stringify!($constant)),)*
                    _ => None,
                }
            }
        }

        impl std::fmt::Debug for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                match self.name() {
                    Some(name) => f.write_str(name),
                    None => write!(f, "{}({})", stringify!($name), self.0),
                }
            }
        }

        // SAFETY: it wraps an integer.
        unsafe impl $crate::hip::Plain for $name {
            const LAYOUT: $crate::hip::layout::Layout =
                $crate::hip::layout::Layout::of::<Self>($c_name, $crate::hip::layout::Form::Enum(Self::CONSTANTS));
        }

        c_names!($name = $c_name);

        #[cfg(test)]
        inventory::submit!($crate::hip::abi::Declaration {
            module: module_path!(),
            c_name: $c_name,
            size: 4,
            fields: &[],
            constants: $name::CONSTANTS,
        });
    )*};
}

/// Declares C structs. `Default` is all zeros. A field whose name starts with `_` stands for C fields that we skip.
macro_rules! c_structs {
    ($($(#[$doc:meta])* $name:ident = $c_name:literal {
        $($field:ident: $type:ty $(= $meaning:ident($($detail:expr),*))?,)*
    })*) => {$(
        $(#[$doc])*
        #[repr(C)]
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub struct $name {
            $(pub $field: $type,)*
        }

        // SAFETY: the bounds demand the same of every field.
        unsafe impl $crate::hip::Plain for $name where $($type: $crate::hip::Plain,)* {
            const LAYOUT: $crate::hip::layout::Layout = {
                use $crate::hip::layout::{Field, Form, Layout};
                Layout::of::<Self>($c_name, Form::Struct(stringify!($name), || const { &[$(
                    Field::new(stringify!($field), std::mem::offset_of!($name, $field), <$type as $crate::hip::Plain>::LAYOUT)
                        $(.$meaning($($detail),*))?
                ),*] }))
            };
        }

        impl Default for $name {
            fn default() -> Self {
                $crate::hip::Plain::filled(0)
            }
        }

        c_names!($name = $c_name);

        #[cfg(test)]
        inventory::submit!($crate::hip::abi::Declaration {
            module: module_path!(),
            c_name: $c_name,
            size: size_of::<$name>(),
            fields: &[$((stringify!($field), std::mem::offset_of!($name, $field), size_of::<$type>()),)*],
            constants: &[],
        });
    )*};
}
