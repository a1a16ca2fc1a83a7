//! Checks of the stencil mirrors.

use anyhow::{Result, ensure};

use super::optics::{self, Ball, MARKER_COLORS, Pane, SIZE, UNLIT, mask, side_by_side};
use crate::framework::check::{Lab, Measurement};
use crate::geometry::bounds::Ray;
use crate::geometry::camera::Camera;
use crate::geometry::grid::Grid;
use crate::geometry::math::{Vec3, vec3};
use crate::geometry::mesh::Mesh;
use crate::gl::{GpuMesh, Pass, Pipeline};
use crate::render::stencil_mirror::{MirrorPath, MirroredWorld, StencilMirrors};
use crate::scenes::car::Car;
use crate::scenes::car::params::{Detail, MirrorParams};
use crate::scenes::car::world::cue::Cue;
use crate::scenes::car::world::lamps::Lamps;
use crate::scenes::car::world::lighting::Lighting;
use crate::scenes::car::world::mirrors::{self, FLOOR, STANDING};
use crate::scenes::car::world::quality::ViewQuality;

/// Whatever `draw` draws, along one path only, in mirrors that reflect all light and have none of their own.
struct SinglePath<'a, F> {
    mirrors: &'a StencilMirrors,
    pass_name: &'static str,
    draw: F,
}

impl<F: Fn(&Pass, MirrorPath)> MirroredWorld for SinglePath<'_, F> {
    fn draw_opaque(&self, pass: &Pass, mirror_path: MirrorPath) {
        if mirrors::pass_name(mirror_path) == self.pass_name {
            (self.draw)(pass, mirror_path);
        }
    }

    fn draw_mirror(&self, pass: &Pass, _: MirrorPath, index: usize, state: Pipeline) {
        let perfect = Pipeline { vertex: UNLIT.vertex, fragment: "car/glow_mirror.frag", ..state };
        pass.bind(&perfect, &[]).set("u_reflectance", 1.0).draw(&self.mirrors.mirrors[index].mesh);
    }
}

/// One arrangement: the standing mirror, the camera, and the mirrors that the light is to pass on its way from it.
struct Setup {
    mirror: MirrorParams,
    camera: Camera,
    mirror_path: ExpectedPath,
}

/// The mirrors that light passes, from the camera on, and the pass that draws it.
struct ExpectedPath {
    pass_name: &'static str,
    mirrors: &'static [usize],
}

const IN_FLOOR: ExpectedPath = ExpectedPath { pass_name: "floor-mirror", mirrors: &[FLOOR] };
const IN_MIRROR: ExpectedPath = ExpectedPath { pass_name: "standing-mirror", mirrors: &[STANDING] };
const IN_MIRROR_THEN_FLOOR: ExpectedPath = ExpectedPath { pass_name: "floor-in-mirror", mirrors: &[STANDING, FLOOR] };
const IN_FLOOR_THEN_MIRROR: ExpectedPath = ExpectedPath { pass_name: "mirror-in-floor", mirrors: &[FLOOR, STANDING] };

fn posed(center: Vec3, turn_deg: f32, tilt_deg: f32) -> MirrorParams {
    let (x, y, z) = (center.x, center.y, center.z);
    MirrorParams { x, y, z, turn_deg, tilt_deg, width: 5.0, height: 3.0, ..MirrorParams::default() }
}

/// Three balls with no symmetry among them.
fn markers() -> Vec<Ball> {
    let centers = [vec3(0.0, 0.6, 0.0), vec3(0.6, 0.45, 0.1), vec3(-0.25, 1.1, 0.2)];
    centers.into_iter().zip(MARKER_COLORS).map(|(center, color)| Ball { center, radius: 0.17, color }).collect()
}

impl Setup {
    fn rendered(&self, lab: &Lab, mirrors: &StencilMirrors, balls: &[Ball]) -> Grid<Vec3> {
        let mesh = GpuMesh::new(lab.gpu, &balls.iter().map(|ball| ball.mesh(48)).collect::<Mesh>());
        let draw = |pass: &Pass, _| pass.bind(&UNLIT, &[]).set("u_fade", 0.0).set("u_gain", 1.0).draw(&mesh);
        let target = optics::canvas(lab.gpu, SIZE);
        mirrors.draw(
            lab.gpu,
            &target,
            &self.camera.view(SIZE, 0.1, 80.0),
            &SinglePath { mirrors, pass_name: self.mirror_path.pass_name, draw },
        );
        optics::read(&target)
    }

