//! How a scene's material textures are filtered, as a parameter.

use crate::gl::Filter;
use crate::params::choice;

choice! {
    pub enum Filtering { Bilinear => "bilinear", Trilinear => "trilinear", Anisotropic => "anisotropic" }
}

impl Filtering {
    /// For a surface that is mostly seen from the front, where anisotropy would be wasted.
    pub fn facing(self) -> Filter {
        if self == Self::Bilinear { Filter::NearestMip } else { Filter::Trilinear }
    }

    /// For a floor. Its shader must clamp the texture coordinates to the mesh's own: derivatives are also taken from
    /// pixels beyond the horizon, and llvmpipe would spend minutes on the texels of so long a footprint.
    pub fn slanted(self, taps: u8) -> Filter {
        if self == Self::Anisotropic { Filter::Anisotropic(taps) } else { self.facing() }
    }
}
