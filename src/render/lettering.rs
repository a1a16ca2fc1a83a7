//! The type that scenes set: the panels' font and colours, so that all words on screen are one design.

use egui::text::LayoutJob;
use egui::{Color32, FontId, TextFormat};

pub const IVORY: Color32 = Color32::from_rgb(240, 235, 226);
pub const TEXT: Color32 = Color32::from_rgb(205, 206, 210);
pub const GOLD: Color32 = Color32::from_rgb(236, 188, 112);

#[derive(Clone, Copy, Debug)]
pub struct Type {
    /// The height of a line, in whatever unit the layout counts in.
    pub size: f32,
    /// Extra space between letters, as a share of the size.
    pub tracking: f32,
    pub color: Color32,
}

impl Type {
    pub const fn plain(size: f32, color: Color32) -> Self {
        Self { size, tracking: 0.0, color }
    }

    /// One line, at `scale` points to a unit. Whole sizes keep the font's atlas small while a window is resized.
    pub fn line(self, text: &str, scale: f32) -> LayoutJob {
        let size = (self.size * scale).round().max(2.0);
        let format = TextFormat::simple(FontId::proportional(size), self.color);
        LayoutJob::simple_format(text.to_owned(), TextFormat { extra_letter_spacing: self.tracking * size, ..format })
    }
}

/// 12345 as "12,345".
pub fn grouped(count: u64) -> String {
    if count < 1000 { count.to_string() } else { format!("{},{:03}", grouped(count / 1000), count % 1000) }
}

#[cfg(test)]
mod tests {
    #[test]
    fn thousands_are_grouped() {
        assert_eq!([0, 999, 1000, 30_204_068].map(super::grouped), ["0", "999", "1,000", "30,204,068"]);
    }
}
