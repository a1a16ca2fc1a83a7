//! The integrators that run: the sums of `textbook.rs`, a vector of particles at a time.
//!
//! One sweep down the rows takes one slope. Each spring is evaluated once, by its upper or left end, which posts
//! the reaction to the other end's inbox. A row is advanced as soon as its inboxes are full, while it is in cache.
//! Every lane does the same exactly rounded operations in the same order, so the vector's width changes no bit.

#![allow(clippy::needless_range_loop, reason = "an index is a coordinate or a spring, shared by several arrays")]

use fearless_simd::{Level, dispatch, prelude::*};

use super::fabric::{FAMILIES, Spring, SpringModel};
use super::particles::{Line, Load, MARGIN, MAX_COLUMNS, Particles, State};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Integrator {
    Rk4,
    Midpoint,
    SemiImplicitEuler,
    Euler,
}

/// What to do with a slope k. `weight` is its share of the step, and the next slope is taken at y + `reach` k.
#[derive(Clone, Copy)]
enum Stage {
    First {
        weight: f32,
        reach: f32,
    },
    Middle {
        weight: f32,
        reach: f32,
    },
    Last {
        weight: f32,
    },
    /// The whole step from one slope; the position also gains `lead` times the acceleration.
    Only {
        weight: f32,
        lead: f32,
    },
}

/// A spring's law divided by its length l, which makes both branches straight lines in 1/l.
#[derive(Clone, Copy, Default)]
struct Coefficients {
    soft: [f32; 2],
    stiff: [f32; 2],
    damping: f32,
}

impl From<Spring> for Coefficients {
    fn from(s: Spring) -> Self {
        let stiff = [s.stiff, -s.stiff * s.rest_m - (s.stiff - s.soft) * s.slack_m];
        Self { soft: [s.soft, -s.soft * s.rest_m], stiff, damping: s.damping }
    }
}

/// The reactions posted to one row, by how many columns across they go (-1 to 2), stored under the sender's column.
type Inboxes = [[Line; 3]; 4];
/// The inbox of forces that stay in their column.
const STRAIGHT: usize = 1;
/// The families that are the first to post to their inbox, and so overwrite it.
const OPENS_INBOX: [bool; 6] = [false, false, true, true, true, true];

/// Buffers and tables for one sheet, so that a step allocates nothing.
pub struct Tuned {
    trial: Vec<State>,
    next: Vec<State>,
    /// A ring: the row being advanced, the row being evaluated, and the two that its springs reach.
    inboxes: Box<[Inboxes; 4]>,
    /// Per family: one where both ends of the spring are on the sheet. A torn sheet brings such lines for each row.
    present: Box<[Line; 6]>,
    /// For a row with none, one, and more rows below it.
    coefficients: [[Coefficients; 6]; 3],
}

impl Tuned {
    pub fn new(particles: &Particles) -> Self {
        let columns = particles.sheet.columns;
        let mut present = Box::new([Line::ZERO; 6]);
        for (line, (across, _)) in present.iter_mut().zip(FAMILIES) {
            for column in (0..columns).filter(|column| column.wrapping_add_signed(across) < columns) {
                line.0[MARGIN + column] = 1.0;
            }
        }
        let rows = vec![[Line::ZERO; 6]; particles.state.len()];
        let inboxes = Box::new([[[Line::ZERO; 3]; 4]; 4]);
        Self { trial: rows.clone(), next: rows, inboxes, present, coefficients: Default::default() }
    }

    pub fn set_model(&mut self, model: &SpringModel) {
        for (rows_below, coefficients) in self.coefficients.iter_mut().enumerate() {
            for (family, spring) in coefficients.iter_mut().enumerate() {
                *spring = if FAMILIES[family].1 <= rows_below {
                    model.springs[family].into()
                } else {
                    Coefficients::default()
                };
            }
        }
    }

    pub fn step(&mut self, level: Level, particles: &mut Particles, integrator: Integrator, h: f32) {
        let stages: &[Stage] = match integrator {
            Integrator::Rk4 => &[
                Stage::First { weight: h / 6.0, reach: h / 2.0 },
                Stage::Middle { weight: h / 3.0, reach: h / 2.0 },
                Stage::Middle { weight: h / 3.0, reach: h },
                Stage::Last { weight: h / 6.0 },
            ],
            Integrator::Midpoint => &[Stage::First { weight: 0.0, reach: h / 2.0 }, Stage::Last { weight: h }],
            Integrator::SemiImplicitEuler => &[Stage::Only { weight: h, lead: h * h }],
            Integrator::Euler => &[Stage::Only { weight: h, lead: 0.0 }],
        };
        for &stage in stages {
            dispatch!(level, simd => self.sweep(simd, particles, stage));
        }
    }

