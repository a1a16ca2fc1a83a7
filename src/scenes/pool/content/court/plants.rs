//! Palms, bananas, shrubs, cypresses and bougainvilleas.

use std::f32::consts::PI;

use fastrand::Rng;

use super::masonry::lathed;
use super::{CourtBuilder, Detail, Material, SurfaceKind, gaussian, horizontal, uniform};
use crate::geometry::math::{Vec3, mix, translation, unit_or, vec2, vec3};
use crate::geometry::mesh::{Mesh, Vertex};
use crate::geometry::shapes;
use crate::scenes::pool::content::layout::{ARCADE_X, on_plane};
use crate::scenes::pool::content::textures::Layer;

/// Each leaf turns this far from the last, as on a real stem.
const GOLDEN_ANGLE: f32 = 2.4;
/// On the picture of a blade, and on the grey picture of a whole frond.
const PALM_TINT: Vec3 = vec3(0.8, 0.75, 0.85);
const FROND_TINT: Vec3 = vec3(0.09, 0.22, 0.055);

struct Crown {
    fronds: usize,
    length_m: f32,
    leaflet_pairs: usize,
    leaflet_width_m: f32,
    /// The elevation at which the lowest and the highest frond start.
    elevation: [f32; 2],
    /// Where each leaflet bends, between its root and its tip.
    joints: usize,
    tint: Vec3,
}

const POTTED: Crown = Crown {
    fronds: 12,
    length_m: 1.7,
    leaflet_pairs: 22,
    leaflet_width_m: 0.016,
    elevation: [0.95, 1.55],
    joints: 2,
    tint: vec3(1.0, 1.0, 1.0),
};
const TALL: Crown = Crown {
    fronds: 26,
    length_m: 3.0,
    leaflet_pairs: 24,
    leaflet_width_m: 0.04,
    elevation: [-0.45, 1.35],
    joints: 1,
    tint: vec3(0.75, 0.45, 0.6),
};

pub fn build(builder: &mut CourtBuilder) {
    let plan = builder.plan;
    for &[x, z, height] in &plan.palms {
        builder.within(translation(vec3(x, 0.0, z)), |builder| tall_palm(builder, height));
    }
    for &[x, z, height] in &plan.cypresses {
        builder.within(translation(vec3(x, 4.0, z)), |builder| cypress(builder, height - 4.0));
    }
    for &at in &plan.bougainvilleas {
        let on_long_side = at[0].abs() > ARCADE_X - 1.0;
        let direction = if on_long_side { -Vec3::x() * at[0].signum() } else { Vec3::z() };
        builder.within(translation(on_plane(at)), |builder| bougainvillea(builder, direction));
    }
}

pub fn potted_palm(builder: &mut CourtBuilder) {
    crown(builder, &POTTED);
}

/// Broad leaves on long stalks. Each is folded along its midrib, and its edges ripple and hang.
pub fn banana(builder: &mut CourtBuilder) {
    const LEAVES: usize = 11;
    const STALK: f32 = 0.42;
    let mut rng = builder.rng(0);
    for i in 0..LEAVES {
        let youth = i as f32 / (LEAVES - 1) as f32;
        let frond = Frond {
            heading: horizontal(i as f32 * GOLDEN_ANGLE + rng.f32()),
            elevation: mix(1.15, 1.6, youth),
            length_m: mix(1.15, 2.0, youth) * uniform(&mut rng, 0.9, 1.1),
        };
        let twist = uniform(&mut rng, -0.7, 0.7);
        let [columns, rows] = builder.by_detail([2, 4], [6, 18]);
        let blade = shapes::surface(columns, rows, |u, v| {
            let (t, across) = (mix(STALK, 1.0, v), 2.0 * u - 1.0);
            let up = frond.side().cross(&frond.tangent(t));
            let half_width = 0.1 * frond.length_m * (PI * v.powf(0.8)).sin().max(0.0).powf(0.6) + 0.006;
            let ripple = 0.12 * (19.0 * v + 2.0 * across + i as f32).sin() * across * across;
            let lift = 0.6 * across.abs() - 0.5 * across * across + ripple + twist * across * v;
            frond.point(t) + (frond.side() * across + up * lift) * half_width
        });
        let path = [0.0, 0.15, 0.3, STALK + 0.02].map(|t| frond.point(t));
        let stalk = shapes::tube(&path, builder.by_detail(3, 5), |t| 0.02 - 0.012 * t).with(|v| v.uv = vec2(0.48, 0.3));
        let leaf = [blade, stalk].into_iter().collect::<Mesh>();
        let material = Material::new(SurfaceKind::Leaf, Layer::Blade).tinted(Vec3::repeat(uniform(&mut rng, 0.7, 1.1)));
        builder.add(material, leaf.with(|vertex| vertex.data.w = 0.3 * vertex.position.norm_squared()));
    }
}

