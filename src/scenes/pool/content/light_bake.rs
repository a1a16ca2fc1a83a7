//! The light of some forty lanterns and of the sky, baked at load into a volume, a floor map and the vertices.
//!
//! Only the arcades and the roof block light here, and they are tested by their formulas, not their triangles.

use crate::geometry::grid::{Edge, Grid};
use crate::geometry::math::{Vec2, Vec3, Vec4, mix, saturate, smoothstep, unit_or, vec2, vec3, vec4};
use crate::geometry::noise;
use crate::platform::jobs;
use crate::scenes::pool::content::court::{Court, Flame, Lamp, Post, SurfaceKind};
use crate::scenes::pool::content::layout::{
    ARCADE_NORTH_Z, ARCADE_SOUTH_Z, ARCADE_X, BASIN, BAY_ARCH, BAY_M, BRIGHTEST_RAY, FLAME_CORE_M2, FLAME_REACH_M2,
    LIT_VOLUME, PORTAL_ARCH, PORTAL_HALF_WIDTH_M, STAND_OFF_M, distance_to_basin, pierced_uv,
};

pub const VOLUME_CELLS: [usize; 3] = [72, 34, 88];
const FLOOR_MAP_SIZE: usize = 448;
/// The map of the flames' rays has this many cells, each with its own list of flames and so many texels along a side.
const RAY_CELLS: [usize; 2] = [18, 22];
const RAY_CELL_TEXELS: usize = 80;
const PENUMBRA_M: f32 = 0.025;
/// Sky light, wetness and stains vary slowly, and are worked out on coarser grids.
const SKY_MAP_SIZE: usize = 128;
const WEAR_MAP_SIZE: usize = 256;
/// Fainter light is not worth the shadows of posts.
const FAINT: f32 = 0.0005;
const SKY_RAYS: usize = 32;
/// Lantern light dies away faster than physics says, or the whole court would be one flat peach colour.
const REACH_M2: f32 = 18.0;
const CUT_OFF_M2: f32 = 60.0;
const ROOF_Y: f32 = 4.95;

/// The share of light that gets from `a` to `b`, with soft edges.
fn visibility(a: Vec3, b: Vec3) -> f32 {
    let crossing = |axis: usize, at: f32| {
        ((a[axis] < at) != (b[axis] < at)).then(|| mix(a, b, (at - a[axis]) / (b[axis] - a[axis])))
    };
    let in_portal = |p: Vec3| p.x.abs() < PORTAL_HALF_WIDTH_M && p.z < 0.0;
    let under_roof = |p: Vec3| p.x.abs() > ARCADE_X - 0.5 || p.z < ARCADE_NORTH_Z + 0.5 || p.z > ARCADE_SOUTH_Z - 0.5;
    if crossing(1, ROOF_Y).is_some_and(|p| under_roof(p) && !(in_portal(p) && b.y < 9.0)) {
        return 0.0;
    }
    let mut visible = 1.0;
    for p in [-ARCADE_X, ARCADE_X].into_iter().filter_map(|x| crossing(0, x)) {
        if (ARCADE_NORTH_Z..ARCADE_SOUTH_Z).contains(&p.z) {
            visible *= through_arcade(p.z - ARCADE_NORTH_Z, p.y);
        }
    }
    for p in [ARCADE_NORTH_Z + 0.1, ARCADE_SOUTH_Z].into_iter().filter_map(|z| crossing(2, z)) {
        if in_portal(p) {
            visible *= f32::from(p.y > 8.0 || PORTAL_ARCH.distance(p.x, p.y) < 0.0);
        } else if p.x.abs() < ARCADE_X {
            visible *= through_arcade(p.x + ARCADE_X, p.y);
        }
    }
    visible
}

fn through_arcade(along_m: f32, y: f32) -> f32 {
    let x = ((along_m / BAY_M).fract() - 0.5) * BAY_M;
    let to_stone = if y < 2.4 { x.abs() - 1.06 } else { BAY_ARCH.distance(x, y) };
    if y > 5.6 { 1.0 } else { smoothstep(0.1, -0.1, to_stone) }
}

/// The share of the sky that `p` sees, weighted towards the zenith.
fn sky_visibility(p: Vec3, rays: &[Vec3]) -> f32 {
    rays.iter().map(|ray| visibility(p, p + ray * 60.0) * (0.5 + ray.y)).sum::<f32>() / rays.len() as f32
}

fn sky_rays() -> Vec<Vec3> {
    let ray = |i: usize| {
        let around = noise::sunflower(i, SKY_RAYS).normalize();
        let y = (i as f32 + 0.5) / SKY_RAYS as f32;
        vec3(around.x * (1.0 - y * y).sqrt(), y, around.y * (1.0 - y * y).sqrt())
    };
    (0..SKY_RAYS).map(ray).collect()
}

/// What one lamp sends to a point.
struct LightSample {
    to_light: Vec3,
    direct: f32,
    bounced: f32,
}

