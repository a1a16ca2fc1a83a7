//! Shadows in the sun. The sun does not move and rooms of a style are built and furnished alike, so one layer of an
//! array texture for each style serves the whole building. The maps are in their room's coordinates.

use super::meshes::{Instance, Meshes};
use crate::geometry::bounds::Aabb;
use crate::geometry::math::{Mat3, Vec3, scaling, translation, unit_or, vec3};
use crate::geometry::view::View;
use crate::gl::{self, Gpu, Landmark, Pass, PassSpec, Pipeline, Target, TargetSpec, Texture};
use crate::render::shadow::{Bias, ShadowMap, map_from_clip};
use crate::scenes::gallery::museum::content::building::Building;
use crate::scenes::gallery::museum::content::furnish::walls;
use crate::scenes::gallery::museum::content::graph::{NodeId, Placement};
use crate::scenes::gallery::museum::content::models::architecture::Doorway;
use crate::scenes::gallery::museum::content::models::levels::LEVEL_COUNT;
use crate::scenes::gallery::museum::content::models::windows::SILL_M;
use crate::scenes::gallery::museum::content::models::{ShaderKind, Shape};
use crate::scenes::gallery::museum::content::plan::{BAY_M, HALF_WALL_M, HALF_WIDTH_M, Room, SKYLIGHT_HEIGHT_M, Style};

const CASTER: Pipeline = Pipeline::depth_only("gallery/museum/shadow.vert").two_sided();
const BIAS: Bias = Bias { towards_light_m: 0.012, normal_texels: 1.3 };
/// Models whose instances are all smaller than this cast their shadows with their coarsest mesh.
const TINY_SCALE: f32 = 0.3;
/// A hall's map is this many times as wide as a salon's.
const HALL_WIDTHS: u32 = 3;
/// Sheets in the middle of each wall, as bottom, top and half width: between its windows, below them and above them.
/// They close the doorway, which the next room shades, and back the mouldings, whose edges would leak light.
const BACKING_M: [([f32; 2], f32); 3] = [([0.0, 4.9], 2.72), ([-0.1, SILL_M], BAY_M / 2.0), ([4.8, 6.2], BAY_M / 2.0)];

/// The salons' layers, and the halls'.
pub struct SunShadow([Target; 2]);

impl SunShadow {
    pub fn new(gpu: &Gpu, side: u32) -> Self {
        Self([("sun-shadow", false, side), ("hall-shadow", true, HALL_WIDTHS * side)].map(|(name, is_hall, width)| {
            let layers = Style::all().filter(|style| style.is_hall() == is_hall).count() as u32;
            let shape = gl::Shape::Array([width, side, layers]);
            Target::new(gpu, name, TargetSpec { shape, ..TargetSpec::shadow([width, side]) })
        }))
    }

    fn target(&self, style: Style) -> &Target {
        &self.0[usize::from(style.is_hall())]
    }

    /// The [`Style::layer`] of the first style that shares a texture with this one.
    pub fn first_layer(style: Style) -> usize {
        if style.is_hall() { Style::SculptureHall.layer() } else { 0 }
    }

    pub fn layer(style: Style) -> u32 {
        (style.layer() - Self::first_layer(style)) as u32
    }

    pub fn render(&self, gpu: &Gpu, building: &Building, meshes: &Meshes, to_sun: Vec3) {
        for &(style, interior) in &building.interiors {
            let casters = casters(building, style, interior);
            let view = sun_view(&room_bounds(style), to_sun);
            let spec = PassSpec::new("sun-shadow", self.target(style)).layer(Self::layer(style)).view(&view);
            gpu.pass(spec.clear_depth(), |pass| {
                let mut shader = pass.bind(&CASTER, &[]);
                for (model, instances) in casters.iter().enumerate().filter(|(_, instances)| !instances.is_empty()) {
                    let level = match building.catalogue.0[model].shape {
                        _ if instances.iter().all(|instance| instance.scale.y < TINY_SCALE) => LEVEL_COUNT - 1,
                        Shape::Sculpture(_) => 1,
                        _ => 0,
                    };
                    meshes.draw(&mut shader, model, level, instances);
                }
            });
        }
    }

    /// A layer serves many rooms, so it has a place in the world only once a room is chosen.
    pub fn note_view(gpu: &Gpu, room: &Room, to_sun: Vec3) {
        let view = sun_view(&room_bounds(room.style), to_sun);
        gpu.note_landmark("sun-shadow", Landmark::IncidentalLight(view.moved(room.center)));
    }