/// A mound of leaves that stands on the origin, of which a share is in flower.
pub fn shrub(builder: &mut CourtBuilder, radius: f32, blossom_share: f32) {
    let mut rng = builder.rng(3);
    let count = builder.by_detail(9, 56);
    for i in 0..count {
        let height = (i as f32 + 0.5) / count as f32 * 1.2 - 0.2;
        let outward = horizontal(i as f32 * GOLDEN_ANGLE) * (1.0 - height * height).sqrt() + Vec3::y() * height;
        let center = (outward * uniform(&mut rng, 0.4, 0.9) + Vec3::y() * 0.35) * radius;
        let layer = if rng.f32() < blossom_share { Layer::Blossom } else { Layer::Leaves };
        let spray = card(&mut rng, center, radius * builder.by_detail(0.95, 0.62), outward);
        // The leaves shade each other towards the middle and the foot.
        let open = |at: Vec3| (((at + Vec3::y() * 0.25 * radius).norm() / radius - 0.4) * 1.3).clamp(0.2, 1.5);
        let shaded = spray.with(|vertex| {
            vertex.color *= open(vertex.position);
            vertex.data.w = 0.2;
        });
        builder.add(Material::new(SurfaceKind::Cutout, layer), shaded);
    }
}

fn tall_palm(builder: &mut CourtBuilder, height: f32) {
    let trunk: Vec<Vec3> = (0..=6).map(|i| i as f32 / 6.0).map(|t| vec3(0.9 * t * t, height * t, 0.0)).collect();
    let bark = Material::new(SurfaceKind::Backdrop, Layer::Wood).tinted(vec3(1.6, 2.4, 3.6));
    builder.add(bark, shapes::tube(&trunk, 5, |t| 0.24 - 0.09 * t).with(|v| v.uv = vec2(v.uv.y * 8.0, v.uv.x)));
    builder.within(translation(trunk[6]), |builder| crown(builder, &TALL));
}

fn crown(builder: &mut CourtBuilder, crown: &Crown) {
    let mut rng = builder.rng(0);
    let mut leaflet_rng = builder.rng(1);
    for i in 0..crown.fronds {
        let frond = Frond {
            heading: horizontal(i as f32 * GOLDEN_ANGLE + rng.f32()),
            elevation: mix(crown.elevation[0], crown.elevation[1], i as f32 / (crown.fronds - 1) as f32),
            length_m: crown.length_m * uniform(&mut rng, 0.8, 1.1),
        };
        let shade = crown.tint * uniform(&mut rng, 0.7, 1.3);
        let (material, mesh) = match builder.detail {
            Detail::Fine => (
                Material::new(SurfaceKind::Leaf, Layer::Blade).tinted(PALM_TINT.component_mul(&shade)),
                frond.leaflets(crown, &mut leaflet_rng),
            ),
            Detail::Coarse => (
                Material::new(SurfaceKind::Cutout, Layer::Frond).tinted(FROND_TINT.component_mul(&shade)),
                frond.card(),
            ),
        };
        let swaying = mesh.with(|vertex| vertex.data.w = vertex.position.norm_squared() / crown.length_m * 0.5);
        builder.add(material, swaying);
    }
}

/// An arc that droops towards its tip; `t` runs from 0 to 1 along it.
struct Frond {
    heading: Vec3,
    elevation: f32,
    length_m: f32,
}

impl Frond {
    fn tangent(&self, t: f32) -> Vec3 {
        let (sin, cos) = (self.elevation - 1.4 * t.powf(1.6)).sin_cos();
        self.heading * cos + Vec3::y() * sin
    }

    fn point(&self, t: f32) -> Vec3 {
        (0..8).map(|i| self.tangent(t * (i as f32 + 0.5) / 8.0)).sum::<Vec3>() * (t * self.length_m / 8.0)
    }

    fn side(&self) -> Vec3 {
        self.heading.cross(&Vec3::y())
    }

    fn ribbon(&self, [columns, rows]: [usize; 2], reach: f32, offset: impl Fn(f32) -> Vec3) -> Mesh {
        shapes::grid(columns, rows, |column, row| {
            let uv = vec2(column as f32 / columns as f32, row as f32 / rows as f32);
            let t = uv.y * reach;
            Vertex::new(self.point(t) + offset(2.0 * uv.x - 1.0), self.side().cross(&self.tangent(t)), uv)
        })
    }

    /// A folded card that shows a picture of the leaflets.
    fn card(&self) -> Mesh {
        self.ribbon([2, 3], 1.08, |u| (self.side() * u - Vec3::y() * 0.3 * u.abs()) * 0.22 * self.length_m)
    }

