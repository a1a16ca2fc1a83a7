//! Draws the chosen tiles: their land, trees, water and lamps. The mirror and the camera share all of it.

pub mod assets;
pub mod lens;
pub mod lod;
pub mod selection;
pub mod sky;
pub mod store;
pub mod streaming;
pub mod tree_shadows;

use self::assets::SharedAssets;
use self::sky::Sky;
use self::store::{GpuTile, TileStore};
use self::streaming::Viewpoint;
use crate::framework::Frame;
use crate::geometry::math::{DVec3, Mat4, Vec2, Vec3, saturate, smoothstep, translation, vec3};
use crate::gl::{Blend, Bound, Pass, Pipeline, Primitive, shared_constants};
use crate::render::motion::MotionPass;
use crate::render::planar_mirror::{PlanarMirror, Reflection};
use crate::render::quadtree::SelectedTile;
use crate::render::shadow::ShadowMap;
use crate::render::surface::SurfaceModel;
use crate::scenes::terrain::params::{LandView, TerrainParams, WaterParams};

shared_constants! { "terrain/constants.glsl" => THINNING_RATE: f32 }

const LAND: Pipeline = Pipeline::opaque("terrain/ground.vert", "terrain/land.frag");
const WATER: Pipeline = Pipeline::opaque("terrain/ground.vert", "terrain/water.frag").with_blend(Blend::Over);
const TREE: Pipeline = Pipeline::opaque("terrain/tree.vert", "terrain/tree.frag").two_sided();
const TREE_DEPTH: Pipeline =
    Pipeline { fragment: "terrain/tree_caster.frag", ..Pipeline::depth_only("terrain/tree_caster.vert").two_sided() };
const LAMP: Pipeline = Pipeline::blended("terrain/lamp.vert", "terrain/lamp.frag", Blend::Add);
const FRUSTUM: Pipeline = Pipeline::blended("terrain/frustum.vert", "terrain/frustum.frag", Blend::Over);

/// The mirror is smaller and rippled, so its trees end at this share of the distance.
const MIRRORED_TREES: f32 = 0.7;
/// The mirror sees a little more than the camera, for the ripples to reach into.
const MIRROR_FILL: f32 = 0.94;
/// Neither reflections nor ripples move as the surface does, so this share of their history is dropped.
const WATER_DISTRUST: f32 = 0.7;
const LAMP_BRIGHTNESS: f32 = 14.0;
/// The heights of the sun at which the lamps begin to shine, and at which they are full.
const LAMPS_ON: [f32; 2] = [0.02, -0.1];
/// `land.frag` is compiled with one of these set.
const VIEW_DEFINES: [(&str, LandView); 6] = [
    ("VIEW_FINAL", LandView::Final),
    ("VIEW_CLAY", LandView::Clay),
    ("VIEW_LEVELS", LandView::Levels),
    ("VIEW_NORMALS", LandView::Normals),
    ("VIEW_MATERIALS", LandView::Materials),
    ("VIEW_SHADOWS", LandView::Shadows),
];

/// The sea as a mirror, unless that is switched off.
pub fn sea_mirror(frame: &Frame, water: &WaterParams) -> Option<PlanarMirror> {
    let mirror = PlanarMirror::floor("reflection", frame.scaled(water.reflection_scale));
    (water.enabled && water.reflection).then_some(PlanarMirror { fill: MIRROR_FILL, ..mirror })
}

/// Marks the water within sight of `eye`. The land stands still, so nothing else needs motion vectors.
pub fn mark_sea(pass: &mut MotionPass, assets: &SharedAssets, params: &TerrainParams, eye: Vec3) {
    if params.water.enabled {
        let place = translation(vec3(eye.x, 0.0, eye.z)).prepend_scaling(params.view_distance_m);
        pass.mark(&assets.sea, place, WATER_DISTRUST);
    }
}

/// How well a view is drawn.
#[derive(Clone, Copy)]
struct ViewQuality {
    shading: u32,
    tree_distance_m: f32,
}

