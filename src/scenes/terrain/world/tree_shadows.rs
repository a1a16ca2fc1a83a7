//! Where the two shadow maps lie: balls of land just ahead of the eye. `tree_shadows.glsl` reads them.

use crate::geometry::math::vec2;
use crate::geometry::view::View;
use crate::gl::{Gpu, Pass};
use crate::render::light::DirectionalLight;
use crate::render::shadow::{Bias, ShadowMap, snapped_to_texels};

/// For houses and boulders, which are in the maps themselves.
const BIAS: Bias = Bias { towards_light_m: 0.1, normal_texels: 1.6 };

pub struct Cascade {
    name: &'static str,
    side: u32,
    radius_m: f32,
    /// The ball's centre is this far along the view.
    ahead_m: f32,
}

/// Further away a tree's shadow is a pixel or two, and the forest's own texture stands in for it.
pub const WIDE: Cascade = Cascade { name: "tree-shadows", side: 2048, radius_m: 620.0, ahead_m: 420.0 };
/// Fine enough for eaves and stones. It lies within the wide one.
pub const CLOSE: Cascade = Cascade { name: "close-shadows", side: 1024, radius_m: 70.0, ahead_m: 42.0 };

impl Cascade {
    /// The key light's view. It keeps the camera's eye, since that decides which trees there are.
    pub fn light_view(&self, camera: &View, light: &DirectionalLight) -> View {
        let center = camera.ray(vec2(0.5, 0.5)).direction * self.ahead_m + camera.eye;
        View { eye: camera.eye, ..snapped_to_texels(&light.view(center, self.radius_m), self.side) }
    }

    /// No tile that is further from the eye than this reaches into the map.
    pub fn reach_m(&self) -> f32 {
        self.ahead_m + 2.0 * self.radius_m
    }

    pub fn render(&self, gpu: &Gpu, camera: &View, light: &DirectionalLight, draw: impl FnMut(&Pass)) -> ShadowMap {
        ShadowMap::render(gpu, self.name, self.side, &self.light_view(camera, light), draw).with_bias(BIAS)
    }
}
