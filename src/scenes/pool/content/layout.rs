//! The measures of the court that meshes, textures, light and motion must agree on.
//!
//! The still water and the floor both lie in y = 0, with a kerb between them, so one mirror is exact for both.

use std::f32::consts::TAU;

use serde::Deserialize;

use crate::geometry::bounds::Aabb;
use crate::geometry::math::{Vec2, Vec3, vec2, vec3};
use crate::gl::shared_constants;
use crate::platform::resources;

shared_constants! {
    "pool/constants.glsl" =>
    pub BASIN_WIDTH_M: f32, BASIN_DEPTH_M: f32, BASIN_NORTH_Z: f32, BASIN_SOUTH_Z: f32,
    pub ARCADE_X: f32, pub ARCADE_NORTH_Z: f32, pub ARCADE_SOUTH_Z: f32,
    pub FLOOR_MIN: Vec2, pub FLOOR_MAX: Vec2, pub PAVING_TILE_M: f32,
    LIT_MIN: Vec3, LIT_MAX: Vec3, pub STAND_OFF_M: f32,
    pub PROBE_POSITION: Vec3, pub AQUA: Vec3, pub FLAME: Vec3, pub TO_MOON: Vec3,
    pub MAX_FLAMES: usize, pub LAYERS_PER_FLAME: f32, pub FLAME_REACH_M2: f32, pub FLAME_CORE_M2: f32,
    pub PIERCED_REPEATS: f32, pub PIERCED_HALF_HEIGHT: f32, pub BRIGHTEST_RAY: f32,
    pub FIRST_LAMP: Vec3, pub LAMP_SPACING_M: f32,
}

pub const BAY_M: f32 = 2.4;
pub const GALLERY_DEPTH_M: f32 = 3.0;
pub const PORTAL_Z: f32 = -8.7;
pub const PORTAL_HALF_WIDTH_M: f32 = 2.8;
/// The flashlight's lens, on its tripod at the back of the west gallery.
pub const FLASHLIGHT_AT: Vec3 = vec3(-9.72, 1.55, 4.55);
pub const KERB_WIDTH_M: f32 = 0.3;
pub const KERB_HEIGHT_M: f32 = 0.07;

/// The body of water.
pub const BASIN: Aabb = Aabb {
    min: vec3(-0.5 * BASIN_WIDTH_M, -BASIN_DEPTH_M, BASIN_NORTH_Z),
    max: vec3(0.5 * BASIN_WIDTH_M, 0.0, BASIN_SOUTH_Z),
};
/// What the baked light covers.
pub const LIT_VOLUME: Aabb = Aabb { min: LIT_MIN, max: LIT_MAX };

pub const STEP_COUNT: usize = 6;
pub const STEP_RISE_M: f32 = 0.28;
pub const STEP_TREAD_M: f32 = 0.32;
pub const TOP_STEP_Y: f32 = -0.18;
/// The z of each flight's centre, and the radius of its top step.
pub const FLIGHTS: [(f32, f32); 2] = [(BASIN_NORTH_Z, 0.7), (BASIN_SOUTH_Z, 1.55)];

/// A pointed horseshoe arch: two circles whose centres lie `overlap` either side of the axis.
#[derive(Clone, Copy)]
pub struct Arch {
    pub radius: f32,
    pub overlap: f32,
    pub center_y: f32,
}

pub const BAY_ARCH: Arch = Arch { radius: 0.92, overlap: 0.22, center_y: 2.92 };
pub const PORTAL_ARCH: Arch = Arch { radius: 1.72, overlap: 0.5, center_y: 3.9 };

impl Arch {
    /// How far below its centre the curve goes on before the jambs take over, in radii.
    pub const RETURN: f32 = 0.35;

    /// Negative in the opening.
    pub fn distance(&self, x: f32, y: f32) -> f32 {
        let rise = (y - self.center_y).max(-Self::RETURN * self.radius);
        vec2(x.abs() + self.overlap, rise).norm() - (self.radius + self.overlap)
    }

