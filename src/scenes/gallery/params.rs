//! The gallery's parameters: those of its three demos, and of the flood.

use super::collision::HallParams;
use super::flood::FloodParams;
use super::museum::params::MuseumParams;
use super::still_life::StillLifeParams;
use crate::params::params;

params! {
    pub struct GalleryParams {}
    with {
        museum: MuseumParams, hall: HallParams, flood: FloodParams, still_life: StillLifeParams,
    }
}
