//! Simulation. Nothing here touches GL.
