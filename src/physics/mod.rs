//! Simulation. Nothing here touches GL.

pub mod collision;
