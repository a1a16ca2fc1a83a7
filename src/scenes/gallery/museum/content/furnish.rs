//! What stands and hangs in each style of room, as nodes of the scene graph.
//!
//! A wall's things are placed in the wall's frame: x runs along it, and z points into the room.

use std::collections::HashMap;
use std::f32::consts::{FRAC_PI_2, PI};

use super::collection::{HALL_NICHES, HALL_WINDOWS, Piece, SALONS, TABLE_PIECES, TRINKETS};
use super::graph::{Edge, Graph, Leaf, NodeId, Placement};
use super::models::furniture::{CABINET_SHELVES_M, CASE_RISER_M, CASE_TOP_M, SCREEN_HALF_M, TABLE_TOP_M, frame_scale};
use super::models::material::MaterialId::{self, *};
use super::models::ornament::PILASTER_DEPTH_M;
use super::models::sculptures::Sculpture::*;
use super::models::{Catalogue, Format, Shape};
use super::plan::{BAY_M, HALF_WIDTH_M, Style};
use crate::gl::shared_constants;

shared_constants! {
    "gallery/constants.glsl" =>
    pub LANDSCAPES: u8, pub PAINTINGS: u8, ARCH_X_M: f32,
    FRAME_SHADOW_DECAL: isize, GLOW_DECAL: isize,
}

/// What a decal does to the wall behind it.
#[derive(Clone, Copy)]
enum Decal {
    FrameShadow = FRAME_SHADOW_DECAL,
    Glow = GLOW_DECAL,
}

/// From the middle of a wall to the pilasters beside its door, and to those in its corners.
const PILASTERS_X_M: [f32; 2] = [2.2, 5.4];
/// A piece that is turned by this faces -X, and so has the sun on its side.
const FACING_WEST_RAD: f32 = -FRAC_PI_2;
/// How far along X the sun's beam moves for each metre that it comes into a room.
const BEAM_DRIFT: f32 = 0.445;
const CHANDELIER_HEIGHT_M: f32 = 4.65;

/// The frames of a room's wall bays, and whether each is on a long side.
pub fn walls(style: Style) -> Vec<(Placement, bool)> {
    let bays: &[f32] = if style.is_hall() { &[-BAY_M, 0.0, BAY_M] } else { &[0.0] };
    let long = |x: f32| [Placement::at(x, 0.0, -HALF_WIDTH_M), Placement::at(x, 0.0, HALF_WIDTH_M).turned(PI)];
    let end = |side: f32| (Placement::at(side * style.half_length(), 0.0, 0.0).turned(-side * FRAC_PI_2), false);
    bays.iter().flat_map(|&x| long(x)).map(|wall| (wall, true)).chain([end(-1.0), end(1.0)]).collect()
}

