//! What stands and hangs in each style of room, as nodes of the scene graph.
//!
//! A wall's things are placed in the wall's frame: x runs along it, and z points into the room.

use std::collections::HashMap;
use std::f32::consts::{FRAC_PI_2, PI};

use super::graph::{Edge, Graph, Leaf, NodeId, Placement};
use super::models::furniture::{CABINET_SHELVES_M, CASE_RISER_M, CASE_TOP_M, SCREEN_HALF_M, TABLE_TOP_M, frame_scale};
use super::models::material::MaterialId::{self, *};
use super::models::sculptures::Sculpture::{self, *};
use super::models::{Catalogue, Format, Shape};
use super::plan::{BAY_M, HALF_WIDTH_M, Style};
use crate::gl::shared_constants;

shared_constants! {
    "gallery/constants.glsl" =>
    pub LANDSCAPES: u8, pub PAINTINGS: u8, ARCH_X_M: f32,
    FRAME_SHADOW_DECAL: isize, COLUMN_SHADOW_DECAL: isize, GLOW_DECAL: isize, NIGHT_GLOW_DECAL: isize,
}

/// What a decal does to the wall behind it.
#[derive(Clone, Copy)]
enum Decal {
    FrameShadow = FRAME_SHADOW_DECAL,
    ColumnShadow = COLUMN_SHADOW_DECAL,
    Glow = GLOW_DECAL,
    NightGlow = NIGHT_GLOW_DECAL,
}

type Piece = (Sculpture, MaterialId);

#[rustfmt::skip]
const PIECES: [Piece; 10] = [
    (Trefoil, Gold), (Flame, White), (Armillary, Gold), (Amphora, Cobalt), (Cinquefoil, White), (Flame, Bronze),
    (Amphora, Lacquer), (Trefoil, White), (Krater, Bronze), (Cinquefoil, Silver),
];
const HALL_PIECES: [Piece; 7] = [
    (Krater, White),
    (Flame, White),
    (Armillary, Gold),
    (Cinquefoil, White),
    (Krater, White),
    (Flame, Bronze),
    (Trefoil, White),
];
#[rustfmt::skip]
const TRINKETS: [Piece; 11] = [
    (Egg, Cobalt), (Goblet, Gold), (Flask, Jade), (Tazza, Silver), (Egg, Lacquer), (Flask, White), (Goblet, Cobalt),
    (Egg, Jade), (Tazza, Gold), (Flask, Lacquer), (Amphora, Cobalt),
];

/// The frames of a room's wall bays, and whether each is on a long side.
pub fn walls(style: Style) -> Vec<(Placement, bool)> {
    let bays: &[f32] = if style.is_hall() { &[-BAY_M, 0.0, BAY_M] } else { &[0.0] };
    let long = |x: f32| [Placement::at(x, 0.0, -HALF_WIDTH_M), Placement::at(x, 0.0, HALF_WIDTH_M).turned(PI)];
    let end = |side: f32| (Placement::at(side * style.half_length(), 0.0, 0.0).turned(-side * FRAC_PI_2), false);
    bays.iter().flat_map(|&x| long(x)).map(|wall| (wall, true)).chain([end(-1.0), end(1.0)]).collect()
}

pub struct Furnisher<'a> {
    pub graph: Graph,
    catalogue: &'a Catalogue,
    leaves: HashMap<Leaf, NodeId>,
    /// Counts the things handed out, so that neighbours differ.
    turn: usize,
}

impl<'a> Furnisher<'a> {
    pub fn new(catalogue: &'a Catalogue) -> Self {
        Self { graph: Graph::default(), catalogue, leaves: HashMap::new(), turn: 0 }
    }

    fn next(&mut self) -> usize {
        self.turn += 1;
        self.turn
    }

    fn leaf(&mut self, shape: Shape, material: MaterialId, variant: u8) -> NodeId {
        let leaf = Leaf { model: self.catalogue.index_of(shape), material, variant };
        *self.leaves.entry(leaf).or_insert_with(|| self.graph.leaf(leaf, self.catalogue.0[leaf.model].bounds))
    }

    pub fn plain(&mut self, shape: Shape) -> NodeId {
        self.leaf(shape, Plaster, 0)
    }

    fn piece(&mut self, (sculpture, material): Piece) -> NodeId {
        self.leaf(Shape::Sculpture(sculpture), material, 0)
    }

