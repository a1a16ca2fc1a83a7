//! The show in a desktop's window: its events, when to draw, and what the stage asks of its host.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;

use anyhow::{Context, Result};
use egui_glow::egui_winit;
use web_time::{Duration, Instant};
use winit::event::{MouseButton, MouseScrollDelta, WindowEvent};
use winit::event_loop::ActiveEventLoop;
use winit::keyboard::PhysicalKey;
use winit::monitor::MonitorHandle;
use winit::window::Fullscreen;

use super::controls::{Event, PIXELS_PER_NOTCH};
use super::show::{IDLE_POLL, Show};
use crate::geometry::math::{Vec2, vec2};
use crate::gl::{Gpu, Target};
use crate::platform::Screen;
use crate::stage::{Request, Setup};

/// The loading screen leaves the cores to the loading.
const LOADING_FRAME: Duration = Duration::from_millis(60);
/// No event tells of a display's new mode.
const DISPLAY_POLL: Duration = Duration::from_secs(1);

pub struct WindowHost {
    show: Show,
    egui: egui_winit::State,
    occluded: bool,
    watches_shaders: bool,
    monitor: Option<MonitorHandle>,
    /// A little under the display's period, so that frames are paced even without vertical sync.
    min_frame: Duration,
    last_display_poll: Instant,
    last_shader_poll: Instant,
    title: String,
    screen: Rc<Screen>,
}

pub struct WindowOptions {
    pub picks_quality: bool,
    pub watches_shaders: bool,
    pub monitor: Option<MonitorHandle>,
}

impl WindowHost {
    pub fn new(screen: Rc<Screen>, gpu: Gpu, setup: Setup, options: WindowOptions) -> Result<Self> {
        let window = &screen.window;
        let (scale, side) = (Some(window.scale_factor() as f32), Some(gpu.max_texture_size() as usize));
        let show = Show::new(gpu, setup, window.inner_size().into(), options.picks_quality)?;
        let mut host = Self {
            egui: egui_winit::State::new(show.egui.clone(), egui::ViewportId::ROOT, window, scale, None, side),
            show,
            occluded: false,
            watches_shaders: options.watches_shaders,
            monitor: options.monitor,
            min_frame: Duration::ZERO,
            last_display_poll: Instant::now(),
            last_shader_poll: Instant::now(),
            title: String::new(),
            screen,
        };
        host.follow_display();
        Ok(host)
    }

    /// Ends the show, and keeps the changes that were not saved.
    pub fn close(mut self) -> Result<()> {
        self.show.stage.keep_unsaved_work().context("your unsaved changes could not be kept")
    }

    pub fn input(&mut self, event: &WindowEvent) {
        self.show.wake();
        let window = &self.screen.window;
        // egui would claim every key once a slider has focus, so its answer is not asked for.
        let _ = self.egui.on_window_event(window, event);
        match event {
            WindowEvent::Resized(size) if size.width > 0 && size.height > 0 => self.show.stage.gpu.context().resize(),
            WindowEvent::Occluded(occluded) => self.occluded = *occluded,
            _ => {
                translate(event, Vec2::from(self.size().map(|n| n as f32))).into_iter().for_each(|e| self.show.input(e))
            }
        }
    }

    /// Asks for a frame if one is due, and returns when to look again.
    pub fn schedule(&mut self) -> Instant {
        let now = Instant::now();
        if now - self.last_display_poll >= DISPLAY_POLL {
            self.last_display_poll = now;
            self.follow_display();
        }
        if self.watches_shaders && now - self.last_shader_poll >= IDLE_POLL {
            self.last_shader_poll = now;
            if self.show.stage.gpu.reload_shaders() {
                self.show.stage.forget_frames();
                self.show.wake();
            }
        }
        self.show.stage.continue_loading_ahead();
        if self.is_hidden() || self.show.is_at_rest() {
            self.show.last_frame = now - self.min_frame;
            return now + IDLE_POLL;
        }
        let due =
            self.show.last_frame + if self.show.stage.loading().is_some() { LOADING_FRAME } else { self.min_frame };
        if now < due {
            return due;
        }
        self.screen.window.request_redraw();
        now + IDLE_POLL
    }

