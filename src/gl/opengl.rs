//! What a desktop's driver does in its own way; `webgl.rs` is the same for a browser.
//!
//! It holds the program to OpenGL 3.3 core: a newer command is never loaded, so it fails on every machine alike.

use std::borrow::Cow;
use std::collections::HashSet;

use anyhow::{Result, ensure};
use bytemuck::Pod;
use glow::HasContext;

use super::device::{Capabilities, Device, Owned};
use super::texture::{Format, Shape, Texture};
use crate::geometry::math::Vec4;
use crate::platform::DriverContext;

/// What every shader starts with.
pub(super) const PREAMBLE: &str = "#version 330 core";
pub(super) const HAS_CLIP_DISTANCE: bool = true;
pub(super) const FRAMES_PER_ERROR_POLL: u64 = 1;
pub(super) const PANEL_SHADERS: egui_glow::ShaderVersion = egui_glow::ShaderVersion::Gl140;

const CORE_COMMANDS: &str = include_str!("../../assets/gl33-core.txt");
/// From `KHR_debug`, called only where the driver offers it.
const DEBUG_COMMANDS: [&str; 2] = ["glPushDebugGroup", "glPopDebugGroup"];

pub(super) fn load(context: &DriverContext) -> Result<glow::Context> {
    let allowed: HashSet<&str> = CORE_COMMANDS.lines().map(str::trim).chain(DEBUG_COMMANDS).collect();
    let gl = unsafe {
        glow::Context::from_loader_function_cstr(|name| {
            let is_core = name.to_str().is_ok_and(|name| allowed.contains(name));
            if is_core { context.command_address(name) } else { std::ptr::null() }
        })
    };
    let version = gl.version();
    ensure!(
        !version.is_embedded && (version.major, version.minor) >= (3, 3),
        "{} offers only OpenGL {}.{}",
        unsafe { gl.get_parameter_string(glow::RENDERER) },
        version.major,
        version.minor
    );
    unsafe { gl.enable(glow::TEXTURE_CUBE_MAP_SEAMLESS) };
    unsafe { gl.enable(glow::PROGRAM_POINT_SIZE) };
    Ok(gl)
}

pub(super) fn capabilities(gl: &glow::Context, _: &DriverContext) -> Capabilities {
    let limit = |name: u32| unsafe { gl.get_parameter_i32(name) }.max(1) as u32;
    Capabilities {
        renderer: unsafe { gl.get_parameter_string(glow::RENDERER) },
        max_samples: limit(glow::MAX_COLOR_TEXTURE_SAMPLES).min(limit(glow::MAX_DEPTH_TEXTURE_SAMPLES)),
        anisotropic: gl.supported_extensions().contains("GL_EXT_texture_filter_anisotropic"),
        filters_floats: true,
    }
}

pub(super) fn finish(gl: &glow::Context) {
    unsafe { gl.finish() };
}

/// The answer of an occlusion query. It waits for the GPU.
pub(super) fn any_samples_passed(query: &Owned<glow::Query>) -> Option<bool> {
    Some(super::timer::read(query, glow::QUERY_RESULT) != 0)
}

pub(super) fn has_wireframe(_: &Device) -> bool {
    true
}

pub(super) fn polygon_mode(device: &Device, mode: u32) {
    unsafe { device.gl.polygon_mode(glow::FRONT_AND_BACK, mode) };
}

/// Texels of `kind`, as the driver takes them for `format`. OpenGL converts them itself.
pub(super) fn uploadable(bytes: &[u8], kind: u32, _: Format) -> (Cow<'_, [u8]>, u32) {
    (bytes.into(), kind)
}

pub(super) fn read(texture: &Texture, layer: u32) -> Vec<Vec4> {
    match texture.format() {
        Format::Depth24Stencil8 => {
            let split = |word: u32| Vec4::new((word >> 8) as f32 / 16_777_215.0, (word & 255) as f32, 0.0, 1.0);
            fetch(texture, layer, glow::DEPTH_STENCIL, glow::UNSIGNED_INT_24_8).into_iter().map(split).collect()
        }
        Format::Depth32F => {
            let depths: Vec<f32> = fetch(texture, layer, glow::DEPTH_COMPONENT, glow::FLOAT);
            depths.into_iter().map(|depth| Vec4::new(depth, 0.0, 0.0, 1.0)).collect()
        }
        _ => fetch(texture, layer, glow::RGBA, glow::FLOAT),
    }
}

pub(super) fn read_bytes(texture: &Texture) -> Vec<[u8; 4]> {
    fetch(texture, 0, glow::RGBA, glow::UNSIGNED_BYTE)
}

/// `T` must be one texel of `layout` and `kind`.
fn fetch<T: Pod>(texture: &Texture, layer: u32, layout: u32, kind: u32) -> Vec<T> {
    let [width, height, layers] = texture.shape().extent().map(|n| n as usize);
    let (skipped, stored) = if let Shape::Cube(_) = texture.shape() { (0, 1) } else { (layer as usize, layers) };
    let mut texels = vec![T::zeroed(); width * height * stored];
    let data = glow::PixelPackData::Slice(Some(bytemuck::cast_slice_mut(&mut texels)));
    unsafe { texture.bind().0.get_tex_image(texture.image(layer), 0, layout, kind, data) };
    texels.drain(..skipped * width * height);
    texels.truncate(width * height);
    texels
}
