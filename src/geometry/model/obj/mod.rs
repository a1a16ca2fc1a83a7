//! Wavefront OBJ.

mod bump;
mod mtl;

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::ShareRead;
use super::names::{Name, Whereabouts};
use super::soup::{ABSENT, Corner, Triangle, TriangleSoup};
use super::sources::Sources;
use super::statements::{self, Statement, number, statements};
use super::text::excerpt;
use super::{limits, polygon};
use crate::geometry::bounds::Aabb;
use crate::geometry::math::{Vec3, srgb_decode, vec2};

/// What the three indices of a corner count.
const LISTS: [&str; 3] = ["positions", "texture coordinates", "normals"];
const STATEMENTS_PER_REPORT: usize = 10_000;

pub fn read(text: &str, path: &Path, sources: &mut Sources, progress: ShareRead) -> Result<TriangleSoup> {
    ensure!(!text.contains('\0'), "it is corrupt or no OBJ: it holds binary data where text should be");
    let mut reader = Reader::default();
    let lines = text.lines().count();
    for (done, statement) in statements(text).enumerate() {
        if done % STATEMENTS_PER_REPORT == 0 {
            progress((statement.line as f32 / lines as f32).min(1.0))?;
        }
        reader.read(&statement, sources).with_context(|| statement.place())?;
    }
    reader.check_indices()?;
    reader.triangulate()?;
    reader.mark_groups();

    let Reader { mut soup, colors, libraries, used_materials, .. } = reader;
    // Vertex colours are sRGB, out of 1 or, from some scanners, out of 255.
    let full = if colors.iter().any(|(_, color)| color.max() > 2.0) { 255.0 } else { 1.0 };
    for (index, color) in colors {
        soup.set_color(index, color.map(|value| srgb_decode(value / full)).push(1.0));
    }
    soup.material_slots = mtl::material_slots(&used_materials, &libraries, path, sources);
    Ok(soup)
}

struct Face {
    corner_count: u32,
    material_slot: u32,
    line: usize,
}

#[derive(Default)]
struct Reader {
    soup: TriangleSoup,
    /// As written, each with the index of its position.
    colors: Vec<(usize, Vec3)>,
    /// Faces wait until the end, because they may come before their vertices.
    faces: Vec<Face>,
    corners: Vec<Corner>,
    triangle_count: usize,
    /// For each of [`LISTS`], the highest index in a face, and its line.
    highest: [(usize, usize); 3],
    /// What the name of the latest object says.
    object: Whereabouts,
    /// The first triangle of each object or group, and what its name says.
    groups: Vec<(usize, Whereabouts)>,
    libraries: Vec<String>,
    material: String,
    /// The place of `material` among `used_materials`, once a face has used it.
    material_slot: Option<u32>,
    used_materials: Vec<String>,
    slots_by_name: HashMap<String, u32>,
}

impl Reader {
    fn read(&mut self, statement: &Statement, sources: &mut Sources) -> Result<()> {
        let (keyword, rest) = statement.split();
        // An unreadable normal is made anew, and an unreadable texture coordinate becomes 0.
        let mut lenient = statements::words(rest).map(|word| number(word).unwrap_or(f32::NAN));
        match keyword {
            "v" => self.position(rest)?,
            "vt" => self.soup.uvs.push(vec2(lenient.next().unwrap_or(0.0), lenient.next().unwrap_or(0.0))),
            "vn" => self.soup.normals.push(Vec3::from_fn(|_, _| lenient.next().unwrap_or(f32::NAN))),
            "f" => self.face(rest, statement, sources)?,
            "o" | "g" => self.group(keyword == "o", rest),
            "usemtl" => (self.material, self.material_slot) = (rest.to_owned(), None),
            "mtllib" if !rest.is_empty() => self.libraries.push(rest.to_owned()),
            "surf" => sources.warn("free-form surfaces are left out: export them as polygons".to_owned()),
            _ => {}
        }
        limits::check(self.lengths().into_iter().fold(0, usize::max), limits::VERTICES, "vertices")
    }

    fn group(&mut self, is_object: bool, name: &str) {
        let whereabouts = Name::new(name).whereabouts();
        if is_object {
            self.object = whereabouts;
        }
        self.groups.pop_if(|(first, _)| *first == self.triangle_count);
        self.groups.push((self.triangle_count, whereabouts.or(self.object)));
    }

    fn mark_groups(&mut self) {
        let TriangleSoup { positions, triangles, landmarks, .. } = &mut self.soup;
        let mut end = triangles.len();
        for &(first, whereabouts) in self.groups.iter().rev() {
            let corners = triangles[first..end].iter().flat_map(|triangle| triangle.corners);
            landmarks.add(whereabouts, || Aabb::of(corners.map(|corner| positions[corner.position as usize])));
            end = first;
        }
    }

