//! Any video file, decoded by an ffmpeg process and handed over by a thread, so that no frame waits for it.

use std::ffi::OsString;
use std::fs::File;
use std::io::{ErrorKind, Read, Seek};
use std::path::{Path, PathBuf};
use std::process::{ChildStdout, Command, Stdio};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::format::{FRAMES_PER_S, SIZE, VideoFrame};
use super::hdr::HdrDecoder;
use super::probe::Probe;
use crate::platform::files::leftovers::Subprocess;
use crate::platform::{IN_BROWSER, files};

/// Enough to cover the moment that ffmpeg takes to start again at the end of each loop.
const FRAMES_AHEAD: usize = 12;
/// A video this short loops from memory, and so starts no process over and over.
const MAX_CACHED_FRAMES: usize = 72;
/// How long a caller that waits will do so without any sign of progress.
const TIMEOUT: Duration = Duration::from_secs(12);

/// How much of ffmpeg's messages is read.
const MAX_LOG_BYTES: u64 = 1 << 20;

/// The frame's number and its picture, which is left out if it is already late.
type Message = Result<(u64, Option<VideoFrame>)>;

pub struct Stream {
    path: PathBuf,
    shared: Arc<Shared>,
    messages: Receiver<Message>,
    shown: Option<(u64, VideoFrame)>,
}

#[derive(Default)]
struct Shared {
    wanted: AtomicU64,
    process: Mutex<Option<Subprocess>>,
}

impl Shared {
    fn process(&self) -> MutexGuard<'_, Option<Subprocess>> {
        self.process.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Stream {
    /// Returns at once. Whether ffmpeg can read the file shows when the first picture is asked for.
    pub fn open(path: &Path) -> Result<Self> {
        ensure!(!IN_BROWSER, "a video of your own needs ffmpeg, which a browser cannot run; use the desktop program");
        files::open_ordinary(path)?;
        let (sender, messages) = sync_channel(FRAMES_AHEAD);
        let shared = Arc::new(Shared::default());
        let decoder = Decoder { path: path.to_owned(), shared: shared.clone(), sender };
        std::thread::Builder::new().name("video".to_owned()).spawn(move || {
            if let Err(error) = decoder.run() {
                decoder.sender.send(Err(error)).ok();
            }
        })?;
        Ok(Self { path: path.to_owned(), shared, messages, shown: None })
    }

    pub fn picture(&mut self, frame: u64, wait: bool) -> Result<Option<VideoFrame>> {
        if frame < self.shared.wanted.load(Ordering::Relaxed) {
            *self = Self::open(&self.path)?;
        }
        self.shared.wanted.store(frame, Ordering::Relaxed);
        while self.shown.as_ref().is_none_or(|shown| shown.0 < frame) {
            match self.messages.recv_timeout(if wait { TIMEOUT } else { Duration::ZERO }) {
                Ok(message) => {
                    if let (number, Some(picture)) = message? {
                        self.shown = Some((number, picture));
                    }
                }
                Err(RecvTimeoutError::Timeout) if !wait => break,
                Err(_) => bail!("ffmpeg has stopped giving frames of {}", self.path.display()),
            }
        }
        Ok(self.shown.as_ref().map(|shown| shown.1.clone()))
    }

    pub fn is_behind(&self) -> bool {
        self.shown.as_ref().is_none_or(|shown| shown.0 < self.shared.wanted.load(Ordering::Relaxed))
    }
}

impl Drop for Stream {
    fn drop(&mut self) {
        self.shared.process().take();
    }
}

struct Decoder {
    path: PathBuf,
    shared: Arc<Shared>,
    sender: SyncSender<Message>,
}

impl Decoder {
    /// Plays the file over and over. It ends in an error, at the latest when nobody listens any more.
    fn run(&self) -> Result<()> {
        let probe = self.probe()?;
        let mut next = 0;
        let mut kept = Vec::new();
        let length = self.decode(&probe, |picture| {
            if kept.len() < MAX_CACHED_FRAMES {
                kept.push(picture.clone());
            }
            self.offer(&mut next, picture)
        })?;
        loop {
            // Whole loops that are already past are skipped.
            next += self.shared.wanted.load(Ordering::Relaxed).saturating_sub(next) / length * length;
            if length == kept.len() as u64 {
                kept.iter().try_for_each(|picture| self.offer(&mut next, picture.clone()))?;
            } else {
                self.decode(&probe, |picture| self.offer(&mut next, picture))?;
            }
        }
    }

