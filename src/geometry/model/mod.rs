//! Loads glTF, GLB, OBJ, STL and PLY models. `docs/models.md` lists what is read, forgiven and refused.
//!
//! Each format's reader fills a [`soup::TriangleSoup`] of triangles; the steps after that are shared.

mod advice;
mod gltf;
mod images;
mod limits;
mod material;
mod names;
mod normals;
mod obj;
mod orientation;
mod parts;
mod placement;
mod ply;
mod polygon;
mod roles;
mod soup;
mod sources;
mod statements;
mod stl;
#[cfg(test)]
mod tests;
mod text;
mod texture;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

pub use self::material::{Map, Material, Opacity, SOLID_ALPHA};
pub use self::orientation::Axis;
use self::orientation::Clues;
pub use self::placement::Front;
pub use self::roles::Role;
use self::soup::TriangleSoup;
use self::sources::Sources;
pub use self::texture::{Image, Sampler, Texture, Wrap};
use super::math::Vec3;
use super::mesh::Mesh;
use crate::platform::files;
use crate::platform::text::decode;

/// The file name extensions that [`load`] takes, in any letter case.
pub const EXTENSIONS: [&str; 5] = ["gltf", "glb", "obj", "stl", "ply"];

#[derive(Clone, Debug, PartialEq)]
pub struct Model {
    /// One for each material in use; never empty.
    pub parts: Vec<Part>,
    /// As the file has them: a face of n corners counts n - 2, those of no area included.
    pub triangle_count: usize,
    /// The bounding box of those triangles, in the file's units and axes.
    pub size: Vec3,
    /// What was missing or left out, a sentence each.
    pub warnings: Vec<String>,
    /// A first guess at the file's axis that points up.
    pub up: Axis,
    clues: Clues,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Part {
    /// In the file's units, node transforms applied. Every number is finite and every normal has length one.
    /// A vertex's `data.xy` are its second texture coordinates.
    pub mesh: Mesh,
    pub material: Material,
    /// A first guess, from names, colours and areas.
    pub role: Role,
}

/// Is told the share that is done, and the task that begins. An error stops the loading.
pub type Progress<'a> = &'a dyn Fn(f32, &'static str) -> Result<()>;
/// The same within one reader.
type ShareRead<'a> = &'a dyn Fn(f32) -> Result<()>;

pub fn load(path: &Path, progress: Progress) -> Result<Model> {
    read(path, progress).map_err(advice::with_cure).with_context(|| format!("cannot load the model {}", path.display()))
}

/// The buffers, material libraries and textures that loading `path` reads. A file that is no model has none.
pub fn side_files(path: &Path) -> Vec<PathBuf> {
    let mut sources = Sources::beside(path);
    // A fault in the model is for `load` to report.
    let _ = read_triangles(path, &mut sources, &|_| Ok(()));
    sources.into_files_read()
}

fn read(path: &Path, progress: Progress) -> Result<Model> {
    let reading = |share: f32| progress(0.7 * share, "Reading the model");
    reading(0.0)?;
    let mut sources = Sources::beside(path);
    let soup = read_triangles(path, &mut sources, &reading)?;
    progress(0.7, "Joining its triangles")?;
    let triangle_count = soup.triangles.len();
    let size = soup.checked_size()?;
    let (convention, landmarks) = (soup.convention, soup.landmarks.clone());
    let mut parts = soup.into_parts()?;
    progress(0.85, "Finding its front")?;
    let clues = Clues::gather(&parts, convention, landmarks);
    let up = clues.up(&parts);
    roles::guess(&mut parts, &clues, up);
    Ok(Model { parts, triangle_count, size, warnings: sources.into_warnings(), up, clues })
}

fn read_triangles(path: &Path, sources: &mut Sources, progress: ShareRead) -> Result<TriangleSoup> {
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    if !EXTENSIONS.contains(&extension.as_str()) {
        files::open_ordinary(path)?;
        let cure = if advice::ARCHIVES.contains(&extension.as_str()) { advice::UNPACK } else { advice::CONVERT };
        bail!("its name does not end in .gltf, .glb, .obj, .stl or .ply: {cure}");
    }
    let bytes = files::read_ordinary(path, limits::FILE_BYTES)?;
    advice::ensure_is_model(&bytes)?;
    match extension.as_str() {
        _ if bytes.starts_with(gltf::GLB_MAGIC) => gltf::read(&bytes, sources, progress),
        "obj" => obj::read(&decode(&bytes), path, sources, progress),
        "stl" => stl::read(&bytes),
        "ply" => ply::read(&bytes, sources),
        _ => gltf::read(&bytes, sources, progress),
    }
}