    fn traced(&self, balls: &[Ball]) -> Grid<Vec3> {
        let panes = [(STANDING, Pane::standing(&self.mirror)), (FLOOR, Pane::FLOOR)];
        let first_pane = |ray: &Ray| {
            let hits = panes.iter().filter_map(|(which, pane)| Some((pane.hit(ray)?, *which, pane.normal)));
            hits.min_by(|a, b| a.0.total_cmp(&b.0))
        };
        let color = |mut ray: Ray| {
            for &wanted in self.mirror_path.mirrors {
                let (distance, _, normal) = first_pane(&ray).filter(|hit| hit.1 == wanted)?;
                ray = optics::bounce(&ray, distance, normal);
            }
            optics::first_color(balls, &ray, first_pane(&ray).map_or(f32::MAX, |hit| hit.0))
        };
        optics::trace(&self.camera, SIZE, |ray| color(ray).unwrap_or_default())
    }
}

/// The worst marker of all setups. `break_mirrors` is what breaks the mirrors.
fn marker_error(lab: &Lab, setups: &[Setup], break_mirrors: impl Fn(&mut StencilMirrors)) -> Measurement {
    let mut worst = 0.0_f32;
    let mut pictures = Vec::new();
    let mut truths = Vec::new();
    for setup in setups {
        let mut mirrors = mirrors::build(lab.gpu, &setup.mirror);
        if lab.broken {
            break_mirrors(&mut mirrors);
        }
        let measured = setup.rendered(lab, &mirrors, &markers());
        let truth = setup.traced(&markers());
        worst = markers().iter().map(|ball| optics::marker_error(&measured, &truth, ball.color)).fold(worst, f32::max);
        pictures.push(measured);
        truths.push(truth);
    }
    Measurement::new(worst).with_pictures(side_by_side(&pictures), side_by_side(&truths))
}

fn misplace(mirrors: &mut StencilMirrors) {
    mirrors.mirrors.iter_mut().for_each(|mirror| mirror.plane.offset += 0.05);
}

pub fn floor(lab: &Lab) -> Result<Measurement> {
    let from = |eye| Setup {
        mirror: MirrorParams::default(),
        camera: Camera::new(eye, vec3(0.0, -0.6, 0.0), 30.0),
        mirror_path: IN_FLOOR,
    };
    Ok(marker_error(lab, &[from(vec3(2.0, 1.0, 4.0)), from(vec3(-3.0, 2.5, -1.5))], misplace))
}

/// From the front, from the back, and hung overhead.
pub fn standing(lab: &Lab) -> Result<Measurement> {
    let setup = |mirror: MirrorParams, eye| {
        let image = Pane::standing(&mirror).image_of(vec3(0.0, 0.7, 0.0));
        Setup { mirror, camera: Camera::new(eye, image, 24.0), mirror_path: IN_MIRROR }
    };
    let setups = [
        setup(posed(vec3(1.0, 1.5, -2.0), -23.0, 5.0), vec3(0.5, 1.2, 3.0)),
        setup(posed(vec3(-0.5, 1.5, 2.0), -20.0, -12.0), vec3(-1.0, 1.5, -3.0)),
        setup(posed(vec3(0.0, 2.6, -1.0), 15.0, 50.0), vec3(1.5, 1.0, 4.0)),
    ];
    Ok(marker_error(lab, &setups, misplace))
}

pub fn nested(lab: &Lab) -> Result<Measurement> {
    let setup = |eye, mirror_path| Setup {
        mirror: posed(vec3(0.0, 1.5, -2.5), 10.0, 0.0),
        camera: Camera::new(eye, vec3(-0.8, -0.7, -5.0), 20.0),
        mirror_path,
    };
    let setups = [setup(vec3(1.0, 4.5, 2.0), IN_MIRROR_THEN_FLOOR), setup(vec3(1.0, 0.3, 3.0), IN_FLOOR_THEN_MIRROR)];
    Ok(marker_error(lab, &setups, misplace))
}

/// The mirror stands between a red ball and the camera. It must show the green ball in front, and none of the red.
pub fn clip_plane(lab: &Lab) -> Result<Measurement> {
    let mirror = MirrorParams { clip_plane: !lab.broken, ..posed(vec3(0.0, 1.5, 0.0), 0.0, 0.0) };
    let ball = |center, color| Ball { center, radius: 0.4, color };
    let balls = [ball(vec3(-0.6, 1.3, -0.8), MARKER_COLORS[0]), ball(vec3(0.7, 1.5, 0.8), MARKER_COLORS[1])];
    let camera = Camera::new(vec3(1.0, 1.6, 6.0), vec3(0.0, 1.4, 0.0), 30.0);
    let setup = Setup { mirror, camera, mirror_path: IN_MIRROR };
    let measured = setup.rendered(lab, &mirrors::build(lab.gpu, &setup.mirror), &balls);
    let truth = setup.traced(&balls);
    ensure!(optics::marker_error(&measured, &truth, MARKER_COLORS[1]) < 1.0, "the ball in front is not reflected");
    let red = |picture: &Grid<Vec3>| picture.cells.iter().filter(|cell| cell.x > 0.5).count() as f64;
    Ok(Measurement::new((red(&measured) - red(&truth)).abs()).with_pictures(measured, truth))
}