    #[inline(always)]
    fn sweep<S: Simd>(&mut self, simd: S, particles: &mut Particles, stage: Stage) {
        let rows = particles.sheet.rows;
        let vectors = particles.sheet.columns.div_ceil(S::f32s::LEN);
        // No row lies above the first to open its inboxes.
        self.inboxes[0] = [[Line::ZERO; 3]; 4];
        self.inboxes[1][STRAIGHT] = [Line::ZERO; 3];
        for row in 0..=rows {
            let at_start = matches!(stage, Stage::First { .. } | Stage::Only { .. });
            let source = if at_start { &particles.state } else { &self.trial };
            if let Some(window) = source[row..].first_chunk() {
                let coefficients = &self.coefficients[(rows - 1 - row).min(2)];
                let present = particles.tears.as_ref().map_or(&*self.present, |tears| &tears.intact[row]);
                for vector in 0..vectors {
                    post_springs(simd, window, coefficients, present, &mut self.inboxes, row, offset::<S>(vector));
                }
            }
            // Staying one row behind gives the stores to its inboxes time to land before they are read at an offset.
            if let Some(row) = row.checked_sub(1) {
                let inboxes = &self.inboxes[row % 4];
                let load = &particles.load[row];
                let (state, trial, next) = (&mut particles.state[row], &mut self.trial[row], &mut self.next[row]);
                for vector in 0..vectors {
                    let at = offset::<S>(vector);
                    advance(simd, stage, acceleration(simd, inboxes, load, at), [state, trial, next], at);
                }
            }
        }
    }
}

/// Where a vector starts in a line. The remainder changes nothing, but proves to the compiler that it is in bounds.
#[inline(always)]
fn offset<S: Simd>(vector: usize) -> usize {
    MARGIN + vector * S::f32s::LEN % MAX_COLUMNS
}

#[inline(always)]
fn get<S: Simd>(simd: S, line: &Line, at: usize) -> S::f32s {
    S::f32s::from_slice(simd, &line.0[at..at + S::f32s::LEN])
}

#[inline(always)]
fn put<S: Simd>(line: &mut Line, at: usize, value: S::f32s) {
    value.store_slice(&mut line.0[at..at + S::f32s::LEN]);
}

/// 1/sqrt(x) within 1.3e-6. The divider is too slow, and the hardware's estimate differs between CPUs.
///
/// Halving the exponent's bits gives y within 3.5% (Lomont 2003). With e = 1 - x y², the answer is y (1 - e)^(-1/2),
/// whose series is cut after e³ with coefficients that spread the error evenly.
#[inline(always)]
fn inverse_sqrt<S: Simd, const N: usize>(simd: S, x: [S::f32s; N]) -> [S::f32s; N] {
    let (mut y, mut e, mut series) = (x, x, [S::f32s::splat(simd, 0.314); N]);
    for i in 0..N {
        y[i] = S::f32s::from_bits(S::u32s::splat(simd, 0x5f37_59df) - (x[i].to_bits() >> 1));
        e[i] = (-x[i] * y[i]).mul_add(y[i], 1.0);
    }
    for coefficient in [0.376_08, 0.499_998_3] {
        for i in 0..N {
            series[i] = series[i].mul_add(e[i], coefficient);
        }
    }
    for i in 0..N {
        y[i] = (y[i] * e[i]).mul_add(series[i], y[i]);
    }
    y
}

/// Evaluates the springs that leave one vector of particles in `window[0]`, and posts their forces.
#[inline(always)]
fn post_springs<S: Simd>(
    simd: S,
    window: &[State; 3],
    coefficients: &[Coefficients; 6],
    present: &[Line; 6],
    inboxes: &mut [Inboxes; 4],
    row: usize,
    at: usize,
) {
    let mut own = [S::f32s::splat(simd, 0.0); 3];
    for k in 0..3 {
        own[k] = get(simd, &inboxes[row % 4][STRAIGHT][k], at);
    }
    // Three springs at a time: enough independent work to hide the latency, and few enough to stay in registers.
    macro_rules! post {
        ($first:literal) => {
            let (spans, pulls) = pulls::<S, $first>(simd, window, coefficients, present, at);
            for i in 0..3 {
                let (across, down) = FAMILIES[$first + i];
                let inbox = &mut inboxes[(row + down) % 4][STRAIGHT.wrapping_add_signed(across)];
                for k in 0..3 {
                    own[k] = (-spans[i][k]).mul_add(pulls[i], own[k]);
                    let posted = match OPENS_INBOX[$first + i] {
                        true => spans[i][k] * pulls[i],
                        false => spans[i][k].mul_add(pulls[i], get(simd, &inbox[k], at)),
                    };
                    put::<S>(&mut inbox[k], at, posted);
                }
            }
        };
    }
    post!(0);
    post!(3);
    for k in 0..3 {
        put::<S>(&mut inboxes[row % 4][STRAIGHT][k], at, own[k]);
    }
}

