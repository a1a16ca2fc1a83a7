//! The commands that the docs print must still be accepted, and the film must fit its score.

use std::path::{Path, PathBuf};

use clap::{CommandFactory, FromArgMatches};

use super::catalog::{self, find_scenes};
use super::command_line::{CommandLine, with_command};
use super::options::Options;
use crate::framework::playlist::{Playlist, TOUR};
use crate::sound::Score;

fn pages(folder: &Path) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    entries.filter(|path| path.extension().is_some_and(|extension| extension == "md")).collect()
}

fn check(line: &str) -> Result<(), String> {
    let words = line.split_whitespace().map(|word| word.trim_matches('\'').into()).collect();
    // A picture's title leaves its output to the script, and prose often names a command alone.
    let command = CommandLine::command().mut_subcommands(|command| command.mut_args(|arg| arg.required(false)));
    let matches = command.try_get_matches_from(with_command(words)).map_err(|error| error.to_string())?;
    let (name, matches) = matches.subcommand().unwrap();
    if !["play", "shot", "record", "export", "compare", "bench"].contains(&name) {
        return Ok(());
    }
    let named = ["scene", "scenes"].into_iter().filter_map(|id| matches.try_get_many::<String>(id).ok().flatten());
    let run = find_scenes(&named.flatten().cloned().collect::<Vec<_>>()).map_err(|error| error.to_string())?;
    if let Ok(Some(buffer)) = matches.try_get_one::<String>("buffer") {
        run[0].all_buffers().iter().find(|known| known.name == buffer).ok_or("no such buffer")?;
    }
    let options = Options { shaders: None, ..Options::from_arg_matches(matches).unwrap() };
    // The reader's own files are not here.
    let playlist = matches.try_get_one::<String>("playlist").ok().flatten();
    let setup = playlist.map_or_else(|| options.setup(&run), |name| options.playlist(name, 1));
    let message = setup.err().map(|failure| failure.message());
    message.filter(|message| !message.contains("cannot read")).map_or(Ok(()), Err)
}

#[test]
fn every_command_in_the_docs_is_valid() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let (mut count, mut problems) = (0, Vec::new());
    for page in [root, &root.join("docs"), &root.join("docs/scenes")].into_iter().flat_map(pages) {
        let text = std::fs::read_to_string(&page).unwrap().replace("\\\n", " ");
        for (start, _) in text.match_indices("showreel ") {
            let before = &text[..start];
            let in_block = before.ends_with('\n') && before.matches("```").count() % 2 == 1;
            let line = text[start..].split(['`', '"', '\n', '#', '|', '>']).next().unwrap();
            let is_placeholder =
                |word: &str| word.len() > 2 && word.chars().all(|c| c.is_ascii_uppercase() || "[].".contains(c));
            if (in_block || before.ends_with(['`', '"']))
                && !line.split([' ', '=']).any(is_placeholder)
                && !line.contains(" - ")
            {
                count += 1;
                problems.extend(check(line).err().map(|error| format!("{}: {line}: {error}", page.display())));
            }
        }
    }
    assert!(count > 50 && problems.is_empty(), "{count} commands\n{}", problems.join("\n"));
    assert!(check("showreel shot pool --set water.nothing=1").is_err());
}

#[test]
fn the_score_has_a_section_for_each_visit_of_the_film_whose_shots_all_have_a_time() {
    let film = Playlist::find(TOUR, &Vec::from_iter(catalog::everything())).unwrap();
    assert!(film.stops.iter().all(|shot| shot.view.time.is_some() && shot.duration_s.is_some()));
    let shots = Vec::from_iter(film.stops.iter().zip(film.starts_s()));
    let visits = shots.chunk_by(|shot, next| shot.0.scene == next.0.scene).map(|visit| {
        let (last, last_s) = visit[visit.len() - 1];
        (last.scene.to_owned(), visit[0].1..last_s + last.length_s())
    });
    assert_eq!(Score::load().unwrap().sections, Vec::from_iter(visits));
}
