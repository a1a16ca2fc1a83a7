//! The options that put two values of one parameter in one picture.

use anyhow::{Context, Result};

use crate::framework::SceneDef;
use crate::params::Compared;
use crate::stage::Comparison;

#[derive(clap::Args, Clone, Default)]
pub struct ComparisonOptions {
    /// Show two values of a parameter, on either side of a divider
    #[arg(long, num_args = 3, value_names = ["KEY", "LEFT", "RIGHT"], allow_hyphen_values = true)]
    #[arg(action = clap::ArgAction::Set)]
    pub compare: Vec<String>,
    /// Where the divider of --compare stands, from 0 at the left to 1 [default: 0.5]
    #[arg(long, value_name = "SHARE", requires = "compare", value_parser = parse_share, allow_hyphen_values = true)]
    pub divider: Option<f32>,
    /// Show the middle of both pictures of --compare, and not a wipe from one to the other
    #[arg(long, requires = "compare")]
    pub side_by_side: bool,
}

impl ComparisonOptions {
    pub fn key(&self) -> Option<&str> {
        self.compare.first().map(|key| key.trim())
    }

    /// `None` for a scene that lacks the parameter.
    pub fn for_scene(&self, def: &SceneDef) -> Result<Option<Comparison>> {
        let (Some(Ok(info)), [_, left, right]) = (self.key().map(|key| def.schema.info(key)), &self.compare[..]) else {
            return Ok(None);
        };
        let values = [def.schema.parse(info.key, left)?.1, def.schema.parse(info.key, right)?.1];
        let plain = Comparison::new(Compared { key: info.key, values });
        Ok(Some(Comparison {
            divider: self.divider.unwrap_or(plain.divider),
            side_by_side: self.side_by_side,
            ..plain
        }))
    }
}

fn parse_share(text: &str) -> Result<f32> {
    text.trim().parse().ok().filter(|share| (0.0..=1.0).contains(share)).context("write a number from 0 to 1")
}
