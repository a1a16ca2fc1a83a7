//! Map tiles whose red, green and blue are the three digits of a height: Mapbox's Terrain-RGB and Mapzen's Terrarium.

use std::f64::consts::{PI, TAU};
use std::path::Path;

use super::EARTH_M;
use super::georeference::{EARTH_RADIUS_M, mercator_scale};
use crate::scenes::terrain::params::Encoding;

/// Real tiles have a few stray pixels. At most this share may lie off the Earth.
const MOST_STRAYS: f32 = 0.01;
/// Where a digit changes, the next one wraps round or is noise. It jumps by this much in two of three cases or more,
/// and in a picture's gradient hardly ever.
const JUMP: u8 = 48;
const LEAST_JUMPS: f32 = 0.4;
const LOWEST_SHORE_M: f32 = -500.0;
/// With or without a border of one or two pixels.
const TILE_SIDES: [std::ops::RangeInclusive<usize>; 2] = [256..=260, 512..=516];
/// Smaller numbers in a name are more likely a row and a column.
const ZOOMS: std::ops::RangeInclusive<u32> = 4..=22;

/// RGB or RGBA of 8 bits.
pub struct Tile<'a> {
    pub bytes: &'a [u8],
    pub channels: usize,
    pub width: usize,
    pub skips_transparent: bool,
}

fn height_m(code: Encoding, [red, green, blue]: [u8; 3]) -> f32 {
    let number = f64::from(u32::from_be_bytes([0, red, green, blue]));
    (if code == Encoding::Terrarium { number / 256.0 - 32_768.0 } else { (number - 100_000.0) / 10.0 }) as f32
}

impl Tile<'_> {
    /// The code that was `asked` for, or else the one that the colours fit.
    pub fn code(&self, asked: Encoding) -> Option<Encoding> {
        match asked {
            Encoding::Auto => [Encoding::TerrainRgb, Encoding::Terrarium].into_iter().find(|&code| self.fits(code)),
            Encoding::Plain => None,
            code => Some(code),
        }
    }

    pub fn heights_m(&self, code: Encoding) -> Vec<f32> {
        let earthly = |color: [u8; 3]| Some(height_m(code, color)).filter(|height_m| EARTH_M.contains(height_m));
        self.colors().map(|color| color.and_then(earthly).unwrap_or(f32::NAN)).collect()
    }

    /// Black stands for no data in both codes.
    fn colors(&self) -> impl Iterator<Item = Option<[u8; 3]>> {
        self.bytes.chunks_exact(self.channels).map(|pixel| match *pixel {
            [0, 0, 0, ..] => None,
            [_, _, _, 0] if self.skips_transparent => None,
            _ => Some([pixel[0], pixel[1], pixel[2]]),
        })
    }

    fn fits(&self, code: Encoding) -> bool {
        let known = || self.colors().flatten();
        let is_grey = known().all(|[red, green, blue]| red == green && green == blue);
        let strays = share(known().map(|color| !EARTH_M.contains(&height_m(code, color))));
        !is_grey && strays.is_some_and(|share| share <= MOST_STRAYS) && self.has_carries(code)
    }

    /// Whether the channels count as digits do, judged by the first of them that changes between neighbours.
    fn has_carries(&self, code: Encoding) -> bool {
        let is_land = |color: [u8; 3]| height_m(code, color) > LOWEST_SHORE_M;
        let is_earthly = |color: &[u8; 3]| EARTH_M.contains(&height_m(code, *color));
        let jumps = |digit: usize| {
            let pairs = [1, self.width].into_iter().flat_map(|step| self.colors().zip(self.colors().skip(step)));
            let pairs = pairs.filter_map(|(a, b)| a.filter(is_earthly).zip(b.filter(is_earthly)));
            share(pairs.filter(|(a, b)| a[digit] != b[digit]).map(|(a, b)| {
                // Terrarium in whole metres has no blue.
                let is_whole = digit == 1 && a[2] == 0 && b[2] == 0 && is_land(a);
                is_whole || a[digit + 1].abs_diff(b[digit + 1]) >= JUMP
            }))
        };
        match jumps(0).or_else(|| jumps(1)) {
            Some(share) => share >= LEAST_JUMPS,
            None => self.colors().flatten().any(is_land),
        }
    }
}

/// The share that is true, if there are any.
fn share(cases: impl Iterator<Item = bool>) -> Option<f32> {
    let (hits, count) = cases.fold((0_u32, 0_u32), |(hits, count), hit| (hits + u32::from(hit), count + 1));
    (count > 0).then(|| hits as f32 / count as f32)
}

/// The size of a pixel on the ground, if the path ends in the tile's zoom, column and row: `12/2138/1447.png`,
/// `terrain-12-2138-1447@2x.png`.
pub fn cell_m(path: &Path, [width, height]: [usize; 2]) -> Option<[f64; 2]> {
    let side = *TILE_SIDES.iter().find(|sides| width == height && sides.contains(&width))?.start();
    let name = path.with_extension("");
    let name = name.to_string_lossy();
    let mut numbers = name.trim_end_matches("@2x").rsplit(['/', '\\', '-', '_', '.']).map(|word| word.parse().ok());
    let [row, column, zoom]: [u32; 3] = [numbers.next()??, numbers.next()??, numbers.next()??];
    let tiles = ZOOMS.contains(&zoom).then(|| 1 << zoom).filter(|&tiles: &u32| row.max(column) < tiles)?;
    let northing = PI * (1.0 - 2.0 * (f64::from(row) + 0.5) / f64::from(tiles));
    Some([TAU * EARTH_RADIUS_M * mercator_scale(northing) / (f64::from(tiles) * side as f64); 2])
}
