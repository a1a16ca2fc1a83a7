//! The views that a frame uses beside its own. Each technique notes its view here, for whoever looks on from outside.

use std::rc::Rc;

use super::gpu::Gpu;
use crate::geometry::bounds::Plane;
use crate::geometry::math::Vec3;
use crate::geometry::view::View;

#[derive(Clone, Debug)]
pub enum Landmark {
    /// The view of a shadow map.
    Light(View),
    /// The same, of a light that is beside the point and whose box would hide the rest. It is drawn lightly.
    IncidentalLight(View),
    /// The middle of a cube map.
    CubeMap(Vec3),
    Mirror(Mirror),
}

#[derive(Clone, Debug)]
pub struct Mirror {
    /// What the reflection was drawn with.
    pub reflected: View,
    pub plane: Plane,
    /// The edges of the glass. `None` if the whole plane is drawn into a texture.
    pub outline: Option<Rc<[[Vec3; 2]]>>,
    /// 1, or 2 for a mirror that is seen in another.
    pub bounces: u32,
}

#[derive(Default)]
pub(super) struct Landmarks {
    /// A map may be drawn once and read for ever, so its view is kept under the name of its texture.
    maps: Vec<(String, Landmark)>,
    /// Mirrors are drawn in every frame, so they are noted only while someone asks.
    mirrors: Option<Vec<(String, Landmark)>>,
}

impl Gpu {
    /// `name` is the texture that was drawn, or else the pass.
    pub fn note_landmark(&self, name: &str, landmark: Landmark) {
        let Landmarks { maps, mirrors } = &mut *self.landmarks.borrow_mut();
        if matches!(landmark, Landmark::Mirror(_)) {
            if let Some(mirrors) = mirrors {
                mirrors.push((name.to_owned(), landmark));
            }
        } else if let Some(known) = maps.iter_mut().find(|known| known.0 == name) {
            known.1 = landmark;
        } else {
            maps.push((name.to_owned(), landmark));
        }
    }

    /// Runs `draw`. Returns with its result the mirrors that it drew, and the maps that this frame has drawn or read.
    pub fn with_landmarks<T>(&self, draw: impl FnOnce() -> T) -> (T, Vec<(String, Landmark)>) {
        self.landmarks.borrow_mut().mirrors = Some(Vec::new());
        let result = draw();
        let Landmarks { maps, mirrors } = &mut *self.landmarks.borrow_mut();
        let in_use = maps.iter().filter(|(name, _)| self.active_texture(name).is_some()).cloned();
        (result, in_use.chain(mirrors.take().unwrap_or_default()).collect())
    }
}
