//! The samples of a TIFF or BigTIFF: its first band, of any type, in strips or tiles.

use std::io::{BufRead, Cursor, Read, Seek};

use anyhow::{Context, Result, anyhow, bail, ensure};
use tiff::decoder::{ChunkType, Decoder, DecodingResult, Limits};
use tiff::encoder::TiffEncoder;
use tiff::tags::{ByteOrder, Tag};
use tiff::{ColorType, TiffError};

use super::georeference::Georeference;
use super::{DAMAGED, LARGEST_SIDE, MOST_BYTES, Raster, Source, check_size, picture};
use crate::geometry::grid::Grid;
use crate::scenes::terrain::params::{Encoding, HeightMapParams};

const CONVERT: &str = "download it in another form, or convert it (`gdal_translate -co COMPRESS=DEFLATE IN OUT.tif`)";
/// What surveys write for no data, often without saying so.
const USUAL_MARKERS: [f32; 5] = [-9999.0, -32_767.0, -32_768.0, -99_999.0, -999_999.0];
const MOST_OVERVIEWS: usize = 32;

// The values of tags.
const JPEG: u16 = 7;
const ZSTD: u16 = 50_000;
/// None, LZW, Deflate under both its numbers, and PackBits.
const BUILT_IN_COMPRESSIONS: [u16; 5] = [1, 5, 8, 32_946, 32_773];
const UNSIGNED: u16 = 1;
const SEPARATE_PLANES: u16 = 2;
const ALPHAS: [u16; 2] = [1, 2];
const OVERVIEW: u16 = 1;

pub fn read(mut file: impl BufRead + Seek, params: &HeightMapParams) -> Result<Raster> {
    let mut decoder = Decoder::new(&mut file).map_err(explain)?;
    let (columns, rows) = decoder.dimensions()?;
    let place = Georeference::read(&mut decoder, rows);
    let is_plain = params.encoding == Encoding::Plain;
    let color = decoder.colortype().map_err(explain)?;
    let has_bands = matches!(color, ColorType::Gray(8..) | ColorType::Multiband { bit_depth: 8.., .. });
    let is_unsigned = short(&mut decoder, Tag::SampleFormat) == UNSIGNED;
    let is_picture = is_unsigned && color.bit_depth() <= 16 && !has_bands;

    let mut raster = if is_picture || short(&mut decoder, Tag::Compression) == JPEG {
        file.rewind()?;
        picture::read(file, params)?
    } else {
        seek_overview_that_fits(&mut decoder)?;
        let mut samples = read_band(decoder, params.fill)?;
        let [scale, offset] = if is_plain { [1.0, 0.0] } else { place.scale_and_offset };
        for sample in &mut samples.cells {
            let is_marker = Some(*sample) == place.no_data || USUAL_MARKERS.contains(sample);
            *sample = if is_marker && params.fill { f32::NAN } else { *sample * scale + offset };
        }
        // Eight bits are shades of grey, unless the file says otherwise.
        let implied_m = (color.bit_depth() > 8 && place.cell_m.is_some()).then_some(place.linear_unit_m);
        let metres_per_unit = place.height_unit_m.or(implied_m).map(|unit_m| unit_m as f32);
        Raster { samples, source: Source { metres_per_unit, ..Source::default() } }
    };
    let Grid { width, height, cells } = &mut raster.samples;
    if place.is_south_up && !is_plain {
        cells.reverse();
        cells.chunks_mut(*width).for_each(<[f32]>::reverse);
    }
    let coarser = [f64::from(columns) / *width as f64, f64::from(rows) / *height as f64];
    raster.source.cell_m = place.cell_m.map(|[east, north]| [east * coarser[0], north * coarser[1]]);
    Ok(raster)
}

fn explain(error: TiffError) -> anyhow::Error {
    match error {
        TiffError::UnsupportedError(_) => anyhow!("it is a kind of TIFF that cannot be read ({error}); {CONVERT}"),
        _ => anyhow!("{DAMAGED} ({error})"),
    }
}

/// The first value of a tag that is 1 where it is left out.
fn short(decoder: &mut Decoder<impl Read + Seek>, tag: Tag) -> u16 {
    decoder.find_tag_unsigned_vec(tag).ok().flatten().and_then(|values| values.first().copied()).unwrap_or(1)
}

/// A cloud-optimised file also holds smaller copies of itself, the largest first.
fn seek_overview_that_fits(decoder: &mut Decoder<impl Read + Seek>) -> Result<()> {
    let (columns, rows) = decoder.dimensions()?;
    let fits = |(width, height): (u32, u32)| width.max(height) as usize <= LARGEST_SIDE;
    if !fits((columns, rows)) {
        for index in 1..=MOST_OVERVIEWS {
            let is_overview = decoder.seek_to_image(index).is_ok()
                && decoder.get_tag_unsigned(Tag::NewSubfileType).is_ok_and(|kind: u16| kind == OVERVIEW);
            if is_overview && fits(decoder.dimensions()?) {
                return Ok(());
            }
        }
    }
    check_size([columns as usize, rows as usize], 0)
}

