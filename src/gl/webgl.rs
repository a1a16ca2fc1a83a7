//! What WebGL2 does in its own way; `opengl.rs` is the same for a desktop.

use std::borrow::Cow;

use anyhow::{Result, ensure};
use bytemuck::{Pod, cast_slice, pod_read_unaligned};
use glow::HasContext;
use half::f16;

use super::device::{Capabilities, Device, Owned};
use super::{
    Blend, Compare, Format, Gpu, PassSpec, Pipeline, RawDepth, Stencil, StencilOp, Target, TargetSpec, Texture,
};
use crate::geometry::math::Vec4;
use crate::platform::DriverContext;

/// What every shader starts with. GLSL ES has no precision unless it is told.
pub(super) const PREAMBLE: &str = "#version 300 es\n\
    precision highp float; precision highp int; precision highp sampler2D; precision highp sampler3D; \
    precision highp samplerCube; precision highp sampler2DArray; precision highp sampler2DShadow; \
    precision highp sampler2DArrayShadow; precision highp samplerCubeShadow;";
/// Not every browser has its extension, so fragments beyond a clip plane are discarded instead.
pub(super) const HAS_CLIP_DISTANCE: bool = false;
/// Asking for errors waits for the browser's graphics process. A prime, so that no rhythm of frames misses it.
pub(super) const FRAMES_PER_ERROR_POLL: u64 = 61;
pub(super) const PANEL_SHADERS: egui_glow::ShaderVersion = egui_glow::ShaderVersion::Es300;

const READ_DEPTH: Pipeline = Pipeline::screen("common/read_depth.frag");
const READ_STENCIL: Pipeline = Pipeline::screen("common/read_stencil.frag").with_blend(Blend::Add);

pub(super) fn load(context: &DriverContext) -> Result<glow::Context> {
    ensure!(
        context.extension("EXT_color_buffer_float").is_some(),
        "this browser's WebGL2 lacks EXT_color_buffer_float, without which light cannot be drawn in high range; \
         try another browser, or the desktop program"
    );
    context.extension("EXT_float_blend");
    Ok(glow::Context::from_webgl2_context(context.webgl.clone()))
}

pub(super) fn capabilities(gl: &glow::Context, context: &DriverContext) -> Capabilities {
    const UNMASKED_RENDERER: u32 = 0x9246;
    let unmasks = context.extension("WEBGL_debug_renderer_info").is_some();
    Capabilities {
        renderer: unsafe { gl.get_parameter_string(if unmasks { UNMASKED_RENDERER } else { glow::RENDERER }) },
        // There are no multisampled textures.
        max_samples: 1,
        anisotropic: context.extension("EXT_texture_filter_anisotropic").is_some(),
        filters_floats: context.extension("OES_texture_float_linear").is_some(),
    }
}

/// A browser's `finish` only flushes, but reading a pixel waits.
pub(super) fn finish(gl: &glow::Context) {
    unsafe { gl.bind_framebuffer(glow::READ_FRAMEBUFFER, None) };
    unsafe {
        gl.read_pixels(0, 0, 1, 1, glow::RGBA, glow::UNSIGNED_BYTE, glow::PixelPackData::Slice(Some(&mut [0; 4])))
    };
}

/// The answer of an occlusion query. There is none before the page has returned to the browser's event loop.
pub(super) fn any_samples_passed(query: &Owned<glow::Query>) -> Option<bool> {
    let Some(name) = query.name else { return Some(false) };
    let ask = |parameter: u32| unsafe { query.gl().get_query_parameter_u32(name, parameter) } != 0;
    ask(glow::QUERY_RESULT_AVAILABLE).then(|| ask(glow::QUERY_RESULT))
}

pub(super) fn has_wireframe(device: &Device) -> bool {
    device.context.extension("WEBGL_polygon_mode").is_some()
}

pub(super) fn polygon_mode(device: &Device, mode: u32) {
    device.context.polygon_mode(glow::FRONT_AND_BACK, mode);
}

