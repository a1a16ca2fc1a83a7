//! Motion vectors: for each pixel, the way to where its surface was in the last frame.
//!
//! What stands still moves only with the camera, so its vectors follow from the depth buffer. A scene then draws what
//! moves over that, with any rough mesh of it: a pixel is taken only where the depth buffer agrees. So no shader of
//! the scene's own has to know about motion.

use std::cell::RefCell;
use std::collections::HashMap;

use crate::geometry::grid::Grid;
use crate::geometry::math::{DVec3, Mat4, Vec3, translation, vec2};
use crate::geometry::mesh::{Mesh, Vertex};
use crate::geometry::shapes;
use crate::geometry::view::View;
use crate::gl::{Blend, Bound, Compare, Gpu, GpuMesh, Pass, PassSpec, Pipeline, Target, TargetSpec, Texture, Uniforms};

const CAMERA: Pipeline = Pipeline::screen("render/motion_camera.frag");
const OBJECT: Pipeline = Pipeline {
    depth_test: Compare::Always,
    ..Pipeline::blended("render/motion_object.vert", "render/motion_object.frag", Blend::Off)
};
const BLUR: Pipeline = Pipeline::screen("render/motion_blur.frag");
/// How far a rough mesh may lie from the surface that it stands for.
const SLACK_M: f32 = 0.04;
const SPHERE_SIDES: usize = 12;

/// Where a frame was seen from, and when.
#[derive(Clone, Copy, Debug)]
pub struct Viewpoint {
    /// Its coordinates count from `origin`.
    pub view: View,
    pub origin: DVec3,
    /// In ticks of the scene.
    pub ticks: f64,
}

/// The buffers of one frame.
#[derive(Clone)]
pub struct Motion {
    /// The buffer `motion`. xy is in shares of the picture, and z is how much less the history is to be trusted.
    pub vectors: Texture,
    /// The ticks that they span.
    pub ticks: f32,
    /// Those of the frame before, and this frame's length over that one's.
    previous: (Texture, f32),
    /// The buffer `motion-particles`, and its gain.
    particles: Option<(Texture, f32)>,
}

impl Uniforms for Motion {
    fn bind(&self, shader: &mut Bound) {
        let (particles, gain) = self.particles.as_ref().map_or((&self.vectors, 0.0), |(marks, gain)| (marks, *gain));
        shader
            .set("u_motion", &self.vectors)
            .set("u_previous_motion", &self.previous.0)
            .set("u_motion_ratio", self.previous.1)
            .set("u_particles", particles)
            .set("u_particle_gain", gain);
    }
}

/// What a scene says of the things that move in it.
pub struct Movers<'a> {
    pub objects: Option<DrawObjects<'a>>,
    /// Draws what has no depth, and so no vectors, just as it is drawn in the picture. Where that is bright, the
    /// history is not trusted.
    pub particles: Option<DrawParticles<'a>>,
    /// They count as this much brighter than they are drawn.
    pub particle_gain: f32,
}

impl Default for Movers<'_> {
    fn default() -> Self {
        Self { objects: None, particles: None, particle_gain: 1.0 }
    }
}

type DrawObjects<'a> = Box<dyn Fn(&mut MotionPass) + 'a>;
type DrawParticles<'a> = Box<dyn Fn(&Pass) + 'a>;

/// Each thing is given where it is now, and where it was one tick earlier.
pub struct MotionPass<'a> {
    shader: Bound<'a>,
    gpu: &'a Gpu,
    meshes: &'a Meshes,
    /// A sheet's mesh has a vertex at every so many of its particles.
    sheet_stride: usize,
}

impl MotionPass<'_> {
    pub fn rigid(&mut self, mesh: &GpuMesh, world_from_model: Mat4, before: Mat4) {
        self.shader.set("u_world_from_model", world_from_model).set("u_before_from_model", before).draw(mesh);
    }

    /// Its spin is left out.
    pub fn sphere(&mut self, center: Vec3, before: Vec3, radius_m: f32) {
        let place = |center: Vec3| translation(center).prepend_scaling(radius_m);
        let meshes = self.meshes;
        self.rigid(&meshes.sphere, place(center), place(before));
    }

    /// The particles of a cloth. Highlights slide over it as it bends, and `distrust` keeps them from smearing.
    pub fn sheet(&mut self, points: &Grid<Vec3>, before: &Grid<Vec3>, distrust: f32) {
        let stride = self.sheet_stride;
        let [columns, rows] = [points.width, points.height].map(|particles| (particles - 1).div_ceil(stride));
        let vertex = |column: usize, row: usize| {
            let at = [(column * stride).min(points.width - 1), (row * stride).min(points.height - 1)];
            Vertex { data: (before[at] - points[at]).push(0.0), ..Vertex::new(points[at], Vec3::y(), vec2(0.0, 0.0)) }
        };
        let mut sheets = self.meshes.sheets.borrow_mut();
        let mesh = sheets.entry([columns, rows]).or_insert_with(|| {
            GpuMesh::new(self.gpu, &Mesh { vertices: Vec::new(), triangles: shapes::grid_triangles(columns, rows) })
        });
        mesh.vertices.write(&Grid::from_fn(columns + 1, rows + 1, vertex).cells);
        self.shader.set("u_deforms", true);
        self.mark(mesh, Mat4::identity(), distrust);
        self.shader.set("u_deforms", false);
    }

    /// A mesh in the world's coordinates, in which each vertex's `data` is the way to its place one tick earlier.
    pub fn deforming(&mut self, mesh: &Mesh) {
        self.shader.set("u_deforms", true);
        self.rigid(&GpuMesh::new(self.gpu, mesh), Mat4::identity(), Mat4::identity());
        self.shader.set("u_deforms", false);
    }

    /// For a mirror or water, whose picture does not move as its surface does. `distrust` is 0 to 1.
    pub fn mark(&mut self, mesh: &GpuMesh, world_from_model: Mat4, distrust: f32) {
        self.shader.set("u_distrust", distrust);
        self.rigid(mesh, world_from_model, world_from_model);
        self.shader.set("u_distrust", 0.0);
    }
}

