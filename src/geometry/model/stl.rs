//! STL, as text or binary: loose triangles, perhaps each with a colour. Their normals are made anew.

use std::collections::HashMap;

use anyhow::{Context, Result, ensure};

use super::limits;
use super::material::Material;
use super::orientation::Convention;
use super::soup::{Corner, Triangle, TriangleSoup};
use super::statements::{first_word, point, statements, words};
use crate::geometry::math::{Vec3, srgb_decode};
use crate::platform::text::decode;

const HEADER_BYTES: usize = 80;
/// A normal, three corners, and two bytes for any use.
const FACET_BYTES: usize = 50;
/// Enough of a file to tell text from numbers.
const PROBED_BYTES: usize = 1024;

/// Five bits for each of red, green and blue.
type Color = [u8; 3];

pub fn read(bytes: &[u8]) -> Result<TriangleSoup> {
    let mut welder = Welder::default();
    if is_text(bytes) {
        read_text(&decode(bytes), &mut welder)?;
    } else {
        read_binary(bytes, &mut welder)?;
    }
    Ok(TriangleSoup { material_slots: vec![Material::plain("")], convention: Convention::UsuallyZ, ..welder.soup })
}

/// Many binary files start with `solid` too. But their count of triangles has a zero byte.
fn is_text(bytes: &[u8]) -> bool {
    let start = decode(&bytes[..bytes.len().min(PROBED_BYTES)]).to_ascii_lowercase();
    let before_the_end = start.split("endsolid").next().unwrap_or("");
    start.trim_start().starts_with("solid") && !before_the_end.contains('\0')
}

fn read_text(text: &str, welder: &mut Welder) -> Result<()> {
    let mut corners = Vec::new();
    let mut is_closed = false;
    for statement in statements(text.trim_end_matches('\0')) {
        let (keyword, rest) = statement.split();
        if keyword.eq_ignore_ascii_case("vertex") {
            corners.push(point(&mut words(rest)).with_context(|| statement.place())?);
            if let [first, previous, last] = corners[..] {
                welder.add([first, previous, last], None)?;
                // A facet with more corners is a fan.
                corners.remove(1);
            }
            is_closed = false;
        } else if !keyword.is_empty() {
            corners.clear();
            let is = |word: &str, expected: &str| word.eq_ignore_ascii_case(expected);
            is_closed |= is(keyword, "endsolid") || (is(keyword, "end") && is(first_word(rest).0, "solid"));
        }
    }
    ensure!(is_closed, "it is cut off: it does not end in `endsolid`");
    Ok(())
}

fn read_binary(bytes: &[u8], welder: &mut Welder) -> Result<()> {
    let cut_off = "it is cut off or no STL: it is shorter than the header";
    let (header, rest) = bytes.split_at_checked(HEADER_BYTES).context(cut_off)?;
    let (count, rest) = rest.split_first_chunk().context(cut_off)?;
    let (facets, _) = rest.as_chunks::<FACET_BYTES>();
    // A program that streams its output leaves the count at zero.
    let count = Some(u32::from_le_bytes(*count) as usize).filter(|&count| count > 0).unwrap_or(facets.len());
    ensure!(count <= facets.len(), "it is cut off or no STL: it has {} of its {count} triangles", facets.len());
    limits::check(count, limits::TRIANGLES, "triangles")?;

    let facets = &facets[..count];
    let spare = |facet: &[u8; FACET_BYTES]| u16::from_le_bytes([facet[48], facet[49]]);
    let is_colored = facets.iter().any(|facet| spare(facet) != spare(&facets[0]));
    let is_magics = header.windows(6).any(|word| word == b"COLOR=");
    for facet in facets {
        let (numbers, _) = facet.as_chunks();
        let corners = [3, 6, 9].map(|first| Vec3::from_fn(|axis, _| f32::from_le_bytes(numbers[first + axis])));
        welder.add(corners, color(spare(facet), is_magics).filter(|_| is_colored))?;
    }
    Ok(())
}

/// VisCAM sets the top bit of a facet that has a colour, and puts blue lowest. Magics does both the other way round.
fn color(bits: u16, is_magics: bool) -> Option<Color> {
    let shifts = if is_magics { [0, 5, 10] } else { [10, 5, 0] };
    ((bits >> 15 == 1) != is_magics).then(|| shifts.map(|shift| (bits >> shift & 31) as u8))
}

/// Gives equal corners one position, so that they can share a vertex.
#[derive(Default)]
struct Welder {
    soup: TriangleSoup,
    positions: HashMap<([u32; 3], Option<Color>), u32>,
}

impl Welder {
    fn add(&mut self, corners: [Vec3; 3], color: Option<Color>) -> Result<()> {
        let Self { soup, positions } = self;
        limits::check(soup.triangles.len() + 1, limits::TRIANGLES, "triangles")?;
        let corners = corners.map(|point| {
            let position = positions.entry((point.map(f32::to_bits).into(), color)).or_insert_with(|| {
                if let Some(color) = color {
                    let linear = Vec3::from(color.map(|channel| srgb_decode(f32::from(channel) / 31.0)));
                    soup.set_color(soup.positions.len(), linear.push(1.0));
                }
                soup.positions.push(point);
                soup.positions.len() as u32 - 1
            });
            Corner::bare(*position)
        });
        soup.triangles.push(Triangle { corners, material_slot: 0 });
        Ok(())
    }
}
