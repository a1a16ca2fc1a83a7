use fastrand::Rng;

use super::autopilot::Autopilot;
use super::blocks::Stacks;
use super::hierarchy::{ToyInstance, ToyModel};
use super::state::START;
use super::*;
use crate::geometry::math::vec3;
use crate::scenes::drone::content::model::Model;
use crate::scenes::drone::content::model::detail::Detail;
use crate::scenes::drone::content::model::recipe::Recipes;
use crate::scenes::drone::params::DroneParams;

fn new_game() -> Game {
    let objects = Model::room(&Recipes::embedded().unwrap(), Detail::Fine).unwrap();
    Game::new(&objects.into_iter().flat_map(|object| object.colliders).collect::<Vec<_>>())
}

fn run(game: &mut Game, seconds: f32, controls: Controls) {
    let rules = Rules { aggression: 0.0, ..DroneParams::default().rules() };
    (0..(seconds / DT) as usize).for_each(|_| game.step(&controls, EnemyScript::default(), &rules));
}

fn parts_of_drone(game: &Game, model: ToyModel) -> Vec<ToyInstance> {
    let drones =
        |instance: &ToyInstance| instance.model == model && (instance.root - game.drone_position()).norm() < 1e-4;
    game.instances(1.0).into_iter().filter(drones).collect()
}

#[test]
fn with_no_key_held_the_drone_stops_and_hovers() {
    let mut game = new_game();
    run(&mut game, 0.4, Controls { thrust: vec3(0.0, 1.0, 1.0), ..Controls::default() });
    run(&mut game, 1.5, Controls::default());
    let resting = game.drone_position();
    run(&mut game, 0.5, Controls::default());
    assert!(resting.y > START.y + 0.3 && (game.drone_position() - resting).norm() < 0.005);
}

#[test]
fn the_drone_leans_the_way_it_goes_and_its_propellers_lean_with_it() {
    for thrust in [Vec3::x(), -Vec3::x(), Vec3::z(), -Vec3::z()] {
        let mut game = new_game();
        run(&mut game, 0.4, Controls { thrust, ..Controls::default() });
        let up = |instance: &ToyInstance| instance.world_from_model.column(1).xyz();
        let drone_up = up(&parts_of_drone(&game, ToyModel::Drone)[0]);
        assert!(drone_up.dot(&(game.drone_position() - START).normalize()) > 0.2, "{thrust}");
        let propellers = parts_of_drone(&game, ToyModel::Propeller);
        assert_eq!(propellers.len(), 4);
        assert!(propellers.iter().all(|propeller| (up(propeller) - drone_up).norm() < 1e-3 && propeller.spin != 0.0));
    }
}

#[test]
fn the_autopilot_survives_its_tour_and_hits_what_it_is_told_to() {
    let mut game = new_game();
    let mut autopilot = Autopilot::new().unwrap();
    blocks::build(&mut game, Stacks::load().unwrap().of(false));
    for tick in 0..52 * 60 {
        let (controls, script) = autopilot.play(&game, tick as f32 * DT);
        game.step(&controls, script, &DroneParams::default().rules());
    }
    assert_eq!(game.score, 10 * POINTS_PER_HIT);
    assert!(game.health() >= FULL_HEALTH - 1);
}

#[test]
fn the_tops_behind_the_castle_reel_until_the_script_lets_all_three_blow_up() {
    const LAST_BLAST_S: f32 = 20.0;
    let mut game = new_game();
    let mut autopilot = Autopilot::new().unwrap();
    autopilot.at_dusk = true;
    blocks::build(&mut game, Stacks::load().unwrap().of(true));
    let mut play_to = |game: &mut Game, end_s: f32| {
        while game.time_s < end_s {
            let (controls, script) = autopilot.play(game, game.time_s);
            game.step(&controls, script, &DroneParams::default().rules());
        }
    };
    play_to(&mut game, LAST_BLAST_S - 0.3);
    assert!(game.blasts.is_empty() && enemies::all(&game).iter().filter(|enemy| enemy.reels).count() == 3);
    play_to(&mut game, LAST_BLAST_S + 0.1);
    assert_eq!(game.blasts.len(), 3);
}

