//! The solver's part of the panel, and the legend of the diagram views.

use egui::Color32;
use egui_plot::{Legend, Line, Plot, PlotPoints};

use super::params::Display;
use super::sim::Simulation;
use super::world::sprites::{SPRING_KINDS, kinds_shown};
use crate::geometry::math::Vec3;
use crate::gl::shared_constants;
use crate::physics::cloth::Energy;

shared_constants! { "cloth/constants.glsl" =>
    FULL_SQUEEZE: f32, FULL_STRETCH: f32,
    SQUEEZED_COLOR: Vec3, REST_COLOR: Vec3, HALF_STRETCHED_COLOR: Vec3, STRETCHED_COLOR: Vec3,
}

pub fn panel(ui: &mut egui::Ui, sim: &Simulation) {
    let step_ms = sim.report.substep_s * 1e3;
    let limit_ms = sim.cloth.spring_model().stable_step_s() * 1e3;
    ui.label(format!("{} substeps of {step_ms:.2} ms; RK4's limit is {limit_ms:.2} ms", sim.report.substeps));
    let warning = ui.visuals().warn_fg_color;
    if sim.is_over_budget() {
        ui.colored_label(warning, format!("Over the substep budget: time runs at {:.0}%", 100.0 * sim.time_rate()));
    }
    if sim.has_exploded() {
        ui.colored_label(warning, "The integrator exploded");
    }
    let curve = |name: &str, color: Vec3, part: fn(&Energy) -> f32| {
        let points: PlotPoints = sim.energies.iter().map(|(t, energy)| [*t, part(energy)].map(f64::from)).collect();
        Line::new(name, points).color(to_egui(color))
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
    let screen = ui.max_rect();
    let size = (ui.ctx().content_rect().height() / 36.0).min(screen.size().min_elem() / 14.0);
    for (row, (name, color)) in legend_entries(display).iter().enumerate() {
        let at = screen.left_top() + egui::vec2(2.0 * size, 1.5 * size * (row as f32 + 4.0));
        ui.painter().circle_filled(at, 0.3 * size, to_egui(*color));
        let font = egui::FontId::proportional(size.max(1.0));
        ui.painter().text(at + egui::vec2(0.8 * size, 0.0), egui::Align2::LEFT_CENTER, name, font, Color32::LIGHT_GRAY);
    }
}

fn legend_entries(display: Display) -> Vec<(String, Vec3)> {
    if display != Display::Strain {
        return SPRING_KINDS[kinds_shown(display)].iter().map(|&(name, color)| (name.to_owned(), color)).collect();
    }
    vec![
        (format!("squeezed {:.0}%", 100.0 * FULL_SQUEEZE), SQUEEZED_COLOR),
        ("at rest".to_owned(), REST_COLOR),
        (format!("stretched {:.0}%", 50.0 * FULL_STRETCH), HALF_STRETCHED_COLOR),
        (format!("stretched {:.0}%", 100.0 * FULL_STRETCH), STRETCHED_COLOR),
    ]
}

fn to_egui(linear: Vec3) -> Color32 {
    egui::Rgba::from_rgb(linear.x, linear.y, linear.z).into()
}
