//! How well a view is drawn: the camera's in full, a mirror's perhaps less, and the cube map's plainly.

use super::flashlight::Flashlight;
use crate::geometry::bounds::Aabb;
use crate::geometry::frustum::Frustum;
use crate::geometry::view::View;
use crate::gl::{Bound, Texture, Uniforms};

#[derive(Clone, Copy)]
pub struct ViewQuality<'a> {
    pub fine: bool,
    /// Seen by way of the water or the cube map, only lanterns and lotuses keep their fine meshes.
    pub direct: bool,
    pub per_pixel: bool,
    pub flashlight: Option<&'a Flashlight<'a>>,
    pub environment: Option<&'a Texture>,
    /// Chunks outside it are left out.
    pub frustum: Option<Frustum>,
    /// Whether to draw what moves or floats.
    pub dynamic: bool,
    /// For an eye under water: the court is drawn where this index of refraction makes it appear.
    pub index_from_below: Option<f32>,
}

impl Uniforms for ViewQuality<'_> {
    fn bind(&self, shader: &mut Bound) {
        shader.set_all(&self.flashlight).set("u_index_from_below", self.index_from_below.unwrap_or(1.0));
        if let Some(cube) = self.environment {
            shader.set("u_environment", cube);
        }
    }
}

impl ViewQuality<'_> {
    /// What stands still in `view`, lit per vertex by the baked light alone.
    pub fn baked_only(fine: bool, view: &View) -> Self {
        Self {
            fine,
            direct: false,
            per_pixel: false,
            flashlight: None,
            environment: None,
            frustum: Some(view.frustum()),
            dynamic: false,
            index_from_below: None,
        }
    }

    pub fn sees(&self, mut bounds: Aabb) -> bool {
        const OVERHEAD_M: f32 = 100.0;
        // Refraction lifts a point straight up.
        if self.index_from_below.is_some() {
            bounds.max.y = OVERHEAD_M;
        }
        self.frustum.is_none_or(|frustum| frustum.sees_box(&bounds))
    }
}
