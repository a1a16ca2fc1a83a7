//! The address that opens what is on show.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use crate::params::Value;
use crate::params::camera_text;
use crate::params::limits::MAX_TIME_S;
use crate::stage::Stage;

/// All but what is harmless in a query's value and keeps it readable.
const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'.').remove(b'_').remove(b'-').remove(b',').remove(b':').remove(b'=');

/// More would make an address longer than the 8 kB that many hosts take.
const MAX_PRESSES: usize = 100;

pub struct Site {
    pub address: String,
    /// Otherwise each machine that opens the link picks its own.
    pub fixes_quality: bool,
}

impl Site {
    /// The present parameters, camera and time. Unlike a preset it does not hold when each parameter was changed.
    pub fn link(&self, stage: &mut Stage) -> String {
        let (def, view) = (stage.def(), stage.capture_preset());
        let mut pairs = vec![("scene", def.name.to_owned())];
        pairs.extend(self.fixes_quality.then(|| ("quality", stage.setup.quality.name().to_owned())));
        let time = view.time.map(|time| if time <= MAX_TIME_S { time } else { def.script.track_time(time) });
        pairs.extend(time.map(|time| ("time", time.to_string())));
        pairs.extend(view.camera.map(|camera| ("camera", camera_text(&camera))));
        let (files, settings): (Vec<_>, Vec<_>) =
            stage.overrides().iter().partition(|(_, value)| matches!(value, Value::Path(_)));
        pairs.extend(settings.into_iter().map(|(key, value)| ("set", format!("{key}={value}"))));
        let has_presses = time == view.time && view.presses.len() <= MAX_PRESSES;
        let is_whole = files.is_empty() && (has_presses || view.presses.is_empty());
        pairs.extend(view.presses.into_iter().filter(|_| has_presses).map(|press| ("press", press)));
        pairs.extend(stage.paused.then(|| ("paused", "true".to_owned())));
        let caveat = if is_whole { "" } else { ", without your own files or a long run of keys" };
        stage.say(format!("Copied: the link to this view{caveat}"));
        let pair = |(name, value): &(&str, String)| format!("{name}={}", utf8_percent_encode(value, ESCAPED));
        format!("{}?{}", self.address, pairs.iter().map(pair).collect::<Vec<_>>().join("&"))
    }
}
