//! Checks of the refraction in the tank, and of the light of shots and blasts.

use std::f32::consts::TAU;

use anyhow::{Result, ensure};

use crate::framework::check::{Lab, Measurement};
use crate::geometry::bounds::Plane;
use crate::geometry::camera::Camera;
use crate::geometry::grid::Grid;
use crate::geometry::math::{DVec3, Mat4, Vec2, Vec3, unit_or, vec3};
use crate::geometry::noise::random;
use crate::gl::{Buffer, GpuMesh, PassSpec, Pipeline, Primitive, TargetSpec};
use crate::scenes::drone::Playroom;
use crate::scenes::drone::content::layout::{TANK_CENTER, TANK_HALF_SIZE_M};
use crate::scenes::drone::params::{DroneParams, Inspect};
use crate::scenes::drone::world::tank::{Face, Water};

/// Points in the water are put through the vertex shader, for the front pane. The line of sight to each result must
/// cross the glass where light does by Fermat's principle. Broken, the index is that of ice.
pub fn refraction(lab: &Lab) -> Result<Measurement> {
    const CAPTURE: Pipeline = Pipeline::feedback("drone/underwater.vert", &["v_apparent"]);
    const INDEX: f64 = 1.33;
    const EYE: Vec3 = vec3(1.1, 1.2, -1.2);
    let somewhere = |i: i32| Vec3::from_fn(|axis, _| (1.4 * random(i, axis as i32, 1) - 0.7) * TANK_HALF_SIZE_M[axis]);
    let points: Vec<Vec3> = (0..200).map(|i| TANK_CENTER + somewhere(i)).collect();
    let gpu = lab.gpu;
    let apparent = Buffer::new(gpu, &points);
    let mesh = GpuMesh::over(gpu, Primitive::Points, &Buffer::new(gpu, &points), &[3]);
    let view = Camera::new(EYE, TANK_CENTER, 45.0).view([1, 1], 0.1, 10.0);
    let front = Face::seen_from(EYE, if lab.broken { 1.31 } else { INDEX as f32 }).remove(0);
    gpu.pass(PassSpec::new("refraction", &gpu.target("water-check", TargetSpec::hdr([1, 1]))).view(&view), |pass| {
        pass.bind(&CAPTURE, &[])
            .set_all(&Water::at(0.0, &DroneParams::default()))
            .set_all(&front)
            .set("u_world_from_model", Mat4::identity())
            .set("u_stroke", Vec2::zeros())
            .capture(&mesh, 0..points.len(), &apparent);
    });

    let eye: DVec3 = EYE.cast();
    let glass_z = f64::from(TANK_CENTER.z + TANK_HALF_SIZE_M.z);
    let quickest_crossing = |point: DVec3| {
        let crossing = |share: f64| eye.xy().lerp(&point.xy(), share).push(glass_z);
        let time = |share: f64| (crossing(share) - eye).norm() + INDEX * (point - crossing(share)).norm();
        let narrow = |[from, to]: [f64; 2], _| {
            let third = (to - from) / 3.0;
            if time(from + third) < time(to - third) { [from, to - third] } else { [from + third, to] }
        };
        crossing((0..60).fold([0.0, 1.0], narrow)[0])
    };
    let miss_m = |(point, seen): (&Vec3, Vec3)| {
        let sight = seen.cast::<f64>() - eye;
        (eye + sight * (glass_z - eye.z) / sight.z - quickest_crossing(point.cast())).norm()
    };
    let misses_m = Vec::from_iter(points.iter().zip(apparent.read::<Vec3>()).map(miss_m));
    ensure!(misses_m.iter().all(|miss_m| miss_m.is_finite()), "a refracted point is not finite");
    Ok(Measurement::new(1000.0 * misses_m.into_iter().fold(0.0, f64::max)))
}

/// What a level floor gets from a glowing disc at `offset` that faces it, as the mean over patches of equal area.
fn from_disc(offset: Vec3, radius_m: f32) -> f32 {
    const RINGS: usize = 8;
    const SPOKES: usize = 8;
    let axis = offset.normalize();
    let across = unit_or(axis.cross(&Vec3::y()), Vec3::x());
    let from_patch = |patch: usize| {
        let out_m = radius_m * (((patch / SPOKES) as f32 + 0.5) / RINGS as f32).sqrt();
        let (sin, cos) = (TAU * patch as f32 / SPOKES as f32).sin_cos();
        let to_patch = offset + (across * cos + axis.cross(&across) * sin) * out_m;
        to_patch.dot(&axis) * to_patch.y.max(0.0) / to_patch.norm_squared().powi(2)
    };
    (0..RINGS * SPOKES).map(from_patch).sum::<f32>() / (RINGS * SPOKES) as f32
}

/// A bare stretch of floor is drawn in light alone just after a blast, with the point lights and without.
/// Broken, they are far too large.
pub fn point_lights(lab: &Lab) -> Result<Measurement> {
    const SIZE: [u32; 2] = [96, 96];
    const CLAY_ALBEDO: f32 = 0.6;
    let mut rig = lab.rig::<Playroom>()?;
    let radius_m = DroneParams::default().point_radius;
    rig.set(|params| (params.inspect, params.reflections, params.shadows) = (Inspect::Light, false, false))?;
    rig.set(|params| (params.relief, params.light_map, params.sun) = (false, false, false))?;
    rig.set(|params| params.point_radius = if lab.broken { 1.0 } else { radius_m })?;
    rig.seek(6.5);
    let camera = Camera::new(vec3(-0.1, 0.5, 2.21), vec3(-0.1, 0.0, 2.2), 70.0);
    let lit = rig.draw(Some(camera), SIZE);
    let lights = rig.scene().world.point_lights.clone();
    ensure!(lights.has_blast, "nothing has exploded");
    rig.set(|params| params.point_lights = 0)?;
    let unlit = rig.draw(Some(camera), SIZE);

    let measured = Grid::from_fn(lit.width, lit.height, |x, y| (lit[[x, y]] - unlit[[x, y]]).xyz() / CLAY_ALBEDO);
    let view = camera.view(SIZE, 0.1, 10.0);
    let truth = Grid::from_uv(lit.width, lit.height, |uv| {
        let ray = view.ray(uv);
        let point = ray.at(Plane::through(Vec3::zeros(), Vec3::y()).hit(&ray).unwrap_or_default());
        lights.lights.iter().map(|light| light.color * from_disc(light.position - point, radius_m)).sum::<Vec3>()
    });
    ensure!(measured.cells.iter().all(|light| light.sum().is_finite()), "the light is not finite");
    let peak = truth.cells.iter().map(Vec3::max).fold(0.0, f32::max);
    let worst = measured.cells.iter().zip(&truth.cells).map(|(a, b)| (a - b).amax()).fold(0.0, f32::max);
    Ok(Measurement::new(100.0 * worst / peak)
        .with_pictures(measured.map(|light| light / peak), truth.map(|light| light / peak)))
}
