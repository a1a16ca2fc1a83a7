//! What is asked of the driver, and what to say when it cannot give that.

use anyhow::{Context, Result};
use glutin::context::{ContextApi, ContextAttributes, ContextAttributesBuilder, GlProfile, Version};
use raw_window_handle::RawWindowHandle;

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

/// A core context from `create`. A driver that has none says only that the request is wrong, so it is then asked for
/// any context at all, from which the user can be told what the driver does offer.
pub(super) fn create_context<C>(
    window: Option<RawWindowHandle>,
    create: impl Fn(&ContextAttributes) -> glutin::error::Result<C>,
) -> Result<C> {
    let oldest = ContextApi::OpenGl(Some(Version::new(1, 0)));
    let any = ContextAttributesBuilder::new().with_profile(GlProfile::Compatibility).with_context_api(oldest);
    create(&core_profile(window)).or_else(|_| create(&any.build(window))).context("this driver makes no context")
}

/// On a laptop with two GPUs, NVIDIA's and AMD's drivers give the faster one to a program that exports these.
/// `build.rs` has the linker do that.
#[cfg(windows)]
mod faster_gpu {
    #[used]
    #[unsafe(no_mangle)]
    static NvOptimusEnablement: u32 = 1;
    #[used]
    #[unsafe(no_mangle)]
    static AmdPowerXpressRequestHighPerformance: u32 = 1;
}
