//! The view from outside: the viewer stays where it is, and the camera looks at the views that its frame uses.
//!
//! The scene is drawn twice. The first frame is the viewer's, a [`Survey`]. The second is shown, with a diagram on it.

mod figures;
mod mirrors;
#[cfg(test)]
mod tests;
mod vantage;

use std::rc::Rc;

use self::figures::Figures;
pub use self::figures::Label;
use super::Stage;
use crate::framework::post::{History, Rendered};
use crate::framework::{Audience, CameraMode, Frame, Player, StageParams, Survey};
use crate::geometry::camera::Camera;
use crate::geometry::math::{DVec3, smoothstep};
use crate::gl::{Gpu, PassSpec, Target};
use crate::params::{Params, Side, Value, camera_text};

const OUTSIDE: &str = "view.outside";
const FROZEN: &str = "view.frozen";
/// How long the camera takes to fly out from the viewer.
const FLIGHT_S: f32 = 1.4;
/// A camera that sees no figure, and is this many reaches from the subject, is told the way back.
const LOST: f32 = 4.0;

#[derive(Default)]
pub struct Outside {
    /// Of the last frame, for each side of the comparing divider.
    labels: [Vec<Label>; 2],
    visit: Option<Visit>,
    /// Whether the left side of the divider has chosen the camera for the frame in hand.
    is_led: bool,
    /// How the camera was held before the key froze the viewer.
    mode_before: Option<CameraMode>,
}

/// One stay outside.
struct Visit {
    scene: &'static str,
    began_s: f64,
    drawn_s: f64,
    /// The automatic camera, which follows the best vantage point without jumping.
    vantage: Camera,
    camera: Camera,
    /// 0 at the viewer, and 1 once the camera has arrived.
    progress: f32,
    is_moving: bool,
}

impl Outside {
    /// Turns `frame` into the one from outside, if the settings ask for that. The left side comes first.
    pub fn prepare(&mut self, player: &mut Player, frame: &mut Frame, history: &mut History, side: Side, now_s: f64) {
        let is_led = std::mem::take(&mut self.is_led);
        if player.settings().get(OUTSIDE) != Some(&Value::Bool(true)) {
            history.survey = None;
            if side == Side::Right && !is_led {
                *self = Self::default();
            }
            return;
        }
        let known = history.survey.take().filter(|survey| survey.is_current(player));
        let survey = known.unwrap_or_else(|| Rc::new(Survey::take(frame.gpu, player)));
        if !is_led {
            self.move_camera(player, &survey, now_s);
        }
        self.is_led = side == Side::Left;
        let Some(visit) = &self.visit else { return };
        frame.look_from_outside(visit.camera, survey.clone(), visit.progress);
        history.survey = Some(survey);
    }

    /// Draws the diagram over `area` of the output, which is x, y, width and height in pixels.
    pub fn draw(
        &mut self,
        gpu: &Gpu,
        output: &Target,
        rendered: &Rendered,
        side: Side,
        area: [i32; 4],
        brightness: f32,
    ) {
        self.labels[side as usize].clear();
        let (Some(survey), Some(visit)) = (&rendered.survey, &self.visit) else { return };
        // The diagram keeps the viewer's coordinates.
        let view = rendered.viewpoint.view.unjittered().moved((rendered.viewpoint.origin - survey.origin).cast());
        let Figures { diagram, marks, subject, reach_m, .. } = Figures::of(survey, view.eye);
        let opacity = brightness * smoothstep(0.0, 0.3, visit.progress);
        let spec = PassSpec::new("outside", output).view(&view).scissor(area);
        diagram.draw(gpu, spec, rendered.image.target.depth(), opacity);

        let width = output.size()[0] as f32;
        let is_in_area = |label: &Label| (area[0]..area[0] + area[2]).contains(&((label.anchor.x * width) as i32));
        let opacity = brightness * smoothstep(0.7, 1.0, visit.progress);
        let mut labels = Vec::from_iter(marks.iter().filter_map(|mark| mark.label(&view, opacity)));
        let sees_subject = view.frustum().sees_sphere(subject, reach_m) && (subject - view.eye).norm() < LOST * reach_m;
        if labels.is_empty() && !sees_subject {
            labels.push(Label::way_back(opacity));
        }
        self.labels[side as usize].extend(labels.into_iter().filter(is_in_area));
    }

