//! A context that needs no display, or at least shows no window. It makes no event loop either: Windows and macOS
//! allow one only on the main thread, and tests run on others.

use std::rc::Rc;

use anyhow::{Context, Result};

use super::context::DriverContext;
use super::driver::{NO_DRIVER, create_context};

/// The first EGL device whose context `load` accepts.
#[cfg(not(any(windows, target_os = "macos")))]
pub fn headless<T>(load: fn(Rc<DriverContext>) -> Result<T>) -> Result<T> {
    use glutin::api::egl::{device::Device, display::Display};
    use glutin::config::{Api, Config, ConfigSurfaceTypes, ConfigTemplateBuilder};
    use glutin::context::PossiblyCurrentContext;
    use glutin::prelude::*;

    let open = |device: &Device| -> Result<T> {
        let display = unsafe { Display::with_device(device, None) }?;
        let template =
            ConfigTemplateBuilder::new().with_api(Api::OPENGL).with_surface_type(ConfigSurfaceTypes::empty());
        let config = unsafe { display.find_configs(template.build()) }?.next().context("no pixel format")?;
        let context = create_context(None, |attributes| unsafe { display.create_context(&config, attributes) })?;
        let context = PossiblyCurrentContext::Egl(context.make_current_surfaceless()?);
        load(DriverContext::new(Config::Egl(config), context, Default::default()))
    };
    let is_software = |device: &Device| device.extensions().contains("EGL_MESA_device_software");
    let always_software = std::env::var("LIBGL_ALWAYS_SOFTWARE").unwrap_or_default();
    let mut failures = Vec::new();
    for device in by_preference(Device::query_devices().context(NO_DRIVER)?.collect(), is_software, &always_software) {
        match open(&device) {
            Ok(loaded) => return Ok(loaded),
            Err(error) => failures.push(format!("{error:#}")),
        }
    }
    let cause = if failures.is_empty() { "EGL lists no device".to_owned() } else { failures.join("; ") };
    Err(anyhow::anyhow!(cause).context(NO_DRIVER))
}

/// Hardware comes first, unless `LIBGL_ALWAYS_SOFTWARE` has a value that Mesa takes for true.
#[cfg(any(test, not(any(windows, target_os = "macos"))))]
fn by_preference<D>(mut devices: Vec<D>, is_software: impl Fn(&D) -> bool, always_software: &str) -> Vec<D> {
    let wants_software = ["1", "true", "t", "yes", "y"].iter().any(|yes| always_software.eq_ignore_ascii_case(yes));
    devices.sort_by_key(|device| is_software(device) != wants_software);
    devices
}

/// WGL makes a context only for a window. This one is never shown, and goes with its thread.
#[cfg(windows)]
pub fn headless<T>(load: fn(Rc<DriverContext>) -> Result<T>) -> Result<T> {
    use std::num::NonZeroU32;

    use glutin::display::{Display, DisplayApiPreference};
    use glutin::prelude::*;
    use glutin::surface::{SurfaceAttributesBuilder, WindowSurface};
    use raw_window_handle::WindowsDisplayHandle;

    let open = || {
        let window = hidden_window().context("no window can be made")?;
        let api = DisplayApiPreference::WglThenEgl(Some(window));
        let display = unsafe { Display::new(WindowsDisplayHandle::new().into(), api) }?;
        let config = super::screen::plainest_config(&display, Some(window))?;
        let context =
            create_context(Some(window), |attributes| unsafe { display.create_context(&config, attributes) })?;
        let size = SurfaceAttributesBuilder::<WindowSurface>::new().build(window, NonZeroU32::MIN, NonZeroU32::MIN);
        // The window has a device context of its own, which outlives this handle to it.
        let surface = unsafe { display.create_window_surface(&config, &size) }?;
        load(DriverContext::new(config, context.make_current(&surface)?, Default::default()))
    };
    open().context(NO_DRIVER)
}

#[cfg(windows)]
fn hidden_window() -> std::io::Result<raw_window_handle::RawWindowHandle> {
    use std::num::NonZeroIsize;
    use std::ptr::null;

    use windows_sys::Win32::System::LibraryLoader::GetModuleHandleW;
    use windows_sys::Win32::UI::WindowsAndMessaging::{
        CS_OWNDC, CreateWindowExW, DefWindowProcW, RegisterClassW, WNDCLASSW, WS_CLIPCHILDREN, WS_CLIPSIBLINGS,
    };

    let name = windows_sys::w!("showreel-hidden");
    let program = unsafe { GetModuleHandleW(null()) };
    let class = WNDCLASSW {
        style: CS_OWNDC,
        lpfnWndProc: Some(DefWindowProcW),
        hInstance: program,
        lpszClassName: name,
        ..unsafe { std::mem::zeroed() }
    };
    // This fails if the class is there already, which does no harm.
    unsafe { RegisterClassW(&class) };
    let style = WS_CLIPCHILDREN | WS_CLIPSIBLINGS;
    let window = unsafe { CreateWindowExW(0, name, name, style, 0, 0, 1, 1, 0, 0, program, null()) };
    let window = NonZeroIsize::new(window).ok_or_else(std::io::Error::last_os_error)?;
    let mut handle = raw_window_handle::Win32WindowHandle::new(window);
    handle.hinstance = NonZeroIsize::new(program);
    Ok(handle.into())
}

/// CGL draws to framebuffers without any window.
#[cfg(target_os = "macos")]
pub fn headless<T>(load: fn(Rc<DriverContext>) -> Result<T>) -> Result<T> {
    use glutin::context::{AsRawContext, RawContext};
    use glutin::display::{Display, DisplayApiPreference};
    use glutin::prelude::*;
    use objc2::runtime::AnyObject;
    use raw_window_handle::AppKitDisplayHandle;

    let open = || {
        let display = unsafe { Display::new(AppKitDisplayHandle::new().into(), DisplayApiPreference::Cgl) }?;
        let config = super::screen::plainest_config(&display, None)?;
        let context = create_context(None, |attributes| unsafe { display.create_context(&config, attributes) })?;
        // glutin's own call waits for the main thread, to detach a view that this context never had.
        let RawContext::Cgl(object) = context.raw_context();
        let () = unsafe { objc2::msg_send![object.cast::<AnyObject>(), makeCurrentContext] };
        load(DriverContext::new(config, context.treat_as_possibly_current(), Default::default()))
    };
    open().context(NO_DRIVER)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn software_comes_last_unless_it_is_asked_for() {
        let order = |value: &str| by_preference(vec!["radeon", "cpu", "intel"], |device| *device == "cpu", value);
        for no in ["", "0", "false", "no"] {
            assert_eq!(order(no), ["radeon", "intel", "cpu"], "{no}");
        }
        for yes in ["1", "true", "TRUE", "y"] {
            assert_eq!(order(yes), ["cpu", "radeon", "intel"], "{yes}");
        }
    }
}
