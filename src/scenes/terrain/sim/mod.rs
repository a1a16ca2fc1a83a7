//! What changes with the time: the light of the day, boats and birds, and the camera's flight.

pub mod day;
pub mod flight;
pub mod life;
mod pilot;
