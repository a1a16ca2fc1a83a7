//! A parameter is declared once, in [`params!`]. Its widget, `--set`, presets, `list` and the docs derive from that.

mod camera_text;
mod compared;
mod field;
pub mod history;
pub mod key;
pub mod limits;
pub mod migration;
pub mod path_text;
pub mod preset;
pub mod preset_file;
pub mod reader;
mod schema;
#[cfg(test)]
mod tests;
pub mod toml_file;
mod value;
pub mod writer;

pub use camera_text::{camera_text, parse_camera};
pub use compared::{Compared, Side};
pub use field::Field;
pub use schema::{Schema, Settings, unknown};
pub use value::{Kind, Value, widened};

#[derive(Clone, Debug)]
pub struct Info {
    /// `group.name`, as `--set` and presets spell it.
    pub key: &'static str,
    pub label: &'static str,
    pub unit: &'static str,
    pub help: &'static str,
    pub kind: Kind,
}

/// A plain struct of parameters.
pub trait Params: Clone + Default + Send + 'static {
    /// Shows `visitor` every field's description and value. A value that it changes is stored.
    fn visit(&mut self, visitor: &mut dyn FnMut(Info, &mut Value));

    fn from_settings(settings: &Settings) -> Self {
        let mut params = Self::default();
        params.visit(&mut |info, value| {
            if let Some(set) = settings.get(info.key) {
                value.clone_from(set);
            }
        });
        params
    }

    fn to_settings(&self) -> Settings {
        let mut settings = Settings::new();
        self.clone().visit(&mut |info, value| drop(settings.insert(info.key, value.clone())));
        settings
    }
}

/// Declares a struct of parameters. A field's doc comment is its help, and its line reads
///
/// ```text
/// name: type = default => "group.key", "Label", limits, "unit";
/// ```
///
/// `f32`, `u32` and `Option<f32>` (where `None` is `auto`) have a range as limits, and a `PathBuf` has its file
/// extensions (`&["obj"]`; empty means no file). `bool`, a [`choice!`], `Option<Camera>` and `Vec3` (a linear colour, 0
/// to 1) have none. `with { field: Type }` nests other structs.
macro_rules! params {
    (
        $(#[$meta:meta])* $visibility:vis struct $name:ident {
            $($(#[doc = $help:literal])+
            $field:ident: $kind:ty = $default:expr
                => $key:literal, $label:literal $(, $limits:expr $(, $unit:literal)?)?;)*
        }
        $(with { $($part:ident: $part_kind:ty),* $(,)? })?
    ) => {
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq)]
        $visibility struct $name {
            $($(#[doc = $help])+ pub $field: $kind,)*
            $($(pub $part: $part_kind,)*)?
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($field: $default,)* $($($part: Default::default(),)*)? }
            }
        }

        impl $crate::params::Params for $name {
            fn visit(&mut self, visitor: &mut dyn FnMut($crate::params::Info, &mut $crate::params::Value)) {
                $($crate::params::Field::visit(
                    &mut self.$field,
                    [$key, $label, concat!($($($unit)?)?), concat!($($help),+)],
                    { $($limits)? },
                    visitor,
                );)*
                $($($crate::params::Params::visit(&mut self.$part, visitor);)*)?
            }
        }
    };
}

/// Declares an enum that can be a parameter: `choice! { pub enum Fabric { Silk => "silk", Denim => "denim" } }`.
macro_rules! choice {
    (
        $(#[$meta:meta])* $visibility:vis enum $name:ident {
            $($(#[$doc:meta])* $variant:ident => $text:literal),+ $(,)?
        }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        $visibility enum $name {
            $($(#[$doc])* $variant),+
        }

        impl $name {
            pub const ALL: &[Self] = &[$(Self::$variant),+];

            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $text),+
                }
            }
        }

        impl $crate::params::Field for $name {
            type Limits = ();

            fn kind((): ()) -> $crate::params::Kind {
                $crate::params::Kind::Choice(&[$($text),+])
            }

            fn to_value(&self) -> $crate::params::Value {
                $crate::params::Value::Choice(self.name())
            }

            fn from_value(value: &$crate::params::Value) -> Option<Self> {
                Self::ALL.iter().copied().find(|choice| choice.to_value() == *value)
            }
        }
    };
}

pub(crate) use {choice, params};
