//! The frame debugger without a window: `shot`'s options for it, and its part of `--stats`.

use anyhow::{Result, anyhow, ensure};
use serde_json::{Value, json};

use crate::gl::capture::{DrawRecord, Highlight, PixelEvent, Rejection};
use crate::stage::debugger::{Aspect, Debugger};

#[derive(clap::Args)]
pub struct Debugging {
    /// The target of the frame's Nth draw, as that draw left it; --stats lists the draws
    #[arg(long, value_name = "N", value_parser = parse_draw, conflicts_with = "buffer", allow_hyphen_values = true)]
    draws: Option<usize>,
    /// Add this pixel's history to --stats; counted from 0,0 at the top left
    #[arg(long, value_name = "X,Y", value_parser = parse_pixel, allow_hyphen_values = true)]
    pixel: Option<[u32; 2]>,
    /// How many fragments each pixel of the main view was given, instead of the final picture
    #[arg(long, conflicts_with = "buffer")]
    overdraw: bool,
}

fn parse_draw(text: &str) -> Result<usize> {
    text.trim().parse().ok().filter(|number| *number > 0).ok_or_else(|| anyhow!("draws are counted from 1"))
}

fn parse_pixel(text: &str) -> Result<[u32; 2]> {
    let pixel = text.split_once(',').and_then(|(x, y)| Some([x.trim().parse().ok()?, y.trim().parse().ok()?]));
    pixel.ok_or_else(|| anyhow!("a pixel is two whole numbers from the top left, such as 640,360"))
}

impl Debugging {
    /// `is_told` is whether there are statistics or panels for a history to go to.
    pub fn check(&self, [width, height]: [u32; 2], is_told: bool) -> Result<()> {
        let Some([x, y]) = self.pixel else { return Ok(()) };
        let (right, bottom) = (width - 1, height - 1);
        ensure!(
            x < width && y < height,
            "--pixel {x},{y} is outside the picture of {width}x{height}; give 0,0 to {right},{bottom}"
        );
        ensure!(is_told, "--pixel adds its history to --stats; give --stats F.json too");
        Ok(())
    }

    pub fn debugger(&self, for_stats: bool, with_ui: bool) -> Option<Debugger> {
        let aspect = if self.overdraw { Aspect::Overdraw } else { Aspect::Color };
        let mut debugger = Debugger::new(self.draws.map(|number| number - 1), self.pixel, aspect);
        debugger.highlight = if with_ui { Highlight::Outline } else { Highlight::Off };
        (for_stats || debugger.is_in_use()).then_some(debugger)
    }
}

/// How many draws a frame has is known only once it is drawn.
pub fn check_draw(debugger: &Debugger, scene: &str) -> Result<()> {
    let count = debugger.findings.log.draws.len();
    let Some(number) = debugger.draw.map(|draw| draw + 1) else { return Ok(()) };
    ensure!(number <= count, "--draws {number}: this frame of {scene} has {count} draws; give 1 to {count}");
    Ok(())
}

/// Adds `draws` to `stats`, and `pixel_history` if there is a pixel.
pub fn describe(debugger: &Debugger, stats: &mut Value) {
    let log = &debugger.findings.log;
    let draw = |(index, draw): (usize, &DrawRecord)| {
        let pass = log.pass_of(index);
        json!({
            "draw": index + 1,
            "pass": pass.name,
            "target": pass.target.name,
            "shader": draw.pipeline.fragment,
            "vertex_shader": draw.pipeline.vertex,
            "triangles": draw.triangles,
            "instances": draw.instances,
        })
    };
    let event = |event: &PixelEvent| {
        let pass = log.pass_of(event.draw);
        json!({
            "draw": event.draw + 1,
            "pass": pass.name,
            "target": pass.target.name,
            "shader": log.draws[event.draw].pipeline.fragment,
            "rejected": event.rejection.map(Rejection::name),
            "color": event.color.map(<[f32; 4]>::from),
            "depth": event.depth,
        })
    };
    stats["draws"] = log.draws.iter().enumerate().map(draw).collect();
    if let Some(events) = debugger.pixel_history() {
        stats["pixel_history"] = events.into_iter().map(event).collect();
    }
}