/// `core_m2` keeps the light finite at the flame.
fn sample_light(lamp: &Lamp, p: Vec3, core_m2: f32) -> Option<LightSample> {
    let r2 = (lamp.position - p).norm_squared();
    (r2 < CUT_OFF_M2).then(|| {
        let visible = visibility(p, lamp.position);
        let fade = (-r2 / REACH_M2).exp();
        LightSample {
            to_light: unit_or(lamp.position - p, Vec3::y()),
            direct: 0.62 * lamp.power * visible * fade / (r2 + core_m2),
            bounced: 0.009 * lamp.power * (0.3 + 0.7 * visible) * fade * fade,
        }
    })
}

/// The light vector (the sum of directions weighted by irradiance), and the light that comes from all round.
fn lantern_light(lamps: &[Lamp], p: Vec3) -> Vec4 {
    let mut vector = Vec3::zeros();
    let mut total = 0.0;
    let mut bounced = 0.0;
    for light in lamps.iter().filter_map(|lamp| sample_light(lamp, p, 0.35)) {
        vector += light.to_light * light.direct;
        total += light.direct;
        bounced += light.bounced;
    }
    vector.push(0.3 * (total - vector.norm()) + bounced)
}

/// `lantern_light` at the centre of every cell of `LIT_VOLUME`; x runs fastest, then y.
pub fn volume(court: &Court) -> Vec<Vec4> {
    let [nx, ny, nz] = VOLUME_CELLS;
    let cell = |i: usize| {
        let at = |index: usize, count: usize| (index as f32 + 0.5) / count as f32;
        let share = vec3(at(i % nx, nx), at(i / nx % ny, ny), at(i / (nx * ny), nz));
        lantern_light(&court.lamps, LIT_VOLUME.min + LIT_VOLUME.size().component_mul(&share))
    };
    jobs::map_range(nx * ny * nz, cell)
}

/// Stores in every vertex its lantern light, for the cheap shaders, and its sky light, for all of them.
pub fn light_vertices(court: &mut Court) {
    let rays = sky_rays();
    let mut is_thin = vec![false; court.mesh.vertices.len()];
    for chunk in court
        .chunks
        .iter()
        .filter(|c| matches!(c.kind, SurfaceKind::Leaf | SurfaceKind::Cutout | SurfaceKind::Floating))
    {
        court.mesh.triangles[chunk.triangles.clone()].as_flattened().iter().for_each(|&i| is_thin[i as usize] = true);
    }
    jobs::for_each(&mut court.mesh.vertices, |index, vertex| {
        let is_thin = is_thin[index];
        let p = vertex.position + vertex.normal * STAND_OFF_M;
        if LIT_VOLUME.distance(p) > 0.5 {
            vertex.data.z = 1.0;
            return;
        }
        let light = lantern_light(&court.lamps, p);
        let n_dot_l = light.xyz().dot(&vertex.normal);
        // Light passes through a leaf, so it hardly matters which side the lamp is on.
        vertex.data.y =
            light.w + if is_thin { 0.4 * n_dot_l.abs() + 0.35 * light.xyz().norm() } else { n_dot_l.max(0.0) };
        vertex.data.z = sky_visibility(p, &rays);
    });
}

/// Over the plan of `LIT_VOLUME`: lantern light, sky light, wetness and stains.
pub fn floor_map(court: &Court) -> Grid<Vec4> {
    let on_floor = |uv: Vec2| LIT_VOLUME.min + LIT_VOLUME.size().component_mul(&vec3(uv.x, 0.0, uv.y));
    let rays = sky_rays();
    let sky = Grid::from_uv(SKY_MAP_SIZE, SKY_MAP_SIZE, |uv| sky_visibility(on_floor(uv), &rays));
    let sky = sky.blurred(1.0, Edge::Clamp);
    let wear = Grid::from_uv(WEAR_MAP_SIZE, WEAR_MAP_SIZE, |uv| {
        let splashed = 0.74 - 0.04 * distance_to_basin(on_floor(uv).xz());
        let wetness = splashed + 0.7 * noise::fbm(uv, [12, 12], 4, 0.55, 21);
        vec2(saturate(wetness), 1.0 + 0.3 * noise::fbm(uv, [7, 7], 2, 0.6, 22))
    });
    let occluders: Vec<Vec<Post>> =
        court.lamps.iter().map(|lamp| posts_near(&court.posts, lamp.position, 2.0)).collect();
    Grid::from_uv(FLOOR_MAP_SIZE, FLOOR_MAP_SIZE, |uv| {
        let p = on_floor(uv);
        let wear = wear.sample(uv, Edge::Clamp);
        if BASIN.distance(p) == 0.0 {
            return Vec4::zeros();
        }
        let lanterns: f32 = court.lamps.iter().zip(&occluders).map(|(lamp, posts)| on_paving(lamp, posts, p)).sum();
        let shade: f32 = court.posts.iter().map(|post| contact_shadow(post, p.xz())).product();
        vec4(lanterns * shade, sky.sample(uv, Edge::Clamp) * shade, wear.x, wear.y)
    })
}

