//! Windows, lamps, shut lines and intakes: outlines turned into signed distance textures (Green 2007).

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use super::chart::{Chart, END, Extent, SIDE, TOP};
use crate::geometry::math::{Vec2, Vec3, Vec4, mix, saturate, vec2};
use crate::gl::shared_constants;

shared_constants! {
    "car/constants.glsl" =>
    SIDE_WINDOW_MIN_Z: f32, TOP_WINDOW_MIN_Y: f32, SIDE_PANEL_MIN_Z: f32, TOP_PANEL_MIN_Y: f32, LAMP_MIN_X: f32,
    INTAKE_MIN_X: f32, LETTERING_SIZE_M: Vec2,
}

/// Distances outside a shape stop here, which spares most texels the search for the nearest edge.
const REACH_M: f32 = 0.15;
const STEPS_PER_CURVE: usize = 8;
const LETTERING: Extent = Extent { min: vec2(0.0, 0.0), max: LETTERING_SIZE_M };

/// One mask, as `assets/car/body.toml` gives it.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Drawing {
    shapes: Vec<Outline>,
    holes: Vec<Outline>,
    strokes: Vec<Outline>,
    grow: f32,
}

/// A line of a drawing, as points. A closed one runs counter-clockwise, and ends with its first point again.
pub struct Contour {
    pub points: Vec<Vec2>,
    pub is_closed: bool,
}

impl Contour {
    /// The points before and after one. An open end is its own neighbour.
    pub fn neighbours(&self, index: usize) -> [usize; 2] {
        let last = self.points.len() - 1;
        let ends = if self.is_closed { [last - 1, 1] } else { [0, last] };
        [index.checked_sub(1).unwrap_or(ends[0]), if index < last { index + 1 } else { ends[1] }]
    }

    /// Keeps the stretch on which a coordinate is not negative: the right half of the car.
    fn halved(mut self, axis: usize) -> Self {
        let Some(first_cut) = self.points.iter().position(|point| point[axis] < 0.0) else { return self };
        if self.is_closed {
            self.points.pop();
            self.points.rotate_left(first_cut);
            self.points.push(self.points[0]);
        }
        let is_kept = |index: usize| self.points.get(index).is_some_and(|point| point[axis] > 0.0);
        let kept = (0..self.points.len()).filter(|&i| is_kept(i.wrapping_sub(1)) || is_kept(i) || is_kept(i + 1));
        let mut points: Vec<Vec2> = kept.map(|index| self.points[index]).collect();
        points.iter_mut().for_each(|point| point[axis] = point[axis].max(0.0));
        Self { points, is_closed: false }
    }
}

impl Drawing {
    /// Its shapes and strokes as they are drawn, without `grow`. The two lengths are the longest and the shortest step.
    pub fn contours(&self, steps_m: [f32; 2], mirror_axis: Option<usize>) -> Vec<Contour> {
        let lines = self.shapes.iter().map(|line| (line, true)).chain(self.strokes.iter().map(|line| (line, false)));
        let contours = lines.map(|(line, is_closed)| line.contour(steps_m, is_closed));
        contours.map(|contour| if let Some(axis) = mirror_axis { contour.halved(axis) } else { contour }).collect()
    }

    /// Negative inside.
    pub fn distance(&self, p: Vec2) -> f32 {
        let nearest = |outlines: &[Outline], closed: bool| {
            outlines.iter().map(|outline| outline.distance(p, closed)).fold(REACH_M, f32::min)
        };
        let filled = nearest(&self.shapes, true).max(-nearest(&self.holes, true));
        filled.min(nearest(&self.strokes, false)) - self.grow
    }
}

#[derive(Deserialize)]
#[serde(try_from = "String")]
struct Outline {
    points: Vec<Vec2>,
    min: Vec2,
    max: Vec2,
}

impl TryFrom<String> for Outline {
    type Error = anyhow::Error;

    fn try_from(text: String) -> Result<Self> {
        let parse = |word: &str| -> Result<(Vec2, bool)> {
            let (a, b) = word.trim_end_matches('~').split_once(',').with_context(|| format!("no comma in {word}"))?;
            Ok((vec2(a.parse()?, b.parse()?), word.ends_with('~')))
        };
        let knots = text.split_whitespace().map(parse).collect::<Result<Vec<_>>>()?;
        ensure!(knots.len() >= 2, "an outline needs two points or more");
        let mut points = Vec::new();
        for (i, &(point, is_control)) in knots.iter().enumerate() {
            if !is_control {
                points.push(point);
                continue;
            }
            let anchor = |(other, is_control): (Vec2, bool)| if is_control { mix(point, other, 0.5) } else { other };
            let from = anchor(knots[(i + knots.len() - 1) % knots.len()]);
            let to = anchor(knots[(i + 1) % knots.len()]);
            let steps = (0..=STEPS_PER_CURVE).map(|step| step as f32 / STEPS_PER_CURVE as f32);
            points.extend(steps.map(|t| mix(mix(from, point, t), mix(point, to, t), t)));
        }
        points.dedup();
        let min = points.iter().fold(points[0], |min, p| min.inf(p));
        let max = points.iter().fold(points[0], |max, p| max.sup(p));
        Ok(Self { points, min, max })
    }
}

