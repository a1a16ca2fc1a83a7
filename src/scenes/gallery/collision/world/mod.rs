//! The hall's draws. Shaders work in the hall's own coordinates, and add `u_origin` only to project.

pub mod ball_batch;
pub mod balls;
pub mod contacts;
pub mod fast_ball;
pub mod outline;
pub mod primitives;

use self::ball_batch::BallBatch;
use self::primitives::{BallMotion, Primitives};
use crate::framework::TICK_S;
use crate::geometry::bounds::Aabb;
use crate::geometry::math::{Mat4, Vec3, scaling, translation, vec3};
use crate::geometry::shapes::cuboid;
use crate::gl::{Blend, Bound, Buffer, Compare, Gpu, GpuMesh, Pass, Pipeline, Primitive};
use crate::render::motion::MotionPass;
use crate::render::quads::Quads;
use crate::render::sprites::{Sprite, Sprites};
use crate::scenes::gallery::collision::content::furniture::{self, Label};
use crate::scenes::gallery::collision::content::sculptures::{SculpturePair, TESTED_LEVEL};
use crate::scenes::gallery::collision::params::HallParams;
use crate::scenes::gallery::collision::sim::fast_ball::{LANE_Y_M, board_from_lane, wall};
use crate::scenes::gallery::collision::sim::mesh_collision::{flame_pose, plinth_from_knot};
use crate::scenes::gallery::museum::content::models::levels::LEVEL_COUNT;
use crate::scenes::gallery::museum::world::RoomLight;
use crate::scenes::gallery::museum::world::placards::Placard;

const SOLID: Pipeline = Pipeline::opaque("gallery/collision/solid.vert", "gallery/collision/solid.frag");
const CRYSTAL: Pipeline = Pipeline {
    depth_write: false,
    blend: Blend::Premultiplied,
    ..Pipeline::opaque("gallery/collision/solid.vert", "gallery/collision/crystal.frag")
};
const CASTER: Pipeline = Pipeline::depth_only("gallery/collision/solid.vert").two_sided();
const GHOST: Pipeline = Pipeline::blended("gallery/collision/ghost.vert", "gallery/collision/ghost.frag", Blend::Add);
const LINE: Pipeline = Pipeline::blended("gallery/collision/line.vert", "gallery/collision/line.frag", Blend::Add);
const CONTACT: Pipeline = Pipeline {
    depth_offset: [-2.0, -4.0],
    ..Pipeline::blended("gallery/collision/contact.vert", "gallery/collision/contact.frag", Blend::Premultiplied)
};
const HIDDEN_CONTACT: Pipeline = Pipeline { depth_test: Compare::Greater, ..CONTACT };
const COARSER_BELOW_PIXELS_PER_M: [f32; LEVEL_COUNT - 1] = [220.0, 80.0, 25.0];
/// Holds either piece of furniture with all that is on it, in its own frame.
const FURNITURE_BOUNDS: Aabb = Aabb { min: vec3(-3.0, 0.0, -1.0), max: vec3(3.0, 3.9, 1.2) };

pub struct HallWorld {
    plinth: GpuMesh,
    board: GpuMesh,
    knots: [GpuMesh; LEVEL_COUNT],
    flames: [GpuMesh; LEVEL_COUNT],
    pane: GpuMesh,
    /// The plinth's and the board's, in the hall's coordinates.
    pub placards: [Vec<Placard>; 2],
    pub balls: BallBatch,
    /// In the world.
    pub ball_motions: Vec<BallMotion>,
    ghosts: Quads,
    lines: Quads,
    contacts: GpuMesh,
    halos: Sprites,
}

/// What a frame's draws share.
pub struct HallUniforms<'a> {
    pub params: &'a HallParams,
    pub origin: Vec3,
    pub time: f32,
    pub light: &'a RoomLight<'a>,
}

impl HallUniforms<'_> {
    fn bind<'a>(&self, pass: &'a Pass, pipeline: &Pipeline) -> Bound<'a> {
        bind_exhibit(pass, pipeline, self.light, self.params, false)
    }
}

/// In the world.
pub fn furniture_bounds(hall_from_frame: &Mat4, origin: Vec3) -> Aabb {
    FURNITURE_BOUNDS.transformed(&hall_from_frame.append_translation(&origin))
}

impl HallWorld {
    pub fn new(gpu: &Gpu, sculptures: &SculpturePair, labels: &[Vec<Label>; 2], origin: Vec3) -> Self {
        let placards_of = |labels: &[Label], hall_from_frame: Mat4, has_plate: bool| -> Vec<Placard> {
            labels
                .iter()
                .map(|(ink, center)| Placard::new(gpu, ink, *center, has_plate).transformed(&hall_from_frame))
                .collect()
        };
        Self {
            plinth: GpuMesh::new(gpu, &furniture::plinth()),
            board: GpuMesh::new(gpu, &furniture::board()),
            knots: sculptures
                .knots
                .clone()
                .map(|knot| GpuMesh::new(gpu, &knot.with(furniture::paint(furniture::GOLD)))),
            flames: sculptures.flames.each_ref().map(|flame| GpuMesh::new(gpu, flame)),
            pane: GpuMesh::new(gpu, &cuboid(Vec3::repeat(0.5))),
            placards: [
                placards_of(&labels[0], furniture::hall_from_plinth(), true),
                placards_of(&labels[1], furniture::hall_from_board(), false),
            ],
            balls: BallBatch::new(gpu, origin),
            ball_motions: Vec::new(),
            ghosts: Quads::new(gpu, &[4, 4]),
            lines: Quads::new(gpu, &[3, 3, 3, 3, 1]),
            contacts: GpuMesh::over(gpu, Primitive::Triangles, &Buffer::new::<f32>(gpu, &[]), &[3, 4]),
            halos: Sprites::new(gpu),
        }
    }

