//! Everything that ticks change. Nothing here touches GL.

pub mod banners;
pub mod cover;
pub mod drive;
mod drivetrain;
pub mod sparks;
pub mod suspension;

use self::banners::Banners;
use self::cover::Cover;
use self::drive::Drive;
use self::sparks::Sparks;
use crate::framework::TICK_S;
use crate::geometry::grid::Grid;
use crate::geometry::math::{Vec3, mix};
use crate::render::silk::between;
use crate::scenes::car::content::hull::Hull;
use crate::scenes::car::params::CarParams;

/// The share of the way to the pedal's position that the lamps go in a tick.
const LAMP_RESPONSE: f32 = 0.3;
/// After a drive, the hall's lights take this long to come up.
const LIGHTS_UP_S: f32 = 0.8;

#[derive(Clone)]
pub struct State {
    banners: Banners,
    pub cover: Cover,
    pub sparks: Sparks,
    /// 0 to 1.
    pub pedal: f32,
    /// `None` while the car is parked.
    pub drive: Option<Drive>,
    /// 0 to 1.
    pub lights_up: f32,
    /// The silk before the last tick, for frames that fall between two.
    banners_before: [Grid<Vec3>; 2],
    cover_before: Option<Grid<Vec3>>,
}

impl State {
    pub fn new(banners: &Banners, cover: &Cover, params: &CarParams) -> Self {
        Self {
            banners: banners.clone(),
            cover: cover.clone(),
            sparks: Sparks::new(params.spark_physics()),
            pedal: 0.0,
            drive: None,
            lights_up: 1.0,
            banners_before: banners.positions(),
            cover_before: None,
        }
    }

    pub fn reset_silk(&mut self, banners: &Banners, cover: &Cover, params: &CarParams) {
        let Self { pedal, lights_up, .. } = *self;
        let (sparks, drive) = (self.sparks.clone(), self.drive.take());
        *self = Self { sparks, pedal, drive, lights_up, ..Self::new(banners, cover, params) };
    }

    pub fn advance(&mut self, hull: &Hull, params: &CarParams, mut pedal: f32) {
        if params.drive.enabled {
            let drive = self.drive.get_or_insert_default();
            drive.advance(params.drive.springs(), pedal);
            pedal = drive.brake;
        } else {
            self.drive = None;
        }
        self.pedal = mix(self.pedal, pedal, LAMP_RESPONSE);
        if self.drive.as_ref().is_some_and(Drive::is_in_tunnel) {
            // The hall waits in the dark, without its cover.
            self.lights_up = 0.0;
            self.cover.put_away();
            return;
        }
        self.lights_up = (self.lights_up + TICK_S / LIGHTS_UP_S).min(1.0);
        self.banners_before = self.banners.positions();
        self.cover_before = self.cover.positions();
        let hull = params.collision.then_some(hull);
        self.banners.advance(TICK_S, params.wind);
        self.cover.advance(TICK_S, hull);
        self.sparks.advance(TICK_S, params.spark_physics());
    }

    pub fn banners_at(&self, blend: f32) -> [Grid<Vec3>; 2] {
        let now = self.banners.positions();
        [0, 1].map(|index| between(&self.banners_before[index], &now[index], blend))
    }

    pub fn cover_at(&self, blend: f32) -> Option<Grid<Vec3>> {
        let now = self.cover.positions()?;
        Some(between(self.cover_before.as_ref().unwrap_or(&now), &now, blend))
    }
}
