//! Lines, panes and pictures in the world, drawn over a finished picture at the output's size.
//!
//! GL's own lines are one pixel wide, so each line is a rectangle whose shader measures the distance to its middle.
//! The depth is read and not tested: what is hidden is still drawn, faint and dashed.

use crate::geometry::math::{Mat4, Vec2, Vec3, Vec4, mix, vec2, vec4};
use crate::geometry::mesh::{Mesh, Vertex};
use crate::gl::{Blend, Compare, Gpu, GpuMesh, PassSpec, Pipeline, Texture};

const LINE: Pipeline = Pipeline {
    depth_test: Compare::Always,
    ..Pipeline::blended("render/diagram_line.vert", "render/diagram_line.frag", Blend::Premultiplied)
};
const PANE: Pipeline = Pipeline { vertex: "render/diagram_pane.vert", fragment: "render/diagram_pane.frag", ..LINE };

/// The height of the picture that widths are chosen for.
const DESIGN_HEIGHT_PX: f32 = 720.0;
/// Room round a line for its dark edge, in pixels of that picture.
const MARGIN_PX: f32 = 3.0;
const CORNER_UVS: [Vec2; 4] = [vec2(0.0, 0.0), vec2(1.0, 0.0), vec2(1.0, 1.0), vec2(0.0, 1.0)];

#[derive(Clone, Copy, Debug)]
pub struct Pen {
    /// In display values.
    pub color: Vec3,
    pub opacity: f32,
    pub width_px: f32,
    pub dotted: bool,
    /// For what is hidden by its nature, as an eye behind a mirror is.
    pub shows_through: bool,
}

impl Pen {
    pub const fn new(color: Vec3) -> Self {
        Self { color, opacity: 1.0, width_px: 2.6, dotted: false, shows_through: false }
    }

    pub const fn wide(self, width_px: f32) -> Self {
        Self { width_px, ..self }
    }

    pub const fn faded(self, share: f32) -> Self {
        Self { opacity: self.opacity * share, ..self }
    }

    pub const fn dotted(self) -> Self {
        Self { dotted: true, ..self }
    }

    pub const fn showing_through(self) -> Self {
        Self { shows_through: true, ..self }
    }

    fn vertex(&self, position: Vec3, uv: Vec2, share: f32) -> Vertex {
        let data = vec4(self.shows_through.into(), self.dotted.into(), 0.0, 0.0);
        Vertex { position, normal: Vec3::zeros(), uv, color: self.color.push(self.opacity * share), data }
    }
}

/// A point, and the share of the pen's opacity there.
pub type End = (Vec3, f32);

#[derive(Default)]
pub struct Diagram {
    lines: Vec<([End; 2], Pen)>,
    panes: Mesh,
    pictures: Vec<(Mesh, Texture)>,
}

impl Diagram {
    pub fn line(&mut self, from: Vec3, to: Vec3, pen: Pen) {
        self.gradient((from, 1.0), (to, 1.0), pen);
    }

    pub fn gradient(&mut self, from: End, to: End, pen: Pen) {
        self.lines.push(([from, to], pen));
    }

    pub fn dot(&mut self, point: Vec3, pen: Pen) {
        self.line(point, point, pen);
    }

    pub fn outline(&mut self, corners: &[Vec3], pen: Pen) {
        (0..corners.len()).for_each(|i| self.line(corners[i], corners[(i + 1) % corners.len()], pen));
    }

    /// A fan of triangles about the first corner.
    pub fn pane(&mut self, corners: &[End], pen: Pen) {
        self.panes.append(&fan(corners.iter().map(|&(point, share)| pen.vertex(point, Vec2::zeros(), share))));
    }

    /// The corners go round from the texture's lower left. Its alpha is premultiplied.
    pub fn picture(&mut self, corners: [Vec3; 4], texture: &Texture, pen: Pen) {
        let vertices = corners.into_iter().zip(CORNER_UVS).map(|(point, uv)| pen.vertex(point, uv, 1.0));
        self.pictures.push((fan(vertices), texture.clone()));
    }