    fn decal(&mut self, decal: Decal, [x, y]: [f32; 2], [half_x, half_y]: [f32; 2]) -> Edge {
        (Placement::at(x, y, 0.016).stretched(half_x, half_y, 1.0), self.leaf(Shape::Decal, Plaster, decal as u8))
    }

    pub fn picture(&mut self, format: Format, x: f32, y: f32) -> Edge {
        let [half_x, half_y] = format.half_size();
        let weight = frame_scale(format.half_size());
        let painting = match format {
            Format::Tall => LANDSCAPES + (self.next() % 4) as u8,
            _ => (self.next() * 5 % usize::from(LANDSCAPES)) as u8,
        };
        let canvas = Placement::at(0.0, 0.0, 0.035 * weight).stretched(half_x, half_y, 1.0);
        let parts = [
            (Placement::IDENTITY, self.plain(Shape::Frame(format))),
            (canvas, self.leaf(Shape::Canvas, Plaster, painting)),
            self.decal(Decal::FrameShadow, [0.0, -0.11], [half_x, half_y].map(|half| half + 0.2 * weight + 0.2)),
        ];
        (Placement::at(x, y, 0.0), self.graph.group(parts))
    }

    fn sconce(&mut self, x: f32, glow: Decal) -> Edge {
        // Beside a door, the glow must stop short of the opening.
        let half_size = if matches!(glow, Decal::Glow) { [0.69, 1.1] } else { [1.1, 1.4] };
        let parts = [(Placement::IDENTITY, self.plain(Shape::Sconce)), self.decal(glow, [0.0, 0.05], half_size)];
        (Placement::at(x, 3.05, 0.0), self.graph.group(parts))
    }

    /// `plinth` is its width, as a multiple of the usual, and its height.
    fn on_plinth(&mut self, piece: Piece, scale: f32, yaw: f32, plinth: [f32; 2], stone: MaterialId) -> NodeId {
        let parts = [
            (Placement::IDENTITY.stretched(plinth[0], plinth[1], plinth[0]), self.leaf(Shape::Plinth, stone, 0)),
            (Placement::at(0.0, plinth[1], 0.0).turned(yaw).scaled(scale), self.piece(piece)),
        ];
        self.graph.group(parts)
    }

    /// A row of tiny objects along x.
    fn trinkets(&mut self, count: usize, pitch_m: f32) -> NodeId {
        let first = self.next() * 3;
        let trinket = |i: usize| {
            // Rows are symmetric about their middle, as a curator would set them.
            let from_middle = i as f32 - (count - 1) as f32 / 2.0;
            let rank = from_middle.abs() as usize;
            let place = Placement::at(from_middle * pitch_m, 0.0, 0.0).scaled([0.25, 0.19, 0.22][rank % 3]);
            (place, self.piece(TRINKETS[(first + rank) % TRINKETS.len()]))
        };
        let row: Vec<Edge> = (0..count).map(trinket).collect();
        self.graph.group(row)
    }

    fn cabinet(&mut self) -> NodeId {
        let shelves = CABINET_SHELVES_M.map(|y| (Placement::at(0.0, y, 0.28), self.trinkets(9, 0.19)));
        let carcass = (Placement::IDENTITY, self.plain(Shape::Cabinet));
        self.graph.group(shelves.into_iter().chain([carcass]))
    }

    fn case(&mut self) -> NodeId {
        let rows = [(0.0, -0.23), (CASE_RISER_M, 0.0), (0.0, 0.23)]
            .map(|(rise, z)| (Placement::at(0.0, CASE_TOP_M + rise, z), self.trinkets(8, 0.2)));
        let base = (Placement::IDENTITY, self.plain(Shape::Case));
        self.graph.group(rows.into_iter().chain([base]))
    }

    fn table(&mut self) -> NodeId {
        let vases = [(-0.6, 0.42, Cobalt), (0.0, 0.55, White), (0.6, 0.42, Cobalt)]
            .map(|(x, scale, glaze)| (Placement::at(x, TABLE_TOP_M, 0.0).scaled(scale), self.piece((Amphora, glaze))));
        let table = (Placement::IDENTITY, self.plain(Shape::Table));
        self.graph.group(vases.into_iter().chain([table]))
    }

