//! The viewer's own car: a loaded model, stood on the floor, with a role for each material.

use std::f32::consts::PI;
use std::sync::Arc;

use super::occlusion::{Caster, OcclusionBaker};
use super::wheel_finder::mark_wheels;
use crate::geometry::grid::Grid;
use crate::geometry::math::{Vec3, Vec4, mix, rotation, vec3};
use crate::geometry::mesh::Mesh;
use crate::geometry::model::{Material, Model, Role};
use crate::platform::jobs;
use crate::platform::text::find_name;
use crate::scenes::car::params::ModelParams;

/// The model is as long as the coupé, unless it would then be higher or wider than this.
const ROOM_M: Vec3 = vec3(4.43, 1.6, 2.6);
/// A model's vertices may be far apart, or buried in other parts, so its occlusion is kept light.
const DARKEST_OCCLUSION: f32 = 0.3;
/// A material whose name has one of these sits in a wheel, and does not turn with it.
const NEVER_TURNING: [&str; 2] = ["caliper", "calliper"];
/// In a list of materials, the word for an empty one. An empty text asks for the guess.
pub const NO_MATERIALS: &str = "none";

pub struct LoadedModelData {
    pub model: Arc<Model>,
    /// The model's parts in the showroom's space, with their occlusion.
    pub meshes: Vec<Mesh>,
    /// The triangles that stop light come first in a mesh. These are their numbers.
    pub solid_triangles: Vec<usize>,
    pub contact_shadow: Grid<f32>,
    /// How many wheels were found.
    pub wheels: usize,
}

impl LoadedModelData {
    pub fn new(model: Arc<Model>, params: &ModelParams) -> Self {
        let standing = model.standing(params.up_axis().unwrap_or(model.up), params.front_axis(), ROOM_M);
        let place = rotation(Vec3::y(), if params.reversed { PI } else { 0.0 }) * standing;
        let mut meshes: Vec<Mesh> = jobs::map(&model.parts, |part| part.mesh.clone().transformed(&place));
        let mut casters = Vec::new();
        for (mesh, part) in meshes.iter_mut().zip(&model.parts) {
            let triangles = put_solid_first(mesh, &part.material);
            casters.push(Caster { mesh, triangles, is_double_sided: part.material.is_double_sided });
        }
        let solid_triangles = casters.iter().map(|caster| caster.triangles).collect();
        let baker = OcclusionBaker::over(&casters);
        let mut vertices: Vec<_> = meshes.iter_mut().flat_map(|mesh| &mut mesh.vertices).collect();
        jobs::for_each(&mut vertices, |_, vertex| {
            // Either side may be the outer one.
            let front = baker.ambient_occlusion(vertex.position, vertex.normal);
            let visible =
                if front < 0.2 { front.max(baker.ambient_occlusion(vertex.position, -vertex.normal)) } else { front };
            vertex.data = Vec4::x() * mix(DARKEST_OCCLUSION, 1.0, visible);
        });
        let wheels = mark_wheels(&mut meshes, |part| {
            let name = model.parts[part].material.name.to_lowercase();
            !NEVER_TURNING.iter().any(|word| name.contains(word))
        });
        Self { model, meshes, solid_triangles, contact_shadow: baker.contact_shadow(), wheels }
    }
}

/// Returns how many triangles are solid.
fn put_solid_first(mesh: &mut Mesh, material: &Material) -> usize {
    let is_solid = |triangle: &[u32; 3]| {
        !material.is_see_through() || material.is_solid_at(triangle.map(|index| &mesh.vertices[index as usize]))
    };
    let (solid, others): (Vec<_>, Vec<_>) = mesh.triangles.iter().copied().partition(is_solid);
    let count = solid.len();
    mesh.triangles = [solid, others].concat();
    count
}

/// Each material's role, and a warning for each name in the lists that the model lacks.
/// A list in which no name fits was made for another model, so the guess stands.
pub fn roles(model: &Model, params: &ModelParams) -> (Vec<Role>, Vec<String>) {
    let mut roles: Vec<Role> = model.parts.iter().map(|part| part.role).collect();
    let mut warnings = Vec::new();
    for (role, list) in [(Role::Paint, &params.paint), (Role::BrakeLight, &params.brake_lights)] {
        let mut chosen = Vec::new();
        let mut is_understood = false;
        for name in list.split(',').map(str::trim).filter(|name| !name.is_empty()) {
            let names = || model.parts.iter().map(|part| part.material.name.trim());
            let found = find_name(name, names());
            if found.is_none() && name != NO_MATERIALS {
                warnings.push(crate::params::unknown("material", name, names()).to_string());
                continue;
            }
            chosen.extend(found);
            is_understood = true;
        }
        if is_understood {
            roles.iter_mut().filter(|guess| **guess == role).for_each(|guess| *guess = Role::Other);
            chosen.into_iter().for_each(|index| roles[index] = role);
        }
    }
    (roles, warnings)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::model;

    #[test]
    fn lists_of_materials_replace_the_guess_unless_no_name_fits() {
        let folder = tempfile::tempdir().unwrap();
        let faces = ["Paint", "Door", "Brake light"].map(|name| format!("usemtl {name}\nf 1 2 3\n")).concat();
        let materials = ["Paint", "Door", "Brake light"].map(|name| format!("newmtl {name}\nKd 1 0 0\n")).concat();
        std::fs::write(folder.path().join("a.mtl"), materials).unwrap();
        std::fs::write(folder.path().join("a.obj"), format!("mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\n{faces}"))
            .unwrap();
        let model = model::load(&folder.path().join("a.obj"), &|_, _| Ok(())).unwrap();
        let painted = |paint: &str| {
            let (roles, warnings) = roles(&model, &ModelParams { paint: paint.into(), ..Default::default() });
            let parts = model.parts.iter().zip(roles).filter(|(_, role)| *role == Role::Paint);
            (parts.map(|(part, _)| part.material.name.as_str()).collect::<Vec<_>>().join("+"), warnings.len())
        };
        assert_eq!(painted(""), ("Paint".into(), 0));
        assert_eq!(painted(" door "), ("Door".into(), 0));
        assert_eq!(painted("Door,Roof"), ("Door".into(), 1));
        assert_eq!(painted("Roof"), ("Paint".into(), 1));
        assert_eq!(painted(NO_MATERIALS), (String::new(), 0));
    }
}
