//! Finds the wheels of a loaded model by their shape, so that they can turn.
//!
//! A tyre is a connected piece that is round from the side, narrower than it is tall, and stands on the floor. Every
//! piece that lies within a tyre's cylinder turns with it.

use crate::geometry::bounds::Aabb;
use crate::geometry::mesh::Mesh;
use crate::geometry::pieces::{Piece, connected_pieces};

/// Along Z.
const AXLE: usize = 2;
const DIAMETERS_M: std::ops::Range<f32> = 0.25..1.5;
const ON_FLOOR_M: f32 = 0.04;
/// How far a hub or a rim may stand out of the tyre's side.
const PROUD_M: f32 = 0.08;

/// Writes its hub's x and y and its radius into `data.yzw` of every vertex of a wheel, and returns how many wheels
/// there are. The parts for which `may_turn` is false stay as they are.
pub fn mark_wheels(parts: &mut [Mesh], may_turn: impl Fn(usize) -> bool) -> usize {
    let searched = (0..parts.len()).filter(|&part| may_turn(part));
    let pieces: Vec<(usize, Piece)> =
        searched.flat_map(|part| connected_pieces(&parts[part]).into_iter().map(move |piece| (part, piece))).collect();
    let mut tyres: Vec<Aabb> = Vec::new();
    for (_, piece) in pieces.iter().filter(|(part, piece)| is_tyre(piece, &parts[*part])) {
        match tyres.iter_mut().find(|tyre| tyre.overlaps(&piece.bounds)) {
            Some(tyre) => *tyre = tyre.union(&piece.bounds),
            None => tyres.push(piece.bounds),
        }
    }
    for (part, piece) in &pieces {
        let mesh = &mut parts[*part];
        if let Some(tyre) = tyres.iter().find(|tyre| lies_within(piece, mesh, tyre)) {
            for &index in &piece.vertices {
                let data = &mut mesh.vertices[index as usize].data;
                (data.y, data.z, data.w) = (tyre.center().x, tyre.center().y, 0.5 * tyre.size().y);
            }
        }
    }
    tyres.len()
}

fn is_tyre(piece: &Piece, mesh: &Mesh) -> bool {
    let size = piece.bounds.size();
    DIAMETERS_M.contains(&size.y)
        && piece.bounds.min.y < ON_FLOOR_M
        && piece.bounds.center().x.abs() > 0.5 * size.x
        && piece.is_disc(mesh, AXLE)
}

fn lies_within(piece: &Piece, mesh: &Mesh, tyre: &Aabb) -> bool {
    piece.bounds.min.z > tyre.min.z - PROUD_M
        && piece.bounds.max.z < tyre.max.z + PROUD_M
        && piece.lies_within_circle(mesh, tyre, AXLE)
}

#[cfg(test)]
#[test]
fn tyres_and_their_hubs_turn_and_a_crate_and_a_spare_do_not() {
    use crate::geometry::math::{Vec3, rotation, vec3};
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
