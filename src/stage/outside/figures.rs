//! What is drawn for the viewer, each light and each cube map. Every frustum comes from its view's matrices.

use crate::framework::{Sighting, Survey};
use crate::geometry::bounds::Aabb;
use crate::geometry::math::{Vec2, Vec3, mix, tangents, vec3};
use crate::geometry::view::View;
use crate::geometry::volume::ViewVolume;
use crate::gl::{Landmark, Texture};
use crate::render::diagram::{Diagram, Pen};
use crate::render::footprint::{VIEWER_COLOR, light_color};

const CUBE_COLOR: Vec3 = vec3(0.5, 0.95, 0.5);
/// These are shares of the survey's reach: the diagonal of an eye's picture, and half the side of a cube map's cube.
const PICTURE_DIAGONAL: f32 = 0.3;
const CUBE_HALF_SIDE: f32 = 0.028;
/// The box round the subject that labels keep out of, and the one that the automatic camera keeps in sight.
const SUBJECT_HALF_SIDE: [f32; 2] = [0.13, 0.19];
/// A light or a cube map that is further than this many reaches from the subject is left out of the vantage's picture.
const NEARBY: f32 = 2.0;
pub const EYE_WIDTH_PX: f32 = 11.0;

/// A name in the picture. Places are 0 to 1 from the lower left.
#[derive(Clone, Debug)]
pub struct Label {
    pub title: &'static str,
    pub detail: String,
    /// In display values.
    pub color: Vec3,
    pub opacity: f32,
    pub anchor: Vec2,
    /// The corners of boxes that no label should cover.
    pub figures: Vec<[Vec2; 2]>,
}

impl Label {
    /// All but what the viewer sees may be culled, so a camera that has lost it may show nothing at all.
    pub fn way_back(opacity: f32) -> Self {
        let (title, detail) = ("The viewer is out of sight", "C goes back to it".to_owned());
        Self { title, detail, color: VIEWER_COLOR, opacity, anchor: Vec2::repeat(0.5), figures: Vec::new() }
    }
}

/// A name in the world.
pub struct Mark {
    pub title: &'static str,
    pub detail: String,
    pub color: Vec3,
    /// It points at the first of these that is in the picture.
    pub anchors: Vec<Vec3>,
    /// Groups of points that no label should cover.
    pub figures: Vec<Vec<Vec3>>,
}

impl Mark {
    pub fn label(&self, view: &View, opacity: f32) -> Option<Label> {
        let is_shown = |place: &Vec2| place.min() > 0.01 && place.max() < 0.99;
        let anchor = self.anchors.iter().filter_map(|&point| view.project(point)).find(is_shown)?;
        let bounds = |points: &Vec<Vec3>| {
            let places = points.iter().filter_map(|&point| view.project(point));
            places.map(|place| [place; 2]).reduce(|[min, max], [place, _]| [min.inf(&place), max.sup(&place)])
        };
        let figures = self.figures.iter().filter_map(bounds).collect();
        Some(Label { title: self.title, detail: self.detail.clone(), color: self.color, opacity, anchor, figures })
    }
}

#[derive(Default)]
pub struct Figures {
    pub diagram: Diagram,
    pub marks: Vec<Mark>,
    /// What a picture of the whole should hold.
    pub extent: Vec<Vec3>,
    /// The directions of the spot lights and of the parallel ones, and the normals of the mirrors.
    pub spot_axes: Vec<Vec3>,
    pub box_axes: Vec<Vec3>,
    pub fronts: Vec<Vec3>,
    /// A far plane may be kilometres off, so a frustum fades out at about this depth.
    pub reach_m: f32,
    /// What the viewer looks at.
    pub subject: Vec3,
    pub camera: Vec3,
}

