//! What is computed on the CPU while the scene loads. All rooms of a kind share it, so it does not grow with the plan.

pub mod floor_shade;
pub mod patterns;
pub mod probes;
