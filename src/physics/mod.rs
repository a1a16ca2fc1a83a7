//! Simulation. Nothing here touches GL.

pub mod cloth;
pub mod collision;
pub mod wind;
