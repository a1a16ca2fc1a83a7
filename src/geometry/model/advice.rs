//! What someone who only downloaded a model can do about it.

use anyhow::{Error, Result, bail, ensure};

pub const CONVERT: &str = "look for a glTF or GLB download of it, or convert it to GLB with Blender, which is free";
pub const SIMPLIFY: &str = "look for a lighter download of it, or reduce it with Blender's Decimate modifier";
pub const UNPACK: &str = "unpack it, and open the model inside";
const DOWNLOAD_AGAIN: &str = "Download it again; if that does not help, try it in another format";

pub const ARCHIVES: [&str; 5] = ["zip", "rar", "7z", "gz", "tar"];

/// The words by which the readers say that a file is damaged.
const DAMAGE: [&str; 7] = [
    "corrupt",
    "cut off",
    "out of range",
    "not a finite number",
    "not a vertex index",
    "needs three numbers",
    "is empty",
];

/// A download often brings something else under the model's name.
pub fn ensure_is_model(bytes: &[u8]) -> Result<()> {
    ensure!(!bytes.is_empty(), "the file is empty, so it has no triangles");
    let starts_with = |start: &[u8]| {
        bytes.trim_ascii_start().get(..start.len()).is_some_and(|found| found.eq_ignore_ascii_case(start))
    };
    if starts_with(b"version https://git-lfs") {
        bail!("it is a Git LFS pointer: fetch the model with the download button on its page, or `git lfs pull`");
    }
    if starts_with(b"<!doctype html") || starts_with(b"<html") {
        bail!("it is a web page: fetch the model with the download button on that page");
    }
    if [&b"PK\x03\x04"[..], b"Rar!\x1A", b"7z\xBC\xAF", b"\x1F\x8B\x08"].iter().any(|magic| bytes.starts_with(magic)) {
        bail!("it is an archive: {UNPACK}");
    }
    Ok(())
}

/// All damage has the same cure, so it is added here and not where the damage is found.
pub fn with_cure(error: Error) -> Error {
    let message = format!("{error:#}");
    let is_damage = DAMAGE.iter().any(|words| message.contains(words));
    if is_damage { Error::msg(format!("{message}. {DOWNLOAD_AGAIN}")) } else { error }
}