    /// For all rooms of the size of `style`. The shader picks the layer.
    pub fn map(&self, style: Style, to_sun: Vec3) -> ShadowMap {
        shadow_map(self.target(style).depth(), &sun_view(&room_bounds(style), to_sun), to_sun)
    }
}

/// The shadows of what moves, in the world's coordinates. They are drawn anew in each frame.
pub struct MovingShadow {
    pub map: ShadowMap,
    /// The rooms that it covers.
    pub bounds: Aabb,
}

impl MovingShadow {
    /// `side` is that of a salon's map.
    pub fn render(gpu: &Gpu, bounds: Aabb, to_sun: Vec3, side: u32, draw: impl FnMut(&Pass)) -> Self {
        let target = gpu.target("moving-shadow", TargetSpec::shadow([2 * side, side / 2]));
        let view = sun_view(&bounds, to_sun);
        gpu.pass(PassSpec::new("moving-shadow", &target).view(&view).clear_depth(), draw);
        Self { map: shadow_map(target.depth(), &view, to_sun), bounds }
    }

    /// For shaders to be given while nothing moves in sight.
    pub fn empty(gpu: &Gpu) -> ShadowMap {
        let target = Target::new(gpu, "no-shadow", TargetSpec::shadow([1, 1]));
        gpu.pass(PassSpec::new("sun-shadow", &target).clear_depth(), |_| {});
        shadow_map(target.depth(), &sun_view(&room_bounds(Style::StillLife), Vec3::y()), Vec3::y())
    }
}

fn shadow_map(depth: &Texture, view: &View, to_sun: Vec3) -> ShadowMap {
    ShadowMap {
        depth: depth.clone(),
        map_from_world: map_from_clip() * view.clip_from_world(),
        light: to_sun.push(0.0),
        texel_m: 2.0 / view.clip_from_view[(1, 1)] / depth.size()[1] as f32,
        bias: BIAS,
        source_radius: 0.0,
    }
}

/// The instances of each model that cast shadows in a room: its walls and vault too, so the sun enters by the windows.
fn casters(building: &Building, style: Style, interior: NodeId) -> Vec<Vec<Instance>> {
    let mut casters = vec![Vec::new(); building.catalogue.0.len()];
    let mut add = |model: usize, placement: Placement| casters[model].push(Instance::new(&placement, Vec3::zeros()));
    building.graph.for_each_object((Placement::IDENTITY, interior), &mut |leaf, placement| {
        if matches!(building.catalogue.0[leaf.model].shader, ShaderKind::Polished | ShaderKind::Shell) {
            add(leaf.model, placement);
        }
    });
    for (wall, _) in walls(style) {
        add(
            building.catalogue.index_of(Shape::Bay { door: Doorway::Open, windows: style.has_windows_at(wall.offset) }),
            wall,
        );
        for ([bottom, top], half_width) in BACKING_M {
            let behind = Placement::at(0.0, 0.5 * (bottom + top), -HALF_WALL_M);
            let behind = behind.stretched(half_width, 0.5 * (top - bottom), 1.0);
            add(building.catalogue.index_of(Shape::Canvas), wall.of(&behind));
        }
    }
    casters
}

/// To the middle of its walls.
fn room_bounds(style: Style) -> Aabb {
    let half = vec3(style.half_length(), 0.0, HALF_WIDTH_M).add_scalar(HALF_WALL_M + 0.05);
    Aabb { min: vec3(-half.x, -0.05, -half.z), max: vec3(half.x, SKYLIGHT_HEIGHT_M + 0.05, half.z) }
}

/// A parallel view that just holds `bounds`. The world's X runs across it, so a long room fills a wide map.
fn sun_view(bounds: &Aabb, to_sun: Vec3) -> View {
    let up = unit_or(to_sun.cross(&Vec3::x()), Vec3::y());
    let view_from_world = Mat3::from_columns(&[up.cross(&to_sun), up, to_sun]).transpose().to_homogeneous();
    let seen = bounds.transformed(&view_from_world);
    let to_clip = vec3(2.0, 2.0, -2.0).component_div(&seen.size());
    View::new(view_from_world, scaling(to_clip) * translation(-seen.center()))
}
