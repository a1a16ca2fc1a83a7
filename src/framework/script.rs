//! A scene's file in `scenes/`: its titles, quality tiers, presets, build-up steps and camera track.

use std::path::Path;

use anyhow::{Context, Result};
use toml_edit::{Document, Item};

use super::track::Track;
use crate::params::preset::Preset;
use crate::params::reader::{Reader, as_table, number};
use crate::params::{Schema, Settings, Value, choice, unknown};

choice! {
    #[derive(PartialOrd, Ord)]
    pub enum Quality { Low => "low", Medium => "medium", High => "high" }
}

#[derive(Clone, Debug)]
pub struct Script {
    pub title: String,
    /// One line for the title card.
    pub summary: String,
    pub duration_s: f64,
    /// The moment that `shot` takes unless told.
    pub poster_s: f64,
    /// How fast the arrows move the free camera.
    pub fly_speed_m_s: f64,
    pub outside: Overview,
    pub presets: Vec<(String, Preset)>,
    /// Each step's settings already include those of the steps before it.
    pub steps: Vec<(String, Preset)>,
    pub track: Track,
    pub moment: Option<Moment>,
    tiers: [Settings; 3],
}

/// A scene's big moment: while its switch is on, the camera and the channels follow a track of its own.
#[derive(Clone, Debug)]
pub struct Moment {
    pub switch: &'static str,
    pub track: Track,
}

impl Moment {
    fn parse(reader: &Reader, item: &Item) -> Result<Self> {
        let table = as_table(item)?;
        reader.allow_only(table, &["switch", "track"])?;
        let switch = table.get("switch").and_then(Item::as_str).context("the moment has no switch")?;
        let keys = table.get("track").and_then(Item::as_array_of_tables).context("the moment has no track")?;
        Ok(Self { switch: reader.schema.info(switch)?.key, track: Track::parse(reader, keys)? })
    }
}

/// How a scene is best seen from outside.
#[derive(Clone, Copy, Debug)]
pub struct Overview {
    /// About how far off the things are that the viewer looks at. A far plane may be kilometres further.
    pub reach_m: f32,
    /// How steeply the automatic camera looks down.
    pub elevation_deg: f32,
    /// Whether the near plane moves out, to cut the roofs and walls in the way.
    pub cutaway: bool,
}

impl Overview {
    fn parse(reader: &Reader, item: Option<&Item>) -> Result<Self> {
        let empty = toml_edit::Table::new();
        let table = item.map(as_table).transpose()?.unwrap_or(&empty);
        reader.allow_only(table, &["reach", "elevation", "cutaway"])?;
        Ok(Self {
            reach_m: reader.field(table, "reach", number)?.unwrap_or(9.0) as f32,
            elevation_deg: reader.field(table, "elevation", number)?.unwrap_or(24.0) as f32,
            cutaway: table.get("cutaway").and_then(Item::as_bool) == Some(true),
        })
    }
}

impl Script {
    pub fn parse(text: &str, schema: &Schema) -> Result<Self> {
        let document = Document::parse(text)?;
        let root = document.as_table();
        let reader = Reader { text, schema, folder: Path::new(""), format: 1 };
        let keys = [
            "title",
            "summary",
            "duration",
            "poster_time",
            "fly_speed",
            "outside",
            "quality",
            "presets",
            "steps",
            "track",
            "moment",
        ];
        reader.allow_only(root, &keys)?;
        let words = |key: &str| root.get(key).and_then(Item::as_str).with_context(|| format!("no {key}"));
        let seconds = |key: &str| reader.field(root, key, number)?.with_context(|| format!("no {key}"));

        // Every scene's tiers start from these.
        let low = [
            ("render.scale", Value::Float(0.45)),
            ("post.vector_blur", Value::Bool(false)),
            ("render.temporal_fine", Value::Bool(false)),
            ("render.occlusion", Value::Bool(false)),
        ];
        let medium = [
            ("render.scale", Value::Float(0.575)),
            ("render.temporal_fine", Value::Bool(false)),
            ("render.occlusion_slices", Value::Int(1)),
        ];
        let mut tiers = [low.into(), medium.into(), Settings::new()];
        for (settings, quality) in tiers.iter_mut().zip(Quality::ALL) {
            if let Some(item) = root.get("quality").and_then(|tiers| tiers.get(quality.name())) {
                settings.extend(reader.settings(as_table(item)?, "")?);
            }
        }

        let mut presets = Vec::new();
        for (name, item) in root.get("presets").and_then(Item::as_table_like).iter().flat_map(|table| table.iter()) {
            presets.push((name.to_owned(), reader.preset(as_table(item)?, &[])?));
        }
        let mut steps = Vec::new();
        let mut so_far = Settings::new();
        for table in root.get("steps").and_then(Item::as_array_of_tables).into_iter().flatten() {
            let step = reader.preset(table, &["name"])?;
            so_far.extend(step.set.clone());
            let name = table.get("name").and_then(Item::as_str).context("a step has no name")?;
            steps.push((name.to_owned(), Preset { set: so_far.clone(), ..step }));
        }

        Ok(Self {
            title: words("title")?.to_owned(),
            summary: words("summary")?.to_owned(),
            duration_s: seconds("duration")?,
            poster_s: seconds("poster_time")?,
            fly_speed_m_s: reader.field(root, "fly_speed", number)?.unwrap_or(2.5),
            outside: Overview::parse(&reader, root.get("outside"))?,
            track: Track::parse(&reader, root.get("track").and_then(Item::as_array_of_tables).context("no track")?)?,
            moment: root.get("moment").map(|item| Moment::parse(&reader, item)).transpose()?,
            presets,
            steps,
            tiers,
        })
    }

    pub fn tier(&self, quality: Quality) -> &Settings {
        &self.tiers[quality as usize]
    }

    /// The track that is in force under these settings.
    pub fn track_under(&self, settings: &Settings) -> &Track {
        let moment = self.moment.as_ref().filter(|moment| settings.get(moment.switch) == Some(&Value::Bool(true)));
        moment.map_or(&self.track, |moment| &moment.track)
    }

    /// Presets and steps together.
    pub fn preset_names(&self) -> impl Iterator<Item = &str> {
        self.presets.iter().chain(&self.steps).map(|(name, _)| name.as_str())
    }

    pub fn preset(&self, name: &str) -> Result<&Preset> {
        let found = self.presets.iter().chain(&self.steps).find(|(known, _)| known.eq_ignore_ascii_case(name));
        found.map(|(_, preset)| preset).ok_or_else(|| unknown("preset", name, self.preset_names()))
    }

    /// A scene that is kept past its duration flies its track again.
    pub fn track_time(&self, time: f64) -> f64 {
        if time <= self.duration_s { time } else { time % self.duration_s }
    }
}
