//! The catalogue of the museum's meshes. Everything in the building is an instance of one of them.

pub mod architecture;
mod arms;
mod drapery;
mod figures;
pub mod furniture;
pub mod levels;
pub mod material;
pub mod mouldings;
pub mod ornament;
pub mod sculptures;
mod surfaces;
mod vault;
pub mod windows;

use std::f32::consts::PI;

use self::architecture::Doorway;
use self::furniture::{CASE_HALF_M, CASE_TOP_M, PLINTH_HALF_M, SCREEN_HALF_M, SCREEN_HEIGHT_M};
use self::levels::{LEVEL_COUNT, Levels};
use self::sculptures::Sculpture;
use crate::geometry::bounds::Aabb;
use crate::geometry::math::{Vec2, vec2};
use crate::platform::jobs;
use crate::scenes::gallery::museum::content::plan::{
    BAY_M, DOOR_HALF_WIDTH_M, DOOR_HEIGHT_M, HALF_WIDTH_M, HALL_HALF_LENGTH_M,
};

/// Above this height a wall is the hollow shell of its cornice, which can be looked into from over the roofs.
const SOLID_WALL_M: f32 = 4.9;

/// The sizes in which pictures come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Format {
    Grand,
    Wide,
    Tall,
    Long,
    Small,
}

impl Format {
    const ALL: [Self; 5] = [Self::Grand, Self::Wide, Self::Tall, Self::Long, Self::Small];

