//! Finds the wheels of a loaded model by their shape, so that they can turn.
//!
//! A tyre is a connected piece that is round from the side, narrower than it is tall, and stands on the floor. Every
//! piece that lies within a tyre's cylinder turns with it.

use std::collections::HashMap;

use crate::geometry::bounds::Aabb;
use crate::geometry::math::Vec3;
use crate::geometry::mesh::Mesh;

const DIAMETERS_M: std::ops::Range<f32> = 0.25..1.5;
/// A tyre's length and height differ by less than this share. An octagon on its side still counts.
const OUT_OF_ROUND: f32 = 0.1;
const ON_FLOOR_M: f32 = 0.04;
/// How far a hub or a rim may stand out of the tyre's side, and a tread out of its circle.
const PROUD_M: f32 = 0.08;
const RADIUS_SLACK: f32 = 1.08;
/// Vertices this close are one.
const WELD_M: f32 = 1e-4;
/// A heavier part is not searched, and stays still.
const MOST_VERTICES: usize = 500_000;

struct Piece {
    part: usize,
    vertices: Vec<usize>,
    bounds: Aabb,
}

/// Writes its hub's x and y and its radius into `data.yzw` of every vertex of a wheel, and returns how many wheels
/// there are. The parts for which `may_turn` is false stay as they are.
pub fn mark_wheels(parts: &mut [Mesh], may_turn: impl Fn(usize) -> bool) -> usize {
    let searched = (0..parts.len()).filter(|&part| may_turn(part) && parts[part].vertices.len() <= MOST_VERTICES);
    let pieces: Vec<Piece> = searched.flat_map(|part| connected_pieces(part, &parts[part])).collect();
    let mut tyres: Vec<Aabb> = Vec::new();
    for piece in pieces.iter().filter(|piece| is_tyre(piece, &parts[piece.part])) {
        match tyres.iter_mut().find(|tyre| tyre.overlaps(&piece.bounds)) {
            Some(tyre) => *tyre = tyre.union(&piece.bounds),
            None => tyres.push(piece.bounds),
        }
    }
    for piece in &pieces {
        let mesh = &mut parts[piece.part];
        if let Some(tyre) = tyres.iter().find(|tyre| lies_within(piece, mesh, tyre)) {
            for &index in &piece.vertices {
                let data = &mut mesh.vertices[index].data;
                (data.y, data.z, data.w) = (tyre.center().x, tyre.center().y, 0.5 * tyre.size().y);
            }
        }
    }
    tyres.len()
}

fn is_tyre(piece: &Piece, mesh: &Mesh) -> bool {
    let size = piece.bounds.size();
    DIAMETERS_M.contains(&size.y)
        && (size.x / size.y - 1.0).abs() < OUT_OF_ROUND
        && size.z < size.y
        && piece.bounds.min.y < ON_FLOOR_M
        && piece.bounds.center().x.abs() > 0.5 * size.x
        && lies_within(piece, mesh, &piece.bounds)
}

fn lies_within(piece: &Piece, mesh: &Mesh, tyre: &Aabb) -> bool {
    let (hub, half_size) = (tyre.center(), 0.5 * tyre.size());
    piece.vertices.iter().map(|&index| mesh.vertices[index].position - hub).all(|from_hub| {
        from_hub.xy().norm() < RADIUS_SLACK * half_size.xy().max() && from_hub.z.abs() < half_size.z + PROUD_M
    })
}

/// By union and find, over the triangles and over vertices that share a place.
fn connected_pieces(part: usize, mesh: &Mesh) -> Vec<Piece> {
    let mut first_at = HashMap::new();
    let cell = |position: Vec3| position.map(|metres| (metres / WELD_M).round() as i32);
    let mut parents: Vec<usize> =
        (0..mesh.vertices.len()).map(|i| *first_at.entry(cell(mesh.vertices[i].position)).or_insert(i)).collect();
    for triangle in &mesh.triangles {
        let roots = triangle.map(|index| root(&mut parents, index as usize));
        roots.into_iter().for_each(|other| parents[other] = roots[0]);
    }
    let mut members = vec![Vec::new(); parents.len()];
    (0..parents.len()).for_each(|index| members[root(&mut parents, index)].push(index));
    let piece = |vertices: Vec<usize>| {
        let bounds = Aabb::of(vertices.iter().map(|&index| mesh.vertices[index].position));
        Piece { part, vertices, bounds }
    };
    members.into_iter().filter(|vertices| !vertices.is_empty()).map(piece).collect()
}

fn root(parents: &mut [usize], mut index: usize) -> usize {
    while parents[index] != index {
        parents[index] = parents[parents[index]];
        index = parents[index];
    }
    index
}

#[cfg(test)]
#[test]
fn tyres_and_their_hubs_turn_and_a_crate_and_a_spare_do_not() {
    use crate::geometry::math::{rotation, vec3};
    use crate::geometry::shapes::{cuboid, cylinder};

    let wheel = |radius: f32, hub: Vec3| {
        cylinder(radius, 0.2, 16).transformed(&rotation(Vec3::x(), std::f32::consts::FRAC_PI_2)).moved(hub)
    };
    let hub = vec3(1.3, 0.3, 0.6);
    let a_crate = cuboid(vec3(0.3, 0.3, 0.1)).moved(vec3(-1.3, 0.3, 0.0));
    let mut parts = [wheel(0.3, hub), wheel(0.1, hub), a_crate, wheel(0.3, vec3(-1.0, 1.0, 0.0))];
    assert_eq!(mark_wheels(&mut parts, |_| true), 1);
    let radii = parts.map(|mesh| (mesh.vertices[0].data.w * 100.0).round());
    assert_eq!(radii, [30.0, 30.0, 0.0, 0.0]);
}
