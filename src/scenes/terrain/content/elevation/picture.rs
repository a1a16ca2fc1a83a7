//! An ordinary picture, whose brightness is height, unless its colours are a code.

use std::io::{BufRead, Seek};

use anyhow::{Context, Result, ensure};
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, Limits};

use super::{DAMAGED, MOST_BYTES, Raster, Source, check_size, coded, extension};
use crate::geometry::grid::Grid;
use crate::scenes::terrain::params::HeightMapParams;

const UNKNOWN: &str = "it is not a readable GeoTIFF, SRTM .hgt, .r16, .raw, EXR, PNG, WebP, PGM, BMP, TGA or JPEG \
                       file; download the data as GeoTIFF, or convert it (`gdal_translate IN OUT.tif`)";

pub fn read(file: impl BufRead + Seek, params: &HeightMapParams) -> Result<Raster> {
    let mut reader = ImageReader::new(file);
    if extension(&params.file) == "tga" {
        reader.set_format(ImageFormat::Tga);
    }
    let mut reader = reader.with_guessed_format()?;
    let mut limits = Limits::default();
    limits.max_alloc = Some(MOST_BYTES);
    reader.limits(limits);
    let decoder = reader.into_decoder().context(UNKNOWN)?;
    let [width, height] = <[u32; 2]>::from(decoder.dimensions()).map(|side| side as usize);
    check_size([width, height], decoder.total_bytes())?;
    let channels = usize::from(decoder.color_type().channel_count());
    let bits = 8 * usize::from(decoder.color_type().bytes_per_pixel()) / channels;
    ensure!(bits <= 16, UNKNOWN);
    let image = DynamicImage::from_decoder(decoder).context(DAMAGED)?;
    let bytes = image.as_bytes();
    let tile = coded::Tile { bytes, channels, width, skips_transparent: params.fill };
    let code = (bits == 8 && channels >= 3).then(|| tile.code(params.encoding)).flatten();
    let cells = match code {
        Some(code) => tile.heights_m(code),
        None if bits == 8 => greys(bytes, channels, params.fill),
        None => greys::<u16>(bytemuck::cast_slice(bytes), channels, params.fill),
    };
    let cell_m = code.and_then(|_| coded::cell_m(&params.file, [width, height]));
    let source = Source { code, metres_per_unit: code.map(|_| 1.0), cell_m };
    Ok(Raster { samples: Grid { width, height, cells }, source })
}

/// Grey is kept exactly, and colour is weighed as luminance (Rec. 709).
fn greys<T: Copy + Into<u32>>(data: &[T], channels: usize, skips_transparent: bool) -> Vec<f32> {
    let grey = |pixel: &[T]| match *pixel {
        [_, alpha] | [_, _, _, alpha] if skips_transparent && alpha.into() == 0 => f32::NAN,
        [r, g, b, ..] => ((2126 * r.into() + 7152 * g.into() + 722 * b.into() + 5000) / 10_000) as f32,
        _ => pixel[0].into() as f32,
    };
    data.chunks_exact(channels).map(grey).collect()
}
