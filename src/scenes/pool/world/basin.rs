//! Draws what is under the water.

use super::medium::Medium;
use super::quality::ViewQuality;
use super::{World, kind_defines};
use crate::gl::{Blend, Pass, Pipeline};
use crate::scenes::pool::content::court::SurfaceKind;
use crate::scenes::pool::sim::koi::Koi;

const BASIN: Pipeline = Pipeline::opaque("pool/basin.vert", "pool/basin.frag");
const UNDERSIDE: Pipeline = Pipeline::opaque("pool/underside.vert", "pool/underside.frag").two_sided();
const KOI: Pipeline = Pipeline::opaque("pool/koi.vert", "pool/koi.frag");
/// Fins write depth, so that the lens keeps them as sharp as their fish.
const FINS: Pipeline = KOI.two_sided().with_blend(Blend::Alpha);

const FINE_KOI_WITHIN_M: f32 = 4.0;

impl World<'_> {
    /// The basin, the koi and the balls. With an `index` above one they appear where refraction puts them.
    pub fn draw_basin(&self, pass: &Pass, quality: &ViewQuality, medium: &Medium, index: f32) {
        // From the gallery the flashlight never reaches into the water.
        let flashlight = quality.flashlight.filter(|flashlight| flashlight.params.in_hand);
        let quality = ViewQuality { flashlight, environment: None, ..*quality };
        let bind = |pipeline: &Pipeline, is_ball: bool| {
            let mut shader = self.bind(pass, pipeline, &quality, &[]);
            shader.set_all(medium).set("u_index", index).set("u_is_ball", is_ball);
            shader
        };
        // From the furthest to the nearest, so that each fin blends over what is behind it.
        let mut shoal: Vec<_> = (0_i32..).zip(&self.koi).collect();
        let distance_m = |koi: &Koi| (koi.world_from_model.column(3).xyz() - pass.view().eye).norm();
        shoal.sort_by(|(_, a), (_, b)| distance_m(b).total_cmp(&distance_m(a)));
        let draw_shoal = |pipeline: &Pipeline, meshes: &[_; 2]| {
            let mut shader = bind(pipeline, false);
            for &(number, koi) in &shoal {
                shader.set("u_world_from_model", koi.world_from_model).set("u_number", number);
                shader.set("u_tail_phase", koi.tail_phase).set("u_turn", koi.turn);
                shader.draw(&meshes[usize::from(quality.fine && distance_m(koi) < FINE_KOI_WITHIN_M)]);
            }
        };
        draw_shoal(&KOI, &self.assets.koi);
        self.draw_balls(&mut bind(&BASIN.two_sided(), true));
        self.draw_chunks(&mut bind(&BASIN.two_sided(), false), SurfaceKind::Weed, &quality);
        self.draw_chunks(&mut bind(&BASIN, false), SurfaceKind::Basin, &quality);
        draw_shoal(&FINS, &self.assets.fins);
    }

    pub fn draw_undersides(&self, pass: &Pass, quality: &ViewQuality, medium: &Medium) {
        let mut shader = self.bind(pass, &UNDERSIDE, quality, &kind_defines(SurfaceKind::Floating));
        self.draw_chunks(shader.set_all(medium), SurfaceKind::Floating, quality);
    }
}
