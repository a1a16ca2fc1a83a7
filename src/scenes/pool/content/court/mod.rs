//! The court's geometry, at two levels of detail, cut into chunks that can be culled.

mod arcade;
mod basin;
pub mod dynamic;
mod furniture;
mod gallery;
pub mod koi;
mod lanterns;
mod lotus;
mod masonry;
mod plants;
mod portal;
mod props;
mod town;

use std::collections::BTreeMap;
use std::ops::Range;

use crate::geometry::bounds::Aabb;
use crate::geometry::math::{Mat4, Vec2, Vec3, transform_point, translation, vec3, vec4};
use crate::geometry::mesh::{Mesh, Vertex};
use crate::scenes::pool::content::layout::{LAYERS_PER_FLAME, MAX_FLAMES, Plan, Prop};
use crate::scenes::pool::content::textures::Layer;

/// The side of the squares of the plan by which geometry is grouped for culling.
const CHUNK_M: f32 = 6.0;
const TOWN_CHUNK_M: f32 = 40.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Detail {
    Coarse,
    Fine,
}

impl Detail {
    fn pick<T>(self, coarse: T, fine: T) -> T {
        if self == Self::Fine { fine } else { coarse }
    }
}

/// Which shader draws a surface. The order is the drawing order: what usually hides the rest comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum SurfaceKind {
    Brass,
    /// Thin and lit from both sides.
    Leaf,
    /// A leaf that rides the waves.
    Floating,
    Stone,
    /// A card whose outline is in the texture's alpha.
    Cutout,
    /// Stone that stands behind the arcades.
    Backdrop,
    /// What shows only from above the roofs.
    Town,
    Floor,
    Basin,
    /// Stems, grass and whatever else stands on the basin's bottom.
    Weed,
}

/// What a mesh is made of. It ends up in the vertices: `color` is the tint and the floodlight, and `data` is the
/// texture layer with the number of the piece's flame, the baked lantern light, the baked sky light, and how much the
/// vertex glows or, on a plant, sways.
#[derive(Clone, Copy)]
pub struct Material {
    kind: SurfaceKind,
    layer: Layer,
    tint: Vec3,
}

impl Material {
    const fn new(kind: SurfaceKind, layer: Layer) -> Self {
        Self { kind, layer, tint: vec3(1.0, 1.0, 1.0) }
    }

    const fn stone(layer: Layer) -> Self {
        Self::new(SurfaceKind::Stone, layer)
    }

    const fn tinted(self, tint: Vec3) -> Self {
        Self { tint, ..self }
    }

    fn apply(self, mesh: Mesh) -> Mesh {
        self.apply_floodlit(mesh, |_| 0.0)
    }

    fn apply_floodlit(self, mesh: Mesh, floodlight: impl Fn(&Vertex) -> f32) -> Mesh {
        mesh.wound_to_normals().with(|vertex| {
            vertex.color = vertex.color.xyz().component_mul(&self.tint).push(floodlight(vertex));
            vertex.data = vec4(self.layer as u8 as f32, 0.0, 0.0, vertex.data.w);
        })
    }
}

/// A lantern's glow, for the light bake.
#[derive(Clone, Copy)]
pub struct Lamp {
    pub position: Vec3,
    pub power: f32,
}

/// A point of light whose rays are shaded live, on the pieces near it.
#[derive(Clone, Copy)]
pub struct Flame {
    pub position: Vec3,
    pub power: f32,
    /// Whether it shines through a lantern's holes, or is bare.
    pub is_pierced: bool,
}

/// Something round that stands on the floor and shades it.
#[derive(Clone, Copy)]
pub struct Post {
    pub center: Vec2,
    pub radius: f32,
    pub height: f32,
}

/// The glow in the air round a flame.
#[derive(Clone, Copy)]
pub struct Halo {
    pub center: Vec3,
    pub radius: f32,
}

#[derive(Clone)]
pub struct Chunk {
    pub kind: SurfaceKind,
    pub triangles: Range<usize>,
    pub bounds: Aabb,
}

#[derive(Clone, Default)]
pub struct Court {
    pub mesh: Mesh,
    /// Sorted by kind.
    pub chunks: Vec<Chunk>,
    pub lamps: Vec<Lamp>,
    /// A vertex counts them from one, and zero is none.
    pub flames: Vec<Flame>,
    pub posts: Vec<Post>,
    pub props: Vec<Prop>,
    pub halos: Vec<Halo>,
}

impl Court {
    pub fn build(plan: &Plan, detail: Detail) -> Self {
        let mut builder = CourtBuilder {
            plan,
            detail,
            world_from_local: Mat4::identity(),
            own_flame: None,
            pieces: Vec::new(),
            court: Self::default(),
        };
        arcade::build(&mut builder);
        portal::build(&mut builder);
        props::build(&mut builder);
        furniture::build(&mut builder);
        plants::build(&mut builder);
        lotus::build(&mut builder);
        basin::build(&mut builder);
        town::build(&mut builder);

        let CourtBuilder { pieces, mut court, .. } = builder;
        court.flames.truncate(MAX_FLAMES - 1);
        let mut groups: BTreeMap<(SurfaceKind, [i32; 2]), Mesh> = BTreeMap::new();
        for Piece { kind, mesh, flame } in pieces {
            let center = mesh.bounds().center();
            let flame = flame.or_else(|| court.brightest_flame(center)).filter(|&flame| flame < court.flames.len());
            let number = flame.map_or(0.0, |flame| (flame + 1) as f32);
            let side_m = if kind == SurfaceKind::Town { TOWN_CHUNK_M } else { CHUNK_M };
            let cell = center.xz().map(|x| (x / side_m).round() as i32);
            let mesh = mesh.with(|vertex| vertex.data.x += LAYERS_PER_FLAME * number);
            groups.entry((kind, [cell.y, cell.x])).or_default().append(&mesh);
        }
        for ((kind, _), mesh) in groups {
            let first = court.mesh.triangles.len();
            court.mesh.append(&mesh);
            court.chunks.push(Chunk { kind, triangles: first..court.mesh.triangles.len(), bounds: mesh.bounds() });
        }
        court
    }

