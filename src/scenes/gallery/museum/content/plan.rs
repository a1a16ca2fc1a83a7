//! The floor plan: rooms on a square grid, and the doorways between them.

use std::collections::HashMap;

use crate::geometry::bounds::Aabb;
use crate::geometry::math::{Vec3, vec3};
use crate::geometry::noise;
use crate::gl::shared_constants;

shared_constants! {
    "gallery/constants.glsl" =>
    pub BAY_M: f32, pub HALF_WALL_M: f32, pub SKYLIGHT_HEIGHT_M: f32, pub SKYLIGHT_INSET_M: f32,
}

pub const HALF_WIDTH_M: f32 = BAY_M / 2.0 - HALF_WALL_M;
pub const HALL_HALF_LENGTH_M: f32 = HALF_WIDTH_M + BAY_M;
pub const DOOR_HALF_WIDTH_M: f32 = 1.5;
pub const DOOR_HEIGHT_M: f32 = 3.9;

pub type Cell = [i32; 2];

const MIDDLE: Cell = [4, 4];
pub const SCULPTURE_HALL: Cell = [4, 2];
pub const COLLISION_HALL: Cell = [4, 6];
pub const STILL_LIFE_SALON: Cell = [2, 6];
const WALLED_UP_SHARE: f32 = 0.2;

/// Crimson, teal, plum, blue, green, ochre and rust. The flood starts in the blue, and gold needs a dark ground.
const SILKS: [Vec3; 7] = [
    vec3(0.24, 0.022, 0.024),
    vec3(0.025, 0.125, 0.115),
    vec3(0.15, 0.03, 0.085),
    vec3(0.04, 0.09, 0.22),
    vec3(0.05, 0.13, 0.06),
    vec3(0.42, 0.24, 0.06),
    vec3(0.3, 0.075, 0.035),
];

/// Rooms of one style are furnished alike, and share their shadows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Style {
    /// One of `Style::SALONS` layouts.
    Salon(usize),
    StillLife,
    SculptureHall,
    CollisionHall,
}

impl Style {
    pub const SALONS: usize = 6;

    pub fn all() -> impl Iterator<Item = Self> {
        (0..Self::SALONS).map(Self::Salon).chain([Self::StillLife, Self::SculptureHall, Self::CollisionHall])
    }

    /// Its place in [`Self::all`], and so its layer in the baked maps.
    pub fn layer(self) -> usize {
        match self {
            Self::Salon(layout) => layout,
            Self::StillLife => Self::SALONS,
            Self::SculptureHall => Self::SALONS + 1,
            Self::CollisionHall => Self::SALONS + 2,
        }
    }

    pub fn is_hall(self) -> bool {
        matches!(self, Self::SculptureHall | Self::CollisionHall)
    }

    /// Whether the wall whose bay stands at `offset` from the room's centre has windows. One side of each room does.
    pub fn has_windows_at(self, offset: Vec3) -> bool {
        if self == Self::StillLife { offset.x < -1.0 } else { offset.z < -1.0 }
    }

    pub fn half_length(self) -> f32 {
        if self.is_hall() { HALL_HALF_LENGTH_M } else { HALF_WIDTH_M }
    }
}

pub struct Room {
    pub cell: Cell,
    pub center: Vec3,
    pub style: Style,
    pub silk: Vec3,
    pub doors: Vec<Door>,
}

/// A doorway as one of its two rooms sees it.
#[derive(Clone, Copy, Debug)]
pub struct Door {
    /// On the floor, in the middle of the wall.
    pub center: Vec3,
    pub outward: Vec3,
    pub leads_to: usize,
}

impl Door {
    /// The feet of its left and right jambs for someone walking out, `depth_m` past the middle of the wall.
    pub fn jambs(&self, depth_m: f32) -> [Vec3; 2] {
        let right = self.outward.cross(&Vec3::y()) * DOOR_HALF_WIDTH_M;
        [-right, right].map(|side| self.center + self.outward * depth_m + side)
    }
}

impl Room {
    fn new(cell: Cell) -> Self {
        let [i, j] = cell;
        let (style, silk) = match cell {
            SCULPTURE_HALL => (Style::SculptureHall, vec3(0.02, 0.12, 0.125)),
            COLLISION_HALL => (Style::CollisionHall, vec3(0.035, 0.06, 0.15)),
            STILL_LIFE_SALON => (Style::StillLife, SILKS[1]),
            _ => {
                let layout = (i + 2 * j + 3).rem_euclid(Style::SALONS as i32) as usize;
                (Style::Salon(layout), SILKS[(i + 3 * j + 1).rem_euclid(7) as usize])
            }
        };
        Self { cell, center: center_of(cell), style, silk, doors: Vec::new() }
    }

    /// The space between its walls.
    pub fn interior(&self) -> Aabb {
        let half = vec3(self.style.half_length(), SKYLIGHT_HEIGHT_M / 2.0, HALF_WIDTH_M);
        Aabb::around(self.center + Vec3::y() * half.y, half)
    }
}

pub fn center_of([i, j]: Cell) -> Vec3 {
    vec3(i as f32, 0.0, j as f32) * BAY_M
}

