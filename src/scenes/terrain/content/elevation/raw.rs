//! Bare samples without a header: SRTM's `.hgt`, and the square `.r16`, `.r32` and `.raw` of terrain editors.

use std::io::{Read, Seek, SeekFrom};
use std::path::Path;

use anyhow::{Context, Result};

use super::georeference::degrees_in_m;
use super::{DAMAGED, Raster, Source, check_size};
use crate::geometry::grid::Grid;
use crate::scenes::terrain::params::HeightMapParams;

const SRTM_VOID: i16 = i16::MIN;
/// Tiles of one degree at three seconds of arc, at one, and at one by two as some have beyond 50°.
const SRTM_SIZES: [[usize; 2]; 3] = [[1201, 1201], [3601, 3601], [1801, 3601]];
/// The usual reading of a file's bytes gives way to another only if that is this much smoother.
const CLEARLY_SMOOTHER: f64 = 2.0;

/// Signed metres, with the high byte first.
pub fn read_srtm(mut file: impl Read + Seek, params: &HeightMapParams) -> Result<Raster> {
    let length = file.seek(SeekFrom::End(0))?;
    let usual = SRTM_SIZES.into_iter().find(|[width, height]| (2 * width * height) as u64 == length);
    let size = usual.or(square(length, 2)).with_context(|| {
        format!("its {length} bytes are not a square of 16-bit samples, so it may be cut short; download it again")
    })?;
    let height_m = |bytes: [u8; 2]| match i16::from_be_bytes(bytes) {
        SRTM_VOID if params.fill => f32::NAN,
        height_m => f32::from(height_m),
    };
    let samples = grid(&read_all(file, size, length)?, size, height_m);
    // A tile that was renamed is taken to lie on the equator.
    let latitude_deg = latitude_deg(&params.file).or(usual.map(|_| 0.0));
    let cell_m = latitude_deg.map(|middle| degrees_in_m(size.map(|side| 1.0 / (side - 1) as f64), middle));
    Ok(Raster { samples, source: Source { code: None, metres_per_unit: Some(1.0), cell_m } })
}

/// Of the middle of a tile. A name such as `N48E009` gives its south-west corner.
fn latitude_deg(path: &Path) -> Option<f64> {
    let name = path.file_name()?.to_string_lossy().to_uppercase();
    name.as_bytes().windows(5).find_map(|letters| match *letters {
        [side @ (b'N' | b'S'), tens @ b'0'..=b'9', ones @ b'0'..=b'9', b'E' | b'W', b'0' | b'1'] => {
            let degrees = f64::from(10 * (tens - b'0') + (ones - b'0'));
            Some(0.5 + if side == b'S' { -degrees } else { degrees })
        }
        _ => None,
    })
}

/// Unsigned samples of 16 bits in either byte order. A `.raw` may also have 8 bits, or floats as a `.r32` has.
pub fn read_square(mut file: impl Read + Seek, extension: &str) -> Result<Raster> {
    let length = file.seek(SeekFrom::End(0))?;
    let widths: &[u64] = match extension {
        "r16" => &[2],
        "r32" => &[4],
        _ => &[2, 4, 1],
    };
    let (size, sample_bytes) =
        widths.iter().find_map(|&bytes| Some((square(length, bytes)?, bytes))).with_context(|| {
            format!(
                "its {length} bytes are not a square of samples, and such a file does not say its size; download it \
             again, or as PNG or GeoTIFF"
            )
        })?;
    let bytes = read_all(file, size, length)?;
    let eight_bits = |size: [usize; 2]| check_size(size, length).map(|()| grid(&bytes, size, |[byte]| byte.into()));
    let samples = match sample_bytes {
        2 => {
            let low_first = grid(&bytes, size, |pair| u16::from_le_bytes(pair).into());
            let high_first = grid(&bytes, size, |pair| u16::from_be_bytes(pair).into());
            if CLEARLY_SMOOTHER * roughness(&high_first) < roughness(&low_first) { high_first } else { low_first }
        }
        // A square of floats has as many bytes as one of 8 bits with twice the side.
        4 if extension == "r32" || repeats_in_fours(&bytes) => grid(&bytes, size, f32::from_le_bytes),
        4 => eight_bits(size.map(|side| 2 * side))?,
        _ => eight_bits(size)?,
    };
    Ok(Raster { samples, source: Source::default() })
}

fn square(length: u64, sample_bytes: u64) -> Option<[usize; 2]> {
    let side = (length / sample_bytes).isqrt();
    (side * side * sample_bytes == length).then_some([side as usize; 2])
}

fn read_all(mut file: impl Read + Seek, size: [usize; 2], length: u64) -> Result<Vec<u8>> {
    check_size(size, length)?;
    let mut bytes = vec![0; length as usize];
    file.rewind().and_then(|()| file.read_exact(&mut bytes)).context(DAMAGED)?;
    Ok(bytes)
}

fn grid<const N: usize>(bytes: &[u8], [width, height]: [usize; 2], sample: impl Fn([u8; N]) -> f32) -> Grid<f32> {
    Grid { width, height, cells: bytes.as_chunks().0.iter().map(|&bytes| sample(bytes)).collect() }
}

/// The squared steps between neighbours, as a share of the squared range.
fn roughness(samples: &Grid<f32>) -> f64 {
    let (min, max) = samples.cells.iter().fold((f32::MAX, 0.0_f32), |(min, max), &s| (min.min(s), max.max(s)));
    let pairs = samples.cells.chunks(samples.width).flat_map(|row| row.windows(2));
    pairs.map(|pair| f64::from((pair[1] - pair[0]) / (max - min).max(1.0)).powi(2)).sum()
}

/// Whether a byte is more like the fourth after it than like the next.
fn repeats_in_fours(bytes: &[u8]) -> bool {
    let steps = |apart: usize| bytes.windows(5).map(|run| f64::from(run[0].abs_diff(run[apart]))).sum::<f64>();
    steps(4) < steps(1)
}
