//! Recursive ray tracing (Whitted 1980): a ray from the eye, a shadow ray to the lamp, and more rays off mirrors and
//! through glass.

use std::cell::Cell;
use std::f32::consts::FRAC_1_PI;

use super::bvh::Bvh;
use super::tableau::{Finish, Point, Tableau};
use crate::geometry::bounds::Ray;
use crate::geometry::math::Vec3;

/// A ray starts this far off the surface that it leaves, so that it does not hit that surface again.
const LIFT_M: f32 = 3e-4;
/// A branch that carries less of the pixel than this is not followed.
const FAINTEST_SHARE: f32 = 0.01;

/// Casts rays into a tableau, and counts them.
pub struct Tracer<'a> {
    pub tableau: &'a Tableau,
    bvh: Bvh,
    rays: Cell<u64>,
}

/// How much light arrives at a point. The two ray-traced pictures differ in nothing else.
pub trait Lighting {
    /// The share of the lamp that the point sees.
    fn lamp_share(&self, tracer: &Tracer, point: &Point) -> f32;
    /// Irradiance that has not come straight from the lamp.
    fn indirect(&self, tracer: &Tracer, point: &Point) -> Vec3;
}

/// Hard shadows, and a constant in place of all bounced light.
pub struct DirectLight {
    pub shadow_rays: bool,
}

impl Lighting for DirectLight {
    fn lamp_share(&self, tracer: &Tracer, point: &Point) -> f32 {
        f32::from(!self.shadow_rays || tracer.sees(point, tracer.tableau.lamp.position))
    }

    fn indirect(&self, tracer: &Tracer, _: &Point) -> Vec3 {
        tracer.tableau.ambient
    }
}

/// The ray from a point along `direction`, on whichever side of the surface that leads to.
pub fn leaving(point: &Point, direction: Vec3) -> Ray {
    Ray { origin: point.position + point.normal * LIFT_M.copysign(point.normal.dot(&direction)), direction }
}

impl<'a> Tracer<'a> {
    pub fn new(tableau: &'a Tableau) -> Self {
        Self { tableau, bvh: Bvh::new(tableau.mesh.corners()), rays: Cell::new(0) }
    }

    pub fn rays(&self) -> u64 {
        self.rays.get()
    }

    pub fn cast(&self, ray: &Ray) -> Option<Point> {
        self.rays.update(|rays| rays + 1);
        self.bvh.nearest(ray, f32::INFINITY).map(|hit| self.tableau.point(hit.triangle, hit.weights))
    }

    /// A shadow ray. Glass stops it like anything else, for the ray could not be bent and still reach its target.
    pub fn sees(&self, point: &Point, target: Vec3) -> bool {
        self.rays.update(|rays| rays + 1);
        let offset = target - point.position;
        !self.bvh.blocks(&leaving(point, offset.normalize()), offset.norm())
    }

    /// The radiance that comes back along `ray`, through at most `bounces` reflections and refractions.
    pub fn radiance(&self, ray: &Ray, bounces: u32, lighting: &impl Lighting) -> Vec3 {
        self.follow(ray, bounces, 1.0, lighting)
    }

    fn follow(&self, ray: &Ray, bounces: u32, share: f32, lighting: &impl Lighting) -> Vec3 {
        let Some(point) = self.cast(ray) else { return (self.tableau.surroundings)(ray.direction) };
        let branch = |direction: Vec3, weight: Vec3| {
            if bounces == 0 || share * weight.max() < FAINTEST_SHARE {
                return Vec3::zeros();
            }
            self.follow(&leaving(&point, direction), bounces - 1, share * weight.max(), lighting).component_mul(&weight)
        };
        let mirrored = point.mirror_share(ray.direction);
        let mut radiance = self.shade(&point, -ray.direction, lighting);
        if let Finish::Glass(index) = point.material.finish
            && let Some(bent) = point.refracted(ray.direction, index)
        {
            radiance += branch(bent, point.color() * (1.0 - mirrored.x));
        }
        radiance + branch(point.reflected(ray.direction), mirrored)
    }

    fn shade(&self, point: &Point, to_eye: Vec3, lighting: &impl Lighting) -> Vec3 {
        let (to_lamp, mut direct) = point.lit_by(&self.tableau.lamp);
        if direct.max() > 0.0 {
            direct *= lighting.lamp_share(self, point);
        }
        let highlight = point.highlight(to_lamp, to_eye).component_mul(&direct);
        if !point.is_diffuse() {
            return highlight;
        }
        highlight + point.color().component_mul(&(direct + lighting.indirect(self, point))) * FRAC_1_PI
    }
}
