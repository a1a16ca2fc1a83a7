//! The textures and the water's mesh, which all tiles share.

use crate::geometry::grid::Grid;
use crate::geometry::math::{Vec3, Vec4};
use crate::geometry::shapes;
use crate::gl::{Buffer, Filter, Format, Gpu, GpuMesh, Primitive, Sampling, Texture};
use crate::scenes::terrain::content::textures::DetailImages;

const WATER_QUADS: u32 = 6;
/// The water of neighbouring tiles overlaps by this share, which leaves no pinhole where their grids differ.
const WATER_OVERLAP: f32 = 0.0005;

pub struct SharedAssets {
    pub cloud: Texture,
    pub ground: Texture,
    pub crag: Texture,
    pub wave: Texture,
    pub spruce: Texture,
    pub water: GpuMesh,
    /// A level square from -1 to 1, which stands for all water in the motion vectors.
    pub sea: GpuMesh,
}

impl SharedAssets {
    pub fn new(gpu: &Gpu, images: &DetailImages) -> Self {
        let tiling = |name: &str, grid: &Grid<Vec4>, format: Format| {
            Texture::from_grid(gpu, name, grid, format, Sampling::repeating(Filter::Trilinear))
        };
        Self {
            // Clouds are cut from a narrow range of their noise, where eight bits would show steps.
            cloud: tiling("cloud-noise", &images.cloud, Format::Rgba16F),
            ground: tiling("ground-detail", &images.ground, Format::Rgba8),
            crag: tiling("crag-detail", &images.crag, Format::Rgba8),
            wave: tiling("waves", &images.wave, Format::Rgba8),
            spruce: tiling("spruces", &images.spruce, Format::Rgba8),
            water: water_grid(gpu),
            sea: GpuMesh::new(gpu, &shapes::quad(Vec3::zeros(), Vec3::x(), -Vec3::z())),
        }
    }

    /// The cheapest shading also reads one mip level instead of two.
    pub fn set_shading(&self, shading: u32) {
        let sampling = Sampling::repeating(if shading == 0 { Filter::NearestMip } else { Filter::Trilinear });
        for texture in [&self.cloud, &self.ground, &self.crag, &self.wave, &self.spruce] {
            texture.set_sampling(sampling);
        }
    }
}

fn water_grid(gpu: &Gpu) -> GpuMesh {
    const SIDE: u32 = WATER_QUADS + 1;
    let across = |i: u32| i as f32 / WATER_QUADS as f32 * (1.0 + 2.0 * WATER_OVERLAP) - WATER_OVERLAP;
    let vertices: Vec<_> = (0..SIDE * SIDE).map(|i| [across(i % SIDE), across(i / SIDE), 0.0, 0.0]).collect();
    let corners = (0..SIDE * WATER_QUADS).filter(|i| i % SIDE < WATER_QUADS);
    let indices: Vec<_> = corners.flat_map(|i| [i, i + SIDE, i + 1, i + 1, i + SIDE, i + SIDE + 1]).collect();
    GpuMesh::over(gpu, Primitive::Triangles, &Buffer::new(gpu, &vertices), &[2, 2]).indexed(&indices)
}
