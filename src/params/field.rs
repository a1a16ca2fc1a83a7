//! The Rust types that a parameter can have.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use super::{Info, Kind, Value, camera_text, parse_camera};
use crate::geometry::camera::Camera;
use crate::geometry::math::Vec3;

pub trait Field: Sized {
    type Limits;

    fn kind(limits: Self::Limits) -> Kind;
    fn to_value(&self) -> Value;
    fn from_value(value: &Value) -> Option<Self>;

    fn visit(&mut self, texts: [&'static str; 4], limits: Self::Limits, visitor: &mut dyn FnMut(Info, &mut Value)) {
        let [key, label, unit, help] = texts;
        let mut value = self.to_value();
        visitor(Info { key, label, unit, help: help.trim(), kind: Self::kind(limits) }, &mut value);
        if let Some(changed) = Self::from_value(&value) {
            *self = changed;
        }
    }
}

macro_rules! field {
    ($kind:ty, $variant:ident, |$limits:tt: $limits_kind:ty| $describe:expr) => {
        impl Field for $kind {
            type Limits = $limits_kind;

            fn kind($limits: Self::Limits) -> Kind {
                $describe
            }

            fn to_value(&self) -> Value {
                Value::$variant(self.to_owned())
            }

            fn from_value(value: &Value) -> Option<Self> {
                if let Value::$variant(inner) = value { Some(inner.to_owned()) } else { None }
            }
        }
    };
}

field!(bool, Bool, |_: ()| Kind::Bool);
field!(u32, Int, |range: RangeInclusive<u32>| Kind::Int(range));
field!(f32, Float, |range: RangeInclusive<f32>| Kind::Float(range));
field!(Vec3, Color, |_: ()| Kind::Color);
field!(PathBuf, Path, |extensions: &'static [&'static str]| Kind::Path(extensions));
field!(String, Text, |_: ()| Kind::Text);

impl Field for Option<f32> {
    type Limits = RangeInclusive<f32>;

    fn kind(range: Self::Limits) -> Kind {
        Kind::FloatOrAuto(range)
    }

    fn to_value(&self) -> Value {
        self.map_or(Value::AUTO, Value::Float)
    }

    fn from_value(value: &Value) -> Option<Self> {
        Some(f32::from_value(value))
    }
}

impl Field for Option<Camera> {
    type Limits = ();

    fn kind((): ()) -> Kind {
        Kind::Camera
    }

    fn to_value(&self) -> Value {
        Value::Text(self.as_ref().map(camera_text).unwrap_or_default())
    }

    fn from_value(value: &Value) -> Option<Self> {
        match value {
            Value::Text(text) if text.is_empty() => Some(None),
            Value::Text(text) => parse_camera(text).ok().map(Some),
            _ => None,
        }
    }
}
