//! Two values of one parameter in one picture: what is wanted, how the player is brought to it, and where each side is.

use super::Stage;
use crate::failure::Failure;
use crate::framework::{Audience, StageParams, Switch};
use crate::params::{Compared, Params, Side};

#[derive(Clone, Debug, PartialEq)]
pub struct Comparison {
    pub compared: Compared,
    /// 0 to 1 from the left.
    pub divider: f32,
    /// Whether each side shows the middle of its picture. Otherwise the divider wipes from one picture to the other.
    pub side_by_side: bool,
}

impl Comparison {
    pub fn new(compared: Compared) -> Self {
        Self { compared, divider: 0.5, side_by_side: false }
    }

    /// Where `side` begins and ends, in shares of the width.
    pub fn span(&self, side: Side) -> [f32; 2] {
        if side == Side::Left { [0.0, self.divider] } else { [self.divider, 1.0] }
    }

    /// How far the picture of `side` is moved to the right, as a share of the width.
    pub fn shift(&self, side: Side) -> f32 {
        let [from, to] = self.span(side);
        if self.side_by_side { from.midpoint(to) - 0.5 } else { 0.0 }
    }

    /// From a place across the output to the same across the picture that shows there.
    pub fn unshifted(&self, across: f32) -> f32 {
        across - self.shift(if across < self.divider { Side::Left } else { Side::Right })
    }
}

impl Stage {
    /// Starts or ends a comparison. The work waits for the next seek, tick or frame, so a seek that follows is the
    /// only replay.
    pub fn compare(&mut self, compared: Option<Compared>) {
        self.comparison = compared.map(Comparison::new);
    }

    pub fn compared(&self) -> Option<&Compared> {
        self.comparison.as_ref().map(|comparison| &comparison.compared)
    }

    /// The comparison, once both its sides can be drawn.
    pub fn shown_comparison(&self) -> Option<&Comparison> {
        self.comparison.as_ref().filter(|_| self.player.as_ref().is_some_and(|player| player.compared().is_some()))
    }

    /// The stage's own parameters on each side; without a comparison they are the same.
    pub(super) fn params_of_sides(&self) -> [StageParams; 2] {
        Side::BOTH.map(|side| {
            let mut settings = self.settings();
            settings.extend(self.compared().map(|compared| compared.setting(side)));
            StageParams::from_settings(&settings)
        })
    }

    /// Brings both sides to the present moment as if they had had their values from the start.
    pub(super) fn continue_comparing(&mut self) {
        let (Switch::NeedsReplay, Some(player)) = (self.switch_sides(), &mut self.player) else { return };
        let time = player.time();
        let track_time = player.def.script.track_time(time);
        if let Some(sought) = self.seeking {
            self.replay_to(sought);
        } else if self.setup.audience == Audience::Person && track_time < time || !player.remembers_all() {
            // Replaying all that a presenter has talked through could take minutes.
            self.seek(track_time);
            self.say("The scene has run for long, so it was replayed without your keys");
        } else {
            // A restart drops the keys that have yet to reach a tick.
            let input = player.input.clone();
            player.recall();
            self.replay_to(time);
            self.player.iter_mut().for_each(|player| player.input.clone_from(&input));
        }
    }

    /// Hands the player the comparison that is wanted. Its next rewind then starts from zero.
    pub(super) fn switch_sides(&mut self) -> Switch {
        let Some(player) = &mut self.player else { return Switch::Nothing };
        let wanted = self.comparison.as_ref().map(|comparison| &comparison.compared);
        let switch = player.compare(&self.gpu, wanted).unwrap_or_else(|error| {
            self.comparison = None;
            self.fail(Failure::BadInput(error));
            Switch::Done
        });
        if switch != Switch::Nothing {
            self.forget_frames();
        }
        switch
    }
}
