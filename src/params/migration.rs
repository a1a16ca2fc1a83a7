//! Files of older formats keep their picture: where the program now guesses, they are given what it did then.

use super::{Schema, Settings, Value};

/// Each parameter that names a file, with the values that were in force for such a file before they became `auto`.
const FORMER_DEFAULTS: [(&str, &[(&str, &str)]); 2] = [
    ("car.model", &[("car.up_axis", "y"), ("car.front", "long-side")]),
    (
        "terrain.heightmap",
        &[
            ("terrain.heightmap_encoding", "plain"),
            ("terrain.heightmap_fill", "false"),
            ("terrain.heightmap_width", "8000"),
            ("terrain.heightmap_low", "0"),
            ("terrain.heightmap_high", "1200"),
        ],
    ),
];

fn former_defaults((key, value): (&str, &Value)) -> &'static [(&'static str, &'static str)] {
    let found = FORMER_DEFAULTS.iter().find(|(file_key, _)| *file_key == key && value.is_file());
    found.map_or(&[], |(_, defaults)| defaults)
}

/// Whether `values` name a file that an older format would show in another way.
pub fn needs_guesses<'a>(mut values: impl Iterator<Item = (&'static str, &'a Value)>) -> bool {
    values.any(|setting| !former_defaults(setting).is_empty())
}

/// What an older file that holds `values` meant, and `set` leaves out.
pub fn left_out<'a>(
    values: impl Iterator<Item = (&'static str, &'a Value)>,
    set: &Settings,
    schema: &Schema,
) -> Settings {
    let missing = values.flat_map(former_defaults).filter(|(key, _)| !set.contains_key(key));
    missing.filter_map(|(key, text)| schema.parse(key, text).ok()).collect()
}
