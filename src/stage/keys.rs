//! The key map. A key goes to the clicker's table, else to the global one, else to the scene.

use super::{Request, Stage};
use crate::framework::{Key, KeyEffect, Press};
use crate::geometry::math::{DVec3, Vec2};
use crate::params::history::History;
use crate::params::{Kind, Value};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Action {
    NextScene,
    PreviousScene,
    Pause,
    Restart,
    FreeCamera,
    Outside,
    /// The free camera reads the key while it is held.
    Fly,
    FlySpeed {
        notches: f64,
    },
    Panels,
    Sound,
    Wireframe,
    Help,
    Step {
        forwards: bool,
    },
    StepTick,
    Undo {
        redo: bool,
    },
    Escape,
    /// As `Escape`, but it stays in full screen.
    Close,
    Ask(Request),
    Nothing,
}

pub struct Binding {
    /// Each is a key with the modifier that must be held, if any.
    pub chords: &'static [(Option<Key>, Key)],
    pub help: &'static str,
    action: Action,
}

impl Binding {
    const fn new(chords: &'static [(Option<Key>, Key)], help: &'static str, action: Action) -> Self {
        Self { chords, help, action }
    }

    pub fn is_for_camera(&self) -> bool {
        matches!(self.action, Action::FreeCamera | Action::Outside | Action::Fly | Action::FlySpeed { .. })
    }

    pub fn names(&self) -> impl Iterator<Item = String> {
        let name = |(modifier, key): &(Option<Key>, Key)| match modifier {
            Some(modifier) => format!("{}+{}", modifier.name(), key.name()),
            None => key.name().to_owned(),
        };
        self.chords.iter().map(name)
    }
}

const SHIFT: Option<Key> = Some(Key::Shift);
const CONTROL: Option<Key> = Some(Key::Control);

pub const GLOBAL: &[Binding] = &[
    Binding::new(&[(None, Key::F2), (None, Key::F12), (None, Key::BracketRight)], "next scene", Action::NextScene),
    Binding::new(
        &[(SHIFT, Key::F2), (SHIFT, Key::F12), (SHIFT, Key::BracketRight), (None, Key::BracketLeft)],
        "previous scene",
        Action::PreviousScene,
    ),
    Binding::new(&[(None, Key::F9), (None, Key::P)], "pause", Action::Pause),
    Binding::new(&[(None, Key::Period)], "step one tick", Action::StepTick),
    Binding::new(&[(None, Key::F10), (None, Key::Backspace)], "restart the scene", Action::Restart),
    Binding::new(&[(None, Key::Equal)], "next build-up step, or stop of a lecture", Action::Step { forwards: true }),
    Binding::new(&[(None, Key::Minus)], "previous step or stop", Action::Step { forwards: false }),
    Binding::new(&[(None, Key::C)], "free camera or the camera track", Action::FreeCamera),
    Binding::new(&[(None, Key::Z)], "see the viewer from outside", Action::Outside),
    Binding::new(&[(None, Key::Q), (None, Key::E)], "sink, rise", Action::Fly),
    Binding::new(&[(None, Key::J), (None, Key::K)], "orbit to the left, to the right", Action::Fly),
    Binding::new(&[(None, Key::Digit8)], "fly slower", Action::FlySpeed { notches: -2.0 }),
    Binding::new(&[(None, Key::Digit9)], "fly faster", Action::FlySpeed { notches: 2.0 }),
    Binding::new(&[(None, Key::U)], "show or hide the panels", Action::Panels),
    Binding::new(&[(CONTROL, Key::M)], "sound off or on", Action::Sound),
    Binding::new(&[(None, Key::O)], "screenshot", Action::Ask(Request::Screenshot)),
    Binding::new(&[(None, Key::F7), (None, Key::F3), (None, Key::X)], "wireframe", Action::Wireframe),
    Binding::new(&[(None, Key::F1), (None, Key::Slash)], "show the keys", Action::Help),
    Binding::new(
        &[(None, Key::F11), (Some(Key::Alt), Key::Enter)],
        "full screen",
        Action::Ask(Request::ToggleFullscreen),
    ),
    Binding::new(
        &[(None, Key::Escape)],
        "close the help, a buffer or a preset's caption; leave full screen",
        Action::Escape,
    ),
    Binding::new(&[(CONTROL, Key::Z)], "undo", Action::Undo { redo: false }),
    Binding::new(&[(CONTROL, Key::Y)], "redo", Action::Undo { redo: true }),
    Binding::new(&[(CONTROL, Key::Q)], "quit", Action::Ask(Request::Quit)),
];

