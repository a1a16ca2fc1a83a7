//! The gallery's parameters: those of its three demos, of the flood and of the lens.

use super::collision::HallParams;
use super::flood::FloodParams;
use super::lens::LensParams;
use super::museum::params::MuseumParams;
use super::still_life::StillLifeParams;
use crate::params::params;

params! {
    pub struct GalleryParams {}
    with {
        museum: MuseumParams, lens: LensParams, hall: HallParams, flood: FloodParams, still_life: StillLifeParams,
    }
}
