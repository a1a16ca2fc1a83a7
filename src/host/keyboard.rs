//! From the keyboard's events to the stage's keys.
//!
//! A bare key goes by its position, so that W, A, S and D lie together on every layout. With Ctrl or Cmd it goes by
//! its letter, as in every other program.

use std::collections::HashMap;

use winit::keyboard::{Key as Symbol, KeyCode, NamedKey};

use crate::framework::Key;

#[derive(Default)]
pub struct Keyboard {
    /// What each key meant when it went down. Ctrl may be let go first.
    down: HashMap<KeyCode, Key>,
}

impl Keyboard {
    /// `symbol` is what the layout makes of the key at `position`.
    pub fn press(&mut self, position: KeyCode, symbol: &Symbol) -> Option<Key> {
        let by_position = Key::from_code(position);
        let key = match symbol {
            // A layout may move Ctrl, or put AltGr in its place.
            Symbol::Named(NamedKey::Control | NamedKey::Super) => Some(Key::Control),
            Symbol::Named(NamedKey::AltGraph) => Some(Key::Alt),
            _ if by_position == Some(Key::Control) => None,
            Symbol::Named(_) => by_position,
            // Windows takes Ctrl with Alt for AltGr.
            _ if self.holds(Key::Control) => shortcut(by_position, symbol).filter(|_| !self.holds(Key::Alt)),
            _ => by_position,
        }?;
        self.down.insert(position, key);
        Some(key)
    }

    pub fn held(&self, position: KeyCode) -> Option<Key> {
        self.down.get(&position).copied()
    }

    pub fn release(&mut self, position: KeyCode) -> Option<Key> {
        self.down.remove(&position)
    }

    fn holds(&self, key: Key) -> bool {
        self.down.values().any(|held| *held == key)
    }
}

/// A layout without Latin letters has its shortcuts where they lie on an English one.
fn shortcut(by_position: Option<Key>, symbol: &Symbol) -> Option<Key> {
    let text = symbol.to_text()?;
    match text.chars().next()? {
        'a'..='z' | 'A'..='Z' => Key::parse(text).ok(),
        // Punctuation, and Latin letters with accents.
        ..='\u{2FF}' | '\u{1E00}'..='\u{2BFF}' => None,
        _ => by_position,
    }
}

#[cfg(test)]
mod tests {
    use KeyCode::{AltLeft, AltRight, CapsLock, ControlLeft, ControlRight, KeyA, KeyQ, KeyW, KeyZ, SuperLeft};
    use NamedKey::{Alt, AltGraph, Control, Super};

    use super::*;

    #[test]
    fn with_ctrl_a_key_is_its_letter_and_otherwise_its_position() {
        let ctrl = &[(ControlLeft, Control)][..];
        for (layout, modifiers, position, letter, expected) in [
            ("French", &[][..], KeyW, "z", Some(Key::W)),
            ("French", ctrl, KeyQ, "a", Some(Key::A)),
            ("French", ctrl, KeyA, "Q", Some(Key::Q)),
            ("French, Cmd", &[(SuperLeft, Super)], KeyW, "z", Some(Key::Z)),
            ("French, Ctrl on Caps Lock", &[(CapsLock, Control)], KeyA, "q", Some(Key::Q)),
            ("Russian", ctrl, KeyQ, "й", Some(Key::Q)),
            ("Dvorak", ctrl, KeyQ, "'", None),
            ("Bépo", ctrl, KeyZ, "à", None),
            ("French, AltGr", &[(AltRight, AltGraph)], KeyA, "q", Some(Key::A)),
            ("French, AltGr on Ctrl", &[(ControlRight, AltGraph)], KeyA, "q", Some(Key::A)),
            ("AltGr on Windows", &[(ControlLeft, Control), (AltLeft, Alt)], KeyQ, "q", None),
        ] {
            let mut keyboard = Keyboard::default();
            for &(position, name) in modifiers {
                let modifier = keyboard.press(position, &Symbol::Named(name));
                assert_eq!(modifier == Some(Key::Control), matches!(name, Control | Super), "{layout}");
            }
            assert_eq!(keyboard.press(position, &Symbol::Character(letter.into())), expected, "{layout}");
            modifiers.iter().for_each(|(position, _)| _ = keyboard.release(*position));
            assert_eq!(keyboard.release(position), expected, "{layout}");
        }
    }
}
