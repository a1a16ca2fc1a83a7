//! A parameter's value and kind, and how they are read from text and written back.

use std::fmt;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};

use super::{camera_text, parse_camera, unknown};
use crate::geometry::math::{Vec3, srgb_decode};

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Bool(bool),
    Int(u32),
    Float(f32),
    Choice(&'static str),
    Color(Vec3),
    Path(PathBuf),
    Text(String),
}

#[derive(Clone, Debug)]
pub enum Kind {
    Bool,
    Int(RangeInclusive<u32>),
    Float(RangeInclusive<f32>),
    /// A number, or [`Value::AUTO`].
    FloatOrAuto(RangeInclusive<f32>),
    Choice(&'static [&'static str]),
    Color,
    /// With the file extensions that the picker and a drop accept.
    Path(&'static [&'static str]),
    Text,
    /// Its value is a text as `--camera` takes it, or an empty one.
    Camera,
}

impl Value {
    /// Leaves a number to the scene.
    pub const AUTO: Self = Self::Choice("auto");

    /// Whether it names a file. An empty path stands for none.
    pub fn is_file(&self) -> bool {
        matches!(self, Self::Path(path) if !path.as_os_str().is_empty())
    }
}

impl Kind {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Bool => "bool",
            Self::Int(_) => "int",
            Self::Float(_) | Self::FloatOrAuto(_) => "float",
            Self::Choice(_) => "choice",
            Self::Color => "color",
            Self::Path(_) => "path",
            Self::Text => "text",
            Self::Camera => "camera",
        }
    }

    /// Reads what [`Value`]'s `Display` writes, and what people type instead.
    pub fn parse(&self, text: &str) -> Result<Value> {
        let word = text.trim();
        match self {
            Self::Bool => match word.to_lowercase().as_str() {
                "true" | "on" | "yes" | "1" => Ok(Value::Bool(true)),
                "false" | "off" | "no" | "0" => Ok(Value::Bool(false)),
                _ => bail!("\"{word}\" is neither true nor false"),
            },
            Self::Int(range) => {
                let number: f64 = number_in(word, f64::from(*range.start())..=f64::from(*range.end()))?;
                ensure!(number.fract() == 0.0, "{word} is not a whole number");
                Ok(Value::Int(number as u32))
            }
            Self::FloatOrAuto(_) if word.eq_ignore_ascii_case("auto") => Ok(Value::AUTO),
            Self::Float(range) | Self::FloatOrAuto(range) => number_in(word, range.clone()).map(Value::Float),
            Self::Choice(choices) => {
                let found = choices.iter().find(|choice| choice.eq_ignore_ascii_case(word));
                found
                    .map(|choice| Value::Choice(choice))
                    .ok_or_else(|| unknown("choice", word, choices.iter().copied()))
            }
            Self::Color => parse_color(word).map(Value::Color),
            Self::Path(_) => Ok(Value::Path(text.into())),
            Self::Text => Ok(Value::Text(text.into())),
            Self::Camera if word.is_empty() => Ok(Value::Text(String::new())),
            Self::Camera => parse_camera(word).map(|camera| Value::Text(camera_text(&camera))),
        }
    }
}

fn number_in<T: std::str::FromStr + PartialOrd + fmt::Display>(word: &str, range: RangeInclusive<T>) -> Result<T> {
    let (min, max) = (range.start(), range.end());
    let number: T = word.parse().ok().with_context(|| format!("\"{word}\" is not a number from {min} to {max}"))?;
    ensure!(range.contains(&number), "{word} is outside the range {min} to {max}");
    Ok(number)
}

/// Linear `R,G,B`, or sRGB `#RRGGBB`.
fn parse_color(word: &str) -> Result<Vec3> {
    let hex = word.strip_prefix('#').filter(|digits| digits.len() == 6);
    if let Some(bits) = hex.and_then(|digits| u32::from_str_radix(digits, 16).ok()) {
        return Ok(Vec3::from_fn(|channel, _| srgb_decode((bits >> (16 - 8 * channel) & 255) as f32 / 255.0)));
    }
    let parts: Vec<&str> = word.trim_matches(['[', ']']).split(',').map(str::trim).collect();
    ensure!(parts.len() == 3, "\"{word}\" is not a colour; write R,G,B from 0 to 1, or #RRGGBB");
    Ok(Vec3::from_vec(parts.into_iter().map(|part| number_in(part, 0.0..=1.0)).collect::<Result<_>>()?))
}

impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Bool(on) => write!(out, "{on}"),
            Self::Int(number) => write!(out, "{number}"),
            Self::Float(number) => write!(out, "{number}"),
            Self::Choice(name) => write!(out, "{name}"),
            Self::Color(color) => write!(out, "{},{},{}", color.x, color.y, color.z),
            Self::Path(path) => write!(out, "{}", path.display()),
            Self::Text(text) => write!(out, "{text}"),
        }
    }
}

/// 0.03, and not the 0.029999999329447746 that a cast gives: for JSON and TOML.
pub fn widened(number: f32) -> f64 {
    number.to_string().parse().unwrap_or(number.into())
}
