//! The sound of a window: it hands the stage's cues to a mixer elsewhere, and remembers if the viewer wants none.

use std::path::{Path, PathBuf};

use anyhow::Result;

use self::output::Output;
use crate::platform::files;
use crate::platform::text::decode;
use crate::stage::{Setup, Stage};

const MAX_FILE_BYTES: u64 = 4096;

pub struct LiveSound {
    file: PathBuf,
    /// As of the last frame.
    choice: Option<bool>,
    /// It is opened when there first is something to hear.
    output: Option<Output>,
}

impl LiveSound {
    /// Unless the setup has a choice, it gets the one that is remembered in the `data` folder.
    pub fn new(setup: &mut Setup, data: &Path) -> Self {
        let file = data.join("sound.toml");
        let is_muted = || {
            let table: toml::Table =
                toml::from_str(&decode(&files::read_ordinary(&file, MAX_FILE_BYTES).ok()?)).ok()?;
            table.get("muted")?.as_bool()
        };
        setup.sound = setup.sound.or((is_muted() == Some(true)).then_some(false));
        Self { file, choice: setup.sound, output: None }
    }

    /// Call this once a frame.
    pub fn follow(&mut self, stage: &mut Stage) {
        if std::mem::replace(&mut self.choice, stage.setup.sound) != self.choice
            && let Err(error) = self.remember()
        {
            stage.warn(format!("the choice of sound cannot be remembered: {error:#}"));
        }
        let cue = stage.cue();
        if self.output.is_none() && cue.is_some() {
            self.output = Some(Output::open(stage));
        }
        if let Some(output) = &self.output {
            output.send(cue);
        }
    }

    fn remember(&self) -> Result<()> {
        match self.choice {
            Some(false) => files::write_atomically(&self.file, b"muted = true\n"),
            _ => files::remove(&self.file),
        }
    }
}

/// The mixer runs on the device's thread.
#[cfg(not(target_arch = "wasm32"))]
mod output {
    use std::sync::{Arc, Mutex};

    use crate::platform::{SPEAKER_LATENCY_S, Source, Speaker};
    use crate::sound::{Cue, Mixer, Score};
    use crate::stage::Stage;

    /// The mixer looks for a new cue once in this many samples.
    const POLL: usize = 128;

    type Mailbox = Arc<Mutex<Option<Option<Cue>>>>;

    pub struct Output {
        latest: Mailbox,
        _speaker: Option<Speaker>,
    }

    impl Output {
        pub fn open(stage: &mut Stage) -> Self {
            let latest = Mailbox::default();
            let score = Score::load().inspect_err(|error| stage.warn(format!("{error:#}")));
            let mailbox = latest.clone();
            Self { latest, _speaker: score.ok().map(|score| Speaker::open(|rate_hz| source(score, rate_hz, mailbox))) }
        }

        pub fn send(&self, cue: Option<Cue>) {
            if let Ok(mut latest) = self.latest.lock() {
                *latest = Some(cue);
            }
        }
    }

    fn source(score: Score, rate_hz: u32, mailbox: Mailbox) -> Source {
        let mut mixer = Mixer::new(score, rate_hz, SPEAKER_LATENCY_S);
        let mut count = 0;
        Box::new(move || {
            count = (count + 1) % POLL;
            // The device must never wait for the drawing.
            if count == 0
                && let Some(cue) = mailbox.try_lock().ok().and_then(|mut latest| latest.take())
            {
                mixer.follow(cue);
            }
            mixer.next_sample()
        })
    }
}

/// The mixer runs in the page, as this worker may be busy for seconds.
#[cfg(target_arch = "wasm32")]
mod output {
    use crate::platform::page::{self, Message};
    use crate::sound::Cue;
    use crate::stage::Stage;

    pub struct Output;

    impl Output {
        pub fn open(_: &mut Stage) -> Self {
            Self
        }

        pub fn send(&self, cue: Option<Cue>) {
            page::send(&Message::Cue { text: &serde_json::to_string(&cue).unwrap_or_default() });
        }
    }
}
