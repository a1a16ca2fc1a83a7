//! Stanford PLY: vertices and polygons, with colours or with MeshLab's textures.

mod columns;
mod rows;

use anyhow::{Context, Result, ensure};
use ply_rs_bw::ply::{Encoding, Header};

use self::columns::Columns;
use self::rows::{Row, Rows, split_header};
use super::images::Images;
use super::limits;
use super::material::{Map, Material};
use super::orientation::Convention;
use super::polygon::Triangulator;
use super::soup::{ABSENT, Corner, Triangle, TriangleSoup};
use super::sources::Sources;
use super::statements::first_word;
use super::text::excerpt;
use super::texture::Texture;
use crate::geometry::math::{Vec2, Vec3, vec2};
use crate::platform::text::decode;

pub fn read(bytes: &[u8], sources: &mut Sources) -> Result<TriangleSoup> {
    let (header, body) = split_header(bytes)?;
    let count = |name: &str| header.elements.get(name).map_or(0, |element| element.count);
    ensure!(
        count("face") > 0 || count("tristrips") > 0,
        "it has no triangles, only a cloud of points or splats: look for a download of it as a mesh"
    );
    limits::check(count("vertex"), limits::VERTICES, "vertices")?;
    limits::check(count("face"), limits::TRIANGLES, "triangles")?;

    let text;
    let mut rows = match header.encoding {
        Encoding::Ascii => {
            text = decode(body);
            Rows::Text(text.split_ascii_whitespace())
        }
        Encoding::BinaryLittleEndian => Rows::LittleEndian(body),
        Encoding::BinaryBigEndian => Rows::BigEndian(body),
    };
    let is_from_blender = header.comments.iter().any(|comment| comment.contains("Blender"));
    let convention = if is_from_blender { Convention::UsuallyZ } else { Convention::UsuallyY };
    let soup = TriangleSoup { material_slots: materials(&header, sources)?, convention, ..TriangleSoup::default() };
    let mut reader = Reader { soup, ..Reader::default() };

    // Whatever follows the mesh is not read. An element without properties takes no room, however many there are.
    let is_mesh = |name: &String| matches!(name.as_str(), "vertex" | "face" | "tristrips");
    let wanted = header.elements.keys().rposition(is_mesh).map_or(0, |last| last + 1);
    for element in header.elements.values().take(wanted).filter(|element| !element.properties.is_empty()) {
        let columns = Columns::of(element);
        for number in 0..element.count {
            let read = rows.read(element).and_then(|row| match element.name.as_str() {
                "vertex" => reader.vertex(&row, &columns),
                "face" => reader.face(&row, &columns),
                "tristrips" => reader.strips(&row, &columns),
                _ => Ok(()),
            });
            read.with_context(|| format!("{} {number}", excerpt(&element.name)))?;
        }
    }
    Ok(reader.soup)
}

/// One for each `comment TextureFile NAME`, or else a plain one.
fn materials(header: &Header, sources: &mut Sources) -> Result<Vec<Material>> {
    let comments = header.comments.iter().map(|comment| first_word(comment));
    let files: Vec<_> = comments.filter(|(keyword, _)| keyword.eq_ignore_ascii_case("TextureFile")).collect();
    limits::check(files.len(), limits::MATERIALS, "materials")?;
    if files.is_empty() {
        return Ok(vec![Material::plain("")]);
    }
    let mut images = Images::default();
    let textured = files.into_iter().map(|(_, file)| {
        let image = images.named(file, None, sources);
        let map = image.map(|image| (Map::Color, Texture::bottom_up(image, Vec2::repeat(1.0), Vec2::zeros())));
        Material { maps: map.into_iter().collect(), ..Material::plain(file) }
    });
    Ok(textured.collect())
}

#[derive(Default)]
struct Reader {
    soup: TriangleSoup,
    /// The file's own. The soup gains more for the faces that have a colour.
    vertex_count: usize,
    has_vertex_uvs: bool,
    triangulator: Triangulator,
    corners: Vec<Corner>,
}

