//! `showreel export`: a playlist's handout, as one page with each stop's picture and caption.

use std::fmt::Write;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use image::{ImageFormat, RgbImage};
use indicatif::{ProgressBar, ProgressStyle};

use super::html::{self, escaped};
use super::options::Options;
use super::outputs::Outputs;
use crate::failure::{Blame, Outcome};
use crate::framework::SceneDef;
use crate::framework::playlist::{Stop, Transition};
use crate::host::headless::Headless;
use crate::platform::files::console::tell;
use crate::platform::files::{self, Draft};
use crate::stage::Setup;

const STYLE: &str = include_str!("../../assets/handout.css");
/// How a handout begins, and so how it is told from a page that must not be replaced.
const HEAD: &str = "<!doctype html>\n<meta charset=\"utf-8\">\n<meta name=\"generator\" content=\"showreel export\">\n";

#[derive(clap::Args)]
pub struct Export {
    /// A built-in playlist or a saved one
    #[arg(long, value_name = "NAME|FILE.toml")]
    playlist: String,
    /// The folder for index.html
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    #[command(flatten)]
    options: Options,
}

impl Export {
    pub fn run(self) -> Outcome {
        let mut setup = self.options.playlist_running_alone(&self.playlist)?;
        // A dip would show each stop at its blackest, and a dissolve the one before it.
        setup.lecture.playlist.stops.iter_mut().for_each(|stop| stop.transition = Transition::Cut);
        let playlist = setup.lecture.playlist.clone();
        let path = self.out.join("index.html");
        let draft = self.begin(&path, &setup).bad_input()?;
        let mut host = Headless::new(&self.options.headless_gpu()?, setup, self.options.size)?;

        let style = ProgressStyle::with_template("{bar:40} {pos}/{len} stops").context("progress bar")?;
        let progress = ProgressBar::new(playlist.stops.len() as u64).with_style(style);
        let title = escaped(if playlist.title.is_empty() { "Lecture" } else { &playlist.title });
        let mut page = format!(
            "{HEAD}<meta name=\"viewport\" content=\"width=device-width\">\n<title>{title}</title>\n\
             <style>{STYLE}</style>\n<h1>{title}</h1>\n"
        );
        for (index, stop) in playlist.stops.iter().enumerate() {
            match index.checked_sub(1).map(|before| &playlist.stops[before]) {
                // Its moment is the one at which the stop before it ends.
                Some(before) if stop.view.time.is_none() && before.scene == stop.scene => {
                    host.run_to(host.stage.viewer_s + before.length_s())?;
                }
                _ => {}
            }
            host.stage.go_to_stop(index);
            host.run_to(host.stage.viewer_s)?;
            host.draw_settled(u32::MAX)?;
            page += &section(index + 1, stop, host.stage.def(), &host.picture())?;
            progress.inc(1);
        }
        draft.finish(page.as_bytes())?;
        progress.finish_and_clear();
        tell(format_args!("{} stops are in {}", playlist.stops.len(), path.display()));
        Ok(())
    }

    fn begin(&self, path: &Path, setup: &Setup) -> Result<Draft> {
        let mut outputs = Outputs::default();
        outputs.add("--out", [path])?;
        self.options.spare_inputs(&outputs, setup)?;
        if files::exists(path) {
            let mut start = Vec::new();
            files::open_ordinary(path)?.take(HEAD.len() as u64).read_to_end(&mut start)?;
            let is_replaceable = start.is_empty() || start == HEAD.as_bytes();
            ensure!(
                is_replaceable,
                "{} is not a handout, and was left as it is; choose another folder",
                path.display()
            );
        }
        files::make_folder(&self.out)?;
        Draft::new(path)
    }
}

fn section(number: usize, stop: &Stop, def: &SceneDef, picture: &RgbImage) -> Result<String> {
    let title = if stop.title.is_empty() { &def.script.title } else { &stop.title };
    let mut html = format!("<figure id=\"stop-{number}\">{}", html::image(picture, ImageFormat::Jpeg, title)?);
    write!(html, "<figcaption><h2><span>{number}</span>{}</h2>", escaped(title))?;
    write!(html, "<p>{}</p>", escaped(&stop.view.caption))?;
    for note in notes(stop, def) {
        write!(html, "<p class=\"note\">{}</p>", escaped(&note))?;
    }
    Ok(html + "</figcaption></figure>\n")
}

/// What a reader needs in order to know what the picture shows.
fn notes(stop: &Stop, def: &SceneDef) -> Vec<String> {
    let buffers = def.all_buffers();
    let buffer = |place: &str, name: Option<&str>| {
        let buffer = buffers.iter().find(|buffer| Some(buffer.name) == name)?;
        Some(format!("{place}: the buffer {}. {}", buffer.name, buffer.help))
    };
    let compared = stop.compared.as_ref().and_then(|compared| {
        let (info, [left, right]) = (def.schema.info(compared.key).ok()?, &compared.values);
        Some(format!("{} ({}): {left} on the left, {right} on the right.", info.label, info.key))
    });
    [buffer("Shown", stop.buffer), buffer("Inset", stop.inset), compared].into_iter().flatten().collect()
}
