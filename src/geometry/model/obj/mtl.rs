//! OBJ's material libraries. Nothing in one is an error: a model is still worth seeing without its colours.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use super::bump;
use crate::geometry::math::{Vec2, Vec3, vec2, vec3};
use crate::geometry::model::images::Images;
use crate::geometry::model::material::{Map, Material, Opacity};
use crate::geometry::model::sources::Sources;
use crate::geometry::model::statements::{first_word, number, statements, words};
use crate::geometry::model::text::excerpt;
use crate::geometry::model::texture::{Image, Sampler, Texture, Wrap};
use crate::platform::text::{decode, loose_key};

/// One slot for each of the `used` material names.
pub fn material_slots(used: &[String], libraries: &[String], model: &Path, sources: &mut Sources) -> Vec<Material> {
    let mut library = Library { wanted: used.iter().map(|name| loose_key(name)).collect(), ..Library::default() };
    let paths = find_libraries(libraries, model, sources);
    let mut any_read = false;
    for path in paths {
        match sources.read(&path) {
            Ok(bytes) => {
                library.read(&decode(&bytes), path.into());
                any_read = true;
            }
            Err(error) => sources.warn(format!("a material library (MTL) is left out: {error:#}")),
        }
    }
    let mut textures = Textures::default();
    let material_slot = |name: &String| match library.get(name) {
        Some(definition) => definition.material(name, &mut textures, sources),
        None => {
            // A missing library has had its own warning.
            if !name.is_empty() && (any_read || libraries.is_empty()) {
                sources.warn(format!("the material `{}` is not defined in any MTL file", excerpt(name)));
            }
            Material::plain(name)
        }
    };
    used.iter().map(material_slot).collect()
}

fn find_libraries(libraries: &[String], model: &Path, sources: &mut Sources) -> Vec<PathBuf> {
    let mut paths = Vec::new();
    let mut asked = HashSet::new();
    for line in libraries.iter().filter(|line| asked.insert(line.as_str())) {
        // A line holds one name with spaces, or several names.
        match sources.find(line, None) {
            Ok(path) => paths.push(path),
            Err(_) if words(line).all(|word| word.to_lowercase().ends_with(".mtl")) => {
                paths.extend(words(line).filter_map(|word| find_or_warn(word, sources)));
            }
            Err(_) => paths.extend(find_or_warn(line.split(" #").next().unwrap_or(line), sources)),
        }
    }
    if paths.is_empty() && !libraries.is_empty() {
        // Both files were renamed, but not the line that links them.
        let twin = decode(model.with_extension("mtl").file_name().unwrap_or_default().as_encoded_bytes()).into_owned();
        if let Ok(path) = sources.find(&twin, None) {
            sources.warn(format!("`{}` is used in its place", excerpt(&twin)));
            paths.push(path);
        }
    }
    let mut seen = HashSet::new();
    paths.retain(|path| seen.insert(path.clone()));
    paths
}

fn find_or_warn(written: &str, sources: &mut Sources) -> Option<PathBuf> {
    let found = sources.find(written, None);
    found.map_err(|error| sources.warn(format!("a material library (MTL) is left out: {error:#}"))).ok()
}

#[derive(Default)]
struct Library {
    /// By their loose keys. Other definitions are passed over.
    wanted: HashSet<String>,
    definitions: HashMap<String, Definition>,
    names_by_loose_key: HashMap<String, String>,
}

impl Library {
    fn read(&mut self, text: &str, file: Rc<Path>) {
        let mut current = None;
        for statement in statements(text) {
            let (keyword, rest) = statement.split();
            if keyword.eq_ignore_ascii_case("newmtl") {
                current = self.wanted.contains(&loose_key(rest)).then(|| {
                    self.names_by_loose_key.insert(loose_key(rest), rest.to_owned());
                    let fresh = Definition { file: Some(file.clone()), ..Definition::default() };
                    self.definitions.entry(rest.to_owned()).insert_entry(fresh).into_mut()
                });
            } else if let Some(definition) = &mut current {
                definition.set(&keyword.to_ascii_lowercase(), rest);
            }
        }
    }

    fn get(&self, name: &str) -> Option<&Definition> {
        self.definitions.get(name).or_else(|| self.definitions.get(self.names_by_loose_key.get(&loose_key(name))?))
    }
}

/// What one `newmtl` block says.
#[derive(Default)]
struct Definition {
    file: Option<Rc<Path>>,
    diffuse: Option<Vec3>,
    emission: Option<Vec3>,
    dissolve: Option<f32>,
    transparency: Option<f32>,
    shininess: Option<f32>,
    roughness: Option<f32>,
    metallic: Option<f32>,
    maps: BTreeMap<Map, MapLine>,
    has_alpha_map: bool,
}

impl Definition {
    fn set(&mut self, keyword: &str, rest: &str) {
        let mut numbers = words(rest).filter_map(number);
        let first = numbers.next();
        // One number is a grey.
        let color = first.map(|r| vec3(r, numbers.next().unwrap_or(r), numbers.next().unwrap_or(r)));
        match keyword {
            "kd" => self.diffuse = color,
            "ke" => self.emission = color,
            "d" => self.dissolve = first,
            // Exporters disagree on whether `Tr 1` is clear or solid, and nobody models what cannot be seen.
            "tr" => self.transparency = first.filter(|&clear| clear < 1.0),
            "ns" => self.shininess = first,
            "pr" => self.roughness = first,
            "pm" => self.metallic = first,
            "map_kd" => self.set_map(Map::Color, rest),
            "map_ke" => self.set_map(Map::Emission, rest),
            "map_pr" => self.set_map(Map::Roughness, rest),
            "map_pm" => self.set_map(Map::Metallic, rest),
            "norm" | "map_kn" => self.set_map(Map::Normal, rest),
            "bump" | "map_bump" if !self.maps.contains_key(&Map::Normal) => self.set_map(Map::Normal, rest),
            "map_d" => self.has_alpha_map = true,
            _ => {}
        }
    }

