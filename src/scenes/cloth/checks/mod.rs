//! The scene's checks, and the timing of its solver.

mod contacts;
mod picture;
mod solver;
mod tears;

use std::hint::black_box;

use fearless_simd::Level;
use web_time::Instant;

use crate::framework::check::Check;
use crate::framework::{Kernel, TICK_S};
use crate::physics::cloth::textbook::Textbook;
use crate::scenes::cloth::params::Physics;
use crate::scenes::cloth::sim::Simulation;

pub fn all() -> Vec<Check> {
    [&solver::CHECKS[..], &contacts::CHECKS, &tears::CHECKS, &picture::CHECKS].concat()
}

/// The scene's sheet after `seconds` in the full wind.
fn blown(physics: &Physics, seconds: f32) -> Simulation {
    let mut sim = Simulation::new(physics);
    sim.throttle = 1.0;
    (0..(seconds / TICK_S) as usize).for_each(|_| _ = sim.advance(physics));
    sim
}

/// One tick's substeps at 64x64 on one thread, by the textbook and by the tuned solver. `cloth.update` sets the same
/// baseline against the whole tick, with wind, contacts and dust.
pub fn kernels() -> Vec<Kernel> {
    let physics = Physics::default();
    let mut sim = blown(&physics, 3.0);
    let substeps = sim.report.substeps;
    let h = sim.report.substep_s;
    let mut textbook = Textbook::copy_of(&sim.cloth);
    // Both are timed in slices of about a millisecond, so that both are as likely to run undisturbed.
    let baseline_ms = fastest_ms(100, || black_box(&mut textbook).rk4(h)) * substeps as f64;
    let kernel = |name: &str, tuned_ms: f64| Kernel { name: name.to_owned(), baseline_ms, tuned_ms };
    let tuned = |level: Level| {
        let mut cloth = sim.cloth.clone();
        cloth.settings.simd = level;
        fastest_ms(100, || black_box(&mut cloth).integrate(substeps / 2, h)) * substeps as f64 / (substeps / 2) as f64
    };
    let mut kernels = vec![kernel("cloth.rk4", tuned(Level::new()))];
    #[cfg(target_arch = "x86_64")]
    kernels.extend(Level::new().as_avx2().map(|avx2| kernel("cloth.rk4_avx2", tuned(Level::Avx2(avx2)))));
    kernels.push(kernel("cloth.update", fastest_ms(60, || _ = sim.advance(&physics))));
    kernels
}

/// Other programs only ever add time, so the fastest run is the truest.
fn fastest_ms(runs: usize, mut work: impl FnMut()) -> f64 {
    let run = |_| {
        let start = Instant::now();
        work();
        start.elapsed().as_secs_f64() * 1e3
    };
    (0..runs).map(run).fold(f64::MAX, f64::min)
}