impl Figures {
    /// `camera` only moves some marks to where they hide least.
    pub fn of(survey: &Survey, camera: Vec3) -> Self {
        let viewer = ViewVolume::of(&survey.view);
        let reach_m = survey.overview.reach_m;
        let mut figures = Self { reach_m, subject: survey.subject(), camera, ..Self::default() };
        figures.viewer(survey, &viewer);
        let mut lights = 0;
        let mut mirrors = 0;
        for sighting in &survey.sightings {
            match &sighting.landmark {
                Landmark::Light(view) => {
                    figures.light(sighting, view, light_color(lights));
                    lights += 1;
                }
                Landmark::IncidentalLight(view) => figures.incidental_light(view),
                Landmark::CubeMap(center) => figures.cube_map(&sighting.name, *center),
                Landmark::Mirror(mirror) if mirror.bounces > 1 => figures.mirror_in_mirror(mirror),
                Landmark::Mirror(mirror) => {
                    figures.mirror(sighting, mirror, &viewer, mirrors);
                    mirrors += 1;
                }
            }
        }
        figures
    }

    /// An eye with the picture that it sees. Returns the picture's corners.
    pub fn eye(&mut self, volume: &ViewVolume, picture: Option<&Texture>, size: f32, pen: Pen) -> [Vec3; 4] {
        let diagonal_at_near = (volume.near[2] - volume.near[0]).norm() / volume.range_m[0];
        let window = volume.section(size * self.reach_m * PICTURE_DIAGONAL / diagonal_at_near.max(0.8));
        let (apex, pen) = (volume.apex.unwrap_or(window[0]), pen.showing_through());
        match picture {
            Some(picture) => self.diagram.picture(window, picture, pen),
            None => self.diagram.pane(&window.map(|corner| (corner, 0.14)), pen),
        }
        self.diagram.outline(&window, pen);
        self.diagram.outline(&volume.near, pen.wide(1.4));
        window.iter().for_each(|&corner| self.diagram.line(apex, corner, pen));
        self.diagram.dot(apex, pen.wide(EYE_WIDTH_PX));
        window
    }

    /// The rest of a frustum from `window` on: closed if its far plane is within `depth_m`, or else fading out there.
    pub fn beam(&mut self, volume: &ViewVolume, window: [Vec3; 4], depth_m: f32, pen: Pen) {
        let end = volume.section(depth_m);
        let left = f32::from(depth_m >= volume.range_m[1]);
        for (i, next) in [(0, 1), (1, 2), (2, 3), (3, 0)] {
            let middle = mix(window[i], end[i], 0.65);
            self.diagram.line(window[i], middle, pen);
            self.diagram.gradient((middle, 1.0), (end[i], left), pen);
            let side = [(window[i], 1.0), (window[next], 1.0), (end[next], 0.0), (end[i], 0.0)];
            self.diagram.pane(&side, pen.faded(0.07));
        }
        self.diagram.outline(&end, pen.faded(left));
    }

    pub fn arrow(&mut self, from: Vec3, to: Vec3, pen: Pen) {
        let shaft = to - from;
        let (across, up) = tangents(shaft.normalize());
        self.diagram.line(from, to, pen);
        for side in [across, -across, up, -up] {
            self.diagram.line(to, to - 0.2 * shaft + side * 0.07 * shaft.norm(), pen);
        }
    }

    /// Has the picture of the whole hold `points`, unless the first is far off.
    pub fn include(&mut self, points: &[Vec3]) {
        if (points[0] - self.subject).norm() < NEARBY * self.reach_m {
            self.extent.extend(points);
        }
    }

    fn viewer(&mut self, survey: &Survey, volume: &ViewVolume) {
        let pen = Pen::new(VIEWER_COLOR);
        let window = self.eye(volume, Some(&survey.picture), 1.0, pen);
        self.beam(volume, window, 1.2 * self.reach_m, pen.wide(2.2));
        let figure = [&[survey.view.eye][..], &window].concat();
        let around = |share: f32| Aabb::around(self.subject, Vec3::repeat(share * self.reach_m)).corners().to_vec();
        let subject = around(SUBJECT_HALF_SIDE[0]);
        self.extent.extend([figure.clone(), around(SUBJECT_HALF_SIDE[1])].concat());
        let detail = format!("{:.0}°, {}", survey.camera.fov_deg, range(volume));
        self.marks.push(Mark {
            title: "Viewer",
            detail,
            color: pen.color,
            anchors: figure.clone(),
            figures: vec![figure, subject],
        });
    }

