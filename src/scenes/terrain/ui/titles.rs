//! The closing text. It is painted at the window's own size, so it is sharp however small the land is drawn, and it
//! weaves and flickers with the film.

use anyhow::Result;
use egui::{Align2, Painter, Pos2, Rect, Shape, Stroke, Ui, Vec2, vec2};
use serde::Deserialize;

use crate::framework::{CameraMode, Frame};
use crate::geometry::math::smoothstep;
use crate::platform::resources;
use crate::render::film::{FLICKER, FilmFrame};
use crate::render::lettering::{GOLD, IVORY, Type, shade};
use crate::scenes::terrain::params::PostParams;

/// Cards are laid out on this, and scaled to fit the picture.
const CARD: Vec2 = vec2(1920.0, 1080.0);
const FADE_S: f32 = 0.5;
const TITLE_TRACKING: f32 = 0.2;
const SUBTITLE: Type = Type { size: 46.0, tracking: 0.06, color: IVORY };
const HEADING: Type = Type { size: 34.0, tracking: 0.16, color: GOLD };
const ROW: Type = Type::plain(44.0, IVORY);
const ROW_PITCH: f32 = 88.0;
/// Headings end and rows begin this far from the middle of the card.
const COLUMNS: [f32; 2] = [-440.0, -396.0];

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Titles {
    cards: Vec<Card>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Card {
    seconds: [f32; 2],
    /// The share of the land's light that is held back behind the card.
    dimming: f32,
    title: String,
    title_size: f32,
    /// The middle of the title, from the top.
    title_at: f32,
    #[serde(default)]
    subtitle: String,
    /// A heading and its line.
    #[serde(default)]
    rows: Vec<[String; 2]>,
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
    /// A viewer who has left the flight gets neither the text nor the film.
    pub fn of(frame: &Frame, params: &PostParams) -> Self {
        let on_track = frame.camera_mode == CameraMode::Track;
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

    /// The dimming of two cards in a row overlaps, so the picture does not flash between them.
    pub fn dimming(&self, time: TitleTime) -> f32 {
        let Some(track_time) = time.track_time else { return 0.0 };
        self.cards.iter().map(|card| card.dimming * card.shown(track_time, FADE_S)).fold(0.0, f32::max)
    }

    pub fn paint(&self, ui: &Ui, time: TitleTime) {
        let Some(track_time) = time.track_time else { return };
        let picture = ui.ctx().content_rect();
        let (slip, brightness) = time.gate_weave();
        let center = ui.max_rect().center() + slip * picture.size();
        let scale = (ui.max_rect().size() / CARD).min_elem();
        for card in self.cards.iter().filter(|card| card.shown(track_time, 0.0) > 0.0) {
            let mut painter = ui.painter().clone().with_clip_rect(picture);
            painter.multiply_opacity(card.shown(track_time, 0.0) * brightness);
            card.paint(&Canvas { painter, center, scale });
        }
    }
}

impl Card {
    /// Fades in and out, `margin_s` before and after its time.
    fn shown(&self, track_time: f32, margin_s: f32) -> f32 {
        let (from, to) = (self.seconds[0] - margin_s, self.seconds[1] + margin_s);
        smoothstep(from, from + FADE_S, track_time) * smoothstep(to, to - FADE_S, track_time)
    }

    fn paint(&self, canvas: &Canvas) {
        let rule_at = self.title_at + 0.5 * self.title_size + 26.0;
        // Behind a table the picture is dim enough, and so large a shade would be slow without a GPU.
        if self.rows.is_empty() {
            canvas.shade(self.title_at - 150.0, rule_at + 210.0);
        }
        let title = Type { size: self.title_size, tracking: TITLE_TRACKING, color: IVORY };
        let width = canvas.line(&self.title, title, canvas.at(0.0, self.title_at), Align2::CENTER_CENTER);
        canvas.rule(rule_at, 0.5 * width);
        canvas.line(&self.subtitle, SUBTITLE, canvas.at(0.0, rule_at + 62.0), Align2::CENTER_CENTER);
        for (row, [heading, line]) in (1..).zip(&self.rows) {
            let y = rule_at + ROW_PITCH * row as f32;
            canvas.line(heading, HEADING, canvas.at(COLUMNS[0], y + 3.0), Align2::RIGHT_CENTER);
            canvas.line(line, ROW, canvas.at(COLUMNS[1], y), Align2::LEFT_CENTER);
        }
    }
}

/// A card on the picture.
struct Canvas {
    painter: Painter,
    center: Pos2,
    scale: f32,
}

impl Canvas {
    /// `x` counts from the card's middle, and `y` from its top.
    fn at(&self, x: f32, y: f32) -> Pos2 {
        self.center + vec2(x, y - 0.5 * CARD.y) * self.scale
    }

    /// Returns the width on the card.
    fn line(&self, text: &str, style: Type, at: Pos2, anchor: Align2) -> f32 {
        let galley = self.painter.layout_job(style.line(text, self.scale));
        let place = anchor.anchor_size(at, galley.size());
        self.painter.galley(place.min, galley, style.color);
        place.width() / self.scale.max(1e-3)
    }

    /// With a diamond in its middle.
    fn rule(&self, y: f32, half_width: f32) {
        const DIAMOND: f32 = 9.0;
        for side in [-1.0, 1.0] {
            let ends = [3.0 * DIAMOND, half_width].map(|x| self.at(side * x, y));
            self.painter.line_segment(ends, Stroke::new(2.2 * self.scale, GOLD));
        }
        let corners = [(-DIAMOND, 0.0), (0.0, -DIAMOND), (DIAMOND, 0.0), (0.0, DIAMOND)];
        let corners = corners.map(|(x, down)| self.at(x, y + down));
        self.painter.add(Shape::convex_polygon(corners.to_vec(), GOLD, Stroke::NONE));
    }

    /// A soft dark patch, so that type can be read on snow and on bright water.
    fn shade(&self, top: f32, bottom: f32) {
        const DARKEST: f32 = 0.59;
        let area = Rect::from_two_pos(self.at(-0.36 * CARD.x, top), self.at(0.36 * CARD.x, bottom));
        let fall = |share: f32| smoothstep(0.5, 0.15, (share - 0.5).abs());
        shade(&self.painter, area, |place| DARKEST * fall(place.x) * fall(place.y));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_dimming_never_lifts_between_two_cards() {
        let titles = Titles::read().expect("the cards are well formed");
        let (first, last) = (&titles.cards[0], &titles.cards[titles.cards.len() - 1]);
        let dimming = |seconds| titles.dimming(TitleTime { track_time: Some(seconds), ..TitleTime::default() });
        assert_eq!(dimming(first.seconds[0] - 1.0), 0.0);
        let moments = (0..).map(|step| first.seconds[0] + 0.05 * step as f32).take_while(|&s| s < last.seconds[1]);
        assert!(moments.map(dimming).all(|share| share > 0.5));
    }
}
