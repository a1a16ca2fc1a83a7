//! Colours GLSL. It knows words and comments, and no grammar, so half-typed text is coloured as well as any.

use egui::epaint::text::{ByteIndex, LayoutJob, LayoutSection};
use egui::{Color32, FontId, TextFormat};

use crate::ui::theme::{GOLD, IVORY};

const KEYWORDS: &str = "break case centroid const continue default discard do else flat for highp if in inout invariant \
    layout lowp mediump noperspective out precision return smooth struct switch uniform while";
const SCALARS: [&str; 5] = ["void", "bool", "int", "uint", "float"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Token {
    Plain,
    Comment,
    Directive,
    Keyword,
    Type,
    Literal,
    Call,
}

impl Token {
    fn color(self) -> Color32 {
        match self {
            Self::Plain => IVORY,
            Self::Comment => Color32::from_rgb(148, 160, 172),
            Self::Directive => Color32::from_rgb(208, 166, 240),
            Self::Keyword => GOLD,
            Self::Type => Color32::from_rgb(118, 208, 200),
            Self::Literal => Color32::from_rgb(176, 218, 130),
            Self::Call => Color32::from_rgb(146, 192, 252),
        }
    }
}

/// A line that wraps goes on this many letters to the right of its start.
const HANGING_INDENT: usize = 2;
const MAX_INDENT: usize = 16;

pub fn highlight(text: &str, font: &FontId, letter_width: f32) -> LayoutJob {
    let mut job = LayoutJob { keep_trailing_whitespace: true, ..LayoutJob::default() };
    // Without a section, an empty text would have no height for its cursor.
    let pieces = tokens(text).flat_map(|(token, text)| text.split_inclusive('\n').map(move |piece| (token, piece)));
    for (token, piece) in pieces.chain(text.is_empty().then_some((Token::Plain, ""))) {
        let (start, format) = (job.text.len(), TextFormat::simple(font.clone(), token.color()));
        if start == 0 || job.text.ends_with('\n') {
            let indent = text[start..].bytes().take_while(|letter| *letter == b' ').count().min(MAX_INDENT);
            let wrap_indent = (indent + HANGING_INDENT) as f32 * letter_width;
            let empty = LayoutSection::new(ByteIndex(start)..ByteIndex(start), format.clone());
            job.sections.push(LayoutSection { wrap_indent, ..empty });
        }
        // It joins the last section if that has its format.
        job.append(piece, 0.0, format);
    }
    job
}

fn tokens(mut rest: &str) -> impl Iterator<Item = (Token, &str)> {
    std::iter::from_fn(move || {
        let (token, length) = first_token(rest)?;
        let (text, later) = rest.split_at(length);
        rest = later;
        Some((token, text))
    })
}

/// Its kind, and its length in bytes.
fn first_token(text: &str) -> Option<(Token, usize)> {
    let first = text.chars().next()?;
    let until = |from: usize, ends: &dyn Fn(char) -> bool| text[from..].find(ends).map_or(text.len(), |at| from + at);
    let ends_word = |letter: char| !letter.is_ascii_alphanumeric() && letter != '_';
    let starts_number = |text: &str| text.starts_with(|letter: char| letter.is_ascii_digit());
    Some(match first {
        '/' if text.starts_with("//") => (Token::Comment, until(0, &|letter| letter == '\n')),
        '/' if text.starts_with("/*") => (Token::Comment, text[2..].find("*/").map_or(text.len(), |at| at + 4)),
        '#' => (Token::Directive, until(1, &ends_word)),
        '"' => (Token::Literal, (until(1, &|letter| letter == '"' || letter == '\n') + 1).min(text.len())),
        _ if starts_number(text.strip_prefix('.').unwrap_or(text)) => {
            let end = until(0, &|letter| ends_word(letter) && letter != '.');
            let has_signed_exponent = text[..end].ends_with(['e', 'E']) && text[end..].starts_with(['-', '+']);
            (Token::Literal, if has_signed_exponent { until(end + 1, &ends_word) } else { end })
        }
        _ if !ends_word(first) => {
            let (word, after) = text.split_at(until(0, &ends_word));
            (word_token(word, after), word.len())
        }
        _ => (Token::Plain, first.len_utf8()),
    })
}

fn word_token(word: &str, after: &str) -> Token {
    let unprefixed = word.strip_prefix(['i', 'u', 'b']).unwrap_or(word);
    let sized = unprefixed.strip_prefix("vec").or(word.strip_prefix("mat"));
    let is_sized = sized.is_some_and(|size| size.starts_with(['2', '3', '4']) && size.len() <= 3);
    let is_sampler = unprefixed.strip_prefix("sampler").is_some_and(|kind| kind.starts_with(['1', '2', '3', 'C']));
    match word {
        "true" | "false" => Token::Literal,
        _ if KEYWORDS.split(' ').any(|keyword| keyword == word) => Token::Keyword,
        _ if is_sized || is_sampler || SCALARS.contains(&word) => Token::Type,
        _ if after.starts_with('(') => Token::Call,
        _ => Token::Plain,
    }
}

#[cfg(test)]
mod tests {
    use super::Token::*;
    use super::*;

    #[test]
    fn words_numbers_and_comments_are_told_apart() {
        let text = "#include \"a.glsl\"\nconst ivec2 material = mix(.5, v2.x, 1e-3); /* if\n*/ // é vec3";
        let colored: Vec<_> = tokens(text).filter(|(token, _)| *token != Plain).collect();
        let expected = [
            (Directive, "#include"),
            (Literal, "\"a.glsl\""),
            (Keyword, "const"),
            (Type, "ivec2"),
            (Call, "mix"),
            (Literal, ".5"),
            (Literal, "1e-3"),
            (Comment, "/* if\n*/"),
            (Comment, "// é vec3"),
        ];
        assert_eq!(colored, expected);
    }

    #[test]
    fn any_text_comes_out_whole() {
        let letters: Vec<char> = "/*\"#.1e-+_a( \n\té∞".chars().collect();
        let mut random = fastrand::Rng::with_seed(1);
        for length in (0..2000).map(|case| case % 12) {
            let text: String = (0..length).map(|_| letters[random.usize(..letters.len())]).collect();
            assert_eq!(highlight(&text, &FontId::default(), 8.0).text, text);
        }
    }
}
