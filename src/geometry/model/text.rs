//! A file's text in a message.

/// A file's own words, made short and harmless enough for a message or a label.
pub fn excerpt(text: &str) -> String {
    const LONGEST: usize = 120;
    let mut letters = text.chars().map(|letter| if letter.is_control() { ' ' } else { letter });
    let start: String = letters.by_ref().take(LONGEST).collect();
    if letters.next().is_some() { start + "..." } else { start }
}
