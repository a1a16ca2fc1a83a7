//! The building: its plan, its scene graph, and the graph unfolded into a table of objects.

use std::ops::{Add, Range, Sub};
use std::sync::Arc;

use super::furnish::{Furnisher, LANDSCAPES, PAINTINGS, walls};
use super::graph::{Edge, Graph, Leaf, NodeId, Placement};
use super::models::architecture::Doorway;
use super::models::{Catalogue, Format, Model, Shape};
use super::plan::{Plan, Room, Style};
use crate::geometry::bounds::Aabb;
use crate::geometry::math::vec3;
use crate::geometry::noise;

/// Consecutive objects, all in one room.
pub type Run = Range<u32>;

/// One path through the scene graph, in world coordinates.
pub struct Object {
    pub leaf: Leaf,
    pub placement: Placement,
    pub bounds: Aabb,
    /// Of the sphere round its box.
    pub radius: f32,
    pub room: usize,
}

/// How much there is in a set of objects. Triangles are counted at the finest level of detail.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Counts {
    pub objects: u64,
    pub exhibits: u64,
    pub triangles: u64,
}

impl Add for Counts {
    type Output = Self;

    fn add(self, b: Self) -> Self {
        Self {
            objects: self.objects + b.objects,
            exhibits: self.exhibits + b.exhibits,
            triangles: self.triangles + b.triangles,
        }
    }
}

impl Sub for Counts {
    type Output = Self;

    fn sub(self, b: Self) -> Self {
        Self {
            objects: self.objects - b.objects,
            exhibits: self.exhibits - b.exhibits,
            triangles: self.triangles - b.triangles,
        }
    }
}

pub struct Building {
    pub catalogue: Arc<Catalogue>,
    pub plan: Plan,
    pub graph: Graph,
    pub root: NodeId,
    pub objects: Vec<Object>,
    /// Each room's objects are consecutive.
    pub objects_of_room: Vec<Range<u32>>,
    /// The node that all rooms of a style share.
    pub interiors: Vec<(Style, NodeId)>,
    /// The amount in all objects before each one, so that any run is measured by one subtraction.
    running_total: Vec<Counts>,
}

impl Building {
    pub fn new(catalogue: Arc<Catalogue>, room_count: usize) -> Self {
        let plan = Plan::new(room_count);
        let mut furnisher = Furnisher::new(&catalogue);
        let interiors: Vec<_> = Style::all().map(|style| (style, furnisher.interior(style))).collect();
        let mut rooms: Vec<(usize, Edge)> =
            plan.rooms.iter().map(|room| room_node(&mut furnisher, room, &interiors)).enumerate().collect();
        let mut graph = furnisher.graph;
        let root = wings(&mut graph, &mut rooms, 0);

        let mut objects = Vec::new();
        let mut objects_of_room = vec![0..0; rooms.len()];
        for (room, edge) in rooms {
            let first = objects.len() as u32;
            graph.for_each_object(edge, &mut |mut leaf, placement| {
                let model = &catalogue.0[leaf.model];
                if model.shape == Shape::Canvas {
                    leaf.variant = varied_painting(leaf.variant, &plan.rooms[room], objects.len() as u32 - first);
                }
                let bounds = placement.bounds(&model.bounds);
                objects.push(Object { leaf, placement, bounds, radius: bounds.size().norm() / 2.0, room });
            });
            objects_of_room[room] = first..objects.len() as u32;
        }
        let mut running_total = vec![Counts::default()];
        for (index, object) in objects.iter().enumerate() {
            let model = &catalogue.0[object.leaf.model];
            let exhibits = matches!(model.shape, Shape::Sculpture(_) | Shape::Canvas).into();
            running_total
                .push(running_total[index] + Counts { objects: 1, exhibits, triangles: model.triangles[0].into() });
        }
        Self { catalogue, plan, graph, root, objects, objects_of_room, interiors, running_total }
    }

    pub fn model(&self, object: &Object) -> &Model {
        &self.catalogue.0[object.leaf.model]
    }

