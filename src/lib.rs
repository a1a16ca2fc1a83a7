//! A real-time graphics demo on raw OpenGL 3.3. `docs/architecture.md` is the map.

mod files;
mod geometry;
mod physics;
mod trace;
