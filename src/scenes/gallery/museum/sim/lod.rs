//! Level of detail by projected area. A level has a quarter of the triangles of the one before and is used at a
//! quarter of the area, so triangles keep their size on screen.

use std::f32::consts::PI;

use crate::geometry::math::{Vec3, saturate};
use crate::geometry::view::View;
use crate::scenes::gallery::museum::content::building::Object;
use crate::scenes::gallery::museum::content::models::levels::LEVEL_COUNT;
use crate::scenes::gallery::museum::params::{LodParams, MuseumParams, Transition};

/// Smaller pictures are measured as if they had this many rows, so that a thumbnail shows the same things.
const MIN_ROWS: u32 = 720;

/// Measures objects on screen.
#[derive(Clone, Copy)]
pub struct ScreenMetric {
    pub eye: Vec3,
    focal_px: f32,
}

impl ScreenMetric {
    pub fn new(view: &View, rows: u32) -> Self {
        Self { eye: view.eye, focal_px: view.clip_from_view[(1, 1)] * rows.max(MIN_ROWS) as f32 / 2.0 }
    }

    /// Of the bounding sphere. It goes by distance and not by depth, so turning the camera changes nothing.
    #[inline]
    pub fn area_px(&self, object: &Object) -> f32 {
        PI * (object.radius * self.focal_px).powi(2) / (object.bounds.center() - self.eye).norm_squared().max(1e-6)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct LodSettings {
    pub transition: Transition,
    /// Levels added to every object's.
    pub bias: f32,
    /// The finest and the coarsest level that may be used.
    pub range: [usize; 2],
    /// The share of each level's range of areas that is spent on the way to the next.
    pub band: f32,
}

/// One drawing of an object.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LodChoice {
    pub level: usize,
    pub morph: f32,
    pub opacity: f32,
}

impl LodSettings {
    pub fn new(params: &MuseumParams) -> Self {
        let LodParams { enabled, transition, band, bias, finest, .. } = params.lod;
        let range = [(finest as usize).min(LEVEL_COUNT - 1), LEVEL_COUNT - 1];
        if enabled && params.culling { Self { transition, bias, range, band } } else { Self::fixed(0) }
    }

    pub const fn fixed(level: usize) -> Self {
        Self { transition: Transition::Pop, bias: 0.0, range: [level; 2], band: 0.0 }
    }

    pub fn coarser(self, levels: usize) -> Self {
        let [finest, coarsest] = self.range;
        Self { bias: self.bias + levels as f32, range: [(finest + levels).min(coarsest), coarsest], ..self }
    }

    /// An opaque drawing, and during a blend a translucent one over it.
    pub fn choose(&self, area_px: f32, finest_area_px: f32) -> (LodChoice, Option<LodChoice>) {
        let quarterings = 0.5 * (finest_area_px / area_px.max(1e-6)).log2();
        let exact = (1.0 + quarterings + self.bias).clamp(self.range[0] as f32, self.range[1] as f32);
        let level = (exact as usize).min(LEVEL_COUNT - 1);
        let progress = saturate(1.0 - (level as f32 + 1.0 - exact) / self.band.max(1e-6));
        let solid = |level: usize| LodChoice { level, morph: 0.0, opacity: 1.0 };
        match self.transition {
            Transition::Morph => (LodChoice { morph: progress, ..solid(level) }, None),
            // One of the two is always opaque, so the object never turns to glass (Giegl and Wimmer 2007).
            Transition::Blend if progress > 0.5 => {
                (solid(level + 1), Some(LodChoice { opacity: 2.0 - 2.0 * progress, ..solid(level) }))
            }
            Transition::Blend if progress > 0.0 => {
                (solid(level), Some(LodChoice { opacity: 2.0 * progress, ..solid(level + 1) }))
            }
            Transition::Blend | Transition::Pop => (solid(level), None),
        }
    }
}
