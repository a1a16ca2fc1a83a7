//! The loaded context that all objects share, and the ownership of GL names.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use crate::platform::DriverContext;

/// A fault that repeats every frame must not fill the memory.
const MAX_FAULTS: usize = 32;

/// What differs between drivers.
pub(super) struct Capabilities {
    pub renderer: String,
    pub max_samples: u32,
    pub anisotropic: bool,
    /// Whether textures of 32-bit floats can be filtered.
    pub filters_floats: bool,
}

pub(super) struct Device {
    pub gl: Arc<glow::Context>,
    pub max_texture_size: u32,
    pub capabilities: Capabilities,
    pub max_anisotropy: f32,
    pub live_objects: Cell<usize>,
    pub frame: Cell<u64>,
    pub fault_count: Cell<usize>,
    pub faults: RefCell<Vec<String>>,
    pub context: Rc<DriverContext>,
}

impl Device {
    /// Records a misuse of GL. Drawing goes on, and the stage reports it.
    pub fn fault(&self, message: String) {
        self.fault_count.set(self.fault_count.get() + 1);
        let mut faults = self.faults.borrow_mut();
        if faults.len() < MAX_FAULTS && !faults.contains(&message) {
            faults.push(message);
        }
    }
}

/// A GL name that is counted while it lives and deleted on drop.
pub(super) struct Owned<T: Copy> {
    pub device: Rc<Device>,
    /// `None` only if the driver refused to make the object; GL then takes it as name 0.
    pub name: Option<T>,
    delete: unsafe fn(&glow::Context, T),
}

impl<T: Copy> Owned<T> {
    pub fn new(device: &Rc<Device>, made: Result<T, String>, delete: unsafe fn(&glow::Context, T)) -> Self {
        device.live_objects.set(device.live_objects.get() + 1);
        let name = made.map_err(|cause| device.fault(format!("the driver made no object: {cause}"))).ok();
        Self { device: device.clone(), name, delete }
    }

    pub fn gl(&self) -> &glow::Context {
        &self.device.gl
    }
}

impl<T: Copy> Drop for Owned<T> {
    fn drop(&mut self) {
        self.device.live_objects.set(self.device.live_objects.get() - 1);
        if let Some(name) = self.name.filter(|_| self.device.context.is_current()) {
            unsafe { (self.delete)(self.gl(), name) };
        }
    }
}
