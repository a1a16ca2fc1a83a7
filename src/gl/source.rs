//! Shader text: embedded or from a folder, with `#include` expanded and each line's origin remembered.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;

use anyhow::{Context, Result, bail};

use super::driver::PREAMBLE;
use super::shader_files::ShaderFiles;
use crate::platform::resources;

/// What the driver is given for one shader.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Source {
    pub text: String,
    /// The files that it was made from, by their names under `shaders/`, and as messages call them.
    pub names: Vec<String>,
    files: Vec<String>,
    /// For each line of `text`, an index into `files` and the line there.
    origins: Vec<(usize, usize)>,
}

impl Source {
    /// Expands the file `name`.
    pub fn new(files: &ShaderFiles, name: &str, defines: &[(&str, i32)]) -> Result<Self> {
        let mut source = Self::default();
        PREAMBLE.lines().for_each(|line| source.push(line, (0, 1)));
        for (define, value) in defines {
            source.push(&format!("#define {define} {value}"), (0, 1));
        }
        source.expand(files, name, &mut Vec::new())?;
        Ok(source)
    }

    /// Wraps a fragment shader's `main` in `common/wire.glsl`, which tints its colour output.
    pub fn wrap_in_wires(&mut self, files: &ShaderFiles) -> Result<()> {
        let declared = |line: &str| Some(line.split_once("out vec4 ")?.1.split_once(';')?.0.to_owned());
        let Some(output) = self.text.lines().filter(|line| !line.contains(['{', ','])).find_map(declared) else {
            return Ok(());
        };
        self.text = self.text.replace("void main(", "void surface_main(");
        self.push(&format!("#define SURFACE_COLOR {output}"), (0, 1));
        self.expand(files, "common/wire.glsl", &mut Vec::new())
    }

    /// Where there is no `gl_ClipDistance`: makes it an ordinary output of this vertex shader.
    pub fn pass_on_clip_distance(&mut self) {
        let declared = self.text.replacen(PREAMBLE, &format!("{PREAMBLE} out float v_clip_distance;"), 1);
        self.text = declared.replace("gl_ClipDistance[0]", "v_clip_distance");
    }

    /// Wraps a fragment shader's `main` in `common/clip.glsl`, which discards by that output.
    pub fn wrap_in_clipping(&mut self, files: &ShaderFiles) -> Result<()> {
        self.text = self.text.replace("void main(", "void unclipped_main(");
        self.expand(files, "common/clip.glsl", &mut Vec::new())
    }

    /// Rewrites a driver's log so that it names real files and lines. Drivers write `0:12` or `0(12)`.
    pub fn locate(&self, log: &str) -> String {
        let located = |line: &str| {
            let start = line.find("0:").into_iter().chain(line.find("0(")).min()?;
            let rest = &line[start + 2..];
            let digits = rest.find(|c: char| !c.is_ascii_digit())?;
            let (file, number) = self.origins.get(rest[..digits].parse::<usize>().ok()?.checked_sub(1)?)?;
            Some(format!("{}:{number}:{}", self.files[*file], rest.split_once(':')?.1))
        };
        let lines = log.lines().filter(|line| !line.trim().is_empty());
        lines
            .map(|line| located(line).unwrap_or_else(|| format!("{}: {line}", self.files[0])))
            .collect::<Vec<_>>()
            .join("\n")
    }

    fn push(&mut self, line: &str, origin: (usize, usize)) {
        self.text.push_str(line);
        self.text.push('\n');
        self.origins.push(origin);
    }

