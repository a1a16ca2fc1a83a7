//! The pacer on simulated machines and displays.

use super::*;
use crate::framework::script::Quality::{self, High, Low, Medium};

const BEST: Level = Level::of(High);
const WINDOW: [u32; 2] = [1920, 1080];
const RATES_HZ: [f64; 3] = [24.0, 60.0, 144.0];

#[derive(Clone, Copy, Debug)]
struct Machine {
    rate_hz: f64,
    tells_rate: bool,
    has_timer: bool,
    /// Whether a frame that misses a refresh holds up the next one, as with two buffers and not three.
    waits: bool,
    /// At the best level.
    gpu_ms: f64,
    cpu_ms: f64,
}

const PLAIN: Machine =
    Machine { rate_hz: 60.0, tells_rate: true, has_timer: true, waits: true, gpu_ms: 5.0, cpu_ms: 2.0 };

/// Every display, with and without each thing that a system may lack.
fn machines() -> impl Iterator<Item = Machine> {
    let with = |rate_hz, bits: u8| {
        let [tells_rate, has_timer, waits] = [1, 2, 4].map(|bit| bits & bit != 0);
        Machine { rate_hz, tells_rate, has_timer, waits, ..PLAIN }
    };
    RATES_HZ.into_iter().flat_map(move |rate_hz| (0..8).map(move |bits| with(rate_hz, bits)))
}

impl Machine {
    /// A tenth of the work is at the window's size, and the rest grows with the pixels and the tier.
    fn gpu_ms_at(&self, level: Level) -> f64 {
        let (tier_scale, pixel_cost) = [(0.5, 0.5), (0.75, 0.7), (1.0, 1.0)][level.quality() as usize];
        let scale = tier_scale * f64::from(level.scale_share(WINDOW));
        self.gpu_ms * (0.1 + 0.9 * pixel_cost * scale * scale)
    }

    /// What a viewer may expect: every refresh, or at 144 Hz every second one.
    fn aim_ms(&self) -> f64 {
        1e3 / if self.rate_hz == 144.0 { 72.0 } else { self.rate_hz }
    }

    fn with_load(self, aims: f64) -> Self {
        Self { gpu_ms: aims * self.aim_ms(), ..self }
    }
}

struct Simulation {
    pacer: Pacer,
    random: fastrand::Rng,
}

#[derive(Debug, Default)]
struct Run {
    changes: Vec<Level>,
    frames_per_s: f64,
}

impl Simulation {
    fn new() -> Self {
        Self { pacer: Pacer::new(0, BEST, false), random: fastrand::Rng::with_seed(1) }
    }

    fn run(&mut self, machine: Machine, seconds: f64) -> Run {
        let period_ms = 1e3 / machine.rate_hz;
        self.pacer.set_display_period(machine.tells_rate.then_some(period_ms));
        let mut run = Run::default();
        let (mut shown_ms, mut ready_ms) = (0.0, 0.0_f64);
        while shown_ms < seconds * 1e3 {
            let level = self.pacer.level();
            let gpu_ms = machine.gpu_ms_at(level) * (0.95 + 0.1 * self.random.f64());
            let start_ms = if machine.waits { shown_ms } else { ready_ms.max(shown_ms - period_ms) };
            ready_ms = start_ms + gpu_ms.max(machine.cpu_ms);
            let interval_ms = ((ready_ms - shown_ms) / period_ms).ceil().max(1.0) * period_ms;
            shown_ms += interval_ms;
            self.pacer.observe(FrameTimes {
                interval_ms: interval_ms + self.random.f64() - 0.5,
                cpu_ms: machine.cpu_ms,
                gpu_ms: machine.has_timer.then_some(gpu_ms),
            });
            run.changes.extend(Some(self.pacer.level()).filter(|new| *new != level));
            run.frames_per_s += 1.0 / seconds;
        }
        run
    }
}

#[test]
fn a_machine_that_keeps_up_is_left_alone() {
    for machine in machines().filter(|machine| machine.tells_rate || machine.rate_hz > 24.0) {
        assert_eq!(Simulation::new().run(machine.with_load(0.9), 120.0).changes, [], "{machine:?}");
    }
}

#[test]
fn every_load_settles_near_the_best_level_that_holds_the_rate_and_stays_there() {
    for machine in machines().flat_map(|machine| [0.5, 1.2, 1.6, 2.1, 3.0, 4.5].map(|aims| machine.with_load(aims))) {
        let mut simulation = Simulation::new();
        simulation.run(machine, 200.0);
        let run = simulation.run(machine, 400.0);
        let level = simulation.pacer.level();
        // A display of unknown rate is taken for one of 60 Hz until it proves slower.
        let aim_ms = if machine.tells_rate { machine.aim_ms() } else { machine.aim_ms().max(1e3 / 60.0) };
        assert!(run.frames_per_s > 0.92e3 / aim_ms, "{machine:?} {run:?}");
        // A level that only just fits may be left late. Without a timer, only trials tell that the load has not fallen.
        assert!(run.changes.len() <= if machine.has_timer { 1 } else { 4 }, "{machine:?} {run:?}");
        assert!(level == BEST || machine.gpu_ms_at(level.up()) > 0.75 * machine.aim_ms(), "{machine:?} {level:?}");
    }
}

#[test]
fn the_scale_gives_way_before_the_tier_and_within_seconds() {
    for machine in machines().filter(|machine| machine.tells_rate) {
        let mut simulation = Simulation::new();
        let changes = simulation.run(machine.with_load(1.2), 2.0).changes;
        assert_eq!(changes, [BEST.down(1)], "{machine:?}");
        assert_eq!(changes[0].quality(), High);

        let slow = machine.with_load(4.5);
        let changes = Simulation::new().run(slow, 6.0).changes;
        assert!(changes.iter().any(|level| slow.gpu_ms_at(*level) < slow.aim_ms()), "{slow:?} {changes:?}");
    }
}