    fn brightest_flame(&self, at: Vec3) -> Option<usize> {
        let light = |flame: &Flame| flame.power.sqrt() / (flame.position - at).norm_squared();
        (0..self.flames.len()).max_by(|&a, &b| light(&self.flames[a]).total_cmp(&light(&self.flames[b])))
    }
}

/// A mesh in the world, which one flame lights.
struct Piece {
    kind: SurfaceKind,
    mesh: Mesh,
    flame: Option<usize>,
}

/// The court while it is being built.
struct CourtBuilder<'a> {
    plan: &'a Plan,
    detail: Detail,
    /// Carries what is added from the builder's own coordinates to the world.
    world_from_local: Mat4,
    /// The flame of what is added. Without one, each piece takes the flame that is brightest at its centre.
    own_flame: Option<usize>,
    pieces: Vec<Piece>,
    court: Court,
}

impl CourtBuilder<'_> {
    fn by_detail<T>(&self, coarse: T, fine: T) -> T {
        self.detail.pick(coarse, fine)
    }

    /// Runs `build` in coordinates that `place` puts in the present ones.
    fn within(&mut self, place: Mat4, build: impl FnOnce(&mut Self)) {
        let (outer, flame) = (self.world_from_local, self.own_flame);
        self.world_from_local = outer * place;
        build(self);
        (self.world_from_local, self.own_flame) = (outer, flame);
    }

    /// Runs `build` about `origin`, with the axes of the world.
    fn unturned(&mut self, origin: Vec3, build: impl FnOnce(&mut Self)) {
        let undo = self.world_from_local.try_inverse().unwrap_or_else(Mat4::identity);
        self.within(undo * translation(self.to_world(origin)), build);
    }

    fn is_fine(&self) -> bool {
        self.detail == Detail::Fine
    }

    fn to_world(&self, point: Vec3) -> Vec3 {
        transform_point(&self.world_from_local, point)
    }

    /// Random numbers that depend only on the place, so that both levels of detail agree.
    fn rng(&self, seed: u64) -> fastrand::Rng {
        let place = self.to_world(Vec3::zeros());
        fastrand::Rng::with_seed(((place.x * 731.0 + place.z * 97.0).round() as i64 as u64).wrapping_add(seed << 32))
    }

    fn add(&mut self, material: Material, mesh: Mesh) {
        self.add_mesh(material.kind, material.apply(mesh));
    }

    fn add_floodlit(&mut self, material: Material, mesh: Mesh, floodlight: impl Fn(&Vertex) -> f32) {
        self.add_mesh(material.kind, material.apply_floodlit(mesh, floodlight));
    }

    fn add_mesh(&mut self, kind: SurfaceKind, mesh: Mesh) {
        // Tips and poles leave triangles of no area, and for each of those MikkTSpace would search the whole court.
        let mesh = mesh.transformed(&self.world_from_local).subset(|_, [a, b, c]| a != b && b != c && c != a);
        if !mesh.triangles.is_empty() {
            self.pieces.push(Piece { kind, mesh, flame: self.own_flame });
        }
    }

    fn add_lamp(&mut self, at: Vec3, power: f32) {
        self.court.lamps.push(Lamp { position: self.to_world(at), power });
    }

    /// It is the flame of all that is added from now on, to the end of the present [`Self::within`].
    fn add_flame(&mut self, at: Vec3, power: f32, is_pierced: bool) {
        self.own_flame = Some(self.court.flames.len());
        self.court.flames.push(Flame { position: self.to_world(at), power, is_pierced });
    }

    fn add_post(&mut self, at: Vec3, radius: f32, height: f32) {
        self.court.posts.push(Post { center: self.to_world(at).xz(), radius, height });
    }

    fn add_prop(&mut self, foot: Vec3, length_m: f32, radius_m: f32) {
        self.court.props.push(Prop { foot: self.to_world(foot), length_m, radius_m });
    }

    fn add_halo(&mut self, at: Vec3, radius: f32) {
        self.court.halos.push(Halo { center: self.to_world(at), radius });
    }
}

/// Lets the texture's emission shine.
fn glowing(mesh: Mesh, glow: f32) -> Mesh {
    mesh.with(|vertex| vertex.data.w = glow)
}

fn horizontal(angle: f32) -> Vec3 {
    vec3(angle.cos(), 0.0, angle.sin())
}

/// Uniform between two numbers.
fn uniform(rng: &mut fastrand::Rng, low: f32, high: f32) -> f32 {
    low + (high - low) * rng.f32()
}

/// Roughly normal about zero, with a deviation of one.
fn gaussian(rng: &mut fastrand::Rng) -> f32 {
    2.0 * (rng.f32() + rng.f32() + rng.f32() - 1.5)
}
