//! A torn sheet as it is drawn: no triangle lies in a hole, and loose threads stand off the edges.

use crate::geometry::grid::Grid;
use crate::geometry::math::{Vec2, Vec3, Vec4, mix, unit_or, vec2, vec4};
use crate::geometry::mesh::Mesh;
use crate::geometry::noise::random;
use crate::physics::cloth::{Sheet, Tears};
use crate::render::silk::SilkSurface;

/// A cell of the B-spline is shaped by the cells up to this far from it.
const SPLINE_REACH: usize = 1;
/// Loose threads: how far apart they leave an edge, how far inside it they start, and their lengths.
const THREAD_SPACING_M: f32 = 0.0035;
const THREAD_ROOT_M: f32 = 0.016;
const THREAD_LENGTHS_M: [f32; 2] = [0.02, 0.13];
/// How far a thread turns from one segment to the next, at most.
const THREAD_CURL: f32 = 0.45;
/// So many threads bridge the gap where a spring has snapped. Each lasts until the gap has a width between these.
const BRIDGES_IN_A_CELL: usize = 5;
const BRIDGE_LENGTHS_M: [f32; 2] = [0.07, 0.4];
/// How far a bridge strays from the straight line, as a share of its length.
const BRIDGE_BOW: f32 = 0.05;
const MAX_THREADS: usize = 4000;

pub const THREAD_POINTS: usize = 5;

pub struct Thread {
    pub points: [Vec3; THREAD_POINTS],
    /// Uniform in 0..1, and the same in every frame.
    pub seed: f32,
}

impl Thread {
    /// A parabola, whose middle lies `bow` off the straight line.
    fn bowed(from: Vec3, to: Vec3, bow: Vec3, seed: f32) -> Self {
        let point = |i: usize| {
            let along = i as f32 / (THREAD_POINTS - 1) as f32;
            from.lerp(&to, along) + bow * (4.0 * along * (1.0 - along))
        };
        Self { points: std::array::from_fn(point), seed }
    }
}

/// Uniform in 0..1, for one of the threads of a spring. `salt` is below 16.
fn thread_random(node: [usize; 2], axis: usize, thread: usize, salt: usize) -> f32 {
    random(node[0] as i32, (2 * node[1] + axis) as i32, (16 * thread + salt) as u32)
}

/// What the surface needs to know of a particle.
#[derive(Clone, Copy)]
struct Knot {
    position: Vec3,
    /// Per metre of fabric, along the springs that are whole.
    across: Vec3,
    down: Vec3,
    /// The share of its four cells that are holes, and 1 if the B-spline beside it reaches over one.
    fray: f32,
    near_hole: f32,
}

pub struct TornSheet<'a> {
    sheet: Sheet,
    tears: &'a Tears,
    knots: Grid<Knot>,
}

impl<'a> TornSheet<'a> {
    pub fn new(sheet: Sheet, tears: &'a Tears, points: &Grid<Vec3>) -> Self {
        let holes_round = |[column, row]: [usize; 2], reach: usize| {
            let span = |at: usize| at.saturating_sub(reach + 1)..=at + reach;
            span(row).flat_map(|y| span(column).map(move |x| [x, y])).filter(|&cell| tears.is_hole(cell)).count()
        };
        let slope = |node: [usize; 2], axis: usize| {
            let (mut before, mut after) = (node, node);
            before[axis] = node[axis].saturating_sub(1);
            after[axis] += usize::from(tears.is_intact(node, axis));
            let before = if tears.is_intact(before, axis) { before } else { node };
            (points[after] - points[before]) / ((after[axis] - before[axis]).max(1) as f32 * sheet.spacing_m()[axis])
        };
        let knot = |node: [usize; 2]| Knot {
            position: points[node],
            across: slope(node, 0),
            down: slope(node, 1),
            fray: 0.25 * holes_round(node, 0) as f32,
            near_hole: holes_round(node, SPLINE_REACH).min(1) as f32,
        };
        Self {
            sheet,
            tears,
            knots: Grid { width: sheet.columns, height: sheet.rows, cells: sheet.nodes().map(knot).collect() },
        }
    }

    /// A mesh of about `cells` quads a side. Near a hole the B-spline would be drawn towards the particles on the far
    /// side, so there it gives way to the simulated cells. `color.w` is 1 less the fray.
    pub fn mesh(&self, surface: &SilkSurface, cells: usize) -> Mesh {
        let [columns, rows] = [self.sheet.columns - 1, self.sheet.rows - 1];
        let fineness = ((cells + columns / 2) / columns).max(1);
        let mut mesh = surface.mesh([columns * fineness, rows * fineness]);
        let stride = columns * fineness + 1;
        for (index, vertex) in mesh.vertices.iter_mut().enumerate() {
            let knot = self.between(vec2((index % stride) as f32, (index / stride) as f32) / fineness as f32);
            if knot.near_hole > 0.0 {
                let normal = unit_or(knot.across.cross(&knot.down), vertex.normal);
                let strains = vec4(0.0, knot.across.norm() - 1.0, knot.down.norm() - 1.0, 0.0);
                let threads = mix(vertex.color.xyz(), unit_or(knot.down, Vec3::x()), knot.near_hole);
                vertex.position = mix(vertex.position, knot.position, knot.near_hole);
                vertex.normal = unit_or(mix(vertex.normal, normal, knot.near_hole), normal);
                vertex.color = threads.push(1.0 - knot.fray);
                vertex.data = mix::<Vec4>(vertex.data, strains, knot.near_hole);
            }
        }
        // A quad's first vertex is the first of both of its triangles.
        let cell_of = |first: usize| [first % stride / fineness, first / stride / fineness];
        mesh.triangles.retain(|triangle| !self.tears.is_hole(cell_of(triangle[0] as usize)));
        mesh
    }

