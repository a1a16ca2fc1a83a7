//! The world with this frame's shadow map and cube map, and the mirror that both sides of the surface use.

use std::cell::Cell;

use super::World;
use super::flashlight::Flashlight;
use super::particles::Particles;
use super::quality::ViewQuality;
use crate::framework::Frame;
use crate::geometry::bounds::Plane;
use crate::geometry::math::Vec3;
use crate::geometry::view::View;
use crate::gl::{Filter, Pass, Texture};
use crate::render::planar_mirror::{PlanarMirror, Reflection};
use crate::scenes::pool::params::Culling;

pub struct LitWorld<'a> {
    pub world: World<'a>,
    pub flashlight: Option<Flashlight<'a>>,
    pub environment: &'a Texture,
    pub particles: &'a Particles,
    /// How many of the court's triangles this frame's mirrors have drawn.
    reflection_triangles: &'a Cell<usize>,
}

impl<'a> LitWorld<'a> {
    pub fn new(
        world: World<'a>,
        flashlight: Option<Flashlight<'a>>,
        environment: &'a Texture,
        particles: &'a Particles,
        reflection_triangles: &'a Cell<usize>,
    ) -> Self {
        reflection_triangles.set(0);
        Self { world, flashlight, environment, particles, reflection_triangles }
    }

    /// All that the parameters allow.
    pub fn full_quality(&self, view: &View) -> ViewQuality<'_> {
        let params = self.world.params;
        ViewQuality {
            fine: params.fine,
            direct: true,
            per_pixel: params.per_pixel,
            flashlight: self.flashlight.as_ref(),
            environment: params.environment.then_some(self.environment),
            frustum: Some(view.frustum()),
            dynamic: true,
            index_from_below: None,
        }
    }

    /// The pass `reflection`: what `draw` draws, mirrored in the plane of the water and the floor.
    pub fn render_mirrored(&self, frame: &Frame, camera: &View, draw: impl Fn(&Pass, &ViewQuality)) -> Reflection {
        let params = self.world.params;
        let mirror = PlanarMirror {
            name: "reflection",
            plane: Plane::through(Vec3::y() * params.reflection.plane_height, Vec3::y()),
            size: frame.scaled(params.reflection.scale).map(|pixels| pixels.min(frame.gpu.max_texture_size())),
            fill: params.reflection.fill,
            filter: if params.per_pixel { Filter::Trilinear } else { Filter::Linear },
        };
        let before = self.world.triangles.get();
        let reflection = mirror.render(frame.gpu, camera, |pass| draw(pass, &self.mirror_quality(camera, pass.view())));
        self.reflection_triangles.set(self.reflection_triangles.get() + self.world.triangles.get() - before);
        reflection
    }

    fn mirror_quality(&self, camera: &View, mirrored: &View) -> ViewQuality<'_> {
        let params = &self.world.params.reflection;
        let frustum = match params.culling {
            Culling::Off => None,
            Culling::Mirrored => Some(mirrored.frustum()),
            Culling::Camera => Some(camera.frustum()),
        };
        let full = ViewQuality { frustum, direct: false, ..self.full_quality(camera) };
        if params.simplified { ViewQuality { fine: false, per_pixel: false, flashlight: None, ..full } } else { full }
    }
}
