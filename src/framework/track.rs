//! The camera track: keys joined by monotone cubics, in shots that end at cuts.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use toml_edit::ArrayOfTables;

use crate::geometry::camera::Camera;
use crate::geometry::math::DVec3;
use crate::geometry::spline::Spline;
use crate::params::reader::{Reader, number};

const EYE: [&str; 3] = ["eye.x", "eye.y", "eye.z"];
const TARGET: [&str; 3] = ["target.x", "target.y", "target.z"];

type Channels = BTreeMap<String, f64>;
/// A time, whether a shot begins there, and the values.
type Key = (f64, bool, Channels);

#[derive(Clone, Debug)]
pub struct Track {
    /// Each shot's start, and a curve for each channel.
    shots: Vec<(f64, BTreeMap<String, Spline>)>,
}

impl Track {
    /// A key has `time`, `eye`, `target`, and may have `fov`, `roll` and `cut = true`. Any other number is an extra
    /// channel. A value that a key leaves out is the last key's.
    pub fn parse(reader: &Reader, keys: &ArrayOfTables) -> Result<Self> {
        let mut parsed: Vec<Key> = Vec::new();
        let mut values = Channels::from([("fov".to_owned(), 45.0), ("roll".to_owned(), 0.0)]);
        for key in keys {
            let time = reader.field(key, "time", number)?.context("a key of the track has no time")?;
            values.extend(points(&reader.camera(key)?));
            for (name, _) in key.iter().filter(|(name, _)| !["time", "eye", "target", "cut"].contains(name)) {
                values.extend(reader.field(key, name, number)?.map(|value| (name.to_owned(), value)));
            }
            let cut = key.get("cut").and_then(toml_edit::Item::as_bool) == Some(true);
            let last = parsed.last().map_or(f64::MIN, |key| key.0);
            ensure!(time > last || cut && time == last, "the track's key at {time} s is not after the one before it");
            parsed.push((time, cut, values.clone()));
        }
        ensure!(!parsed.is_empty(), "the track has no keys");
        Ok(Self::join(&parsed))
    }

    /// Each key is a time, whether a shot begins there, and a camera. There is at least one, and they are in order.
    pub fn through(keys: &[(f64, bool, Camera)]) -> Self {
        let channels = |camera: &Camera| {
            let angles = [("fov", camera.fov_deg), ("roll", camera.roll_deg)];
            points(camera).chain(angles.map(|(name, degrees)| (name.to_owned(), degrees.into()))).collect()
        };
        Self::join(&Vec::from_iter(keys.iter().map(|(time, cut, camera)| (*time, *cut, channels(camera)))))
    }

    fn join(keys: &[Key]) -> Self {
        let names = || keys.last().into_iter().flat_map(|key| key.2.keys());
        let curves = |shot: &[Key]| {
            let knots = |name: &str| Vec::from_iter(shot.iter().map(|key| [key.0, *key.2.get(name).unwrap_or(&0.0)]));
            names().map(|name| (name.clone(), Spline::monotone(&knots(name)))).collect()
        };
        Self { shots: keys.chunk_by(|_, next| !next.1).map(|shot| (shot[0].0, curves(shot))).collect() }
    }

    pub fn camera(&self, time: f64) -> Camera {
        let point = |names: [&str; 3]| DVec3::from(names.map(|name| self.value(name, time)));
        let (fov_deg, roll_deg) = (self.channel("fov", time), self.channel("roll", time));
        Camera { eye: point(EYE), target: point(TARGET), fov_deg, roll_deg }
    }

    /// Zero before the first key that has the channel.
    pub fn channel(&self, name: &str, time: f64) -> f32 {
        self.value(name, time) as f32
    }

    /// How many cuts lie before `time`.
    pub fn shot(&self, time: f64) -> usize {
        // The margin keeps an f32 time and its f64 twin on the same side of a cut.
        self.shots.partition_point(|shot| shot.0 <= time + 1e-4).saturating_sub(1)
    }

    fn value(&self, name: &str, time: f64) -> f64 {
        self.shots[self.shot(time)].1.get(name).map_or(0.0, |curve| curve.at(time))
    }
}

fn points(camera: &Camera) -> impl Iterator<Item = (String, f64)> {
    let named = EYE.iter().zip(&camera.eye).chain(TARGET.iter().zip(&camera.target));
    named.map(|(name, coordinate)| (name.to_string(), *coordinate))
}