impl Reader {
    fn vertex(&mut self, row: &Row, columns: &Columns) -> Result<()> {
        let vector = |columns: [usize; 3]| Vec3::from(columns.map(|column| row.number(column)));
        if let Some(color) = columns.color(row).filter(|_| !self.is_textured()) {
            self.soup.set_color(self.vertex_count, color);
        }
        self.soup.positions.push(columns.position.map(vector).context("it is corrupt: it has no `x`, `y` and `z`")?);
        self.soup.normals.extend(columns.normal.map(vector));
        self.soup.uvs.extend(columns.uv.map(|[u, v]| vec2(row.number(u), row.number(v))));
        self.has_vertex_uvs = columns.uv.is_some();
        self.vertex_count += 1;
        Ok(())
    }

    /// MeshLab keeps a scan's vertex colours beside the texture that replaces them.
    fn is_textured(&self) -> bool {
        !self.soup.material_slots[0].maps.is_empty()
    }

    fn face(&mut self, row: &Row, columns: &Columns) -> Result<()> {
        let indices = columns.indices(row)?;
        if indices.len() < 3 {
            return Ok(());
        }
        limits::check(self.soup.triangles.len() + indices.len() - 2, limits::TRIANGLES, "triangles")?;
        self.corners.clear();
        for index in indices {
            self.corners.push(self.corner(index)?);
        }
        if let Some([column]) = columns.corner_uvs.filter(|_| self.is_textured()) {
            let mut numbers = row.list(column);
            for corner in &mut self.corners {
                let Some((u, v)) = numbers.next().zip(numbers.next()) else { break };
                corner.uv = self.soup.uvs.len() as u32;
                self.soup.uvs.push(vec2(u as f32, v as f32));
            }
        }
        let has_vertex_colors = (1..=self.vertex_count).contains(&self.soup.colors.len());
        if let Some(color) = columns.color(row).filter(|_| !self.is_textured() && !has_vertex_colors) {
            for corner in &mut self.corners {
                self.soup.set_color(self.soup.positions.len(), color);
                self.soup.positions.push(self.soup.positions[corner.position as usize]);
                corner.position = self.soup.positions.len() as u32 - 1;
            }
        }
        let last_slot = self.soup.material_slots.len() as u32 - 1;
        self.add_polygon(columns.texture.map_or(0, |[column]| (row.number(column) as u32).min(last_slot)))
    }

    /// A negative index starts a new strip.
    fn strips(&mut self, row: &Row, columns: &Columns) -> Result<()> {
        let mut previous = [Corner::bare(0); 2];
        let mut length = 0;
        for index in columns.indices(row)? {
            if index < 0.0 {
                length = 0;
                continue;
            }
            let [a, b] = previous;
            let c = self.corner(index)?;
            if length >= 2 {
                limits::check(self.soup.triangles.len() + 1, limits::TRIANGLES, "triangles")?;
                let corners = if length % 2 == 0 { [a, b, c] } else { [b, a, c] };
                self.soup.triangles.push(Triangle { corners, material_slot: 0 });
            }
            previous = [b, c];
            length += 1;
        }
        Ok(())
    }

    fn corner(&self, index: f64) -> Result<Corner> {
        let count = self.vertex_count;
        ensure!((0.0..count as f64).contains(&index), "index {index} is out of range: there are {count} vertices");
        let if_given = |is_given: bool| if is_given { index as u32 } else { ABSENT };
        let normal = if_given(!self.soup.normals.is_empty());
        Ok(Corner { position: index as u32, uv: if_given(self.has_vertex_uvs), normal })
    }

    fn add_polygon(&mut self, material_slot: u32) -> Result<()> {
        let Self { soup: TriangleSoup { positions, triangles, .. }, corners, triangulator, .. } = self;
        let pieces = triangulator.triangulate(corners.iter().map(|corner| positions[corner.position as usize]))?;
        triangles.extend(pieces.iter().map(|piece| Triangle { corners: piece.map(|k| corners[k]), material_slot }));
        Ok(())
    }
}