    fn lengths(&self) -> [usize; 3] {
        [self.soup.positions.len(), self.soup.uvs.len(), self.soup.normals.len()]
    }

    /// `x y z`, perhaps followed by a weight or by `r g b`.
    fn position(&mut self, rest: &str) -> Result<()> {
        let mut words = statements::words(rest);
        let position = statements::point(&mut words)?;
        let mut channel = || words.next().and_then(number);
        if let [Some(r), Some(g), Some(b)] = [channel(), channel(), channel()] {
            self.colors.push((self.soup.positions.len(), Vec3::new(r, g, b)));
        }
        self.soup.positions.push(position);
        Ok(())
    }

    fn face(&mut self, rest: &str, statement: &Statement, sources: &mut Sources) -> Result<()> {
        let first = self.corners.len();
        for word in statements::words(rest) {
            let corner = self.corner(word, statement.line)?;
            self.corners.push(corner);
            self.triangle_count += usize::from(self.corners.len() - first >= 3);
            limits::check(self.triangle_count, limits::TRIANGLES, "triangles")?;
        }
        let corners = &self.corners[first..];
        if statement.is_unfinished {
            let form = |corner: &Corner| (corner.uv == ABSENT, corner.normal == ABSENT);
            let is_whole = matches!(corners, [a, _, .., z] if form(a) == form(z));
            ensure!(is_whole, "the last face is incomplete");
        }
        if corners.len() < 3 {
            sources.warn("faces with fewer than three corners are left out".to_owned());
            self.corners.truncate(first);
            return Ok(());
        }
        let face =
            Face { corner_count: corners.len() as u32, material_slot: self.material_slot()?, line: statement.line };
        self.faces.push(face);
        Ok(())
    }

    /// `v`, `v/vt`, `v//vn` or `v/vt/vn`. Indices count from 1, or back from the latest entry when negative.
    fn corner(&mut self, word: &str, line: usize) -> Result<Corner> {
        let mut indices = [ABSENT; 3];
        for (list, written) in word.splitn(3, '/').enumerate() {
            // Some exporters write 0 for an attribute that is not there.
            if list > 0 && matches!(written, "" | "0") {
                continue;
            }
            let Ok(written) = written.parse::<i64>() else { bail!("`{}` is not a vertex index", excerpt(word)) };
            let length = self.lengths()[list];
            let index = if written < 0 { length as i64 + 1 + written } else { written };
            ensure!(
                (1..=limits::VERTICES as i64).contains(&index),
                "index {written} is out of range: there are {length} {} so far, counted from 1",
                LISTS[list]
            );
            if index as usize > self.highest[list].0 {
                self.highest[list] = (index as usize, line);
            }
            indices[list] = index as u32 - 1;
        }
        let [position, uv, normal] = indices;
        Ok(Corner { position, uv, normal })
    }

    fn material_slot(&mut self) -> Result<u32> {
        if let Some(material_slot) = self.material_slot {
            return Ok(material_slot);
        }
        let material_slot = *self.slots_by_name.entry(self.material.clone()).or_insert_with(|| {
            self.used_materials.push(self.material.clone());
            self.used_materials.len() as u32 - 1
        });
        limits::check(self.used_materials.len(), limits::MATERIALS, "materials")?;
        Ok(*self.material_slot.insert(material_slot))
    }

    fn check_indices(&self) -> Result<()> {
        for (((index, line), length), list) in self.highest.into_iter().zip(self.lengths()).zip(LISTS) {
            ensure!(index <= length, "line {line}: index {index} is out of range: the file has {length} {list}");
        }
        Ok(())
    }

    fn triangulate(&mut self) -> Result<()> {
        let TriangleSoup { positions, triangles, .. } = &mut self.soup;
        triangles.reserve_exact(self.triangle_count);
        let mut triangulator = polygon::Triangulator::default();
        let all_corners = std::mem::take(&mut self.corners);
        let mut remaining = all_corners.as_slice();
        for Face { corner_count, material_slot, line } in std::mem::take(&mut self.faces) {
            let corners;
            (corners, remaining) = remaining.split_at(corner_count as usize);
            let points = corners.iter().map(|corner| positions[corner.position as usize]);
            let pieces = triangulator.triangulate(points).with_context(|| format!("line {line}"))?;
            triangles.extend(pieces.iter().map(|piece| Triangle { corners: piece.map(|k| corners[k]), material_slot }));
        }
        Ok(())
    }
}
