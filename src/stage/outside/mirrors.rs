//! What is drawn for a mirror: its glass, its clip plane and the reflected eye.

use std::f32::consts::TAU;

use super::figures::{EYE_WIDTH_PX, Figures, Mark, length};
use crate::framework::Sighting;
use crate::geometry::bounds::{Aabb, Plane};
use crate::geometry::math::{Vec3, mix, tangents, vec3};
use crate::geometry::volume::ViewVolume;
use crate::gl::Mirror;
use crate::render::diagram::Pen;

const COLORS: [Vec3; 2] = [vec3(0.3, 0.85, 1.0), vec3(0.95, 0.55, 1.0)];
const TWICE_COLOR: Vec3 = vec3(0.66, 0.7, 1.0);
/// A plane has no end, so it is drawn as a grid that fades out: this many lines to each side of its middle.
const GRID_LINES: i32 = 4;
const DISC_SIDES: usize = 24;
/// As shares of the survey's reach.
const PLANE_RADIUS: f32 = 0.55;
const ARROW_LENGTH: f32 = 0.11;
const RIGHT_ANGLE_SIDE: f32 = 0.025;

impl Figures {
    pub fn mirror(&mut self, sighting: &Sighting, mirror: &Mirror, viewer: &ViewVolume, index: usize) {
        let (color, volume) = (COLORS[index % COLORS.len()], ViewVolume::of(&mirror.reflected));
        let (Some(eye), Some(reflected_eye)) = (viewer.apex, volume.apex) else { return };
        let pen = Pen::new(color);
        let plane = if mirror.plane.distance(eye) < 0.0 { mirror.plane.flipped() } else { mirror.plane };
        let on_plane = |point: Vec3| point - plane.normal * plane.distance(point);
        let foot = on_plane(eye);
        self.fronts.push(plane.normal);

        let window = self.eye(&volume, sighting.picture.as_ref(), 1.0, pen);
        let figure = [&[reflected_eye][..], &window].concat();
        self.extent.extend(&figure);
        let detail = format!("{}: {} behind", sighting.name, length(plane.distance(eye)));
        self.marks.push(Mark { title: "Reflected eye", detail, color, anchors: figure.clone(), figures: vec![figure] });

        // The two eyes are equally far from the plane, on a line at right angles to it.
        let thin = pen.wide(1.6).showing_through();
        self.diagram.line(eye, reflected_eye, thin.wide(2.6).dotted());
        let (across, _) = tangents(plane.normal);
        let side_m = (RIGHT_ANGLE_SIDE * self.reach_m).min(0.5 * plane.distance(eye));
        let [along, up] = [(on_plane(self.subject) - foot).try_normalize(1e-6).unwrap_or(across), plane.normal];
        let square = [Vec3::zeros(), along, along + up, up].map(|corner| foot + corner * side_m);
        self.diagram.outline(&square, thin);

        let outline = mirror.outline.as_deref().unwrap_or_default();
        let glass = Aabb::of(outline.iter().flatten().copied());
        let is_small = !outline.is_empty() && glass.size().norm() < self.reach_m;
        let glass_corners = Vec::from_iter(outermost(outline, &plane).filter(|_| is_small));
        let (center, radius_m, tail) = if is_small {
            outline.iter().for_each(|edge| self.diagram.line(edge[0], edge[1], pen));
            // The stencil narrows the reflected view to these rays.
            for &corner in &glass_corners {
                self.diagram.line(reflected_eye, corner, pen.wide(1.8).faded(0.9));
                self.extent.push(corner);
            }
            (
                glass.center(),
                0.75 * glass.size().norm(),
                on_plane(vec3(glass.center().x, glass.max.y, glass.center().z)),
            )
        } else {
            self.beam(&volume, window, self.reach_m, pen.wide(1.8));
            let (center, radius_m) = (mix(foot, on_plane(self.subject), 0.55), PLANE_RADIUS * self.reach_m);
            let aside = plane.normal.cross(&along);
            let to_camera = aside * aside.dot(&(self.camera - center)).signum();
            (center, radius_m, center + (0.65 * to_camera + 0.2 * along) * radius_m)
        };

        let Some(clip_plane) = mirror.reflected.clip_plane else {
            let detail = "no clip plane".to_owned();
            return self.marks.push(Mark {
                title: "Mirror",
                detail,
                color,
                anchors: vec![center],
                figures: Vec::new(),
            });
        };
        self.plane(center, radius_m, &clip_plane, pen);
        let tip = tail + clip_plane.normal * ARROW_LENGTH * self.reach_m;
        self.arrow(tail, tip, pen.showing_through());
        let detail = if index == 0 { "the arrow's side is kept" } else { "" }.to_owned();
        let (anchors, figures) = (vec![tail, center, foot], vec![vec![tail, tip], glass_corners]);
        self.marks.push(Mark { title: "Mirror, clip plane", detail, color, anchors, figures });
    }

    /// Only its eye, and only once where two ways lead to the same place, as they do between mirrors at right angles.
    pub fn mirror_in_mirror(&mut self, mirror: &Mirror) {
        const TITLE: &str = "Reflected twice";
        let volume = ViewVolume::of(&mirror.reflected);
        let Some(eye) = volume.apex else { return };
        if self.marks.iter().any(|mark| mark.title == TITLE && (mark.anchors[0] - eye).norm() < 0.01 * self.reach_m) {
            return;
        }
        let pen = Pen::new(TWICE_COLOR).wide(1.8);
        let figure = [&[eye][..], &self.eye(&volume, None, 0.45, pen)].concat();
        let before = eye - 2.0 * mirror.plane.normal * mirror.plane.distance(eye);
        self.diagram.line(before, eye, pen.wide(0.2 * EYE_WIDTH_PX).dotted().showing_through());
        self.extent.push(eye);
        self.marks.push(Mark {
            title: TITLE,
            detail: String::new(),
            color: pen.color,
            anchors: vec![eye],
            figures: vec![figure],
        });
    }

    fn plane(&mut self, center: Vec3, radius_m: f32, plane: &Plane, pen: Pen) {
        let (across, up) = tangents(plane.normal);
        let rim = (0..=DISC_SIDES).map(|side| {
            let (sin, cos) = (TAU * side as f32 / DISC_SIDES as f32).sin_cos();
            (center + (across * cos + up * sin) * radius_m, 0.0)
        });
        self.diagram.pane(&Vec::from_iter([(center, 1.0)].into_iter().chain(rim)), pen.faded(0.15));
        for (along, aside) in [(across, up), (-across, up), (up, across), (-up, across)] {
            for step in -GRID_LINES..=GRID_LINES {
                let offset = step as f32 / (GRID_LINES + 1) as f32;
                let middle = center + aside * offset * radius_m;
                let end = middle + along * (1.0 - offset * offset).sqrt() * radius_m;
                self.diagram.gradient((middle, 1.0 - offset.abs()), (end, 0.0), pen.wide(1.3).faded(0.75));
            }
        }
    }
}

/// The four points of a mirror's outline that lie furthest along its diagonals.
fn outermost(outline: &[[Vec3; 2]], plane: &Plane) -> impl Iterator<Item = Vec3> {
    let across = plane.normal.cross(&Vec3::y()).try_normalize(1e-3).unwrap_or_else(Vec3::x);
    let up = plane.normal.cross(&across);
    [across + up, across - up, up - across, -up - across].into_iter().filter_map(|diagonal| {
        outline.iter().flatten().copied().max_by(|a, b| a.dot(&diagonal).total_cmp(&b.dot(&diagonal)))
    })
}
