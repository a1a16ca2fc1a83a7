//! The x-ray: the plan from above with the roofs off, and every object in the colour of the test that culled it.

mod glow;
pub mod legend;

use bytemuck::{Pod, Zeroable};

use self::glow::{Glow, GlowVertex, heading, on_floor};
use super::culling::{Culled, Test};
use super::models::Shape;
use super::models::levels::{LEVEL_COUNT, Levels};
use super::museum::graph::Placement;
use super::museum::plan::{HALF_WALL_M, SKYLIGHT_HEIGHT_M};
use super::museum::{Museum, Object};
use super::render::meshes::{Instance, Meshes};
use super::sculptures::Sculpture;
use crate::geometry::bounds::Aabb;
use crate::geometry::camera::Camera;
use crate::geometry::math::{Mat4, Vec3, mix, rotation, saturate, smoothstep, unit_or, vec3};
use crate::geometry::shapes;
use crate::geometry::view::View;
use crate::gl::{
    self, Blend, Buffer, Compare, Filter, Format, Gpu, GpuMesh, Material, Pass, PassSpec, Primitive, Sampling, Target,
    TargetSpec,
};

const SOLID: Material = Material::opaque("gallery/xray/solid.vert", "gallery/xray/solid.frag");
const FACETS: Material = Material::opaque("gallery/xray/solid.vert", "gallery/xray/facets.frag");
const MARKER: Material =
    Material::blended("gallery/xray/marker.vert", "gallery/xray/marker.frag", Blend::Premultiplied);
const GLOW: Material = Material::blended("gallery/xray/glow.vert", "gallery/xray/glow.frag", Blend::Add);

pub const GROUND: [f32; 4] = [0.003, 0.005, 0.013, 1.0];
/// By the number of tests that an object passed. What is culled is cool, so that the warm frusta stand out.
pub const VERDICT_COLOURS: [Vec3; 7] = [
    vec3(0.04, 0.058, 0.09),
    vec3(0.1, 0.075, 0.28),
    vec3(0.015, 0.19, 0.26),
    vec3(0.25, 1.0, 0.2),
    vec3(1.8, 0.1, 0.7),
    vec3(0.15, 0.55, 2.0),
    vec3(1.7, 1.55, 1.25),
];
/// While the tests are shown one by one, what a later one will cull.
const UNDECIDED: Vec3 = vec3(0.26, 0.24, 0.2);
const WALLS_CUT_AT_M: f32 = 2.2;
/// The plan fades out between these distances from where the camera looks, so a larger museum costs no more.
const FADE_M: [f32; 2] = [66.0, 80.0];
/// Sculptures are drawn larger than life, or they would be specks.
const ENLARGEMENT: f32 = 1.5;
const IMPOSTOR_SIDE: u32 = 64;
/// An impostor's picture is this many times its sculpture's scale across.
const IMPOSTOR_SPAN: f32 = 1.4;
const BLOCK: usize = 0;
const FLOOR: usize = 1;

/// The camera on its way up: `amount` 0 leaves it as it is. One that is above the roofs already is left there.
pub fn lifted(camera: Camera, amount: f32, orbit_deg: f32) -> Camera {
    const BEHIND_M: f32 = 60.6;
    const ASIDE_M: f32 = 11.85;
    const HEIGHT_M: f32 = 82.0;
    const AHEAD_M: f32 = 27.0;
    const FOV_DEG: f32 = 31.3;
    let eye: Vec3 = camera.eye.cast();
    if eye.y > SKYLIGHT_HEIGHT_M {
        return camera;
    }
    let forward = unit_or(vec3(camera.forward().x, 0.0, camera.forward().z), Vec3::z());
    let looked_at = on_floor(eye) + forward * AHEAD_M;
    let boom = Vec3::y() * HEIGHT_M - forward * (BEHIND_M + AHEAD_M) + Vec3::y().cross(&forward) * ASIDE_M;
    let above = looked_at + rotation(Vec3::y(), orbit_deg.to_radians()).transform_vector(&boom);
    let target = mix(eye + camera.forward() * AHEAD_M, looked_at, amount);
    Camera::new(mix(eye, above, amount * amount.sqrt()), target, mix(camera.fov_deg, FOV_DEG, amount.sqrt()))
}

