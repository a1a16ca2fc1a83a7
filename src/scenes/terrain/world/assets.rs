//! The textures and meshes that all tiles share.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::geometry::grid::Grid;
use crate::geometry::math::{DVec3, Vec3, Vec4};
use crate::geometry::mesh::Mesh;
use crate::geometry::shapes;
use crate::gl::{
    Buffer, Filter, Format, Gpu, GpuMesh, PassSpec, Pipeline, Primitive, Sampling, Shape, Target, TargetSpec, Texture,
};
use crate::scenes::terrain::content::land::Land;
use crate::scenes::terrain::content::land::stream::Stream;
use crate::scenes::terrain::content::models;
use crate::scenes::terrain::content::textures::{BILLOW_SIDE, DetailImages};
use crate::scenes::terrain::content::waterfall::Waterfall;

const CRAGS: Pipeline = Pipeline::screen("terrain/crag_bake.frag");
const STONES: Pipeline = Pipeline::screen("terrain/stone_bake.frag");
const BAKED_SIDE: u32 = 512;
/// The quads along a side of each of a boulder's six faces, from near to far.
const BOULDER_CELLS: [usize; 3] = [9, 4, 2];
/// A triangle is broad if its least height is more than this.
const BROAD_FACE_M: f32 = 0.6;
const WATER_QUADS: u32 = 6;
/// The water of neighbouring tiles overlaps by this share, which leaves no pinhole where their grids differ.
const WATER_OVERLAP: f32 = 0.0005;

pub struct SharedAssets {
    pub cloud: Texture,
    pub billows: Texture,
    pub ground: Texture,
    pub crag: Texture,
    pub stones: Texture,
    pub wave: Texture,
    pub spruce: Texture,
    pub tufts: Texture,
    pub boulders: [GpuMesh; 3],
    pub models: BTreeMap<&'static str, GpuModel>,
    pub water: GpuMesh,
    /// A level square from -1 to 1, which stands for all water in the motion vectors.
    pub sea: GpuMesh,
}

pub struct GpuModel {
    pub near: GpuMesh,
    pub far: GpuMesh,
    /// Only the broad faces: of a building, its walls, roof and windows.
    pub bare: GpuMesh,
    /// About its origin.
    pub radius_m: f32,
}

pub struct GpuWaterfall {
    pub spring: DVec3,
    pub mesh: GpuMesh,
    pub stretches: Vec<(DVec3, Range<usize>)>,
}

impl SharedAssets {
    pub fn new(gpu: &Gpu, images: &DetailImages, models: &[(&'static str, [Mesh; 2])]) -> Self {
        let tiling = |name: &str, grid: &Grid<Vec4>, format: Format| {
            Texture::from_grid(gpu, name, grid, format, Sampling::repeating(Filter::Trilinear))
        };
        let volume = Shape::Volume([BILLOW_SIDE as u32; 3]);
        let billows = Texture::new(gpu, "cloud-billows", volume, Format::R8, Sampling::repeating(Filter::Linear));
        billows.upload(&images.billows.cells);
        Self {
            // Clouds are cut from a narrow range of their noise, where eight bits would show steps.
            cloud: tiling("cloud-noise", &images.cloud, Format::Rgba16F),
            billows,
            ground: tiling("ground-detail", &images.ground, Format::Rgba8),
            crag: bake(gpu, "crag-detail", &CRAGS),
            stones: bake(gpu, "stone-detail", &STONES),
            wave: tiling("waves", &images.wave, Format::Rgba8),
            spruce: tiling("spruces", &images.spruce, Format::Rgba8),
            tufts: tiling("tufts", &images.tufts, Format::Rgba8),
            boulders: BOULDER_CELLS.map(|cells| GpuMesh::new(gpu, &models::boulder(cells))),
            models: models.iter().map(|(name, meshes)| (*name, GpuModel::new(gpu, meshes))).collect(),
            water: water_grid(gpu),
            sea: GpuMesh::new(gpu, &shapes::quad(Vec3::zeros(), Vec3::x(), -Vec3::z())),
        }
    }

    /// The cheapest shading also reads one mip level instead of two.
    pub fn set_shading(&self, shading: u32) {
        let sampling = Sampling::repeating(if shading == 0 { Filter::NearestMip } else { Filter::Trilinear });
        for texture in [&self.cloud, &self.ground, &self.crag, &self.stones, &self.wave, &self.spruce, &self.tufts] {
            texture.set_sampling(sampling);
        }
    }
}

impl GpuModel {
    fn new(gpu: &Gpu, [near, far]: &[Mesh; 2]) -> Self {
        let radius_m = near.vertices.iter().map(|vertex| vertex.position.norm()).fold(0.0, f32::max);
        let bare = far.subset(|_, [a, b, c]| {
            let longest_m = (b - a).norm().max((c - b).norm()).max((a - c).norm());
            (b - a).cross(&(c - a)).norm() > BROAD_FACE_M * longest_m
        });
        let [near, far, bare] = [near, far, &bare].map(|mesh| GpuMesh::new(gpu, mesh));
        Self { near, far, bare, radius_m }
    }
}

impl GpuWaterfall {
    pub fn along_each(gpu: &Gpu, streams: &[Stream], land: &Land) -> Vec<Self> {
        let upload = |Waterfall { spring, mesh, stretches }| Self { spring, mesh: GpuMesh::new(gpu, &mesh), stretches };
        streams.iter().map(|stream| upload(Waterfall::along(stream, land))).collect()
    }
}

/// A tiling texture that a fragment shader paints.
fn bake(gpu: &Gpu, name: &str, painter: &Pipeline) -> Texture {
    let spec = TargetSpec::new(Shape::Flat([BAKED_SIDE; 2]), Format::Rgba8);
    let target = Target::new(gpu, name, spec.sampled(Sampling::repeating(Filter::Trilinear)));
    gpu.pass(PassSpec::new("detail", &target), |pass| pass.bind(painter, &[]).fill());
    target.color().build_mips();
    target.color().clone()
}

fn water_grid(gpu: &Gpu) -> GpuMesh {
    const SIDE: u32 = WATER_QUADS + 1;
    let across = |i: u32| i as f32 / WATER_QUADS as f32 * (1.0 + 2.0 * WATER_OVERLAP) - WATER_OVERLAP;
    let vertices: Vec<_> = (0..SIDE * SIDE).map(|i| [across(i % SIDE), across(i / SIDE), 0.0, 0.0]).collect();
    let corners = (0..SIDE * WATER_QUADS).filter(|i| i % SIDE < WATER_QUADS);
    let indices: Vec<_> = corners.flat_map(|i| [i, i + SIDE, i + 1, i + 1, i + SIDE, i + SIDE + 1]).collect();
    GpuMesh::over(gpu, Primitive::Triangles, &Buffer::new(gpu, &vertices), &[2, 2]).indexed(&indices)
}