fn on_paving(lamp: &Lamp, posts: &[Post], p: Vec3) -> f32 {
    let Some(light) = sample_light(lamp, p, 0.05) else { return 0.0 };
    let mut direct = light.direct * light.to_light.y;
    if direct > FAINT {
        direct *= posts.iter().map(|post| past_post(post, p, lamp.position, 0.1)).product::<f32>();
    }
    direct + light.bounced
}

/// The floor darkens towards the foot of a post.
fn contact_shadow(post: &Post, xz: Vec2) -> f32 {
    const REACH_RADII: f32 = 1.9;
    let offset = xz - post.center;
    if offset.norm_squared() > (REACH_RADII * post.radius).powi(2) {
        return 1.0;
    }
    1.0 - 0.85 * smoothstep(REACH_RADII, 0.7, offset.norm() / post.radius)
}

/// Those lower than `tallest_m`: for a lamp, `visibility` has the piers already.
fn posts_near(posts: &[Post], light: Vec3, tallest_m: f32) -> Vec<Post> {
    let casts = |post: &&Post| (0.1..tallest_m).contains(&post.height) && (post.center - light.xz()).norm() < 3.2;
    posts.iter().filter(casts).copied().collect()
}

/// The soft shadow of an upright cylinder.
fn past_post(post: &Post, p: Vec3, flame: Vec3, penumbra_m: f32) -> f32 {
    let path = (flame - p).xz();
    let t = saturate((post.center - p.xz()).dot(&path) / path.norm_squared().max(1e-6));
    let beside = (p.xz() + path * t - post.center).norm() - post.radius;
    smoothstep(-penumbra_m, penumbra_m, beside.max(flame.y * t - post.height))
}

/// As `flame_strength` of `flames.glsl`.
fn flame_strength(flame: &Flame, r2: f32) -> f32 {
    let window = (1.0 - r2 / (FLAME_REACH_M2 * flame.power)).max(0.0);
    flame.power * window * window / (r2 + FLAME_CORE_M2 * flame.power)
}

/// Over the plan of `LIT_VOLUME`: the rays that the flames send through their lanterns' holes and past the posts.
/// A texel holds the direction to the light, from -1 to 1, and the root of its strength over `BRIGHTEST_RAY`.
pub fn floor_rays(court: &Court, piercings: &Grid<f32>) -> Grid<[u8; 4]> {
    let on_floor = |uv: Vec2| LIT_VOLUME.min + LIT_VOLUME.size().component_mul(&vec3(uv.x, 0.0, uv.y));
    let cell_m = LIT_VOLUME.size().x / RAY_CELLS[0] as f32;
    let near = jobs::map_range(RAY_CELLS[0] * RAY_CELLS[1], |cell| {
        let uv = vec2((cell % RAY_CELLS[0]) as f32 + 0.5, (cell / RAY_CELLS[0]) as f32 + 0.5);
        let center = on_floor(uv.component_div(&Vec2::from(RAY_CELLS.map(|cells| cells as f32))));
        let reaches = |flame: &Flame| (flame.position - center).norm() < (FLAME_REACH_M2 * flame.power).sqrt() + cell_m;
        // Only a post beside the way from the cell to the flame can shade it.
        let posts = |flame: &Flame| {
            let widened = |post: &Post| Post { radius: post.radius + 0.75 * cell_m, height: f32::MAX, ..*post };
            let mut posts = posts_near(&court.posts, flame.position, 3.0);
            posts.retain(|post| past_post(&widened(post), center, flame.position, PENUMBRA_M) < 1.0);
            posts
        };
        let flames = court.flames.iter().filter(|flame| flame.is_pierced && reaches(flame));
        flames.map(|flame| (flame, posts(flame))).collect::<Vec<_>>()
    });
    let [width, height] = RAY_CELLS.map(|cells| cells * RAY_CELL_TEXELS);
    Grid::from_fn(width, height, |x, y| {
        let p = on_floor(vec2((x as f32 + 0.5) / width as f32, (y as f32 + 0.5) / height as f32));
        let (mut direction, mut upwards) = (Vec3::y() * 1e-6, 0.0);
        for (flame, posts) in &near[y / RAY_CELL_TEXELS * RAY_CELLS[0] + x / RAY_CELL_TEXELS] {
            let path = flame.position - p;
            let strength = flame_strength(flame, path.norm_squared());
            if strength > FAINT && BASIN.distance(p) > 0.0 {
                let arriving = path.normalize() * strength;
                let unblocked: f32 = posts.iter().map(|post| past_post(post, p, flame.position, PENUMBRA_M)).product();
                direction += arriving;
                upwards += arriving.y * unblocked * piercings.sample(pierced_uv(-path), Edge::Repeat);
            }
        }
        let direction = direction.normalize();
        let strength = (upwards / direction.y / BRIGHTEST_RAY).sqrt();
        direction.map(|x| 0.5 + 0.5 * x).push(strength).map(|share| (share * 255.0 + 0.5) as u8).into()
    })
}
