//! What is built on the CPU or read from a file: the hall, the tunnel, and the car with what is derived from its shape.

pub mod coupe;
pub mod hall;
pub mod hull;
pub mod loaded_model;
pub mod material;
mod occlusion;
mod parts;
mod pod;
pub mod studio;
pub mod tunnel;
pub mod vehicle;
mod wheel_finder;
