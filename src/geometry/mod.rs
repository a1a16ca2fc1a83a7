//! Shapes, spaces and fields. Nothing here touches GL.

pub mod bounds;
pub mod camera;
pub mod frustum;
pub mod grid;
pub mod math;
pub mod mesh;
pub mod model;
pub mod noise;
pub mod pieces;
pub mod raster;
pub mod recipe;
pub mod shapes;
pub mod spline;
pub mod tangents;
pub mod view;
pub mod volume;
