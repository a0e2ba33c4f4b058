//! Declares a struct and its reader together, so that each field is written once.

/// Declares structs that are each read from one TOML table, by `Struct::read`.
///
/// After a field's `=` comes the method of [`TableReader`](super::TableReader) that reads it.
/// The field's comment describes its key in the schema, so write it for whoever edits the file.
/// Fields are read from the top, which is the order in which a message lists the known keys.
/// `struct Name in KIND` is a whole file of that kind.
macro_rules! toml_tables {
    ($(
        $(#[$about:meta])*
        $visibility:vis struct $name:ident $(in $kind:path)? {$(
            $(#[doc = $field_about:literal])*
            $field_visibility:vis $field:ident: $type:ty = $($method:ident $arguments:tt).+,
        )*}
    )*) => {$(
        $(#[$about])*
        $visibility struct $name {
            $($(#[doc = $field_about])* $field_visibility $field: $type,)*
        }

        impl $name {
            pub(crate) fn read(table: &mut $crate::TableReader<'_>) -> Self {
                Self { $($field: table.about(concat!($($field_about),*))$(.$method $arguments)+,)* }
            }
        }

        $(impl $crate::Definition for $name {
            const KIND: $crate::ContentKind = $kind;

            fn read(table: &mut $crate::TableReader<'_>) -> Self {
                Self::read(table)
            }
        })?
    )*};
}

pub(crate) use toml_tables;
