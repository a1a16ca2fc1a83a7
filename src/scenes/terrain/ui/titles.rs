//! The closing text. It is painted at the window's own size, so it is sharp however small the land is drawn, and it
//! weaves and flickers with the film.

use anyhow::Result;
use egui::{Align2, Painter, Pos2, Shape, Stroke, Ui, Vec2, vec2};
use serde::Deserialize;

use crate::framework::{CameraMode, Frame};
use crate::geometry::math::smoothstep;
use crate::platform::resources;
use crate::render::film::{FLICKER, FilmFrame};
use crate::render::lettering::{GOLD, IVORY, Type};
use crate::scenes::terrain::params::TerrainParams;

/// Cards are laid out on this, and scaled to fit the picture.
const CARD: Vec2 = vec2(1920.0, 1080.0);
const FADE_S: f32 = 0.8;
const TITLE_TRACKING: f32 = 0.2;
const SUBTITLE: Type = Type { size: 30.0, tracking: 0.12, color: IVORY };

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Titles {
    cards: Vec<Card>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Card {
    seconds: [f32; 2],
    title: String,
    title_size: f32,
    /// The middle of the title, from the card's upper left corner.
    at: [f32; 2],
    #[serde(default)]
    subtitle: String,
}

/// The moment that a frame's text is for.
#[derive(Clone, Copy, Default)]
pub struct TitleTime {
    /// `None` if the text is hidden.
    track_time: Option<f32>,
    /// The scene's own time, which numbers the film's frames.
    time: f32,
    /// How much of the old film there is, 0 to 1.
    pub film: f32,
}

impl TitleTime {
    /// The low flight, and a viewer who has left the track, get neither the text nor the film.
    pub fn of(frame: &Frame, TerrainParams { flight, post: params, .. }: &TerrainParams) -> Self {
        let on_track = frame.camera_mode == CameraMode::Track && !flight.enabled;
        Self {
            track_time: (params.titles && on_track).then_some(frame.track_time),
            time: frame.time,
            film: if params.old_film && on_track { frame.channel("film") } else { 0.0 },
        }
    }

    /// How far this frame of the film has slipped in the gate, in shares of the picture, and how bright it is.
    fn gate_weave(self) -> (Vec2, f32) {
        let FilmFrame { slip, glare, .. } = FilmFrame::at(self.time);
        // Type cannot be more than opaque, so it flickers below that.
        (self.film * vec2(slip.x, -slip.y), 1.0 + self.film * (glare - FLICKER))
    }
}

impl Titles {
    pub fn read() -> Result<Self> {
        resources::toml("assets/terrain/titles.toml")
    }

    pub fn paint(&self, ui: &Ui, time: TitleTime) {
        let Some(track_time) = time.track_time else { return };
        let picture = ui.ctx().content_rect();
        let (slip, brightness) = time.gate_weave();
        // A folded panel covers only its corner, and then the cards keep the picture's middle.
        let beside = ui.ctx().layer_id_at(ui.max_rect().right_center() + vec2(30.0, 0.0));
        let is_beside_panel = beside.is_some_and(|layer| layer != ui.layer_id());
        let room = if is_beside_panel { ui.max_rect() } else { ui.max_rect().with_max_x(picture.right()) };
        let center = room.center() + slip * picture.size();
        let scale = (room.size() / CARD).min_elem();
        for card in self.cards.iter().filter(|card| card.shown(track_time) > 0.0) {
            let mut painter = ui.painter().clone().with_clip_rect(picture);
            painter.multiply_opacity(card.shown(track_time) * brightness);
            let anchor = center + (Vec2::from(card.at) - 0.5 * CARD) * scale;
            card.paint(&Canvas { painter, anchor, scale });
        }
    }
}

impl Card {
    /// Fades in and out.
    fn shown(&self, track_time: f32) -> f32 {
        let [from, to] = self.seconds;
        smoothstep(from, from + FADE_S, track_time) * smoothstep(to, to - FADE_S, track_time)
    }

    fn paint(&self, canvas: &Canvas) {
        let rule_at = 0.5 * self.title_size + 18.0;
        let title = Type { size: self.title_size, tracking: TITLE_TRACKING, color: IVORY };
        let width = canvas.line(&self.title, title, 0.0);
        canvas.rule(rule_at, 0.5 * width);
        canvas.line(&self.subtitle, SUBTITLE, rule_at + 42.0);
    }
}

/// A card on the picture.
struct Canvas {
    painter: Painter,
    /// The middle of the title.
    anchor: Pos2,
    scale: f32,
}

impl Canvas {
    /// To the right and down from the anchor.
    fn at(&self, x: f32, y: f32) -> Pos2 {
        self.anchor + vec2(x, y) * self.scale
    }

    /// Returns the width on the card.
    fn line(&self, text: &str, style: Type, y: f32) -> f32 {
        let galley = self.painter.layout_job(style.line(text, self.scale));
        let place = Align2::CENTER_CENTER.anchor_size(self.at(0.0, y), galley.size());
        self.painter.galley(place.min, galley, style.color);
        place.width() / self.scale.max(1e-3)
    }

    /// With a diamond in its middle.
    fn rule(&self, y: f32, half_width: f32) {
        const DIAMOND: f32 = 6.0;
        for side in [-1.0, 1.0] {
            let ends = [3.0 * DIAMOND, half_width].map(|x| self.at(side * x, y));
            self.painter.line_segment(ends, Stroke::new(1.6 * self.scale, GOLD));
        }
        let corners = [(-DIAMOND, 0.0), (0.0, -DIAMOND), (DIAMOND, 0.0), (0.0, DIAMOND)];
        let corners = corners.map(|(x, down)| self.at(x, y + down));
        self.painter.add(Shape::convex_polygon(corners.to_vec(), GOLD, Stroke::NONE));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_card_shows_at_a_time() {
        let cards = Titles::read().expect("the cards are well formed").cards;
        let showing = |tenths: u32| cards.iter().filter(|card| card.shown(0.1 * tenths as f32) > 0.0).count();
        assert_eq!((0..600).map(showing).max(), Some(1));
    }
}
