//! Collision detection: which bodies are near (`broad`), where they touch (`narrow`, `triangle`) and when (`impact`).

pub mod balls;
pub mod broad;
pub mod impact;
pub mod narrow;
pub mod triangle;