    fn offer(&self, next: &mut u64, picture: VideoFrame) -> Result<()> {
        let number = *next;
        let late_by = self.shared.wanted.load(Ordering::Relaxed).saturating_sub(*next);
        *next += 1;
        if late_by == 0 {
            return self.sender.send(Ok((number, Some(picture)))).map_err(|_| anyhow!("the television is off"));
        }
        // Catching up must not wait for a reader. A video too heavy to keep up with still shows, slowly.
        let keep = late_by < FRAMES_AHEAD as u64 || number.is_multiple_of(4);
        self.sender.try_send(Ok((number, keep.then_some(picture)))).ok();
        ensure!(Arc::strong_count(&self.shared) > 1, "the television is off");
        Ok(())
    }

    /// Given no output, ffmpeg describes its input and ends.
    fn probe(&self) -> Result<Probe> {
        let (mut output, log) = self.start(&mut reading(&self.path, &["-hide_banner"])?)?;
        std::io::copy(&mut output, &mut std::io::sink())?;
        let probe = Probe::from_log(&self.finish(log));
        ensure!(
            !probe.lacks_picture,
            "{} has no picture, only sound, text or cover art; choose a video file",
            self.path.display()
        );
        Ok(probe)
    }

    /// Runs ffmpeg through the file once, and returns how many frames there were.
    fn decode(&self, probe: &Probe, mut each: impl FnMut(VideoFrame) -> Result<()>) -> Result<u64> {
        let (mut output, log) = self.start(&mut decoding(&self.path, probe)?)?;
        let hdr = probe.hdr.map(HdrDecoder::new);
        let (mut frames, mut bytes) = (0, vec![0; SIZE[0] * SIZE[1] * if hdr.is_some() { 8 } else { 4 }]);
        while output.read_exact(&mut bytes).is_ok() {
            each(Arc::new(hdr.as_ref().map_or_else(|| bytes.clone(), |hdr| hdr.to_srgb(&bytes))))?;
            frames += 1;
        }
        let log = self.finish(log);
        let reason = log.lines().last().and_then(|line| line.rsplit(": ").next()).unwrap_or("it has no frames");
        ensure!(
            frames > 0,
            "{} is not a video that ffmpeg can play ({reason}); if it should be one, download it again",
            self.path.display()
        );
        Ok(frames)
    }

    /// Returns ffmpeg's output and its messages. They go to a file, since a pipe that nobody reads would stop it.
    fn start(&self, command: &mut Command) -> Result<(ChildStdout, File)> {
        files::open_ordinary(&self.path)?;
        let log = tempfile::tempfile().context("cannot make a temporary file for ffmpeg's messages")?;
        let started = Subprocess::spawn(command.stderr(log.try_clone()?));
        let ffmpeg = started.map_err(|error| match error.kind() {
            ErrorKind::NotFound => anyhow!(
                "playing {} needs ffmpeg, which was not found; install it (`sudo apt install ffmpeg`), or leave \
                 tv.video empty for the built-in clip",
                self.path.display()
            ),
            _ => anyhow!("cannot start ffmpeg: {error}"),
        })?;
        let output = ffmpeg.take(|child| &mut child.stdout).context("ffmpeg has no output")?;
        *self.shared.process() = Some(ffmpeg);
        Ok((output, log))
    }

    /// Ends the process, and returns its messages.
    fn finish(&self, mut log: File) -> String {
        self.shared.process().take();
        let mut text = Vec::new();
        log.rewind().and_then(|()| log.take(MAX_LOG_BYTES).read_to_end(&mut text)).ok();
        String::from_utf8_lossy(&text).into_owned()
    }
}

fn reading(path: &Path, options: &[&str]) -> Result<Command> {
    // The prefix keeps a name with a colon or a dash from being taken for a protocol or an option.
    let mut input = OsString::from("file:");
    input.push(std::path::absolute(path)?);
    let mut command = Command::new("ffmpeg");
    command.args(options).args(["-nostdin", "-protocol_whitelist", "file", "-i"]).arg(input);
    command.stdin(Stdio::null()).stdout(Stdio::piped());
    Ok(command)
}

fn decoding(path: &Path, probe: &Probe) -> Result<Command> {
    let [width, height] = SIZE;
    let pixels = if probe.hdr.is_some() { "rgba64le" } else { "rgba" };
    // Square pixels, a fixed rate, black bars round whatever is not 4:3, and GL's order of rows.
    let filters = format!(
        "fps={FRAMES_PER_S}:start_time=0:eof_action=pass,\
         scale='max(1,min({width},{height}*dar))':'max(1,min({height},{width}/dar))',format={pixels},\
         pad={width}:{height}:-1:-1,vflip"
    );
    // In the name of a still picture, %d would stand for the numbers of a sequence.
    let literal_name: &[&str] = if probe.is_still { &["-f", "image2", "-pattern_type", "none"] } else { &[] };
    let mut command = reading(path, &[&["-v", "error"], literal_name].concat())?;
    // A capital V leaves out cover art.
    command.args(["-map", "0:V:0", "-vf", &filters, "-f", "rawvideo", "-pix_fmt", pixels, "-"]);
    Ok(command)
}
