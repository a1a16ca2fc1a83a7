//! The loader, tested through `load` on real files in a scratch folder.

mod compression;
mod gltf;
mod materials;
mod mutations;
mod obj;
mod orientation;
mod paths;
mod ply;
mod poses;
mod samples;
mod showroom;
mod stl;

use std::fs;
use std::io::Cursor;
use std::path::PathBuf;

use image::{ImageFormat, Rgba, RgbaImage};

use super::{Axis, Front, Map, Model, Part};
use crate::geometry::math::{Vec3, vec3};

/// Two units a side, wound outwards.
const CUBE: &str = "v 0 0 0\nv 2 0 0\nv 2 2 0\nv 0 2 0\nv 0 0 2\nv 2 0 2\nv 2 2 2\nv 0 2 2\n\
                    f 4 3 2 1\nf 5 6 7 8\nf 1 2 6 5\nf 2 3 7 6\nf 3 4 8 7\nf 4 1 5 8\n";
const THREE_POINTS: &str = "v 0 0 0\nv 1 0 0\nv 0 1 0\n";
const ROOM_M: Vec3 = vec3(4.4, 2.2, 3.0);

fn load(path: &std::path::Path) -> anyhow::Result<Model> {
    super::load(path, &|_, _| Ok(()))
}

struct Folder(tempfile::TempDir);

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, bytes).unwrap();
        path
    }

    #[track_caller]
    fn load(&self, name: &str, bytes: impl AsRef<[u8]>) -> Model {
        let model = load(&self.write(name, bytes)).unwrap();
        assert_sound(&model);
        model
    }

    #[track_caller]
    fn refuses(&self, name: &str, bytes: impl AsRef<[u8]>, cause: &str) {
        let Err(error) = load(&self.write(name, bytes)) else { panic!("loaded, instead of saying `{cause}`") };
        let message = format!("{error:#}");
        assert!(message.contains(cause) && message.contains(name), "expected `{cause}` in: {message}");
    }
}

/// What every loaded model promises its user.
#[track_caller]
fn assert_sound(model: &Model) {
    assert!(!model.parts.is_empty());
    let standing = model.standing(model.up, Front::Guessed, ROOM_M);
    assert!(standing.iter().chain(&model.size).all(|x| x.is_finite()));
    for Part { mesh, material, .. } in &model.parts {
        assert!(mesh.triangles.iter().flatten().all(|&index| (index as usize) < mesh.vertices.len()));
        for mesh in [mesh, &mesh.clone().transformed(&standing)] {
            assert!(bytemuck::cast_slice::<_, f32>(&mesh.vertices).iter().all(|x| x.is_finite()));
            assert!(mesh.vertices.iter().all(|vertex| (vertex.normal.norm() - 1.0).abs() < 1e-4));
        }
        let fractions = [material.alpha, material.metallic, material.roughness, material.specular, material.coat];
        let colors = [material.base_color, material.f0, material.sheen];
        assert!(colors.iter().flatten().chain(&fractions).all(|x| (0.0..=1.0).contains(x)));
        assert!(material.maps.values().flat_map(|texture| &texture.image_from_uv).all(|x| x.is_finite()));
        assert!(material.color_at([&mesh.vertices[0]; 3]).iter().all(|x| x.is_finite()));
        assert!(material.emission.iter().all(|x| x.is_finite() && *x >= 0.0));
    }
}

fn area(model: &Model) -> f32 {
    let corners = model.parts.iter().flat_map(|part| part.mesh.corners());
    corners.map(|[a, b, c]| (b - a).cross(&(c - a)).norm() / 2.0).sum()
}

/// Whether every normal is on its triangle's front side.
fn normals_match_winding(model: &Model) -> bool {
    model.parts.iter().all(|Part { mesh, .. }| {
        mesh.triangles.iter().zip(mesh.corners()).all(|(triangle, [a, b, c])| {
            triangle.iter().all(|&index| mesh.vertices[index as usize].normal.dot(&(b - a).cross(&(c - a))) > 0.0)
        })
    })
}

fn image_file(width: u32, height: u32, color: [u8; 4], format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    RgbaImage::from_pixel(width, height, Rgba(color)).write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

fn png(color: [u8; 4]) -> Vec<u8> {
    image_file(2, 2, color, ImageFormat::Png)
}

fn first_texel(model: &Model) -> Option<[u8; 4]> {
    model.parts[0].material.maps.get(&Map::Color).map(|texture| texture.image.pixels.get_pixel(0, 0).0)
}

fn latin1(text: &str) -> Vec<u8> {
    text.chars().map(|letter| u8::try_from(letter).unwrap()).collect()
}