#[test]
fn a_hitch_changes_nothing_and_a_slow_spell_is_made_good() {
    for machine in machines().map(|machine| machine.with_load(0.6)) {
        let mut simulation = Simulation::new();
        simulation.run(machine, 100.0);
        for _ in 0..10 {
            assert_eq!(simulation.run(Machine { gpu_ms: 2000.0, ..machine }, 0.1).changes, [], "{machine:?}");
            assert_eq!(simulation.run(machine, 1.5).changes, [], "{machine:?}");
        }
        assert_ne!(simulation.run(machine.with_load(6.0), 4.0).changes, [], "{machine:?}");
        simulation.run(machine, 25.0);
        assert_eq!(simulation.pacer.level(), BEST, "{machine:?}");
    }
}

#[test]
fn trials_that_failed_higher_up_do_not_delay_the_way_back_from_a_slow_spell() {
    for machine in machines().filter(|machine| machine.tells_rate).map(|machine| machine.with_load(1.5)) {
        let mut simulation = Simulation::new();
        simulation.run(machine, 200.0);
        let settled = simulation.pacer.level();
        simulation.run(machine.with_load(7.0), 4.0);
        assert!(simulation.pacer.level() > settled, "{machine:?}");
        simulation.run(machine, 20.0);
        assert_eq!(simulation.pacer.level(), settled, "{machine:?}");
    }
}

#[test]
fn frames_between_interruptions_do_not_count() {
    let mut simulation = Simulation::new();
    for _ in 0..100 {
        assert_eq!(simulation.run(PLAIN.with_load(3.0), 0.6).changes, []);
        simulation.pacer.interrupt();
    }
}

#[test]
fn each_scene_keeps_its_own_level() {
    let mut simulation = Simulation::new();
    let mut visit = |scene: usize, aims: f64| {
        simulation.pacer.set_scene(scene);
        let opening = simulation.pacer.level().quality();
        simulation.run(PLAIN.with_load(aims), 40.0);
        (opening, simulation.pacer.level().quality())
    };
    assert_eq!(visit(0, 5.0), (High, Low));
    assert_eq!(visit(1, 0.5), (Low, High));
    assert_eq!(visit(0, 5.0), (Low, Low));
    assert_eq!(visit(1, 0.5), (High, High));
}

#[test]
fn the_level_follows_the_window_from_one_display_to_another() {
    for machine in machines().filter(|machine| machine.rate_hz == 60.0) {
        let mut simulation = Simulation::new();
        for rate_hz in [24.0, 60.0, 24.0, 144.0] {
            let machine = Machine { rate_hz, gpu_ms: 30.0, ..machine };
            simulation.run(machine, 40.0);
            assert!(simulation.run(machine, 20.0).frames_per_s > 0.9 * rate_hz.min(60.0), "{machine:?}");
            assert_eq!(simulation.pacer.level() == BEST, rate_hz == 24.0, "{machine:?}");
        }
    }
}

#[test]
fn a_guess_that_no_frame_can_refute_ends_with_a_later_scene() {
    let mut simulation = Simulation::new();
    let machine = Machine { tells_rate: false, gpu_ms: 25.0, ..PLAIN };
    simulation.run(Machine { rate_hz: 30.0, ..machine }, 400.0);
    assert_eq!(simulation.pacer.level(), BEST);
    simulation.pacer.set_scene(1);
    assert!(simulation.run(machine, 60.0).frames_per_s > 55.0);
}

#[test]
fn only_the_tier_moves_where_the_scale_is_fixed_or_the_cpu_is_the_limit() {
    let tiers = |qualities: &[Quality]| Vec::from_iter(qualities.iter().copied().map(Level::of));
    let mut simulation = Simulation::new();
    simulation.pacer.set_scale_fixed(true);
    assert_eq!(simulation.run(PLAIN.with_load(20.0), 30.0).changes, tiers(&[Medium, Low]));
    assert_eq!(simulation.run(PLAIN, 30.0).changes, tiers(&[Medium, High]));
    assert_eq!(Simulation::new().run(Machine { cpu_ms: 20.0, ..PLAIN }, 30.0).changes, tiers(&[Medium, Low]));
}

#[test]
fn a_software_driver_aims_at_24_frames_a_second() {
    for (low_ms, quality) in [(4.0, High), (20.0, Medium), (38.0, Low), (50.0, Low)] {
        let mut simulation = Simulation { pacer: Pacer::new(0, Level::of(Low), true), ..Simulation::new() };
        let machine = Machine { has_timer: false, waits: false, ..PLAIN };
        let machine = Machine { gpu_ms: machine.gpu_ms * low_ms / machine.gpu_ms_at(Level::of(Low)), ..machine };
        simulation.run(machine, 60.0);
        let run = simulation.run(machine, 300.0);
        assert!(run.changes.is_empty() && run.frames_per_s > 22.0, "{low_ms} {run:?}");
        assert_eq!(simulation.pacer.level().quality(), quality, "{low_ms}");
        assert_eq!(simulation.pacer.level() > Level::of(Low), low_ms > 45.0, "{low_ms}");
    }
}

#[test]
fn a_dense_window_is_drawn_with_no_more_pixels_than_1440p() {
    for (size, height) in
        [([1920, 1080], 1080.0), ([2560, 1440], 1440.0), ([3840, 2160], 1440.0), ([5120, 2880], 1440.0)]
    {
        assert_eq!((BEST.scale_share(size) * size[1] as f32).round(), height);
    }
}
