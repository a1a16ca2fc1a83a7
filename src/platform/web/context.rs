//! A canvas's WebGL2 context.

use std::rc::Rc;

use anyhow::{Result, bail};
use js_sys::{Function, Reflect};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::WebGl2RenderingContext;

use super::Priority;

pub struct DriverContext {
    pub webgl: WebGl2RenderingContext,
}

impl DriverContext {
    /// A lost context has taken its objects with it.
    pub fn is_current(&self) -> bool {
        !self.webgl.is_context_lost()
    }

    pub fn is_abandoned(&self) -> bool {
        false
    }

    /// A canvas has no buffer to choose.
    pub fn has_back_buffer(&self) -> Option<bool> {
        None
    }

    /// Asking for an extension also switches it on.
    pub fn extension(&self, name: &str) -> Option<JsValue> {
        self.webgl.get_extension(name).ok().flatten().map(Into::into)
    }

    /// `glPolygonMode`, which glow does not know in a browser. It does nothing without `WEBGL_polygon_mode`.
    pub fn polygon_mode(&self, face: u32, mode: u32) {
        if let Some(extension) = self.extension("WEBGL_polygon_mode")
            && let Ok(call) = Reflect::get(&extension, &"polygonModeWEBGL".into())
        {
            let _ = call.unchecked_into::<Function>().call2(&extension, &face.into(), &mode.into());
        }
    }
}

/// There is never one: a context cannot leave its worker.
pub struct LoaderThread<T>(std::convert::Infallible, std::marker::PhantomData<T>);

impl LoaderThread<()> {
    pub fn is_possible(_front: &DriverContext, _is_software: bool) -> bool {
        false
    }
}

impl<T> LoaderThread<T> {
    pub fn start(
        _front: &DriverContext,
        _is_software: bool,
        _priority: Priority,
        _work: impl FnOnce(Rc<DriverContext>) -> Result<T>,
    ) -> Result<Self> {
        bail!("a browser has no second context")
    }

    pub fn is_finished(&self) -> bool {
        match self.0 {}
    }

    pub fn abandon(&self) {
        match self.0 {}
    }

    pub fn take_over(self, _front: &DriverContext) -> Result<T> {
        match self.0 {}
    }
}
