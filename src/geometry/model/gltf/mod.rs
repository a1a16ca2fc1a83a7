//! glTF 2.0, as JSON or as GLB: places each mesh wherever a node of the scene uses it.

mod accessor;
mod document;
mod draco;
mod materials;
mod meshopt;
mod nodes;
mod pose;
mod primitive;
mod textures;

use anyhow::{Context, Result};

use self::accessor::Accessors;
use self::document::{Buffers, Document, split_glb};
use self::materials::Materials;
use self::nodes::Nodes;
use self::pose::Poser;
use self::primitive::{Primitive, triangle_count};
use super::ShareRead;
use super::limits::{self, Budget};
use super::orientation::Convention;
use super::soup::TriangleSoup;
use super::sources::Sources;

pub const GLB_MAGIC: &[u8] = b"glTF";

/// These programs keep the axes of the file that they were given.
const CONVERTERS: [&str; 6] = ["assimp", "open asset import", "trimesh", "obj2gltf", "cascade", "stl"];

pub fn read(bytes: &[u8], sources: &mut Sources, progress: ShareRead) -> Result<TriangleSoup> {
    let (json, binary_chunk) = split_glb(bytes)?;
    let document = Document::parse(json)?;
    let nodes = Nodes::of(&document)?;

    // Counted before any buffer is read: a small file can place a large mesh many times.
    let mut drawn = Vec::new();
    let mut total = 0_usize;
    for (&mesh, placements) in &nodes.placements {
        let copies = placements.iter().fold(0_usize, |sum, placement| sum.saturating_add(placement.copies.max(1)));
        for primitive in &document.meshes[mesh].primitives {
            let count = triangle_count(primitive, &document).with_context(|| format!("mesh {mesh}"))?;
            total = total.saturating_add(count.saturating_mul(copies));
            drawn.extend((count > 0).then_some((mesh, primitive, placements)));
        }
    }
    limits::check(total, limits::TRIANGLES, "triangles")?;

    let mut unpacked_bytes = Budget::new(limits::UNPACKED_BYTES, "bytes of unpacked geometry");
    let buffers = Buffers::read(&document, binary_chunk, sources, &mut unpacked_bytes)?;
    let mut accessors = Accessors::new(&buffers);
    let mut poser = Poser::new(&nodes.worlds, document.skins.len());
    let mut materials = Materials::new(&buffers, sources);
    let mut soup = TriangleSoup { triangles: Vec::with_capacity(total), ..TriangleSoup::default() };
    let mut slots = Vec::new();
    for (done, &(mesh, primitive, placements)) in drawn.iter().enumerate() {
        progress(done as f32 / drawn.len() as f32)?;
        let binding = materials.bind(primitive.material)?;
        Primitive::read(primitive, binding, &mut accessors, &mut unpacked_bytes, &mut slots)
            .and_then(|primitive| primitive.place(placements, &mut poser, &mut accessors, &mut soup))
            .with_context(|| format!("mesh {mesh}"))?;
    }
    Ok(TriangleSoup { material_slots: materials.material_slots, convention: convention(&document), ..soup })
}

fn convention(document: &Document) -> Convention {
    let generator = document.asset.generator.as_str().unwrap_or("").to_lowercase();
    if CONVERTERS.iter().any(|name| generator.contains(name)) { Convention::UsuallyY } else { Convention::SpecifiedY }
}
