//! What the colours of a debug view mean. A legend is made from the very constants that its view is drawn with.

use super::{Grade, Show};
use crate::geometry::math::{Vec3, srgb_encode};
use crate::gl::shared_constants;

shared_constants! { "stage/stencil_colors.glsl" =>
    DIRECT: Vec3, FIRST_MIRROR: Vec3, SECOND_IN_FIRST: Vec3, SECOND_MIRROR: Vec3, FIRST_IN_SECOND: Vec3,
}
shared_constants! { "include/color.glsl" => GAIN: f32, DENOMINATOR: Vec3 }

#[derive(Clone, Debug, PartialEq)]
pub struct Legend {
    pub title: &'static str,
    /// A scene's colours are linear light, as it draws them. A buffer's are display values.
    pub entries: Vec<(String, Vec3)>,
}

impl Legend {
    pub fn new(title: &'static str, entries: impl IntoIterator<Item = (impl Into<String>, Vec3)>) -> Self {
        Self { title, entries: entries.into_iter().map(|(name, color)| (name.into(), color)).collect() }
    }

    /// Of a buffer that is shown in this way.
    pub fn of_buffer(show: Show) -> Option<Self> {
        let marks = [
            ("0  the direct view", DIRECT),
            ("1  the first mirror", FIRST_MIRROR),
            ("2  the second, seen in it", SECOND_IN_FIRST),
            ("3  the second mirror", SECOND_MIRROR),
            ("4  the first, seen in it", FIRST_IN_SECOND),
        ];
        (show == Show::Stencil).then(|| Self::new("Stencil", marks))
    }

    /// In display values: through the exposure and the filmic curve of `stage/grade.frag`, as the picture has gone.
    pub fn graded(mut self, grade: &Grade) -> Self {
        let curve = |c: f32| c * (GAIN * c + grade.toe) / (c * (DENOMINATOR.x * c + DENOMINATOR.y) + DENOMINATOR.z);
        for (_, color) in &mut self.entries {
            *color = color.map(|light| srgb_encode(curve(light * grade.picture_gain * grade.exposure).min(1.0)));
        }
        self
    }
}