    /// `eye` is in the hall's coordinates.
    pub fn upload(&mut self, primitives: Primitives, eye: Vec3, origin: Vec3) {
        self.balls.upload(primitives.balls, &primitives.shadows, origin + eye);
        self.ghosts.write(&primitives.ghosts);
        self.lines.write(&primitives.lines);
        self.contacts.vertices.write(&primitives.corners);
        let in_world = |halo: &Sprite| Sprite { position: halo.position + origin, ..*halo };
        self.halos.write(&primitives.halos.iter().map(in_world).collect::<Vec<_>>());
        self.balls.lights = primitives.lights;
        let moved = |ball: &BallMotion| BallMotion {
            center: ball.center + origin,
            tick_before: ball.tick_before + origin,
            ..*ball
        };
        self.ball_motions = primitives.motions.iter().map(moved).collect();
    }

    pub fn draw(&self, pass: &Pass, uniforms: &HallUniforms) {
        let frustum = pass.view().frustum();
        let shows = |placed: &Mat4| frustum.sees_box(&furniture_bounds(placed, uniforms.origin));
        self.balls.draw_blobs(pass);
        if let Some(placed) = Some(furniture::hall_from_plinth()).filter(shows) {
            self.draw_sculptures(pass, uniforms, &placed);
        }
        if let Some(placed) = Some(furniture::hall_from_board()).filter(shows) {
            self.draw_range(pass, uniforms, &placed);
        }
        self.balls.draw(pass, uniforms.light, uniforms.params);
        self.draw_flares(pass, uniforms.origin);
    }

    pub fn draw_flares(&self, pass: &Pass, origin: Vec3) {
        self.lines.draw(pass.bind(&LINE, &[]).set("u_origin", origin));
        self.halos.draw(pass);
    }

    pub fn draw_motion(&self, motion: &mut MotionPass, origin: Vec3, time: f32) {
        let plinth = furniture::hall_from_plinth().append_translation(&origin);
        for pair in 0..2 {
            let [now, before] = [time, time - TICK_S].map(|time| plinth * plinth_from_knot(pair, time));
            motion.rigid(&self.knots[TESTED_LEVEL], now, before);
        }
    }

    /// All that casts a shadow. The crystal flames do not.
    pub fn draw_depth(&self, pass: &Pass, origin: Vec3, time: f32) {
        self.balls.draw_depth(pass);
        let mut caster = pass.bind(&CASTER, &[]);
        caster.set("u_origin", origin).set("u_frame_from_model", Mat4::identity());
        caster.set("u_hall_from_frame", furniture::hall_from_board()).draw(&self.board);
        caster.set("u_hall_from_frame", furniture::hall_from_plinth()).draw(&self.plinth);
        for pair in 0..2 {
            caster.set("u_frame_from_model", plinth_from_knot(pair, time)).draw(&self.knots[TESTED_LEVEL]);
        }
    }

    fn draw_sculptures(&self, pass: &Pass, uniforms: &HallUniforms, placed: &Mat4) {
        let distance_m = (pass.view().eye - uniforms.origin - placed.column(3).xyz()).norm();
        let pixels_per_m = 0.5 * pass.size()[1] as f32 * pass.view().clip_from_view[(1, 1)] / distance_m;
        let level = COARSER_BELOW_PIXELS_PER_M.iter().filter(|&&limit| pixels_per_m < limit).count();
        let level = if uniforms.params.diagram { level.max(TESTED_LEVEL) } else { level };
        let knots = [0, 1].map(|pair| plinth_from_knot(pair, uniforms.time));
        let mut solid = uniforms.bind(pass, &SOLID);
        solid.set("u_hall_from_frame", placed).set("u_frame_from_model", Mat4::identity()).draw(&self.plinth);
        knots.iter().for_each(|knot| solid.set("u_frame_from_model", knot).draw(&self.knots[level]));
        let mut crystal = uniforms.bind(pass, &CRYSTAL);
        let pose = flame_pose(uniforms.time).matrix();
        crystal.set("u_hall_from_frame", placed);
        knots.iter().for_each(|knot| crystal.set("u_frame_from_model", knot * pose).draw(&self.flames[level]));
        uniforms.bind(pass, &HIDDEN_CONTACT).set("u_opacity", 0.12).draw(&self.contacts);
        uniforms.bind(pass, &CONTACT).set("u_opacity", 0.8).draw(&self.contacts);
    }

    fn draw_range(&self, pass: &Pass, uniforms: &HallUniforms, placed: &Mat4) {
        let mut solid = uniforms.bind(pass, &SOLID);
        solid.set("u_hall_from_frame", placed).set("u_frame_from_model", Mat4::identity()).draw(&self.board);
        let mut crystal = uniforms.bind(pass, &CRYSTAL);
        let wall = wall(uniforms.params);
        crystal.set("u_hall_from_frame", placed);
        for lane in 0..LANE_Y_M.len() {
            let pane = board_from_lane(lane) * translation(wall.center()) * scaling(wall.size());
            crystal.set("u_frame_from_model", pane).draw(&self.pane);
        }
        self.ghosts.draw(&mut uniforms.bind(pass, &GHOST));
    }
}

fn bind_exhibit<'a>(
    pass: &'a Pass,
    pipeline: &Pipeline,
    light: &RoomLight,
    params: &HallParams,
    interreflection: bool,
) -> Bound<'a> {
    let mut shader = pass.bind(pipeline, &light.defines(("INTERREFLECTION", interreflection)));
    shader.set_all(light).set("u_polish", params.polish);
    shader
}
