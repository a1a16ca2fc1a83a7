//! What is asked of every context, and one that needs no window.

use anyhow::{Context, Result, anyhow};
use glutin::context::{ContextApi, ContextAttributes, ContextAttributesBuilder, GlProfile, Version};
use raw_window_handle::RawWindowHandle;
use winit::event_loop::ActiveEventLoop;
use winit::window::Window;

use super::gpu::Gpu;
use super::screen::Screen;

pub(super) const NO_DRIVER: &str = if cfg!(target_os = "linux") {
    "no OpenGL 3.3 driver was found; install your graphics card's driver, or Mesa's \
     (Debian and Ubuntu: sudo apt-get install libegl1 libgl1 libgl1-mesa-dri)"
} else {
    "no OpenGL 3.3 driver was found; install the current driver of your graphics card"
};

/// macOS gives 2.1 unless a core profile is asked for outright.
pub(super) fn core_profile(window: Option<RawWindowHandle>) -> ContextAttributes {
    let version = ContextApi::OpenGl(Some(Version::new(3, 3)));
    ContextAttributesBuilder::new().with_profile(GlProfile::Core).with_context_api(version).build(window)
}

/// A context that needs no display: the first EGL device that offers OpenGL 3.3, hardware before software.
#[cfg(not(any(windows, target_os = "macos")))]
pub fn headless() -> Result<Gpu> {
    use glutin::api::egl::{device::Device, display::Display};
    use glutin::config::{Api, Config, ConfigSurfaceTypes, ConfigTemplateBuilder};
    use glutin::prelude::*;

    let open = |device: &Device| -> Result<Gpu> {
        let display = unsafe { Display::with_device(device, None) }?;
        let template =
            ConfigTemplateBuilder::new().with_api(Api::OPENGL).with_surface_type(ConfigSurfaceTypes::empty());
        let config = unsafe { display.find_configs(template.build()) }?.next().context("no pixel format")?;
        let context = unsafe { display.create_context(&config, &core_profile(None)) }?.make_current_surfaceless()?;
        Gpu::new(Config::Egl(config), glutin::context::PossiblyCurrentContext::Egl(context), Default::default())
    };
    let mut devices: Vec<Device> = Device::query_devices().context(NO_DRIVER)?.collect();
    devices.sort_by_key(|device| device.extensions().contains("EGL_MESA_device_software"));
    let mut failure = anyhow!("EGL lists no device");
    for device in &devices {
        match open(device) {
            Ok(gpu) => return Ok(gpu),
            Err(error) => failure = error,
        }
    }
    Err(failure.context(NO_DRIVER))
}

#[cfg(any(windows, target_os = "macos"))]
pub fn headless() -> Result<Gpu> {
    hidden_window()
}

/// macOS has no EGL, and Windows rarely: there a hidden window holds the context.
#[cfg_attr(not(any(windows, target_os = "macos")), expect(dead_code, reason = "compiled everywhere, to keep it sound"))]
fn hidden_window() -> Result<Gpu> {
    use winit::platform::pump_events::EventLoopExtPumpEvents;

    struct Opener(Option<Result<Gpu>>);
    impl winit::application::ApplicationHandler for Opener {
        fn resumed(&mut self, events: &ActiveEventLoop) {
            let hidden = Window::default_attributes().with_visible(false);
            self.0.get_or_insert_with(|| Screen::open(events, hidden).map(|(_, gpu)| gpu));
        }

        fn window_event(&mut self, _: &ActiveEventLoop, _: winit::window::WindowId, _: winit::event::WindowEvent) {}
    }

    let mut events = winit::event_loop::EventLoop::new()?;
    let mut opener = Opener(None);
    events.pump_app_events(Some(std::time::Duration::ZERO), &mut opener);
    // The window must not outlive its loop, and the process ends with the command.
    std::mem::forget(events);
    opener.0.unwrap_or_else(|| Err(anyhow!("the window system did not start")))
}

/// Tests share one display, so each keeps it to itself until its thread ends; see [`Screen::config_beside`].
#[cfg(test)]
pub fn for_test() -> Gpu {
    use std::sync::{Mutex, MutexGuard, PoisonError};

    static DISPLAY: Mutex<()> = Mutex::new(());
    thread_local!(static TURN: MutexGuard<'static, ()> = DISPLAY.lock().unwrap_or_else(PoisonError::into_inner));
    TURN.with(|_| headless().unwrap())
}