    fn light(&mut self, sighting: &Sighting, view: &View, color: Vec3) {
        let (volume, pen, name) = (ViewVolume::of(view), Pen::new(color), &sighting.name);
        let Some(apex) = volume.apex else {
            self.box_axes.push(volume.axis());
            if let Some(picture) = &sighting.picture {
                self.diagram.picture(volume.near, picture, pen.showing_through());
            }
            self.diagram.outline(&volume.near, pen.showing_through());
            self.beam(&volume, volume.near, f32::MAX, pen.wide(2.2));
            let [across_m, up_m] = [1, 3].map(|corner| (volume.near[corner] - volume.near[0]).norm());
            let start = volume.center(0.0);
            let tail = start - volume.axis() * 0.3 * across_m.min(up_m);
            self.arrow(tail, start, pen.showing_through());
            self.include(&[&[volume.center(0.5 * volume.range_m[1]), tail][..], &volume.near].concat());
            let detail = format!("{name}: parallel, {} × {}", length(across_m), length(up_m));
            let anchors = [&[tail][..], &volume.near, &volume.far].concat();
            return self.marks.push(Mark { title: "Light", detail, color, anchors, figures: vec![vec![tail, start]] });
        };
        self.spot_axes.push(volume.axis());
        let window = self.eye(&volume, sighting.picture.as_ref(), 0.8, pen);
        let depth_m = (1.4 * (self.subject - apex).norm()).max(0.8 * self.reach_m);
        self.beam(&volume, window, depth_m, pen.wide(2.2));
        let figure = [&[apex][..], &window].concat();
        self.include(&figure);
        let anchors = [&figure[..], &volume.section(0.5 * depth_m)].concat();
        self.marks.push(Mark {
            title: "Light",
            detail: format!("{name}: {}", range(&volume)),
            color,
            anchors,
            figures: vec![figure],
        });
    }

    fn incidental_light(&mut self, view: &View) {
        let (volume, color) = (ViewVolume::of(view), light_color(0));
        let pen = Pen::new(color).wide(1.4).faded(0.55);
        self.diagram.outline(&volume.near, pen);
        self.diagram.outline(&volume.far, pen);
        (0..4).for_each(|i| self.diagram.line(volume.near[i], volume.far[i], pen));
        let edge = |i: usize| (0..8).map(move |step| mix(volume.near[i], volume.near[(i + 1) % 4], step as f32 / 8.0));
        let anchors = (0..4).flat_map(edge).chain(volume.far).collect();
        self.marks.push(Mark {
            title: "Light",
            detail: "an edge of its box".to_owned(),
            color,
            anchors,
            figures: Vec::new(),
        });
    }

    /// Each face's frustum runs from the middle to one side of the cube.
    fn cube_map(&mut self, name: &str, center: Vec3) {
        let pen = Pen::new(CUBE_COLOR).showing_through();
        let corners = Aabb::around(center, Vec3::repeat(CUBE_HALF_SIDE * self.reach_m)).corners();
        for (index, &corner) in corners.iter().enumerate() {
            self.diagram.line(center, corner, pen.wide(1.2).faded(0.6));
            let neighbors = [1, 2, 4].into_iter().filter(|axis| index & axis == 0);
            neighbors.for_each(|axis| self.diagram.line(corner, corners[index | axis], pen.wide(2.0)));
        }
        self.diagram.dot(center, pen.wide(0.6 * EYE_WIDTH_PX));
        if (center - self.subject).norm() < self.reach_m {
            self.extent.push(center);
        }
        let (detail, figure) = (name.to_owned(), corners.to_vec());
        self.marks.push(Mark {
            title: "Cube map",
            detail,
            color: pen.color,
            anchors: vec![center],
            figures: vec![figure],
        });
    }
}

fn range(volume: &ViewVolume) -> String {
    format!("{} to {}", length(volume.range_m[0]), length(volume.range_m[1]))
}

/// To two digits.
pub fn length(metres: f32) -> String {
    let (number, unit) = if metres < 1000.0 { (metres, "m") } else { (metres / 1000.0, "km") };
    format!("{} {unit}", format!("{number:.1e}").parse().unwrap_or(number))
}
