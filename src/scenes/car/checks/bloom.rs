//! Checks of the glow and of the blur that both blooms share.

use std::f32::consts::TAU;

use anyhow::{Context, Result};

use super::optics::{self, Pane, mask};
use crate::framework::check::{Lab, Measurement};
use crate::geometry::camera::Camera;
use crate::geometry::grid::Grid;
use crate::geometry::math::{Vec2, Vec3, Vec4, vec2, vec3};
use crate::gl::{Format, Sampling, Texture};
use crate::render::bloom::{Bloom, STREAK_SIGMA, TIGHT_SIGMA, WIDE_SIGMA, blur};
use crate::scenes::car::Car;
use crate::scenes::car::params::{BloomMode, CarParams, MirrorParams};
use crate::scenes::car::world::bloom;
use crate::scenes::car::world::cue::Cue;

fn source(lab: &Lab, picture: &Grid<f32>) -> Texture {
    Texture::from_grid(lab.gpu, "check-source", &picture.map(Vec4::repeat), Format::Rgba16F, Sampling::LINEAR)
}

/// The standing mirror, dark, is set down across half the tail.
pub fn hidden(lab: &Lab) -> Result<Measurement> {
    const SIZE: [u32; 2] = [640, 360];
    let camera = Camera::new(vec3(-7.0, 1.0, 0.0), vec3(-2.0, 0.7, 0.0), 16.0);
    let away = MirrorParams { standing: false, floor: false, ..MirrorParams::default() };
    let between = MirrorParams { x: -3.5, y: 1.0, z: 1.2, turn_deg: 90.0, tilt_deg: 0.0, width: 2.0, ..away.clone() };
    let mut rig = lab.rig::<Car>()?;
    let mut glow = |mirror: &MirrorParams, leave_occluder_out: bool| -> Result<Grid<Vec3>> {
        rig.set(|params| {
            params.mirror = mirror.clone();
            params.cover = false;
            params.bloom = BloomMode::Fake;
        })?;
        rig.with_frame(Some(camera), SIZE, |car, frame| {
            let cue = Cue::parked(1.0);
            car.world.props.upload(frame, &car.params, &car.state, &car.world.vehicle.hull, &cue);
            if leave_occluder_out {
                car.world.move_mirror(lab.gpu, &CarParams { mirror: away.clone(), ..car.params.clone() });
            }
            bloom::render_glow(frame, &frame.view(0.1, 80.0), &car.world, &car.params, &cue);
        });
        Ok(lab.gpu.active_texture("glow").context("no glow was drawn")?.read(0).map(|texel| texel.xyz()))
    };
    let in_the_open = glow(&away, false)?;
    let measured = glow(&between, lab.broken)?;
    let covered = |margin_m: f32| {
        let pane = Pane::standing(&between).grown(margin_m);
        optics::trace(&camera, measured.size(), |ray| mask(pane.hit(&ray).is_some()))
    };
    // The rays know the glass alone, so the strip of frame and post beside it is left out.
    let glass = covered(0.0);
    let stand = covered(0.15);
    let measured = measured.zip(&stand.zip(&glass, |stand, glass| stand - glass), |glow, strip| glow * (1.0 - strip.x));
    let truth = in_the_open.zip(&stand, |glow, covered| glow * (1.0 - covered.x));
    Ok(Measurement::new(optics::percent_off(&measured, &truth)).with_pictures(measured, truth))
}

/// The impulse is one texel of the bloom's smallest picture, which is two by two of the quarter-size result.
pub fn impulse(lab: &Lab) -> Result<Measurement> {
    const SIZE: [usize; 2] = [1280, 720];
    const RADIANCE: f32 = 4.0;
    let lit = [SIZE[0] / 16, SIZE[1] / 16];
    let picture = Grid::from_fn(SIZE[0], SIZE[1], |x, y| if [x / 8, y / 8] == lit { RADIANCE } else { 0.0 });
    let kernel = bloom::kernel(&CarParams::default(), 0.0);
    let kernel = if lab.broken { Bloom { streak: Vec3::zeros(), ..kernel } } else { kernel };
    let measured = kernel.apply(lab.gpu, &source(lab, &picture), None).read(0).map(|texel| texel.xyz());
    let sigmas = [Vec2::repeat(TIGHT_SIGMA), Vec2::repeat(WIDE_SIGMA), vec2(STREAK_SIGMA, TIGHT_SIGMA)];
    let truth = Grid::from_fn(measured.width, measured.height, |x, y| {
        let offset = vec2(x as f32 - 0.5 - 2.0 * lit[0] as f32, y as f32 - 0.5 - 2.0 * lit[1] as f32);
        let gaussian = |(sigma, weight): (&Vec2, f32)| {
            let sigma = sigma * measured.width as f32;
            let from = |texel: Vec2| (-0.5 * (offset - texel).component_div(&sigma).norm_squared()).exp();
            let texels = [vec2(-0.5, -0.5), vec2(0.5, -0.5), vec2(-0.5, 0.5), vec2(0.5, 0.5)];
            weight * texels.map(from).iter().sum::<f32>() / (TAU * sigma.x * sigma.y)
        };
        Vec3::repeat(RADIANCE * sigmas.iter().zip(bloom::WEIGHTS).map(gaussian).sum::<f32>())
    });
    let visible = |picture: &Grid<Vec3>| picture.map(|cell| cell * 15.0);
    Ok(Measurement::new(optics::percent_off(&measured, &truth)).with_pictures(visible(&measured), visible(&truth)))
}

/// A picture with a bright bar, and beside it one pixel that is no number and one that is infinite.
pub fn nan(lab: &Lab) -> Result<Measurement> {
    let clean =
        Grid::from_fn(320, 180, |x, y| if (100..220).contains(&x) && (80..90).contains(&y) { 5.0 } else { 0.1 });
    let mut spoilt = clean.clone();
    spoilt[[130, 110]] = f32::NAN;
    spoilt[[200, 60]] = f32::INFINITY;
    let params = CarParams::default();
    let glow = |picture: &Grid<f32>| {
        let picture = source(lab, picture);
        // Broken, the picture is blurred without the bright pass that guards the blur.
        let glow = match lab.broken {
            true => blur(lab.gpu, "check", "check-blur", &picture, Vec2::repeat(WIDE_SIGMA)),
            false => bloom::kernel(&params, params.bloom_threshold).apply(lab.gpu, &picture, None),
        };
        glow.read(0).map(|texel| texel.xyz())
    };
    let measured = glow(&spoilt);
    let truth = glow(&clean);
    let is_alike = |(a, b): &(&Vec3, &Vec3)| (*a - *b).iter().all(|difference| difference.abs() < 1e-4);
    let changed = measured.cells.iter().zip(&truth.cells).filter(|pair| !is_alike(pair)).count();
    let shown = measured.map(|cell| if cell.sum().is_finite() { cell } else { vec3(1.0, 0.0, 1.0) });
    Ok(Measurement::new(changed as f64).with_pictures(shown, truth))
}
