//! The frozen viewer's frame, drawn unseen to learn which views it uses and what each of them shows.

use std::f32::consts::FRAC_PI_2;

use super::script::Overview;
use super::stage_params::FigureChoice;
use super::{CameraMode, Player, StageParams, post};
use crate::geometry::camera::Camera;
use crate::geometry::math::{DVec3, Vec3};
use crate::geometry::view::View;
use crate::gl::{Gpu, Landmark, Texture};
use crate::params::{Params, Settings};
use crate::render::footprint::Footprints;
use crate::render::thumbnail::{self, Content};

/// A viewer high above the ground looks further than the scene's own reach.
const REACH_PER_HEIGHT: f32 = 2.5;
/// The cutaway goes this share of the way to the viewer, and never so far that it could meet a scene's far plane.
const CUTAWAY_SHARE: f32 = 0.9;
const MAX_CUTAWAY_REACHES: f32 = 4.0;

/// A landmark, with the name of its buffer or pass.
pub struct Sighting {
    pub name: String,
    pub landmark: Landmark,
    /// A small copy of its texture, if it has a flat one.
    pub picture: Option<Texture>,
}

pub struct Survey {
    pub camera: Camera,
    /// The viewer's main view. Its coordinates and those of all landmarks count from `origin`.
    pub view: View,
    pub origin: DVec3,
    pub overview: Overview,
    pub picture: Texture,
    pub sightings: Vec<Sighting>,
    /// `None` if the frame showed a stand-in.
    made_from: Option<Inputs>,
}

/// The settings, the time, the window's size and the share of the render scale.
type Inputs = (Settings, f64, [u32; 2], f32);

fn inputs(player: &Player) -> Inputs {
    (player.settings().clone(), player.time(), player.size, player.scale_share)
}

impl Survey {
    /// The frame has the size of the one that is shown, so a scene decides as it would for the viewer itself.
    pub fn take(gpu: &Gpu, player: &mut Player) -> Self {
        let params = StageParams::from_settings(player.settings());
        let mut frame = player.frame(gpu, player.size);
        frame.camera = player.directed(params.frozen);
        frame.camera_mode = if params.frozen.is_some() { CameraMode::Placed } else { CameraMode::Track };
        frame.is_surveyed = true;
        let ((view, origin, is_complete, image), landmarks) = gpu.with_landmarks(|| {
            let drawn = player.scene.draw(&frame);
            (drawn.view, drawn.origin, drawn.is_complete, post::compose(&frame, drawn))
        });

        let graded = post::tone_map(gpu, image.target.color(), image.glow.as_ref(), &image.grade, &params);
        let sight = |(name, landmark): (String, Landmark)| {
            let content = match &landmark {
                Landmark::Light(view) => Some(Content::Depth(view)),
                // A mirror in the stencil buffer has no texture, though its pass may share a name with one.
                Landmark::Mirror(mirror) if mirror.outline.is_none() => Some(Content::Light(image.grade.exposure)),
                _ => None,
            };
            let texture = gpu.active_texture(&name).filter(|texture| texture.shape().extent()[2] == 1);
            let copy = |(texture, content)| thumbnail::render(gpu, &format!("outside-{name}"), &texture, content);
            Sighting { picture: texture.zip(content).map(copy), name, landmark }
        };
        let overview = player.def.script.outside;
        Self {
            overview: Overview { reach_m: overview.reach_m.max(REACH_PER_HEIGHT * view.eye.y.abs()), ..overview },
            camera: frame.camera,
            view,
            origin,
            picture: thumbnail::render(gpu, "outside", &graded, Content::Display),
            sightings: chosen(landmarks, params.figures).into_iter().map(sight).collect(),
            made_from: is_complete.then(|| inputs(player)),
        }
    }

    /// Whether another would be the same, as it is while the scene is paused.
    pub fn is_current(&self, player: &Player) -> bool {
        self.made_from == Some(inputs(player))
    }

    /// The middle of what the viewer looks at.
    pub fn subject(&self) -> Vec3 {
        let reach_m = self.overview.reach_m;
        self.view.eye + self.camera.forward() * self.camera.focus_distance().min(0.7 * reach_m).max(0.45 * reach_m)
    }

    /// Those of the viewer and the lights, about `origin`.
    pub fn footprints(&self, origin: DVec3) -> Footprints {
        let lights = self.sightings.iter().filter_map(|sighting| match &sighting.landmark {
            Landmark::Light(view) => Some(view),
            _ => None,
        });
        Footprints {
            views: [&self.view].into_iter().chain(lights).map(|view| self.about(origin, view)).collect(),
            subject: self.subject() + (self.origin - origin).cast(),
            reach_m: self.overview.reach_m,
        }
    }

    /// The near plane that opens a room to `camera`. It stops short of the viewer and its subject, and of the floor.
    pub fn cutaway_m(&self, camera: &Camera) -> f32 {
        let depth_m = |point: Vec3| (self.origin + point.cast() - camera.eye).cast::<f32>().dot(&camera.forward());
        let half_angle = 0.5 * camera.fov_deg.to_radians();
        let lowest_ray_dip = (half_angle - camera.yaw_and_pitch()[1] as f32).min(FRAC_PI_2).sin().max(1e-3);
        let floor_m = camera.eye.y as f32 / lowest_ray_dip * half_angle.cos();
        let limit_m = (CUTAWAY_SHARE * depth_m(self.view.eye).min(depth_m(self.subject()))).min(0.98 * floor_m);
        if self.overview.cutaway { limit_m.clamp(0.0, MAX_CUTAWAY_REACHES * self.overview.reach_m) } else { 0.0 }
    }

    /// One of its views, in coordinates that count from another origin.
    pub fn about(&self, origin: DVec3, view: &View) -> View {
        view.moved((self.origin - origin).cast())
    }
}

/// The landmarks of the chosen kind. Two maps or two passes may share a view, which then counts once.
fn chosen(landmarks: Vec<(String, Landmark)>, choice: FigureChoice) -> Vec<(String, Landmark)> {
    let matrix = |landmark: &Landmark| match landmark {
        Landmark::Light(view) | Landmark::IncidentalLight(view) => Some(view.clip_from_world()),
        Landmark::Mirror(mirror) => Some(mirror.reflected.view_from_world),
        Landmark::CubeMap(_) => None,
    };
    let mut kept: Vec<(String, Landmark)> = Vec::new();
    for (name, landmark) in landmarks {
        let landmark = match (choice, landmark) {
            (FigureChoice::Lights, Landmark::Light(view) | Landmark::IncidentalLight(view)) => Landmark::Light(view),
            (FigureChoice::All, landmark)
            | (FigureChoice::Mirrors, landmark @ Landmark::Mirror(_))
            | (FigureChoice::CubeMaps, landmark @ Landmark::CubeMap(_)) => landmark,
            _ => continue,
        };
        if matrix(&landmark).is_none() || kept.iter().all(|(_, other)| matrix(other) != matrix(&landmark)) {
            kept.push((name, landmark));
        }
    }
    // Alone, a light hides nothing.
    if let [(_, landmark)] = &mut kept[..]
        && let Landmark::IncidentalLight(view) = *landmark
    {
        *landmark = Landmark::Light(view);
    }
    kept
}
