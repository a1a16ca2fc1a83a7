//! The panel's chart of the quadtree, and the closing text.

pub mod chart;
pub mod legend;
pub mod titles;