    fn set_map(&mut self, map: Map, rest: &str) {
        self.maps.extend(MapLine::parse(rest).map(|line| (map, line)));
    }

    fn material(&self, name: &str, textures: &mut Textures, sources: &mut Sources) -> Material {
        let mut material = Material::plain(name);
        for (&map, line) in &self.maps {
            let texture = textures.read(map, line, self.file.as_deref(), sources);
            material.maps.extend(texture.map(|texture| (map, texture)));
        }
        let has = |map: Map| material.maps.contains_key(&map);
        // Beside a map, some exporters write black for "take it from the map".
        let beside_map = |color: Option<Vec3>| color.filter(|&it| it != Vec3::zeros()).unwrap_or(Vec3::repeat(1.0));

        material.base_color = if self.maps.contains_key(&Map::Color) {
            beside_map(self.diffuse)
        } else {
            self.diffuse.unwrap_or(material.base_color)
        };
        if has(Map::Emission) {
            material.emission = beside_map(self.emission);
        } else if !self.maps.contains_key(&Map::Emission) {
            material.emission = self.emission.unwrap_or_default();
        }
        material.alpha = self.dissolve.or(self.transparency.map(|clear| 1.0 - clear)).unwrap_or(1.0);
        if material.alpha < 1.0 {
            material.opacity = Opacity::Blended;
        } else if self.has_alpha_map {
            material.opacity = Opacity::Cutout(0.5);
        }
        // A Blinn-Phong exponent n gives the lobe of a slope width a with n = 2 / a² - 2, and a is roughness squared.
        let from_shininess = self.shininess.map(|exponent| (2.0 / (exponent.max(0.0) + 2.0)).powf(0.25));
        let roughness = self.roughness.or(from_shininess).unwrap_or(material.roughness);
        material.roughness = if has(Map::Roughness) { 1.0 } else { roughness };
        material.metallic = if has(Map::Metallic) { 1.0 } else { self.metallic.unwrap_or(0.0) };
        material.normal_scale = self.maps.get(&Map::Normal).map_or(1.0, |line| line.bump_scale);
        material
    }
}

#[derive(Default)]
struct Textures {
    images: Images,
    /// By the address of the bump map's image, which `images` keeps alive.
    normal_maps: HashMap<*const Image, Arc<Image>>,
}

impl Textures {
    fn read(&mut self, map: Map, line: &MapLine, library: Option<&Path>, sources: &mut Sources) -> Option<Texture> {
        let mut image = self.images.named(&line.file, library, sources)?;
        if map == Map::Normal {
            image = self.normal_maps.entry(Arc::as_ptr(&image)).or_insert_with(|| bump::normal_map(&image)).clone();
        }
        let sampler = Sampler { wrap: [line.wrap; 2], ..Sampler::default() };
        Some(Texture { sampler, ..Texture::bottom_up(image, line.scale, line.offset) })
    }
}

/// A `map_` line: options, before or after a file name that may hold spaces.
struct MapLine {
    file: String,
    offset: Vec2,
    scale: Vec2,
    wrap: Wrap,
    bump_scale: f32,
}

impl MapLine {
    const OPTIONS_WITH_A_WORD: [&str; 7] = ["-blendu", "-blendv", "-cc", "-clamp", "-imfchan", "-type", "-colorspace"];
    const OPTIONS_WITH_NUMBERS: [&str; 7] = ["-o", "-s", "-t", "-mm", "-bm", "-boost", "-texres"];

    fn parse(line: &str) -> Option<Self> {
        let mut map = Self {
            file: String::new(),
            offset: Vec2::zeros(),
            scale: Vec2::repeat(1.0),
            wrap: Wrap::Repeat,
            bump_scale: 1.0,
        };
        let is_option = |word| Self::OPTIONS_WITH_A_WORD.contains(&word) || Self::OPTIONS_WITH_NUMBERS.contains(&word);
        let mut rest = line;
        while !rest.is_empty() {
            let (word, after) = first_word(rest);
            if word == "#" && !map.file.is_empty() {
                break;
            }
            if is_option(word) {
                rest = map.apply(word, after);
            } else {
                map.file.push_str(&rest[..rest.len() - after.len()]);
                rest = after;
            }
        }
        map.file = map.file.trim().to_owned();
        (!map.file.is_empty()).then_some(map)
    }

    /// Takes an option's arguments from the start of `rest`, and returns what follows them.
    fn apply<'a>(&mut self, option: &str, mut rest: &'a str) -> &'a str {
        if Self::OPTIONS_WITH_A_WORD.contains(&option) {
            let (word, after) = first_word(rest);
            if option == "-clamp" && word.eq_ignore_ascii_case("on") {
                self.wrap = Wrap::ClampToEdge;
            }
            return after;
        }
        let [u, v, _] = [(); 3].map(|()| {
            let (word, after) = first_word(rest);
            number(word).inspect(|_| rest = after)
        });
        match option {
            "-o" => self.offset = vec2(u.unwrap_or(0.0), v.unwrap_or(0.0)),
            "-bm" => self.bump_scale = u.unwrap_or(1.0),
            "-s" => self.scale = vec2(u.unwrap_or(1.0), v.unwrap_or(1.0)),
            _ => {}
        }
        rest
    }
}
