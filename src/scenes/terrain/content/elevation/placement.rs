//! How large and how high a map stands: as the viewer says, else as the file does, else as a plain picture.

use super::Elevation;
use crate::scenes::terrain::content::land::heightmap::Inset;
use crate::scenes::terrain::params::{HeightMapParams, MAP_HEIGHTS_M, MAP_WIDTHS_M, PLAIN_HEIGHT_M, PLAIN_WIDTH_M};

impl Elevation {
    /// From the first column to the last, if the file gives both its cells and its heights in metres.
    pub(super) fn true_width_m(&self) -> Option<f32> {
        let [east_m, _] = self.source.cell_m.filter(|_| self.source.metres_per_unit.is_some())?;
        Some(east_m as f32 * (self.map.size()[0] - 1).max(1) as f32)
    }

    pub fn inset(&self, params: &HeightMapParams) -> Inset {
        let true_width_m = self.true_width_m();
        let fitted = |width_m: f32| width_m.clamp(*MAP_WIDTHS_M.start(), *MAP_WIDTHS_M.end());
        let width_m = params.width_m.or(true_width_m.map(fitted)).unwrap_or(PLAIN_WIDTH_M);
        let [low_m, high_m] = self.heights_m(params, true_width_m.map(|true_m| width_m / true_m));
        let cell_m = true_width_m.and(self.source.cell_m);
        Inset {
            map: self.map.clone(),
            width_m,
            cell_aspect: cell_m.map_or(1.0, |[east_m, north_m]| (north_m / east_m) as f32),
            low_m,
            high_m,
            relief: params.relief,
            is_surveyed: true_width_m.is_some(),
        }
    }

    /// Of the lowest sample and the highest. `scale` is the width on show over the true one.
    fn heights_m(&self, params: &HeightMapParams, scale: Option<f32>) -> [f32; 2] {
        let unit_m = self.source.metres_per_unit.unwrap_or(0.0);
        let [min_m, max_m] = [self.map.min, self.map.max].map(|sample| sample * unit_m);
        // Metres without a cell size have no proportions, but a coast still shows where the sea is.
        let coast = (min_m < 0.0 && max_m > 0.0).then(|| PLAIN_HEIGHT_M / (max_m - min_m));
        let Some(scale) = scale.or(coast) else {
            return [params.low_m.unwrap_or(0.0), params.high_m.unwrap_or(PLAIN_HEIGHT_M)];
        };
        let scale = scale.min(MAP_HEIGHTS_M.end() / max_m.max(1.0));
        let in_range = |height_m: f32| height_m.clamp(*MAP_HEIGHTS_M.start(), *MAP_HEIGHTS_M.end());
        match (params.low_m, params.high_m) {
            (Some(low_m), Some(high_m)) => [low_m, high_m],
            // A new low lifts the land, and keeps its proportions. A new high stretches it, and keeps its coast.
            (Some(low_m), None) => [low_m, in_range(low_m + (max_m - min_m) * scale)],
            (None, Some(high_m)) => [in_range(min_m * if max_m > 0.0 { high_m / max_m } else { scale }), high_m],
            (None, None) => [min_m, max_m].map(|height_m| in_range(height_m * scale)),
        }
    }
}