/// Besides paging, a presenter's clicker sends the keys that start, end and blank a slide show.
pub const CLICKER: &[Binding] = &[
    Binding::new(&[(None, Key::PageDown)], "next build-up step, or stop of a lecture", Action::Step { forwards: true }),
    Binding::new(&[(None, Key::PageUp)], "previous step or stop", Action::Step { forwards: false }),
    Binding::new(&[(None, Key::Escape)], "close the help, a buffer or a preset's caption", Action::Close),
    Binding::new(&[(None, Key::F5), (None, Key::Period), (None, Key::B)], "nothing", Action::Nothing),
];

pub(super) const PAUSED: &str = "Time: paused";
const ARROWS: [Key; 4] = [Key::Up, Key::Down, Key::Left, Key::Right];

/// Whether `press` can lead from one scene to another.
pub fn may_change_scene(press: &Press) -> bool {
    let moves = |action| matches!(action, Action::NextScene | Action::PreviousScene | Action::Step { .. });
    let mut chords = GLOBAL.iter().filter(|binding| moves(binding.action)).flat_map(|binding| binding.chords);
    chords.any(|(_, key)| press.keys.contains(key))
}

impl Stage {
    pub fn key(&mut self, key: Key, down: bool) {
        if !down {
            self.held.remove(&key);
            if let Some(player) = &mut self.player {
                player.input.held.remove(&key);
            }
            return;
        }
        if self.debugger_key(key) {
            return;
        }
        self.held.insert(key);
        match self.bound_action(key) {
            Some(action) => self.act(action),
            None if self.held.contains(&Key::Control) || self.held.contains(&Key::Alt) => {}
            None => self.scene_key(key),
        }
    }

    /// Whether `key` is a clicker's, and pages. No text field may take such a key.
    pub fn pages_with(&self, key: Key) -> bool {
        self.setup.clicker && matches!(key, Key::PageDown | Key::PageUp)
    }

    /// A held key repeats only where it steps a value.
    pub fn repeat_key(&mut self, key: Key) {
        if ARROWS.contains(&key) && self.debugger_key(key) {
            return;
        }
        let steps = |effect: KeyEffect| matches!(effect, KeyEffect::Add(..) | KeyEffect::Multiply(..));
        if self.bound_action(key).is_none() && self.def().keys.iter().any(|def| def.key == key && steps(def.effect)) {
            self.scene_key(key);
        }
    }

    /// For when the keyboard goes elsewhere, and no release will come.
    pub fn release_keys(&mut self) {
        self.held.clone().into_iter().for_each(|key| self.key(key, false));
    }

    /// The pointer is at `uv`, 0 to 1 from the lower left, after a `motion` in picture heights.
    pub fn point(&mut self, uv: Vec2, motion: Vec2) {
        if motion != Vec2::zeros() {
            self.note_mouse_motion();
        }
        if let Some(player) = &mut self.player {
            player.input.pointer_uv = uv;
            player.input.pointer_uv.x = self.comparison.as_ref().map_or(uv.x, |open| open.unshifted(uv.x));
            player.input.pointer_motion += motion;
        }
    }

    /// The film goes on after a pause, and a scene on its own track stays.
    pub fn toggle_pause(&mut self) {
        self.paused ^= true;
        if !self.is_in_film() {
            self.touch();
        }
    }

    /// From the film, this leads to the scene's own track.
    pub fn restart(&mut self) {
        if self.is_in_film() {
            self.leave_stop();
        }
        if let Some(player) = &mut self.player {
            player.set_cues(&[]);
            player.set_history(&self.gpu, History::default());
            player.restart(&self.gpu);
            self.seek(0.0);
        } else if self.loading().is_none() {
            self.go_to(self.current);
        }
    }

    fn bound_action(&self, key: Key) -> Option<Action> {
        let clicker = if self.setup.clicker { CLICKER } else { &[] };
        let chords =
            clicker.iter().chain(GLOBAL).flat_map(|binding| binding.chords.iter().map(|c| (c, binding.action)));
        let fits =
            |modifier: &Option<Key>| modifier.map_or(!self.held.contains(&Key::Control), |m| self.held.contains(&m));
        let fitting = chords.filter(|((modifier, bound), _)| *bound == key && fits(modifier));
        // A chord with a modifier wins over the bare key.
        fitting.min_by_key(|((modifier, _), _)| modifier.is_none()).map(|(_, action)| action)
    }

