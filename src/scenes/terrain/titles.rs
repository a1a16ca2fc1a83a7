//! The closing text: cards that are lettered at load and drawn into the picture, so that the old film covers them.

use std::sync::Arc;

use anyhow::Result;
use egui::epaint::text::{FontDefinitions, Fonts, LayoutJob, TextFormat, TextOptions};
use egui::{Color32, FontId};
use serde::Deserialize;

use crate::geometry::grid::Grid;
use crate::geometry::math::smoothstep;
use crate::gl::{Blend, Filter, Format, Gpu, Material, PassSpec, Sampling, Target, Texture};

const CARD: Material = Material::screen("terrain/titles.frag").with_blend(Blend::Premultiplied);
/// A card is laid out on this many texels, which cover a 16:9 picture.
const CARD_SIZE: [usize; 2] = [1920, 1080];
const FADE_S: f32 = 0.5;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Script {
    cards: Vec<CardText>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct CardText {
    seconds: [f32; 2],
    /// How much the picture darkens behind the card.
    veil: f32,
    title: String,
    title_size: f32,
    /// The middle of the title, in texels from the top.
    title_at: f32,
    /// A heading and its line.
    rows: Vec<[String; 2]>,
}

pub struct Card<T> {
    seconds: [f32; 2],
    veil: f32,
    ink: T,
}

struct Press {
    fonts: Fonts,
    ink: Grid<u8>,
}

impl Press {
    /// Sets a line with its middle at height `y`. `anchor` is the share of its width that lies left of `x`.
    /// Returns the width.
    fn line(&mut self, text: &str, size: f32, tracking: f32, [x, y]: [f32; 2], anchor: f32) -> f32 {
        let format = TextFormat::simple(FontId::proportional(size), Color32::WHITE);
        let job =
            LayoutJob::single_section(text.to_owned(), TextFormat { extra_letter_spacing: tracking * size, ..format });
        let galley = self.fonts.layout_uncached(1.0, Arc::new(job));
        let atlas = self.fonts.image();
        // The font is light, and grain would eat it. Printing each glyph several times over makes it bolder.
        let weight = 1 + (size / 48.0).round() as usize;
        for glyph in galley.rows.iter().flat_map(|row| &row.glyphs) {
            let corner =
                glyph.pos + glyph.uv_rect.offset + egui::vec2(x - anchor * galley.size().x, y - 0.5 * galley.size().y);
            let [from, to] = [glyph.uv_rect.min, glyph.uv_rect.max].map(|texel| texel.map(usize::from));
            for (u, v) in (from[1]..to[1]).flat_map(|v| (from[0]..to[0]).map(move |u| (u, v))) {
                let at = [corner.x.round() as usize + u - from[0], corner.y.round() as usize + v - from[1]];
                self.stamp(at, [weight; 2], atlas[(u, v)].a());
            }
        }
        galley.size().x
    }

    /// `y` counts from the top.
    fn stamp(&mut self, [x, y]: [usize; 2], [width, height]: [usize; 2], coverage: u8) {
        for row in y..(y + height).min(CARD_SIZE[1]) {
            for column in x..(x + width).min(CARD_SIZE[0]) {
                let texel = &mut self.ink[[column, CARD_SIZE[1] - 1 - row]];
                *texel = coverage.max(*texel);
            }
        }
    }

    /// A rule with a diamond in its middle.
    fn ornament(&mut self, y: usize, half_width: usize) {
        const DIAMOND: usize = 11;
        let middle = CARD_SIZE[0] / 2;
        for start in [middle - half_width, middle + 3 * DIAMOND] {
            self.stamp([start, y - 1], [half_width - 3 * DIAMOND, 3], 255);
        }
        for reach in 0..=DIAMOND {
            self.stamp([middle - reach, y + reach - DIAMOND], [2 * reach + 1, 2 * (DIAMOND - reach) + 1], 255);
        }
    }

    fn card(&mut self, text: &CardText) -> Card<Grid<u8>> {
        const ROW_SIZE: f32 = 46.0;
        const ROW_PITCH: f32 = 84.0;
        const GUTTER_X: f32 = 560.0;
        let middle = 0.5 * CARD_SIZE[0] as f32;
        let width = self.line(&text.title, text.title_size, 0.2, [middle, text.title_at], 0.5);
        let rule = text.title_at + 0.5 * text.title_size + 26.0;
        self.ornament(rule as usize, (0.5 * width) as usize);
        for (row, [heading, line]) in (1..).zip(&text.rows) {
            let y = rule + ROW_PITCH * row as f32;
            if text.rows.iter().all(|[heading, _]| heading.is_empty()) {
                self.line(line, ROW_SIZE, 0.06, [middle, y - 20.0], 0.5);
            } else {
                self.line(heading, 0.85 * ROW_SIZE, 0.16, [GUTTER_X - 24.0, y], 1.0);
                self.line(line, ROW_SIZE, 0.01, [GUTTER_X + 24.0, y], 0.0);
            }
        }
        let ink = std::mem::replace(&mut self.ink, Grid::filled(CARD_SIZE[0], CARD_SIZE[1], 0));
        Card { seconds: text.seconds, veil: text.veil, ink }
    }
}

pub fn letter_cards() -> Result<Vec<Card<Grid<u8>>>> {
    let script: Script = toml::from_str(include_str!("../../../assets/terrain/titles.toml"))?;
    let fonts = Fonts::new(TextOptions::default(), FontDefinitions::default());
    let mut press = Press { fonts, ink: Grid::filled(CARD_SIZE[0], CARD_SIZE[1], 0) };
    Ok(script.cards.iter().map(|text| press.card(text)).collect())
}

pub struct Titles(Vec<Card<Texture>>);

impl Titles {
    pub fn new(gpu: &Gpu, cards: &[Card<Grid<u8>>]) -> Self {
        let upload = |card: &Card<Grid<u8>>| {
            let ink =
                Texture::from_grid(gpu, "title-card", &card.ink, Format::R8, Sampling::clamped(Filter::Trilinear));
            Card { seconds: card.seconds, veil: card.veil, ink }
        };
        Self(cards.iter().map(upload).collect())
    }

    pub fn draw(&self, gpu: &Gpu, picture: &Target, track_time: f32) {
        let shown = |card: &Card<Texture>, margin_s: f32| {
            let (from, to) = (card.seconds[0] - margin_s, card.seconds[1] + margin_s);
            smoothstep(from, from + FADE_S, track_time) * smoothstep(to, to - FADE_S, track_time)
        };
        // The veils of two cards in a row overlap, so the picture does not flash between them.
        let veil = self.0.iter().map(|card| card.veil * shown(card, FADE_S)).fold(0.0, f32::max);
        let card = self.0.iter().find(|card| track_time < card.seconds[1]).or(self.0.last());
        if let Some(card) = card.filter(|_| veil > 0.0) {
            gpu.pass(PassSpec::new("titles", picture), |pass| {
                pass.bind(&CARD, &[])
                    .set("u_ink", &card.ink)
                    .set("u_opacity", shown(card, 0.0))
                    .set("u_veil", veil)
                    .fill();
            });
        }
    }
}
