//! How a file's bytes become text, and how a name still fits when that has cost it a letter.

use std::borrow::Cow;
use std::char::REPLACEMENT_CHARACTER;

/// UTF-8, or what a byte order mark says. A byte that means nothing there, such as Latin-1's é, becomes U+FFFD.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// What all spellings of a name have in common: lower case, with one U+FFFD for each run of letters beyond ASCII.
pub fn loose_key(name: &str) -> String {
    let plain = |letter: char| if letter.is_ascii() { letter.to_ascii_lowercase() } else { REPLACEMENT_CHARACTER };
    let mut letters: Vec<char> = name.chars().map(plain).collect();
    letters.dedup_by(|a, b| a == b && *a == REPLACEMENT_CHARACTER);
    letters.into_iter().collect()
}

/// The place among `names` of the one that `written` means: the same, or else the same in another letter case, or else
/// the only one that differs just where a letter was replaced.
pub fn find_name<'a>(written: &str, names: impl Iterator<Item = &'a str> + Clone) -> Option<usize> {
    let in_another_case = || {
        let lower_case = written.to_lowercase();
        names.clone().position(|name| name.to_lowercase() == lower_case)
    };
    let with_replaced_letters = || {
        let key = loose_key(written);
        let is_damaged = |name: &str| name.contains(REPLACEMENT_CHARACTER);
        let fits = |name: &str| (is_damaged(written) || is_damaged(name)) && loose_key(name) == key;
        let mut places = names.clone().enumerate().filter(|(_, name)| fits(name)).map(|(place, _)| place);
        places.next().filter(|_| places.next().is_none())
    };
    names.clone().position(|name| name == written).or_else(in_another_case).or_else(with_replaced_letters)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_byte_order_mark_is_honored_and_dropped() {
        for bytes in [&b"\xC3\xA9"[..], b"\xEF\xBB\xBF\xC3\xA9", b"\xFF\xFE\xE9\0", b"\xFE\xFF\0\xE9"] {
            assert_eq!(decode(bytes), "é");
        }
    }

    #[test]
    fn only_a_replaced_letter_stands_for_another() {
        let find = |written: &[u8], names: &[&str]| find_name(&decode(written), names.iter().copied());
        assert_eq!(find(b"Gr\xF6\xDFe.png", &["Grosse.png", "GRÖßE.png"]), Some(1));
        assert_eq!(find("Tür".as_bytes(), &["T\u{FFFD}r"]), Some(0));
        assert_eq!(find("Tür".as_bytes(), &["Tör", "TÜR", "Tür"]), Some(2));
        assert_eq!(find("车.png".as_bytes(), &["轮.png"]), None);
        assert_eq!(find(b"T\xFCr", &["Tür", "Tör"]), None);
    }
}
