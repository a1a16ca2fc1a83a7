//! The frozen viewer's frame, drawn unseen to learn which views it uses and what each of them shows.

use super::{CameraMode, Player, StageParams, post};
use crate::geometry::camera::Camera;
use crate::geometry::math::DVec3;
use crate::geometry::view::View;
use crate::gl::{Gpu, Landmark, Texture};
use crate::params::{Params, Settings};
use crate::render::thumbnail::{self, Content};

/// The reach ends a little behind the camera's target. A target may be anywhere on the line of sight, so the reach is
/// kept between what the free camera covers in these times, which is the scene's own scale.
const REACH_PER_FOCUS: f32 = 1.3;
const REACH_S: [f32; 2] = [2.5, 8.0];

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
    /// About how far off the things are that the viewer looks at.
    pub reach_m: f32,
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
    /// `label` keeps the pictures of two surveys apart.
    pub fn take(gpu: &Gpu, player: &mut Player, label: &str) -> Self {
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
                Landmark::Mirror(_) | Landmark::CubeMap(_) => None,
            };
            let texture = gpu.active_texture(&name).filter(|texture| texture.shape().extent()[2] == 1);
            let copy = |(texture, content)| thumbnail::render(gpu, &format!("{label}-{name}"), &texture, content);
            Sighting { picture: texture.zip(content).map(copy), name, landmark }
        };
        let mut sightings: Vec<Sighting> = landmarks.into_iter().map(sight).collect();
        // Two maps may share one view.
        sightings.dedup_by(|a, b| match (&a.landmark, &b.landmark) {
            (Landmark::Light(a), Landmark::Light(b)) => a.clip_from_world() == b.clip_from_world(),
            _ => false,
        });
        let [least_m, most_m] = REACH_S.map(|seconds| seconds * player.def.script.fly_speed_m_s as f32);
        Self {
            reach_m: (REACH_PER_FOCUS * frame.camera.focus_distance()).min(most_m).max(least_m),
            camera: frame.camera,
            view,
            origin,
            picture: thumbnail::render(gpu, label, &graded, Content::Display),
            sightings,
            made_from: is_complete.then(|| inputs(player)),
        }
    }

    /// Whether another would be the same, as it is while the scene is paused.
    pub fn is_current(&self, player: &Player) -> bool {
        self.made_from == Some(inputs(player))
    }

    /// The viewer's view and each light's, about `origin`.
    pub fn footprints(&self, origin: DVec3) -> Vec<View> {
        let lights = self.sightings.iter().filter_map(|sighting| match &sighting.landmark {
            Landmark::Light(view) => Some(view),
            _ => None,
        });
        [&self.view].into_iter().chain(lights).map(|view| self.about(origin, view)).collect()
    }

    /// One of its views, in coordinates that count from another origin.
    pub fn about(&self, origin: DVec3, view: &View) -> View {
        view.moved((self.origin - origin).cast())
    }
}
