//! The meshes and textures on the GPU.

use anyhow::Result;

use super::motes::{Mote, Motes};
use crate::geometry::bounds::Aabb;
use crate::geometry::grid::Grid;
use crate::geometry::math::Vec4;
use crate::geometry::mesh::Mesh;
use crate::gl::{
    Buffer, Filter, Format, Gpu, GpuMesh, PassSpec, Pipeline, Primitive, Sampling, Shape, Target, TargetSpec, Texture,
};
use crate::render::light::SpotLight;
use crate::render::silk::weave_noise;
use crate::scenes::cloth::content::contact_shadow::MAP_TEXELS;
use crate::scenes::cloth::content::lamps::{Lamp, Spot};
use crate::scenes::cloth::content::layout::RingLayout;
use crate::scenes::cloth::content::props::PropMeshes;
use crate::scenes::cloth::content::recipes::{Detail, PATTERNS, Recipes};
use crate::scenes::cloth::content::theatre::{LIT_LAYOUT, LitMesh, Theatre};
use crate::scenes::cloth::params::ClothParams;

const PATTERN: Pipeline = Pipeline::screen("cloth/patterns.frag");
const BROCADE: Pipeline = Pipeline::screen("cloth/brocade.frag");
const PATTERN_TEXELS: u32 = 512;
const BROCADE_TEXELS: [u32; 2] = [640, 896];
/// Mirror images have this share of the detail.
const REFLECTED_DETAIL: f32 = 0.4;

/// The CPU's share of loading.
pub struct Content {
    recipes: Recipes,
    noise: Grid<Vec4>,
    props: [PropMeshes; 2],
    theatres: [Theatre; 2],
    footprint: Grid<f32>,
}

impl Content {
    pub fn new(params: &ClothParams) -> Result<Self> {
        let recipes = Recipes::read()?;
        let props = build_props(&recipes, params)?;
        let theatres = build_theatres(&recipes, params)?;
        let footprint = theatres[0].footprint();
        Ok(Self { recipes, noise: weave_noise(), props, theatres, footprint })
    }
}

/// By `ViewQuality`.
fn details(params: &ClothParams) -> [Detail; 2] {
    [1.0, REFLECTED_DETAIL].map(|share| Detail(share * params.rendering.prop_detail))
}

fn build_props(recipes: &Recipes, params: &ClothParams) -> Result<[PropMeshes; 2]> {
    let rings = RingLayout::new(params.physics.sheet());
    let [direct, reflected] = details(params).map(|detail| PropMeshes::new(recipes, &rings, detail));
    Ok([direct?, reflected?])
}

fn build_theatres(recipes: &Recipes, params: &ClothParams) -> Result<[Theatre; 2]> {
    let [direct, reflected] = details(params).map(|detail| Theatre::new(recipes, detail));
    Ok([direct?, reflected?])
}

/// See [`PropMeshes`].
pub struct Props {
    pub rod: GpuMesh,
    pub stand: GpuMesh,
    pub propeller: GpuMesh,
    pub blades: GpuMesh,
    pub sphere: GpuMesh,
}

impl Props {
    fn new(gpu: &Gpu, meshes: &PropMeshes) -> Self {
        Self {
            rod: GpuMesh::new(gpu, &meshes.rod),
            stand: GpuMesh::new(gpu, &meshes.stand),
            propeller: GpuMesh::new(gpu, &meshes.propeller),
            blades: GpuMesh::new(gpu, &meshes.blades),
            sphere: GpuMesh::new(gpu, &meshes.sphere),
        }
    }
}

/// See [`Theatre`].
pub struct Set {
    pub boards: GpuMesh,
    pub sections: Vec<(Aabb, GpuMesh)>,
    pub bulbs: Motes,
    /// See [`Lamp::beam`].
    pub beams: Vec<(SpotLight, f32)>,
}