/// For three families from `FIRST`: the vector from the far end to the near one, and tension over length.
#[inline(always)]
fn pulls<S: Simd, const FIRST: usize>(
    simd: S,
    window: &[State; 3],
    coefficients: &[Coefficients; 6],
    present: &[Line; 6],
    at: usize,
) -> ([[S::f32s; 3]; 3], [S::f32s; 3]) {
    // Keeps a spring of no length finite.
    let tiny = S::f32s::splat(simd, 1e-12);
    let (mut spans, mut squares, mut rates) = ([[tiny; 3]; 3], [tiny; 3], [tiny; 3]);
    for i in 0..3 {
        let (across, down) = FAMILIES[FIRST + i];
        let far = at.wrapping_add_signed(across);
        for k in 0..3 {
            let span = get(simd, &window[0][k], at) - get(simd, &window[down][k], far);
            let separating = get(simd, &window[0][3 + k], at) - get(simd, &window[down][3 + k], far);
            squares[i] = span.mul_add(span, squares[i]);
            rates[i] = if k == 0 { span * separating } else { span.mul_add(separating, rates[i]) };
            spans[i][k] = span;
        }
    }
    let mut pulls = inverse_sqrt::<S, 3>(simd, squares);
    for i in 0..3 {
        let spring = &coefficients[FIRST + i];
        let inverse = pulls[i];
        let elastic =
            inverse.mul_add(spring.soft[1], spring.soft[0]).max(inverse.mul_add(spring.stiff[1], spring.stiff[0]));
        pulls[i] = (inverse * inverse).mul_add(rates[i] * spring.damping, elastic);
        pulls[i] *= get(simd, &present[FIRST + i], at);
    }
    (spans, pulls)
}

#[inline(always)]
fn acceleration<S: Simd>(simd: S, inboxes: &Inboxes, load: &Load, at: usize) -> [S::f32s; 3] {
    let inverse_mass = get(simd, &load[3], at);
    let mut result = [inverse_mass; 3];
    for k in 0..3 {
        let force = (get(simd, &inboxes[0][k], at + 1) + get(simd, &inboxes[STRAIGHT][k], at))
            + (get(simd, &inboxes[2][k], at - 1) + get(simd, &inboxes[3][k], at - 2));
        result[k] = force.mul_add(inverse_mass, get(simd, &load[k], at));
    }
    result
}

#[inline(always)]
fn advance<S: Simd>(simd: S, stage: Stage, a: [S::f32s; 3], [state, trial, next]: [&mut State; 3], at: usize) {
    let moving = if matches!(stage, Stage::First { .. } | Stage::Only { .. }) { &*state } else { &*trial };
    let slope = [get(simd, &moving[3], at), get(simd, &moving[4], at), get(simd, &moving[5], at), a[0], a[1], a[2]];
    match stage {
        Stage::First { weight, reach } => {
            add_slope(simd, next, Some(state), slope, weight, at);
            add_slope(simd, trial, Some(state), slope, reach, at);
        }
        Stage::Middle { weight, reach } => {
            add_slope(simd, next, None, slope, weight, at);
            add_slope(simd, trial, Some(state), slope, reach, at);
        }
        Stage::Last { weight } => add_slope(simd, state, Some(next), slope, weight, at),
        Stage::Only { weight, lead } => {
            let zero = S::f32s::splat(simd, 0.0);
            add_slope(simd, state, None, slope, weight, at);
            add_slope(simd, state, None, [a[0], a[1], a[2], zero, zero, zero], lead, at);
        }
    }
}

/// `to` = `from` + `seconds` * `slope`; without `from`, in place.
#[inline(always)]
fn add_slope<S: Simd>(simd: S, to: &mut State, from: Option<&State>, slope: [S::f32s; 6], seconds: f32, at: usize) {
    for k in 0..6 {
        let start = get(simd, &from.unwrap_or(to)[k], at);
        put::<S>(&mut to[k], at, slope[k].mul_add(seconds, start));
    }
}
