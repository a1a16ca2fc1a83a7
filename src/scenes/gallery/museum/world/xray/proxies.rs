//! Each object's proxy in the x-ray: a block, a quad, a point, or for a drawn sculpture its mesh.

use bytemuck::{Pod, Zeroable};

use crate::geometry::bounds::Aabb;
use crate::geometry::math::{Vec3, vec3};
use crate::gl::Pipeline;
use crate::scenes::gallery::museum::content::building::{Building, Object};
use crate::scenes::gallery::museum::content::graph::Placement;
use crate::scenes::gallery::museum::content::models::Shape;
use crate::scenes::gallery::museum::content::plan::HALF_WALL_M;
use crate::scenes::gallery::museum::world::meshes::Instance;

pub const SOLID: Pipeline = Pipeline::opaque("gallery/museum/xray/solid.vert", "gallery/museum/xray/solid.frag");

pub const GROUND: [f32; 4] = [0.003, 0.005, 0.013, 1.0];
/// An impostor's picture is this many times its sculpture's scale across.
pub const IMPOSTOR_SPAN: f32 = 1.4;
const WALL: Vec3 = vec3(0.03, 0.052, 0.095);
const WALLS_CUT_AT_M: f32 = 2.2;
/// Sculptures are drawn larger than life, or they would be specks.
const ENLARGEMENT: f32 = 1.35;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Marker {
    position: Vec3,
    size_m: f32,
    color: Vec3,
    layer: f32,
}

#[derive(Default)]
pub struct Proxies {
    pub floors: Vec<Instance>,
    pub blocks: Vec<Instance>,
    pub canvases: Vec<Instance>,
    pub markers: Vec<Marker>,
    /// Those that the viewer sees, with their models.
    pub sculptures: Vec<(usize, Instance)>,
}

impl Proxies {
    /// A box with a bright top. `local` is in the object's own coordinates.
    fn block(&mut self, object: &Object, local: Aabb, color: Vec3) {
        let half = local.size() / 2.0;
        let placement = object.placement.of(&Placement { offset: local.center(), scale: half, ..Placement::IDENTITY });
        self.blocks.push(Instance { variant: 1.0, ..Instance::new(&placement, color) });
    }

    pub fn add(&mut self, building: &Building, object: &Object, is_drawn: bool, color: Vec3, fade: f32) {
        let color = color * fade;
        let model = building.model(object);
        let placement = object.placement;
        // Large things would glare in the colours that small ones need.
        let muted = color / (1.0 + 3.0 * color.max());
        match model.shape {
            Shape::Floor { .. } => {
                let half = model.bounds.size() / 2.0;
                let tint = if is_drawn { vec3(0.016, 0.026, 0.042) } else { vec3(0.004, 0.007, 0.016) + muted * 0.045 };
                self.floors.push(Instance::new(&placement.stretched(half.x, 1.0, half.z), tint * fade));
            }
            Shape::Bay { .. } => {
                let cap = if is_drawn { vec3(0.8, 1.1, 1.5).component_mul(&muted) } else { muted * 0.25 + WALL * fade };
                for wall in model.occluders.iter().filter(|wall| wall.bottom == 0.0) {
                    let (min, max) =
                        (vec3(wall.ends[0].x, 0.0, -HALF_WALL_M), vec3(wall.ends[1].x, WALLS_CUT_AT_M, -0.08));
                    self.block(object, Aabb { min, max }, cap);
                }
            }
            Shape::Column => {
                self.block(object, Aabb { min: vec3(-0.27, 0.0, -0.27), max: vec3(0.27, WALLS_CUT_AT_M, 0.27) }, muted)
            }
            Shape::Cabinet => self.block(
                object,
                Aabb { max: model.bounds.max.inf(&vec3(9.0, 0.7, 9.0)), ..model.bounds },
                muted * 0.22,
            ),
            Shape::Case => self.block(
                object,
                Aabb { max: model.bounds.max.inf(&vec3(9.0, 0.8, 9.0)), ..model.bounds },
                muted * 0.18,
            ),
            Shape::Plinth | Shape::Pedestal | Shape::Screen | Shape::Table => {
                self.block(object, model.bounds, muted * 0.3)
            }
            Shape::Canvas => {
                let squeezed = vec3(1.0, WALLS_CUT_AT_M / 5.0, 1.0);
                let offset = placement.point(Vec3::z() * 0.1).component_mul(&squeezed);
                let scale = placement.scale.component_mul(&squeezed);
                self.canvases.push(Instance::new(&Placement { offset, scale, ..placement }, color * 0.8));
            }
            Shape::Sculpture(_) if is_drawn && placement.scale.y > 0.9 => {
                self.sculptures.push((
                    object.leaf.model,
                    Instance::new(&placement.scaled(placement.scale.y * ENLARGEMENT), color),
                ));
            }
            Shape::Sculpture(sculpture) => {
                let size_m = placement.scale.y * ENLARGEMENT * IMPOSTOR_SPAN;
                let position = placement.offset + Vec3::y() * 0.45 * size_m;
                self.markers.push(Marker { position, size_m, color, layer: sculpture as u32 as f32 });
            }
            // Frames, lamps, benches and vaults would hide what matters.
            _ => {}
        }
    }
}