    /// The curve that lies `outset` outside the opening, from its right foot (-1) over the apex to its left foot (1).
    pub fn point(&self, along: f32, outset: f32) -> Vec2 {
        let reach = self.radius + self.overlap + outset;
        let (first, last) = ((-Self::RETURN * self.radius / reach).asin(), (self.overlap / reach).acos());
        let angle = last + (first - last) * along.abs();
        vec2((self.overlap - reach * angle.cos()) * along.signum(), self.center_y + reach * angle.sin())
    }
}

/// Where a direction from a flame meets the texture of its lantern. Mercator's projection keeps the holes' shapes.
pub fn pierced_uv(from_flame: Vec3) -> Vec2 {
    let up = (from_flame.y / from_flame.xz().norm().max(1e-4)).asinh() / PIERCED_HALF_HEIGHT;
    vec2(PIERCED_REPEATS * from_flame.z.atan2(from_flame.x) / TAU, 0.5 + 0.5 * up.clamp(-0.99, 0.99))
}

/// How far a point of the plan lies from the water; zero over it.
pub fn distance_to_basin(xz: Vec2) -> f32 {
    BASIN.distance(vec3(xz.x, 0.0, xz.y))
}

pub fn on_plane(xz: [f32; 2]) -> Vec3 {
    vec3(xz[0], 0.0, xz[1])
}

/// The collider of a lantern, an urn or a flower: an upright capsule, whose round top a ball rolls off.
#[derive(Clone, Copy)]
pub struct Prop {
    /// The centre of the lower end.
    pub foot: Vec3,
    /// From there up to the centre of the upper end.
    pub length_m: f32,
    pub radius_m: f32,
}

impl Prop {
    /// Negative inside.
    pub fn distance(&self, p: Vec3) -> f32 {
        let offset = p - self.foot;
        (offset - Vec3::y() * offset.y.clamp(0.0, self.length_m)).norm() - self.radius_m
    }
}

pub type Profile = Vec<[f32; 2]>;

/// `assets/pool/court.toml`, which explains the fields.
#[derive(Deserialize)]
pub struct Plan {
    pub floor_lanterns: Vec<[f32; 3]>,
    pub urns: Vec<[f32; 2]>,
    pub bananas: Vec<[f32; 2]>,
    pub pots: Vec<[f32; 3]>,
    pub candles: Vec<[f32; 2]>,
    pub tables: Vec<[f32; 2]>,
    pub weeds: Vec<[f32; 2]>,
    pub amphorae: Vec<[f32; 3]>,
    pub towers: Vec<[f32; 3]>,
    pub koi: Vec<[f32; 5]>,
    pub benches: Vec<[f32; 2]>,
    pub lotuses: Vec<[f32; 3]>,
    pub bougainvilleas: Vec<[f32; 2]>,
    pub palms: Vec<[f32; 3]>,
    pub cypresses: Vec<[f32; 3]>,
    pub floods: Vec<[f32; 4]>,
    pub profiles: Profiles,
}

#[derive(Deserialize)]
pub struct Profiles {
    pub column: Profile,
    pub capital: Profile,
    pub coarse_column: Profile,
    pub lantern_body: Profile,
    pub lantern_dome: Profile,
    pub lantern_foot: Profile,
    pub lantern_globe: Profile,
    pub lantern_finial: Profile,
    pub urn: Profile,
    pub pot: Profile,
    pub table: Profile,
    pub teapot: Profile,
    pub bowl: Profile,
    pub flame: Profile,
    pub plinth: Profile,
    pub portal_shaft: Profile,
    pub drum: Profile,
    pub dome: Profile,
    pub finial: Profile,
    pub tower: Profile,
    pub tower_cap: Profile,
    pub flashlight_head: Profile,
    pub flashlight_grip: Profile,
    pub sky_lantern: Profile,
}

impl Plan {
    pub fn embedded() -> anyhow::Result<Self> {
        resources::toml("assets/pool/court.toml")
    }
}
