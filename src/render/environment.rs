//! A live cube map of the surroundings, whose faces take turns so that frame times stay even.
//! It can be prefiltered for rough surfaces. `include/environment.glsl` reads it, and corrects its parallax.

use crate::geometry::math::Vec3;
use crate::geometry::view::View;
use crate::gl::{
    Filter, Format, Gpu, Landmark, Pass, PassSpec, Pipeline, Sampling, Shape, Target, TargetSpec, Texture,
    shared_constants,
};

shared_constants! { "include/environment.glsl" => ROUGHEST_TEXELS: f32 }

const PREFILTER: Pipeline = Pipeline::screen("render/prefilter.frag");
/// A level's taps times its side. Wide lobes need many taps, and their levels have few texels to pay for.
const TAP_BUDGET: u32 = 1024;
const TAP_RANGE: [u32; 2] = [8, 128];
/// The cheap prefilter has this many times fewer.
const CHEAP_TAP_DIVISOR: u32 = 2;
const NEAR_M: f32 = 0.05;
const FAR_M: f32 = 200.0;

pub struct Probe {
    name: &'static str,
    target: Target,
    prefilter: Option<Prefilter>,
    /// For each face, the tick at which it was last due.
    drawn: [Option<i64>; 6],
    has_place: bool,
}

impl Probe {
    /// `name` is both the pass and the buffer.
    pub fn new(gpu: &Gpu, name: &'static str, side: u32, filter: Filter) -> Self {
        let spec = TargetSpec::new(Shape::Cube(side), Format::Rgba16F).with_depth().sampled(Sampling::clamped(filter));
        Self { name, target: Target::new(gpu, name, spec), prefilter: None, drawn: [None; 6], has_place: true }
    }

    /// One whose mip levels each hold a roughness, for `prefiltered` and `probe_reflections` in GLSL. The pass
    /// `prefilter` draws them from the buffer `name-source`, with fewer taps unless `fine`.
    pub fn prefiltered(gpu: &Gpu, name: &'static str, side: u32, fine: bool) -> Self {
        let spec = TargetSpec::new(Shape::Cube(side), Format::Rgba16F).sampled(Sampling::clamped(Filter::Trilinear));
        let target = Target::new(gpu, &format!("{name}-source"), spec.with_depth());
        Self {
            name,
            target,
            prefilter: Some(Prefilter { target: Target::new(gpu, name, spec), fine }),
            drawn: [None; 6],
            has_place: true,
        }
    }

    /// For one that holds only directions, as a sky does, and so stands nowhere in the world.
    pub fn at_infinity(self) -> Self {
        Self { has_place: false, ..self }
    }

    pub fn texture(&self) -> &Texture {
        self.prefilter.as_ref().map_or(&self.target, |prefilter| &prefilter.target).color()
    }

    /// Makes every face due: the surroundings have changed without a tick.
    pub fn invalidate(&mut self) {
        self.drawn = [None; 6];
    }

    /// Draws the faces that have come due since they were drawn, and returns how many those were.
    /// Each is due every `interval` ticks, and their turns are spread over that interval.
    pub fn refresh(&mut self, gpu: &Gpu, eye: Vec3, ticks: u64, interval: u32, mut draw: impl FnMut(&Pass)) -> u32 {
        let (ticks, interval) = (ticks as i64, i64::from(interval.max(1)));
        if gpu.redraws_cube_maps() {
            self.invalidate();
        }
        let mut faces = Vec::new();
        for (face, drawn) in (0..).zip(&mut self.drawn) {
            let due = ticks - (ticks - i64::from(face) * interval / 6).rem_euclid(interval);
            if drawn.replace(due) != Some(due) {
                let view = View::cube_face(eye, face, NEAR_M, FAR_M);
                gpu.pass(PassSpec::new(self.name, &self.target).layer(face).view(&view).clear([0.0; 4]), &mut draw);
                faces.push(face);
            }
        }
        if !faces.is_empty() {
            self.target.color().build_mips();
            if self.has_place {
                gpu.note_landmark(self.name, Landmark::CubeMap(eye));
            }
        }
        if let Some(prefilter) = &self.prefilter {
            faces.iter().for_each(|&face| prefilter.draw_face(gpu, self.target.color(), face));
        }
        if gpu.has_skipped_draws() {
            self.invalidate();
        }
        faces.len() as u32
    }
}

/// Only the faces just drawn are filtered, so the cost is spread as theirs is. A lobe that reaches into a neighbour
/// sees that face's change at its own next turn.
struct Prefilter {
    target: Target,
    fine: bool,
}

impl Prefilter {
    fn draw_face(&self, gpu: &Gpu, source: &Texture, face: u32) {
        let view = View::cube_face(Vec3::zeros(), face, NEAR_M, FAR_M);
        let [side, _] = source.size();
        for level in 0..=(side / ROUGHEST_TEXELS as u32).max(1).ilog2() {
            let fine_taps = (TAP_BUDGET / (side >> level)).clamp(TAP_RANGE[0], TAP_RANGE[1]);
            let taps = if self.fine { fine_taps } else { fine_taps / CHEAP_TAP_DIVISOR };
            gpu.pass(PassSpec::new("prefilter", &self.target).layer(face).level(level).view(&view), |pass| {
                let mut shader = pass.bind(&PREFILTER, &[("MIRROR", (level == 0).into())]);
                shader.set("u_source", source).set("u_level", level as f32).set("u_taps", taps as i32).fill();
            });
        }
    }
}
