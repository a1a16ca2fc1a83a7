//! The Frame tab.

use egui_kittest::kittest::Queryable;

use super::{click, panels};
use crate::framework::Key;

#[test]
fn a_pixel_leads_to_its_draw_and_the_draw_to_its_textures_and_its_shader() {
    let mut panels = panels();
    click(&mut panels, "Frame");
    assert!(panels.state().paused);
    click(&mut panels, "Next draw");
    panels.get_by_label("shadow: depth");
    panels.get_by_label("writes no colour");
    click(&mut panels, "Finish");

    panels.state_mut().tap(Key::Click);
    panels.run_steps(3);
    panels.get_by_label_contains("lessons/sky.frag: fails depth");
    panels.get_all_by_label_contains("lessons/cube.frag: 0.").next().unwrap().click();
    panels.run_steps(3);
    panels.get_by_label("passes if z <= stored; writes");
    click(&mut panels, "Textures");
    assert!(panels.query_all_by_label("shadow").count() > 0);
    click(&mut panels, "Uniforms");
    panels.get_by_label("u_clip_from_world");
    click(&mut panels, "Mesh");
    click(&mut panels, "lessons/cube.frag");
    assert!(panels.get_by_label("Shader text").value().unwrap().contains("void main"));
    assert!(panels.state().is_debugged());

    click(&mut panels, "Tune");
    assert!(panels.state().debugger.is_none() && !panels.state().paused);
}
