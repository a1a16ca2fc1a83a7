//! The passes that make the picture from the air and the picture from the water.

use std::cell::Cell;

use super::flashlight::Spot;
use super::layout::KERB_HEIGHT_M;
use super::params::{Culling, when};
use super::particles::Particles;
use super::surface::draw_sheet;
use super::world::{Look, Medium, World};
use crate::geometry::bounds::Plane;
use crate::geometry::math::{Vec2, Vec3};
use crate::geometry::view::View;
use crate::gl::{Blend, Bound, Compare, Filter, Material, Pass, PassSpec, Target, TargetSpec, Texture};
use crate::render::bloom::blur;
use crate::render::reflection::{Mirror, Reflection};
use crate::scene::Frame;

const WATER: Material = Material::opaque("pool/water.vert", "pool/water.frag").two_sided();
const WATER_BELOW: Material = Material { fragment: "pool/water_below.frag", ..WATER };
const BUBBLE: Material = Material::blended("pool/billboard.vert", "pool/bubble.frag", Blend::Add);
const HALO: Material = Material { fragment: "pool/halo.frag", depth_test: Compare::Always, ..BUBBLE };
const BEAM: Material = Material::screen("pool/beam.frag");
const SHAFTS: Material = Material::screen("pool/shafts.frag");
const SOFTEN: Material = Material::screen("pool/underwater_blur.frag").with_blend(Blend::Alpha);

const BEAM_DENSITY: f32 = 0.0011;
const SHAFT_DENSITY: f32 = 0.03;
/// Shafts are thin, and fewer steps or less blur would show the march's jitter.
const LEAST_SHAFT_STEPS: u32 = 8;
const SHAFT_BLUR_TEXELS: f32 = 1.1;
const HALO_STRENGTH: f32 = 0.15;
/// As a share of the picture's width.
const UNDERWATER_BLUR_SIGMA: f32 = 0.0028;

/// What one side of the surface looks like.
pub struct Side {
    pub picture: Target,
    /// Light from the medium itself, at a quarter of the size.
    pub haze: Texture,
}

pub struct Passes<'a> {
    pub frame: &'a Frame<'a>,
    pub world: &'a World<'a>,
    pub spot: Option<&'a Spot<'a>>,
    pub environment: &'a Texture,
    pub particles: &'a Particles,
    pub reflection_triangles: Cell<usize>,
}

