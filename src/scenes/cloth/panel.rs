//! The solver's part of the panel, and the legend of the diagram views.

use egui::Color32;
use egui_plot::{Legend, Line, Plot, PlotPoints};

use super::params::Display;
use super::show::Show;
use super::sprites::{SPRING_KINDS, kinds_shown};
use crate::geometry::math::{Vec3, vec3};
use crate::physics::cloth::Energy;

/// The stops of `strain_color` in `shaders/cloth/silk.frag`.
const STRAIN_KEY: [(&str, Vec3); 4] = [
    ("squeezed 20%", vec3(0.02, 0.2, 0.9)),
    ("at rest", vec3(0.08, 0.08, 0.08)),
    ("stretched 1%", vec3(1.0, 0.45, 0.03)),
    ("stretched 2%", vec3(1.0, 0.03, 0.02)),
];

pub fn solver(ui: &mut egui::Ui, show: &Show) {
    let (step_ms, limit_ms) = (show.report.substep_s * 1e3, show.cloth.weave().stable_step_s() * 1e3);
    ui.label(format!("{} substeps of {step_ms:.2} ms; RK4's limit is {limit_ms:.2} ms", show.report.substeps));
    let warning = ui.visuals().warn_fg_color;
    if show.is_over_budget() {
        ui.colored_label(warning, format!("Over the substep budget: time runs at {:.0}%", 100.0 * show.time_rate()));
    }
    if show.is_wrecked() {
        ui.colored_label(warning, "The integrator exploded");
    }
    let curve = |name: &str, color: Vec3, part: fn(&Energy) -> f32| {
        let points: PlotPoints = show.energies.iter().map(|(t, energy)| [*t, part(energy)].map(f64::from)).collect();
        Line::new(name, points).color(on_screen(color))
    };
    ui.label("Energy in joules, over simulated seconds");
    Plot::new("cloth energy")
        .height(130.0)
        .legend(Legend::default().position(egui_plot::Corner::LeftTop).background_alpha(0.4))
        .include_y(0.0)
        .allow_drag(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .show(ui, |plot| {
            plot.line(curve("total", Vec3::repeat(0.9), Energy::total));
            plot.line(curve("kinetic", SPRING_KINDS[0].1, |energy| energy.kinetic));
            plot.line(curve("springs", SPRING_KINDS[1].1, |energy| energy.elastic));
        });
}

pub fn legend(ui: &mut egui::Ui, display: Display) {
    let entries = if display == Display::Strain { &STRAIN_KEY[..] } else { &SPRING_KINDS[kinds_shown(display)] };
    let screen = ui.max_rect();
    let size = screen.height() / 36.0;
    for (row, (name, color)) in entries.iter().enumerate() {
        let at = screen.left_top() + egui::vec2(2.0 * size, 1.5 * size * (row as f32 + 4.0));
        ui.painter().circle_filled(at, 0.3 * size, on_screen(*color));
        let font = egui::FontId::proportional(size.max(1.0));
        ui.painter().text(at + egui::vec2(0.8 * size, 0.0), egui::Align2::LEFT_CENTER, name, font, Color32::LIGHT_GRAY);
    }
}

fn on_screen(linear: Vec3) -> Color32 {
    egui::Rgba::from_rgb(linear.x, linear.y, linear.z).into()
}
