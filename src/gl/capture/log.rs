//! What is written down about a frame's passes and draws. None of it holds a GL object, so it may outlive the scene.

use std::ops::Range;

use glow::HasContext;
use image::RgbImage;

use super::{Replay, Thumbnailer};
use crate::geometry::bounds::Plane;
use crate::geometry::math::Vec2;
use crate::geometry::view::View;
use crate::gl::uniform::UniformValue;
use crate::gl::{Format, Gpu, PassSpec, Pipeline, Primitive, Sampling, Shape, Stencil, TargetSpec};

/// The one layer, slice or face of one mip level that a pass draws to.
#[derive(Clone, Debug, PartialEq)]
pub struct Subresource {
    /// The target's.
    pub name: String,
    pub spec: TargetSpec,
    pub layer: u32,
    pub level: u32,
    pub size: [u32; 2],
}

impl Subresource {
    /// GL keeps the four faces round a cube map's horizon upside down. They are shown turned by half a circle.
    pub fn is_upside_down(&self) -> bool {
        matches!(self.spec.shape, Shape::Cube(_)) && ![2, 3].contains(&self.layer)
    }

    /// The texel that is shown at `uv`, counted from GL's first.
    pub fn texel(&self, uv: Vec2) -> [u32; 2] {
        let uv = if self.is_upside_down() { Vec2::repeat(1.0) - uv } else { uv };
        [0, 1].map(|axis| ((uv[axis] * self.size[axis] as f32) as u32).min(self.size[axis] - 1))
    }
}

#[derive(Clone, Debug)]
pub struct PassRecord {
    pub name: String,
    pub target: Subresource,
    pub viewport: [i32; 4],
    pub scissor: Option<[i32; 4]>,
    pub clear_color: Option<[f32; 4]>,
    pub stencil: Option<Stencil>,
    pub clip_plane: Option<Plane>,
    /// Whether front faces wind clockwise.
    pub is_mirrored: bool,
}

impl PassRecord {
    pub(super) fn new(spec: &PassSpec) -> Self {
        let PassSpec { target, layer, level, .. } = *spec;
        let size = spec.level_size();
        Self {
            name: spec.name.to_owned(),
            target: Subresource { name: target.0.name.clone(), spec: target.spec(), layer, level, size },
            viewport: spec.rectangle(),
            scissor: spec.scissor,
            clear_color: spec.clear_color,
            stencil: spec.stencil,
            clip_plane: spec.view.and_then(|view| view.clip_plane),
            is_mirrored: spec.view.is_some_and(View::is_mirrored),
        }
    }
}

#[derive(Clone, Debug)]
pub struct DrawRecord {
    /// An index into the log's passes.
    pub pass: usize,
    pub pipeline: Pipeline,
    pub primitive: Primitive,
    /// Indices, or vertices if the mesh has none.
    pub elements: Range<usize>,
    pub is_indexed: bool,
    pub instances: usize,
    pub triangles: u64,
    /// The file and the line of the Rust that asked for it.
    pub caller: (&'static str, u32),
}

impl DrawRecord {
    pub(super) fn new(replay: &Replay, pass: usize) -> Self {
        // Built as a dependency, a crate knows its files by their whole paths.
        let file = replay.caller.file();
        let file = &file[file.rfind("src/").or(file.rfind("src\\")).unwrap_or(0)..];
        Self {
            pass,
            pipeline: replay.binding.pipeline,
            primitive: replay.call.primitive,
            elements: replay.call.elements.clone(),
            is_indexed: replay.call.is_indexed,
            instances: replay.call.instances,
            triangles: replay.call.triangles(),
            caller: (file, replay.caller.line()),
        }
    }

    /// The shader that tells most about the draw: the vertex shader, if the other does nothing.
    pub fn shader(&self) -> &'static str {
        let Pipeline { vertex, fragment, .. } = self.pipeline;
        if fragment == Pipeline::depth_only("").fragment { vertex } else { fragment }
    }
}

#[derive(Clone, Debug, Default)]
pub struct FrameLog {
    pub passes: Vec<PassRecord>,
    pub draws: Vec<DrawRecord>,
    /// Whether a cube map has asked [`Gpu::redraws_cube_maps`].
    pub has_live_cube_map: bool,
}

impl FrameLog {
    pub fn pass_of(&self, draw: usize) -> &PassRecord {
        &self.passes[self.draws[draw].pass]
    }

    /// The draws in order, in runs that share the name of their pass.
    pub fn runs(&self) -> Vec<Range<usize>> {
        let runs = self.draws.chunk_by(|a, b| self.passes[a.pass].name == self.passes[b.pass].name);
        runs.scan(0, |start, run| Some(std::mem::replace(start, *start + run.len())..*start)).collect()
    }
}

/// What a uniform held.
#[derive(Clone, Debug)]
pub enum Given {
    /// One row for each element of an array, and for each row of a matrix.
    Numbers(Vec<Vec<f64>>),
    Texture {
        name: String,
        shape: Shape,
        format: Format,
        sampling: Sampling,
        thumbnail: Option<RgbImage>,
    },
}

impl Given {
    pub fn rows(&self) -> Option<&[Vec<f64>]> {
        if let Self::Numbers(rows) = self { Some(rows) } else { None }
    }
}

/// All else about one draw.
#[derive(Clone, Debug)]
pub struct DrawDetails {
    pub defines: Vec<(&'static str, i32)>,
    /// Those that the vertex shader reads.
    pub attributes: Vec<String>,
    /// Those that the shaders use, by name.
    pub uniforms: Vec<(String, Given)>,
}

impl DrawDetails {
    /// The thumbnails are made now, since a later pass may draw over a texture.
    pub(super) fn new(aside: &Gpu, replay: &Replay, thumbnailer: Option<&Thumbnailer>) -> Self {
        let given = |value: &UniformValue| match value {
            UniformValue::Numbers(rows) => Given::Numbers(rows.clone()),
            UniformValue::Texture { texture, .. } => Given::Texture {
                name: texture.name().to_owned(),
                shape: texture.shape(),
                format: texture.format(),
                sampling: texture.sampling(),
                thumbnail: thumbnailer.map(|thumbnailer| thumbnailer(aside, texture)),
            },
        };
        let gl = aside.gl();
        let active = |program| unsafe {
            (0..gl.get_active_attributes(program)).filter_map(move |index| gl.get_active_attribute(program, index))
        };
        let mut attributes: Vec<String> =
            replay.program.object.name.into_iter().flat_map(active).map(|attribute| attribute.name).collect();
        attributes.sort();
        Self {
            defines: replay.binding.defines.clone(),
            attributes,
            uniforms: replay.binding.uniforms.iter().map(|(name, value)| (name.clone(), given(value))).collect(),
        }
    }
}