    pub fn is_moving(&self) -> bool {
        self.visit.as_ref().is_some_and(|visit| visit.is_moving)
    }

    /// The camera of the last frame, if that was from outside.
    pub fn camera(&self) -> Option<Camera> {
        self.visit.as_ref().map(|visit| visit.camera)
    }

    /// The middle of what there is to see.
    pub fn center(&self) -> Option<DVec3> {
        self.visit.as_ref().map(|visit| visit.vantage.target)
    }

    fn move_camera(&mut self, player: &Player, survey: &Survey, now_s: f64) {
        let best = player.directed(Some(vantage::best(survey, player.size)));
        let is_live = player.audience == Audience::Person;
        let last = self.visit.take().filter(|visit| visit.scene == player.def.name);
        // A file's still picture must not depend on the frames before it.
        let followed = last.as_ref().filter(|last| is_live || now_s > last.drawn_s);
        let vantage = followed.map_or(best, |last| vantage::follow(last.vantage, best, now_s - last.drawn_s));
        let began_s = last.map_or(now_s, |last| last.began_s);
        let flies = is_live && player.camera_mode != CameraMode::Free;
        let progress = if flies { smoothstep(0.0, FLIGHT_S, (now_s - began_s) as f32) } else { 1.0 };
        let goal = if player.camera_mode == CameraMode::Track { vantage } else { player.camera() };
        self.visit = Some(Visit {
            scene: player.def.name,
            began_s,
            drawn_s: now_s,
            vantage,
            camera: if progress < 1.0 { vantage::between(survey.camera, goal, progress) } else { goal },
            progress,
            is_moving: progress < 1.0 || vantage != best,
        });
    }
}

impl Stage {
    pub fn is_outside(&self) -> bool {
        self.overrides().get(OUTSIDE) == Some(&Value::Bool(true))
    }

    /// The names of what the last frame showed from outside.
    pub fn labels(&self) -> impl Iterator<Item = Label> {
        let comparison = self.shown_comparison();
        let is_shown = move |side: &Side| self.player.is_some() && (*side == Side::Right || comparison.is_some());
        Side::BOTH.into_iter().filter(is_shown).flat_map(move |side| {
            let shift = comparison.map_or(0.0, |comparison| comparison.shift(side));
            self.outside.labels[side as usize].iter().cloned().map(move |mut label| {
                label.figures.iter_mut().flatten().chain([&mut label.anchor]).for_each(|place| place.x += shift);
                label
            })
        })
    }

    /// Freezes the viewer where the camera is and flies out, or comes back to it.
    pub fn toggle_outside(&mut self) {
        let was_outside = self.is_outside();
        let mut overrides = self.overrides().clone();
        let Some(player) = &mut self.player else { return };
        if was_outside {
            let frozen = StageParams::from_settings(player.settings()).frozen;
            let mode = self.outside.mode_before.take().unwrap_or(CameraMode::Placed);
            player.place_camera(frozen.filter(|_| mode != CameraMode::Track));
            if frozen.is_some() {
                player.camera_mode = mode;
            }
            overrides.retain(|key, _| ![OUTSIDE, FROZEN].contains(key));
        } else {
            overrides.extend([(OUTSIDE, Value::Bool(true)), (FROZEN, Value::Text(camera_text(&player.camera())))]);
            self.outside = Outside { mode_before: Some(player.camera_mode), ..Outside::default() };
            player.place_camera(None);
        }
        self.edit(overrides);
        self.say(if was_outside { "View: the viewer's" } else { "View: from outside; the middle button orbits" });
    }
}
