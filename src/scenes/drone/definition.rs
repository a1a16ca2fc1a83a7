//! What is known of the scene before it loads: its keys, buffers, techniques and bake.

use std::path::Path;

use anyhow::Result;

use super::video::{cartoon, clip};
use super::{Playroom, checks, lighting};
use crate::files::write_atomically;
use crate::scene::{BufferDef, Effect, Key, KeyDef, KeyEffect, SceneDef, Show, Technique};

const KEYS: [KeyDef; 15] = [
    KeyDef::new(Key::W, "fly forwards", KeyEffect::Scene),
    KeyDef::new(Key::S, "fly backwards", KeyEffect::Scene),
    KeyDef::new(Key::A, "turn left", KeyEffect::Scene),
    KeyDef::new(Key::D, "turn right", KeyEffect::Scene),
    KeyDef::new(Key::Up, "climb", KeyEffect::Scene),
    KeyDef::new(Key::Down, "sink", KeyEffect::Scene),
    KeyDef::new(Key::Left, "slide left", KeyEffect::Scene),
    KeyDef::new(Key::Right, "slide right", KeyEffect::Scene),
    KeyDef::new(Key::Space, "shoot", KeyEffect::Scene),
    KeyDef::new(Key::F, "shoot", KeyEffect::Scene),
    KeyDef::new(Key::Click, "shoot where the mouse points", KeyEffect::Scene),
    KeyDef::new(Key::R, "start a new game", KeyEffect::Scene),
    KeyDef::new(Key::F4, "back-face culling", KeyEffect::Toggle("culling.back_faces")),
    KeyDef::new(Key::F6, "frame time", KeyEffect::Toggle("hud.frame_time")),
    KeyDef::new(Key::F8, "frustum culling", KeyEffect::Toggle("culling.frustum")),
];

const BUFFERS: [BufferDef; 11] = [
    BufferDef::new("light-map", Show::Light(1.0), "The baked light of every chart, as dimmed and added up."),
    BufferDef::new("sun-mask", Show::Range(0.0, 1.0), "How much of the sun each place sees, at three times the size."),
    BufferDef::new("shadow-map", Show::Depth, "What moves, as the sun sees it."),
    BufferDef::new("room-shadow", Show::Depth, "The room, as the sun sees it through the window."),
    BufferDef::new("reflections", Show::Light(1.0), "The cube map of the room that glossy things mirror."),
    BufferDef::new("video", Show::Light(1.0), "The television's present frame."),
    BufferDef::new("marble", Show::Light(1.0), "The marble picture, as its shader drew it."),
    BufferDef::new("garden", Show::Light(1.0), "The painting outside the window."),
    BufferDef::new("cells", Show::Range(0.0, 1.0), "Noise for caustics (red), smoke (green) and the beam (blue)."),
    BufferDef::new("sunbeam", Show::Light(4.0), "The light that the air scatters."),
    BufferDef::new("bloom", Show::Light(4.0), "The glow, with the sunbeam added."),
];

/// A technique with its name, its switch, its preset, its checks, and its files under this scene's two folders.
macro_rules! technique {
    ($name:literal, $toggle:literal, $preset:literal, $checks:expr, $source:literal $(, $shader:literal)?) => {
        Technique {
            name: $name,
            toggle: $toggle,
            preset: $preset,
            checks: $checks,
            source: concat!("src/", $source),
            shader: concat!($("shaders/drone/", $shader)?),
            ..Technique::SWITCH
        }
    };
}

fn techniques() -> Vec<Technique> {
    let seen = [
        technique!(
            "light map",
            "lightmap.enabled",
            "wide",
            &["drone.form_factor"],
            "trace/lightmap/mod.rs",
            "surface.frag"
        ),
        technique!(
            "bounce light",
            "lightmap.bounce",
            "wide",
            &["drone.bounce", "drone.furnace"],
            "trace/lightmap/mod.rs"
        ),
        technique!(
            "shadow map",
            "shadow.enabled",
            "shadow",
            &["drone.shadow", "drone.acne"],
            "scenes/drone/draw/shadows.rs",
            "sun.glsl"
        ),
        technique!(
            "video texture",
            "tv.enabled",
            "television",
            &["drone.video"],
            "scenes/drone/draw/television.rs",
            "screen.frag"
        ),
        technique!(
            "animated water",
            "water.animated",
            "tank",
            &["drone.water"],
            "scenes/drone/draw/tank.rs",
            "tank.glsl"
        ),
        technique!(
            "Perlin marble",
            "marble.noise",
            "marble",
            &["drone.marble"],
            "scenes/drone/draw/marble.rs",
            "marble.frag"
        ),
        technique!(
            "GPU particles",
            "particles.enabled",
            "explosion",
            &["drone.particles"],
            "scenes/drone/draw/particles.rs",
            "particles_step.vert"
        ),
        technique!("sunbeam", "sunbeam.enabled", "wide", &[], "scenes/drone/draw/sunbeam.rs", "sunbeam.frag"),
        technique!(
            "room reflections",
            "room.reflections",
            "tank-and-tv",
            &[],
            "scenes/drone/draw/mod.rs",
            "gloss.glsl"
        ),
        technique!("back-face culling", "culling.back_faces", "dolls-house", &[], "scenes/drone/draw/surfaces.rs"),
    ];
    let frustum =
        technique!("frustum culling", "culling.frustum", "tank", &["drone.culling"], "scenes/drone/draw/surfaces.rs");
    let sweep = technique!(
        "continuous collision",
        "game.continuous_collision",
        "fast-balls",
        &["drone.balls"],
        "scenes/drone/game/physics.rs"
    );
    let spin =
        technique!("transform hierarchy", "drone.propellers", "propellers", &[], "scenes/drone/game/hierarchy.rs");
    let boom = technique!(
        "camera collision",
        "game.camera_collision",
        "backed-up",
        &["drone.camera"],
        "scenes/drone/game/chase.rs"
    );
    let others = [
        Technique { on: "8", off: "0", ..spin },
        boom,
        Technique { effect: Effect::Readout("drone.objects_drawn"), ..frustum },
        Technique { effect: Effect::Readout("drone.escaped_balls"), ..sweep },
    ];
    [&seen[..], &others].concat()
}

pub fn define() -> SceneDef {
    SceneDef {
        keys: KEYS.to_vec(),
        buffers: BUFFERS.to_vec(),
        techniques: techniques(),
        checks: checks::ALL.to_vec(),
        bake: Some(bake),
        steers: true,
        ..SceneDef::of::<Playroom>("drone", include_str!("../../../scenes/drone.toml"))
    }
}

/// With `SHOWREEL_DRAFT` set, it makes a noisy light map in seconds, for moving furniture about.
fn bake(folder: &Path) -> Result<()> {
    write_atomically(&folder.join("rocket.mjpeg"), &clip::encode((0..cartoon::FRAMES).map(cartoon::frame))?)?;
    let effort = if std::env::var_os("SHOWREEL_DRAFT").is_some() { lighting::DRAFT } else { lighting::FINAL };
    lighting::bake(&effort)?
        .iter()
        .try_for_each(|(name, bytes)| write_atomically(&folder.join("bake").join(name), bytes))
}
