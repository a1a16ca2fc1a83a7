//! Keys, mouse and dropped files, shared out between the panels and the stage.

use std::path::PathBuf;

use winit::keyboard::{Key as Symbol, KeyCode};

use super::keyboard::Keyboard;
use crate::framework::Key;
use crate::geometry::math::{DVec3, Vec2, vec2};
use crate::stage::Stage;
use crate::ui;

pub const PIXELS_PER_NOTCH: f64 = 40.0;

pub enum Event {
    /// `symbol` is what the layout makes of the key at `position`.
    Key {
        position: KeyCode,
        symbol: Symbol,
        down: bool,
        repeated: bool,
    },
    /// The left button, which a scene may use.
    Click {
        down: bool,
    },
    /// The right button or a finger, which turns the camera.
    Grab {
        down: bool,
    },
    /// The middle button, which swings the camera round what is under the pointer.
    Orbit {
        down: bool,
    },
    /// From the upper left of a picture of `size`.
    Pointer {
        position: Vec2,
        size: Vec2,
    },
    PointerLeft,
    Wheel {
        notches: f64,
    },
    FocusLost,
    File(PathBuf),
}

#[derive(Default)]
pub struct Controls {
    keyboard: Keyboard,
    pointer: Option<Vec2>,
    /// Of a button that went down over the picture.
    drag: Option<Drag>,
}

#[derive(Clone, Copy)]
enum Drag {
    Look,
    Orbit { pivot: DVec3 },
}

impl Controls {
    /// Gives the stage what the panels of `egui` leave to it.
    pub fn pass_on(&mut self, event: Event, stage: &mut Stage, egui: &egui::Context) {
        let over_panels = egui.is_pointer_over_egui() || egui.egui_wants_pointer_input();
        match event {
            Event::Key { position, symbol, down, repeated } => {
                let key = match (down, repeated) {
                    (false, _) => self.keyboard.release(position),
                    (true, false) => self.keyboard.press(position, &symbol),
                    (true, true) => self.keyboard.held(position),
                };
                self.drag.take_if(|_| key == Some(Key::Escape));
                match key {
                    Some(key) if !down => stage.key(key, false),
                    Some(key) if !repeated && stage.pages_with(key) => {
                        egui.memory_mut(egui::Memory::stop_text_input);
                        stage.key(key, true);
                    }
                    _ if egui.text_edit_focused() => {}
                    Some(key) if repeated => stage.repeat_key(key),
                    Some(key) => stage.key(key, true),
                    None => {}
                }
            }
            // The bar also runs the film.
            Event::Click { down: true } if stage.is_in_film() && ui::is_pointer_over_transport(egui) => {}
            Event::Click { down: true } | Event::Grab { down: true } | Event::Orbit { down: true } if over_panels => {
                stage.touch()
            }
            Event::Click { down } => stage.key(Key::Click, down),
            Event::Grab { down: false } | Event::Orbit { down: false } => self.drag = None,
            Event::Grab { .. } if !stage.holds(Key::Shift) => self.drag = Some(Drag::Look),
            Event::Grab { .. } | Event::Orbit { .. } => {
                self.drag = stage.pivot_under_pointer().map(|pivot| Drag::Orbit { pivot });
            }
            Event::Pointer { position, size } => self.move_pointer(position, size, stage),
            Event::PointerLeft => self.pointer = None,
            Event::Wheel { .. } if over_panels => {}
            Event::Wheel { notches } if self.drag.is_some() => stage.change_fly_speed(notches),
            Event::Wheel { notches } => stage.dolly(notches),
            Event::FocusLost => {
                self.keyboard = Keyboard::default();
                stage.release_keys();
            }
            Event::File(path) => ui::open_file(stage, &path),
        }
    }

    fn move_pointer(&mut self, position: Vec2, size: Vec2, stage: &mut Stage) {
        let (width, height) = (size.x.max(1.0), size.y.max(1.0));
        let moved = position - self.pointer.replace(position).unwrap_or(position);
        let motion = vec2(moved.x, -moved.y) / height;
        match self.drag {
            Some(Drag::Look) => stage.look(motion),
            Some(Drag::Orbit { pivot }) => stage.orbit(pivot, motion),
            None => {}
        }
        stage.point(vec2(position.x / width, 1.0 - position.y / height), motion);
    }
}
