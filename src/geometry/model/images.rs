//! Decodes a model's images, each once and within a budget of pixels.

use std::collections::HashMap;
use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, bail, ensure};
use image::{ImageFormat, ImageReader};

use super::limits;
use super::sources::Sources;
use super::text::excerpt;
use super::texture::Image;

const KTX_MAGIC: &[u8] = b"\xABKTX";
const OTHER_FORMAT: &str = "download the model with PNG, JPEG or WebP textures";

#[derive(Default)]
pub struct Images {
    files: HashMap<PathBuf, Option<Arc<Image>>>,
    pixels_decoded: u64,
    pixels_kept: u64,
}

impl Images {
    /// The image in the file that a material names, or else a warning.
    pub fn named(&mut self, written: &str, named_in: Option<&Path>, sources: &mut Sources) -> Option<Arc<Image>> {
        let path = or_warn(sources.find(written, named_in), sources)?;
        if let Some(known) = self.files.get(&path) {
            return known.clone();
        }
        let image = sources.read(&path).and_then(|bytes| self.decode(&bytes, written));
        let image = or_warn(image, sources);
        self.files.insert(path, image.clone());
        image
    }

    pub fn decode(&mut self, bytes: &[u8], name: &str) -> Result<Arc<Image>> {
        // Without the image's name, so that a model has one such warning.
        ensure!(!bytes.starts_with(KTX_MAGIC), "KTX2 images are not read: {OTHER_FORMAT}");
        self.image(bytes, name).map(Arc::new).with_context(|| format!("`{}` cannot be decoded", excerpt(name)))
    }

    fn image(&mut self, bytes: &[u8], name: &str) -> Result<Image> {
        // The content decides, because files get renamed; but TGA has no signature.
        let format = image::guess_format(bytes).or_else(|_| ImageFormat::from_path(name.trim_matches('"')));
        let Some(format) = format.ok().filter(ImageFormat::reading_enabled) else {
            bail!("its format is not read: {OTHER_FORMAT}");
        };
        let reader = || ImageReader::with_format(Cursor::new(bytes), format);
        let damaged = |error| anyhow!("it is damaged ({error}): download it again");
        let (width, height) = reader().into_dimensions().map_err(damaged)?;
        let kept = [width, height].map(|side| side.min(limits::TEXTURE_SIDE));
        self.spend([width, height], kept)?;

        let image = reader().decode().map_err(damaged)?;
        let image = if kept == [width, height] { image } else { image.thumbnail_exact(kept[0], kept[1]) };
        Ok(Image::new(image.into_rgba8()))
    }

    fn spend(&mut self, [width, height]: [u32; 2], kept: [u32; 2]) -> Result<()> {
        const CURE: &str = "download the model with smaller textures";
        let pixels = u64::from(width) * u64::from(height);
        let most = limits::IMAGE_PIXELS;
        ensure!((1..=most).contains(&pixels), "it is {width}x{height}, and the limit is {most} pixels: {CURE}");
        let decoded = self.pixels_decoded + pixels;
        let kept = self.pixels_kept + u64::from(kept[0] * kept[1]);
        for (sum, most) in [(decoded, limits::DECODED_PIXELS), (kept, limits::KEPT_PIXELS)] {
            ensure!(sum <= most, "the model's images together pass the limit of {most} pixels: {CURE}");
        }
        (self.pixels_decoded, self.pixels_kept) = (decoded, kept);
        Ok(())
    }
}

/// A model loads without its textures.
pub fn or_warn<T>(result: Result<T>, sources: &mut Sources) -> Option<T> {
    result.map_err(|error| sources.warn(format!("a texture is left out: {error:#}"))).ok()
}
