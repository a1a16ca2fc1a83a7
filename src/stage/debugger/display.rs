//! Puts what the debugger has captured on the screen.

use image::RgbImage;

use super::palette::{self, Legend};
use super::{Aspect, Debugger, is_picture};
use crate::framework::{SceneDef, Show, StageParams};
use crate::geometry::math::{Vec2, Vec4};
use crate::gl::capture::{Capture, Snapshot, Subresource, Thumbnailer};
use crate::gl::{Blend, Format, Gpu, PassSpec, Pipeline, Sampling, Shape, Target, TargetSpec, Texture};
use crate::params::Params;
use crate::stage::Stage;
use crate::stage::inspect::Subject;

const COPY: Pipeline = Pipeline::screen("common/copy.frag");
const TARGET: Pipeline = Pipeline::screen("stage/debugger_target.frag");
const MARKS: Pipeline = Pipeline::screen("stage/debugger_marks.frag").with_blend(Blend::Premultiplied);
const BLACK: [f32; 4] = [0.0, 0.0, 0.0, 1.0];
const THUMBNAIL: [u32; 2] = [128, 96];
/// The side of the magnifier.
pub const MAGNIFIED_PIXELS: u32 = 15;

pub(super) struct Swatch {
    pub target: String,
    pub stored: Vec4,
    pub shown: [u8; 3],
}

/// Where a target is shown in an output of `size`: x, y, width and height from the lower left.
pub(super) fn placement(target: &Subresource, size: [u32; 2]) -> [i32; 4] {
    let [room, own] = [size, target.size].map(|size| Vec2::from(size.map(|pixels| pixels as f32)));
    let fitted = (own * room.component_div(&own).min()).map(|pixels| pixels.round().max(1.0));
    let shown = if is_picture(target) { room } else { fitted };
    let corner = (room - shown) * 0.5;
    [corner.x, corner.y, shown.x, shown.y].map(|pixels| pixels as i32)
}

pub(super) fn thumbnailer(stage: &Stage) -> Thumbnailer {
    let (def, exposure) = (stage.def(), exposure(stage));
    Box::new(move |gpu, texture| {
        let show = way_to_show(def, texture.name(), texture.format(), exposure);
        colored(gpu, texture, show, "thumbnail", THUMBNAIL).read_picture()
    })
}

/// `canvas` holds the finished picture. It is drawn over, and copied to `output`.
pub(super) fn show(stage: &Stage, debugger: &mut Debugger, capture: &Capture, canvas: &Target, output: &Target) {
    let gpu = &*stage.gpu.aside();
    let target = debugger.chosen().map(|draw| debugger.findings.log.pass_of(draw).target.clone());
    let chosen = target.as_ref().zip(capture.snapshot.as_ref());
    debugger.findings.swatches = swatches(stage, debugger);
    let findings = &mut debugger.findings;
    let whole = PassSpec::new("debugger", canvas).clear(BLACK);
    if let Some((layers, rendered)) = capture.overdraw.as_ref().zip(stage.rendered.as_ref()) {
        let legend = findings.legend.insert(Legend::new(gpu, layers, &palette::LAYERS));
        gpu.pass(whole, |pass| {
            pass.bind(&TARGET, &[("PALETTE", 1), ("RELIEF", 1)])
                .set("u_picture", layers)
                .set("u_upside_down", false)
                .set("u_palette", &legend.uniform()[..])
                .set("u_light", rendered.image.target.color())
                .set("u_exposure", exposure(stage))
                .fill();
        });
        findings.aspect = Aspect::Overdraw;
    } else if let Some((target, snapshot)) = chosen {
        let (aspect, picture) = picture_of(stage, target, snapshot, debugger.aspect);
        findings.aspect = aspect;
        findings.legend = (aspect == Aspect::Stencil).then(|| Legend::new(gpu, &picture, &palette::STENCIL));
        gpu.pass(whole.viewport(placement(target, output.size())), |pass| {
            let mut shader = pass.bind(&TARGET, &[("PALETTE", findings.legend.is_some().into()), ("RELIEF", 0)]);
            findings.legend.iter().for_each(|legend| _ = shader.set("u_palette", &legend.uniform()[..]));
            shader.set("u_picture", &picture).set("u_upside_down", target.is_upside_down()).fill();
        });
    }
    findings.magnified = debugger.pixel.map(|pixel| magnify(gpu, canvas, pixel));

    let onto_output = PassSpec::new("debugger", output);
    gpu.pass(onto_output, |pass| pass.bind(&COPY, &[]).set("u_source", canvas.color()).fill());
    if let Some((target, Snapshot { marks: Some(marks), .. })) = chosen {
        gpu.pass(onto_output.viewport(placement(target, output.size())), |pass| {
            pass.bind(&MARKS, &[]).set("u_marks", marks).set("u_upside_down", target.is_upside_down()).fill();
        });
    }
}

