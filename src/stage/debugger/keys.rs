//! Steps through the frame. While the debugger is open, the arrows and the left button are its own.

use super::{Aspect, Debugger};
use crate::framework::Key;
use crate::stage::Stage;

impl Debugger {
    /// After the last draw comes the finished picture, and after that the first draw.
    pub fn step_draw(&mut self, forwards: bool) {
        self.step_among(0..self.findings.log.draws.len(), forwards);
    }

    /// From the end of one pass to the end of the next.
    pub fn step_pass(&mut self, forwards: bool) {
        self.step_among(self.findings.log.runs().into_iter().map(|run| run.end - 1), forwards);
    }

    fn step_among(&mut self, mut stops: impl DoubleEndedIterator<Item = usize>, forwards: bool) {
        let from = self.chosen();
        self.draw = match forwards {
            true => stops.find(|stop| from.is_none_or(|from| *stop > from)),
            false => stops.rfind(|stop| from.is_none_or(|from| *stop < from)),
        };
    }
}

impl Stage {
    /// Returns whether the debugger has taken the key.
    pub(in crate::stage) fn debugger_key(&mut self, key: Key) -> bool {
        let Some((debugger, player)) = self.debugger.as_mut().zip(self.player.as_ref()) else { return false };
        match key {
            Key::Left | Key::Right => debugger.step_draw(key == Key::Right),
            Key::Up | Key::Down => debugger.step_pass(key == Key::Down),
            Key::Click => {
                let (uv, [width, height]) = (player.input.pointer_uv, debugger.findings.size.map(|n| n as f32));
                // The pointer is at a pixel's corner, which rounding must not move to the pixel before.
                debugger.pixel = Some([uv.x * width, (1.0 - uv.y) * height].map(|at| (at + 0.01) as u32));
                self.paused = true;
            }
            Key::Escape if self.help_shown => return false,
            Key::Escape if debugger.pixel.is_some() => debugger.pixel = None,
            Key::Escape if debugger.is_in_use() => (debugger.draw, debugger.aspect) = (None, Aspect::Color),
            _ => return false,
        }
        self.touch();
        true
    }
}
