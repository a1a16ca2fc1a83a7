//! The lines, words and numbers of the formats that are text.

use std::borrow::Cow;

use anyhow::{Context, Result};

use super::text::excerpt;
use crate::geometry::math::Vec3;

/// A line, joined with those that continue it.
pub struct Statement<'a> {
    text: Cow<'a, str>,
    /// Where it starts, counted from 1.
    pub line: usize,
    /// The file ends here without a line break.
    pub is_unfinished: bool,
}

impl Statement<'_> {
    /// The keyword, and the rest without the blanks round it.
    pub fn split(&self) -> (&str, &str) {
        first_word(&self.text)
    }

    /// The start of a message about a fault in it.
    pub fn place(&self) -> String {
        format!("{}line {}", if self.is_unfinished { "it is cut off in " } else { "" }, self.line)
    }
}

pub fn statements(mut text: &str) -> impl Iterator<Item = Statement<'_>> {
    let mut lines_read = 0;
    std::iter::from_fn(move || {
        if text.is_empty() {
            return None;
        }
        let line = lines_read + 1;
        let mut joined = String::new();
        loop {
            lines_read += 1;
            let (content, is_unfinished) = take_line(&mut text);
            // A comment that ends in a Windows folder must not swallow the next line.
            match content.strip_suffix('\\').filter(|_| !content.starts_with('#')) {
                Some(start) => joined.extend([start, " "]),
                None if joined.is_empty() => return Some(Statement { text: content.into(), line, is_unfinished }),
                None => return Some(Statement { text: (joined + content).into(), line, is_unfinished }),
            }
        }
    })
}

/// Lines end in LF, CRLF or CR. Also says whether this one had no ending.
fn take_line<'a>(text: &mut &'a str) -> (&'a str, bool) {
    let end = text.bytes().position(|byte| byte == b'\n' || byte == b'\r');
    let (line, rest) = text.split_at(end.unwrap_or(text.len()));
    *text = rest.strip_prefix("\r\n").or(rest.get(1..)).unwrap_or("");
    // Files that were joined together have a byte order mark in the middle.
    (line.trim_start_matches('\u{FEFF}').trim(), end.is_none())
}

pub fn first_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    (word, rest.trim())
}

/// Up to a comment. Names and paths are not read this way, because they may hold a `#`.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split('#').next().unwrap_or("").split_whitespace()
}

/// A finite number. Blanks separate numbers, so a comma can only be the decimal comma of the exporter's country.
pub fn number(word: &str) -> Option<f32> {
    word.parse().or_else(|_| word.replace(',', ".").parse()).ok().filter(|value: &f32| value.is_finite())
}

/// The next three words, as a position.
pub fn point<'a>(words: &mut impl Iterator<Item = &'a str>) -> Result<Vec3> {
    let mut point = Vec3::zeros();
    for coordinate in &mut point {
        let word = words.next().context("a vertex needs three numbers")?;
        *coordinate = number(word).with_context(|| format!("`{}` is not a finite number", excerpt(word)))?;
    }
    Ok(point)
}