    fn leaflets(&self, crown: &Crown, rng: &mut Rng) -> Mesh {
        let mut mesh = self.ribbon([1, 7], 1.0, |u| self.side() * u * 0.3 * crown.leaflet_width_m);
        for pair in 0..crown.leaflet_pairs {
            let t = (pair + 4) as f32 / (crown.leaflet_pairs + 3) as f32;
            let root = self.point(t);
            let along = self.tangent(t);
            let length_m = 0.27 * self.length_m * (0.5 + 2.3 * t).sin();
            for out in [self.side(), -self.side()] {
                let heading = (out + along * (0.5 + t) + Vec3::y() * uniform(rng, 0.0, 0.4)).normalize();
                let droop = uniform(rng, 0.25, 0.7);
                let across = unit_or(along - heading * heading.dot(&along), along);
                let leaflet = shapes::surface(1, crown.joints + 1, |u, v| {
                    let half_width = crown.leaflet_width_m * (PI * v.powf(0.7)).sin();
                    root + (heading * v - Vec3::y() * droop * v * v) * length_m + across * (2.0 * u - 1.0) * half_width
                });
                mesh.append(&leaflet.with(|vertex| vertex.uv.x = 0.2 + 0.6 * vertex.uv.x));
            }
        }
        mesh
    }
}

/// A square of foliage that faces roughly along `outward`.
fn card(rng: &mut Rng, center: Vec3, half_size: f32, outward: Vec3) -> Mesh {
    let mut scatter = || vec3(gaussian(rng), gaussian(rng), gaussian(rng));
    let direction = unit_or(outward + scatter() * 0.6, outward);
    let right = unit_or(direction.cross(&scatter()), Vec3::x()) * half_size;
    shapes::quad(center, right, direction.cross(&right))
        .with(|v| v.normal = unit_or(outward + direction * 0.5, outward))
}

fn cypress(builder: &mut CourtBuilder, height: f32) {
    let core = [[0.68, 0.0], [0.6, 0.45 * height], [0.34, 0.75 * height], [0.0, height]];
    let dark = Material::new(SurfaceKind::Backdrop, Layer::Plaster).tinted(vec3(0.015, 0.04, 0.03));
    builder.add(dark, lathed(&core, 6, vec2(1.0, 1.0)));
    let mut rng = builder.rng(0);
    for i in 0..builder.by_detail(24, 240) {
        let t = rng.f32();
        let outward = horizontal(i as f32 * GOLDEN_ANGLE);
        let center = Vec3::y() * height * t + outward * 0.72 * (1.0 - t * t);
        let leaves = card(&mut rng, center, 0.45 - 0.25 * t, outward + Vec3::y() * 0.4);
        builder.add(Material::new(SurfaceKind::Cutout, Layer::Leaves).tinted(vec3(0.45, 0.55, 0.6)), leaves);
    }
}

/// Strands that trail from the eave, and thin out towards their ends.
fn bougainvillea(builder: &mut CourtBuilder, direction: Vec3) {
    const STEP_M: f32 = 0.17;
    let mut rng = builder.rng(0);
    let mut spray_rng = builder.rng(1);
    let along = direction.cross(&Vec3::y());
    // The fine court has several small sprays where the coarse one has half a large one.
    let (keep_every, sprays, half_size_m, scatter_m) = builder.by_detail((2, 1, 0.34, 0.06), (1, 3, 0.19, 0.08));
    for _ in 0..17 {
        let offset = 0.8 * gaussian(&mut rng);
        let length_m = 0.4 + 2.3 * (-1.2 * offset * offset).exp() * uniform(&mut rng, 0.2, 1.0);
        let (out_m, blossom_share) = (uniform(&mut rng, 0.1, 0.4), uniform(&mut rng, 0.3, 1.1));
        for i in (0..(length_m / STEP_M).ceil() as usize).step_by(keep_every) {
            let drop_m = i as f32 * STEP_M;
            let fullness = 1.0 - 0.6 * drop_m / length_m;
            let on_strand = Vec3::y() * (5.3 - drop_m) + along * offset + direction * (out_m - 0.05 * drop_m);
            for _ in 0..sprays {
                let center = on_strand + Vec3::from_fn(|_, _| gaussian(&mut spray_rng)) * scatter_m * fullness;
                let layer = if spray_rng.f32() < blossom_share { Layer::Blossom } else { Layer::Leaves };
                let spray = card(&mut spray_rng, center, half_size_m * fullness, direction + Vec3::y() * 0.3);
                let tint = Vec3::repeat(uniform(&mut spray_rng, 0.7, 1.6));
                let swaying = spray.with(|vertex| vertex.data.w = 0.4 * drop_m);
                builder.add_floodlit(Material::new(SurfaceKind::Cutout, layer).tinted(tint), swaying, |_| 0.12);
            }
        }
    }
}
