//! One design for panels, title cards and messages: smoked glass, ivory type and a gold accent.

use egui::{
    Color32, Context, CornerRadius, FontId, Frame, Margin, Rect, Shadow, Shape, Stroke, TextStyle, Theme, vec2,
};

pub use crate::render::lettering::{GOLD, IVORY};

pub const GLASS: Color32 = Color32::from_rgba_premultiplied(12, 14, 19, 247);
/// A projector washes greys out, and the font is thin, so even faint type is light.
pub const TEXT: Color32 = Color32::from_rgb(228, 229, 232);
pub const FAINT: Color32 = Color32::from_rgb(184, 189, 200);
pub const DEEP_GOLD: Color32 = Color32::from_rgb(122, 90, 42);
pub const ALARM: Color32 = Color32::from_rgb(255, 146, 122);
pub const WELL: Color32 = Color32::from_rgb(38, 42, 52);
pub const HAIRLINE: Color32 = Color32::from_rgb(46, 50, 61);

pub fn glass() -> Frame {
    Frame::new().fill(GLASS).stroke(Stroke::new(1.0, HAIRLINE)).corner_radius(10).inner_margin(Margin::symmetric(12, 9))
}

/// The same glass, for words that are painted outright.
pub fn plate(rect: Rect) -> Shape {
    egui::epaint::RectShape::new(rect, 10, GLASS, (1.0, HAIRLINE), egui::StrokeKind::Inside).into()
}

/// For a letter that the built-in fonts lack. The system's fonts are listed only once there is such a letter.
#[cfg(not(target_arch = "wasm32"))]
fn system_font(request: &egui::epaint::text::FallbackRequest) -> Option<egui::epaint::text::FontInsert> {
    use egui::FontProvider;
    use egui_system_font_provider::SystemFontProvider;
    static FONTS: std::sync::LazyLock<SystemFontProvider> = std::sync::LazyLock::new(SystemFontProvider::new);
    FONTS.font_for(request)
}

pub fn apply(context: &Context) {
    #[cfg(not(target_arch = "wasm32"))]
    context.add_font_provider(std::sync::Arc::new(system_font));
    context.set_theme(Theme::Dark);
    context.options_mut(|options| options.zoom_with_keyboard = false);
    context.style_mut_of(Theme::Dark, |style| {
        style.text_styles = [
            (TextStyle::Small, FontId::proportional(13.5)),
            (TextStyle::Body, FontId::proportional(15.5)),
            (TextStyle::Button, FontId::proportional(15.5)),
            (TextStyle::Heading, FontId::proportional(21.0)),
            (TextStyle::Monospace, FontId::monospace(13.0)),
        ]
        .into();
        // A picture of the panels must not depend on how long they have been open.
        style.animation_time = 0.0;
        style.interaction.selectable_labels = false;
        style.spacing.item_spacing = vec2(6.0, 5.0);
        style.spacing.button_padding = vec2(7.0, 2.5);
        style.spacing.interact_size.y = 23.0;
        // It limits the height of a list that drops down.
        style.spacing.default_area_size.y = 800.0;
        style.spacing.slider_rail_height = 3.0;
        style.spacing.indent = 12.0;
        style.spacing.tooltip_width = 320.0;

        let visuals = &mut style.visuals;
        visuals.window_fill = Color32::from_rgb(18, 20, 27);
        visuals.window_stroke = Stroke::new(1.0, HAIRLINE);
        visuals.window_corner_radius = CornerRadius::same(10);
        (visuals.window_shadow, visuals.popup_shadow) = (Shadow::NONE, Shadow::NONE);
        visuals.extreme_bg_color = Color32::from_rgb(7, 8, 12);
        visuals.selection.bg_fill = DEEP_GOLD;
        visuals.selection.stroke = Stroke::new(1.0, IVORY);
        visuals.hyperlink_color = GOLD;
        visuals.slider_trailing_fill = true;
        visuals.handle_shape = egui::style::HandleShape::Rect { aspect_ratio: 0.45 };
        visuals.indent_has_left_vline = false;
        let widgets = &mut visuals.widgets;
        widgets.noninteractive.bg_stroke = Stroke::new(1.0, HAIRLINE);
        widgets.noninteractive.fg_stroke.color = TEXT;
        for (widget, fill, ink) in [
            (&mut widgets.inactive, WELL, TEXT),
            (&mut widgets.hovered, Color32::from_rgb(58, 63, 77), IVORY),
            (&mut widgets.open, Color32::from_rgb(58, 63, 77), IVORY),
            (&mut widgets.active, DEEP_GOLD, IVORY),
        ] {
            (widget.bg_fill, widget.weak_bg_fill, widget.fg_stroke.color) = (fill, fill, ink);
            (widget.corner_radius, widget.bg_stroke, widget.expansion) = (CornerRadius::same(5), Stroke::NONE, 0.0);
        }
    });
}

#[cfg(all(test, target_os = "linux"))]
#[test]
fn a_letter_that_the_built_in_fonts_lack_comes_from_the_system() {
    let has_glyph = |context: &Context, letter: char| {
        let mut found = false;
        let look = |ui: &mut egui::Ui| found = ui.fonts_mut(|fonts| fonts.has_glyph(&FontId::default(), letter));
        context.run_ui(Default::default(), look).drop_without_applying_deltas();
        found
    };
    let themed = Context::default();
    apply(&themed);
    for letter in ['\u{5D0}', '\u{627}', '\u{8ECA}', '\u{D55C}'] {
        let listed = std::process::Command::new("fc-list").arg(format!(":charset={:x}", u32::from(letter))).output();
        if listed.is_ok_and(|fonts| !fonts.stdout.is_empty()) {
            assert!(has_glyph(&themed, letter) && !has_glyph(&Context::default(), letter), "{letter}");
        } else {
            eprintln!("skipped: the system has no font for {letter}");
        }
    }
}
