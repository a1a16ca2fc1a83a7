//! Elevation data from the viewer's file: a reader for each kind, and what the file says of its scale.

mod coded;
mod georeference;
mod geotiff;
mod openexr;
mod picture;
mod placement;
mod raw;
#[cfg(test)]
mod tests;
mod voids;

use std::io::{BufRead, BufReader, Read, Seek};
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};

use super::land::heightmap::HeightMap;
use crate::framework::Reporter;
use crate::geometry::grid::Grid;
use crate::platform::files;
use crate::scenes::terrain::params::{Encoding, HeightMapParams};

/// The most samples along either side. Terrain tools like a power of two plus one.
const LARGEST_SIDE: usize = 8193;
/// What a file may unpack to: four channels of 32 bits at the largest size, with a margin for tiles.
const MOST_BYTES: u64 = 1100 << 20;
/// From under the deepest trench to over the highest peak.
const EARTH_M: std::ops::RangeInclusive<f32> = -11_500.0..=9000.0;
const DAMAGED: &str = "its data is damaged or cut short; download it again";

/// A file's samples, before their voids are filled.
struct Raster {
    /// Row 0 lies north. A void is NaN.
    samples: Grid<f32>,
    source: Source,
}

/// What is known about the samples.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Source {
    /// How a picture's colours were read, if they are a code.
    code: Option<Encoding>,
    metres_per_unit: Option<f32>,
    /// From west to east, and from north to south.
    cell_m: Option<[f64; 2]>,
}

pub struct Elevation {
    map: Arc<HeightMap>,
    source: Source,
    voids: usize,
}

impl Elevation {
    /// An empty path means no height map.
    pub fn open(params: &HeightMapParams, reporter: &Reporter) -> Result<Option<Self>> {
        if params.file.as_os_str().is_empty() {
            return Ok(None);
        }
        let file = BufReader::new(files::open_ordinary(&params.file)?);
        let elevation = Self::decode(file, params)
            .with_context(|| format!("cannot use {} as a height map", params.file.display()))?;
        elevation.report(params, reporter);
        Ok(Some(elevation))
    }

    pub fn decode(file: impl BufRead + Seek, params: &HeightMapParams) -> Result<Self> {
        let Raster { mut samples, mut source } = read(file, params)?;
        let voids = voids::fill(&mut samples).context("none of its cells has data; choose a tile with land in it")?;
        let map = HeightMap::new(samples);
        // A map that fills the range of its numbers, say, is not in metres, whatever its tags suggest.
        let is_earthly = |scale: &f32| [map.min, map.max].iter().all(|sample| EARTH_M.contains(&(sample * scale)));
        source.metres_per_unit =
            source.metres_per_unit.filter(is_earthly).filter(|_| params.encoding != Encoding::Plain);
        source.cell_m = source.cell_m.filter(|cell| cell.iter().all(|side_m| (1e-4..1e7).contains(side_m)));
        Ok(Self { map: Arc::new(map), source, voids })
    }

    /// The code in which the picture was read, if any.
    pub fn code(&self) -> Option<Encoding> {
        self.source.code
    }

    fn report(&self, params: &HeightMapParams, reporter: &Reporter) {
        if let Some(code) = self.code().filter(|_| params.encoding == Encoding::Auto) {
            reporter.warn(format!(
                "{} is read as a {} tile; if it is not one, set terrain.heightmap_encoding=plain",
                params.file.display(),
                if code == Encoding::Terrarium { "Terrarium" } else { "Terrain-RGB" }
            ));
        }
        let (scale, unit) = self.source.metres_per_unit.map_or((1.0, ""), |scale| (scale, " m"));
        let [low, high] = [self.map.min, self.map.max].map(|sample| (100.0 * sample * scale).round() / 100.0);
        let mut facts = vec![format!("Height map: from {low} to {high}{unit}")];
        facts.extend(self.true_width_m().map(|width_m| format!("{:.1} km wide", width_m / 1e3)));
        facts.extend((self.voids > 0).then(|| format!("{} cells without data filled", self.voids)));
        reporter.say(facts.join(", "));
    }
}

/// The content decides the kind. Only bare samples and TGA, which have no signature, need their names.
fn read(mut file: impl BufRead + Seek, params: &HeightMapParams) -> Result<Raster> {
    let mut start = Vec::new();
    file.by_ref().take(32).read_to_end(&mut start)?;
    file.rewind()?;
    let is = |signature: &[u8]| start.to_ascii_lowercase().starts_with(signature);
    if is(b"pk\x03\x04") || is(b"\x1f\x8b\x08") {
        bail!("it is a ZIP or gzip archive; unpack it, and choose the file inside");
    } else if is(b"version https://git-lfs") || is(b"<!doctype html") || is(b"<html") || is(b"<?xml") {
        bail!(
            "it is a web page or a link, and not the data; download the file itself, with the site's Download button"
        );
    }
    match start[..] {
        [] => bail!("it is empty; download it again"),
        [b'I', b'I', 42 | 43, 0, ..] | [b'M', b'M', 0, 42 | 43, ..] => geotiff::read(file, params),
        [0x76, 0x2F, 0x31, 0x01, ..] => openexr::read(file, params),
        _ => match extension(&params.file).as_str() {
            "hgt" => raw::read_srtm(file, params),
            "r16" | "r32" | "raw" => raw::read_square(file, &extension(&params.file)),
            _ => picture::read(file, params),
        },
    }
}

fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Every reader calls this before it unpacks anything.
fn check_size([width, height]: [usize; 2], unpacked_bytes: u64) -> Result<()> {
    ensure!(width.min(height) > 0, "it has no samples; download it again");
    ensure!(
        width.max(height) <= LARGEST_SIDE,
        "it has {width}x{height} samples, and the limit is {LARGEST_SIDE} a side; download a smaller area or a coarser \
         resolution, or scale it down (`gdal_translate -outsize 4096 0 IN OUT.tif`)"
    );
    ensure!(
        unpacked_bytes <= MOST_BYTES,
        "it unpacks to {} MB, and the limit is {} MB; keep only its first band (`gdal_translate -b 1 IN OUT.tif`)",
        unpacked_bytes >> 20,
        MOST_BYTES >> 20
    );
    Ok(())
}
