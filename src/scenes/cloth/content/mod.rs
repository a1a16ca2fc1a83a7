//! What is built on the CPU: the stage's layout, the theatre and the props, the sheet's mesh, and its contact shadow.

pub mod contact_shadow;
mod drapery;
pub mod lamps;
pub mod layout;
pub mod props;
pub mod recipes;
pub mod sheet_mesh;
pub mod theatre;
pub mod torn;
