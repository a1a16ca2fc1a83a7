//! The size of the panels: what the presenter has picked, as far as the window allows. The pick is remembered.

use std::path::PathBuf;

use anyhow::Result;
use egui::gui_zoom::kb_shortcuts::{ZOOM_IN, ZOOM_IN_SECONDARY, ZOOM_OUT, ZOOM_RESET};
use egui::{Context, Ui, Vec2};

use super::widgets::note;
use crate::platform::files;
use crate::platform::text::decode;
use crate::stage::Stage;

pub const ZOOMS: [f32; 6] = [0.75, 1.0, 1.25, 1.5, 2.0, 3.0];
/// The side, in points, of the smallest window that has room for the card, the bar and a caption.
const MIN_SIDE: f32 = 360.0;
/// The tallest window, in points, in which the panels are still easy to read at their plain size.
const FULL_HEIGHT: f32 = 1080.0;
/// Each zoom needs its own glyphs, so a window that is being resized goes by steps.
const STEPS_PER_UNIT: f32 = 20.0;
const MAX_FILE_BYTES: u64 = 4096;

#[derive(Default)]
pub struct Zoom {
    /// `None` suits the window.
    pub picked: Option<f32>,
    /// Where the pick is kept. A picture for a file must not depend on it.
    file: Option<PathBuf>,
    /// In points at a zoom of 1.
    window: Vec2,
}

impl Zoom {
    /// A file that cannot be understood counts as no pick.
    pub fn kept_in(file: PathBuf) -> Self {
        let read = || {
            let table: toml::Table =
                toml::from_str(&decode(&files::read_ordinary(&file, MAX_FILE_BYTES).ok()?)).ok()?;
            let zoom = table.get("zoom")?;
            zoom.as_float().or(zoom.as_integer().map(|whole| whole as f64))
        };
        let picked = read().map(|zoom| zoom as f32).filter(|zoom| (ZOOMS[0]..=ZOOMS[ZOOMS.len() - 1]).contains(zoom));
        Self { picked, file: Some(file), window: Vec2::ZERO }
    }

    /// The new zoom holds from the next frame.
    pub fn apply(&mut self, context: &Context) {
        let window = context.content_rect().size() * context.zoom_factor();
        // Less is the rounding of another zoom, and following that could flicker.
        if (window - self.window).length() > 0.9 {
            self.window = window;
        }
        context.set_zoom_factor(self.wanted().min(self.limit()));
    }

    /// Ctrl with plus, minus or zero.
    pub fn follow_keys(&mut self, context: &Context, stage: &mut Stage) {
        let pressed = |shortcut| context.input_mut(|input| input.consume_shortcut(shortcut));
        let now = context.zoom_factor();
        if pressed(&ZOOM_RESET) {
            self.pick(None, stage);
        } else if pressed(&ZOOM_IN) || pressed(&ZOOM_IN_SECONDARY) {
            self.pick(ZOOMS.into_iter().find(|zoom| *zoom > now).or(self.picked), stage);
        } else if pressed(&ZOOM_OUT) {
            self.pick(ZOOMS.into_iter().rfind(|zoom| *zoom < now).or(self.picked), stage);
        }
    }

    pub fn show(&mut self, ui: &mut Ui, stage: &mut Stage) {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 1.0;
            ui.spacing_mut().button_padding.x = 5.0;
            for zoom in [None].into_iter().chain(ZOOMS.map(Some)) {
                let label = zoom.map_or("auto".to_owned(), |zoom| format!("{zoom}×"));
                if ui.selectable_label(self.picked == zoom, label).clicked() {
                    self.pick(zoom, stage);
                }
            }
        });
        if self.limit() < self.wanted() {
            note(ui, format!("This window has room for {}×.", self.limit()));
        }
    }

    /// Unasked, the panels grow by halves in a very tall window, such as a 4K projector's.
    fn wanted(&self) -> f32 {
        self.picked.unwrap_or(1.0 + 0.5 * (2.0 * self.window.y / FULL_HEIGHT - 1.9).max(0.0).floor())
    }

    fn limit(&self) -> f32 {
        (STEPS_PER_UNIT * self.window.min_elem() / MIN_SIDE + 0.01).floor().max(2.0) / STEPS_PER_UNIT
    }

    fn pick(&mut self, zoom: Option<f32>, stage: &mut Stage) {
        self.picked = zoom;
        if let Err(error) = self.keep() {
            stage.warn(format!("the size of the panels cannot be remembered: {error:#}"));
        }
    }

    fn keep(&self) -> Result<()> {
        match (&self.file, self.picked) {
            (Some(file), Some(zoom)) => files::write_atomically(file, format!("zoom = {zoom:?}\n").as_bytes()),
            (Some(file), None) => files::remove(file),
            (None, _) => Ok(()),
        }
    }
}
