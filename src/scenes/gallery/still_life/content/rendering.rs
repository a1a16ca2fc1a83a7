//! Makes one picture of the still life by one of the four methods, on one core, and times it.

use web_time::{Duration, Instant};

use super::raster::{self, over, shade_locally};
use super::splat::{self, SplatSettings};
use super::subject;
use crate::framework::Reporter;
use crate::geometry::grid::{Edge, Grid};
use crate::geometry::math::{Vec3, vec2};
use crate::trace::photon_tracing::{PhotonLighting, PhotonSettings};
use crate::trace::scene::TraceScene;
use crate::trace::whitted::{DirectLight, LightEstimator, Tracer};

/// Width over height.
pub const ASPECT: f32 = 1.5;
/// A sample is cut off here, or one highlight would outweigh the three other samples of its pixel.
const MAX_RADIANCE: f32 = 4.0;
/// A pixel that differs by more from a neighbour, relative to their sum, gets four samples instead of one.
const EDGE_CONTRAST: f32 = 0.09;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Method {
    Rasterised { depth_test: bool },
    RayTraced { bounces: u32, shadow_rays: bool },
    PhotonMapped { bounces: u32, photons: PhotonSettings },
    Splatted(SplatSettings),
}

/// Everything that a picture depends on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RenderSettings {
    pub method: Method,
    pub width: usize,
}

#[derive(Clone, Debug)]
pub struct Rendering {
    /// Linear radiance.
    pub pixels: Grid<Vec3>,
    /// How many triangles, rays, photons or splats it took.
    pub work: u64,
    /// All of it, with building the hierarchy, the photon maps or the surfels.
    pub time: Duration,
}

pub fn size_for(width: usize) -> [usize; 2] {
    [width, (width as f32 / ASPECT).round() as usize]
}

/// Once the work is abandoned, no more rays are traced.
pub fn render(scene: &TraceScene, settings: &RenderSettings, reporter: &Reporter) -> Rendering {
    let start = Instant::now();
    let size = size_for(settings.width);
    let view = subject::view(size.map(|pixels| pixels as u32));
    let (pixels, work) = match settings.method {
        Method::Rasterised { depth_test } => {
            let fragments = raster::rasterise(scene, &view, size.map(|pixels| 2 * pixels), depth_test);
            let pixels = antialiased(size, |sample| {
                fragments[sample].iter().flatten().fold(Vec3::zeros(), |behind, fragment| {
                    let point = scene.point(fragment.triangle as usize, fragment.weights);
                    over(shade_locally(scene, &point, view.eye), behind)
                })
            });
            (pixels, scene.mesh.triangles.len() as u64)
        }
        Method::RayTraced { bounces, shadow_rays } => {
            let tracer = Tracer::new(scene);
            (traced(&tracer, size, bounces, &DirectLight { shadow_rays }, reporter), tracer.rays())
        }
        Method::PhotonMapped { bounces, photons } => {
            let tracer = Tracer::new(scene);
            let lighting = PhotonLighting::new(&tracer, &photons);
            (traced(&tracer, size, bounces, &lighting, reporter), lighting.stored as u64)
        }
        Method::Splatted(settings) => {
            let surfels = splat::sample(scene, view.eye, &settings);
            (splat::splat(&surfels, &view, size, &settings), surfels.len() as u64)
        }
    };
    Rendering { pixels, work, time: start.elapsed() }
}

fn traced(
    tracer: &Tracer,
    size: [usize; 2],
    bounces: u32,
    lighting: &impl LightEstimator,
    reporter: &Reporter,
) -> Grid<Vec3> {
    let view = subject::view(size.map(|pixels| pixels as u32));
    antialiased(size, |[x, y]| {
        let uv = vec2((x as f32 + 0.5) / size[0] as f32, (y as f32 + 0.5) / size[1] as f32) * 0.5;
        if reporter.is_abandoned() { Vec3::zeros() } else { tracer.radiance(&view.ray(uv), bounces, lighting) }
    })
}

/// Adaptive supersampling. `sample` takes a place in a picture twice as wide and high.
fn antialiased(size: [usize; 2], sample: impl Fn([usize; 2]) -> Vec3) -> Grid<Vec3> {
    let sample = |x: usize, y: usize| sample([x, y]).map(|channel| channel.min(MAX_RADIANCE));
    // Not `Grid::from_fn`: that would take every core from the frames that are being drawn meanwhile.
    let each_pixel = |pixel: &dyn Fn(usize, usize) -> Vec3| Grid {
        width: size[0],
        height: size[1],
        cells: (0..size[0] * size[1]).map(|i| pixel(i % size[0], i / size[0])).collect(),
    };
    let first = each_pixel(&|x, y| sample(2 * x, 2 * y));
    each_pixel(&|x, y| {
        let own = first[[x, y]];
        let differs = |[dx, dy]: [isize; 2]| {
            let other = first.get(x as isize + dx, y as isize + dy, Edge::Clamp);
            (other - own).abs().sum() > EDGE_CONTRAST * ((other + own).sum() + 0.05)
        };
        if ![[1, 0], [0, 1], [1, 1]].into_iter().any(differs) {
            return own;
        }
        (own + sample(2 * x + 1, 2 * y) + sample(2 * x, 2 * y + 1) + sample(2 * x + 1, 2 * y + 1)) * 0.25
    })
}