    fn screen(&mut self) -> NodeId {
        let front = [self.picture(Format::Wide, 0.0, 1.8)];
        let back = [
            self.picture(Format::Long, 0.0, 2.15),
            self.picture(Format::Small, -0.55, 1.05),
            self.picture(Format::Small, 0.55, 1.05),
        ];
        let parts = [
            (Placement::at(0.0, 0.0, SCREEN_HALF_M[1]), self.graph.group(front)),
            (Placement::at(0.0, 0.0, -SCREEN_HALF_M[1]).turned(PI), self.graph.group(back)),
            (Placement::IDENTITY, self.plain(Shape::Screen)),
        ];
        self.graph.group(parts)
    }

    /// Pictures over two tables.
    fn side_wall(&mut self, upright: bool) -> NodeId {
        let table = self.table();
        let mut parts = Vec::new();
        for side in [-1.0, 1.0] {
            parts.extend([(Placement::at(side * 3.8, 0.0, 0.36), table), self.sconce(side * 2.2, Decal::Glow)]);
            parts.extend(match upright {
                true => [self.picture(Format::Tall, side * 3.85, 2.6), self.picture(Format::Small, side * 3.85, 4.2)],
                false => [self.picture(Format::Wide, side * 3.8, 2.45), self.picture(Format::Long, side * 3.8, 4.05)],
            });
        }
        self.graph.group(parts)
    }

    /// Two sculptures flank the door, and a large picture hangs over a cabinet or over two small pictures.
    fn end_wall(&mut self, piece: Piece, cabinet: Option<NodeId>) -> NodeId {
        let guard = self.on_plinth(piece, 1.0, 0.0, [1.0, 1.15], Verde);
        let mut parts = Vec::new();
        for side in [-1.0, 1.0] {
            parts.extend([(Placement::at(side * 2.45, 0.0, 1.2), guard), self.sconce(side * 2.2, Decal::Glow)]);
            parts.push(self.picture(Format::Wide, side * 3.85, 3.6));
            match cabinet {
                Some(cabinet) => parts.push((Placement::at(side * 3.95, 0.0, 0.0), cabinet)),
                None => parts.extend([3.25, 4.45].map(|x| self.picture(Format::Small, side * x, 2.05))),
            }
        }
        self.graph.group(parts)
    }

    /// Layouts come in three kinds: pictures and sculptures, screens, and cabinets of curiosities.
    fn salon(&mut self, layout: usize) -> Vec<Edge> {
        let kind = layout % 3;
        let case = self.case();
        let mut parts = Vec::new();
        for (wall, is_long) in walls(Style::Salon(layout)) {
            let faces_the_sun = wall.offset.x > 0.0;
            let node = if is_long {
                self.side_wall(kind == 2)
            } else {
                let cabinet = (kind == 2 || kind == 1 && faces_the_sun).then(|| self.cabinet());
                self.end_wall(if faces_the_sun { (Krater, White) } else { PIECES[(layout + 3) % 10] }, cabinet)
            };
            parts.push((wall, node));
        }
        for (n, side) in [-1.0, 1.0].into_iter().enumerate() {
            if kind == 1 {
                // One screen faces each enfilade, and has a case to hide behind it.
                let bay =
                    [Placement::at(2.35, 0.0, -3.2).turned(PI), Placement::at(-1.0, 0.0, 3.1).turned(-FRAC_PI_2)][n];
                parts.push((bay, self.screen()));
                parts.push((bay.of(&Placement::at(0.3, 0.0, [-1.3, -2.9][n])), case));
                parts.push((Placement::at(-3.3, 0.0, side * 3.4).turned(FRAC_PI_2), self.plain(Shape::Bench)));
            } else {
                let piece = PIECES[(layout * 2 + n) % 10];
                let stone = if kind == 0 { Rosso } else { Black };
                let sculpture = self.on_plinth(piece, 1.3, -FRAC_PI_2 - side * 0.35, [1.15, 1.05], stone);
                parts.extend([
                    (Placement::at(0.9, 0.0, side * 3.3), sculpture),
                    (Placement::at(-2.5, 0.0, side * 3.4), case),
                ]);
            }
        }
        parts
    }

    /// The wall at -Z and the floor before it are left to the still life.
    fn still_life_salon(&mut self) -> Vec<Edge> {
        let hung = walls(Style::StillLife).into_iter().filter(|(wall, _)| wall.offset.z > -1.0);
        let mut parts: Vec<Edge> = hung.map(|(wall, is_long)| (wall, self.side_wall(!is_long))).collect();
        for side in [-1.0, 1.0] {
            let (wall, sconce) = self.sconce(side * 4.6, Decal::Glow);
            parts.push((Placement::at(0.0, 0.0, -HALF_WIDTH_M).of(&wall), sconce));
        }
        parts
    }