impl Set {
    fn new(gpu: &Gpu, theatre: &Theatre) -> Self {
        let upload = |mesh: &LitMesh| {
            let vertices = Buffer::new(gpu, &mesh.vertices);
            GpuMesh::over(gpu, Primitive::Triangles, &vertices, &LIT_LAYOUT).indexed(&mesh.triangles)
        };
        let lit = theatre.lamps.iter().filter_map(|lamp| Some((lamp.position, lamp.bulb()?)));
        let mut bulbs = Motes::new(gpu);
        bulbs.write(&Vec::from_iter(lit.map(|(position, (radius_m, color))| Mote { position, radius_m, color })));
        Self {
            boards: upload(&theatre.boards),
            sections: theatre.sections.iter().map(|section| (section.bounds, upload(section))).collect(),
            bulbs,
            beams: theatre.lamps.iter().filter_map(Lamp::beam).collect(),
        }
    }
}

pub struct Studio {
    /// These three are indexed by `ViewQuality`.
    pub props: [Props; 2],
    pub sets: [Set; 2],
    pub sheets: [GpuMesh; 2],
    pub spots: [Spot; 2],
    pub noise: Texture,
    pub patterns: Texture,
    pub brocade: Texture,
    pub contact: Texture,
    pub footprint: Texture,
    recipes: Recipes,
}

impl Studio {
    pub fn new(gpu: &Gpu, content: Content) -> Self {
        let contact = Shape::Flat([MAP_TEXELS as u32; 2]);
        let patterns = Shape::Array([PATTERN_TEXELS, PATTERN_TEXELS, PATTERNS]);
        let tiling = Sampling::repeating(Filter::Trilinear);
        let noise = Texture::from_grid(gpu, "weave", &content.noise, Format::Rgba8, tiling);
        Self {
            props: content.props.each_ref().map(|meshes| Props::new(gpu, meshes)),
            sets: content.theatres.each_ref().map(|theatre| Set::new(gpu, theatre)),
            sheets: [(); 2].map(|()| GpuMesh::new(gpu, &Mesh::default())),
            spots: content.recipes.spots(),
            patterns: painted(gpu, "patterns", &PATTERN, patterns, &noise),
            brocade: painted(gpu, "brocade", &BROCADE, Shape::Flat(BROCADE_TEXELS), &noise),
            noise,
            contact: Texture::new(gpu, "contact", contact, Format::R8, Sampling::LINEAR),
            footprint: Texture::from_grid(gpu, "footprint", &content.footprint, Format::R8, Sampling::LINEAR),
            recipes: content.recipes,
        }
    }

    pub fn rebuild_props(&mut self, gpu: &Gpu, params: &ClothParams) -> Result<()> {
        self.props = build_props(&self.recipes, params)?.map(|meshes| Props::new(gpu, &meshes));
        Ok(())
    }

    pub fn rebuild_sets(&mut self, gpu: &Gpu, params: &ClothParams) -> Result<()> {
        self.sets = build_theatres(&self.recipes, params)?.map(|theatre| Set::new(gpu, &theatre));
        Ok(())
    }

    /// Without its fine form, a surface reads one mip level and not two.
    pub fn filter_textures(&self, fine: bool) {
        let sampling = Sampling::repeating(if fine { Filter::Trilinear } else { Filter::NearestMip });
        [&self.patterns, &self.brocade].iter().for_each(|texture| texture.set_sampling(sampling));
    }
}

/// A tiling texture that a shader paints, layer by layer.
fn painted(gpu: &Gpu, name: &str, painter: &Pipeline, shape: Shape, noise: &Texture) -> Texture {
    let spec = TargetSpec::new(shape, Format::Rgba8).sampled(Sampling::repeating(Filter::Trilinear));
    let target = Target::new(gpu, name, spec);
    for layer in 0..shape.extent()[2] {
        gpu.pass(PassSpec::new(name, &target).layer(layer), |pass| {
            pass.bind(painter, &[("LAYER", layer as i32)]).set("u_noise", noise).fill();
        });
    }
    target.color().build_mips();
    target.color().clone()
}
