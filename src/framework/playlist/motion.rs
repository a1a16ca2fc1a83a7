//! What a stop's keys make of the camera and the parameters between them.

use std::collections::BTreeMap;

use super::{MARGIN_S, Stop};
use crate::framework::track::Track;
use crate::geometry::camera::Camera;
use crate::geometry::math::Vec3;
use crate::geometry::spline::Spline;
use crate::params::{Settings, Value};

pub struct Motion {
    track: Option<Track>,
    parameters: BTreeMap<&'static str, Curve>,
    /// When the camera cuts, or a switch or a choice changes.
    jumps_s: Vec<f64>,
    /// The last key's time.
    pub end_s: f64,
}

/// Numbers and colours follow a spline in each component. Anything else holds its value until its next key.
struct Curve {
    knots: Vec<(f64, Value)>,
    components: Vec<Spline>,
}

impl Motion {
    /// A first key after the start is approached from the stop's own camera, and from the values in `start`.
    pub fn new(stop: &Stop, start: &Settings) -> Self {
        let mut cameras = Vec::from_iter(stop.keys.iter().filter_map(|key| Some((key.time_s, key.cut, key.camera?))));
        if let Some(own) = stop.view.camera.filter(|_| cameras.first().is_some_and(|first| first.0 > 0.0)) {
            cameras.insert(0, (0.0, false, own));
        }
        let mut knots: BTreeMap<&'static str, Vec<(f64, Value)>> = BTreeMap::new();
        for key in &stop.keys {
            for (name, value) in &key.set {
                let own = knots.entry(name).or_insert_with(|| vec![(0.0, start.get(name).unwrap_or(value).clone())]);
                own.pop_if(|last| last.0 == key.time_s);
                own.push((key.time_s, value.clone()));
            }
        }
        let jumps = stop.keys.iter().filter(|key| key.cut || key.set.values().any(|to| components(to).is_empty()));
        Self {
            track: (!cameras.is_empty()).then(|| Track::through(&cameras)),
            parameters: knots.into_iter().map(|(name, knots)| (name, Curve::new(knots))).collect(),
            jumps_s: jumps.map(|key| key.time_s).collect(),
            end_s: stop.keys.last().map_or(0.0, |key| key.time_s),
        }
    }

    /// Drops the keys of these parameters.
    pub fn leave_alone(&mut self, settings: &Settings) {
        self.parameters.retain(|name, _| !settings.contains_key(name));
    }

    pub fn camera(&self, time_s: f64) -> Option<Camera> {
        self.track.as_ref().map(|track| track.camera(time_s))
    }

    /// Only the parameters that have keys.
    pub fn settings(&self, time_s: f64) -> Settings {
        self.parameters.iter().map(|(name, curve)| (*name, curve.at(time_s))).collect()
    }

    /// How often the picture has jumped until `time_s`.
    pub fn jumps(&self, time_s: f64) -> usize {
        self.jumps_s.partition_point(|jump_s| *jump_s <= time_s + MARGIN_S)
    }
}

impl Curve {
    fn new(knots: Vec<(f64, Value)>) -> Self {
        let spline = |index: usize| {
            Spline::monotone(&Vec::from_iter(knots.iter().map(|(time_s, value)| [*time_s, components(value)[index]])))
        };
        // A number that is `auto` at some key cannot glide.
        let count = knots.iter().map(|(_, value)| components(value).len()).min().unwrap_or(0);
        Self { components: (0..count).map(spline).collect(), knots }
    }

    fn at(&self, time_s: f64) -> Value {
        let component = |index: usize| self.components[index].at(time_s);
        match &self.knots[self.knots.partition_point(|knot| knot.0 <= time_s + MARGIN_S).saturating_sub(1)].1 {
            Value::Float(_) if !self.components.is_empty() => Value::Float(component(0) as f32),
            Value::Int(_) => Value::Int(component(0).round() as u32),
            Value::Color(_) => Value::Color(Vec3::from_fn(|index, _| component(index) as f32)),
            held => held.clone(),
        }
    }
}

fn components(value: &Value) -> Vec<f64> {
    match value {
        Value::Float(number) => vec![f64::from(*number)],
        Value::Int(number) => vec![f64::from(*number)],
        Value::Color(color) => color.iter().copied().map(f64::from).collect(),
        _ => Vec::new(),
    }
}