    fn act(&mut self, action: Action) {
        match action {
            Action::NextScene => return self.step_to(self.neighbor(1)),
            Action::PreviousScene => return self.step_to(self.neighbor(-1)),
            Action::Panels => return self.show_panels(!self.panels_shown),
            Action::Sound => return self.toggle_sound(),
            Action::Ask(request) => return self.requests.push(request),
            Action::Nothing => return,
            Action::Escape | Action::Close if self.help_shown => self.help_shown = false,
            Action::Escape | Action::Close if self.inspected.is_some() => self.inspected = None,
            Action::Escape | Action::Close if self.place().is_none() && self.caption().is_some() => {
                self.caption.clear()
            }
            Action::Escape => return self.requests.push(Request::LeaveFullscreen),
            Action::Close => return,
            Action::Pause => {
                self.toggle_pause();
                return self.say(if self.paused { PAUSED } else { "Time: running" });
            }
            Action::Restart => self.restart(),
            Action::FreeCamera => self.toggle_free_camera(),
            Action::Outside => self.toggle_outside(),
            Action::Fly => return,
            Action::FlySpeed { notches } => self.change_fly_speed(notches),
            Action::Wireframe => self.adjust("render.wireframe", None),
            Action::Help => self.help_shown ^= true,
            Action::Step { forwards } => return self.turn(forwards),
            Action::StepTick => self.step_tick(),
            Action::Undo { redo } => self.undo(redo),
        }
        self.touch();
    }

    fn scene_key(&mut self, key: Key) {
        let steering = ARROWS.contains(&key) || key == Key::Click && self.def().steers;
        if steering && !self.scene_steers() {
            // Even a tap too short to move the camera takes it off its track.
            return self.travel(DVec3::zeros());
        }
        let listed = self.def().keys.iter().find(|def| def.key == key).map(|def| def.effect);
        let Some(effect) = listed.or(steering.then_some(KeyEffect::Scene)) else { return };
        self.touch();
        match effect {
            KeyEffect::Scene => {
                let takes_controls = self.follows_shot() && self.scene_steers();
                if let Some(player) = &mut self.player {
                    if takes_controls {
                        player.ease_onto_track();
                    }
                    player.input.held.insert(key);
                    player.input.pressed.insert(key);
                }
            }
            KeyEffect::Toggle(key) => self.adjust(key, None),
            KeyEffect::Add(key, amount) => self.adjust(key, Some((1.0, amount))),
            KeyEffect::Multiply(key, factor) => self.adjust(key, Some((factor, 0.0))),
            KeyEffect::Restart => {
                self.player.iter_mut().for_each(|player| player.place_camera(None));
                self.restart();
            }
        }
        if matches!(effect, KeyEffect::Toggle(key) if self.has_begun_moment(key)) {
            return self.restart();
        }
        // A switch that changes only how the scene is drawn lets its script go on.
        let acts = match effect {
            KeyEffect::Toggle(key) => self.def().simulated.contains(&key),
            effect => matches!(effect, KeyEffect::Add(..) | KeyEffect::Multiply(..)),
        };
        if let Some(player) = self.player.as_mut().filter(|_| acts) {
            player.cancel_script();
        }
    }

    /// Whether `key` has switched the scene's moment on, and the viewer has done nothing that a restart would lose.
    fn has_begun_moment(&self, key: &str) -> bool {
        self.def().script.moment.as_ref().is_some_and(|moment| moment.switch == key)
            && self.settings().get(key) == Some(&Value::Bool(true))
            && self.player.as_ref().is_some_and(|player| player.scripted)
    }

    /// Multiplies a number and adds to it, or moves a switch or a choice on, and shows the new value.
    fn adjust(&mut self, key: &'static str, change: Option<(f32, f32)>) {
        let (Ok(info), Some(old)) = (self.def().schema.info(key), self.settings().remove(key)) else { return };
        let (factor, amount) = change.unwrap_or((1.0, 0.0));
        // A value that has reached zero could never be multiplied away from it.
        let changed = |old: f32, max: f32| if old == 0.0 && factor > 1.0 { max / 100.0 } else { old * factor + amount };
        let value = match (&info.kind, old) {
            (Kind::Bool, Value::Bool(on)) => Value::Bool(!on),
            (Kind::Choice(all), Value::Choice(name)) => {
                Value::Choice(all[all.iter().position(|choice| *choice == name).map_or(0, |i| (i + 1) % all.len())])
            }
            (Kind::Float(range), Value::Float(old)) => {
                let rounded = format!("{:.3e}", changed(old, *range.end())).parse().unwrap_or(old);
                Value::Float(f32::clamp(rounded, *range.start(), *range.end()))
            }
            (Kind::Int(range), Value::Int(old)) => {
                let new = changed(old as f32, *range.end() as f32);
                let whole = if new > old as f32 { new.ceil() } else { new.floor() };
                Value::Int((whole as u32).clamp(*range.start(), *range.end()))
            }
            (_, old) => old,
        };
        let shown = self.def().in_words(info, &value);
        self.set(key, value);
        self.say(format!("{}: {shown}", info.label));
    }
}
