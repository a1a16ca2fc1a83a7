//! Pieces of the pages that commands write.

use anyhow::Result;
use base64::Engine;
use image::{ImageFormat, RgbImage};

use crate::platform::files::picture::encode;

/// For an element's text, or an attribute in double quotes.
pub fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// The picture is inside the page, which can then be sent as one file.
pub fn image(picture: &RgbImage, format: ImageFormat, description: &str) -> Result<String> {
    let data = base64::prelude::BASE64_STANDARD.encode(encode(picture, format)?);
    Ok(format!("<img alt=\"{}\" src=\"data:{};base64,{data}\">", escaped(description), format.to_mime_type()))
}
