//! The playlists that come with the program: the tour, each scene's build-up, and the lectures in `scenes/lectures`.

use std::path::Path;

use anyhow::{Context, Result};

use super::{FORMAT, Playlist, Stop};
use crate::framework::SceneDef;
use crate::params::preset::Preset;
use crate::params::toml_file::{self, Parsed};
use crate::params::unknown;
use crate::platform::resources;

pub const TOUR: &str = "tour";
const FILM: &str = "scenes/tour.toml";
const LECTURES: &str = "scenes/lectures/";

impl Playlist {
    /// A built-in playlist, or a file.
    pub fn find(name: &str, defs: &[&'static SceneDef]) -> Result<Self> {
        if let Some(path) = toml_file::as_path(name) {
            return Self::load(path, defs);
        }
        let names = Self::built_in_names(defs);
        let known = names.iter().find(|known| known.eq_ignore_ascii_case(name));
        let name = known.ok_or_else(|| unknown("playlist", name, names.iter().map(String::as_str)))?;
        if let Some(def) = defs.iter().find(|def| def.name == name) {
            return Ok(Self::build_up(def));
        }
        let path = if name == TOUR { FILM.to_owned() } else { format!("{LECTURES}{name}.toml") };
        Self::read(&Parsed::new(&resources::text(&path)?, FORMAT)?, Path::new(""), defs).context(path)
    }

    pub fn built_in_names(defs: &[&'static SceneDef]) -> Vec<String> {
        let build_ups = defs.iter().filter(|def| !def.script.steps.is_empty()).map(|def| def.name.to_owned());
        [TOUR.to_owned()].into_iter().chain(Self::lecture_names()).chain(build_ups).collect()
    }

    pub fn lecture_names() -> Vec<String> {
        let name = |path: &String| Some(path.strip_prefix(LECTURES)?.strip_suffix(".toml")?.to_owned());
        resources::list("scenes").iter().filter_map(name).collect()
    }

    /// From bare geometry to the final picture.
    pub fn build_up(def: &SceneDef) -> Self {
        let stop = |(name, view): &(String, Preset)| Stop {
            title: name.replace('-', " "),
            ..Stop::new(def.name, view.clone())
        };
        Self { title: def.script.title.clone(), stops: def.script.steps.iter().map(stop).collect() }
    }
}