    /// Bilinear, at a place that is counted in cells.
    fn between(&self, at: Vec2) -> Knot {
        let column = (at.x as usize).min(self.sheet.columns - 2);
        let row = (at.y as usize).min(self.sheet.rows - 2);
        let blend = |a: Knot, b: Knot, t: f32| Knot {
            position: mix(a.position, b.position, t),
            across: mix(a.across, b.across, t),
            down: mix(a.down, b.down, t),
            fray: mix(a.fray, b.fray, t),
            near_hole: mix(a.near_hole, b.near_hole, t),
        };
        let along = |row: usize| blend(self.knots[[column, row]], self.knots[[column + 1, row]], at.x - column as f32);
        blend(along(row), along(row + 1), at.y - row as f32)
    }

    /// The threads that stand off torn edges, and those that still span a hole.
    pub fn threads(&self) -> Vec<Thread> {
        let mut threads = Vec::new();
        let springs = self.sheet.nodes().flat_map(|node| [(node, 0), (node, 1)]);
        for (node, axis) in springs {
            if threads.len() >= MAX_THREADS {
                break;
            } else if !self.tears.is_intact(node, axis) {
                self.add_bridges(node, axis, &mut threads);
            } else if self.tears.cells_beside(node, axis).any(|cell| self.tears.is_hole(cell)) {
                self.add_threads(node, axis, &mut threads);
            }
        }
        threads
    }

    /// Threads pull out of the weave before they part, so some outlast their spring.
    fn add_bridges(&self, node: [usize; 2], axis: usize, threads: &mut Vec<Thread>) {
        let Some(other) = self.sheet.neighbor(node, axis) else { return };
        let ends = [self.knots[node], self.knots[other]];
        if ends.iter().any(|end| end.fray == 1.0) {
            return;
        }
        let gap_m = (ends[1].position - ends[0].position).norm();
        let draw = |thread: usize, salt: usize| thread_random(node, axis, thread, salt);
        let lasts = |&thread: &usize| gap_m < mix(BRIDGE_LENGTHS_M[0], BRIDGE_LENGTHS_M[1], draw(thread, 7).powi(3));
        for thread in (0..BRIDGES_IN_A_CELL).filter(lasts) {
            let aside_m = (draw(thread, 8) - 0.5) * self.sheet.spacing_m()[1 - axis];
            let [from, to] = ends.map(|end| end.position + if axis == 0 { end.down } else { end.across } * aside_m);
            let bow = Vec3::from_fn(|k, _| 2.0 * draw(thread, 1 + k) - 1.0) * (BRIDGE_BOW * gap_m);
            threads.push(Thread::bowed(from, to, bow, draw(thread, 0)));
        }
    }

    fn add_threads(&self, node: [usize; 2], axis: usize, threads: &mut Vec<Thread>) {
        let Some(other) = self.sheet.neighbor(node, axis) else { return };
        let [from, to] = [self.knots[node], self.knots[other]];
        let draw = |thread: usize, salt: usize| thread_random(node, axis, thread, salt);
        let stray = |thread: usize, salt: usize| Vec3::from_fn(|k, _| 2.0 * draw(thread, salt + k) - 1.0);
        let Some(cell) = self.tears.cells_beside(node, axis).find(|&cell| !self.tears.is_hole(cell)) else {
            let bow = stray(0, 1) * (BRIDGE_BOW * self.sheet.spacing_m()[axis]);
            return threads.push(Thread::bowed(from.position, to.position, bow, draw(0, 0)));
        };
        let inward = if axis == 0 { from.down + to.down } else { from.across + to.across };
        let outward = unit_or(inward, Vec3::y()) * if cell == node { -1.0 } else { 1.0 };
        let count = (self.sheet.spacing_m()[axis] / THREAD_SPACING_M) as usize;
        for thread in 0..count {
            let length_m = mix(THREAD_LENGTHS_M[0], THREAD_LENGTHS_M[1], draw(thread, 7).powi(4));
            let mut at = from.position.lerp(&to.position, draw(thread, 8)) - outward * THREAD_ROOT_M;
            let mut heading = outward;
            let points = std::array::from_fn(|i| {
                let point = at;
                at += heading * (length_m / (THREAD_POINTS - 1) as f32);
                heading = unit_or(heading + stray(thread, 1 + 3 * (i / 2 % 2)) * THREAD_CURL, outward);
                point
            });
            threads.push(Thread { points, seed: draw(thread, 0) });
        }
    }
}
