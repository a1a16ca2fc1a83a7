//! One run of ffmpeg. Its exit status is not to be trusted: 5.1 says that the disk is full, and exits with 0.

use std::ffi::OsString;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;
use std::process::{ChildStdin, ChildStdout, Command, Stdio};
use std::thread::JoinHandle;

use anyhow::{Context, Result, ensure};

use crate::platform::files::leftovers::Subprocess;

const NO_FFMPEG: &str = "cannot start ffmpeg; install it (Debian and Ubuntu: sudo apt-get install ffmpeg), \
                         or give --out a folder for PNG files";
/// Only errors are logged, each with its level, which tells them from what a library or a wrapper script prints.
const STRICT: [&str; 4] = ["-nostdin", "-xerror", "-loglevel", "level+error"];
const ERROR_LEVELS: [&str; 3] = ["[error] ", "[fatal] ", "[panic] "];
const LOG_LINES_KEPT: usize = 20;
const LOG_LINES_SHOWN: usize = 3;

pub struct Ffmpeg {
    process: Subprocess,
    pub input: ChildStdin,
    pub output: ChildStdout,
    /// Read all along, since a full pipe would stall ffmpeg, and a file could be on the disk that is full.
    log: JoinHandle<Vec<String>>,
}

impl Ffmpeg {
    /// Its arguments are each file with the words that go before it, and then the words of `after`.
    pub fn start(files: &[(&str, &Path)], after: &str) -> Result<Self> {
        let mut command = Command::new("ffmpeg");
        command.args(STRICT);
        for (before, file) in files {
            // The prefix keeps a name with a colon or a dash from being taken for a protocol or an option.
            let mut url = OsString::from("file:");
            url.push(file);
            command.args(before.split_whitespace()).arg(url);
        }
        command.args(after.split_whitespace());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let process = Subprocess::spawn(&mut command).context(NO_FFMPEG)?;
        let input = process.take(|child| &mut child.stdin).context("ffmpeg has no input")?;
        let output = process.take(|child| &mut child.stdout).context("ffmpeg has no output")?;
        let errors = process.take(|child| &mut child.stderr).context("ffmpeg has no log")?;
        let log = std::thread::Builder::new().spawn(|| first_lines(errors))?;
        Ok(Self { process, input, output, log })
    }

    /// Closes its input and waits for its end. Any error in its log is a failure.
    pub fn finish(self) -> Result<()> {
        drop(self.input);
        let status = self.process.wait()?;
        let log = self.log.join().unwrap_or_default();
        let errors: Vec<&str> = log
            .iter()
            .filter_map(|line| ERROR_LEVELS.iter().find_map(|level| Some(line.split_once(level)?.1)))
            .collect();
        let shown = if errors.is_empty() { log.iter().map(String::as_str).collect() } else { errors.clone() };
        let ending = (!status.success()).then(|| status.to_string());
        let causes: Vec<&str> = shown.into_iter().take(LOG_LINES_SHOWN).chain(ending.as_deref()).collect();
        ensure!(status.success() && errors.is_empty(), "ffmpeg failed: {}", causes.join("; "));
        Ok(())
    }
}

/// Reads to the end.
fn first_lines(log: impl Read) -> Vec<String> {
    let mut lines = BufReader::new(log).split(b'\n').map_while(Result::ok);
    let first = lines.by_ref().take(LOG_LINES_KEPT).map(|line| String::from_utf8_lossy(&line).trim().into()).collect();
    lines.for_each(drop);
    first
}
