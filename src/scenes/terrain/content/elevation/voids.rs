//! Fills cells without data from their neighbours, in linear time: pull-push (Gortler et al. 1996, "The Lumigraph").

use crate::geometry::grid::{Edge, Grid};
use crate::geometry::math::vec2;

/// Floats beyond this are markers: tools write the largest that there is, rounded in many ways.
const LARGEST_HEIGHT: f32 = 1e30;
/// At each level, a void takes the mean of its neighbours this often, which joins it smoothly to its rim.
const RELAXATIONS: usize = 4;

/// Returns how many voids there were, or nothing if there is only void.
pub fn fill(samples: &mut Grid<f32>) -> Option<usize> {
    let is_void = samples.map(|sample| sample.is_nan() || sample.abs() > LARGEST_HEIGHT);
    let count = is_void.cells.iter().filter(|&&void| void).count();
    if count == 0 || count == is_void.cells.len() {
        return (count == 0).then_some(0);
    }
    let mut coarse = halved(samples, &is_void);
    fill(&mut coarse)?;
    let width = samples.width;
    let voids = || (0..is_void.cells.len()).filter(|&i| is_void.cells[i]).map(|i| [i % width, i / width]);
    for [x, y] in voids() {
        let uv = vec2((x as f32 + 0.5) / coarse.width as f32, (y as f32 + 0.5) / coarse.height as f32) / 2.0;
        samples[[x, y]] = coarse.sample(uv, Edge::Clamp);
    }
    for [x, y] in (0..RELAXATIONS).flat_map(|_| voids()) {
        let beside = |dx: isize, dy: isize| samples.get(x as isize + dx, y as isize + dy, Edge::Clamp);
        samples[[x, y]] = 0.25 * (beside(-1, 0) + beside(1, 0) + beside(0, -1) + beside(0, 1));
    }
    // Rounding must not make a void the lowest or the highest sample.
    let known = samples.cells.iter().zip(&is_void.cells).filter(|(_, void)| !**void);
    let (min, max) = known.fold((f32::MAX, f32::MIN), |(min, max), (&sample, _)| (min.min(sample), max.max(sample)));
    samples.cells.iter_mut().for_each(|sample| *sample = sample.clamp(min, max));
    Some(count)
}

/// Each cell is the mean of those among four that have data, and 0 / 0, a void, if none has.
fn halved(samples: &Grid<f32>, is_void: &Grid<bool>) -> Grid<f32> {
    Grid::from_fn(samples.width.div_ceil(2), samples.height.div_ceil(2), |x, y| {
        let four = [[0, 0], [1, 0], [0, 1], [1, 1]].map(|[dx, dy]| [2 * x + dx, 2 * y + dy]);
        let known = four.into_iter().filter(|&[x, y]| x < samples.width && y < samples.height && !is_void[[x, y]]);
        let (sum, count) = known.fold((0.0, 0.0), |(sum, count), cell| (sum + f64::from(samples[cell]), count + 1.0));
        (sum / count) as f32
    })
}