#[test]
fn the_stacks_stand_until_a_blast_and_then_only_those_near_it_fall() {
    let blocks = |game: &Game| -> Vec<Vec3> {
        game.instances(1.0).iter().filter(|toy| toy.model.is_block()).map(ToyInstance::position).collect()
    };
    let mut game = new_game();
    blocks::build(&mut game, Stacks::load().unwrap().of(false));
    let built = blocks(&game);
    let moved = |game: &Game| -> Vec<Vec3> {
        built.iter().zip(blocks(game)).filter(|(was, is)| (*was - is).norm() > 0.02).map(|pair| *pair.0).collect()
    };
    run(&mut game, 5.0, Controls::default());
    assert!(built.len() > 40 && moved(&game).is_empty());
    let center = vec3(-0.98, 0.3, -0.1);
    blasts::explode(&mut game, center);
    run(&mut game, 0.2, Controls::default());
    assert!(moved(&game).len() >= 15 && moved(&game).iter().all(|was| (was - center).norm() < 0.8));
}

/// How a game is played to its end.
#[derive(Clone, Copy, Debug)]
enum Player {
    Idle,
    /// Free play as in the tour, with its pause after every hit.
    Autopilot,
    /// The same without the pause. It dodges no more than the autopilot does.
    Marksman,
}

/// The seconds survived, up to five minutes, and the score.
fn play_out(player: Player, seed: u64) -> (f32, u32) {
    const AFTER_THE_TOUR_S: f32 = 100.0;
    let mut game = new_game();
    let mut autopilot = Autopilot::new().unwrap();
    let rules = DroneParams::default().rules();
    game.rng = Rng::with_seed(seed);
    while !game.is_over() && game.time_s < 300.0 {
        let controls = autopilot.play(&game, AFTER_THE_TOUR_S + game.time_s).0;
        match player {
            Player::Idle => game.step(&Controls::default(), EnemyScript::default(), &rules),
            _ => game.step(&controls, EnemyScript::default(), &rules),
        }
        if matches!(player, Player::Marksman) {
            autopilot.reset();
        }
    }
    (game.time_s, game.score)
}

#[test]
fn a_game_lasts_minutes_for_a_player_who_fights_back() {
    let [idle, autopilot, marksman] = [Player::Idle, Player::Autopilot, Player::Marksman].map(|player| {
        let mut games: Vec<(f32, u32)> = (0..9).map(|seed| play_out(player, seed)).collect();
        games.sort_by(|a, b| a.0.total_cmp(&b.0));
        println!("{player:?}, seconds and points: {games:.0?}");
        games[games.len() / 2]
    });
    assert!((15.0..60.0).contains(&idle.0) && (90.0..260.0).contains(&autopilot.0));
    assert!(marksman.1 > autopilot.1);
}

#[test]
fn a_higher_score_brings_more_enemies() {
    let enemies_at = |score: u32| {
        let mut game = new_game();
        game.score = score;
        run(&mut game, 0.1, Controls::default());
        game.threats().len()
    };
    assert_eq!([0, 100, 1000, 3100].map(enemies_at), [2, 3, 4, 5]);
}

#[test]
fn random_play_keeps_the_drone_indoors_and_the_world_small() {
    let mut game = new_game();
    let mut rng = Rng::with_seed(3);
    for _ in 0..120 {
        let mut axis = || f32::from(rng.i8(-1..=1));
        run(&mut game, 1.0, Controls { thrust: vec3(axis(), axis(), axis()), turn: axis(), sight: None, fire: true });
        assert!(crate::scenes::drone::content::layout::distance_outside(game.drone_position()) <= 0.0);
        assert!(game.entities() < 100 && game.escaped_balls == 0);
    }
    assert!(game.score > 0);
}
