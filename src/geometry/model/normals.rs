//! Makes the normals that a file lacks: smooth across gentle edges, creased at sharp ones.
//!
//! Round each point, the corners of triangles that meet at a gentle edge are joined into groups. A group shares one
//! normal, the mean of its triangles' normals weighted by their angles at the point, so that it does not depend on
//! how a face was cut into triangles.

use super::soup::{ABSENT, TriangleSoup};
use crate::geometry::math::{DVec3, Vec3, area_vector, unit_or};

/// Triangles whose normals differ by more than this meet at a crease.
const CREASE_DEGREES: f32 = 40.0;
/// Two triangles share an edge, or four in a two-sided sheet. Comparing no more keeps the work linear.
const TRIANGLES_AT_AN_EDGE: usize = 4;

/// Afterwards every corner has a normal of length one. All triangles must have an area.
pub fn complete(soup: &mut TriangleSoup) {
    for normal in &mut soup.normals {
        let unit = normal.cast::<f64>().normalize().cast::<f32>();
        *normal = if unit.iter().all(|x| x.is_finite()) { unit } else { Vec3::zeros() };
    }
    // Corner k of triangle t has the number 3t + k.
    let mut bare: Vec<u32> = Vec::new();
    for (number, corner) in soup.triangles.iter().flat_map(|triangle| &triangle.corners).enumerate() {
        if soup.normals.get(corner.normal as usize).is_none_or(|normal| *normal == Vec3::zeros()) {
            bare.push(number as u32);
        }
    }
    if bare.is_empty() {
        return;
    }

    let welded = WeldedMesh::of(soup);
    bare.sort_by_cached_key(|&corner| welded.points[corner as usize]);
    let mut fan = Fan::default();
    for corners in bare.chunk_by(|&a, &b| welded.points[a as usize] == welded.points[b as usize]) {
        fan.join_across_gentle_edges(corners, &welded);
        fan.assign_normals(corners, &welded, soup);
    }
}

struct WeldedMesh {
    /// For each corner, a number that all corners at the same place share, also across seams and materials.
    points: Vec<u32>,
    face_normals: Vec<Vec3>,
}

impl WeldedMesh {
    fn of(soup: &TriangleSoup) -> Self {
        // Adding zero turns -0 into 0.
        let bits = |position: &Vec3| position.iter().fold(0, |bits, x| bits << 32 | u128::from((x + 0.0).to_bits()));
        let mut places: Vec<(u128, u32)> = soup.positions.iter().map(bits).zip(0..).collect();
        places.sort_unstable();
        let mut welded = vec![0; places.len()];
        for same in places.chunk_by(|a, b| a.0 == b.0) {
            same.iter().for_each(|&(_, index)| welded[index as usize] = same[0].1);
        }
        drop(places);
        let corners = soup.triangles.iter().flat_map(|triangle| triangle.corners);
        let faces = soup.triangles.iter().map(|triangle| area_vector(soup.points(triangle)).normalize().cast());
        Self { points: corners.map(|corner| welded[corner.position as usize]).collect(), face_normals: faces.collect() }
    }

    fn face_normal(&self, corner: u32) -> Vec3 {
        self.face_normals[corner as usize / 3]
    }

    /// The points at the far ends of a corner's two edges.
    fn neighbors(&self, corner: u32) -> [u32; 2] {
        [1, 2].map(|step| self.points[(corner - corner % 3 + (corner + step) % 3) as usize])
    }
}

/// The corners round one point, by their places in a list. The buffers are kept from point to point.
#[derive(Default)]
struct Fan {
    /// A union-find forest: the root of a corner's tree stands for its group.
    parents: Vec<usize>,
    /// The point at the far end, and the corner.
    edges: Vec<(u32, usize)>,
    /// For each root: the weighted sum of face normals, and the index of the finished normal.
    groups: Vec<(Vec3, u32)>,
}

impl Fan {
    fn root(parents: &mut [usize], mut place: usize) -> usize {
        while parents[place] != place {
            parents[place] = parents[parents[place]];
            place = parents[place];
        }
        place
    }

    fn join_across_gentle_edges(&mut self, corners: &[u32], welded: &WeldedMesh) {
        self.parents.clear();
        self.parents.extend(0..corners.len());
        self.edges.clear();
        for (place, &corner) in corners.iter().enumerate() {
            self.edges.extend(welded.neighbors(corner).map(|far_end| (far_end, place)));
        }
        self.edges.sort_unstable();

        // The margin keeps rounding from creasing some edges of a nine-sided prism and not others.
        let least_cosine = CREASE_DEGREES.to_radians().cos() - 1e-5;
        for (index, &(far_end, a)) in self.edges.iter().enumerate() {
            let same_edge = self.edges[index + 1..].iter().take_while(|edge| edge.0 == far_end);
            for &(_, b) in same_edge.take(TRIANGLES_AT_AN_EDGE - 1) {
                if welded.face_normal(corners[a]).dot(&welded.face_normal(corners[b])) >= least_cosine {
                    let root = Self::root(&mut self.parents, b);
                    self.parents[root] = Self::root(&mut self.parents, a);
                }
            }
        }
    }

    fn assign_normals(&mut self, corners: &[u32], welded: &WeldedMesh, soup: &mut TriangleSoup) {
        self.groups.clear();
        self.groups.resize(corners.len(), (Vec3::zeros(), ABSENT));
        for (place, &corner) in corners.iter().enumerate() {
            self.groups[Self::root(&mut self.parents, place)].0 += welded.face_normal(corner) * angle(soup, corner);
        }
        for (place, &corner) in corners.iter().enumerate() {
            let (sum, index) = &mut self.groups[Self::root(&mut self.parents, place)];
            if *index == ABSENT {
                *index = soup.normals.len() as u32;
                soup.normals.push(unit_or(*sum, welded.face_normal(corner)));
            }
            soup.triangles[corner as usize / 3].corners[corner as usize % 3].normal = *index;
        }
    }
}

/// A triangle's angle at one of its corners, in radians.
fn angle(soup: &TriangleSoup, corner: u32) -> f32 {
    let points: [DVec3; 3] = soup.points(&soup.triangles[corner as usize / 3]).map(Vec3::cast);
    let [here, next, previous] = [0, 1, 2].map(|step| points[(corner as usize + step) % 3]);
    (next - here).angle(&(previous - here)) as f32
}
