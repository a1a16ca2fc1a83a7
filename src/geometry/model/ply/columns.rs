//! The properties of a PLY's vertices and faces, under the names that programs give them.

use anyhow::{Context, Result};
use ply_rs_bw::ply::{ElementDef, PropertyType, ScalarType};

use super::rows::Row;
use crate::geometry::math::{Vec3, Vec4, srgb_decode};

const INDEX_NAMES: [[&str; 1]; 2] = [["vertex_indices"], ["vertex_index"]];
const UV_NAMES: [[&str; 2]; 4] = [["s", "t"], ["u", "v"], ["texture_u", "texture_v"], ["texture_s", "texture_t"]];
const COLOR_NAMES: [[&str; 3]; 3] =
    [["red", "green", "blue"], ["diffuse_red", "diffuse_green", "diffuse_blue"], ["r", "g", "b"]];

/// Where in an element's rows its properties are.
pub struct Columns {
    pub position: Option<[usize; 3]>,
    pub normal: Option<[usize; 3]>,
    pub uv: Option<[usize; 2]>,
    color: Option<[usize; 3]>,
    /// The value of a channel at its brightest. A float may be out of 1 or out of 255.
    white: f32,
    indices: Option<[usize; 1]>,
    pub corner_uvs: Option<[usize; 1]>,
    pub texture: Option<[usize; 1]>,
}

impl Columns {
    pub fn of(element: &ElementDef) -> Self {
        let color = Self::find(element, &COLOR_NAMES);
        let white = match color.map(|[red, ..]| &element.properties[red].data_type) {
            Some(PropertyType::Scalar(ScalarType::Float | ScalarType::Double)) => 1.0,
            Some(PropertyType::Scalar(ScalarType::UShort)) => 65535.0,
            _ => 255.0,
        };
        Self {
            position: Self::find(element, &[["x", "y", "z"]]),
            normal: Self::find(element, &[["nx", "ny", "nz"]]),
            uv: Self::find(element, &UV_NAMES),
            color,
            white,
            indices: Self::find(element, &INDEX_NAMES),
            corner_uvs: Self::find(element, &[["texcoord"]]),
            texture: Self::find(element, &[["texnumber"]]),
        }
    }

    fn find<const N: usize>(element: &ElementDef, spellings: &[[&str; N]]) -> Option<[usize; N]> {
        spellings.iter().find_map(|names| {
            let columns: Option<Vec<_>> = names.iter().map(|&name| element.properties.get_index_of(name)).collect();
            columns?.try_into().ok()
        })
    }

    /// From sRGB to linear.
    pub fn color(&self, row: &Row) -> Option<Vec4> {
        let written = Vec3::from(self.color?.map(|column| row.number(column)));
        let white = if written.max() > 2.0 * self.white { 255.0 } else { self.white };
        Some(written.map(|channel| srgb_decode(channel / white)).push(1.0))
    }

    pub fn indices<'a>(&self, row: &'a Row) -> Result<impl ExactSizeIterator<Item = f64> + use<'a>> {
        self.indices.map(|[column]| row.list(column)).context("it is corrupt: it has no `vertex_indices`")
    }
}
