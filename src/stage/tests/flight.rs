//! The free camera.

use super::*;
use crate::geometry::math::{DVec3, vec2, vec3};

fn placed() -> Stage {
    let mut stage = cubes(|_| {});
    let camera = Camera::new(vec3(0.0, 3.0, 8.0), vec3(0.0, 0.0, 4.0), 40.0);
    stage.apply_preset(&Preset { camera: Some(camera), ..Preset::default() });
    stage
}

impl Stage {
    pub fn camera(&self) -> Camera {
        self.player.as_ref().unwrap().camera()
    }

    /// Returns how far the eye has moved.
    fn hold(&mut self, key: Key, seconds: f64) -> DVec3 {
        let before = self.camera().eye;
        self.key(key, true);
        self.wait(seconds);
        self.key(key, false);
        self.camera().eye - before
    }
}

#[test]
fn the_camera_rises_and_sinks_straight_at_the_chosen_speed() {
    let mut stage = placed();
    assert!((stage.hold(Key::E, 1.0) - DVec3::y() * 2.5).norm() < 1e-6);
    stage.tap(Key::Digit9);
    stage.tap(Key::Digit9);
    assert!((stage.hold(Key::Q, 0.5) + DVec3::y() * 2.5).norm() < 1e-6);
    stage.key(Key::Control, true);
    assert_eq!(stage.hold(Key::E, 0.5), DVec3::zeros());
}

#[test]
fn the_pivot_is_the_surface_under_the_pointer_and_an_orbit_keeps_it_there() {
    let mut stage = placed();
    let uv = vec2(0.2, 0.25);
    stage.picture();
    stage.point(uv, vec2(0.0, 0.0));
    let pivot = stage.pivot_under_pointer().unwrap();
    assert!(pivot.y.abs() < 0.06, "it should be on the floor: {pivot}");
    let before = stage.camera();
    for motion in [vec2(0.3, 0.05), vec2(-0.1, -5.0), vec2(0.2, 0.4)] {
        stage.orbit(pivot, motion);
        let place = stage.camera().view([64, 48], 0.1, 100.0).project(pivot.cast()).unwrap();
        assert!((place - uv).norm() < 1e-3, "{place}");
        assert!(((stage.camera().eye - pivot).norm() - (before.eye - pivot).norm()).abs() < 1e-4);
    }
}

#[test]
fn the_keys_orbit_to_their_own_side() {
    let mut stage = placed();
    let moved = stage.hold(Key::K, 0.5);
    assert!(moved.x > 1.0 && moved.y.abs() < 1e-5, "{moved}");
    assert!((stage.hold(Key::J, 0.5) + moved).norm() < 1e-4);
}
