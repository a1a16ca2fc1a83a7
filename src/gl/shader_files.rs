//! Where a shader's text comes from: the editor, else a folder, else the binary. Files are named by their paths under
//! `shaders/`.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::Result;

use crate::platform::text::decode;
use crate::platform::{files, resources};

pub const MAX_SHADER_BYTES: u64 = 1 << 20;
const EMBEDDED: &str = "shaders/";

#[derive(Clone, Default)]
pub struct ShaderFiles {
    pub folder: Option<PathBuf>,
    /// Texts that take the place of files.
    pub edits: BTreeMap<String, String>,
}

/// One line of a driver's log.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ShaderProblem {
    /// The file and its line, from 1. An error of linking has none.
    pub place: Option<(String, usize)>,
    pub message: String,
}

impl ShaderFiles {
    /// The file's path for messages, and its text.
    pub(super) fn read(&self, name: &str) -> Result<(String, String)> {
        let path = self.in_folder(name).map_or_else(|| format!("{EMBEDDED}{name}"), |path| path.display().to_string());
        Ok((path, self.edits.get(name).cloned().map_or_else(|| self.original(name), Ok)?))
    }

    /// The text without its edit.
    pub fn original(&self, name: &str) -> Result<String> {
        match self.in_folder(name) {
            Some(path) => Ok(shader_text(&files::read_ordinary(&path, MAX_SHADER_BYTES)?)),
            None => Ok(shader_text(&resources::bytes(&format!("{EMBEDDED}{name}"))?)),
        }
    }

    /// What to fall back on, in turn, if these files have never compiled.
    pub(super) fn fallbacks(&self) -> impl Iterator<Item = Self> + use<> {
        let unedited = (!self.edits.is_empty()).then(|| Self { folder: self.folder.clone(), ..Self::default() });
        unedited.into_iter().chain(self.folder.is_some().then(Self::default))
    }

    /// Reads `PATH:LINE: message`. A missing include has a place for each file on the way to it, and the last counts.
    pub(super) fn problem(&self, mut line: &str) -> ShaderProblem {
        let mut place = None;
        while let Some((name, number, rest)) = self.split_place(line) {
            (place, line) = (Some((name.to_owned(), number)), rest.trim_start());
        }
        ShaderProblem { place, message: line.strip_prefix("error: ").unwrap_or(line).trim().to_owned() }
    }

    fn split_place<'a>(&self, line: &'a str) -> Option<(&'a str, usize, &'a str)> {
        let folder = self.folder.as_ref().map(|folder| folder.join("").display().to_string());
        let inside = folder.and_then(|folder| line.strip_prefix(&folder)).or(line.strip_prefix(EMBEDDED))?;
        let (name, rest) = inside.split_once(':')?;
        let (number, rest) = rest.split_once(':')?;
        Some((name, number.parse().ok()?, rest))
    }

    fn in_folder(&self, name: &str) -> Option<PathBuf> {
        self.folder.as_ref().map(|folder| folder.join(name)).filter(|path| path.exists())
    }
}

/// A file's text, however an editor saved it.
pub fn shader_text(bytes: &[u8]) -> String {
    decode(bytes).replace("\r\n", "\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_problem_is_placed_in_the_innermost_file() {
        let files = ShaderFiles { folder: Some("mine".into()), ..ShaderFiles::default() };
        let own = std::path::Path::new("mine").join("b.glsl");
        for (line, place, message) in [
            ("shaders/pool/a.frag:12: error: no: never".to_owned(), Some(("pool/a.frag", 12)), "no: never"),
            (
                format!("shaders/a.frag:1: {}:4: there is no file c", own.display()),
                Some(("b.glsl", 4)),
                "there is no file c",
            ),
            ("a.vert with a.frag: no main".to_owned(), None, "a.vert with a.frag: no main"),
        ] {
            let place = place.map(|(name, line)| (name.to_owned(), line));
            assert_eq!(files.problem(&line), ShaderProblem { place, message: message.to_owned() });
        }
    }
}
