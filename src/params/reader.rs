//! Cameras, settings and numbers from TOML.

use std::path::Path;

use anyhow::{Context, Result, bail};
use toml_edit::{Item, TableLike};

use super::limits::{DEFAULT_FOV_DEG, checked_camera};
use super::{Schema, Settings, Value, path_text, unknown, widened};
use crate::geometry::camera::Camera;
use crate::geometry::math::DVec3;

/// Reads the parts of a TOML document. Its errors name the line.
pub struct Reader<'a> {
    pub text: &'a str,
    pub schema: &'a Schema,
    /// What relative paths start from.
    pub folder: &'a Path,
    pub format: i64,
}

impl Reader<'_> {
    pub fn camera(&self, table: &dyn TableLike) -> Result<Camera> {
        let point = |key: &str| self.field(table, key, point)?.with_context(|| format!("the camera has no {key}"));
        let fov_deg = self.field(table, "fov", number)?.unwrap_or(DEFAULT_FOV_DEG);
        let roll_deg = self.field(table, "roll", number)?.unwrap_or(0.0);
        self.at(table, "eye", checked_camera(point("eye")?, point("target")?, fov_deg, roll_deg))
    }

    /// Keys may be quoted whole (`"water.level"`), dotted, or in a table for their group.
    pub fn settings(&self, table: &dyn TableLike, prefix: &str) -> Result<Settings> {
        let mut settings = Settings::new();
        for (name, item) in table.iter() {
            let key = format!("{prefix}{name}");
            if let Some(group) = item.as_table_like() {
                settings.extend(self.settings(group, &format!("{key}."))?);
                continue;
            }
            let value = item.as_value().context("expected a value").and_then(|value| self.value(&key, value));
            let (key, value) = self.at(table, name, value)?;
            settings.insert(key, value);
        }
        Ok(settings)
    }

    pub fn value(&self, key: &str, value: &toml_edit::Value) -> Result<(&'static str, Value)> {
        Ok(match self.schema.parse(key, &as_text(value)?)? {
            (key, Value::Path(text)) => {
                (key, Value::Path(path_text::read(&text.to_string_lossy(), self.folder, self.format >= 2)?))
            }
            other => other,
        })
    }

    pub fn field<T>(&self, table: &dyn TableLike, key: &str, read: impl Fn(&Item) -> Result<T>) -> Result<Option<T>> {
        table.get(key).map(|item| self.at(table, key, read(item).context(key.to_owned()))).transpose()
    }

    pub fn allow_only(&self, table: &dyn TableLike, keys: &[&str]) -> Result<()> {
        let Some((stray, _)) = table.iter().find(|(key, _)| !keys.contains(key)) else { return Ok(()) };
        let is_group = self.schema.keys().any(|key| key.split('.').next() == stray.split('.').next());
        let error = if is_group && keys.contains(&"format") {
            anyhow::anyhow!("parameters such as \"{stray}\" belong under a line [set]")
        } else if is_group && keys.contains(&"set") {
            anyhow::anyhow!("parameters such as \"{stray}\" belong in set = {{ \"KEY\" = VALUE }}")
        } else {
            unknown("key", stray, keys.iter().copied())
        };
        self.at(table, stray, Err(error))
    }

    pub fn at<T>(&self, table: &dyn TableLike, key: &str, result: Result<T>) -> Result<T> {
        let start = table.key(key).and_then(toml_edit::Key::span).map_or(0, |span| span.start);
        result.with_context(|| format!("line {}", 1 + self.text[..start].matches('\n').count()))
    }
}

pub fn as_table(item: &Item) -> Result<&dyn TableLike> {
    item.as_table_like().context("expected a table")
}

/// Written as `[[header]]` sections, or as a list in brackets.
pub fn tables<'a>(item: &'a Item, header: &str) -> Result<Vec<&'a dyn TableLike>> {
    let sections = item.as_array_of_tables().map(|all| all.iter().map(|table| table as &dyn TableLike).collect());
    let inline = |value: &'a toml_edit::Value| Some(value.as_inline_table()? as &dyn TableLike);
    let tables = sections.or_else(|| item.as_array()?.iter().map(inline).collect());
    tables.with_context(|| format!("expected a list of tables, each under [[{header}]] with two brackets"))
}

pub fn text(item: &Item) -> Result<String> {
    item.as_str().map(str::to_owned).context("expected text in quotes")
}

pub fn switch(item: &Item) -> Result<bool> {
    item.as_bool().context("expected true or false")
}

pub fn number(item: &Item) -> Result<f64> {
    item.as_float().or(item.as_integer().map(|whole| whole as f64)).context("expected a number")
}

pub(super) fn numbers<const N: usize>(item: &Item) -> Result<[f64; N]> {
    let number = |value: &toml_edit::Value| number(&Item::Value(value.clone()));
    let numbers: Option<Vec<f64>> = item.as_array().map(|list| list.iter().map(number).collect()).transpose()?;
    numbers.and_then(|numbers| numbers.try_into().ok()).with_context(|| format!("expected a list of {N} numbers"))
}

fn point(item: &Item) -> Result<DVec3> {
    numbers(item).map(DVec3::from).ok().context("expected [x, y, z]")
}

/// What [`Reader::camera`] reads.
pub fn camera_fields(camera: &Camera) -> [(&'static str, toml_edit::Value); 4] {
    [
        ("eye", camera.eye.iter().copied().collect()),
        ("target", camera.target.iter().copied().collect()),
        ("fov", widened(camera.fov_deg).into()),
        ("roll", widened(camera.roll_deg).into()),
    ]
}

/// A TOML value as `--set` would spell it, so that both go through one parser.
fn as_text(value: &toml_edit::Value) -> Result<String> {
    use toml_edit::Value::{Array, Boolean, Float, Integer, String};
    Ok(match value {
        String(text) => text.value().clone(),
        Integer(number) => number.value().to_string(),
        Float(number) => number.value().to_string(),
        Boolean(on) => on.value().to_string(),
        Array(values) => values.iter().map(as_text).collect::<Result<Vec<_>>>()?.join(","),
        other => bail!("a parameter cannot be a {}", other.type_name()),
    })
}