/// Switching the standing mirror on may change only the pixels whose rays meet it, directly or off the floor.
pub fn leak(lab: &Lab) -> Result<Measurement> {
    let camera = Camera::new(vec3(-3.6, 1.7, 6.6), vec3(1.3, 0.6, -1.4), 34.0);
    let mut rig = lab.rig::<Car>()?;
    let mut picture = |reflects: bool| -> Result<Grid<Vec3>> {
        rig.set(|params| {
            params.cover = false;
            params.light.cube_size = 64;
            params.light.shadows = false;
            // Screen-space occlusion and the lens both read the mirror's image from beyond its edge.
            params.lens.enabled = false;
            params.body.occlusion = false;
            params.mirror.standing = reflects;
            params.mirror.stencil = !lab.broken;
        })?;
        Ok(rig.draw(Some(camera), SIZE).map(|texel| texel.xyz()))
    };
    let changed = Grid::zip(&picture(true)?, &picture(false)?, |on, off| mask((on - off).amax() > 1e-3));
    // A centimetre is a third of a pixel there.
    let pane = Pane::standing(&MirrorParams::default()).grown(0.01);
    let outline = optics::trace(&camera, SIZE, |ray| {
        let off_floor = Pane::FLOOR.hit(&ray).map(|distance| optics::bounce(&ray, distance, Vec3::y()));
        mask([Some(ray), off_floor].into_iter().flatten().any(|ray| pane.hit(&ray).is_some()))
    });
    let count =
        |inside: f32| changed.cells.iter().zip(&outline.cells).filter(|(c, o)| c.x > 0.0 && o.x == inside).count();
    ensure!(count(1.0) > 1000, "the mirror shows nothing");
    Ok(Measurement::new(count(0.0) as f64).with_pictures(changed, outline))
}

/// The car in each mirror, against a camera that really stands at the reflected eye, with its picture turned over.
pub fn paint(lab: &Lab) -> Result<Measurement> {
    let mut rig = lab.rig::<Car>()?;
    rig.set(|params| {
        params.cover = false;
        params.light.cube_size = 128;
        params.light.shadow_size = 512;
        let large = MirrorParams { width: 8.0, height: 4.0, ..posed(vec3(0.0, 1.0, -2.5), 0.0, 0.0) };
        params.mirror = MirrorParams { floor_fade: 0.0, reflected_eye: !lab.broken, ..large };
    })?;
    rig.draw(None, SIZE);
    let Car { params, world, environment, shadows, .. } = &*rig.scene();
    let lamps = Lamps::new(Cue::parked(1.0), &world.vehicle.hull.bounds);
    let lighting = Lighting { params, shadows: &shadows.maps, environment, lamps };
    let draw = |pass: &Pass, mirror_path: MirrorPath| {
        let quality = ViewQuality { detail: Detail::Medium, shadow_taps: 1, ..ViewQuality::new(params, mirror_path) };
        [false, true].into_iter().for_each(|transparent| world.vehicle.draw(pass, quality, &lighting, transparent));
    };
    let (mut pictures, mut truths) = (Vec::new(), Vec::new());
    for (pass_name, pane, eye) in [
        (IN_FLOOR.pass_name, Pane::FLOOR, vec3(4.0, 1.0, 5.5)),
        (IN_MIRROR.pass_name, Pane::standing(&params.mirror), vec3(-3.0, 1.8, 1.5)),
    ] {
        let target = optics::canvas(lab.gpu, SIZE);
        let car = vec3(0.0, 0.5, 0.0);
        let view = Camera::new(eye, pane.image_of(car), 26.0).view(SIZE, 0.1, 80.0);
        world.mirrors.draw(lab.gpu, &target, &view, &SinglePath { mirrors: &world.mirrors, pass_name, draw: &draw });
        pictures.push(optics::read(&target));
        let behind = Camera::new(pane.image_of(eye), car, 26.0);
        let direct = optics::render(lab.gpu, &behind, SIZE, |pass| draw(pass, MirrorPath::default()));
        let (width, height) = (direct.width, direct.height);
        let turned =
            |x: usize, y: usize| if pass_name == IN_FLOOR.pass_name { [x, height - 1 - y] } else { [width - 1 - x, y] };
        truths.push(Grid::from_fn(width, height, |x, y| direct[turned(x, y)]));
    }
    let measured = side_by_side(&pictures);
    let truth = side_by_side(&truths);
    Ok(Measurement::new(optics::percent_off(&measured, &truth)).with_pictures(measured, truth))
}
