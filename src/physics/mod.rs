//! Simulation. Nothing here touches GL.

pub mod cloth;
pub mod wind;
pub mod collision;
