//! Guesses which materials of a car are its paint and its brake lights.

use super::Part;
use super::material::Map;
use crate::geometry::math::area_vector;
use crate::geometry::math::{Vec3, Vec4};

/// Tyres and trim are darker than this, in their brightest channel.
const DARKEST_PAINT: f32 = 0.06;
/// With fewer materials than body, tyres and glass, paint would hide most of the colours that the author chose.
const FEWEST_MATERIALS_OF_A_CAR: usize = 3;
const LARGEST_LAMP_SHARE: f64 = 0.05;

const NEVER_PAINT: [&str; 12] =
    ["glass", "window", "tire", "tyre", "wheel", "rim", "chrome", "interior", "under", "calip", "seat", "rubber"];
const PARTS_OF_A_BRAKE: [&str; 5] = ["disc", "disk", "calip", "rotor", "pad"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Paint,
    BrakeLight,
    Other,
}

/// Names decide where there are telling ones; otherwise colour and area do.
pub fn guess(parts: &mut [Part]) {
    let areas: Vec<f64> = parts.iter().map(|part| part.mesh.corners().map(|t| area_vector(t).norm()).sum()).collect();
    let largest_lamp = LARGEST_LAMP_SHARE * areas.iter().sum::<f64>();
    let names: Vec<Name> = parts.iter().map(|part| Name::new(&part.material.name)).collect();

    let _ = assign(parts, Role::BrakeLight, |index, part| names[index].says_brake_light(part))
        || assign(parts, Role::BrakeLight, |index, part| areas[index] < largest_lamp && is_red(part.material.emission));

    let may_be_paint = |index: usize, part: &Part| {
        part.role == Role::Other && !part.material.is_see_through() && !names[index].has(&NEVER_PAINT)
    };
    // A texture or vertex colours often cover the wheels and windows too.
    let is_plain = |index: usize, part: &Part| may_be_paint(index, part) && has_one_color(part);
    let named =
        assign(parts, Role::Paint, |index, part| may_be_paint(index, part) && names[index].contains(&["paint"]))
            || assign(parts, Role::Paint, |index, part| {
                is_plain(index, part) && names[index].contains(&["body", "kaross", "carross", "carroz", "carroc"])
            });
    let is_uncolored = parts.iter().all(|part| has_one_color(part) && part.material.base_color == Vec3::repeat(1.0));
    if !named && (is_uncolored || parts.len() >= FEWEST_MATERIALS_OF_A_CAR) {
        let largest = (0..parts.len())
            .filter(|&index| parts[index].material.base_color.max() > DARKEST_PAINT && is_plain(index, &parts[index]))
            .max_by(|&a, &b| areas[a].total_cmp(&areas[b]));
        assign(parts, Role::Paint, |index, _| Some(index) == largest);
    }
}

/// Whether any part got the role.
fn assign(parts: &mut [Part], role: Role, fits: impl Fn(usize, &Part) -> bool) -> bool {
    for (index, part) in parts.iter_mut().enumerate() {
        if fits(index, part) {
            part.role = role;
        }
    }
    parts.iter().any(|part| part.role == role)
}

fn is_red(color: Vec3) -> bool {
    color.x > 0.1 && color.y.max(color.z) < 0.2 * color.x
}

fn has_one_color(part: &Part) -> bool {
    !part.material.maps.contains_key(&Map::Color)
        && part.mesh.vertices.iter().all(|vertex| vertex.color == Vec4::repeat(1.0))
}

/// In lower case, with a space before each word: `TailLight.001` is ` tail light`.
struct Name(String);

impl Name {
    fn new(written: &str) -> Self {
        let mut words = String::new();
        let mut previous = ' ';
        for letter in written.chars() {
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

    /// At the start of a word, so that a detail is no tail.
    fn has(&self, starts: &[&str]) -> bool {
        self.0.split(' ').any(|word| starts.iter().any(|start| word.starts_with(start)))
    }

    fn contains(&self, pieces: &[&str]) -> bool {
        pieces.iter().any(|piece| self.0.contains(piece))
    }

    fn says_brake_light(&self, part: &Part) -> bool {
        let is_lamp = self.contains(&["light", "lamp"]) && !self.has(&["paint", "body"]);
        let looks_red = is_red(part.material.base_color) || is_red(part.material.emission);
        let at_the_back = self.has(&["brake", "tail", "stop", "rear", "back"]);
        let says_so = (is_lamp && (at_the_back || looks_red)) || (looks_red && self.has(&["brake", "tail"]));
        says_so && !self.contains(&PARTS_OF_A_BRAKE)
    }
}