/// Texels of `kind`, as the driver takes them for `format`: bytes for eight bits, and floats for the rest.
pub(super) fn uploadable(bytes: &[u8], kind: u32, format: Format) -> (Cow<'_, [u8]>, u32) {
    if kind == format.kind() || (kind, format.kind()) == (glow::FLOAT, glow::HALF_FLOAT) {
        return (bytes.into(), kind);
    }
    let values: Vec<f32> = match kind {
        glow::UNSIGNED_BYTE => bytes.iter().map(|&byte| f32::from(byte) / 255.0).collect(),
        glow::HALF_FLOAT => bytes.chunks(2).map(|half| pod_read_unaligned::<f16>(half).to_f32()).collect(),
        _ => bytes.chunks(4).map(pod_read_unaligned::<f32>).collect(),
    };
    match format.kind() {
        glow::UNSIGNED_BYTE => (values.into_iter().map(to_byte).collect(), glow::UNSIGNED_BYTE),
        _ => (cast_slice(&values).to_vec().into(), glow::FLOAT),
    }
}

pub(super) fn read(texture: &Texture, layer: u32) -> Vec<Vec4> {
    match texture.format() {
        Format::Depth24Stencil8 | Format::Depth32F => read_depth(texture),
        format if format.kind() == glow::UNSIGNED_BYTE => {
            let texels: Vec<[u8; 4]> = read_pixels(texture, layer, glow::UNSIGNED_BYTE);
            texels.into_iter().map(|texel| Vec4::from(texel.map(f32::from)) / 255.0).collect()
        }
        _ => read_pixels(texture, layer, glow::FLOAT),
    }
}

pub(super) fn read_bytes(texture: &Texture) -> Vec<[u8; 4]> {
    match texture.format().kind() {
        glow::UNSIGNED_BYTE => read_pixels(texture, 0, glow::UNSIGNED_BYTE),
        _ => read(texture, 0).into_iter().map(|texel| texel.map(to_byte).into()).collect(),
    }
}

fn to_byte(value: f32) -> u8 {
    (value * 255.0).round() as u8
}

/// There is no `glGetTexImage`: only a framebuffer's colour can be read. `T` must be four channels of `kind`.
fn read_pixels<T: Pod>(texture: &Texture, layer: u32, kind: u32) -> Vec<T> {
    let (device, [width, height]) = (&texture.0.object.device, texture.size());
    let gl = &device.gl;
    let framebuffer = Owned::new(device, unsafe { gl.create_framebuffer() }, glow::Context::delete_framebuffer);
    let mut texels = vec![T::zeroed(); width as usize * height as usize];
    let data = glow::PixelPackData::Slice(Some(bytemuck::cast_slice_mut(&mut texels)));
    unsafe { gl.bind_framebuffer(glow::READ_FRAMEBUFFER, framebuffer.name) };
    texture.attach(glow::READ_FRAMEBUFFER, glow::COLOR_ATTACHMENT0, layer, 0);
    unsafe { gl.read_pixels(0, 0, width as i32, height as i32, glow::RGBA, kind, data) };
    texels
}

/// Depth is drawn as a colour. Stencil cannot even be sampled, so each of its bits is tested and added up.
fn read_depth(texture: &Texture) -> Vec<Vec4> {
    let gpu = Gpu::over(texture.0.object.device.clone());
    let target = |format: Format| Target::new(&gpu, "read-back", TargetSpec::new(texture.shape(), format));
    let depth = target(Format::R32F);
    gpu.pass(PassSpec::new("read-back", &depth), |pass| {
        pass.bind(&READ_DEPTH, &[]).set("u_depth", RawDepth(texture)).fill();
    });
    let mut texels = read(depth.color(), 0);
    if texture.format() == Format::Depth24Stencil8 {
        let stencil = target(Format::R8);
        let tested = Stencil { test: Compare::Equal, reference: u8::MAX, on_pass: StencilOp::Keep };
        gpu.pass(PassSpec::new("read-back", &stencil).stencil(tested), |pass| {
            texture.attach(glow::FRAMEBUFFER, glow::DEPTH_STENCIL_ATTACHMENT, 0, 0);
            for bit in (0..8).map(|place: u32| 1_u32 << place) {
                unsafe { gpu.gl().stencil_func(glow::EQUAL, bit as i32, bit) };
                pass.bind(&READ_STENCIL, &[]).set("u_bit", bit as f32).fill();
            }
        });
        texels.iter_mut().zip(read_bytes(stencil.color())).for_each(|(texel, bits)| texel.y = bits[0].into());
    }
    texels
}
