//! Two values of one parameter, to be shown side by side.

use super::{Info, Kind, Value};

#[derive(Clone, Debug, PartialEq)]
pub struct Compared {
    pub key: &'static str,
    /// Left and right.
    pub values: [Value; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Left,
    Right,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Left, Self::Right];
}

impl Compared {
    /// Two values to begin with. `present` is on the right, and beside it `usual`, or else a clearly different one.
    pub fn suggested(info: &Info, usual: &Value, present: &Value) -> Self {
        let other = match (&info.kind, present) {
            (Kind::Bool, _) => return Self { key: info.key, values: [false, true].map(Value::Bool) },
            _ if usual != present => usual.clone(),
            // The low end is the cheap one: the high end of a count can stall a small machine.
            (Kind::Int(range), &Value::Int(number)) => {
                let (min, max) = (*range.start(), *range.end());
                Value::Int(if number > min { min } else { min + (max - min).div_ceil(2) })
            }
            (Kind::Float(range), &Value::Float(number)) => {
                let (min, max) = (*range.start(), *range.end());
                Value::Float(if number > min { min } else { min.midpoint(max) })
            }
            (Kind::FloatOrAuto(range), _) => Value::Float(*range.start()),
            (Kind::Choice(all), Value::Choice(name)) => {
                all.iter().rfind(|other| *other != name).map_or(present.clone(), |other| Value::Choice(other))
            }
            (Kind::Color, Value::Color(color)) => Value::Color(color.map(|channel| 1.0 - channel)),
            _ => present.clone(),
        };
        Self { key: info.key, values: [other, present.clone()] }
    }

    pub fn setting(&self, side: Side) -> (&'static str, Value) {
        (self.key, self.values[side as usize].clone())
    }
}
