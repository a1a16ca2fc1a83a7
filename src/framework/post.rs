//! The tail of every frame. [`render`] is its list of steps.

use std::rc::Rc;

use super::change::ChangeTracker;
use super::{Frame, Grade, Picture, Player, StageParams, Survey, TICK_S, TICKS_PER_S};
use crate::gl::{Format, Gpu, PassSpec, Pipeline, Shape, Target, TargetSpec, Texture};
use crate::params::Params;
use crate::render::film::FilmFrame;
use crate::render::motion::{self, Motion, MotionTracker, Viewpoint};
use crate::render::resolve::{resolve, resolve_color};
use crate::render::temporal::{Gathered, Jitter, Temporal};

const ACCUMULATE: Pipeline = Pipeline::screen("stage/accumulate.frag");
const ZOOM_BLUR: Pipeline = Pipeline::screen("stage/zoom_blur.frag");
const GRADE: Pipeline = Pipeline { vertex: "stage/grade.vert", ..Pipeline::screen("stage/grade.frag") };
const SMOOTH_EDGES: Pipeline = Pipeline::screen("stage/smooth_edges.frag");
const SHARPEN: Pipeline = Pipeline::screen("stage/sharpen.frag");
const OLD_FILM: Pipeline = Pipeline::screen("stage/old_film.frag");

#[derive(Clone, Copy)]
pub struct Moment {
    pub viewer_s: f64,
    /// While a shutter is open: how many sub-frames came before this one.
    pub sub_frame: Option<u32>,
}

/// What the tail remembers from frame to frame.
#[derive(Default)]
pub struct History {
    changes: ChangeTracker,
    temporal: Temporal,
    motion: MotionTracker,
    motion_blur: Trail,
    shutter_picture: Trail,
    shutter_glow: Trail,
    is_settled: bool,
    /// From outside: the frozen viewer's last frame.
    pub survey: Option<Rc<Survey>>,
}

impl History {
    /// Whether more frames of the same moment would give the same picture.
    pub fn is_settled(&self) -> bool {
        self.is_settled
    }

    /// The next frame begins a new picture. Its motion is still measured from the frame before it.
    pub fn restart(&mut self) {
        self.changes.restart();
    }
}

/// A finished frame.
pub struct Rendered {
    pub picture: Gathered,
    pub image: HdrImage,
    pub viewpoint: Viewpoint,
    /// From outside: the frozen viewer's frame.
    pub survey: Option<Rc<Survey>>,
    pub motion: Option<Motion>,
    pub history: Option<Texture>,
    /// Whether the scene has left its lettering for [`super::Scene::draw_sharp`].
    pub has_sharp_pass: bool,
}