/// Strips or tiles one at a time, so that only the first band is ever whole in memory.
fn read_band(mut decoder: Decoder<impl Read + Seek>, skips_transparent: bool) -> Result<Grid<f32>> {
    let [width, height] = <[u32; 2]>::from(decoder.dimensions()?).map(|side| side as usize);
    let [chunk_width, chunk_height] = <[u32; 2]>::from(decoder.chunk_dimensions()).map(|side| side as usize);
    let (across, down) = (width.div_ceil(chunk_width), height.div_ceil(chunk_height));
    let is_planar = short(&mut decoder, Tag::PlanarConfiguration) == SEPARATE_PLANES;
    let bands = usize::from(if is_planar { 1 } else { short(&mut decoder, Tag::SamplesPerPixel) });
    let bits = decoder.colortype().map_err(explain)?.bit_depth();
    ensure!([8, 16, 32, 64].contains(&bits), "it has samples of {bits} bits; {CONVERT}");
    let row_bytes = chunk_width as u64 * bands as u64 * u64::from(bits / 8);
    check_size([width, height], row_bytes.saturating_mul((across * height) as u64))?;

    let compression = short(&mut decoder, Tag::Compression);
    let is_zstd = compression == ZSTD && decoder.byte_order() == ByteOrder::native();
    if !is_zstd && !BUILT_IN_COMPRESSIONS.contains(&compression) {
        let name = [(34_887, "LERC"), (34_925, "LZMA")].into_iter().find(|(number, _)| *number == compression);
        bail!("its compression ({}) cannot be read; {CONVERT}", name.map_or(compression.to_string(), |n| n.1.into()));
    }
    let extra = decoder.get_tag_u16_vec(Tag::ExtraSamples).unwrap_or_default();
    let has_alpha = skips_transparent && bands > 1 && extra.last().is_some_and(|kind| ALPHAS.contains(kind));
    let is_tiled = decoder.get_chunk_type() == ChunkType::Tile;
    let [offsets, lengths] =
        if is_tiled { [Tag::TileOffsets, Tag::TileByteCounts] } else { [Tag::StripOffsets, Tag::StripByteCounts] }
            .map(|tag| decoder.get_tag_u64_vec(tag).unwrap_or_default());
    ensure!(offsets.len().min(lengths.len()) >= across * down, DAMAGED);

    let mut decoder = decoder.with_limits(limits());
    let mut samples = Grid::filled(width, height, f32::NAN);
    // A sparse file leaves out the chunks that have no data.
    for index in (0..across * down).filter(|&index| lengths[index] > 0) {
        let (left, top) = (index % across * chunk_width, index / across * chunk_height);
        let (columns, rows) = (chunk_width.min(width - left), chunk_height.min(height - top));
        let (chunk, stride) = if is_zstd {
            let bytes = unpack_zstd(&mut decoder, [offsets[index], lengths[index]], row_bytes * rows as u64)?;
            (read_unpacked(&mut decoder, &bytes, [chunk_width, rows, bands]), chunk_width)
        } else {
            (decoder.read_chunk(index as u32), columns)
        };
        let values = floats(chunk.map_err(explain)?);
        // The decoder leaves out the extra bands of a colour picture.
        let kept = values.len() / (stride * rows);
        ensure!(kept > 0, DAMAGED);
        for (y, row) in (top..top + rows).zip(values.chunks_exact(stride * kept)) {
            for (x, pixel) in (left..left + columns).zip(row.chunks_exact(kept)) {
                samples[[x, y]] = if has_alpha && pixel[kept - 1] == 0.0 { f32::NAN } else { pixel[0] };
            }
        }
    }
    Ok(samples)
}

fn limits() -> Limits {
    let mut limits = Limits::default();
    (limits.decoding_buffer_size, limits.intermediate_buffer_size) = (MOST_BYTES as usize, MOST_BYTES as usize);
    limits
}

/// The `tiff` crate's own Zstandard needs a C compiler.
fn unpack_zstd(decoder: &mut Decoder<impl Read + Seek>, [offset, length]: [u64; 2], unpacked: u64) -> Result<Vec<u8>> {
    decoder.goto_offset_u64(offset).context(DAMAGED)?;
    let stream = ruzstd::decoding::StreamingDecoder::new(decoder.inner().take(length)).context(DAMAGED)?;
    let mut bytes = Vec::new();
    stream.take(unpacked).read_to_end(&mut bytes).context(DAMAGED)?;
    ensure!(bytes.len() as u64 == unpacked, DAMAGED);
    Ok(bytes)
}

/// Wraps an unpacked chunk in a TIFF of its own, so that the decoder undoes its predictor as for any other.
fn read_unpacked(
    outer: &mut Decoder<impl Read + Seek>,
    bytes: &[u8],
    [width, height, bands]: [usize; 3],
) -> Result<DecodingResult, TiffError> {
    let mut file = Cursor::new(Vec::new());
    let mut encoder = TiffEncoder::new(&mut file)?;
    let mut tags = encoder.image_directory()?;
    let offset = tags.write_data(bytes)? as usize;
    for (tag, value) in [
        (Tag::ImageWidth, width),
        (Tag::ImageLength, height),
        (Tag::StripOffsets, offset),
        (Tag::StripByteCounts, bytes.len()),
    ] {
        tags.write_tag(tag, value as u32)?;
    }
    tags.write_tag(Tag::SamplesPerPixel, bands as u16)?;
    tags.write_tag(Tag::PhotometricInterpretation, short(outer, Tag::PhotometricInterpretation).min(1))?;
    for tag in [Tag::BitsPerSample, Tag::SampleFormat, Tag::Predictor] {
        tags.write_tag(tag, short(outer, tag))?;
    }
    tags.finish()?;
    file.rewind()?;
    Decoder::new(file)?.with_limits(limits()).read_image()
}

fn floats(chunk: DecodingResult) -> Vec<f32> {
    macro_rules! convert {
        ($($kind:ident)*) => {
            match chunk {
                DecodingResult::F32(values) => values,
                DecodingResult::F16(values) => values.into_iter().map(f32::from).collect(),
                $(DecodingResult::$kind(values) => values.into_iter().map(|value| value as f32).collect(),)*
            }
        };
    }
    convert!(U8 U16 U32 U64 I8 I16 I32 I64 F64)
}
