//! What ticks: the game, who plays it, the ranking, and the camera's direction. Nothing here touches GL.

pub mod camera;
pub mod game;
mod pace;
mod ranking;
pub mod session;