    /// GLSL 3.30 (section 3.3) makes an undefined macro in `#if` an error. Apple's driver obeys, and Mesa takes it for
    /// zero. So each condition gets branches before it that fail on every driver alike.
    fn push_strictly(&mut self, line: &str, origin: (usize, usize)) {
        let directive = line.trim_start().strip_prefix('#').map(str::trim_start).unwrap_or_default();
        let (mut keyword, condition) = directive.split_at(directive.find(|c: char| !c.is_alphabetic()).unwrap_or(0));
        // A condition that asks `defined` itself has been thought about, and may stop short of a name.
        if !["if", "elif"].contains(&keyword) || condition.contains("defined") {
            return self.push(line, origin);
        }
        let words = condition.split("/*").next().unwrap_or_default().split(|c: char| !c.is_alphanumeric() && c != '_');
        for name in words.filter(|word| word.starts_with(|c: char| !c.is_ascii_digit())) {
            self.push(&format!("#{keyword} !defined({name})"), origin);
            self.push(&format!("#error {name} is not defined"), origin);
            keyword = "elif";
        }
        self.push(&format!("#{keyword}{condition}"), origin);
    }

    fn expand(&mut self, files: &ShaderFiles, name: &str, open: &mut Vec<String>) -> Result<()> {
        if open.iter().any(|outer| outer == name) {
            bail!("{name} includes itself");
        }
        let (shown_name, text) = files.read(name)?;
        let file = self.files.len();
        self.files.push(shown_name);
        self.names.push(name.to_owned());
        open.push(name.to_owned());
        // The guard is left to the driver's preprocessor, so an include inside a false `#if` does not count.
        let guard = format!("FILE_{}", name.replace(|c: char| !c.is_ascii_alphanumeric(), "_"));
        self.push(&format!("#ifndef {guard}"), (file, 1));
        self.push(&format!("#define {guard}"), (file, 1));
        for (number, line) in (1..).zip(text.lines()) {
            match line.trim_start().strip_prefix("#include") {
                Some(rest) => {
                    let included = rest.split('"').nth(1).unwrap_or(rest.trim());
                    self.expand(files, included, open).with_context(|| format!("{}:{number}", self.files[file]))?;
                }
                // GLSL 3.30 allows only ASCII, and some drivers hold comments to that too.
                None => self.push_strictly(line.split("//").next().unwrap_or_default(), (file, number)),
            }
        }
        self.push("#endif", (file, text.lines().count().max(1)));
        open.pop();
        Ok(())
    }
}

/// A number that changes when a file does, in `folder` or among the shaders of a checkout.
pub(super) fn stamp(folder: Option<&Path>) -> u64 {
    const MAX_DEPTH: usize = 4;
    let mut hasher = DefaultHasher::new();
    let roots =
        folder.map(Path::to_owned).into_iter().chain(resources::source_folder().map(|root| root.join("shaders")));
    let mut folders: Vec<_> = roots.map(|root| (root, 0)).collect();
    while let Some((folder, depth)) = folders.pop() {
        for path in std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()) {
            let Ok(file) = std::fs::metadata(&path) else { continue };
            (&path, file.len(), file.modified().ok()).hash(&mut hasher);
            folders.extend((file.is_dir() && depth < MAX_DEPTH).then_some((path, depth + 1)));
        }
    }
    hasher.finish()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn from(folder: &Path) -> ShaderFiles {
        ShaderFiles { folder: Some(folder.to_owned()), ..ShaderFiles::default() }
    }

    #[test]
    fn logs_of_all_vendors_name_the_included_file_and_its_line() {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("a.frag"), "\u{feff}// one\r\n#include \"b.glsl\"\r\n").unwrap();
        std::fs::write(folder.path().join("b.glsl"), "\n\nwrong\n").unwrap();
        let source = Source::new(&from(folder.path()), "a.frag", &[("X", 1)]).unwrap();
        let line = 1 + source.text.lines().position(|line| line == "wrong").unwrap();
        for log in [format!("0:{line}(4): error: no"), format!("0({line}) : error: no"), format!("ERROR: 0:{line}: no")]
        {
            assert!(source.locate(&log).contains("b.glsl:3: "), "{}", source.locate(&log));
        }
    }

    #[test]
    fn a_file_that_includes_itself_is_an_error() {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("a.frag"), "#include \"a.frag\"\n").unwrap();
        let error = Source::new(&from(folder.path()), "a.frag", &[]).unwrap_err();
        assert!(format!("{error:#}").ends_with("a.frag:1: a.frag includes itself"));
    }
}