/// The wanted aspect of a target, or the one that it has. Stencil values come as numbers.
fn picture_of(stage: &Stage, target: &Subresource, snapshot: &Snapshot, wanted: Aspect) -> (Aspect, Texture) {
    let gpu = &*stage.gpu.aside();
    let shown = |texture: &Texture, show: Show| colored(gpu, texture, show, "shown", target.size);
    match (wanted, &snapshot.color, &snapshot.depth) {
        (Aspect::Stencil, _, Some(depth)) if depth.format() == Format::Depth24Stencil8 => {
            let values = depth.read(0).map(|texel| texel.y);
            (Aspect::Stencil, Texture::from_grid(gpu, "stencil", &values, Format::R16F, Sampling::NEAREST))
        }
        (Aspect::Depth, _, Some(depth)) | (_, None, Some(depth)) => (Aspect::Depth, shown(depth, Show::Depth)),
        (_, color, _) => {
            let color = color.as_ref().expect("a target has colour or depth");
            (Aspect::Color, shown(color, way_to_show(stage.def(), &target.name, color.format(), exposure(stage))))
        }
    }
}

/// The colours of a pixel's history, put through the same shader as their targets are.
fn swatches(stage: &Stage, debugger: &Debugger) -> Vec<Swatch> {
    let (gpu, log) = (&*stage.gpu.aside(), &debugger.findings.log);
    let Some(events) = debugger.pixel_history() else { return Vec::new() };
    let followed = log.passes.iter().filter(|pass| debugger.follows(&pass.target));
    let cleared = followed.filter_map(|pass| Some((&pass.target, Vec4::from(pass.clear_color?))));
    let drawn = events.iter().filter_map(|event| Some((&log.pass_of(event.draw).target, event.color?)));
    let colors: Vec<_> = cleared.chain(drawn).collect();
    let mut swatches = Vec::new();
    for run in colors.chunk_by(|a, b| a.0 == b.0) {
        let (target, size) = (run[0].0, [run.len() as u32, 1]);
        let row = Texture::new(gpu, "swatches", Shape::Flat(size), Format::Rgba32F, Sampling::NEAREST);
        row.upload(&Vec::from_iter(run.iter().map(|(_, color)| *color)));
        let format = target.spec.color.unwrap_or(Format::Rgba8);
        let show = way_to_show(stage.def(), &target.name, format, exposure(stage));
        let shown = colored(gpu, &row, show, "swatches", size).read_picture();
        let swatch = |(&(_, stored), shown): (&(_, Vec4), &image::Rgb<u8>)| Swatch {
            target: target.name.clone(),
            stored,
            shown: shown.0,
        };
        swatches.extend(run.iter().zip(shown.pixels()).map(swatch));
    }
    swatches
}

fn colored(gpu: &Gpu, texture: &Texture, show: Show, name: &str, size: [u32; 2]) -> Texture {
    let target = gpu.target(name, bytes(size));
    Subject::of(texture, show).draw(gpu, &target);
    target.color().clone()
}

/// As the scene shows the buffer of that name, or the one that the name begins with. Other floats are taken for light.
fn way_to_show(def: &SceneDef, name: &str, format: Format, exposure: f32) -> Show {
    let buffers = def.all_buffers();
    let of_colors = buffers.iter().filter(|buffer| !matches!(buffer.show, Show::Depth | Show::Stencil));
    let akin = of_colors.filter(|buffer| format!("{name}-").starts_with(&format!("{}-", buffer.name)));
    match (format, akin.max_by_key(|buffer| buffer.name.len())) {
        (Format::Depth24Stencil8 | Format::Depth32F, _) => Show::Depth,
        (_, Some(buffer)) => buffer.show,
        (Format::R8 | Format::Rg8 | Format::Rgba8, _) => Show::Range(0.0, 1.0),
        (Format::Srgb8Alpha8, _) => Show::Light(1.0),
        _ => Show::Light(exposure),
    }
}

/// The last frame's.
fn exposure(stage: &Stage) -> f32 {
    let of_scene = stage.rendered.as_ref().map_or(1.0, |rendered| rendered.image.grade.exposure);
    (of_scene * StageParams::from_settings(&stage.settings()).exposure).max(1e-6)
}

fn magnify(gpu: &Gpu, canvas: &Target, [x, y]: [u32; 2]) -> RgbImage {
    let [width, height] = canvas.size().map(|pixels| pixels as i32);
    let reach = MAGNIFIED_PIXELS as i32 / 2;
    let lens = gpu.target("magnifier", bytes([MAGNIFIED_PIXELS; 2]));
    let shifted = [reach - x as i32, reach - (height - 1 - y as i32), width, height];
    gpu.pass(PassSpec::new("magnifier", &lens).viewport(shifted).clear(BLACK), |pass| {
        pass.bind(&COPY, &[]).set("u_source", canvas.color()).fill();
    });
    lens.color().read_picture()
}

fn bytes(size: [u32; 2]) -> TargetSpec {
    TargetSpec::new(Shape::Flat(size), Format::Rgba8).sampled(Sampling::NEAREST)
}
