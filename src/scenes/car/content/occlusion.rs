//! Ambient occlusion for any car, baked at load from depth maps of many directions of the sky.

use crate::geometry::grid::{Edge, Grid};
use crate::geometry::math::{Mat3, Vec3, tangents, vec3};
use crate::geometry::mesh::Mesh;
use crate::geometry::noise::sunflower;
use crate::geometry::raster::raise;
use crate::gl::shared_constants;
use crate::platform::jobs;

shared_constants! { "car/constants.glsl" => CONTACT_SPAN_M: f32 }

const CONTACT_TEXELS: usize = 192;
const MAP_TEXELS: usize = 256;
/// A sphere that holds any car.
const CENTER: Vec3 = vec3(0.0, 0.5, 0.0);
const RADIUS_M: f32 = 2.9;
/// Directions times triangles. A heavy model gets fewer directions, so that it loads as fast.
const BUDGET: usize = 6_000_000;
const NORMAL_OFFSET_M: f32 = 0.022;
const DEPTH_BIAS_M: f32 = 0.02;

/// Triangles that hide the sky.
pub struct Caster<'a> {
    pub mesh: &'a Mesh,
    /// The first so many of its triangles.
    pub triangles: usize,
    /// If not, the sky shines through their backs.
    pub is_double_sided: bool,
}

impl<'a> Caster<'a> {
    pub fn whole(mesh: &'a Mesh) -> Self {
        Self { mesh, triangles: mesh.triangles.len(), is_double_sided: true }
    }
}

/// What one direction of the sky sees.
struct DepthMap {
    towards_sky: Vec3,
    /// Gives texels in x and y, and metres towards the sky in z.
    map_from_world: Mat3,
    heights: Grid<f32>,
}

impl DepthMap {
    fn new(towards_sky: Vec3, casters: &[Caster]) -> Self {
        let (right, up) = tangents(towards_sky);
        let texels_per_m = 0.5 * MAP_TEXELS as f32 / RADIUS_M;
        let map_from_world = Mat3::from_columns(&[right * texels_per_m, up * texels_per_m, towards_sky]).transpose();
        let mut map = Self { towards_sky, map_from_world, heights: Grid::filled(MAP_TEXELS, MAP_TEXELS, f32::MIN) };
        let handedness = map_from_world.determinant();
        for &Caster { mesh, triangles, is_double_sided } in casters {
            let points: Vec<Vec3> = mesh.vertices.iter().map(|vertex| map.project(vertex.position)).collect();
            for triangle in &mesh.triangles[..triangles] {
                let [a, b, c] = triangle.map(|index| points[index as usize]);
                if is_double_sided || handedness * (b - a).xy().perp(&(c - a).xy()) > 0.0 {
                    raise(&mut map.heights, [a, b, c]);
                }
            }
        }
        map
    }

    #[inline]
    fn project(&self, p: Vec3) -> Vec3 {
        self.map_from_world * (p - CENTER) + vec3(0.5, 0.5, 0.0) * MAP_TEXELS as f32
    }

    #[inline]
    fn sees(&self, p: Vec3) -> bool {
        let p = self.project(p);
        p.z + DEPTH_BIAS_M > self.heights.get(p.x as isize, p.y as isize, Edge::Clamp)
    }
}

pub struct OcclusionBaker {
    maps: Vec<DepthMap>,
}

impl OcclusionBaker {
    pub fn over(casters: &[Caster]) -> Self {
        let triangles: usize = casters.iter().map(|caster| caster.triangles).sum();
        let count = (BUDGET / triangles.max(1)).clamp(8, 64);
        let direction = |i: usize| {
            // Equal areas of the disc become equal solid angles of the hemisphere.
            let on_disc = sunflower(i, count);
            let y = 1.0 - 0.96 * on_disc.norm_squared();
            let level = on_disc.normalize() * (1.0 - y * y).sqrt();
            vec3(level.x, y, level.y)
        };
        Self { maps: jobs::map_range(count, |i| DepthMap::new(direction(i), casters)) }
    }

    /// The cosine-weighted share of the sky that a surface sees. The weight wraps a little, so that it is never zero.
    pub fn ambient_occlusion(&self, position: Vec3, normal: Vec3) -> f32 {
        let lifted = position + normal * NORMAL_OFFSET_M;
        let (seen, all) = self.maps.iter().fold((0.0, 0.0), |(seen, all), map| {
            let weight = (normal.dot(&map.towards_sky) + 0.15).max(0.0) + 0.01;
            (if map.sees(lifted) { seen + weight } else { seen }, all + weight)
        });
        seen / all
    }

    /// Writes each vertex's ambient occlusion to `data.x`, smoothed over its neighbours `passes` times.
    pub fn bake_vertices(&self, mesh: &mut Mesh, passes: usize) {
        jobs::for_each(&mut mesh.vertices, |_, vertex| {
            vertex.data.x = self.ambient_occlusion(vertex.position, vertex.normal)
        });
        for _ in 0..passes {
            let mut sums = vec![(0.0, 0.0_f32); mesh.vertices.len()];
            for triangle in &mesh.triangles {
                let sum: f32 = triangle.iter().map(|&index| mesh.vertices[index as usize].data.x).sum();
                for &index in triangle {
                    sums[index as usize] = (sums[index as usize].0 + sum, sums[index as usize].1 + 3.0);
                }
            }
            mesh.vertices.iter_mut().zip(sums).for_each(|(vertex, (sum, count))| vertex.data.x = sum / count.max(1.0));
        }
    }

    /// The ambient occlusion of the floor round the car, over x and z.
    pub fn contact_shadow(&self) -> Grid<f32> {
        let ambient_occlusion = Grid::from_uv(CONTACT_TEXELS, CONTACT_TEXELS, |uv| {
            self.ambient_occlusion(vec3(uv.x - 0.5, 0.0, uv.y - 0.5) * CONTACT_SPAN_M, Vec3::y())
        });
        // Each direction casts a shadow with a hard edge; the fewer they are, the wider the blur that hides them.
        ambient_occlusion.blurred(84.0 / self.maps.len() as f32, Edge::Clamp)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::shapes;

    #[test]
    fn a_disc_overhead_hides_the_share_that_its_form_factor_says() {
        // A disc of radius r at height h fills r² / (r² + h²) of the cosine-weighted sky.
        let disc = shapes::cylinder(1.0, 0.01, 48).moved(Vec3::y());
        let ambient_occlusion =
            OcclusionBaker::over(&[Caster::whole(&disc)]).ambient_occlusion(Vec3::zeros(), Vec3::y());
        assert!((ambient_occlusion - 0.5).abs() < 0.06, "{ambient_occlusion}");
    }
}
