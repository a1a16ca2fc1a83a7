//! What the lessons share, so that each can be about one thing: a sky, a sun, a still life and a grade.

use super::props::{Props, SET_RADIUS_M};
use crate::framework::{Frame, Grade, Picture, TICK_S};
use crate::geometry::math::{Mat4, Vec3, rotation, vec3};
use crate::geometry::view::View;
use crate::gl::{Blend, Bound, Format, Gpu, GpuMesh, Landmark, Pass, Pipeline, Sampling, Target, Texture, Uniforms};
use crate::render::light::DirectionalLight;
use crate::render::motion::MotionPass;
use crate::render::shadow::{Bias, ShadowMap};

pub const PLAIN: Pipeline = Pipeline::opaque("lessons/set.vert", "lessons/set.frag");
pub const DEPTH: Pipeline = Pipeline::depth_only("common/depth.vert").two_sided();
const SKY: Pipeline = Pipeline::blended("lessons/sky.vert", "lessons/sky.frag", Blend::Off);

/// Suits a filter of three by three taps.
pub const BIAS: Bias = Bias { towards_light_m: 0.01, normal_texels: 2.0 };

pub fn view(frame: &Frame) -> View {
    frame.view(0.1, 400.0)
}

pub fn picture<'a>(view: View, target: Target) -> Picture<'a> {
    let grade = Grade { exposure: 0.8, vignette: 0.6, toe: 0.04, ..Grade::NEUTRAL };
    Picture { grade, ..Picture::new(view, target) }
}

/// The uniforms of `lessons/sky.glsl`.
#[derive(Clone, Copy)]
pub struct Sky {
    pub sun: DirectionalLight,
    /// 0 is late afternoon, and 1 the blue hour.
    pub dusk: f32,
}

impl Sky {
    pub const AFTERNOON: Self =
        Self { sun: DirectionalLight { to_light: vec3(-0.768, 0.48, 0.424), color: vec3(2.1, 1.55, 1.05) }, dusk: 0.0 };

    /// Fills what is still empty, so it comes last.
    pub fn draw(&self, pass: &Pass) {
        pass.bind(&SKY, &[]).set_all(self).fill();
    }
}

impl Uniforms for Sky {
    fn bind(&self, shader: &mut Bound) {
        shader.set_struct("u_sun", &self.sun).set("u_dusk", self.dusk);
    }
}

/// The props on the GPU, and the uniforms of `lessons/set.glsl` and `lessons/set.vert`.
pub struct Set {
    pub sky: Sky,
    pub scenery: GpuMesh,
    pub subject: GpuMesh,
    occlusion: Texture,
    shadow: Option<ShadowMap>,
}

impl Set {
    /// For a lesson that draws its shadows in every frame, or has none.
    pub fn new(gpu: &Gpu, props: &Props) -> Self {
        Self {
            sky: Sky::AFTERNOON,
            scenery: GpuMesh::new(gpu, &props.scenery),
            subject: GpuMesh::new(gpu, &props.subject()),
            occlusion: Texture::from_grid(gpu, "floor-occlusion", &props.occlusion, Format::R8, Sampling::LINEAR),
            shadow: None,
        }
    }

    /// With the shadows of props that stand still, which are drawn only this once.
    pub fn with_shadows(gpu: &Gpu, props: &Props) -> Self {
        let mut set = Self::new(gpu, props);
        set.cast_shadows(gpu, 1536, Mat4::identity());
        set
    }

    /// Draws the sun's shadow map anew, with the subject where it is now.
    pub fn recast_shadows(&mut self, frame: &Frame, subject_placed: Mat4) {
        self.cast_shadows(frame.gpu, (2 * frame.size[1]).clamp(512, 2048), subject_placed);
    }

    fn cast_shadows(&mut self, gpu: &Gpu, side: u32, subject_placed: Mat4) {
        let sun = self.sky.sun.view(Vec3::y(), SET_RADIUS_M);
        let shadow = ShadowMap::render(gpu, "shadow", side, &sun, |pass| {
            let mut shader = pass.bind(&DEPTH, &[]);
            shader.set("u_world_from_model", subject_placed).draw(&self.subject);
            shader.set("u_world_from_model", Mat4::identity()).draw(&self.scenery);
        });
        gpu.note_landmark("shadow", Landmark::IncidentalLight(sun));
        self.shadow = Some(shadow.with_bias(BIAS));
    }

    /// The scenery, and the sky behind it.
    pub fn draw(&self, pass: &Pass) {
        pass.bind(&PLAIN, &[]).set_all(self).draw(&self.scenery);
        self.sky.draw(pass);
    }
}

impl Uniforms for Set {
    fn bind(&self, shader: &mut Bound) {
        shader.set_all(&self.sky).set("u_floor_occlusion", &self.occlusion).set("u_world_from_model", Mat4::identity());
        if let Some(shadow) = &self.shadow {
            shader.set_struct("u_shadow", shadow);
        }
    }
}

/// The motion of a mesh that turns about Y.
pub fn turning(mesh: &GpuMesh, rad_per_s: f32, time_s: f32) -> impl Fn(&mut MotionPass) {
    let at = move |time_s: f32| rotation(Vec3::y(), rad_per_s * time_s);
    move |motion| motion.rigid(mesh, at(time_s), at(time_s - TICK_S))
}
