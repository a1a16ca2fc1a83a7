//! A mesh at four levels of detail, in which every vertex knows where it goes on the way to the next level.

use crate::geometry::math::{Mat4, Vec3, translation};
use crate::geometry::mesh::{Mesh, Vertex};
use crate::geometry::shapes;

pub const LEVEL_COUNT: usize = 4;

#[derive(Clone, Default)]
pub struct Level {
    pub mesh: Mesh,
    /// The same triangles when fully morphed: they then cover just what the next level covers.
    pub morphed: Mesh,
}

/// Finest first.
#[derive(Clone, Default)]
pub struct Levels(pub [Level; LEVEL_COUNT]);

impl Levels {
    /// A part that is the same at every distance.
    pub fn rigid(mesh: Mesh) -> Self {
        Self::flat(|_| mesh.clone())
    }

    /// A part whose levels cut the same flat faces into fewer triangles, so that nothing needs to morph.
    pub fn flat(mesh: impl Fn(usize) -> Mesh) -> Self {
        Self(std::array::from_fn(|level| {
            let mesh = mesh(level);
            Level { morphed: mesh.clone(), mesh }
        }))
    }

    /// A part that only levels up to `last` have. It leaves by moving its vertices to `hidden(position)`.
    pub fn detail(mesh: Mesh, last: usize, hidden: impl Fn(Vec3) -> Vec3) -> Self {
        Self::rigid(mesh).until(last, hidden)
    }

    /// The surface `point(u, v)` on nested grids.
    pub fn surface(cells: [usize; 2], fewest: [usize; 2], point: impl Fn(f32, f32) -> Vec3) -> Self {
        Self::nested(&shapes::surface(cells[0], cells[1], point), cells, fewest)
    }

    /// Each level drops every other column and row of a grid, down to `fewest`, and a dropped vertex morphs onto the
    /// kept one before it. All levels keep the finest one's normals.
    pub fn nested(finest: &Mesh, cells: [usize; 2], fewest: [usize; 2]) -> Self {
        let stride = |axis: usize, level: usize| {
            let fits = |stride: &usize| cells[axis].is_multiple_of(*stride) && cells[axis] / stride >= fewest[axis];
            (0..=level.min(LEVEL_COUNT - 1)).map(|halvings| 1 << halvings).rfind(fits).unwrap_or(1)
        };
        let grid = |level: usize, snapped_to: usize| {
            let index =
                |axis: usize, i: usize| i * stride(axis, level) / stride(axis, snapped_to) * stride(axis, snapped_to);
            shapes::grid(cells[0] / stride(0, level), cells[1] / stride(1, level), |column, row| {
                finest.vertices[index(1, row) * (cells[0] + 1) + index(0, column)]
            })
        };
        Self(std::array::from_fn(|level| Level { mesh: grid(level, level), morphed: grid(level, level + 1) }))
    }

    /// Leaves it out of the levels after `last`. It goes by moving its vertices to `hidden(position)`.
    pub fn until(mut self, last: usize, hidden: impl Fn(Vec3) -> Vec3) -> Self {
        self.0[last].morphed = self.0[last].mesh.clone().with(|vertex| vertex.position = hidden(vertex.position));
        self.0[last + 1..].fill(Level::default());
        self
    }

    fn map(self, change: impl Fn(Mesh) -> Mesh) -> Self {
        Self(self.0.map(|level| Level { mesh: change(level.mesh), morphed: change(level.morphed) }))
    }

    pub fn with(self, change: impl Fn(&mut Vertex)) -> Self {
        self.map(|mesh| mesh.with(&change))
    }

    pub fn transformed(self, m: &Mat4) -> Self {
        self.map(|mesh| mesh.transformed(m))
    }

    pub fn moved(self, offset: Vec3) -> Self {
        self.transformed(&translation(offset))
    }

    pub fn finest(&self) -> &Mesh {
        &self.0[0].mesh
    }
}

impl FromIterator<Levels> for Levels {
    fn from_iter<I: IntoIterator<Item = Levels>>(parts: I) -> Self {
        let mut all = Self::default();
        for part in parts {
            for (whole, level) in all.0.iter_mut().zip(&part.0) {
                whole.mesh.append(&level.mesh);
                whole.morphed.append(&level.morphed);
            }
        }
        all
    }
}
