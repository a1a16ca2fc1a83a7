//! The panel for a loaded model: its up axis and its front, and which materials are paint and brake light.

use crate::geometry::model::Role;
use crate::scenes::car::content::loaded_model::NO_MATERIALS;
use crate::scenes::car::params::{Front, ModelParams, Up};
use crate::scenes::car::world::loaded_model::LoadedModel;

const LIST_HEIGHT: f32 = 180.0;

pub fn model(ui: &mut egui::Ui, loaded_model: Option<&LoadedModel>, params: &mut ModelParams) {
    let Some(LoadedModel { model, roles, .. }) = loaded_model else {
        ui.weak(
            "Drop a glTF, GLB, OBJ, STL or PLY file on the window, or choose one under Model, to show your own car.",
        );
        return;
    };
    let size = model.size;
    ui.label(format!(
        "{} triangles, {:.2} × {:.2} × {:.2} in its own units",
        model.triangle_count, size.x, size.y, size.z
    ));
    ui.horizontal_wrapped(|ui| {
        ui.label("Up axis");
        for &up in Up::ALL {
            ui.selectable_value(&mut params.up, up, up.name());
        }
    });
    ui.horizontal_wrapped(|ui| {
        ui.label("Front");
        for &front in Front::ALL {
            ui.selectable_value(&mut params.front, front, front.name());
        }
    });

    let mut chosen = roles.clone();
    let row_height = ui.spacing().interact_size.y;
    // Only the rows in sight are laid out: a model may have thousands of materials.
    egui::ScrollArea::vertical().max_height(LIST_HEIGHT).show_rows(ui, row_height, roles.len(), |ui, rows| {
        for index in rows {
            ui.horizontal(|ui| {
                for (role, label) in [(Role::Paint, "paint"), (Role::BrakeLight, "brake")] {
                    if ui.selectable_label(roles[index] == role, label).clicked() {
                        chosen[index] = if roles[index] == role { Role::Other } else { role };
                    }
                }
                ui.add(egui::Label::new(&model.parts[index].material.name).truncate());
            });
        }
    });
    if chosen != *roles {
        let list = |role: Role| {
            let parts = model.parts.iter().zip(&chosen).filter(|(_, chosen)| **chosen == role);
            let names: Vec<&str> = parts.map(|(part, _)| part.material.name.as_str()).collect();
            if names.is_empty() { NO_MATERIALS.to_owned() } else { names.join(",") }
        };
        params.paint = list(Role::Paint);
        params.brake_lights = list(Role::BrakeLight);
    }

    ui.horizontal(|ui| {
        if ui.button("Guess again").clicked() {
            params.paint = String::new();
            params.brake_lights = String::new();
        }
        if ui.button("Back to the coupé").clicked() {
            *params = ModelParams::default();
        }
    });
}
