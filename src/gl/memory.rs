//! Gives freed memory back to the system.

/// A software driver keeps its textures and compiled shaders on the C heap. glibc holds on to what is freed there, once
/// for each thread that has loaded a scene, so a long tour would grow.
pub fn return_freed_memory() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    {
        unsafe extern "C" {
            safe fn malloc_trim(keep_bytes: usize) -> std::ffi::c_int;
        }
        malloc_trim(0);
    }
}
