//! Keeps the sheet from passing through itself: every particle is a ball too wide to slip between four others.

use super::particles::Particles;
use crate::geometry::math::Vec3;

const BUCKETS: usize = 1 << 14;
/// A cell's bucket is x + 73 y + 2741 z, so that cells next to each other in x share one run of the sorted list.
const STRIDES: [usize; 3] = [1, 73, 2741];
/// Pairs are listed out to this many thicknesses, so that a list stays good for several substeps.
const REACH: f32 = 1.6;
/// A list is good for as long as it takes to cover one thickness at this speed, in m/s.
const CLOSING_SPEED: f32 = 4.0;
/// An overlap is pushed apart at this many times its depth a second.
const SEPARATION_RATE: f32 = 60.0;
const FRICTION: f32 = 0.15;
/// Bounds the work when the whole sheet is crushed into a point.
const MAX_PAIRS_PER_PARTICLE: usize = 24;

#[derive(Clone, Copy, Default)]
struct Entry {
    position: Vec3,
    node: [u16; 2],
}

/// A spatial hash (Teschner et al. 2003), built by a counting sort, and the close pairs found in it.
pub struct SelfCollision {
    starts: Vec<u32>,
    buckets: Vec<u32>,
    sorted: Vec<Entry>,
    pairs: Vec<[[u16; 2]; 2]>,
}

impl SelfCollision {
    pub fn new(count: usize) -> Self {
        Self {
            starts: vec![0; BUCKETS + 2],
            buckets: vec![0; count],
            sorted: vec![Entry::default(); 2 * count],
            pairs: Vec::with_capacity(count * MAX_PAIRS_PER_PARTICLE),
        }
    }

    /// How long a list of pairs may be used.
    pub fn lifetime_s(thickness_m: f32) -> f32 {
        thickness_m / CLOSING_SPEED
    }

    pub fn find_pairs(&mut self, particles: &Particles, thickness_m: f32) {
        let reach = REACH * thickness_m;
        self.sort(particles, reach);
        // Neighbours in the weave are always this close, and their springs keep them apart.
        let [dx, dy] = particles.sheet.spacing_m();
        let woven = [dx, dy].map(|spacing| (dx.max(dy) / spacing + 0.5) as u16);
        let count = self.buckets.len();
        self.pairs.clear();
        for (i, entry) in self.sorted[..count].iter().enumerate() {
            let bucket = bucket_of(entry.position, reach);
            // A run that passes the last bucket goes on in the second copy of the list.
            let start = |bucket: usize| self.starts[bucket % BUCKETS] as usize + bucket / BUCKETS * count;
            let three_about = |offset: usize| start(bucket + offset - 1)..start(bucket + offset + 2);
            // Half of the 27 cells round a particle: the other half find it in their turn.
            let [_, y, z] = STRIDES;
            let runs =
                [i + 1..start(bucket + 2), three_about(y), three_about(z - y), three_about(z), three_about(z + y)];
            for run in runs {
                for other in &self.sorted[run] {
                    let apart = |k: usize| entry.node[k].abs_diff(other.node[k]) > woven[k];
                    let close = (entry.position - other.position).norm_squared() < reach * reach;
                    if close & (apart(0) | apart(1)) {
                        if self.pairs.len() == count * MAX_PAIRS_PER_PARTICLE {
                            return;
                        }
                        self.pairs.push([entry.node, other.node]);
                    }
                }
            }
        }
    }

    fn sort(&mut self, particles: &Particles, cell_m: f32) {
        self.starts.fill(0);
        for (node, bucket) in particles.sheet.nodes().zip(&mut self.buckets) {
            *bucket = bucket_of(particles.position(node), cell_m) as u32;
            self.starts[*bucket as usize + 2] += 1;
        }
        let mut total = 0;
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }
        for (node, &bucket) in particles.sheet.nodes().zip(&self.buckets) {
            let slot = &mut self.starts[bucket as usize + 1];
            self.sorted[*slot as usize] = Entry { position: particles.position(node), node: node.map(|i| i as u16) };
            *slot += 1;
        }
        self.sorted.copy_within(..self.buckets.len(), self.buckets.len());
    }

    /// Gives every overlapping pair equal and opposite impulses, which make it part.
    pub fn separate(&self, particles: &mut Particles, thickness_m: f32) {
        for pair in &self.pairs {
            let [a, b] = pair.map(|node| node.map(usize::from));
            let span = particles.position(a) - particles.position(b);
            if span.norm_squared() >= thickness_m * thickness_m {
                continue;
            }
            let distance = span.norm() + 1e-9;
            let (normal, relative) = (span * (1.0 / distance), particles.velocity(a) - particles.velocity(b));
            let parting = relative.dot(&normal);
            let lacking = SEPARATION_RATE * (thickness_m - distance) - parting;
            let mobility = particles.inverse_mass(a) + particles.inverse_mass(b);
            if lacking > 0.0 && mobility > 0.0 {
                let sliding = relative - normal * parting;
                let braked = sliding * (FRICTION * lacking / (sliding.norm() + 1e-9)).min(1.0);
                let impulse = (normal * lacking - braked) * (1.0 / mobility);
                particles.push(a, impulse);
                particles.push(b, -impulse);
            }
        }
    }
}

#[inline]
fn bucket_of(position: Vec3, cell_m: f32) -> usize {
    // The shift makes truncation round down for every place that a sheet can reach.
    let cell = |k: usize| (position[k] * (1.0 / cell_m) + 4096.0) as u16 as usize * STRIDES[k];
    (cell(0) + cell(1) + cell(2)) % BUCKETS
}