    /// The boxes that stand in for a room's furniture, in the room's coordinates.
    pub fn blockers(&self, style: Style) -> Vec<Aabb> {
        let (_, interior) = self.interiors[style.layer()];
        let mut boxes = Vec::new();
        self.graph.for_each_object((Placement::IDENTITY, interior), &mut |leaf, placement| {
            let model = &self.catalogue.0[leaf.model];
            let raised = |y: f32| Aabb { min: vec3(model.bounds.min.x, y, model.bounds.min.z), ..model.bounds };
            let local = match model.shape {
                Shape::Plinth | Shape::Case | Shape::Cabinet | Shape::Screen => model.bounds,
                Shape::Pedestal => Aabb { min: vec3(-0.34, 0.0, -0.34), max: vec3(0.34, 1.0, 0.34) },
                Shape::Bench => raised(0.3),
                Shape::Table => raised(0.74),
                Shape::Column => Aabb { min: vec3(-0.36, 0.0, -0.36), max: vec3(0.36, 3.0, 0.36) },
                Shape::Sculpture(_) if placement.scale.y > 0.9 => {
                    Aabb { min: vec3(-0.18, 0.1, -0.18), max: vec3(0.18, 0.9, 0.18) }
                }
                _ => return,
            };
            boxes.push(placement.bounds(&local));
        });
        boxes
    }

    pub fn everything(&self) -> Range<u32> {
        0..self.objects.len() as u32
    }

    pub fn counts(&self, run: &Range<u32>) -> Counts {
        self.running_total[run.end as usize] - self.running_total[run.start as usize]
    }
}

fn room_node(furnisher: &mut Furnisher, room: &Room, interiors: &[(Style, NodeId)]) -> Edge {
    let shared = interiors.iter().filter(|(style, _)| *style == room.style);
    let mut parts: Vec<Edge> = shared.map(|&(_, node)| (Placement::IDENTITY, node)).collect();
    for (wall, _) in walls(room.style) {
        let door = if room.doors.iter().any(|door| (door.center - room.center - wall.offset).norm() < 1.0) {
            Doorway::Open
        } else if room.style == Style::StillLife && wall.offset.z < -1.0 {
            Doorway::None
        } else {
            Doorway::WalledUp
        };
        parts.push((wall, furnisher.plain(Shape::Bay { door, windows: room.style.has_windows_at(wall.offset) })));
        if door == Doorway::WalledUp {
            let (on_wall, picture) = furnisher.picture(Format::Grand, 0.0, 2.4);
            parts.push((wall.of(&on_wall.scaled(0.68)), picture));
        }
    }
    (Placement { offset: room.center, ..Placement::IDENTITY }, furnisher.graph.group(parts))
}

/// Groups rooms into wings by halving the plan along x and z in turn. It leaves `rooms` in the graph's order.
fn wings(graph: &mut Graph, rooms: &mut [(usize, Edge)], axis: usize) -> NodeId {
    if rooms.len() <= 3 {
        return graph.group(rooms.iter().map(|room| room.1));
    }
    rooms.sort_by(|(_, (a, _)), (_, (b, _))| a.offset[axis].total_cmp(&b.offset[axis]));
    let (near, far) = rooms.split_at_mut(rooms.len() / 2);
    let halves = [near, far].map(|half| (Placement::IDENTITY, wings(graph, half, 2 - axis)));
    graph.group(halves)
}

/// Rooms that share a layout still show different paintings. Adding `PAINTINGS` mirrors one.
fn varied_painting(painting: u8, room: &Room, index: u32) -> u8 {
    let shift = (noise::hash(room.cell[0], room.cell[1], 3) % u32::from(LANDSCAPES)) as u8;
    let mirrored = (noise::hash(room.cell[0], room.cell[1], index) & 1) as u8;
    let upright = PAINTINGS - LANDSCAPES;
    let painting =
        if painting < LANDSCAPES { (painting + shift) % LANDSCAPES } else { LANDSCAPES + (painting + shift) % upright };
    painting + PAINTINGS * mirrored
}