impl Outline {
    fn contour(&self, [longest_m, shortest_m]: [f32; 2], is_closed: bool) -> Contour {
        let mut corners = self.points.clone();
        corners.dedup_by(|next, kept| (*next - *kept).norm() < shortest_m);
        if is_closed {
            corners.pop_if(|last| (*last - self.points[0]).norm() < shortest_m);
            corners.push(corners[0]);
            if corners.windows(2).map(|edge| edge[0].perp(&edge[1])).sum::<f32>() < 0.0 {
                corners.reverse();
            }
        }
        let divided = corners.windows(2).flat_map(|edge| {
            let steps = ((edge[1] - edge[0]).norm() / longest_m).ceil() as usize;
            (1..=steps).map(move |step| mix(edge[0], edge[1], step as f32 / steps as f32))
        });
        Contour { points: [corners[0]].into_iter().chain(divided).collect(), is_closed }
    }

    /// To the nearest edge; negative where a ray to the right crosses a closed outline an odd number of times.
    fn distance(&self, p: Vec2, closed: bool) -> f32 {
        if (p.sup(&self.min).inf(&self.max) - p).norm_squared() >= REACH_M * REACH_M {
            return REACH_M;
        }
        let mut nearest_squared = f32::MAX;
        let mut inside = false;
        let mut a = self.points[if closed { self.points.len() - 1 } else { 0 }];
        for &b in &self.points {
            let edge = b - a;
            let from_a = p - a;
            let along = saturate(from_a.dot(&edge) / (edge.norm_squared() + 1e-12));
            nearest_squared = nearest_squared.min((from_a - edge * along).norm_squared());
            inside ^= (a.y > p.y) != (b.y > p.y) && from_a.x < edge.x * from_a.y / edge.y;
            a = b;
        }
        if closed && inside { -nearest_squared.sqrt() } else { nearest_squared.sqrt() }
    }
}

/// The channels are listed in `assets/car/body.toml`.
pub struct Masks {
    pub side: Chart<Vec4>,
    pub top: Chart<Vec4>,
    pub front: Chart<Vec4>,
    pub rear: Chart<Vec4>,
    pub lettering: Chart<f32>,
}

impl Masks {
    pub(super) fn new(body: &super::BodyFile) -> Self {
        let view = |extent: Extent, drawings: &[Drawing; 4]| {
            Chart::new(extent, |a, b| Vec4::from_fn(|channel, _| drawings[channel].distance(vec2(a, b))))
        };
        Self {
            side: view(SIDE, &body.side),
            top: view(TOP, &body.top),
            front: view(END, &body.front),
            rear: view(END, &body.rear),
            lettering: Chart::new(LETTERING, |a, b| body.lettering.distance(vec2(a, b))),
        }
    }

    /// Negative on glass. Like the two below, it gates the projections as `shaders/car/masks.glsl` does.
    pub fn window(&self, p: Vec3) -> f32 {
        gated(self.side.at(p.x, p.y).x, p.z - SIDE_WINDOW_MIN_Z)
            .min(gated(self.top.at(p.x, p.z).x, p.y - TOP_WINDOW_MIN_Y))
    }

    /// Negative on a lamp's cover.
    pub fn lamp(&self, p: Vec3) -> f32 {
        gated(self.end(p).x, p.x.abs() - LAMP_MIN_X)
    }

    /// Negative where a lamp or an intake is cut from the body.
    pub fn opening(&self, p: Vec3) -> f32 {
        gated(self.end(p).y, p.x.abs() - INTAKE_MIN_X).min(self.lamp(p))
    }

    /// How far the nearest feature of the side and top views is.
    pub fn to_panel_feature(&self, p: Vec3) -> f32 {
        let nearest = |mask: Vec4| mask.y.abs().min(mask.z).min(mask.w);
        let side = gated(nearest(self.side.at(p.x, p.y)), p.z - SIDE_PANEL_MIN_Z);
        side.min(gated(nearest(self.top.at(p.x, p.z)), p.y - TOP_PANEL_MIN_Y)).min(self.window(p))
    }

    /// How far the nearest feature of the front or rear view is.
    pub fn to_end_feature(&self, p: Vec3) -> f32 {
        gated(self.end(p).min(), p.x.abs() - LAMP_MIN_X)
    }

    fn end(&self, p: Vec3) -> Vec4 {
        if p.x > 0.0 { &self.front } else { &self.rear }.at(p.z, p.y)
    }
}

/// A projection runs right through the car; it counts only where `gate` is positive.
fn gated(distance: f32, gate: f32) -> f32 {
    distance.max(-gate)
}