impl Passes<'_> {
    pub fn above(&self, view: &View) -> Side {
        let (gpu, world, params) = (self.frame.gpu, self.world, self.world.params);
        let reflection = self.reflect(view, params.water.reflection || params.floor.reflection, |pass, look| {
            world.draw_court(pass, look);
            world.draw_sky(pass);
            self.particles.in_air.draw(pass);
        });
        let index = if params.water.refraction { params.water.index } else { 1.0 };
        let refraction = self.refract(view, index);

        let look = self.look(view);
        gpu.pass(PassSpec::new("main", &self.frame.main_target()).view(view).clear_depth(), |pass| {
            world.draw_court(pass, &look);
            world.draw_floor(pass, &look, reflection.as_ref());
            let mut water = self.bind_water(pass, &WATER, reflection.as_ref());
            water.set("u_refraction", &refraction).set("u_index", index).set("u_fresnel", params.water.fresnel);
            water.set("u_sheen", params.ripples.sheen).set("u_reflection_gain", params.water.reflection_gain);
            draw_sheet(&mut water, self.water_cells());
            world.draw_sky(pass);
            self.particles.in_air.draw(pass);
        });
        let picture = self.frame.resolve();
        let haze = self.glow_in_air(view, picture.depth());
        if let Some(spot) = self.spot.filter(|spot| spot.params.flare) {
            spot.pose.flare(view.eye, spot.params).draw(gpu, view, picture.depth(), &picture);
        }
        Side { picture, haze }
    }

    pub fn below(&self, view: &View) -> Side {
        let (gpu, world, params) = (self.frame.gpu, self.world, self.world.params);
        let (medium, settings) = (Medium::new(params, true), &params.underwater);
        let reflection =
            self.reflect(view, params.water.reflection, |pass, look| world.draw_basin(pass, look, &medium, 1.0));

        let look = self.look(view);
        gpu.pass(PassSpec::new("main", &self.frame.main_target()).view(view).clear([0.0; 4]), |pass| {
            world.draw_undersides(pass, &look, &medium);
            let mut water = self.bind_water(pass, &WATER_BELOW, reflection.as_ref());
            water
                .set_all(&medium)
                .set("u_environment", self.environment)
                .set("u_index", if settings.snell_window { params.water.index } else { 1.0 })
                .set("u_window_gain", settings.window_gain)
                .set("u_mirror_gain", settings.mirror_gain)
                .set("u_steepening", settings.steepening);
            draw_sheet(&mut water, self.water_cells());
            world.draw_basin(pass, &look, &medium, 1.0);
            self.particles.motes.draw(pass);
            self.particles.bubbles.draw(&mut pass.bind(&BUBBLE, &[]));
        });
        let picture = self.frame.resolve();
        let haze = self.shafts(view, picture.depth());
        if settings.blur {
            self.soften(&picture);
        }
        Side { picture, haze }
    }

    fn look(&self, view: &View) -> Look<'_> {
        let params = self.world.params;
        Look {
            fine: params.fine,
            per_pixel: params.per_pixel,
            spot: self.spot,
            environment: params.environment.then_some(self.environment),
            frustum: Some(view.frustum()),
            movers: true,
        }
    }

    /// One mirror serves the water and the floor, and from below it holds the basin.
    fn reflect(&self, camera: &View, wanted: bool, draw: impl FnOnce(&Pass, &Look)) -> Option<Reflection> {
        let (params, settings) = (self.world.params, &self.world.params.reflection);
        let mirror = Mirror {
            name: "reflection",
            plane: Plane::through(Vec3::y() * settings.plane_height, Vec3::y()),
            size: self.frame.scaled(settings.scale).map(|pixels| pixels.min(self.frame.gpu.max_texture_size())),
            fill: settings.fill,
            filter: if params.per_pixel { Filter::Trilinear } else { Filter::Linear },
        };
        let draw_mirrored = |pass: &Pass| {
            let frustum = match settings.culling {
                Culling::Off => None,
                Culling::Mirrored => Some(pass.view().frustum()),
                Culling::Camera => Some(camera.frustum()),
            };
            let full = Look { frustum, ..self.look(camera) };
            let before = self.world.triangles.get();
            draw(
                pass,
                &if settings.simplified { Look { fine: false, per_pixel: false, spot: None, ..full } } else { full },
            );
            self.reflection_triangles.set(self.reflection_triangles.get() + self.world.triangles.get() - before);
        };
        wanted.then(|| mirror.render(self.frame.gpu, camera, draw_mirrored))
    }

    /// The basin as still water would show it, with the path through the water in alpha.
    fn refract(&self, camera: &View, index: f32) -> Texture {
        let (gpu, params) = (self.frame.gpu, self.world.params);
        let target =
            gpu.target("refraction", TargetSpec::hdr(self.frame.scaled(params.water.refraction_scale)).with_depth());
        // The clip plane lies a little above the water, so that a wave's crest finds something behind it.
        let view = View { clip_plane: Some(Plane::through(Vec3::y() * KERB_HEIGHT_M, -Vec3::y())), ..*camera };
        gpu.pass(PassSpec::new("refraction", &target).view(&view).clear([0.0; 4]), |pass| {
            // Refraction lifts into view what the frustum would cull.
            let look = Look { frustum: None, ..self.look(camera) };
            self.world.draw_basin(pass, &look, &Medium::new(params, false), index);
        });
        target.color().clone()
    }

    fn bind_water<'p>(&self, pass: &'p Pass, material: &Material, reflection: Option<&Reflection>) -> Bound<'p> {
        let reflection = reflection.filter(|_| self.world.params.water.reflection);
        let defines = [("FROM_BELOW", (*material == WATER_BELOW).into()), ("REFLECTION", reflection.is_some().into())];
        let mut shader = pass.bind(material, &defines);
        shader.set_all(self.world);
        if let Some(reflection) = reflection {
            shader.set_all(reflection);
        }
        shader
    }

    fn water_cells(&self) -> [u32; 2] {
        let columns = self.world.params.water.grid;
        [columns, columns * 3 / 2]
    }

    fn haze_target(&self, name: &str) -> Target {
        self.frame.gpu.target(name, TargetSpec::hdr(self.frame.scaled(0.25)))
    }

    /// The flashlight's beam and the flames' halos.
    fn glow_in_air(&self, view: &View, depth: &Texture) -> Texture {
        let (params, target, halos) = (self.world.params, self.haze_target("beam"), &self.particles.halos);
        self.frame.gpu.pass(PassSpec::new("beam", &target).view(view).clear([0.0; 4]), |pass| {
            if let Some(spot) = self.spot.filter(|spot| spot.params.beam) {
                let mut shader = pass.bind(&BEAM, &[("STEPS", params.march_steps as i32), ("PCF", spot.pcf().min(1))]);
                shader.set_all(spot).set("u_depth", depth).set("u_density", BEAM_DENSITY).fill();
            }
            let strength = when(params.baked && self.world.with_court, HALO_STRENGTH * params.glow * params.lanterns);
            halos.draw(pass.bind(&HALO, &[]).set("u_depth", depth).set("u_strength", strength));
        });
        target.color().clone()
    }

    fn shafts(&self, view: &View, depth: &Texture) -> Texture {
        let (gpu, params, target) = (self.frame.gpu, self.world.params, self.haze_target("shafts-march"));
        let density = when(params.underwater.fog, SHAFT_DENSITY * params.water.scattering * params.basin_lamps);
        gpu.pass(PassSpec::new("shafts", &target).view(view), |pass| {
            let mut shader = pass.bind(&SHAFTS, &[("STEPS", params.march_steps.max(LEAST_SHAFT_STEPS) as i32)]);
            shader.set_all(self.world).set("u_depth", depth).set("u_density", density).fill();
        });
        blur(gpu, "shafts", "shafts", target.color(), Vec2::repeat(SHAFT_BLUR_TEXELS / target.size()[0] as f32))
    }

    fn soften(&self, picture: &Target) {
        let gpu = self.frame.gpu;
        let half = gpu.target("underwater-half", TargetSpec::hdr(self.frame.scaled(0.5)));
        gpu.copy_color("underwater-blur", picture, &half);
        let blurred =
            blur(gpu, "underwater-blur", "underwater-blur", half.color(), Vec2::repeat(UNDERWATER_BLUR_SIGMA));
        gpu.pass(PassSpec::new("underwater-blur", picture), |pass| {
            pass.bind(&SOFTEN, &[]).set("u_blurred", &blurred).fill()
        });
    }
}
