//! The command line. `docs/command-line.md` is its manual.

mod bake;
mod bench;
mod compare;
mod info;
mod list;
mod options;
mod shot;
mod verify;

use std::ffi::OsString;
use std::io::Write;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::failure::Outcome;

#[derive(Parser)]
#[command(name = "showreel", version, about, args_conflicts_with_subcommands = true)]
struct CommandLine {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Draw one frame to a file; needs no display
    Shot(shot::Shot),
    /// Draw each technique off and on, side by side
    Compare(compare::Compare),
    /// Time frames along the camera tracks
    Bench(bench::Bench),
    /// Measure the techniques against their truths
    Verify(verify::Verify),
    /// List the scenes with their parameters, presets, buffers, keys and techniques
    List(list::List),
    /// Describe the driver, and say what is missing
    Info,
    /// Remake a scene's baked assets
    Bake(bake::Bake),
}

/// Runs the program. `args` start with its name, as [`std::env::args_os`] gives them.
pub fn run(args: impl IntoIterator<Item = OsString>) -> ExitCode {
    let line = match CommandLine::try_parse_from(args) {
        Ok(line) => line,
        Err(error) => {
            let _ = error.print();
            return ExitCode::from(error.exit_code() as u8);
        }
    };
    let outcome: Outcome = match line.command {
        Some(Command::Shot(shot)) => shot.run(),
        Some(Command::Compare(compare)) => compare.run(),
        Some(Command::Bench(bench)) => bench.run(),
        Some(Command::Verify(verify)) => verify.run(),
        Some(Command::List(list)) => list.run(),
        Some(Command::Info) | None => info::run(),
        Some(Command::Bake(bake)) => bake.run(),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => {
            eprintln!("error: {}", failure.message());
            ExitCode::from(failure.status())
        }
    }
}

/// `println!` panics when its reader has gone, as after `showreel list | head`.
fn print(text: impl std::fmt::Display) {
    let _ = writeln!(std::io::stdout(), "{text}");
}