/// Has the scene draw `frame` for an output of `size`, and finishes it.
pub fn render(
    player: &mut Player,
    mut frame: Frame,
    size: [u32; 2],
    history: &mut History,
    moment: Moment,
) -> Rendered {
    let gpu = frame.gpu;
    let params = StageParams::from_settings(player.settings());
    let history_size = [0, 1].map(|axis| size[axis].max(frame.size[axis]));
    let scale = frame.size[1] as f32 / history_size[1] as f32;
    let change = history.changes.observe(&frame, player, size, || history.motion.cut());
    // An open shutter averages its jittered sub-frames itself.
    let gathers = params.temporal && moment.sub_frame.is_none();
    // Only a history of the output's size can be unpacked as it is presented.
    let fine = params.temporal_fine || history_size != size;
    let jitter = match moment.sub_frame {
        _ if !params.temporal => Jitter::NONE,
        Some(index) => Jitter::nth(index, 1.0),
        None => history.temporal.begin(change, scale, fine),
    };
    frame.jitter = jitter.fitted(frame.size, size);
    // Lettering that is added last would miss these effects.
    let blurs = params.motion_blur || params.vector_blur || params.zoom_blur || moment.sub_frame.is_some();
    frame.has_sharp_pass = params.scale * player.scale_share < 1.0 && !blurs && !params.old_film;

    gpu.set_wireframe(params.wireframe);
    let mut drawn = player.scene.draw(&frame);
    gpu.set_wireframe(false);
    let viewpoint =
        Viewpoint { view: drawn.view, origin: drawn.origin, ticks: frame.ticks as f64 + f64::from(frame.blend) };
    let movers = std::mem::take(&mut drawn.movers);
    history.changes.is_complete = drawn.is_complete;
    // A lens would blur what the diagram points at.
    drawn.depth_of_field.take_if(|_| frame.is_outside());
    let image = compose(&frame, drawn);
    let vectors_size = frame.size.map(|pixels| if fine || params.vector_blur { pixels } else { pixels.div_ceil(2) });
    let motion = (gathers || params.vector_blur)
        .then(|| history.motion.render(gpu, viewpoint, image.target.depth(), &movers, vectors_size));

    let switched = |on: bool, amount: f32| if on { amount } else { 0.0 };
    let mut picture = image.target.color().clone();
    let mut glow = image.glow.clone();
    if let Some(motion) = motion.as_ref().filter(|motion| params.vector_blur && motion.ticks > 0.0) {
        picture = motion::blur(gpu, &picture, motion, 1e-3 * params.vector_shutter_ms / (motion.ticks * TICK_S));
    }
    if let Some(earlier) = moment.sub_frame {
        // Keeping n / (n + 1) of the average weighs all sub-frames alike. Light is averaged before the tone curve.
        let kept = earlier as f32 / (earlier + 1) as f32;
        picture = history.shutter_picture.blend(gpu, &picture, kept);
        glow = glow.map(|glow| history.shutter_glow.blend(gpu, &glow, kept));
    }
    picture = history.motion_blur.accumulate(gpu, picture, switched(params.motion_blur, params.trail), moment.viewer_s);
    picture = zoom_blur(gpu, picture, switched(params.zoom_blur, params.zoom_length));
    picture = tone_map(gpu, &picture, glow.as_ref(), &image.grade, &params);
    if let Some((survey, progress)) = &frame.outside {
        let footprints = survey.footprints(viewpoint.origin);
        picture = footprints.apply(gpu, &picture, image.target.depth(), &viewpoint.view, *progress);
    }
    picture = smooth_edges(gpu, picture, params.smooth_edges);
    let gather = |motion| history.temporal.accumulate(gpu, &picture, motion, history_size);
    let gathered = motion.as_ref().filter(|_| gathers).map(gather);
    let mut picture = gathered.clone().unwrap_or(Gathered::Whole(picture));
    if params.sharpen {
        picture = Gathered::Whole(sharpen(gpu, picture.whole(gpu), params.sharpen_amount));
    }
    let film_amount = switched(params.old_film, 1.0).max(image.grade.old_film);
    if film_amount > 0.0 {
        // Old film is soft and costly, so it does without a packed history's finest detail.
        picture = Gathered::Whole(old_film(gpu, picture.colors(), film_amount, frame.time));
    }
    history.is_settled = history.changes.is_complete && (!gathers || history.temporal.is_settled());
    let history = gathered.map(|gathered| gathered.colors().clone());
    let survey = frame.outside.map(|(survey, _)| survey);
    Rendered { picture, image, viewpoint, survey, motion, history, has_sharp_pass: frame.has_sharp_pass }
}

/// A frame in linear light, ready for the grade.
#[derive(Clone)]
pub struct HdrImage {
    /// With one sample a pixel, and with depth.
    pub target: Target,
    /// Bloom and haze, at a smaller size.
    pub glow: Option<Texture>,
    pub grade: Grade,
}

/// Resolve, ambient occlusion, depth of field, the scene's overlay, and bloom.
pub fn compose(frame: &Frame, picture: Picture) -> HdrImage {
    let gpu = frame.gpu;
    let mut target = resolve(gpu, &picture.target, "resolved");
    if let Some((occlusion, search)) = picture.occlusion.zip(frame.horizon_search) {
        target = occlusion.apply(gpu, &target, &picture.view, picture.grade.exposure, search);
    }
    if let Some(lens) = picture.depth_of_field {
        lens.apply(gpu, &target, &picture.view);
    }
    let haze = picture.overlay.and_then(|overlay| overlay(frame, &target));
    let glow = match picture.bloom {
        Some(bloom) => {
            let source = picture.bloom_source.map(|source| resolve_color(gpu, &source, "resolved-glow"));
            Some(bloom.apply(gpu, source.as_ref().unwrap_or(target.color()), haze))
        }
        None => haze,
    };
    HdrImage { target, glow, grade: picture.grade }
}

/// A running average of frames.
#[derive(Default)]
pub struct Trail {
    /// The average, and the target that the next one goes to.
    targets: Option<[Target; 2]>,
    last_viewer_s: f64,
}

impl Trail {
    /// After this many ticks, less than 2% of a frame is left in the average.
    pub fn frames_to_fade(survival: f32) -> u32 {
        (0.02_f32.ln() / survival.ln()).ceil() as u32
    }

