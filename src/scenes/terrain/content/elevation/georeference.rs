//! What a GeoTIFF's tags say of its cells and its heights (OGC GeoTIFF 1.1, and GDAL's own two tags).

use std::io::{Read, Seek};

use tiff::decoder::Decoder;
use tiff::tags::Tag;

/// At the equator (WGS 84).
pub const EARTH_RADIUS_M: f64 = 6_378_137.0;
const FOOT_M: f64 = 0.3048;

const GDAL_METADATA: Tag = Tag::Unknown(42_112);
// The keys of the GeoKey directory.
const MODEL_TYPE: u16 = 1024;
const PROJECTED_CRS: u16 = 3072;
const LINEAR_UNITS: u16 = 3076;
const VERTICAL_UNITS: u16 = 4099;
const GEOGRAPHIC_MODEL: u16 = 2;
/// EPSG's codes of the projections whose metres are true only on the equator.
const MERCATORS: [u16; 3] = [3857, 3785, 3395];
/// Where no key gives the unit, cells smaller than this are in degrees.
const FINEST_SURVEY_M: f64 = 0.01;

pub struct Georeference {
    /// From west to east, and from north to south.
    pub cell_m: Option<[f64; 2]>,
    pub is_south_up: bool,
    /// If the file names the unit of its heights.
    pub height_unit_m: Option<f64>,
    /// That of its cells, which heights share unless they have their own.
    pub linear_unit_m: f64,
    pub no_data: Option<f32>,
    /// A stored number is multiplied by the first, and then has the second added.
    pub scale_and_offset: [f32; 2],
}

impl Georeference {
    /// A tag that cannot be read counts as missing.
    pub fn read(decoder: &mut Decoder<impl Read + Seek>, rows: u32) -> Self {
        let directory = decoder.get_tag_u16_vec(Tag::GeoKeyDirectoryTag).unwrap_or_default();
        // After a header, each entry is a key, the tag that holds its value or 0 for none, a count, and the value.
        let key = |wanted: u16| {
            let entry = directory.chunks_exact(4).skip(1).find(|entry| entry[..2] == [wanted, 0]);
            entry.map(|entry| entry[3])
        };
        let mut text = |tag: Tag| decoder.get_tag_ascii_string(tag).unwrap_or_default().to_lowercase();
        let metadata = text(GDAL_METADATA);
        let citation = text(Tag::GeoAsciiParamsTag);
        let no_data = text(Tag::GdalNodata).trim().parse().ok();
        let number = |role: &str| item(&metadata, role)?.parse().ok().filter(|number: &f32| number.is_finite());
        let is_mercator = key(PROJECTED_CRS).is_some_and(|code| MERCATORS.contains(&code))
            || ["pseudo-mercator", "web_mercator", "google"].iter().any(|name| citation.contains(name));
        let linear_unit_m = key(LINEAR_UNITS).and_then(unit_by_code).unwrap_or(1.0);

        let layout = Layout::read(decoder);
        let cell_m = layout.as_ref().map(|layout| {
            let middle = layout.first_row_y + 0.5 * f64::from(rows) * layout.y_per_row;
            let looks_geographic = layout.cell[0] < FINEST_SURVEY_M && middle.abs() <= 90.0;
            if key(MODEL_TYPE).map_or(looks_geographic, |model| model == GEOGRAPHIC_MODEL) {
                return degrees_in_m(layout.cell, middle);
            }
            let scale = if is_mercator { mercator_scale(middle / EARTH_RADIUS_M) } else { linear_unit_m };
            layout.cell.map(|side| side * scale)
        });
        // Tools that know no place write cells of 1 by 1.
        let is_placed = layout.as_ref().is_some_and(|layout| key(MODEL_TYPE).is_some() || layout.cell != [1.0; 2]);
        Self {
            cell_m: cell_m.filter(|_| is_placed),
            is_south_up: is_placed && layout.is_some_and(|layout| layout.y_per_row > 0.0),
            height_unit_m: item(&metadata, "unittype")
                .and_then(unit_by_name)
                .or(key(VERTICAL_UNITS).and_then(unit_by_code)),
            linear_unit_m,
            no_data,
            scale_and_offset: [number("scale").unwrap_or(1.0), number("offset").unwrap_or(0.0)],
        }
    }
}

/// In the units of the file's coordinates.
struct Layout {
    cell: [f64; 2],
    first_row_y: f64,
    y_per_row: f64,
}

impl Layout {
    fn read(decoder: &mut Decoder<impl Read + Seek>) -> Option<Self> {
        let mut numbers = |tag: Tag| decoder.get_tag_f64_vec(tag).unwrap_or_default();
        if let [x_per_column, x_per_row, _, _, y_per_column, y_per_row, _, first_row_y, ..] =
            numbers(Tag::ModelTransformationTag)[..]
        {
            let cell = [x_per_column.hypot(y_per_column), x_per_row.hypot(y_per_row)];
            return Some(Self { cell, first_row_y, y_per_row });
        }
        let [width, depth, ..] = numbers(Tag::ModelPixelScaleTag)[..] else { return None };
        let first_row_y = match numbers(Tag::ModelTiepointTag)[..] {
            [_, row, _, _, y, ..] => y + row * depth,
            _ => 0.0,
        };
        Some(Self { cell: [width.abs(), depth.abs()], first_row_y, y_per_row: -depth })
    }
}

/// The text of the first `<Item role="ROLE">`, which is the first band's.
fn item<'a>(metadata: &'a str, role: &str) -> Option<&'a str> {
    let (_, rest) = metadata.split_once(&format!("role=\"{role}\""))?;
    rest.split(['>', '<']).nth(1).map(str::trim)
}

fn unit_by_code(epsg: u16) -> Option<f64> {
    match epsg {
        9001 => Some(1.0),
        9002 | 9003 => Some(FOOT_M),
        9036 => Some(1000.0),
        _ => None,
    }
}

fn unit_by_name(name: &str) -> Option<f64> {
    match name {
        "m" | "metre" | "metres" | "meter" | "meters" => Some(1.0),
        "dm" => Some(0.1),
        "cm" => Some(0.01),
        _ => ["ft", "foot", "feet"].iter().any(|word| name.contains(word)).then_some(FOOT_M),
    }
}

/// Degrees of longitude and of latitude, on a sphere.
pub fn degrees_in_m([east, north]: [f64; 2], latitude_deg: f64) -> [f64; 2] {
    [east * latitude_deg.to_radians().cos(), north].map(|degrees| degrees.to_radians() * EARTH_RADIUS_M)
}

/// Metres on the ground to one on Mercator's map, at a northing in Earth radii: the cosine of the latitude.
pub fn mercator_scale(northing: f64) -> f64 {
    northing.cosh().recip()
}
