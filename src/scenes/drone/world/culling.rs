//! Frustum culling by bounding spheres.

use super::view_quality::ViewQuality;
use crate::geometry::bounds::Aabb;
use crate::geometry::frustum::Frustum;
use crate::geometry::math::Vec3;
use crate::geometry::view::View;
use crate::scenes::drone::content::model::Batch;

#[derive(Clone, Copy, Debug)]
pub struct BoundingSphere {
    pub center: Vec3,
    pub radius: f32,
}

impl BoundingSphere {
    pub fn around(batches: &[Batch]) -> Self {
        let points = || batches.iter().flat_map(|batch| &batch.mesh.vertices).map(|vertex| vertex.position);
        let center = Aabb::of(points()).center();
        Self { center, radius: points().map(|point| (point - center).norm()).fold(0.0, f32::max) }
    }
}

pub struct Culler {
    frustum: Option<Frustum>,
    sphere_scale: f32,
}

impl Culler {
    pub fn new(view: &View, quality: &ViewQuality) -> Self {
        // Without its jitter, so that the frames of one moment all keep the same objects.
        let steady = quality.frozen.unwrap_or_else(|| view.unjittered());
        Self { frustum: quality.frustum_culling.then(|| steady.frustum()), sphere_scale: quality.sphere_scale }
    }

    pub fn keeps(&self, sphere: &BoundingSphere) -> bool {
        self.frustum.is_none_or(|frustum| frustum.sees_sphere(sphere.center, sphere.radius * self.sphere_scale))
    }
}
