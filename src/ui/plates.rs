//! Words on glass over the picture: a caption, messages, a buffer's label. They shrink to fit what is free.

use std::sync::Arc;

use egui::text::LayoutJob;
use egui::{Align, Align2, Galley, Id, Rect, Sense, Ui, Vec2, WidgetInfo, vec2};

use super::space::{self, Space};
use super::theme::{self, IVORY};

/// The shares of their size at which words are tried, in turn.
const SCALES: [f32; 4] = [1.0, 0.88, 0.76, 0.62];
/// Then each paragraph is cut to this many rows.
const CUTS: [usize; 4] = [8, 4, 2, 1];
const SMALLEST_TYPE: f32 = 11.0;
const PARAGRAPH_GAP: f32 = 3.0;
const PLATE_GAP: f32 = 5.0;

/// The paragraphs of one plate.
pub type Plate = Vec<LayoutJob>;

/// Where a stack of plates would like to be.
#[derive(Clone, Copy)]
pub struct Spot {
    pub name: &'static str,
    pub align: Align2,
    /// A narrower room would make its lines too short to read.
    pub min_width: f32,
    pub max_size: Vec2,
    pub padding: Vec2,
}

struct LaidOut {
    paragraphs: Vec<Arc<Galley>>,
    padding: Vec2,
}

impl LaidOut {
    fn size(&self) -> Vec2 {
        let add =
            |size: Vec2, text: &Arc<Galley>| vec2(size.x.max(text.size().x), size.y + PARAGRAPH_GAP + text.size().y);
        self.paragraphs.iter().fold(vec2(0.0, -PARAGRAPH_GAP), add) + 2.0 * self.padding
    }
}

impl Spot {
    /// Shows as many of the last plates as fit whole, or else the start of the last one.
    pub fn show(self, ui: &Ui, space: &mut Space, plates: &[Plate]) {
        let Some(last) = plates.len().checked_sub(1) else { return };
        let whole = (0..=last).flat_map(|first| SCALES.map(|scale| (first, scale, usize::MAX)));
        let cut = CUTS.map(|rows| (last, SCALES[SCALES.len() - 1], rows));
        // A panel gives up its lower end, where it only has to scroll sooner.
        let choices = [(&space.unwanted(), self.align), (&*space, Align2([self.align.x(), Align::Max]))];
        let found = whole.chain(cut).find_map(|(first, scale, rows)| {
            let fit = |room: Vec2| self.lay_out(ui, &plates[first..], room, scale, rows);
            choices.iter().find_map(|(space, align)| space.find(*align, fit))
        });
        if let Some((rect, plates)) = found {
            space.take(rect);
            self.paint(ui, rect, &plates);
        }
    }

    fn lay_out(&self, ui: &Ui, plates: &[Plate], room: Vec2, scale: f32, rows: usize) -> Option<(Vec2, Vec<LaidOut>)> {
        if room.x < self.min_width * scale {
            return None;
        }
        let padding = (self.padding * scale).round();
        let paragraph = |job: &LayoutJob| {
            let mut job = job.clone();
            job.wrap.max_width = (room.x.min(self.max_size.x) - 2.0 * padding.x).floor() - 1.0;
            job.wrap.max_rows = rows;
            for font in job.sections.iter_mut().map(|section| &mut section.format.font_id) {
                font.size = (font.size * scale).round().max(SMALLEST_TYPE);
            }
            ui.painter().layout_job(job)
        };
        let plates: Vec<LaidOut> =
            plates.iter().map(|plate| LaidOut { paragraphs: plate.iter().map(paragraph).collect(), padding }).collect();
        let add = |size: Vec2, plate: Vec2| vec2(size.x.max(plate.x), size.y + PLATE_GAP + plate.y);
        let size = plates.iter().map(LaidOut::size).fold(vec2(0.0, -PLATE_GAP), add);
        (size.y <= self.max_size.y).then_some((size, plates))
    }

    fn paint(&self, ui: &Ui, mut stack: Rect, plates: &[LaidOut]) {
        let id = Id::unique(self.name);
        let painter = space::painter(ui.ctx(), self.name);
        for (index, plate) in plates.iter().enumerate() {
            let rect = Align2([self.align.x(), Align::Min]).align_size_within_rect(plate.size(), stack);
            stack.min.y = rect.bottom() + PLATE_GAP;
            painter.add(theme::plate(rect));
            let mut corner = rect.min + plate.padding;
            for (paragraph, text) in plate.paragraphs.iter().enumerate() {
                painter.galley(corner, text.clone(), IVORY);
                ui.interact(Rect::from_min_size(corner, text.size()), id.with((index, paragraph)), Sense::hover())
                    .widget_info(|| WidgetInfo::labeled(egui::Role::Label, true, text.text()));
                corner.y += text.size().y + PARAGRAPH_GAP;
            }
        }
    }
}

pub fn paragraph(text: impl Into<String>, size: f32, color: egui::Color32) -> LayoutJob {
    LayoutJob::simple(text.into(), egui::FontId::proportional(size), color, f32::INFINITY)
}
