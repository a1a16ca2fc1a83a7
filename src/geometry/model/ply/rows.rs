//! A PLY's header, and the rows of numbers that follow it, whether as text or in either byte order.

use std::io::ErrorKind;
use std::str::SplitAsciiWhitespace;

use anyhow::{Context, Result, anyhow, ensure};
use ply_rs_bw::parser::{ParseError, Parser, Reader};
use ply_rs_bw::ply::{ElementDef, Header, Property, PropertyAccess, PropertyAccessResult, PropertyType};

use crate::geometry::model::statements::{first_word, number};
use crate::geometry::model::text::excerpt;
use crate::platform::text::decode;

const HEADER_END: &[u8] = b"end_header";
const LONGEST_HEADER: usize = 1 << 20;
const KEYWORDS: [&str; 6] = ["ply", "format", "comment", "element", "property", "end_header"];
const CUT_OFF: &str = "it is cut off";

/// The header, and the bytes after it.
pub fn split_header(bytes: &[u8]) -> Result<(Header, &[u8])> {
    let searched = &bytes[..bytes.len().min(LONGEST_HEADER)];
    let end = searched.windows(HEADER_END.len()).position(|word| word == HEADER_END);
    let end = end.context("it is cut off or no PLY: it has no `end_header`")? + HEADER_END.len();
    let (header, rest) = bytes.split_at(end);

    // The parser takes no blank or foreign lines.
    let text = decode(header);
    let lines = text.split(['\n', '\r']).map(str::trim).filter(|line| KEYWORDS.contains(&first_word(line).0));
    let tidy: String = lines.flat_map(|line| [line, "\n"]).collect();
    let header = Parser::<Row>::new().read_header(&mut Reader::new(tidy.as_bytes()));
    let header = header.map_err(|error| anyhow!("it is corrupt or no PLY: {}", excerpt(&error.to_string())))?;

    // Binary data may start with a byte that looks like the second half of a line's end.
    let line_end = if text.contains("\r\n") && rest.starts_with(b"\r\n") { 2 } else { 1 };
    Ok((header, rest.get(line_end..).unwrap_or(&[])))
}

/// One vertex or face: its properties, in the order of the header.
pub struct Row(Vec<Property>);

impl Row {
    pub fn number(&self, column: usize) -> f32 {
        self.0[column].to_f32_lossy().unwrap_or(f32::NAN)
    }

    /// A property that is no list is an empty one.
    pub fn list(&self, column: usize) -> Box<dyn ExactSizeIterator<Item = f64> + '_> {
        fn widened<T: Copy + Into<f64>>(list: &[T]) -> Box<dyn ExactSizeIterator<Item = f64> + '_> {
            Box::new(list.iter().map(|&value| value.into()))
        }
        match &self.0[column] {
            Property::ListChar(list) => widened(list),
            Property::ListUChar(list) => widened(list),
            Property::ListShort(list) => widened(list),
            Property::ListUShort(list) => widened(list),
            Property::ListInt(list) => widened(list),
            Property::ListUInt(list) => widened(list),
            Property::ListFloat(list) => widened(list),
            Property::ListDouble(list) => widened(list),
            _ => widened::<f64>(&[]),
        }
    }
}

impl PropertyAccess for Row {
    fn new() -> Self {
        Self(Vec::new())
    }

    fn set_property(&mut self, _: &str, property: Property) -> PropertyAccessResult {
        self.0.push(property);
        PropertyAccessResult::Set
    }
}

pub enum Rows<'a> {
    /// The parser's own reader of text refuses `nan`, `.5` and blank lines, which scanners write.
    Text(SplitAsciiWhitespace<'a>),
    LittleEndian(&'a [u8]),
    BigEndian(&'a [u8]),
}

impl Rows<'_> {
    pub fn read(&mut self, element: &ElementDef) -> Result<Row> {
        match self {
            Self::Text(words) => {
                let properties = element.properties.values().map(|property| written(words, &property.data_type));
                properties.collect::<Result<_>>().map(Row)
            }
            Self::LittleEndian(bytes) => Parser::new().read_little_endian_element(bytes, element).map_err(binary_error),
            Self::BigEndian(bytes) => Parser::new().read_big_endian_element(bytes, element).map_err(binary_error),
        }
    }
}

fn written(words: &mut SplitAsciiWhitespace, kind: &PropertyType) -> Result<Property> {
    let first = words.next().context(CUT_OFF)?;
    if matches!(kind, PropertyType::Scalar(_)) {
        return Ok(Property::Float(number(first).unwrap_or(f32::NAN)));
    }
    let length = first.parse().ok().with_context(|| format!("it is corrupt: `{}` is no length", excerpt(first)))?;
    // An `f32` cannot hold the largest indices.
    let value = |word: &str| word.parse().ok().or_else(|| number(word).map(f64::from)).unwrap_or(f64::NAN);
    let list: Vec<f64> = words.take(length).map(value).collect();
    ensure!(list.len() == length, CUT_OFF);
    Ok(Property::ListDouble(list))
}

fn binary_error(error: ParseError) -> anyhow::Error {
    match error.kind() {
        ErrorKind::UnexpectedEof => anyhow!(CUT_OFF),
        _ => anyhow!("it is corrupt: {}", excerpt(&error.to_string())),
    }
}