    /// Runs `work`. If a scene panics in it, the scene goes and the show goes on.
    pub fn guarded(&mut self, work: impl FnOnce(&mut Self)) {
        if let Err(panic) = catch_unwind(AssertUnwindSafe(|| work(self))) {
            let cause = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
            self.show.stage.abandon_scene(cause.unwrap_or("an internal error"));
        }
    }

    pub fn frame(&mut self, events: &ActiveEventLoop) {
        if self.is_hidden() {
            return;
        }
        let target = Target::window(self.size());
        self.guarded(|host| host.show.draw_scene(&target));
        self.guarded(|host| {
            let window = &host.screen.window;
            let output = host.show.draw_panels(&target, host.egui.take_egui_input(window));
            host.egui.handle_platform_output(window, output);
        });
        self.guarded(|host| host.show.end_frame());
        if let Err(error) = self.show.stage.gpu.context().swap_buffers() {
            self.show.stage.warn(format!("{error:#}"));
        }
        for request in std::mem::take(&mut self.show.stage.requests) {
            self.guarded(|host| host.fulfil(request, events));
        }
        let stage = &self.show.stage;
        let title = format!("showreel - {}", stage.setup.slots[stage.heading()].def.name);
        if title != self.title {
            self.screen.window.set_title(&title);
            self.title = title;
        }
    }

    fn follow_display(&mut self) {
        let period = self.screen.display_period();
        self.show.set_display_period(period);
        // A display of unknown rate may be a fast one, which only a graphics card can serve.
        let fastest_hz = if self.show.stage.gpu.is_software() { 60.0 } else { 240.0 };
        self.min_frame = period.unwrap_or(Duration::from_secs_f64(1.0 / fastest_hz)).mul_f64(0.95);
    }

    fn size(&self) -> [u32; 2] {
        self.screen.window.inner_size().into()
    }

    fn is_hidden(&self) -> bool {
        self.occluded || self.size().contains(&0) || self.screen.window.is_minimized() == Some(true)
    }

    fn fulfil(&mut self, request: Request, events: &ActiveEventLoop) {
        let window = &self.screen.window;
        match request {
            Request::Quit => events.exit(),
            Request::ToggleFullscreen if window.fullscreen().is_none() => {
                window.set_fullscreen(Some(Fullscreen::Borderless(self.monitor.clone())));
            }
            Request::ToggleFullscreen | Request::LeaveFullscreen => window.set_fullscreen(None),
            Request::Screenshot => self.show.save_screenshot(self.size()),
        }
    }
}

fn translate(event: &WindowEvent, size: Vec2) -> Option<Event> {
    Some(match event {
        WindowEvent::Focused(false) => Event::FocusLost,
        WindowEvent::DroppedFile(path) => Event::File(path.clone()),
        WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => {
            let PhysicalKey::Code(position) = event.physical_key else { return None };
            let symbol = event.logical_key.clone();
            Event::Key { position, symbol, down: event.state.is_pressed(), repeated: event.repeat }
        }
        WindowEvent::MouseInput { state, button: MouseButton::Left, .. } => Event::Click { down: state.is_pressed() },
        WindowEvent::MouseInput { state, button: MouseButton::Right, .. } => Event::Grab { down: state.is_pressed() },
        WindowEvent::MouseInput { state, button: MouseButton::Middle, .. } => Event::Orbit { down: state.is_pressed() },
        WindowEvent::CursorMoved { position, .. } => {
            Event::Pointer { position: vec2(position.x as f32, position.y as f32), size }
        }
        WindowEvent::CursorLeft { .. } => Event::PointerLeft,
        WindowEvent::MouseWheel { delta: MouseScrollDelta::LineDelta(_, notches), .. } => {
            Event::Wheel { notches: f64::from(*notches) }
        }
        WindowEvent::MouseWheel { delta: MouseScrollDelta::PixelDelta(pixels), .. } => {
            Event::Wheel { notches: pixels.y / PIXELS_PER_NOTCH }
        }
        _ => return None,
    })
}
