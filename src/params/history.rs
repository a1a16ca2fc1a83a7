//! What besides key presses shaped a simulation on its way to a preset's time. It is counted in ticks.

use std::ops::Range;

use anyhow::{Context, Result};
use toml_edit::{InlineTable, Item, Table, TableLike};

use super::Settings;
use super::reader::{Reader, as_table, camera_fields, numbers};
use super::toml_file::{lines, put};
use super::writer::Writer;
use crate::geometry::camera::Camera;
use crate::geometry::math::{Vec2, vec2};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct History {
    /// When a key that changed a parameter ended the scene's scripted events.
    pub script_ends: Option<u64>,
    /// Earliest first.
    pub changes: Vec<Change>,
    /// Earliest first.
    pub aims: Vec<(Range<u64>, Aim)>,
}

/// It holds the old values and not the new, so that a preset's own settings have the last word.
#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    /// How many ticks had run.
    pub tick: u64,
    pub before: Settings,
}

/// Where the viewer looked and pointed during a tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Aim {
    /// `None` on the camera track.
    pub camera: Option<Camera>,
    /// `None` while it rests in the middle of the picture.
    pub mouse: Option<Mouse>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mouse {
    pub uv: Vec2,
    pub motion: Vec2,
    /// Of the window, whose shape decides which ray passes through `uv`.
    pub size: [u32; 2],
}

impl History {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub fn aim_at(&self, tick: u64) -> Option<Aim> {
        let (ticks, aim) = self.aims.get(self.aims.partition_point(|(ticks, _)| ticks.end <= tick))?;
        ticks.contains(&tick).then_some(*aim)
    }

    pub(super) fn read(reader: &Reader, table: &dyn TableLike) -> Result<Self> {
        reader.allow_only(table, &["script_ends", "changes", "aims"])?;
        let mut changes = read_list(reader, table, "changes", read_change)?;
        let mut aims = read_list(reader, table, "aims", read_aim)?;
        changes.sort_by_key(|change| change.tick);
        aims.sort_by_key(|(ticks, _)| ticks.start);
        Ok(Self { script_ends: reader.field(table, "script_ends", tick)?, changes, aims })
    }

    pub(super) fn to_toml(&self, writer: &Writer) -> Table {
        let change = |change: &Change| {
            let mut entry = InlineTable::from_iter([("tick", change.tick as i64)]);
            entry.insert("before", writer.settings(&change.before).into());
            entry
        };
        let mut table = Table::from_iter(self.script_ends.map(|tick| ("script_ends", tick as i64)));
        put(&mut table, "changes", lines(self.changes.iter().map(change)));
        put(&mut table, "aims", lines(self.aims.iter().map(write_aim)));
        table
    }
}

fn tick(item: &Item) -> Result<u64> {
    item.as_integer().and_then(|tick| tick.try_into().ok()).context("expected a number of ticks")
}

fn read_list<T>(
    reader: &Reader,
    table: &dyn TableLike,
    key: &str,
    read: fn(&Reader, &dyn TableLike) -> Result<T>,
) -> Result<Vec<T>> {
    let entry = |value: &toml_edit::Value| read(reader, value.as_inline_table().context("expected a table")?);
    let entries = |item: &Item| item.as_array().context("expected a list")?.iter().map(entry).collect();
    Ok(reader.field(table, key, entries)?.unwrap_or_default())
}

fn read_change(reader: &Reader, table: &dyn TableLike) -> Result<Change> {
    reader.allow_only(table, &["tick", "before"])?;
    Ok(Change {
        tick: reader.field(table, "tick", tick)?.context("a change has no tick")?,
        before: reader.field(table, "before", |item| reader.settings(as_table(item)?, ""))?.unwrap_or_default(),
    })
}

fn read_aim(reader: &Reader, table: &dyn TableLike) -> Result<(Range<u64>, Aim)> {
    reader.allow_only(table, &["from", "to", "camera", "mouse"])?;
    let end = |key: &str| reader.field(table, key, tick)?.with_context(|| format!("an aim has no \"{key}\""));
    let mouse = |item: &Item| {
        let [u, v, right, up, width, height] = numbers(item)?.map(|number| number as f32);
        let sane = [u, v, right, up].iter().all(|number| number.abs() <= 1e6);
        anyhow::ensure!(sane, "expected [u, v, motion right, motion up, width, height]");
        Ok(Mouse { uv: vec2(u, v), motion: vec2(right, up), size: [width as u32, height as u32] })
    };
    let camera = reader.field(table, "camera", |item| reader.camera(as_table(item)?))?;
    Ok((end("from")?..end("to")?, Aim { camera, mouse: reader.field(table, "mouse", mouse)? }))
}

fn write_aim((ticks, aim): &(Range<u64>, Aim)) -> InlineTable {
    let mut entry = InlineTable::from_iter([("from", ticks.start as i64), ("to", ticks.end as i64)]);
    if let Some(camera) = &aim.camera {
        entry.insert("camera", InlineTable::from_iter(camera_fields(camera)).into());
    }
    if let Some(Mouse { uv, motion, size }) = aim.mouse {
        let numbers = [uv.x, uv.y, motion.x, motion.y, size[0] as f32, size[1] as f32];
        entry.insert("mouse", numbers.map(super::widened).into_iter().collect());
    }
    entry
}
