//! OBJ's bump maps. The format means heights, but many exporters name a normal map there.

use std::sync::Arc;

use image::{Rgba, RgbaImage};

use crate::geometry::math::vec3;
use crate::geometry::model::texture::Image;

/// From black to white. The format gives its heights no unit.
const HEIGHT_TEXELS: f32 = 4.0;
/// Out of 255: in a normal map, blue exceeds both red and green by about 127.
const LEAST_BLUENESS: i64 = 48;

/// `image` itself if it is a normal map, and else the normals of its heights.
pub fn normal_map(image: &Arc<Image>) -> Arc<Image> {
    let pixels = &image.pixels;
    let blueness: i64 = pixels.pixels().map(|Rgba([r, g, b, _])| i64::from(*b) - i64::from(*r.max(g))).sum();
    let (width, height) = pixels.dimensions();
    if blueness > LEAST_BLUENESS * i64::from(width * height) {
        return image.clone();
    }
    let level = |x: u32, y: u32| {
        let [r, g, b, _] = pixels.get_pixel(x % width, y % height).0.map(f32::from);
        HEIGHT_TEXELS * (r + g + b) / (3.0 * 255.0)
    };
    let normals = RgbaImage::from_fn(width, height, |x, y| {
        let rightwards = 0.5 * (level(x + 1, y) - level(x + width - 1, y));
        let upwards = 0.5 * (level(x, y + height - 1) - level(x, y + 1));
        let normal = vec3(-rightwards, -upwards, 1.0).normalize();
        Rgba(normal.push(1.0).map(|x| (127.5 * (x + 1.0)).round() as u8).into())
    });
    Arc::new(Image::new(normals))
}
