//! From the page's events to egui's and the stage's.

use egui::{Modifiers, MouseWheelUnit, Order, PointerButton, Pos2, RawInput, Rect, TouchPhase, ViewportId, pos2};
use serde::Deserialize;
use serde::de::value::{Error, StrDeserializer};
use web_time::Instant;
use winit::keyboard::{Key as Symbol, KeyCode, NamedKey};

use super::controls::{Event, PIXELS_PER_NOTCH};
use crate::geometry::math::vec2;

/// A finger that lifts within this many CSS pixels of where it landed has tapped.
const TAP_PX: f32 = 8.0;

/// As `web/messages.d.ts` has it. Places are in CSS pixels from the upper left.
#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Input {
    Key { code: String, key: String, down: bool, repeat: bool, shift: bool, control: bool, alt: bool },
    Move { x: f32, y: f32 },
    Button { button: u8, down: bool },
    Finger { down: bool },
    Leave,
    Wheel { x: f32, y: f32 },
    Paste { text: String },
    Focus { on: bool },
}

pub struct CanvasInput {
    raw: RawInput,
    started: Instant,
    modifiers: Modifiers,
    /// In CSS pixels.
    size: egui::Vec2,
    pointer: Pos2,
    /// Where a finger landed on the picture, while it is down.
    finger: Option<Pos2>,
}

impl CanvasInput {
    pub fn new(max_texture_size: u32) -> Self {
        Self {
            raw: RawInput { max_texture_side: Some(max_texture_size as usize), ..RawInput::default() },
            started: Instant::now(),
            modifiers: Modifiers::NONE,
            size: egui::Vec2::ONE,
            pointer: Pos2::ZERO,
            finger: None,
        }
    }

    /// What egui has been sent, up to the end of a click: it would take the click to be where the pointer went next.
    pub fn take(&mut self, size: [u32; 2], pixel_ratio: f32, egui: &egui::Context) -> RawInput {
        self.size = egui::Vec2::from(size.map(|pixels| pixels as f32)) / pixel_ratio;
        let mut events = std::mem::take(&mut self.raw.events);
        let release =
            events.iter().position(|event| matches!(event, egui::Event::PointerButton { pressed: false, .. }));
        let later = release.map(|index| events.split_off(index + 1)).unwrap_or_default();
        let mut raw = RawInput { events, ..self.raw.clone() };
        self.raw.events = later;
        raw.time = Some(self.started.elapsed().as_secs_f64());
        raw.screen_rect = Some(Rect::from_min_size(Pos2::ZERO, self.size / egui.zoom_factor()));
        raw.viewports.entry(ViewportId::ROOT).or_default().native_pixels_per_point = Some(pixel_ratio);
        raw
    }

    /// Keeps egui's share for the next frame, and returns the stage's.
    pub fn translate(&mut self, input: Input, egui: &egui::Context) -> Vec<Event> {
        let zoom = egui.zoom_factor();
        match input {
            Input::Key { code, key, down, repeat, shift, control, alt } => {
                self.modifiers = Modifiers { alt, ctrl: control, shift, mac_cmd: false, command: control };
                self.type_key(&key, down, repeat);
                let symbol = named::<NamedKey>(&key).map_or_else(|| Symbol::Character(key.into()), Symbol::Named);
                let position = named::<KeyCode>(&code);
                Vec::from_iter(position.map(|position| Event::Key { position, symbol, down, repeated: repeat }))
            }
            Input::Move { x, y } => {
                self.pointer = pos2(x, y);
                if self.finger.is_none() {
                    self.raw.events.push(egui::Event::PointerMoved(self.pointer / zoom));
                }
                vec![Event::Pointer { position: vec2(x, y), size: vec2(self.size.x, self.size.y) }]
            }
            Input::Button { button: 0, down } => {
                self.press(PointerButton::Primary, down, zoom);
                vec![Event::Click { down }]
            }
            Input::Button { button: 2, down } => {
                self.press(PointerButton::Secondary, down, zoom);
                vec![Event::Grab { down }]
            }
            Input::Button { button: 1, down } => vec![Event::Orbit { down }],
            Input::Button { .. } => Vec::new(),
            Input::Finger { down } => self.touch(down, egui),
            Input::Leave => {
                self.raw.events.push(egui::Event::PointerGone);
                vec![Event::PointerLeft]
            }
            Input::Wheel { x, y } => {
                self.raw.events.push(egui::Event::MouseWheel {
                    unit: MouseWheelUnit::Point,
                    delta: egui::vec2(-x, -y) / zoom,
                    phase: TouchPhase::Move,
                    source: egui::MouseWheelSource::Unknown,
                    modifiers: self.modifiers,
                });
                vec![Event::Wheel { notches: f64::from(-y) / PIXELS_PER_NOTCH }]
            }
            Input::Paste { text } => {
                self.raw.events.push(egui::Event::Paste(text));
                Vec::new()
            }
            Input::Focus { on } => {
                self.raw.focused = on;
                Vec::from_iter((!on).then_some(Event::FocusLost))
            }
        }
    }

    fn type_key(&mut self, name: &str, pressed: bool, repeat: bool) {
        let (modifiers, events) = (self.modifiers, &mut self.raw.events);
        events.push(egui::Event::ModifiersChanged(modifiers));
        let key = egui::Key::from_name(name);
        events.extend(key.map(|key| egui::Event::Key { key, physical_key: None, pressed, repeat, modifiers }));
        // Windows reports AltGr as Ctrl with Alt.
        let is_shortcut = modifiers.command && !modifiers.alt;
        events.extend(match key {
            _ if !pressed => None,
            Some(egui::Key::C) if is_shortcut => Some(egui::Event::Copy),
            Some(egui::Key::X) if is_shortcut => Some(egui::Event::Cut),
            _ => (!is_shortcut && name.chars().count() == 1).then(|| egui::Event::Text(name.to_owned())),
        });
    }

    fn press(&mut self, button: PointerButton, pressed: bool, zoom: f32) {
        let (pos, modifiers) = (self.pointer / zoom, self.modifiers);
        self.raw.events.push(egui::Event::PointerButton { pos, button, pressed, modifiers });
    }

    /// On a panel a finger is the mouse. On the picture it turns the camera, and a tap is a click.
    fn touch(&mut self, down: bool, egui: &egui::Context) -> Vec<Event> {
        let zoom = egui.zoom_factor();
        if down && egui.layer_id_at(self.pointer / zoom).is_none_or(|layer| layer.order == Order::Background) {
            self.finger = Some(self.pointer);
            return vec![Event::Grab { down }];
        }
        let Some(landed) = self.finger.take() else {
            self.press(PointerButton::Primary, down, zoom);
            return Vec::new();
        };
        let taps = [true, false].map(|down| Event::Click { down }).into_iter();
        taps.filter(|_| landed.distance(self.pointer) < TAP_PX).chain([Event::Grab { down }]).collect()
    }
}

/// winit's names for keys are the browser's, but for the key that it calls Super.
fn named<T: for<'a> Deserialize<'a>>(name: &str) -> Option<T> {
    T::deserialize(StrDeserializer::<Error>::new(&name.replace("Meta", "Super"))).ok()
}