    /// `spec` has the view that `depth` was drawn with, and a target without depth.
    pub fn draw(&self, gpu: &Gpu, spec: PassSpec, depth: &Texture, opacity: f32) {
        gpu.pass(spec, |pass| {
            let bind = |pipeline: &Pipeline, defines: &[(&'static str, i32)]| {
                let mut shader = pass.bind(pipeline, defines);
                shader.set("u_depth", depth).set("u_opacity", opacity);
                shader
            };
            bind(&PANE, &[("PICTURE", 0)]).draw(&GpuMesh::new(gpu, &self.panes));
            let mut pictures = Vec::from_iter(&self.pictures);
            let distance_m = |mesh: &Mesh| (mesh.bounds().center() - pass.view().eye).norm();
            pictures.sort_by(|a, b| distance_m(&b.0).total_cmp(&distance_m(&a.0)));
            for (mesh, texture) in pictures {
                bind(&PANE, &[("PICTURE", 1)]).set("u_picture", texture).draw(&GpuMesh::new(gpu, mesh));
            }

            let size = Vec2::from(pass.size().map(|pixels| pixels as f32));
            let scale = (size.y / DESIGN_HEIGHT_PX).max(0.5);
            let lines = GpuMesh::new(gpu, &self.rectangles(&pass.view().clip_from_world(), size, scale));
            // All dark edges go first, so that none cuts into another line where they meet.
            for is_edge in [true, false] {
                bind(&LINE, &[]).set("u_scale", scale).set("u_is_edge", is_edge).draw(&lines);
            }
        });
    }

    /// A vertex is a pixel and 1 / w. Its uv counts pixels along and across the line, from its start.
    fn rectangles(&self, clip_from_world: &Mat4, size: Vec2, scale: f32) -> Mesh {
        let mut mesh = Mesh::default();
        for (ends, pen) in &self.lines {
            let clip = ends.map(|(point, _)| clip_from_world * point.push(1.0));
            let Some(kept) = visible_part(clip) else { continue };
            let [from, to] = kept.map(|t| mix(clip[0], clip[1], t));
            let pixels = [from, to].map(|end| (end.xy() / end.w).add_scalar(1.0).component_mul(&size) * 0.5);
            let length_px = (pixels[1] - pixels[0]).norm();
            let along = (pixels[1] - pixels[0]).try_normalize(1e-3).unwrap_or_else(Vec2::x);
            let half_width_px = 0.5 * pen.width_px * scale;
            let reach_px = half_width_px + MARGIN_PX * scale;
            mesh.append(&fan(CORNER_UVS.into_iter().map(|corner| {
                let (end, step) = (corner.x as usize, (corner * 2.0).add_scalar(-1.0) * reach_px);
                let pixel = pixels[end] + along * step.x + vec2(-along.y, along.x) * step.y;
                let uv = step + vec2(corner.x * length_px, 0.0);
                let vertex = pen.vertex(pixel.push(1.0 / [from, to][end].w), uv, mix(ends[0].1, ends[1].1, kept[end]));
                Vertex { data: vec4(vertex.data.x, vertex.data.y, length_px, half_width_px), ..vertex }
            })));
        }
        mesh
    }
}

fn fan(vertices: impl Iterator<Item = Vertex>) -> Mesh {
    let vertices = Vec::from_iter(vertices);
    Mesh { triangles: (2..vertices.len() as u32).map(|last| [0, last - 1, last]).collect(), vertices }
}

/// Between which shares of its length a line in clip space is in the picture (Liang and Barsky 1984).
/// The near and far planes do not count: a frustum may be larger than the view that it is seen in.
fn visible_part([from, to]: [Vec4; 2]) -> Option<[f32; 2]> {
    const NEAREST_M: f32 = 0.01;
    const GUARD: f32 = 1.05;
    let sides = |p: Vec4| [p.x, -p.x, p.y, -p.y].map(|x| GUARD * p.w - x).into_iter().chain([p.w - NEAREST_M]);
    let mut kept = [0.0_f32, 1.0];
    for (a, b) in sides(from).zip(sides(to)) {
        match (a >= 0.0, b >= 0.0) {
            (true, true) => {}
            (true, false) => kept[1] = kept[1].min(a / (a - b)),
            (false, true) => kept[0] = kept[0].max(a / (a - b)),
            (false, false) => return None,
        }
    }
    (kept[0] <= kept[1] && kept.iter().all(|&t| mix(from.w, to.w, t) > 0.0)).then_some(kept)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_is_cut_at_the_pictures_edge_and_in_front_of_the_eye() {
        let middle = vec4(0.0, 0.0, 0.0, 1.0);
        assert_eq!(visible_part([middle, middle]), Some([0.0, 1.0]));
        assert_eq!(visible_part([middle, vec4(2.1, 0.0, 0.0, 1.0)]), Some([0.0, 0.5]));
        let [start, _] = visible_part([-middle, middle]).unwrap();
        assert!((0.5..0.51).contains(&start));
        assert_eq!(visible_part([-middle, -2.0 * middle]), None);
        assert_eq!(visible_part([vec4(3.0, 0.0, 0.0, 1.0), vec4(0.0, 3.0, 0.0, 1.0)]), None);
        assert_eq!(visible_part([Vec4::repeat(f32::NAN); 2]), None);
    }
}
