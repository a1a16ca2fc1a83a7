//! A user's TOML file with a format version. It loads however an editor saved it, and saving over it keeps its comments
//! and its line ends.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use toml_edit::{Document, DocumentMut, Item, TableLike};

use super::path_text;
use super::reader::number;
use crate::platform::files::{self, Draft};
use crate::platform::text::decode;

const MAX_BYTES: u64 = 16 << 20;
const BYTE_ORDER_MARK: &str = "\u{feff}";

/// A file's text with plain line ends, parsed.
pub struct Parsed {
    pub document: Document<String>,
    pub format: i64,
}

impl Parsed {
    /// `newest` is the highest format that this program knows.
    pub fn new(text: &str, newest: i64) -> Result<Self> {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let document = Document::parse(text.clone()).map_err(|error| {
            let line = 1 + text[..error.span().map_or(0, |span| span.start)].matches('\n').count();
            anyhow!("line {line}: {}", error.message())
        })?;
        let format = document.get("format").map_or(Ok(1.0), number).context("format")?;
        ensure!(
            format <= newest as f64,
            "its format {format} is newer than this showreel's ({newest}); update showreel"
        );
        ensure!(format >= 1.0, "there is no format {format}");
        Ok(Self { document, format: format as i64 })
    }
}

pub fn read(path: &Path) -> Result<String> {
    Ok(decode(&files::read_ordinary(path, MAX_BYTES)?).into_owned())
}

pub fn is_toml(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
}

/// Where a word may be a file or the name of something built in: the file, if it is one.
pub fn as_path(word: &str) -> Option<&Path> {
    word.contains(['.', '/', '\\']).then(|| Path::new(word))
}

/// The TOML files in `folder`, by name.
pub fn list(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<PathBuf> = files::entries(folder).into_iter().filter(|path| is_toml(path)).collect();
    paths.sort();
    paths
}

/// What the relative paths in a file start from.
pub fn folder_of(path: &Path) -> PathBuf {
    path_text::resolved(path).parent().unwrap_or(Path::new("")).to_owned()
}

/// A file that is known to be writable, with what it holds now.
pub struct Rewrite {
    pub document: DocumentMut,
    pub folder: PathBuf,
    draft: Draft,
    path: PathBuf,
    old_text: String,
    /// With a byte order mark.
    is_marked: bool,
    newest: i64,
}

impl Rewrite {
    pub fn begin(path: &Path, newest: i64) -> Result<Self> {
        let draft = Draft::new(path)?;
        let bytes = if files::canonical(path).is_some() { files::read_ordinary(path, MAX_BYTES)? } else { Vec::new() };
        let old_text = decode(&bytes).into_owned();
        ensure!(
            str::from_utf8(&bytes).is_ok() || !old_text.contains(char::REPLACEMENT_CHARACTER),
            "{}: saving would lose its accented letters; save it as UTF-8 in an editor first",
            left_alone(path)
        );
        let is_marked = bytes.starts_with(BYTE_ORDER_MARK.as_bytes());
        let document = Parsed::new(&old_text, newest).with_context(|| left_alone(path))?.document.into_mut();
        Ok(Self { document, folder: folder_of(path), draft, path: path.to_owned(), old_text, is_marked, newest })
    }

    /// Gives a reason against saving the file's name.
    pub fn refuse(&self, check: impl FnOnce(&DocumentMut) -> Result<()>) -> Result<()> {
        check(&self.document).with_context(|| left_alone(&self.path))
    }

    /// The time to learn that a file will not `load` is while what it should hold is still there.
    pub fn finish(self, load: impl FnOnce(&Parsed, &Path) -> Result<()>) -> Result<()> {
        let text = self.text();
        let check = || {
            ensure!(text.len() as u64 <= MAX_BYTES, "it would be larger than {} MB", MAX_BYTES >> 20);
            load(&Parsed::new(&decode(text.as_bytes()), self.newest)?, &self.folder)
        };
        check().with_context(|| format!("cannot save {}", self.path.display()))?;
        self.draft.finish(text.as_bytes())
    }

    fn text(&self) -> String {
        let mut text = self.document.to_string();
        // A comment whose line has gone is kept at the end.
        let lost: Vec<&str> = comments(&self.old_text).filter(|comment| !text.contains(comment)).collect();
        text.extend(lost.into_iter().map(|comment| format!("{comment}\n")));
        if self.old_text.contains("\r\n") {
            text = text.replace('\n', "\r\n");
        }
        if self.is_marked {
            text.insert_str(0, BYTE_ORDER_MARK);
        }
        text
    }
}

fn left_alone(path: &Path) -> String {
    format!("{} was left as it is", path.display())
}

/// Each line's comment: from the first `#` outside quotes.
fn comments(text: &str) -> impl Iterator<Item = &str> {
    let mut quote: Option<&str> = None;
    text.lines().filter_map(move |line| {
        // Only a string in triple quotes goes on from the line before.
        quote.take_if(|open| open.len() == 1);
        let mut rest = line;
        while let Some(letter) = rest.chars().next() {
            let mut taken = letter.len_utf8();
            match quote {
                None if letter == '#' => return Some(rest.trim_end()),
                None => {
                    quote = ["\"\"\"", "'''", "\"", "'"].into_iter().find(|mark| rest.starts_with(mark));
                    taken = quote.map_or(taken, str::len);
                }
                Some(open) if rest.starts_with(open) => (quote, taken) = (None, open.len()),
                Some(open) if letter == '\\' && open.starts_with('"') && rest[1..].starts_with(['"', '\\']) => {
                    taken = 2
                }
                Some(_) => {}
            }
            rest = &rest[taken..];
        }
        None
    })
}

pub fn stray_key(table: &dyn TableLike, known: &[&str]) -> Option<String> {
    table.iter().map(|(key, _)| key).find(|key| !known.contains(key)).map(str::to_owned)
}

/// Sets or removes one value. The blanks and comments round it stay.
pub fn put(table: &mut dyn TableLike, key: &str, value: Option<toml_edit::Value>) {
    match (table.get_mut(key).and_then(Item::as_value_mut), value) {
        (Some(old), Some(mut value)) => {
            *value.decor_mut() = old.decor().clone();
            *old = value;
        }
        (None, Some(value)) => {
            // A table of that name would leave its header's blanks on the key.
            table.remove(key);
            table.insert(key, Item::Value(value));
        }
        (_, None) => drop(table.remove(key)),
    }
}

/// A list with one entry to a line, or nothing for no entries.
pub fn lines(entries: impl Iterator<Item = toml_edit::InlineTable>) -> Option<toml_edit::Value> {
    let mut list = toml_edit::Array::from_iter(entries);
    list.iter_mut().for_each(|entry| entry.decor_mut().set_prefix("\n    "));
    list.set_trailing_comma(true);
    list.set_trailing("\n");
    (!list.is_empty()).then(|| list.into())
}

#[cfg(test)]
#[test]
fn a_hash_in_a_string_is_no_comment() {
    let text = "a = \"x \\\" #1\" # one\nb = '''\nit's #2\n''' # two\nc = 'C:\\' # three\n";
    assert_eq!(Vec::from_iter(comments(text)), ["# one", "# two", "# three"]);
}

#[cfg(test)]
#[test]
fn a_file_whose_letters_cannot_be_read_is_not_written_over() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("latin.toml");
    std::fs::write(&path, b"time = 2 # caf\xE9").unwrap();
    assert!(Rewrite::begin(&path, 1).is_err_and(|error| error.to_string().contains("as UTF-8")));
}
