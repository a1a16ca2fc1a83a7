//! What the name of a material, a node or a group says about it.

/// Keeps the work small where many nodes share a long name.
const LETTERS_READ: usize = 120;

// These start a word.
const GLASS: [&str; 12] = [
    "glas",
    "window",
    "windshield",
    "windscreen",
    "lens",
    "verre",
    "vitre",
    "vidr",
    "vetr",
    "cristal",
    "scheibe",
    "stekl",
];
const WHEEL: [&str; 10] = ["wheel", "tire", "tyre", "reifen", "pneu", "roue", "rueda", "ruota", "llanta", "koles"];
const TRIM: [&str; 7] = ["rim", "chrome", "interior", "under", "calip", "seat", "rubber"];
const LAMP: [&str; 9] = ["emis", "glow", "bulb", "indicator", "blinker", "signal", "faro", "phare", "scheinwerfer"];

// These are whole words.
const FRONT: [&str; 14] = [
    "front", "fl", "fr", "lf", "rf", "nose", "hood", "bonnet", "grill", "grille", "vorne", "avant", "frente", "frontal",
];
const REAR: [&str; 13] =
    ["rear", "back", "rl", "rr", "lr", "tail", "tailgate", "trunk", "exhaust", "spoiler", "hinten", "heck", "arriere"];
/// A rear-view mirror is in front, and SketchUp has a `FrontColor` and a `BackColor` on any face.
const NO_PLACE: [&str; 6] = ["view", "mirror", "color", "colour", "steering", "spare"];
const ON_FLOOR: [&str; 6] = ["foot", "feet", "shoe", "shoes", "floor", "ground"];
/// Beside one of these, `light` is no lamp.
const HUES: [&str; 10] = ["blue", "green", "grey", "gray", "brown", "beige", "pink", "purple", "silver", "paint"];

// These may be anywhere in a word.
const BODY: [&str; 5] = ["body", "kaross", "carross", "carroz", "carroc"];
const PARTS_OF_A_BRAKE: [&str; 5] = ["disc", "disk", "calip", "rotor", "pad"];

/// Where in its model a thing is.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Whereabouts {
    pub end: Option<End>,
    pub is_on_floor: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum End {
    Front,
    Rear,
}

impl Whereabouts {
    pub const NONE: Self = Self { end: None, is_on_floor: false };

    /// With what `other` knows, where this does not.
    pub fn or(self, other: Self) -> Self {
        Self { end: self.end.or(other.end), is_on_floor: self.is_on_floor || other.is_on_floor }
    }
}

/// In lower case, with a space before each word: `TailLight.001` is ` tail light`.
pub struct Name(String);

impl Name {
    pub fn new(written: &str) -> Self {
        let mut words = String::new();
        let mut previous = ' ';
        for letter in written.chars().take(LETTERS_READ) {
            if letter.is_alphabetic() {
                if !previous.is_alphabetic() || (previous.is_lowercase() && letter.is_uppercase()) {
                    words.push(' ');
                }
                words.extend(letter.to_lowercase());
            }
            previous = letter;
        }
        Self(words)
    }

    pub fn whereabouts(&self) -> Whereabouts {
        if self.has_word(&NO_PLACE) {
            return Whereabouts::NONE;
        }
        let is_front = self.has_word(&FRONT) || (self.says_lamp() && self.has_start(&["head", "front"]));
        let is_rear = self.has_word(&REAR) || self.says_brake_light(false);
        let end = (is_front != is_rear).then_some(if is_front { End::Front } else { End::Rear });
        Whereabouts { end, is_on_floor: self.has_start(&WHEEL) || self.has_word(&ON_FLOOR) }
    }

    pub fn says_paint(&self) -> bool {
        self.contains(&["paint"])
    }

    pub fn says_body(&self) -> bool {
        self.contains(&BODY)
    }

    pub fn rules_out_paint(&self) -> bool {
        let is_hue = self.has_start(&["light"]) && !self.has_word(&["lights"]) && self.contains(&HUES);
        let is_lamp = self.has_start(&LAMP) || self.contains(&["lamp"]) || (self.contains(&["light"]) && !is_hue);
        is_lamp || self.contains(&["glass"]) || [&GLASS[..], &WHEEL, &TRIM].iter().any(|starts| self.has_start(starts))
    }

    pub fn says_brake_light(&self, looks_red: bool) -> bool {
        let at_the_back = self.has_start(&["brake", "tail", "stop", "rear", "back"]);
        let says_so =
            (self.says_lamp() && (at_the_back || looks_red)) || (looks_red && self.has_start(&["brake", "tail"]));
        says_so && !self.contains(&PARTS_OF_A_BRAKE)
    }

    fn says_lamp(&self) -> bool {
        self.contains(&["light", "lamp"]) && !self.has_start(&["paint", "body"])
    }

    fn has_word(&self, words: &[&str]) -> bool {
        self.0.split(' ').any(|word| words.contains(&word))
    }

    /// At the start of a word, so that a detail is no tail.
    fn has_start(&self, starts: &[&str]) -> bool {
        self.0.split(' ').any(|word| starts.iter().any(|start| word.starts_with(start)))
    }

    fn contains(&self, pieces: &[&str]) -> bool {
        pieces.iter().any(|piece| self.0.contains(piece))
    }
}
