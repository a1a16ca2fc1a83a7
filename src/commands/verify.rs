//! `showreel verify`: runs the checks.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};
use serde_json::json;
use web_time::Instant;

use super::catalog::{self, find_scenes};
use super::finding::Finding;
use super::options::check_shader_folder;
use super::outputs::Outputs;
use super::report;
use crate::failure::{Blame, Outcome};
use crate::framework::SceneDef;
use crate::framework::check::{Check, Lab, Measurement};
use crate::gl::Gpu;
use crate::params::unknown;
use crate::platform::files::console::print;
use crate::platform::files::{self, Draft};
use crate::stage::{post_checks, render_checks};

#[derive(clap::Args)]
pub struct Verify {
    /// Scenes, lessons, or `post` for the post effects and the shared renderer [default: all of them]
    scenes: Vec<String>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Write DIR/index.html: one page with every check's pictures
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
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

impl Verify {
    pub fn run(self) -> Outcome {
        let groups = self.groups().bad_input()?;
        self.shaders.as_deref().map(check_shader_folder).transpose().bad_input()?;
        let page = self.out.as_ref().map(|folder| self.start_page(folder)).transpose().bad_input()?;
        // The few checks that need temporary files report it themselves if they can have none.
        let _temporary_folder = files::temporary_folder();
        let gpu = Gpu::headless()?;
        gpu.read_shaders_from(self.shaders.clone());
        let mut findings = Vec::new();
        for (def, checks) in groups {
            let mut lab = Lab::new(&gpu, def);
            lab.broken = self.broken;
            for check in &checks {
                let start = Instant::now();
                let finding = examine(&gpu, &lab, check);
                if !self.json {
                    print(format!("{} [{:.1} s]", describe(&finding), start.elapsed().as_secs_f64()))?;
                }
                findings.push(finding);
            }
            gpu.release_pools();
        }
        if self.json {
            let checks: Vec<_> = findings.iter().map(to_json).collect();
            print(format!("{:#}", json!({ "renderer": gpu.renderer, "checks": checks })))?;
        }
        if let Some(page) = page {
            page.finish(report::page(&gpu.describe(), &findings)?.as_bytes())?;
        }
        match findings.iter().filter(|finding| !finding.passed()).count() {
            0 => Ok(()),
            failed => Err(anyhow!("{failed} of {} checks failed", findings.len()).into()),
        }
    }

    fn start_page(&self, folder: &Path) -> Result<Draft> {
        let path = folder.join("index.html");
        let mut outputs = Outputs::default();
        outputs.add("--out", [&path])?;
        self.shaders.iter().try_for_each(|shaders| outputs.spare_shaders(shaders))?;
        files::make_folder(folder)?;
        Draft::new(&path)
    }

    /// The checks to run, by scene. Those of the post effects have none.
    fn groups(&self) -> Result<Vec<(Option<&'static SceneDef>, Vec<Check>)>> {
        let (post, scenes): (Vec<String>, Vec<String>) = self.scenes.iter().cloned().partition(|name| name == "post");
        let scenes = if scenes.is_empty() && !post.is_empty() { Vec::new() } else { find_scenes(&scenes)? };
        let lessons = catalog::lessons().filter(|_| self.scenes.is_empty());
        let mut groups: Vec<_> = scenes.into_iter().chain(lessons).map(|def| (Some(def), def.checks.clone())).collect();
        if !post.is_empty() || self.scenes.is_empty() || self.scenes == ["all"] {
            groups.push((None, [post_checks::CHECKS.to_vec(), render_checks::all()].concat()));
        }
        if let Some(text) = &self.only {
            let names = || groups.iter().flat_map(|(_, checks)| checks).map(|check| check.name);
            ensure!(names().any(|name| name.contains(text)), unknown("check", text, names()));
            groups.iter_mut().for_each(|(_, checks)| checks.retain(|check| check.name.contains(text)));
        }
        Ok(groups)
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
