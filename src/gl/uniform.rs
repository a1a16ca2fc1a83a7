//! The Rust values that a shader can be given.

use bytemuck::cast_slice;
use glow::HasContext;

use super::draw::Bound;
use super::texture::Texture;
use crate::geometry::math::{Mat3, Mat4, Vec2, Vec3, Vec4};
use crate::geometry::view::View;

/// Where a value goes.
pub struct Slot<'a> {
    pub(super) gl: &'a glow::Context,
    pub(super) location: Option<&'a glow::UniformLocation>,
    pub(super) unit: u32,
}

/// A uniform's value, whatever its type.
pub enum UniformValue {
    /// One row for each element of an array, and for each row of a matrix.
    Numbers(Vec<Vec<f64>>),
    Texture {
        texture: Texture,
        is_raw: bool,
    },
}

/// One value, or a slice of them for a GLSL array.
pub trait Uniform {
    fn upload(&self, slot: Slot);

    /// For the frame debugger.
    fn value(&self) -> UniformValue;
}

/// Values that belong together, such as a light with its shadow map.
pub trait Uniforms {
    fn bind(&self, shader: &mut Bound);
}

/// A value that GLSL declares as a struct, and that a shader may have several of.
pub trait UniformStruct {
    /// Gives `set` each member, with what follows the struct's name in GLSL: `.position`.
    fn members(&self, set: &mut dyn FnMut(&str, &dyn Uniform));
}

macro_rules! uniform {
    ($($kind:ty, $scalar:ty, $columns:literal => $call:ident $(, $transpose:literal)?;)*) => {$(
        impl Uniform for [$kind] {
            fn upload(&self, slot: Slot) {
                unsafe { slot.gl.$call(slot.location, $($transpose,)? cast_slice(self)) };
            }

            fn value(&self) -> UniformValue {
                let numbers = |element: &$kind| cast_slice::<$kind, $scalar>(&[*element]).to_vec();
                let rows = |element| rows(numbers(element).into_iter().map(f64::from).collect(), $columns);
                UniformValue::Numbers(self.iter().flat_map(rows).collect())
            }
        }

        impl Uniform for $kind {
            fn upload(&self, slot: Slot) {
                std::slice::from_ref(self).upload(slot);
            }

            fn value(&self) -> UniformValue {
                std::slice::from_ref(self).value()
            }
        }
    )*};
}

uniform! {
    f32, f32, 1 => uniform_1_f32_slice;
    i32, i32, 1 => uniform_1_i32_slice;
    u32, u32, 1 => uniform_1_u32_slice;
    Vec2, f32, 2 => uniform_2_f32_slice;
    Vec3, f32, 3 => uniform_3_f32_slice;
    Vec4, f32, 4 => uniform_4_f32_slice;
    Mat3, f32, 3 => uniform_matrix_3_f32_slice, false;
    Mat4, f32, 4 => uniform_matrix_4_f32_slice, false;
}

/// A matrix is stored by columns. A vector comes out as one row.
fn rows(stored: Vec<f64>, columns: usize) -> Vec<Vec<f64>> {
    let height = stored.len() / columns;
    (0..height).map(|row| stored.iter().copied().skip(row).step_by(height).collect()).collect()
}

/// Sets a GLSL `bool`, or a `float` to 0 or 1.
impl Uniform for bool {
    fn upload(&self, slot: Slot) {
        f32::from(*self).upload(slot);
    }

    fn value(&self) -> UniformValue {
        f32::from(*self).value()
    }
}

impl Uniform for Texture {
    fn upload(&self, slot: Slot) {
        self.mark_used();
        unsafe { slot.gl.active_texture(glow::TEXTURE0 + slot.unit) };
        unsafe { slot.gl.bind_texture(self.shape().binding(), self.0.object.name) };
        unsafe { slot.gl.bind_sampler(slot.unit, None) };
    }

    fn value(&self) -> UniformValue {
        UniformValue::Texture { texture: self.clone(), is_raw: false }
    }
}

/// A shadow map for a plain `sampler2D`, which reads its depths. One shader may take the same texture both ways.
pub struct RawDepth<'a>(pub &'a Texture);

impl Uniform for RawDepth<'_> {
    fn upload(&self, slot: Slot) {
        let Slot { gl, unit, .. } = slot;
        Uniform::upload(self.0, slot);
        unsafe { gl.bind_sampler(unit, self.0.raw_sampler()) };
    }

    fn value(&self) -> UniformValue {
        UniformValue::Texture { texture: self.0.clone(), is_raw: true }
    }
}

impl<T: Uniform + ?Sized> Uniform for &T {
    fn upload(&self, slot: Slot) {
        (**self).upload(slot);
    }

    fn value(&self) -> UniformValue {
        (**self).value()
    }
}

impl<T: Uniforms> Uniforms for Option<&T> {
    fn bind(&self, shader: &mut Bound) {
        self.iter().for_each(|bundle| bundle.bind(shader));
    }
}

/// The uniforms of `include/view.glsl`.
impl Uniforms for View {
    fn bind(&self, shader: &mut Bound) {
        let view_from_clip = self.clip_from_view.try_inverse().unwrap_or_else(Mat4::identity);
        shader
            .set("u_clip_from_world", self.clip_from_world())
            .set("u_view_from_world", self.view_from_world)
            .set("u_clip_from_view", self.clip_from_view)
            .set("u_view_from_clip", view_from_clip)
            .set("u_eye", self.eye)
            .set("u_jitter", self.jitter)
            .set("u_footprint", self.footprint)
            .set("u_mip_bias", self.footprint.log2())
            .set("u_frame_index", self.frame_index as f32)
            .set("u_clip_plane", self.clip_plane.map_or(Vec4::w(), |plane| plane.coefficients()));
    }
}
