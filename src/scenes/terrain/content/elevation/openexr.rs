//! OpenEXR, as terrain editors and Blender write it: one channel of the first layer, of any sample type.

use std::io::{Read, Seek};

use anyhow::{Context, Result, ensure};
use exr::block::UncompressedBlock;
use exr::block::chunk::CompressedBlock;
use exr::block::lines::LineRef;
use exr::compression::Compression;
use exr::meta::attribute::SampleType;
use exr::meta::header::Header;
use half::f16;

use super::{DAMAGED, Raster, Source, check_size};
use crate::geometry::grid::Grid;
use crate::scenes::terrain::params::HeightMapParams;

const UNREADABLE: &str = "it is damaged, or a kind of EXR that cannot be read; download it again, or as PNG or GeoTIFF";

pub fn read(file: impl Read + Seek, params: &HeightMapParams) -> Result<Raster> {
    let reader = exr::block::read(file, false).context(UNREADABLE)?;
    let meta = reader.meta_data().clone();
    // The offsets of every layer are read, so each must be of a sane size.
    meta.headers.iter().try_for_each(check_header)?;
    let header = meta.headers.first().context(DAMAGED)?;
    let channels = &header.channels.list;
    let named = |wanted: &str| channels.iter().position(|own| own.name.to_string().rsplit('.').next() == Some(wanted));
    let alpha = named("A").filter(|_| channels.len() > 1);
    let heights = named("Y").or(named("R")).unwrap_or(usize::from(alpha == Some(0)));

    let mut samples = Grid::filled(header.layer_size.0, header.layer_size.1, 0.0);
    let chunks = reader.filter_chunks(true, |_, _, block| block.layer == 0 && block.level == exr::math::Vec2(0, 0));
    for chunk in chunks.context(DAMAGED)? {
        let chunk = chunk.context(DAMAGED)?;
        ensure!(chunk.layer_index == 0 && has_sane_sizes(&chunk.compressed_block, header), DAMAGED);
        let block = UncompressedBlock::decompress_chunk(chunk, &meta, false).context(UNREADABLE)?;
        for line in block.lines(&header.channels) {
            let (channel, start) = (line.location.channel, line.location.position);
            if channel != heights && !(params.fill && Some(channel) == alpha) {
                continue;
            }
            let row = samples.cells.get_mut(start.1 * samples.width + start.0..).context(DAMAGED)?;
            for (cell, value) in row.iter_mut().zip(values(&line, channels[channel].sample_type)) {
                // The channels come in any order, and a void stays one whatever is added.
                match channel == heights {
                    true => *cell += value,
                    false if value == 0.0 => *cell = f32::NAN,
                    false => {}
                }
            }
        }
    }
    Ok(Raster { samples, source: Source::default() })
}

fn check_header(header: &Header) -> Result<()> {
    ensure!(!header.deep, UNREADABLE);
    let bytes = |size: exr::math::Vec2<usize>| {
        (size.0 as u64).saturating_mul(size.1 as u64).saturating_mul(header.channels.bytes_per_pixel as u64)
    };
    let size = header.layer_size;
    check_size([size.0, size.1], bytes(size).max(bytes(header.max_block_pixel_size())))
}

/// A block of DWA begins with the sizes of its parts, and the decoder allocates whatever they say.
fn has_sane_sizes(block: &CompressedBlock, header: &Header) -> bool {
    const SIZES: usize = 11;
    /// For tables, and for the padding to whole squares of 8 by 8.
    const MARGIN: u64 = 8;
    let bytes = match block {
        CompressedBlock::ScanLine(lines) => &lines.compressed_pixels_le,
        CompressedBlock::Tile(tile) => &tile.compressed_pixels_le,
        _ => return false,
    };
    let pixels = header.get_block_data_indices(block).and_then(|at| header.get_absolute_block_pixel_coordinates(at));
    let unpacked = pixels.map_or(0, |pixels| pixels.size.area() * header.channels.bytes_per_pixel);
    let is_dwa = matches!(header.compression, Compression::DWAA(_) | Compression::DWAB(_)) && bytes.len() != unpacked;
    let mut sizes = bytes.as_chunks().0.iter().take(SIZES).map(|&size| u64::from_le_bytes(size));
    !is_dwa || sizes.all(|size| size <= MARGIN * (unpacked as u64 + 1024))
}

/// An unpacked line has this machine's byte order.
fn values(line: &LineRef, kind: SampleType) -> Vec<f32> {
    let fours = || line.value.as_chunks().0.iter();
    match kind {
        SampleType::F16 => line.value.as_chunks().0.iter().map(|&bytes| f16::from_ne_bytes(bytes).to_f32()).collect(),
        SampleType::F32 => fours().map(|&bytes| f32::from_ne_bytes(bytes)).collect(),
        SampleType::U32 => fours().map(|&bytes| u32::from_ne_bytes(bytes) as f32).collect(),
    }
}
