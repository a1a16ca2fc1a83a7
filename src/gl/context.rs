//! Makes an OpenGL 3.3 core context, with a window or without one.

use std::num::NonZeroU32;
use std::rc::Rc;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow};
use glow::HasContext;
use glutin::config::{ColorBufferType, Config, ConfigTemplateBuilder};
use glutin::context::{ContextApi, ContextAttributes, ContextAttributesBuilder, GlProfile, Version};
use glutin::display::{Display, DisplayApiPreference};
use glutin::prelude::*;
use glutin::surface::{Surface, SwapInterval, WindowSurface};
use glutin_winit::GlWindow;
use raw_window_handle::{HasDisplayHandle, HasWindowHandle, RawWindowHandle};
use winit::event_loop::ActiveEventLoop;
use winit::window::{Window, WindowAttributes};

use super::gpu::Gpu;

const NO_DRIVER: &str = if cfg!(target_os = "linux") {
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

/// Eight bits a channel and one sample. EGL lists deeper formats first, which not every compositor can show.
fn is_plain(config: &Config) -> bool {
    let eight_bits = Some(ColorBufferType::Rgb { r_size: 8, g_size: 8, b_size: 8 });
    config.color_buffer_type() == eight_bits && !config.float_pixels() && config.num_samples() <= 1
}

/// A window with its surface. The fields drop in order: the window must go last.
pub struct Screen {
    surface: Surface<WindowSurface>,
    pub window: Window,
}

impl Screen {
    pub fn open(events: &ActiveEventLoop, attributes: WindowAttributes) -> Result<(Rc<Self>, Gpu)> {
        Self::try_open(events, attributes).context(NO_DRIVER)
    }

    fn try_open(events: &ActiveEventLoop, attributes: WindowAttributes) -> Result<(Rc<Self>, Gpu)> {
        // WGL lists its configurations only for a window; X11 makes a window only for a configuration.
        let early = cfg!(windows).then(|| events.create_window(attributes.clone())).transpose()?;
        let early_handle = early.as_ref().map(|window| window.window_handle()).transpose()?.map(|h| h.as_raw());
        let display = unsafe { Display::new(events.display_handle()?.as_raw(), platform_api(early_handle)) }?;
        let mut template = ConfigTemplateBuilder::new().with_alpha_size(0).with_depth_size(0).with_stencil_size(0);
        if let Some(handle) = early_handle {
            template = template.compatible_with_native_window(handle);
        }
        let config: Config = unsafe { display.find_configs(template.with_api(glutin::config::Api::OPENGL).build()) }?
            .min_by_key(|config| (!is_plain(config), !config.hardware_accelerated(), config.alpha_size()))
            .context("the driver offers no pixel format")?;
        let window = early.map_or_else(|| glutin_winit::finalize_window(events, attributes, &config), Ok)?;
        let context =
            unsafe { display.create_context(&config, &core_profile(Some(window.window_handle()?.as_raw()))) }?;
        let surface =
            unsafe { display.create_window_surface(&config, &window.build_surface_attributes(Default::default())?) }?;
        let gpu = Gpu::new(config, context.make_current(&surface)?, Arc::default())?;
        let screen = Rc::new(Self { surface, window });
        screen.hand_to(&gpu)?;
        Ok((screen, gpu))
    }

    /// Makes `gpu` current on this thread, with this window as its default framebuffer.
    pub(super) fn hand_to(self: &Rc<Self>, gpu: &Gpu) -> Result<()> {
        let context = &gpu.device.context;
        context.make_current(&self.surface)?;
        gpu.device.screen.replace(Some(self.clone()));
        // Without vertical sync the host paces the frames itself.
        let _ = self.surface.set_swap_interval(context, SwapInterval::Wait(NonZeroU32::MIN));
        // A context that began without a window draws to no buffer of it.
        unsafe { gpu.gl().bind_framebuffer(glow::FRAMEBUFFER, None) };
        unsafe { gpu.gl().draw_buffer(if self.surface.is_single_buffered() { glow::FRONT } else { glow::BACK }) };
        Ok(())
    }

    pub fn resize(&self, gpu: &Gpu) {
        self.window.resize_surface(&self.surface, &gpu.device.context);
    }

    pub fn swap(&self, gpu: &Gpu) -> Result<()> {
        self.window.pre_present_notify();
        self.surface.swap_buffers(&gpu.device.context).context("the window could not be updated")
    }
}

#[cfg(windows)]
fn platform_api(window: Option<RawWindowHandle>) -> DisplayApiPreference {
    DisplayApiPreference::WglThenEgl(window)
}

#[cfg(target_os = "macos")]
fn platform_api(_: Option<RawWindowHandle>) -> DisplayApiPreference {
    DisplayApiPreference::Cgl
}

#[cfg(not(any(windows, target_os = "macos")))]
fn platform_api(_: Option<RawWindowHandle>) -> DisplayApiPreference {
    DisplayApiPreference::EglThenGlx(Box::new(winit::platform::x11::register_xlib_error_hook))
}

/// A context that needs no display: the first EGL device that offers OpenGL 3.3, hardware before software.
#[cfg(not(any(windows, target_os = "macos")))]
pub fn headless() -> Result<Gpu> {
    use glutin::api::egl::{device::Device, display::Display};
    use glutin::config::{Api, ConfigSurfaceTypes};

    let open = |device: &Device| -> Result<Gpu> {
        let display = unsafe { Display::with_device(device, None) }?;
        let template =
            ConfigTemplateBuilder::new().with_api(Api::OPENGL).with_surface_type(ConfigSurfaceTypes::empty());
        let config = unsafe { display.find_configs(template.build()) }?.next().context("no pixel format")?;
        let context = unsafe { display.create_context(&config, &core_profile(None)) }?.make_current_surfaceless()?;
        Gpu::new(Config::Egl(config), glutin::context::PossiblyCurrentContext::Egl(context), Arc::default())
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
