//! Holds the program to OpenGL 3.3 core: a newer command is never loaded, so it fails on every machine alike.

use std::collections::HashSet;
use std::ffi::{CStr, c_void};

use anyhow::{Result, ensure};
use glow::HasContext;

const CORE_COMMANDS: &str = include_str!("../../assets/gl33-core.txt");
/// From `KHR_debug`, called only where the driver offers it.
const DEBUG_COMMANDS: [&str; 2] = ["glPushDebugGroup", "glPopDebugGroup"];

/// A context must be current on this thread.
pub(super) fn load(mut address: impl FnMut(&CStr) -> *const c_void) -> Result<glow::Context> {
    let allowed: HashSet<&str> = CORE_COMMANDS.lines().map(str::trim).chain(DEBUG_COMMANDS).collect();
    let gl = unsafe {
        glow::Context::from_loader_function_cstr(|name| {
            if name.to_str().is_ok_and(|name| allowed.contains(name)) { address(name) } else { std::ptr::null() }
        })
    };
    let version = gl.version();
    ensure!(
        !version.is_embedded && (version.major, version.minor) >= (3, 3),
        "this driver offers OpenGL {}.{}",
        version.major,
        version.minor
    );
    Ok(gl)
}
