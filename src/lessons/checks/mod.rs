//! The lessons' checks. Most compare the finished picture with rays cast at the same props.

mod bloom;
mod cloth;
mod integrators;
mod land;
mod mirrors;
mod rays;
mod shadows;
mod water;

pub use self::bloom::BLOOM_GAUSSIANS;
pub use self::cloth::{RK4_CLOTH_OSCILLATOR, RK4_CLOTH_PICTURE};
pub use self::integrators::{INTEGRATORS_GROWTH, INTEGRATORS_LIMITS};
pub use self::land::{QUADTREE_CRACKS, QUADTREE_POPPING};
pub use self::mirrors::{CUBE_MAP_RAYS, PLANAR_REFLECTION_RAYS, STENCIL_MIRROR_RAYS};
pub use self::shadows::{CUBE_SHADOW, SHADOW_MAP_RAYS};
pub use self::water::{BUMP_WATER_SLOPES, BUMP_WATER_SNELL};