    /// Accumulation motion blur. `survival` is per tick, so the trail is as long at any frame rate.
    pub fn accumulate(&mut self, gpu: &Gpu, picture: Texture, survival: f32, viewer_s: f64) -> Texture {
        if survival <= 0.0 {
            self.targets = None;
            return picture;
        }
        let ticks = (viewer_s - std::mem::replace(&mut self.last_viewer_s, viewer_s)) * f64::from(TICKS_PER_S);
        self.blend(gpu, &picture, survival.powf(ticks.max(0.05) as f32))
    }

    /// The new average is `kept` of the old one, and the rest `picture`.
    fn blend(&mut self, gpu: &Gpu, picture: &Texture, kept: f32) -> Texture {
        let old = self.targets.take().filter(|[average, _]| average.size() == picture.size());
        let kept = if old.is_some() { kept } else { 0.0 };
        let [average, next] =
            old.unwrap_or_else(|| [(); 2].map(|()| Target::new(gpu, "trail", TargetSpec::hdr(picture.size()))));
        gpu.pass(PassSpec::new("motion blur", &next), |pass| {
            pass.bind(&ACCUMULATE, &[])
                .set("u_picture", picture)
                .set("u_average", average.color())
                .set("u_kept", kept)
                .fill();
        });
        self.targets.insert([next, average])[0].color().clone()
    }
}

pub fn zoom_blur(gpu: &Gpu, picture: Texture, length: f32) -> Texture {
    if length <= 0.0 {
        return picture;
    }
    let target = gpu.target("zoom-blur", TargetSpec::hdr(picture.size()));
    gpu.pass(PassSpec::new("zoom blur", &target), |pass| {
        pass.bind(&ZOOM_BLUR, &[]).set("u_picture", &picture).set("u_length", length).fill();
    });
    target.color().clone()
}

pub fn tone_map(gpu: &Gpu, picture: &Texture, glow: Option<&Texture>, grade: &Grade, params: &StageParams) -> Texture {
    let target = display_target(gpu, "graded", picture);
    gpu.pass(PassSpec::new("grade", &target), |pass| {
        let mut shader = pass.bind(&GRADE, &[("TONE_MAP", params.tone_map as i32), ("GLOW", glow.is_some().into())]);
        shader
            .set("u_picture", picture)
            .set("u_picture_gain", grade.picture_gain)
            .set("u_glow", glow.unwrap_or(picture))
            .set("u_exposure", grade.exposure * params.exposure)
            .set("u_vignette", grade.vignette)
            .set("u_saturation", grade.saturation)
            .set("u_spill", grade.spill)
            .set("u_toe", grade.toe)
            .set("u_contrast", grade.contrast)
            .set("u_gain", grade.gain)
            .set("u_lift", grade.lift)
            .fill();
    });
    target.color().clone()
}

pub fn smooth_edges(gpu: &Gpu, picture: Texture, on: bool) -> Texture {
    if !on {
        return picture;
    }
    let target = display_target(gpu, "smoothed", &picture);
    gpu.pass(PassSpec::new("smooth edges", &target), |pass| {
        pass.bind(&SMOOTH_EDGES, &[]).set("u_picture", &picture).fill();
    });
    target.color().clone()
}

pub fn sharpen(gpu: &Gpu, picture: Texture, amount: f32) -> Texture {
    if amount <= 0.0 {
        return picture;
    }
    let target = display_target(gpu, "sharpened", &picture);
    gpu.pass(PassSpec::new("sharpen", &target), |pass| {
        pass.bind(&SHARPEN, &[]).set("u_picture", &picture).set("u_amount", amount).fill();
    });
    target.color().clone()
}

fn old_film(gpu: &Gpu, picture: &Texture, amount: f32, time: f32) -> Texture {
    let target = display_target(gpu, "old-film", picture);
    gpu.pass(PassSpec::new("old film", &target), |pass| {
        let frame = FilmFrame::at(time);
        pass.bind(&OLD_FILM, &[])
            .set("u_picture", picture)
            .set("u_amount", amount.min(1.0))
            .set("u_frame", frame.number)
            .set("u_slip", frame.slip)
            .set("u_glare", frame.glare)
            .fill();
    });
    target.color().clone()
}

fn display_target(gpu: &Gpu, name: &str, like: &Texture) -> Target {
    gpu.target(name, TargetSpec::new(Shape::Flat(like.size()), Format::Rgba8))
}
