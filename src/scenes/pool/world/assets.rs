//! The meshes and textures of [`Content`] on the GPU.

use crate::geometry::grid::Grid;
use crate::geometry::math::{Vec3, Vec4};
use crate::geometry::mesh::Mesh;
use crate::geometry::shapes;
use crate::geometry::tangents::TangentMesh;
use crate::gl::{Filter, Format, Gpu, GpuMesh, Sampling, Shape, Texture};
use crate::render::filtering::Filtering;
use crate::render::water::WaterSurface;
use crate::scenes::pool::content::court::{Chunk, Detail, dynamic, koi};
use crate::scenes::pool::content::layout::{BASIN, Plan, Prop};
use crate::scenes::pool::content::textures::{LAYER_SIZE, MaterialTexture};
use crate::scenes::pool::content::{Content, light_bake};

pub struct CourtMesh {
    pub mesh: GpuMesh,
    pub chunks: Vec<Chunk>,
}

pub struct Assets {
    /// Coarse and fine.
    pub courts: [CourtMesh; 2],
    pub ball: GpuMesh,
    /// Coarse and fine.
    pub koi: [GpuMesh; 2],
    pub fins: [GpuMesh; 2],
    pub flashlight: [GpuMesh; 2],
    /// From -1 to 1 along x and z.
    pub level_square: GpuMesh,
    pub colors: Texture,
    pub reliefs: Texture,
    /// The floor has textures of its own, so that it alone can be filtered anisotropically.
    pub floor_color: Texture,
    pub floor_relief: Texture,
    pub floor_height: Texture,
    pub light_volume: Texture,
    pub floor_light: Texture,
    pub floor_rays: Texture,
    pub flames: Vec<Vec4>,
    pub sky: Texture,
    pub water: WaterSurface,
    /// Plain and patterned.
    pub slides: [Texture; 2],
    pub props: Vec<Prop>,
    pub plan: Plan,
}

impl Assets {
    pub fn upload(gpu: &Gpu, content: Content) -> Self {
        let tiling = Sampling::repeating(Filter::Trilinear);
        let array = |name: &str, part: fn(&MaterialTexture) -> &Grid<[u8; 4]>| {
            let layers: Vec<_> = content.materials.layers.iter().map(part).collect();
            let side = LAYER_SIZE as u32;
            let texture =
                Texture::new(gpu, name, Shape::Array([side, side, layers.len() as u32]), Format::Rgba8, tiling);
            (0..).zip(layers).for_each(|(i, layer)| texture.upload_region([0, 0, i], [side, side, 1], &layer.cells));
            texture.build_mips();
            texture
        };
        let floats = |name, grid: &Grid<Vec4>, sampling| Texture::from_grid(gpu, name, grid, Format::Rgba16F, sampling);
        let paving = |name, grid| Texture::from_grid(gpu, name, grid, Format::Rgba8, tiling);
        let volume = Shape::Volume(light_bake::VOLUME_CELLS.map(|cells| cells as u32));
        let light_volume = Texture::new(gpu, "light-volume", volume, Format::Rgba16F, Sampling::LINEAR);
        light_volume.upload(&content.light_volume);
        let materials = &content.materials;
        let slide_sampling = Sampling::clamped(Filter::NearestMip);
        let slide = |name, grid| Texture::from_grid(gpu, name, grid, Format::Rgba8, slide_sampling);
        let with_tangents = |mesh: &Mesh| GpuMesh::with_tangents(gpu, &TangentMesh::new(mesh));
        Self {
            courts: [0, 1].map(|detail| CourtMesh {
                mesh: GpuMesh::with_tangents(gpu, &content.court_meshes[detail]),
                chunks: content.courts[detail].chunks.clone(),
            }),
            ball: with_tangents(&dynamic::ball()),
            koi: [Detail::Coarse, Detail::Fine].map(|detail| GpuMesh::new(gpu, &koi::body(detail))),
            fins: [Detail::Coarse, Detail::Fine].map(|detail| GpuMesh::new(gpu, &koi::fins(detail))),
            flashlight: [Detail::Coarse, Detail::Fine]
                .map(|detail| with_tangents(&dynamic::flashlight(&content.plan, detail))),
            level_square: GpuMesh::new(gpu, &shapes::quad(Vec3::zeros(), Vec3::x(), -Vec3::z())),
            colors: array("materials", |layer| &layer.color),
            reliefs: array("material-normals", |layer| &layer.relief),
            floor_color: paving("floor-colour", &materials.paving.color),
            floor_relief: paving("floor-normals", &materials.paving.relief),
            floor_height: Texture::from_grid(gpu, "floor-height", &materials.paving_height_m, Format::R16F, tiling),
            light_volume,
            floor_light: floats("floor-light", &content.floor_light, Sampling::LINEAR),
            floor_rays: Texture::from_grid(gpu, "floor-rays", &content.floor_rays, Format::Rgba8, Sampling::LINEAR),
            flames: content.flames(),
            sky: floats("sky", &content.sky, Sampling::LINEAR),
            water: WaterSurface::new(gpu, BASIN),
            slides: [slide("plain-slide", &content.slides[0]), slide("slide", &content.slides[1])],
            props: content.props(),
            plan: content.plan,
        }
    }

    pub fn set_filtering(&self, filtering: Filtering) {
        for texture in [&self.colors, &self.reliefs, &self.water.slope_map] {
            texture.set_sampling(Sampling::repeating(filtering.facing()));
        }
        for texture in [&self.floor_color, &self.floor_relief] {
            texture.set_sampling(Sampling::repeating(filtering.slanted(4)));
        }
    }
}
