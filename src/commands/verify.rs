//! `showreel verify`: runs the checks.

use std::path::PathBuf;
use std::time::Instant;

use anyhow::anyhow;
use serde_json::json;

use super::options::find_scenes;
use super::print;
use crate::failure::{Blame, Outcome};
use crate::gl::{Gpu, context};
use crate::scene::check::{Check, Lab, Measurement};

#[derive(clap::Args)]
pub struct Verify {
    /// Scenes [default: all]
    scenes: Vec<String>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Only the checks whose names contain this
    #[arg(long, value_name = "TEXT")]
    only: Option<String>,
    /// Break each technique on purpose: every check must then fail
    #[arg(long)]
    broken: bool,
    /// Read shaders from this folder
    #[arg(long, value_name = "DIR")]
    shaders: Option<PathBuf>,
}

/// A check that has run. One that could not has a value that is not a number.
pub struct Finding {
    pub check: Check,
    pub measurement: Measurement,
    pub error: Option<String>,
}

impl Finding {
    pub fn passed(&self) -> bool {
        self.error.is_none() && self.measurement.value <= self.check.limit
    }
}

impl Verify {
    pub fn run(self) -> Outcome {
        let run = find_scenes(&self.scenes).bad_input()?;
        let gpu = context::headless()?;
        gpu.read_shaders_from(self.shaders.clone());
        let mut findings = Vec::new();
        for def in run {
            let mut lab = Lab::new(&gpu, Some(def));
            lab.broken = self.broken;
            for check in def.checks.iter().filter(|check| check.name.contains(self.only.as_deref().unwrap_or(""))) {
                let start = Instant::now();
                let finding = examine(&gpu, &lab, check);
                if !self.json {
                    print(format!("{} [{:.1} s]", describe(&finding), start.elapsed().as_secs_f64()));
                }
                findings.push(finding);
            }
            gpu.release_pools();
        }
        if self.json {
            print(format!("{:#}", json!({ "checks": findings.iter().map(to_json).collect::<Vec<_>>() })));
        }
        match findings.iter().filter(|finding| !finding.passed()).count() {
            0 => Ok(()),
            failed => Err(anyhow!("{failed} of {} checks failed", findings.len()).into()),
        }
    }
}

fn examine(gpu: &Gpu, lab: &Lab, check: &Check) -> Finding {
    let (measurement, error) = match (check.run)(lab) {
        Ok(measurement) => (measurement, None),
        Err(error) => (Measurement::new(f64::NAN), Some(format!("{error:#}"))),
    };
    let faults = gpu.shader_errors().into_iter().chain(gpu.take_faults());
    Finding { check: *check, measurement, error: error.into_iter().chain(faults).next() }
}

fn describe(finding: &Finding) -> String {
    let Check { name, unit, limit, .. } = finding.check;
    let verdict = if finding.passed() { "ok    " } else { "FAILED" };
    let error = finding.error.as_ref().map(|error| format!(": {error}")).unwrap_or_default();
    format!("{verdict} {name:32} {:.3e} of at most {limit} {unit}{error}", finding.measurement.value)
}

fn to_json(finding: &Finding) -> serde_json::Value {
    let Check { name, truth, unit, limit, .. } = finding.check;
    let (value, passed) = (finding.measurement.value, finding.passed());
    let mut entry =
        json!({"name": name, "truth": truth, "value": value, "limit": limit, "unit": unit, "passed": passed});
    if let Some(error) = &finding.error {
        entry["error"] = json!(error);
    }
    entry
}
