//! The gallery's keys, and the buffers, techniques, checks and timed kernels of its three demos.

use super::{Gallery, collision, flood, museum, still_life};
use crate::framework::{Key, KeyDef, KeyEffect, SceneDef};

pub fn define() -> anyhow::Result<SceneDef> {
    Ok(SceneDef {
        simulated: vec![
            "collision.bodies",
            "collision.broad_phase",
            "collision.coherence",
            "collision.bucket_size",
            "collision.gravity",
            "flood.enabled",
            "flood.balls",
            "flood.slope",
            "flood.restitution",
        ],
        keys: keys(),
        buffers: [museum::buffers(), still_life::buffers()].concat(),
        techniques: [museum::techniques(), collision::techniques(), flood::techniques(), still_life::techniques()]
            .concat(),
        checks: [museum::checks(), collision::checks(), flood::checks(), still_life::checks()].concat(),
        kernels: || museum::kernels().into_iter().chain(collision::kernels()).collect(),
        ..SceneDef::of::<Gallery>("gallery")?
    })
}

fn keys() -> Vec<KeyDef> {
    let toggle = |key, action, parameter| KeyDef::new(key, action, KeyEffect::Toggle(parameter));
    vec![
        toggle(Key::V, "x-ray", "xray.enabled"),
        toggle(Key::G, "the flood of gold", "flood.enabled"),
        toggle(Key::F, "freeze the viewer", "xray.freeze"),
        toggle(Key::Digit0, "all culling and LOD", "gallery.culling"),
        toggle(Key::Digit1, "frustum culling", "cull.frustum"),
        toggle(Key::Digit2, "potentially visible set", "cull.pvs"),
        toggle(Key::Digit3, "portal culling", "cull.portals"),
        toggle(Key::Digit4, "occlusion horizon", "cull.horizon"),
        toggle(Key::Digit5, "hierarchical Z-buffer", "cull.hi_z"),
        toggle(Key::Digit6, "detail culling", "cull.detail"),
        toggle(Key::Digit7, "back-face culling", "cull.back_faces"),
        toggle(Key::H, "next hierarchy", "cull.structure"),
        toggle(Key::B, "next broad phase", "collision.broad_phase"),
        toggle(Key::N, "show the broad phase's structure", "collision.structure"),
        toggle(Key::L, "colour by level of detail", "lod.show"),
        toggle(Key::T, "next LOD transition", "lod.transition"),
    ]
}
