//! A path as a preset spells it: from the preset's folder, with `/` between its parts on every system.
//!
//! A backslash reads as `/`, so that a file edited on Windows loads anywhere. But on Unix a name may hold a backslash,
//! or bytes that are not UTF-8. From format 2 on, `%XX` stands for such a byte.

use std::ffi::OsString;
use std::path::{Component, Path, PathBuf};

use anyhow::Result;
use percent_encoding::{percent_decode_str, percent_encode_byte};

use crate::platform::files;
use crate::platform::text::{decode, find_name};

pub fn read(text: &str, folder: &Path, escaped: bool) -> Result<PathBuf> {
    if text.is_empty() {
        return Ok(PathBuf::new());
    }
    let text = text.replace('\\', "/");
    let path = folder.join(if escaped { from_bytes(percent_decode_str(&text).collect())? } else { (&text).into() });
    Ok(if text.contains(char::REPLACEMENT_CHARACTER) { with_lost_letters(&path) } else { path })
}

/// A file that was saved as Latin-1 has lost its accented letters. The folders' listings have them.
fn with_lost_letters(path: &Path) -> PathBuf {
    path.iter().fold(PathBuf::new(), |folder, step| {
        let listed = files::entries(&folder);
        let names: Vec<_> =
            listed.iter().map(|entry| decode(entry.file_name().unwrap_or_default().as_encoded_bytes())).collect();
        let found = find_name(&decode(step.as_encoded_bytes()), names.iter().map(|name| &**name));
        found.map_or_else(|| folder.join(step), |place| listed[place].clone())
    })
}

/// `None` if it cannot be written without escapes.
pub fn plain(path: &Path, folder: &Path) -> Option<String> {
    String::from_utf8(to_bytes(path, folder)).ok().filter(|text| !text.contains('\\'))
}

pub fn escaped(path: &Path, folder: &Path) -> String {
    let mut text = String::new();
    for chunk in to_bytes(path, folder).utf8_chunks() {
        text += &chunk.valid().replace('%', "%25").replace('\\', "%5C");
        text.extend(chunk.invalid().iter().map(|&byte| percent_encode_byte(byte)));
    }
    text
}

/// Absolute, with the links among its folders followed, so that `..` means what it says.
pub fn resolved(path: &Path) -> PathBuf {
    let absolute = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let folder = absolute.parent().and_then(files::canonical);
    folder.zip(absolute.file_name()).map_or(absolute.clone(), |(folder, name)| folder.join(name))
}

/// On another drive there is no relative path, and `path` stays as it is.
fn relative(path: &Path, folder: &Path) -> PathBuf {
    let shared = path.components().zip(folder.components()).take_while(|(a, b)| a == b).count();
    let ups = folder.components().skip(shared).map(|_| Component::ParentDir);
    if shared == 0 { path.to_owned() } else { ups.chain(path.components().skip(shared)).collect() }
}

fn to_bytes(path: &Path, folder: &Path) -> Vec<u8> {
    if path.as_os_str().is_empty() {
        return Vec::new();
    }
    let bytes = relative(&resolved(path), folder).into_os_string().into_encoded_bytes();
    bytes.into_iter().map(|byte| if std::path::is_separator(byte.into()) { b'/' } else { byte }).collect()
}

fn from_bytes(bytes: Vec<u8>) -> Result<OsString> {
    #[cfg(unix)]
    return Ok(std::os::unix::ffi::OsStringExt::from_vec(bytes));
    #[cfg(not(unix))]
    return Ok(String::from_utf8(bytes)?.into());
}

#[cfg(test)]
#[test]
fn a_path_that_was_saved_as_latin_1_is_found() {
    let folder = tempfile::tempdir().unwrap();
    let model = folder.path().join("Modèles/coupé.obj");
    std::fs::create_dir(model.parent().unwrap()).unwrap();
    std::fs::write(&model, "").unwrap();
    assert_eq!(read(&decode(b"Mod\xE8les\\coup\xE9.obj"), folder.path(), false).unwrap(), model);
}