/// What the x-ray shows.
pub struct Diagnosis<'a> {
    pub museum: &'a Museum,
    pub culled: &'a Culled,
    pub viewer: &'a View,
    /// Where the camera looks.
    pub focus: Vec3,
    /// How many of the tests are shown; a fraction fades the next one in.
    pub revealed: f32,
}

impl Diagnosis<'_> {
    fn shown(&self, test: usize) -> f32 {
        saturate(self.revealed - test.min(Test::ALL.len() - 1) as f32)
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Marker {
    position: Vec3,
    size_m: f32,
    colour: Vec3,
    layer: f32,
}

#[derive(Default)]
struct Parts {
    floors: Vec<Instance>,
    blocks: Vec<Instance>,
    canvases: Vec<Instance>,
    markers: Vec<Marker>,
    /// Those that the viewer sees, with their models.
    sculptures: Vec<(usize, Instance)>,
}

impl Parts {
    /// A box with a bright top. `local` is in the object's own coordinates.
    fn block(&mut self, object: &Object, local: Aabb, colour: Vec3) {
        let half = local.size() / 2.0;
        let placement = object.placement.of(&Placement { offset: local.centre(), scale: half, ..Placement::HERE });
        self.blocks.push(Instance { variant: 1.0, ..Instance::new(&placement, colour) });
    }

    fn add(&mut self, museum: &Museum, object: &Object, is_drawn: bool, colour: Vec3) {
        let (model, placement) = (museum.model(object), object.placement);
        // Large things would glare in the colours that small ones need.
        let muted = colour / (1.0 + 3.0 * colour.max());
        match model.shape {
            Shape::Floor { .. } => {
                let half = model.bounds.size() / 2.0;
                let tint = if is_drawn { vec3(0.016, 0.026, 0.042) } else { vec3(0.004, 0.007, 0.016) + muted * 0.07 };
                self.floors.push(Instance::new(
                    &placement.stretched(half.x, 1.0, half.z),
                    tint * saturate(colour.max() * 12.0),
                ));
            }
            Shape::Bay { .. } => {
                let cap = if is_drawn { vec3(0.6, 0.85, 1.3).component_mul(&muted) } else { muted * 0.75 };
                for wall in model.occluders.iter().filter(|wall| wall.bottom == 0.0) {
                    let (min, max) =
                        (vec3(wall.ends[0].x, 0.0, -HALF_WALL_M), vec3(wall.ends[1].x, WALLS_CUT_AT_M, -0.1));
                    self.block(object, Aabb { min, max }, cap);
                }
            }
            Shape::Column => {
                self.block(object, Aabb { min: vec3(-0.27, 0.0, -0.27), max: vec3(0.27, WALLS_CUT_AT_M, 0.27) }, muted)
            }
            Shape::Cabinet => self.block(
                object,
                Aabb { max: model.bounds.max.inf(&vec3(9.0, 0.7, 9.0)), ..model.bounds },
                muted * 0.5,
            ),
            Shape::Case => self.block(
                object,
                Aabb { max: model.bounds.max.inf(&vec3(9.0, 0.8, 9.0)), ..model.bounds },
                muted * 0.4,
            ),
            Shape::Plinth | Shape::Screen | Shape::Table | Shape::Bench => {
                self.block(object, model.bounds, muted * 0.6)
            }
            Shape::Canvas => {
                let squeezed = vec3(1.0, WALLS_CUT_AT_M / 5.0, 1.0);
                let (offset, scale) = (
                    placement.point(Vec3::z() * 0.1).component_mul(&squeezed),
                    placement.scale.component_mul(&squeezed),
                );
                self.canvases.push(Instance::new(&Placement { offset, scale, ..placement }, colour * 1.1));
            }
            Shape::Sculpture(_) if is_drawn && placement.scale.y > 0.9 => {
                self.sculptures
                    .push((object.leaf.model, Instance::new(&placement.scaled(placement.scale.y * 1.3), colour)));
            }
            Shape::Sculpture(sculpture) => {
                let size_m = placement.scale.y * ENLARGEMENT * IMPOSTOR_SPAN;
                let position = placement.offset + Vec3::y() * 0.45 * size_m;
                self.markers.push(Marker { position, size_m, colour, layer: sculpture as u32 as f32 });
            }
            // Frames, lamps and vaults would hide what matters.
            _ => {}
        }
    }
}

pub struct Xray {
    shapes: Meshes,
    impostors: Target,
    markers: GpuMesh,
    glow: GpuMesh,
}

impl Xray {
    pub fn new(gpu: &Gpu, museum: &Museum, meshes: &Meshes) -> Self {
        let shape = gl::Shape::Array([IMPOSTOR_SIDE, IMPOSTOR_SIDE, Sculpture::ALL.len() as u32]);
        let spec = TargetSpec::new(shape, Format::Rgba8).with_depth().sampled(Sampling::clamped(Filter::Trilinear));
        let impostors = Target::new(gpu, "impostors", spec);
        let view = View::parallel(vec3(0.0, -0.35, 1.0), Vec3::y() * 0.63, IMPOSTOR_SPAN / 2.0);
        for sculpture in Sculpture::ALL {
            gpu.pass(
                PassSpec::new("impostors", &impostors).layer(sculpture as u32).view(&view).clear([0.0; 4]),
                |pass| {
                    let (model, white) = (museum.catalogue.index_of(Shape::Sculpture(sculpture)), Vec3::repeat(0.6));
                    meshes.draw(
                        &mut pass.bind(&SOLID, &[("FLOOR", 0)]),
                        model,
                        1,
                        &[Instance::new(&Placement::HERE, white)],
                    );
                },
            );
        }
        impostors.color().build_mips();
        let shapes = [shapes::cuboid(Vec3::repeat(1.0)), shapes::quad(Vec3::zeros(), Vec3::x(), -Vec3::z())];
        Self {
            shapes: Meshes::new(gpu, &shapes.map(Levels::rigid)),
            impostors,
            markers: GpuMesh::over(gpu, Primitive::Points, &Buffer::new::<Marker>(gpu, &[]), &[4, 4]),
            glow: GpuMesh::over(gpu, Primitive::Triangles, &Buffer::new::<GlowVertex>(gpu, &[]), &[3, 4]),
        }
    }

    pub fn draw(&self, pass: &Pass, meshes: &Meshes, diagnosis: &Diagnosis) {
        let Diagnosis { museum, culled, viewer, .. } = *diagnosis;
        let (mut parts, passed) = (Parts::default(), culled.tests_passed(museum.objects.len()));
        let frustum = pass.view().frustum();
        for (room, ids) in museum.plan.rooms.iter().zip(&museum.objects_of_room) {
            let fade = smoothstep(FADE_M[1], FADE_M[0], (room.centre - diagnosis.focus).xz().norm());
            for id in
                ids.clone().filter(|_| fade > 0.0).take(if frustum.sees_box(&room.interior()) { usize::MAX } else { 0 })
            {
                let verdict = usize::from(passed[id as usize]);
                let colour = mix(UNDECIDED, VERDICT_COLOURS[verdict], diagnosis.shown(verdict)) * fade;
                let is_drawn = verdict == Test::ALL.len() && diagnosis.shown(Test::Portal as usize) > 0.5;
                parts.add(museum, &museum.objects[id as usize], is_drawn, colour);
            }
        }

        let mut shader = pass.bind(&SOLID, &[("FLOOR", 0)]);
        self.shapes.draw(&mut shader, BLOCK, 0, &parts.blocks);
        meshes.draw(&mut shader, museum.catalogue.index_of(Shape::Canvas), 0, &parts.canvases);
        parts.sculptures.iter().for_each(|(model, instance)| meshes.draw(&mut shader, *model, 2, &[*instance]));
        self.shapes.draw(&mut pass.bind(&SOLID, &[("FLOOR", 1)]), FLOOR, 0, &parts.floors);
        self.markers.vertices.write(&parts.markers);
        pass.bind(&MARKER, &[]).set("u_impostors", self.impostors.color()).draw(&self.markers);

        let portal_strength = diagnosis.shown(Test::Portal as usize);
        let mut on_floors = Glow::new(pass.view(), pass.size()[1]);
        on_floors.wedges(&museum.plan, viewer, &culled.visits, portal_strength);
        for (_, sculpture) in &parts.sculptures {
            on_floors.ring(on_floor(sculpture.offset), (0.45 * sculpture.scale.y).max(0.8), sculpture.colour * 0.2);
        }
        let mut over_all = Glow::new(pass.view(), pass.size()[1]);
        over_all.portals(&culled.visits, portal_strength);
        over_all.viewer(viewer);
        for (glow, depth_test) in [(on_floors, Compare::LessEqual), (over_all, Compare::Always)] {
            self.glow.vertices.write(&glow.vertices);
            pass.bind(&Material { depth_test, ..GLOW }, &[]).draw(&self.glow);
        }
    }

    /// The trefoil at each of its levels, side by side, in the rectangle `viewport`.
    pub fn draw_levels(gpu: &Gpu, target: &Target, viewport: [i32; 4], museum: &Museum, meshes: &Meshes) {
        let half_width = 0.5 * LEVEL_COUNT as f32;
        let half_height = half_width * viewport[3].max(1) as f32 / viewport[2].max(1) as f32;
        let projection =
            Mat4::new_orthographic(-half_width, half_width, 0.42 - half_height, 0.42 + half_height, -1.0, 1.0);
        let view = View::new(Mat4::identity(), projection);
        let spec = PassSpec::new("x-ray", target).view(&view).viewport(viewport).scissor(viewport).clear(GROUND);
        gpu.pass(spec, |pass| {
            let (mut shader, trefoil) =
                (pass.bind(&FACETS, &[]), museum.catalogue.index_of(Shape::Sculpture(Sculpture::Trefoil)));
            for level in 0..LEVEL_COUNT {
                let placement = Placement::at(0.96 * (level as f32 + 0.5 - half_width), 0.0, 0.0);
                meshes.draw(
                    shader.set("u_colour", vec3(1.0, 0.62, 0.22)),
                    trefoil,
                    level,
                    &[Instance::new(&placement, Vec3::zeros())],
                );
            }
        });
    }

    /// Points on the plan for the legend to name.
    pub fn landmarks(diagnosis: &Diagnosis, is_frozen: bool) -> Vec<(&'static str, Vec3)> {
        let Diagnosis { culled, viewer, .. } = *diagnosis;
        let foot = on_floor(viewer.eye);
        let doors = culled.visits.iter().filter(|visit| visit.depth == 2).filter_map(|visit| visit.entrance);
        let leftmost = doors.map(|(_, door)| door.centre).max_by(|a, b| {
            let leftness = |p: &Vec3| (p - foot).normalize().dot(&heading(viewer, 0.0));
            leftness(a).total_cmp(&leftness(b))
        });
        let portal = leftmost.filter(|_| diagnosis.shown(Test::Portal as usize) > 0.5).map(|centre| ("portal", centre));
        let frustum = ("view frustum", foot + heading(viewer, 1.0) * 44.0);
        [(if is_frozen { "frozen viewer" } else { "viewer" }, foot), frustum].into_iter().chain(portal).collect()
    }
}