/// The place on the floor that the sun reaches through the window at `window_x`, `depth_m` into the room.
fn in_beam(window_x: f32, depth_m: f32) -> Placement {
    Placement::at(window_x + BEAM_DRIFT * depth_m, 0.0, depth_m - HALF_WIDTH_M)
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
            Format::Tall => LANDSCAPES + (self.next() % usize::from(PAINTINGS - LANDSCAPES)) as u8,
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

    /// `z` is how far it stands out from the wall.
    fn sconce(&mut self, x: f32, z: f32) -> Edge {
        // Beside a door, the glow must stop short of the opening.
        let glow = self.decal(Decal::Glow, [0.0, 0.05], [0.69, 1.1]);
        let parts = [(Placement::at(0.0, 0.0, z), self.plain(Shape::Sconce)), glow];
        (Placement::at(x, 3.05, 0.0), self.graph.group(parts))
    }

    /// A pilaster with a sconce on it.
    fn pier(&mut self, x: f32) -> [Edge; 2] {
        [(Placement::at(x, 0.0, 0.0), self.plain(Shape::Pilaster)), self.sconce(x, PILASTER_DEPTH_M)]
    }

    /// A piece of a size and on a stand that suit its kind.
    fn exhibit(&mut self, piece: Piece, yaw: f32, stone: MaterialId) -> NodeId {
        match piece.0 {
            Vestal | Mourner | Victory => self.on_stand(Shape::Pedestal, piece, 1.75, yaw, [1.45, 0.7], stone),
            VeiledBust | Bust => self.on_stand(Shape::Pedestal, piece, 0.95, yaw, [0.85, 1.25], stone),
            Krater | Urn | Amphora | Baluster => self.on_stand(Shape::Plinth, piece, 1.1, yaw, [1.0, 1.1], stone),
            _ => self.on_stand(Shape::Plinth, piece, 1.25, yaw, [1.05, 1.0], stone),
        }
    }

    /// `size` is the stand's width, as a multiple of the usual, and its height.
    fn on_stand(
        &mut self,
        stand: Shape,
        piece: Piece,
        scale: f32,
        yaw: f32,
        size: [f32; 2],
        stone: MaterialId,
    ) -> NodeId {
        let parts = [
            (Placement::IDENTITY.stretched(size[0], size[1], size[0]), self.leaf(stand, stone, 0)),
            (Placement::at(0.0, size[1], 0.0).turned(yaw).scaled(scale), self.piece(piece)),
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
            let place =
                Placement::at(from_middle * pitch_m, 0.0, 0.0).scaled([0.27, 0.15, 0.21][(first / 3 + rank) % 3]);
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
        let shell = [Shape::Case, Shape::CaseGlass].map(|shape| (Placement::IDENTITY, self.plain(shape)));
        self.graph.group(rows.into_iter().chain(shell))
    }

    fn table(&mut self) -> NodeId {
        let [middle, pair] = TABLE_PIECES[self.next() % TABLE_PIECES.len()];
        let vases = [(-0.65, 0.42, pair), (0.0, 0.62, middle), (0.65, 0.42, pair)]
            .map(|(x, scale, piece)| (Placement::at(x, TABLE_TOP_M, 0.0).scaled(scale), self.piece(piece)));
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
        let mut parts = Vec::new();
        for side in [-1.0, 1.0] {
            parts.push((Placement::at(side * 3.8, 0.0, 0.36), self.table()));
            parts.extend(self.pier(side * PILASTERS_X_M[0]));
            parts.extend(match upright {
                true => [self.picture(Format::Tall, side * 3.85, 2.6), self.picture(Format::Small, side * 3.85, 4.2)],
                false => [self.picture(Format::Wide, side * 3.8, 2.45), self.picture(Format::Long, side * 3.8, 4.05)],
            });
        }
        self.graph.group(parts)
    }

    fn window_wall(&mut self) -> NodeId {
        let mut parts = Vec::new();
        for side in [-1.0, 1.0] {
            parts.push((Placement::at(side * ARCH_X_M, 0.0, 0.0), self.leaf(Shape::Curtains, Drape, 0)));
            parts.extend(self.pier(side * PILASTERS_X_M[0]));
        }
        self.graph.group(parts)
    }

    /// Two sculptures flank the door. Beside each hangs a picture over a cabinet, or a tall one under a small one.
    fn end_wall(&mut self, guards: [Piece; 2], cabinet: Option<NodeId>) -> NodeId {
        let mut parts = Vec::new();
        for (side, guard) in [-1.0, 1.0].into_iter().zip(guards) {
            let place = Placement::at(side * 2.4, 0.0, 0.95).scaled(0.9);
            parts.push((place, self.exhibit(guard, -0.25 * side, Verde)));
            parts.extend(self.pier(side * PILASTERS_X_M[0]));
            parts.push((Placement::at(side * PILASTERS_X_M[1], 0.0, 0.0), self.plain(Shape::Pilaster)));
            parts.extend(match cabinet {
                Some(cabinet) => {
                    [self.picture(Format::Wide, side * 3.8, 3.7), (Placement::at(side * 3.95, 0.0, 0.0), cabinet)]
                }
                None => [self.picture(Format::Tall, side * 3.8, 2.4), self.picture(Format::Long, side * 3.8, 4.15)],
            });
        }
        self.graph.group(parts)
    }

    /// Layouts come in three kinds: pictures and sculptures, screens, and cabinets of curiosities.
    fn salon(&mut self, layout: usize) -> Vec<Edge> {
        let kind = layout % 3;
        let [east, west, middle] = SALONS[layout];
        let case = self.case();
        let mut parts = vec![(Placement::at(0.0, CHANDELIER_HEIGHT_M, 0.0), self.plain(Shape::Chandelier))];
        for (wall, is_long) in walls(Style::Salon(layout)) {
            let faces_the_sun = wall.offset.x > 0.0;
            let node = if Style::Salon(layout).has_windows_at(wall.offset) {
                self.window_wall()
            } else if is_long {
                self.side_wall(kind == 2)
            } else {
                let cabinet = (kind == 2 || kind == 1 && faces_the_sun).then(|| self.cabinet());
                self.end_wall(if faces_the_sun { east } else { west }, cabinet)
            };
            parts.push((wall, node));
        }
        let stone = if kind == 0 { Rosso } else { Black };
        // A veil would shade its face, so that bust turns to the window, and all else to the room.
        let yaw = FACING_WEST_RAD + if middle[0].0 == VeiledBust { -0.6 } else { 0.3 };
        parts.push((in_beam(-ARCH_X_M, 2.7), self.exhibit(middle[0], yaw, stone)));
        if kind == 1 {
            // One screen faces each enfilade, and has a case to hide behind it.
            let screens = [Placement::at(2.35, 0.0, -3.2).turned(PI), Placement::at(-1.0, 0.0, 3.1).turned(-FRAC_PI_2)];
            for (screen, behind_m) in screens.into_iter().zip([1.3, 2.9]) {
                parts.extend([(screen, self.screen()), (screen.of(&Placement::at(0.3, 0.0, -behind_m)), case)]);
            }
            parts.push((Placement::at(-3.3, 0.0, 3.4).turned(FRAC_PI_2), self.plain(Shape::Bench)));
        } else {
            parts.extend([
                (Placement::at(0.9, 0.0, 3.3), self.exhibit(middle[1], FACING_WEST_RAD - 0.5, stone)),
                (Placement::at(0.9, 0.0, -3.4), case),
                (Placement::at(-2.5, 0.0, 3.4), case),
            ]);
        }
        parts
    }

    /// The wall at -Z is left to the still life.
    fn still_life_salon(&mut self) -> Vec<Edge> {
        let mut parts = vec![(Placement::at(0.0, CHANDELIER_HEIGHT_M, 0.0), self.plain(Shape::Chandelier))];
        for (wall, is_long) in walls(Style::StillLife) {
            if Style::StillLife.has_windows_at(wall.offset) {
                parts.push((wall, self.window_wall()));
            } else if wall.offset.z > -1.0 {
                parts.push((wall, self.side_wall(!is_long)));
            } else {
                let piers = [-4.5, 4.5].map(|x| self.pier(x));
                parts.push((wall, self.graph.group(piers.into_iter().flatten())));
            }
        }
        parts.extend([
            (Placement::at(-4.4, 0.0, -4.5), self.exhibit((Mourner, Statuary), 0.6, Rosso)),
            (Placement::at(4.4, 0.0, -4.5), self.exhibit((Vestal, Statuary), -0.6, Rosso)),
            (Placement::at(-0.4, 0.0, 1.6), self.exhibit((Armillary, Gold), 0.5, Rosso)),
            (Placement::at(0.0, 0.0, -2.2), self.plain(Shape::Bench)),
        ]);
        parts
    }

    /// A corner has room for one plinth, which stands at the long wall.
    fn hall_bay(&mut self, style: Style, wall: Placement, is_long: bool) -> NodeId {
        let has_sculptures = style == Style::SculptureHall;
        let meets_another_bay = is_long && wall.point(Placement::at(BAY_M / 2.0, 0.0, 0.0).offset).x.abs() < BAY_M;
        let mut parts = Vec::new();
        for x in [-2.1, 2.1].into_iter().chain(meets_another_bay.then_some(BAY_M / 2.0)) {
            let stone = if has_sculptures { Siena } else { White };
            parts.push((Placement::at(x, 0.0, 0.62), self.leaf(Shape::Column, stone, 0)));
        }
        for x in [-ARCH_X_M, ARCH_X_M] {
            if style.has_windows_at(wall.offset) {
                parts.push((Placement::at(x, 0.0, 0.0), self.leaf(Shape::Curtains, Velvet, 0)));
                continue;
            }
            parts.push((Placement::at(x, 0.0, 0.0), self.plain(Shape::Arch)));
            if is_long {
                let piece = HALL_NICHES[self.next() % HALL_NICHES.len()];
                parts.push((Placement::at(x, 0.0, 0.85).scaled(1.2), self.exhibit(piece, 0.0, Rosso)));
            } else {
                parts.push((Placement::at(x, 2.75, 0.01).scaled(1.3), self.sconce(0.0, 0.0).1));
            }
        }
        self.graph.group(parts)
    }

    fn hall(&mut self, style: Style) -> Vec<Edge> {
        let bay = |(wall, is_long): (Placement, bool)| (wall, self.hall_bay(style, wall, is_long));
        let mut parts: Vec<Edge> = walls(style).into_iter().map(bay).collect();
        if style == Style::SculptureHall {
            let centerpieces = [
                (0.0, (Trefoil, Gold), 3.1, FACING_WEST_RAD - 0.8, 2.6),
                (BAY_M, (Flame, Statuary), 2.6, FACING_WEST_RAD, 2.2),
                (-BAY_M, (Armillary, Gold), 2.4, FACING_WEST_RAD, 2.2),
            ];
            for (x, piece, scale, yaw, width) in centerpieces {
                let exhibit = self.on_stand(Shape::Plinth, piece, scale, yaw, [width, 1.1], Verde);
                parts.push((Placement::at(x, 0.0, 0.0), exhibit));
            }
            for (window_x, piece) in HALL_WINDOWS {
                parts.push((in_beam(window_x, 2.6).scaled(1.1), self.exhibit(piece, FACING_WEST_RAD + 0.35, Verde)));
            }
            parts.push((Placement::IDENTITY, self.plain(Shape::Ropes)));
            for x in [-6.0, 6.0] {
                parts.push((Placement::at(x, 0.0, 2.4), self.plain(Shape::Bench)));
                parts.push((Placement::at(1.2 * x, CHANDELIER_HEIGHT_M, 0.0), self.plain(Shape::Chandelier)));
            }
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
            use Shape::{Bench, Cabinet, Case, Pedestal, Plinth, Screen, Table};
            if matches!(model.shape, Plinth | Pedestal | Bench | Cabinet | Case | Screen | Table) {
                let bounds = placement.bounds(&model.bounds);
                assert!(!standing.iter().any(|other| bounds.overlaps(other)), "{style:?}: {bounds:?}");
                standing.push(bounds);
            }
        });
    }
}