/// A hall takes three cells, and is named by the middle one.
fn owner([i, j]: Cell) -> Cell {
    [SCULPTURE_HALL, COLLISION_HALL].into_iter().find(|hall| j == hall[1] && (i - hall[0]).abs() <= 1).unwrap_or([i, j])
}

fn ring([i, j]: Cell) -> i32 {
    (i - MIDDLE[0]).abs().max((j - MIDDLE[1]).abs())
}

/// The two enfilades that cross in the middle, which the camera track and the x-ray look along.
fn is_on_an_axis(cell: Cell) -> bool {
    ring(cell) <= 4 && (cell[0] == MIDDLE[0] || cell[1] == MIDDLE[1])
}

fn has_door(a: Cell, b: Cell) -> bool {
    let on_a_diagonal =
        |[i, j]: Cell| ring([i, j]) <= 4 && matches!((i - MIDDLE[0]).abs() - (j - SCULPTURE_HALL[1]), 0 | 1);
    let in_a_hall = |cell: Cell| matches!(owner(cell), SCULPTURE_HALL | COLLISION_HALL);
    if b == STILL_LIFE_SALON && a[0] == b[0] {
        return false; // The still life hangs on that wall.
    }
    in_a_hall(a)
        || in_a_hall(b)
        || is_on_an_axis(a) && is_on_an_axis(b)
        || on_a_diagonal(a) && on_a_diagonal(b)
        || noise::random(a[0] + b[0], a[1] + b[1], 7) >= WALLED_UP_SHARE
}

pub struct Plan {
    pub rooms: Vec<Room>,
    room_of_cell: HashMap<Cell, usize>,
}

impl Plan {
    /// The rooms of the camera track come first; the rest are added in rings, so a larger plan holds every smaller one.
    pub fn new(room_count: usize) -> Self {
        let reach = (room_count as f32).sqrt() as i32 / 2 + 5;
        let span = |axis: usize| MIDDLE[axis] - reach..=MIDDLE[axis] + reach;
        let mut cells: Vec<Cell> =
            span(1).flat_map(|j| span(0).map(move |i| [i, j])).filter(|&c| owner(c) == c).collect();
        cells.sort_by_key(|&c| (!is_on_an_axis(c) && c != STILL_LIFE_SALON, ring(c)));
        cells.truncate(room_count);
        let room_of_cell = cells.iter().enumerate().map(|(room, &cell)| (cell, room)).collect();
        let mut plan = Self { rooms: cells.into_iter().map(Room::new).collect(), room_of_cell };
        for [i, j] in span(1).flat_map(|j| span(0).map(move |i| [i, j])) {
            plan.connect([i, j], [i + 1, j]);
            plan.connect([i, j], [i, j + 1]);
        }
        plan
    }

    fn connect(&mut self, a: Cell, b: Cell) {
        let (Some(from), Some(to)) = (self.room_in(a), self.room_in(b)) else { return };
        if from != to && has_door(a, b) {
            let center = (center_of(a) + center_of(b)) / 2.0;
            let outward = (center_of(b) - center_of(a)) / BAY_M;
            self.rooms[from].doors.push(Door { center, outward, leads_to: to });
            self.rooms[to].doors.push(Door { center, outward: -outward, leads_to: from });
        }
    }

    pub fn room_in(&self, cell: Cell) -> Option<usize> {
        self.room_of_cell.get(&owner(cell)).copied()
    }

    /// The room over whose floor `point` lies. Rooms meet in the middle of their walls.
    pub fn room_under(&self, point: Vec3) -> Option<usize> {
        let index = |x: f32| (x / BAY_M).round().clamp(-1e6, 1e6) as i32;
        self.room_in([index(point.x), index(point.z)])
    }

    /// The room whose walls enclose a ball: `None` outside the building, and where the ball cuts the masonry, since an
    /// eye whose near plane does that can look through it.
    pub fn room_around(&self, center: Vec3, radius: f32) -> Option<usize> {
        // The cornice and the vault close in on the walls above this height.
        const UPRIGHT_M: f32 = 4.9;
        const MOULDINGS_M: f32 = 0.1;
        let index = self.room_under(center)?;
        let room = &self.rooms[index];
        let clear = radius + MOULDINGS_M;
        let inset = ((center.y + radius - UPRIGHT_M) * SKYLIGHT_INSET_M / 3.2).clamp(0.0, SKYLIGHT_INSET_M);
        let offset = (center - room.center).abs();
        let between_walls =
            offset.x < room.style.half_length() - clear - inset && offset.z < HALF_WIDTH_M - clear - inset;
        let in_doorway = |door: &Door| {
            let from_door = center - door.center;
            from_door.dot(&door.outward).abs() < HALF_WALL_M + clear + 0.1
                && from_door.cross(&door.outward).y.abs() < DOOR_HALF_WIDTH_M - radius
                && center.y < DOOR_HEIGHT_M - radius
        };
        let under_roof = (radius..SKYLIGHT_HEIGHT_M - radius).contains(&center.y);
        (under_roof && (between_walls || room.doors.iter().any(in_doorway))).then_some(index)
    }
}
