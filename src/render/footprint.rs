//! Where other views fall on the world: each one's border as a line on the surfaces, and shade outside the viewer's.

use crate::geometry::math::{Mat4, Vec3, transform_point, vec3};
use crate::geometry::view::View;
use crate::gl::{Format, Gpu, PassSpec, Pipeline, Shape, TargetSpec, Texture, shared_constants};

shared_constants! { "render/footprint.frag" => MAX_VIEWS: usize }

const FOOTPRINT: Pipeline = Pipeline::screen("render/footprint.frag");

/// In display values.
pub const VIEWER_COLOR: Vec3 = vec3(1.0, 0.98, 0.94);
const LIGHT_COLORS: [Vec3; 2] = [vec3(1.0, 0.8, 0.22), vec3(1.0, 0.5, 0.3)];

pub fn light_color(index: usize) -> Vec3 {
    LIGHT_COLORS[index % LIGHT_COLORS.len()]
}

pub struct Footprints {
    /// The viewer's, and then the lights'.
    pub views: Vec<View>,
    /// The lines fade out at a few times this distance from the subject.
    pub subject: Vec3,
    pub reach_m: f32,
}

impl Footprints {
    /// `picture` is in display values, and was drawn with `view`.
    pub fn apply(&self, gpu: &Gpu, picture: &Texture, depth: &Texture, view: &View, strength: f32) -> Texture {
        let world_from_view = view.view_from_world.try_inverse().unwrap_or_else(Mat4::identity);
        let others = self.views.iter().take(MAX_VIEWS);
        let matrices = Vec::from_iter(others.map(|other| other.clip_from_world() * world_from_view));
        let colors = Vec::from_iter([VIEWER_COLOR].into_iter().chain((0..).map(light_color)).take(matrices.len()));
        let target = gpu.target("footprints", TargetSpec::new(Shape::Flat(picture.size()), Format::Rgba8));
        gpu.pass(PassSpec::new("outside", &target).view(view), |pass| {
            pass.bind(&FOOTPRINT, &[("VIEWS", matrices.len() as i32)])
                .set("u_picture", picture)
                .set("u_depth", depth)
                .set("u_other_from_view", &matrices[..])
                .set("u_colors", &colors[..])
                .set("u_subject", transform_point(&view.view_from_world, self.subject).push(self.reach_m))
                .set("u_strength", strength)
                .fill();
        });
        target.color().clone()
    }
}
