//! Streams: each runs down the height function from a spring to the sea.

use super::Land;
use crate::geometry::math::{DVec3, Vec2, mix, smoothstep, vec2};

/// As X and Z. They were chosen for the default seed; in another land those flow that find the sea.
const SPRINGS: [[f64; 2]; 5] =
    [[35_950.0, -1330.0], [38_330.0, -1950.0], [38_500.0, -2400.0], [38_180.0, -1200.0], [30_200.0, -400.0]];
const STEP_M: f32 = 5.0;
const MOST_STEPS: usize = 200;
const FEWEST_STEPS: usize = 20;
/// The slope is measured this far to either side, so that the water does not follow every knoll.
const SLOPE_REACH_M: f64 = 14.0;
/// The share of its heading that the water keeps in a step, which carries it over hollows.
const INERTIA: f32 = 0.85;
/// Half the width at the spring, of a full fall, and of rapids on gentle ground.
const SPRING_HALF_WIDTH_M: f32 = 5.0;
const FALL_HALF_WIDTH_M: f32 = 30.0;
const RAPIDS_HALF_WIDTH_M: f32 = 11.0;
/// The share of the way to its new width that the water spreads in a step.
const SPREADING: f32 = 0.07;

#[derive(Clone, Copy, Debug)]
pub struct StreamPoint {
    /// On the ground.
    pub position: DVec3,
    /// Level, and of unit length.
    pub heading: Vec2,
    /// 0 in rapids, and 1 where the water falls.
    pub falling: f32,
    pub half_width_m: f32,
}

pub type Stream = Vec<StreamPoint>;

pub fn streams(land: &Land) -> Vec<Stream> {
    SPRINGS.iter().filter_map(|&spring| trace(land, spring)).collect()
}

fn trace(land: &Land, [mut x, mut z]: [f64; 2]) -> Option<Stream> {
    let mut stream = Stream::new();
    let mut heading = Vec2::zeros();
    let mut half_width_m = SPRING_HALF_WIDTH_M;
    while stream.len() < MOST_STEPS {
        let reach = SLOPE_REACH_M;
        let around = land.at_each(&[[x, z], [x - reach, z], [x + reach, z], [x, z - reach], [x, z + reach]]);
        let drop = vec2(around[1].height_m - around[2].height_m, around[3].height_m - around[4].height_m);
        let falling = smoothstep(0.7, 1.6, drop.norm() / (2.0 * reach as f32));
        heading = mix(drop.try_normalize(1e-6)?, heading, INERTIA).try_normalize(1e-6)?;
        half_width_m = mix(half_width_m, mix(RAPIDS_HALF_WIDTH_M, FALL_HALF_WIDTH_M, falling), SPREADING);
        let position = DVec3::new(x, around[0].height_m.into(), z);
        stream.push(StreamPoint { position, heading, falling, half_width_m });
        if position.y < 0.0 {
            return (stream.len() >= FEWEST_STEPS).then_some(stream);
        }
        x += f64::from(heading.x * STEP_M);
        z += f64::from(heading.y * STEP_M);
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scenes::terrain::content::land::tests::LAND;

    #[test]
    fn every_spring_of_the_default_land_falls_to_the_sea() {
        let streams = streams(&LAND);
        assert_eq!(streams.len(), SPRINGS.len());
        for stream in streams {
            assert!(stream[0].position.y > 500.0 && stream.iter().any(|point| point.falling == 1.0));
            assert!(stream.windows(5).all(|run| run[4].position.y < run[0].position.y));
        }
    }
}