impl ViewQuality {
    fn of(pass: &Pass, params: &TerrainParams) -> Self {
        if pass.view().is_mirrored() {
            Self {
                shading: params.shading.saturating_sub(1),
                tree_distance_m: params.trees.distance_m * MIRRORED_TREES,
            }
        } else {
            Self { shading: params.shading, tree_distance_m: params.trees.distance_m }
        }
    }
}

/// One frame's world.
pub struct World<'a> {
    pub params: &'a TerrainParams,
    pub assets: &'a SharedAssets,
    pub store: &'a TileStore,
    pub sky: &'a Sky<'a>,
    pub origin: DVec3,
    pub tree_shadows: Option<ShadowMap>,
}

impl World<'_> {
    /// The mirror passes no `reflection`, and gets no water.
    pub fn draw(&self, pass: &Pass, tiles: &[SelectedTile], reflection: Option<&Reflection>) {
        let shading = ViewQuality::of(pass, self.params).shading;
        if self.params.shows_trees() {
            self.draw_trees(pass, &TREE, tiles);
        }
        self.draw_land(pass, tiles, shading);
        if self.params.water.enabled && !pass.view().is_mirrored() {
            self.draw_water(pass, tiles, reflection);
        }
        self.sky.draw(pass, shading);
        if self.params.view == LandView::Final && self.sky.day().sun.to_light.y < LAMPS_ON[0] {
            self.draw_lamps(pass, tiles);
        }
    }

    /// Into a shadow map.
    pub fn draw_depth(&self, pass: &Pass, tiles: &[SelectedTile]) {
        self.draw_trees(pass, &TREE_DEPTH, tiles);
    }

    /// The edges of the view that tiles were chosen for, if that may differ from the camera's.
    pub fn draw_frustum(&self, pass: &Pass, viewpoint: &Viewpoint) {
        if !self.params.lod.freeze && !self.params.lod.from_track {
            return;
        }
        let world_from_view = viewpoint.view.view_from_world.try_inverse().unwrap_or_else(Mat4::identity);
        let projection = &viewpoint.view.clip_from_view;
        let corner = vec3(1.0 / projection[(0, 0)], 1.0 / projection[(1, 1)], -1.0);
        pass.bind(&FRUSTUM, &[])
            .set("u_world_from_frustum", translation((viewpoint.origin - self.origin).cast()) * world_from_view)
            .set("u_far_corner", corner * 0.5 * self.params.view_distance_m)
            .generate(Primitive::Lines, 16, 1);
    }

    fn bind<'p>(&self, pass: &'p Pass, pipeline: &Pipeline, defines: &[(&'static str, i32)]) -> Bound<'p> {
        let switches = [
            ("MORPH_MAPS", self.params.lod.morph && self.params.lod.morph_maps),
            ("TREE_SHADOWS", self.tree_shadows.is_some()),
            ("WATER", *pipeline == WATER),
        ];
        let mut shader = pass.bind(pipeline, &[defines, &switches.map(|(name, on)| (name, on.into()))].concat());
        if let Some(shadows) = &self.tree_shadows {
            shader.set_struct("u_shadow", shadows);
        }
        shader.set_all(self.sky).set("u_shadows", self.params.shadows);
        shader
    }

    /// Sets the uniforms of `tile.glsl` and the light maps. Returns the tile and its parent.
    fn bind_tile(&self, shader: &mut Bound, selected: &SelectedTile) -> (&GpuTile, &GpuTile) {
        let (tile, parent) = self.store.with_parent(selected.key);
        shader
            .set("u_tile", selected.uniform(self.origin))
            .set("u_tile_quarter", Vec2::from(selected.key.quarter().map(|half| 0.5 * half as f32)))
            .set("u_light_map", &tile.light)
            .set("u_parent_light_map", &parent.light);
        (tile, parent)
    }

    fn draw_land(&self, pass: &Pass, tiles: &[SelectedTile], shading: u32) {
        let mirrored = pass.view().is_mirrored();
        // The mirror looks up from under the water, and would see sky through the back of a flat shore.
        let pipeline = if mirrored { LAND.two_sided() } else { LAND };
        let views = VIEW_DEFINES.map(|(name, view)| (name, i32::from(view == self.params.view)));
        let defines = SurfaceModel::CHEAP.defines(&[&views[..], &[("SHADING", shading as i32)]].concat());
        let mut shader = self.bind(pass, &pipeline, &defines);
        shader
            .set("u_ground", &self.assets.ground)
            .set("u_crag", &self.assets.crag)
            .set("u_tree_line", self.store.settings().tree_line_m)
            .set("u_detail", self.params.detail_textures);
        for selected in tiles {
            let (tile, parent) = self.bind_tile(&mut shader, selected);
            shader
                .set("u_surface", &tile.surface)
                .set("u_parent_surface", &parent.surface)
                .set("u_material", &tile.material)
                .set("u_parent_material", &parent.material);
            let [ground, skirts, sea_bed] = tile.geometry.mesh.part_ends.map(|end| end as usize);
            let with_skirts = self.params.lod.skirts;
            shader.draw_part(&tile.mesh, 0..if with_skirts { skirts } else { ground }, 1);
            if !self.params.water.enabled {
                shader.draw_part(&tile.mesh, skirts..if with_skirts { usize::MAX } else { sea_bed }, 1);
            }
        }
    }

    fn draw_water(&self, pass: &Pass, tiles: &[SelectedTile], reflection: Option<&Reflection>) {
        let defines = [("SHADING", self.params.shading as i32), ("REFLECTION", reflection.is_some().into())];
        let mut shader = self.bind(pass, &WATER, &defines);
        shader
            .set("u_wave", &self.assets.wave)
            .set("u_ripples", self.params.water.ripples)
            .set("u_soft_shore", self.params.water.soft_shore)
            .set_all(&reflection);
        for selected in tiles.iter().filter(|selected| self.store.with_parent(selected.key).0.has_water()) {
            let (tile, parent) = self.bind_tile(&mut shader, selected);
            shader.set("u_height", &tile.height).set("u_parent_height", &parent.height).draw(&self.assets.water);
        }
    }

    fn draw_trees(&self, pass: &Pass, pipeline: &Pipeline, tiles: &[SelectedTile]) {
        let trees = &self.params.trees;
        let distance_m = ViewQuality::of(pass, self.params).tree_distance_m;
        let mut shader = self.bind(pass, pipeline, &[]);
        shader
            .set("u_spruce", &self.assets.spruce)
            .set("u_tree_density", trees.density)
            .set("u_tree_distance", distance_m);
        for selected in tiles {
            // The most that `spruce.glsl` keeps anywhere on this tile.
            let kept = trees.density * saturate(THINNING_RATE * (1.0 - selected.distance_m / distance_m));
            let tile = self.store.with_parent(selected.key).0;
            let count = tile.geometry.trees.partition_point(|tree| tree.rank < kept);
            if let Some(table) = tile.trees.as_ref().filter(|_| count > 0) {
                self.bind_tile(&mut shader, selected);
                shader.set("u_props", table).generate(Primitive::Triangles, 3 * count, 1);
            }
        }
    }

    fn draw_lamps(&self, pass: &Pass, tiles: &[SelectedTile]) {
        let mut shader = self.bind(pass, &LAMP, &[]);
        shader.set("u_lamps", LAMP_BRIGHTNESS * smoothstep(LAMPS_ON[0], LAMPS_ON[1], self.sky.day().sun.to_light.y));
        for selected in tiles {
            let (tile, _) = self.bind_tile(&mut shader, selected);
            if let Some(table) = &tile.lamps {
                shader.set("u_props", table).generate(Primitive::Triangles, 3 * tile.geometry.lamps.len(), 1);
            }
        }
    }
}