    /// A corner has room for one plinth, which stands at the long wall.
    fn hall_bay(&mut self, style: Style, is_long: bool, has_third_column: bool) -> NodeId {
        let by_day = style == Style::SculptureHall;
        let mut parts = Vec::new();
        for x in [-2.1, 2.1].into_iter().chain(has_third_column.then_some(BAY_M / 2.0)) {
            parts.push((Placement::at(x, 0.0, 0.62), self.leaf(Shape::Column, if by_day { Rosso } else { White }, 0)));
            parts.push(self.decal(Decal::ColumnShadow, [x, 3.0], [0.6, 2.0]));
        }
        for x in [-ARCH_X_M, ARCH_X_M] {
            parts.push((Placement::at(x, 0.0, 0.0), self.plain(Shape::Arch)));
            if by_day && is_long {
                let piece = HALL_PIECES[self.next() % HALL_PIECES.len()];
                parts.push((Placement::at(x, 0.0, 1.0), self.on_plinth(piece, 1.55, 0.0, [1.3, 1.3], Siena)));
            } else {
                let glow = if by_day { Decal::Glow } else { Decal::NightGlow };
                parts.push((Placement::at(x, 2.75, 0.01).scaled(1.3), self.sconce(0.0, glow).1));
            }
        }
        self.graph.group(parts)
    }

    fn hall(&mut self, style: Style) -> Vec<Edge> {
        let bay = |(wall, is_long): (Placement, bool)| {
            let meets_another_bay = is_long && wall.point(Placement::at(BAY_M / 2.0, 0.0, 0.0).offset).x.abs() < BAY_M;
            (wall, self.hall_bay(style, is_long, meets_another_bay))
        };
        let mut parts: Vec<Edge> = walls(style).into_iter().map(bay).collect();
        if style == Style::SculptureHall {
            parts.extend([
                (Placement::IDENTITY, self.on_plinth((Trefoil, Gold), 3.1, -FRAC_PI_2 - 0.8, [2.6, 1.1], Verde)),
                (Placement::IDENTITY, self.plain(Shape::Ropes)),
                (Placement::at(BAY_M, 0.0, 0.0), self.on_plinth((Flame, White), 2.6, -FRAC_PI_2, [2.2, 1.1], Verde)),
                (
                    Placement::at(-BAY_M, 0.0, 0.0),
                    self.on_plinth((Armillary, Gold), 2.4, -FRAC_PI_2, [2.2, 1.1], Verde),
                ),
            ]);
            parts.extend([-6.0, 6.0].map(|x| (Placement::at(x, 0.0, 2.4), self.plain(Shape::Bench))));
        }
        parts
    }

    /// Everything in a room but its wall bays, which depend on where its doors are.
    pub fn interior(&mut self, style: Style) -> NodeId {
        let mut parts = match style {
            Style::Salon(layout) => self.salon(layout),
            Style::StillLife => self.still_life_salon(),
            Style::SculptureHall | Style::CollisionHall => self.hall(style),
        };
        let hall = style.is_hall();
        let shell = [Shape::Floor { hall }, Shape::Vault { hall }, Shape::Skylight { hall }];
        parts.extend(shell.map(|shape| (Placement::IDENTITY, self.plain(shape))));
        self.graph.group(parts)
    }
}

#[cfg(test)]
#[test]
fn no_two_things_that_stand_on_a_floor_meet() {
    let catalogue = Catalogue::build();
    let mut furnisher = Furnisher::new(&catalogue);
    for style in Style::all() {
        let (room, mut standing) = (furnisher.interior(style), Vec::new());
        furnisher.graph.for_each_object((Placement::IDENTITY, room), &mut |leaf, placement| {
            let model = &catalogue.0[leaf.model];
            use Shape::{Bench, Cabinet, Case, Plinth, Screen, Table};
            if matches!(model.shape, Plinth | Bench | Cabinet | Case | Screen | Table) {
                let bounds = placement.bounds(&model.bounds);
                assert!(!standing.iter().any(|other| bounds.overlaps(other)), "{style:?}: {bounds:?}");
                standing.push(bounds);
            }
        });
    }
}
