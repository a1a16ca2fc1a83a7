//! The window, and the surfaces through which contexts draw to it.

use std::cell::OnceCell;
use std::num::NonZeroU32;
use std::rc::Rc;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use glutin::config::{Api, ColorBufferType, Config, ConfigTemplateBuilder};
use glutin::context::PossiblyCurrentContext;
use glutin::display::{Display, DisplayApiPreference, GetGlDisplay};
use glutin::prelude::*;
use glutin::surface::{Surface, SwapInterval, WindowSurface};
use glutin_winit::GlWindow;
use raw_window_handle::{HasDisplayHandle, HasWindowHandle, RawWindowHandle};
use winit::event_loop::ActiveEventLoop;
use winit::window::{Window, WindowAttributes};

use super::driver::create_context;

/// The fields drop in order: the window must go last.
pub struct Screen {
    first: Outlet,
    /// On a second display, for a software driver.
    second: OnceCell<Option<Outlet>>,
    pub window: Window,
}

/// The window as one display sees it.
struct Outlet {
    surface: Surface<WindowSurface>,
    config: Config,
}

impl Screen {
    /// Also returns a context that is current on it, with its configuration.
    pub(super) fn open(
        events: &ActiveEventLoop,
        attributes: WindowAttributes,
    ) -> Result<(Rc<Self>, Config, PossiblyCurrentContext)> {
        // WGL lists its configurations only for a window; X11 makes a window only for a configuration.
        let early = cfg!(windows).then(|| events.create_window(attributes.clone())).transpose()?;
        let early_handle = early.as_ref().map(|window| window.window_handle()).transpose()?.map(|h| h.as_raw());
        let display = unsafe { Display::new(events.display_handle()?.as_raw(), platform_api(early_handle)) }?;
        let config = plainest_config(&display, early_handle)?;
        let window = early.map_or_else(|| glutin_winit::finalize_window(events, attributes, &config), Ok)?;
        let handle = window.window_handle()?.as_raw();
        let context =
            create_context(Some(handle), |attributes| unsafe { display.create_context(&config, attributes) })?;
        let first = Outlet::new(config.clone(), &window)?;
        let context = context.make_current(&first.surface)?;
        Ok((Rc::new(Self { first, second: OnceCell::new(), window }), config, context))
    }

    /// Of the monitor that the window is on. Wayland names none before the first frame, and a virtual one has no rate.
    pub fn display_period(&self) -> Option<Duration> {
        let current = self.window.current_monitor()?;
        // On X11 the window keeps its monitor as it was when the window came there.
        let monitor = self.window.available_monitors().find(|monitor| *monitor == current).unwrap_or(current);
        let millihertz = monitor.refresh_rate_millihertz().filter(|rate| (20_000..=1_000_000).contains(rate))?;
        Some(Duration::from_secs_f64(1e3 / f64::from(millihertz)))
    }

    /// The configuration for a context that draws on another thread while `front` draws here.
    ///
    /// Mesa 22.3's llvmpipe crashes now and then if two threads draw on one display: each reads the other's list of
    /// textures in use (`lp_scene_is_resource_referenced`), which is written without a lock. Displays share no lists.
    pub(super) fn config_beside(&self, front: &Config, is_software: bool) -> Result<Config> {
        if !is_software || *front != self.first.config {
            return Ok(self.first.config.clone());
        }
        let second = self.second.get_or_init(|| Outlet::on_another_display(&self.window).ok());
        Ok(second.as_ref().context("a software driver needs a second display for a second thread")?.config.clone())
    }

    pub(super) fn make_current(&self, config: &Config, context: &PossiblyCurrentContext) -> Result<()> {
        context.make_current(self.surface_for(config))?;
        // Without vertical sync the host paces the frames itself.
        let _ = self.surface_for(config).set_swap_interval(context, SwapInterval::Wait(NonZeroU32::MIN));
        Ok(())
    }

    pub(super) fn resize(&self, config: &Config, context: &PossiblyCurrentContext) {
        self.window.resize_surface(self.surface_for(config), context);
    }

    pub(super) fn swap(&self, config: &Config, context: &PossiblyCurrentContext) -> Result<()> {
        self.window.pre_present_notify();
        self.surface_for(config).swap_buffers(context).context("the window could not be updated")
    }

    pub(super) fn surface_for(&self, config: &Config) -> &Surface<WindowSurface> {
        let second = self.second.get().and_then(Option::as_ref);
        &second.filter(|second| second.config == *config).unwrap_or(&self.first).surface
    }
}

impl Outlet {
    fn new(config: Config, window: &Window) -> Result<Self> {
        let attributes = window.build_surface_attributes(Default::default())?;
        Ok(Self { surface: unsafe { config.display().create_window_surface(&config, &attributes) }?, config })
    }

    /// An X11 window can be drawn to through any connection, and EGL opens one of its own when it is given none.
    fn on_another_display(window: &Window) -> Result<Self> {
        match window.display_handle()?.as_raw() {
            #[cfg(target_os = "linux")]
            raw_window_handle::RawDisplayHandle::Xlib(mut handle) => {
                handle.display = None;
                let display = unsafe { Display::new(handle.into(), DisplayApiPreference::Egl) }?;
                Self::new(plainest_config(&display, Some(window.window_handle()?.as_raw()))?, window)
            }
            _ => bail!("this window belongs to one connection"),
        }
    }
}

/// Eight bits a channel and one sample, if offered. EGL lists deeper formats first, which not every compositor shows.
pub(super) fn plainest_config(display: &Display, window: Option<RawWindowHandle>) -> Result<Config> {
    let mut template = ConfigTemplateBuilder::new().with_alpha_size(0).with_depth_size(0).with_stencil_size(0);
    if let Some(window) = window {
        template = template.compatible_with_native_window(window);
    }
    let eight_bits = Some(ColorBufferType::Rgb { r_size: 8, g_size: 8, b_size: 8 });
    let is_plain = |config: &Config| {
        config.color_buffer_type() == eight_bits && !config.float_pixels() && config.num_samples() <= 1
    };
    unsafe { display.find_configs(template.with_api(Api::OPENGL).build()) }?
        .min_by_key(|config| (!is_plain(config), !config.hardware_accelerated(), config.alpha_size()))
        .context("the driver offers no pixel format")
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