struct Meshes {
    sphere: GpuMesh,
    /// By their columns and rows of cells, so that the triangles are made once.
    sheets: RefCell<HashMap<[usize; 2], GpuMesh>>,
}

/// Makes the vectors, and remembers what the next frame needs.
#[derive(Default)]
pub struct MotionTracker {
    /// Of the last two moments that differed.
    viewpoints: Option<[Viewpoint; 2]>,
    last: Option<(Target, Target, f32)>,
    meshes: Option<Meshes>,
}

impl MotionTracker {
    /// Forgets the frames so far: the next one has no motion.
    pub fn cut(&mut self) {
        self.viewpoints = None;
    }

    /// `depth` was drawn from `now`; `size` is its own, or less. A frame of the same moment as the last one gets the
    /// same vectors.
    pub fn render(&mut self, gpu: &Gpu, now: Viewpoint, depth: &Texture, movers: &Movers, size: [u32; 2]) -> Motion {
        let before = match self.viewpoints {
            Some([before, last]) if last.is_same_moment(&now) => before,
            Some([_, last]) => last,
            None => now,
        };
        let had_motion = self.viewpoints.is_some_and(|[before, last]| !before.is_same_moment(&last));
        self.viewpoints = Some([before, now]);
        let ticks = (now.ticks - before.ticks) as f32;
        let before_from_world = before.unjittered().cast::<f64>().prepend_translation(&(now.origin - before.origin));
        let world_from_clip = now.unjittered().cast::<f64>().try_inverse().unwrap_or_default();

        let spec = TargetSpec::hdr(size);
        let old = self.last.take().filter(|(target, ..)| target.spec() == spec);
        let had_motion = had_motion && old.is_some();
        let new = || Target::new(gpu, "motion-vectors", spec);
        let (previous, target, previous_ticks) = old.unwrap_or_else(|| (new(), new(), 0.0));
        let meshes = self.meshes.get_or_insert_with(|| Meshes {
            sphere: GpuMesh::new(
                gpu,
                &shapes::sphere(1.0 / (std::f32::consts::PI / SPHERE_SIDES as f32).cos(), SPHERE_SIDES),
            ),
            sheets: RefCell::default(),
        });
        gpu.pass(PassSpec::new("motion", &target).view(&now.view), |pass| {
            let before_from_clip: Mat4 = (before_from_world * world_from_clip).cast();
            pass.bind(&CAMERA, &[]).set("u_depth", depth).set("u_before_from_clip", before_from_clip).fill();
            let Some(draw_objects) = &movers.objects else { return };
            let mut shader = pass.bind(&OBJECT, &[]);
            shader
                .set("u_depth", depth)
                .set("u_before_from_world", before_from_world.cast::<f32>())
                .set("u_ticks", ticks)
                .set("u_slack_m", SLACK_M)
                .set("u_deforms", false)
                .set("u_distrust", 0.0);
            let sheet_stride = depth.size()[0].div_ceil(size[0]) as usize;
            draw_objects(&mut MotionPass { shader, gpu, meshes, sheet_stride });
        });
        let particles = movers.particles.as_ref().map(|draw| {
            let marks = gpu.target("motion-particles", TargetSpec::hdr(depth.size().map(|pixels| pixels.div_ceil(2))));
            gpu.pass(PassSpec::new("motion", &marks).view(&now.view).clear([0.0; 4]), draw);
            (marks.color().clone(), movers.particle_gain)
        });

        let vectors = target.color().clone();
        let ratio = if ticks > 0.0 && previous_ticks > 0.0 { ticks / previous_ticks } else { 1.0 };
        let earlier = if had_motion { (previous.color().clone(), ratio) } else { (vectors.clone(), 1.0) };
        self.last = Some((target, previous, ticks));
        Motion { vectors, ticks, previous: earlier, particles }
    }
}

impl Viewpoint {
    fn unjittered(&self) -> Mat4 {
        self.view.unjittered().clip_from_world()
    }

    fn is_same_moment(&self, other: &Self) -> bool {
        self.ticks == other.ticks && self.view.view_from_world == other.view.view_from_world
    }
}

/// Averages `picture` along each pixel's motion, over `share` of the time that the vectors span (Rosado 2007).
pub fn blur(gpu: &Gpu, picture: &Texture, motion: &Motion, share: f32) -> Texture {
    let target = gpu.target("vector-blur", TargetSpec::hdr(picture.size()));
    gpu.pass(PassSpec::new("vector blur", &target), |pass| {
        pass.bind(&BLUR, &[]).set_all(motion).set("u_picture", picture).set("u_share", share).fill();
    });
    target.color().clone()
}
