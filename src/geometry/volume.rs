//! The space that a view sees, as the corners of its frustum.

use super::math::{Vec3, mix};
use super::view::View;

/// Clip space's corners, counter-clockwise from the lower left.
const CORNERS: [[f64; 2]; 4] = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]];

#[derive(Clone, Copy, Debug)]
pub struct ViewVolume {
    pub near: [Vec3; 4],
    pub far: [Vec3; 4],
    /// Where the edges meet, unless they are parallel. It comes from the matrices, whatever `View::eye` says.
    pub apex: Option<Vec3>,
    /// Of the near and the far plane.
    pub range_m: [f32; 2],
}

impl ViewVolume {
    /// Takes the corners of clip space back into the world. The far ones need f64.
    pub fn of(view: &View) -> Self {
        let [world_from_view, view_from_clip] =
            [view.view_from_world, view.clip_from_view].map(|m| m.cast::<f64>().try_inverse().unwrap_or_default());
        let plane = |z: f64| {
            CORNERS.map(|[x, y]| {
                let point = world_from_view * view_from_clip * nalgebra::Vector4::new(x, y, z, 1.0);
                (point.xyz() / point.w).cast()
            })
        };
        let (near, far) = (plane(-1.0), plane(1.0));
        let apex = (!view.is_parallel()).then(|| world_from_view.column(3).xyz().cast());
        let range_m = if apex.is_some() { view.depth_range_m() } else { [0.0, (far[0] - near[0]).norm()] };
        Self { near, far, apex, range_m }
    }

    /// The rectangle at a depth, or at the near or far plane if it lies beyond those.
    pub fn section(&self, depth_m: f32) -> [Vec3; 4] {
        let [near_m, far_m] = self.range_m;
        let share = (depth_m.min(far_m).max(near_m) - near_m) / (far_m - near_m);
        std::array::from_fn(|i| mix(self.near[i], self.far[i], share))
    }

    /// The middle of [`Self::section`].
    pub fn center(&self, depth_m: f32) -> Vec3 {
        self.section(depth_m).iter().sum::<Vec3>() / 4.0
    }

    pub fn axis(&self) -> Vec3 {
        (self.center(f32::MAX) - self.center(0.0)).normalize()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::bounds::Plane;
    use crate::geometry::math::{transform_point, vec3};

    #[test]
    fn the_corners_are_those_of_clip_space_in_any_view() {
        let spot = View::spot(vec3(1.0, 2.0, 3.0), Vec3::zeros(), 50.0, 0.5, 40.0);
        let mirrored = spot.padded(0.9).mirrored(&Plane::through(Vec3::zeros(), Vec3::y()));
        for view in [spot, mirrored, View::parallel(vec3(1.0, -1.0, 0.0), Vec3::y(), 5.0)] {
            let volume = ViewVolume::of(&view);
            for (corners, z) in [(volume.near, -1.0), (volume.far, 1.0)] {
                for (corner, [x, y]) in corners.into_iter().zip(CORNERS) {
                    let clip = transform_point(&view.clip_from_world(), corner);
                    assert!((clip - vec3(x as f32, y as f32, z)).norm() < 1e-3, "{clip}");
                }
            }
            assert!(((volume.center(3.0) - view.eye).norm() - 3.0).abs() < 1e-3);
        }
        assert!((ViewVolume::of(&mirrored).apex.unwrap() - vec3(1.0, -2.0, 3.0)).norm() < 1e-5);
    }
}