    pub fn half_size(self) -> [f32; 2] {
        [[1.75, 1.15], [0.98, 0.66], [0.62, 0.85], [0.8, 0.45], [0.3, 0.22]][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shape {
    Sculpture(Sculpture),
    Frame(Format),
    Bay { door: Doorway, windows: bool },
    Vault { hall: bool },
    Skylight { hall: bool },
    Floor { hall: bool },
    Canvas,
    Decal,
    Column,
    Arch,
    Pilaster,
    Curtains,
    Chandelier,
    Plinth,
    Pedestal,
    Bench,
    Table,
    Ropes,
    Sconce,
    Cabinet,
    Case,
    CaseGlass,
    Screen,
}

/// Which shader draws a model, in the order of drawing: small near things first, to spare the walls' pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ShaderKind {
    Polished,
    Canvas,
    Shell,
    Floor,
    Skylight,
    Decal,
    Glass,
}

/// An upright rectangle that lies inside a model at every level of detail, and so hides whatever is behind it.
#[derive(Clone, Copy, Debug)]
pub struct Occluder {
    /// Its ends on the floor plan, as (x, z).
    pub ends: [Vec2; 2],
    pub bottom: f32,
    pub top: f32,
    /// A wall has no back, and hides nothing from behind. From the front, its ends run left to right.
    pub one_sided: bool,
}

pub struct Model {
    pub shape: Shape,
    pub shader: ShaderKind,
    pub levels: Levels,
    pub triangles: [u32; LEVEL_COUNT],
    pub bounds: Aabb,
    /// The projected area of its bounding sphere, in pixels, below which the finest level is dropped.
    pub finest_area_px: f32,
    pub occluders: Vec<Occluder>,
}

impl Shape {
    fn all() -> Vec<Self> {
        use Shape::*;
        let bays = [Doorway::Open, Doorway::WalledUp, Doorway::None]
            .map(|door| [false, true].map(|windows| Bay { door, windows }));
        let rooms = [false, true].map(|hall| [Vault { hall }, Skylight { hall }, Floor { hall }]);
        let fittings = [Canvas, Decal, Column, Arch, Pilaster, Curtains, Chandelier, Sconce];
        let furniture = [Plinth, Pedestal, Bench, Table, Ropes, Cabinet, Case, CaseGlass, Screen];
        let sculptures = self::Sculpture::ALL.map(Shape::Sculpture);
        [&sculptures[..], &Format::ALL.map(Frame), &fittings, &furniture, bays.as_flattened(), rooms.as_flattened()]
            .concat()
    }

    /// The mesh, its shader, and the projected radius in pixels below which its finest level is dropped.
    fn build(self) -> (Levels, ShaderKind, f32) {
        use ShaderKind::{Polished, Shell};
        let half_length = |hall: bool| if hall { HALL_HALF_LENGTH_M } else { HALF_WIDTH_M };
        match self {
            Self::Sculpture(piece) => (piece.levels(), Polished, piece.finest_radius_px()),
            Self::Frame(format) => (furniture::picture_frame(format.half_size()), Polished, 130.0),
            Self::Bay { door, windows } => (architecture::bay(door, windows), Shell, 500.0),
            Self::Vault { hall } => (vault::vault(half_length(hall)), Shell, if hall { 800.0 } else { 600.0 }),
            Self::Skylight { hall } => (vault::skylight(half_length(hall)), ShaderKind::Skylight, 1.0),
            Self::Floor { hall } => (architecture::floor(half_length(hall)), ShaderKind::Floor, 600.0),
            Self::Canvas => (furniture::sheet(), ShaderKind::Canvas, 1.0),
            Self::Decal => (furniture::sheet(), ShaderKind::Decal, 1.0),
            Self::Column => (architecture::column(), Polished, 280.0),
            Self::Arch => (architecture::arch(), Shell, 130.0),
            Self::Pilaster => (ornament::pilaster(), Shell, 260.0),
            Self::Curtains => (windows::curtains(), Shell, 260.0),
            Self::Chandelier => (ornament::chandelier(), Polished, 260.0),
            Self::Pedestal => (furniture::pedestal(), Polished, 130.0),
            Self::Plinth => (furniture::plinth(), Polished, 60.0),
            Self::Bench => (furniture::bench(), Polished, 160.0),
            Self::Table => (furniture::table(), Polished, 160.0),
            Self::Ropes => (furniture::ropes(), Polished, 300.0),
            Self::Sconce => (furniture::sconce(), Polished, 60.0),
            Self::Cabinet => (furniture::cabinet(), Polished, 120.0),
            Self::Case => (furniture::case(), Polished, 100.0),
            Self::CaseGlass => (furniture::case_glass(), ShaderKind::Glass, 1.0),
            Self::Screen => (furniture::screen(), Shell, 100.0),
        }
    }

    fn occluders(self) -> Vec<Occluder> {
        let slab = |a: Vec2, b: Vec2, top: f32| Occluder { ends: [a, b], bottom: 0.0, top, one_sided: false };
        // A box's two diagonals span its whole width from any side.
        let cross =
            |[x, z]: [f32; 2], top: f32| vec![slab(vec2(-x, -z), vec2(x, z), top), slab(vec2(-x, z), vec2(x, -z), top)];
        let wall = |left: f32, right: f32, bottom: f32| Occluder {
            bottom,
            one_sided: true,
            ..slab(vec2(left, 0.0), vec2(right, 0.0), SOLID_WALL_M)
        };
        // The jambs stand behind the wall's face, so its plane is solid right up to them. So is a window's pane.
        let half = BAY_M / 2.0;
        let jamb = DOOR_HALF_WIDTH_M + 0.01;
        match self {
            Self::Bay { door: Doorway::Open, .. } => {
                vec![wall(-half, -jamb, 0.0), wall(jamb, half, 0.0), wall(-half, half, DOOR_HEIGHT_M + 0.01)]
            }
            Self::Bay { .. } => vec![wall(-half, half, 0.0)],
            Self::Screen => cross([SCREEN_HALF_M[0], SCREEN_HALF_M[1] - 0.01], SCREEN_HEIGHT_M),
            Self::Case => cross(CASE_HALF_M.map(|half| half - 0.01), CASE_TOP_M - 0.01),
            Self::Plinth => cross([PLINTH_HALF_M - 0.005; 2], 0.99),
            Self::Pedestal => cross([0.14; 2], 0.85),
            Self::Column => cross([0.14; 2], 4.3),
            _ => Vec::new(),
        }
    }
}

pub struct Catalogue(pub Vec<Model>);

impl Catalogue {
    pub fn build() -> Self {
        let model = |shape: Shape| {
            let (levels, shader, finest_radius_px) = shape.build();
            Model {
                shape,
                shader,
                triangles: std::array::from_fn(|level| levels.0[level].mesh.triangles.len() as u32),
                bounds: levels.0.iter().fold(Aabb::EMPTY, |all, level| all.union(&level.mesh.bounds())),
                finest_area_px: PI * finest_radius_px * finest_radius_px,
                occluders: shape.occluders(),
                levels,
            }
        };
        Self(jobs::map(&Shape::all(), |&shape| model(shape)))
    }

    pub fn index_of(&self, shape: Shape) -> usize {
        self.0.iter().position(|model| model.shape == shape).expect("Shape::all lists every shape")
    }
}
