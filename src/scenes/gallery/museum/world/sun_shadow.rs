//! The furniture's shadows in the sun. The sun does not move and rooms of a style are furnished alike, so one layer of
//! an array texture for each style serves the whole building. The maps are in their room's coordinates.

use super::meshes::{Instance, Meshes};
use crate::geometry::math::{Mat4, Vec2, Vec3, Vec4, vec2, vec4};
use crate::geometry::view::View;
use crate::gl::{self, Gpu, Landmark, PassSpec, Pipeline, Target, TargetSpec};
use crate::render::shadow::{Bias, ShadowMap, map_from_clip};
use crate::scenes::gallery::museum::content::building::Building;
use crate::scenes::gallery::museum::content::graph::{NodeId, Placement};
use crate::scenes::gallery::museum::content::models::levels::LEVEL_COUNT;
use crate::scenes::gallery::museum::content::models::{ShaderKind, Shape};
use crate::scenes::gallery::museum::content::plan::{HALF_WIDTH_M, Room, SKYLIGHT_HEIGHT_M, SKYLIGHT_INSET_M, Style};

const CASTER: Pipeline = Pipeline::depth_only("gallery/museum/shadow.vert").two_sided();
const SIZE: [u32; 2] = [1024, 256];
/// How far a map reaches past its skylight.
const MARGIN_M: f32 = 0.1;
/// The share of the depth range that lies between the floor and the skylight.
const DEPTH_FILL: f32 = 0.98;
const BIAS: Bias = Bias { towards_light_m: 0.022, normal_texels: 1.28 };
/// Models whose instances are all smaller than this cast their shadows with their coarsest mesh.
const TINY_SCALE: f32 = 0.3;

pub struct SunShadow(Target);

impl SunShadow {
    pub fn new(gpu: &Gpu) -> Self {
        let shape = gl::Shape::Array([SIZE[0], SIZE[1], Style::all().count() as u32]);
        Self(Target::new(gpu, "sun-shadow", TargetSpec { shape, ..TargetSpec::shadow(SIZE) }))
    }

    pub fn render(&self, gpu: &Gpu, building: &Building, meshes: &Meshes, to_sun: Vec3) {
        for &(style, interior) in &building.interiors {
            let casters = casters(building, interior);
            let view = View::new(Mat4::identity(), clip_from_room(style, to_sun));
            let spec = PassSpec::new("sun-shadow", &self.0).layer(style.layer() as u32).view(&view).clear_depth();
            gpu.pass(spec, |pass| {
                let mut shader = pass.bind(&CASTER, &[]);
                for (model, instances) in casters.iter().enumerate().filter(|(_, instances)| !instances.is_empty()) {
                    let is_tiny = instances.iter().all(|instance| instance.scale.y < TINY_SCALE);
                    meshes.draw(&mut shader, model, if is_tiny { LEVEL_COUNT - 1 } else { 1 }, instances);
                }
            });
        }
    }

    /// A layer serves many rooms, so it has a place in the world only once a room is chosen.
    pub fn note_view(gpu: &Gpu, room: &Room, to_sun: Vec3) {
        let view = View::new(Mat4::identity(), clip_from_room(room.style, to_sun));
        gpu.note_landmark("sun-shadow", Landmark::IncidentalLight(view.moved(room.center)));
    }

    /// For all rooms of the size of `style`. The shader picks the layer.
    pub fn map(&self, style: Style, to_sun: Vec3) -> ShadowMap {
        ShadowMap {
            depth: self.0.depth().clone(),
            map_from_world: map_from_clip() * clip_from_room(style, to_sun),
            light: to_sun.push(0.0),
            texel_m: 2.0 * half_size_m(style).y / SIZE[1] as f32,
            bias: BIAS,
            source_radius: 0.0,
        }
    }
}

/// The instances of each model that cast shadows in a room.
fn casters(building: &Building, interior: NodeId) -> Vec<Vec<Instance>> {
    let mut casters = vec![Vec::new(); building.catalogue.0.len()];
    building.graph.for_each_object((Placement::IDENTITY, interior), &mut |leaf, placement| {
        let model = &building.catalogue.0[leaf.model];
        if model.shader == ShaderKind::Polished || model.shape == Shape::Screen {
            casters[leaf.model].push(Instance::new(&placement, Vec3::zeros()));
        }
    });
    casters
}

/// Of a map, where it crosses the roof.
pub fn half_size_m(style: Style) -> Vec2 {
    vec2(style.half_length(), HALF_WIDTH_M).add_scalar(MARGIN_M - SKYLIGHT_INSET_M)
}

/// An oblique parallel projection. X and y are where a point's ray to the sun crosses the skylight, so no texel is
/// spent on what the roof shades anyway. Depth falls with the height.
fn clip_from_room(style: Style, to_sun: Vec3) -> Mat4 {
    let slope = to_sun.xz() / to_sun.y;
    let half = half_size_m(style);
    let rows = [
        vec4(1.0, -slope.x, 0.0, slope.x * SKYLIGHT_HEIGHT_M) / half.x,
        vec4(0.0, -slope.y, 1.0, slope.y * SKYLIGHT_HEIGHT_M) / half.y,
        vec4(0.0, -2.0 / SKYLIGHT_HEIGHT_M, 0.0, 1.0) * DEPTH_FILL,
        Vec4::w(),
    ];
    Mat4::from_columns(&rows).transpose()
}
