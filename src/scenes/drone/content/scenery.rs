//! Everything that is prepared on the CPU before the scene touches GL.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use anyhow::Result;

use super::model::recipe::Recipes;
use super::patterns::{self, Pattern};
use super::relief::Relief;
use super::room::RoomData;
use super::tank::{self, TankData};
use super::toys::{self, ToyData};
use super::video::Video;
use crate::framework::Reporter;
use crate::geometry::grid::Grid;
use crate::geometry::math::Vec4;

const CELLS_TEXELS: usize = 256;

pub struct Scenery {
    pub room: RoomData,
    pub toys: ToyData,
    pub tank: TankData,
    pub patterns: BTreeMap<Pattern, Grid<[u8; 4]>>,
    pub reliefs: BTreeMap<Relief, Grid<[u8; 4]>>,
    pub cells: Grid<Vec4>,
    pub video: Video,
    /// For the television, whose file may fail while it plays.
    pub reporter: Reporter,
}

impl Scenery {
    pub fn build(video_path: &Path, reporter: &Reporter) -> Result<Self> {
        let video = Video::open(video_path)?;
        reporter.progress(0.1, "furnishing the room")?;
        let recipes = Recipes::embedded()?;
        let room = RoomData::build(&recipes)?;
        let toys = toys::build(&recipes)?;
        let tank = tank::build(&recipes)?;
        reporter.progress(0.6, "hanging the wallpaper")?;
        let batches = room.objects.iter().chain(&toys).flatten().flatten();
        let used: BTreeSet<Pattern> = batches.map(|batch| batch.pattern).collect();
        let reliefs: BTreeSet<Relief> = used.iter().map(|&used| Relief::of(used).0).chain([Relief::Creases]).collect();
        let reliefs = reliefs.into_iter().map(|relief| (relief, relief.rasterize())).collect();
        let patterns = used.into_iter().map(|pattern| (pattern, patterns::rasterize(pattern))).collect();
        let cells = Grid::from_uv(CELLS_TEXELS, CELLS_TEXELS, patterns::cells);
        Ok(Self { room, toys, tank, patterns, reliefs, cells, video, reporter: reporter.clone() })
    }
}
