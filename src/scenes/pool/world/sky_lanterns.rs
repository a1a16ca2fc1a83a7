//! The sky lanterns on the GPU: two instanced meshes, and the grid of the light that they shed.

use super::quality::ViewQuality;
use crate::framework::{Frame, TICK_S};
use crate::geometry::math::{Vec3, Vec4, scaling, translation, vec4};
use crate::gl::{Buffer, Format, Gpu, GpuMesh, Pass, Pipeline, Sampling, Shape, Texture};
use crate::render::motion::MotionPass;
use crate::render::quads::Quads;
use crate::scenes::pool::content::court::{Detail, dynamic};
use crate::scenes::pool::content::layout::{Plan, Prop};
use crate::scenes::pool::params::PoolParams;
use crate::scenes::pool::sim::sky_lanterns::{self, ALL_ALIGHT_M, SkyLantern};

const SKY_LANTERN: Pipeline = Pipeline::opaque("pool/sky_lantern.vert", "pool/sky_lantern.frag").two_sided();

/// A lantern gets the fine mesh within so many of its heights from the eye, with coarse meshes and with fine ones.
const FINE_WITHIN: [f32; 2] = [8.0, 24.0];
/// In a lantern's heights.
const HALO_RADIUS: f32 = 2.4;

struct Batch {
    mesh: GpuMesh,
    instances: Buffer,
    count: usize,
}

pub struct SkyLanterns {
    pub all: Vec<SkyLantern>,
    /// How far from the portal the lanterns are alight.
    pub lit_to_m: f32,
    /// The buffer `sky-lantern-light`.
    pub light: Texture,
    /// Far and near.
    batches: [Batch; 2],
    /// The near ones, each with its mouth a tick earlier.
    moving: Vec<(SkyLantern, Vec3)>,
    hull: GpuMesh,
    pub halos: Quads,
}

fn light_texture(gpu: &Gpu, points: [usize; 3]) -> Texture {
    Texture::new(gpu, "sky-lantern-light", Shape::Volume(points.map(|n| n as u32)), Format::Rgba16F, Sampling::LINEAR)
}

impl SkyLanterns {
    pub fn new(gpu: &Gpu, plan: &Plan) -> Self {
        let batch = |detail: Detail| {
            let instances = Buffer::new::<f32>(gpu, &[]);
            let mesh = GpuMesh::new(gpu, &dynamic::sky_lantern(plan, detail)).instanced(&instances, &[4, 4]);
            Batch { mesh, instances, count: 0 }
        };
        Self {
            all: Vec::new(),
            lit_to_m: ALL_ALIGHT_M,
            light: light_texture(gpu, [1; 3]),
            batches: [Detail::Coarse, Detail::Fine].map(batch),
            moving: Vec::new(),
            hull: GpuMesh::new(gpu, &dynamic::sky_lantern(plan, Detail::Coarse)),
            halos: Quads::new(gpu, &[4]),
        }
    }

    pub fn upload(&mut self, frame: &Frame, params: &PoolParams, props: &[Prop]) {
        let settings = &params.sky_lanterns;
        let eye = frame.viewer().eye.cast();
        let count = if settings.enabled { settings.count } else { 0 };
        let flock = |time: f32| sky_lanterns::flock(count, time, eye, props);
        self.all = flock(frame.track_time);
        self.lit_to_m = if settings.enabled { sky_lanterns::lit_to_m(frame.track_time) } else { ALL_ALIGHT_M };

        let is_near = |lantern: &SkyLantern| {
            (lantern.mouth - eye).norm() < FINE_WITHIN[usize::from(params.fine)] * lantern.height_m
        };
        let instance = |l: &SkyLantern| [l.mouth.push(l.height_m), vec4(l.glow, l.dye, l.lean.x, l.lean.y)];
        for (batch, near) in self.batches.iter_mut().zip([false, true]) {
            let instances: Vec<[Vec4; 2]> = self.all.iter().filter(|l| is_near(l) == near).map(instance).collect();
            batch.instances.write(&instances);
            batch.count = instances.len();
        }
        let halos =
            self.all.iter().filter(|_| params.per_pixel).map(|l| l.flame().push(HALO_RADIUS * l.height_m * l.glow));
        self.halos.write(&halos.collect::<Vec<_>>());
        let before = flock(frame.track_time - TICK_S).into_iter().map(|lantern| lantern.mouth);
        self.moving = self.all.iter().copied().zip(before).filter(|(lantern, _)| is_near(lantern)).collect();

        let across = if settings.enabled { settings.light_grid as usize } else { 2 };
        let points = [across, (across / 2).max(2), across * 5 / 4];
        if self.light.shape() != Shape::Volume(points.map(|n| n as u32)) {
            self.light = light_texture(frame.gpu, points);
        }
        self.light.upload(&sky_lanterns::light_grid(&self.all, points));
    }

    pub fn draw(&self, pass: &Pass, quality: &ViewQuality) {
        for batch in self.batches.iter().filter(|batch| batch.count > 0) {
            pass.bind(&SKY_LANTERN, &[]).set_all(quality).draw_instanced(&batch.mesh, batch.count);
        }
    }

    /// The far ones move by much less than a pixel a frame.
    pub fn draw_motion(&self, pass: &mut MotionPass) {
        for (lantern, before) in &self.moving {
            let place = |mouth: Vec3| translation(mouth) * scaling(Vec3::new(1.3, 1.05, 1.3) * lantern.height_m);
            pass.rigid(&self.hull, place(lantern.mouth), place(*before));
        }
    }
}
