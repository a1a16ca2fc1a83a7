//! How well one view is drawn.

use crate::geometry::view::View;
use crate::render::surface::SurfaceModel;
use crate::scenes::drone::content::model::detail::Detail;
use crate::scenes::drone::params::DroneParams;

const CHEAPEST: SurfaceModel = SurfaceModel { filtered: false, ..SurfaceModel::CHEAP };

#[derive(Clone, Copy, Debug)]
pub struct ViewQuality {
    pub detail: Detail,
    /// On the room. Toys always have them.
    pub highlights: bool,
    pub surface: SurfaceModel,
    pub relief: bool,
    pub fur: bool,
    pub point_lights: u32,
    pub frustum_culling: bool,
    pub sphere_scale: f32,
    /// From outside: the view that is culled for.
    pub frozen: Option<View>,
}

impl ViewQuality {
    pub fn main(params: &DroneParams) -> Self {
        Self {
            detail: if params.fine_meshes { Detail::Fine } else { Detail::Coarse },
            highlights: params.highlights,
            surface: if params.fine_surfaces { SurfaceModel::FINE } else { CHEAPEST },
            relief: params.relief,
            fur: params.fur_shells > 0,
            point_lights: params.point_lights,
            frustum_culling: params.frustum_culling,
            sphere_scale: params.sphere_scale,
            frozen: None,
        }
    }

    /// The cube map is small and is seen from everywhere, so fine meshes and highlights would be wasted on it.
    pub fn cube_map(params: &DroneParams) -> Self {
        Self {
            detail: Detail::Coarse,
            highlights: false,
            surface: CHEAPEST,
            relief: false,
            fur: false,
            point_lights: 0,
            sphere_scale: 1.0,
            ..Self::main(params)
        }
    }
}
