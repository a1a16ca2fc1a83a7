//! Sound output: a PulseAudio or PipeWire server on Linux, spoken to without a library, and the system's own elsewhere.

use std::sync::mpsc::{Sender, channel};

use anyhow::Result;

/// How much sound is made ahead. Less would break up while every core is drawing.
pub const SPEAKER_LATENCY_S: f64 = if cfg!(target_os = "linux") { 0.08 } else { 0.03 };

/// Gives the next sample, left and right.
pub type Source = Box<dyn FnMut() -> [f32; 2] + Send>;

/// Plays until it is dropped.
pub struct Speaker {
    _until_dropped: Sender<()>,
}

impl Speaker {
    /// Returns at once, even if the server hangs. `source` is given the rate in Hz. With no device there is silence.
    pub fn open(source: impl FnOnce(u32) -> Source + Send + 'static) -> Self {
        let (sender, dropped) = channel();
        let play = move || start(source).map(|_stream| dropped.recv());
        drop(std::thread::Builder::new().name("speaker".into()).spawn(play));
        Self { _until_dropped: sender }
    }
}

#[cfg(target_os = "linux")]
fn start(source: impl FnOnce(u32) -> Source) -> Result<impl Sized> {
    use std::os::unix::net::UnixStream;

    use anyhow::Context;
    use pulseaudio::protocol::stream::{BufferAttr, StreamFlags};
    use pulseaudio::protocol::{ChannelMap, PlaybackStreamParams, SampleFormat, SampleSpec};
    use pulseaudio::{AsPlaybackSource, Client};

    const COOKIE_BYTES: usize = 256;
    const RATE_HZ: u32 = 48_000;
    const SAMPLE_BYTES: usize = size_of::<[f32; 2]>();

    let socket = UnixStream::connect(pulseaudio::socket_path_from_env().context("there is no sound server")?)?;
    // A server that asks for no cookie still drops a client that sends none of the right length.
    let cookie = pulseaudio::cookie_path_from_env().and_then(|path| std::fs::read(path).ok());
    let client = Client::new_unix(c"showreel", socket, Some(cookie.unwrap_or(vec![0; COOKIE_BYTES])))?;
    let target_length = (SPEAKER_LATENCY_S * f64::from(RATE_HZ)) as u32 * SAMPLE_BYTES as u32;
    let params = PlaybackStreamParams {
        sample_spec: SampleSpec { format: SampleFormat::Float32Le, channels: 2, sample_rate: RATE_HZ },
        channel_map: ChannelMap::stereo(),
        buffer_attr: BufferAttr { target_length, minimum_request_length: target_length / 8, ..BufferAttr::default() },
        flags: StreamFlags { adjust_latency: true, ..StreamFlags::default() },
        ..PlaybackStreamParams::default()
    };
    let mut next = source(RATE_HZ);
    let fill = move |bytes: &mut [u8]| {
        let (samples, _) = bytes.as_chunks_mut::<SAMPLE_BYTES>();
        samples.iter_mut().for_each(|sample| sample.copy_from_slice(next().map(f32::to_le_bytes).as_flattened()));
        samples.len() * SAMPLE_BYTES
    };
    let stream = pollster::block_on(client.create_playback_stream(params, fill.as_playback_source()))?;
    Ok((client, stream))
}

#[cfg(any(windows, target_os = "macos"))]
fn start(source: impl FnOnce(u32) -> Source) -> Result<impl Sized> {
    use anyhow::Context;
    use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};

    let device = cpal::default_host().default_output_device().context("there is no sound device")?;
    let config = device.default_output_config()?.config();
    let channels = usize::from(config.channels).max(1);
    let mut next = source(config.sample_rate);
    let fill = move |values: &mut [f32], _: &cpal::OutputCallbackInfo| {
        values.fill(0.0);
        for sample in values.chunks_mut(channels) {
            sample.iter_mut().zip(next()).for_each(|(channel, value)| *channel = value);
        }
    };
    let stream = device.build_output_stream(config, fill, drop, None)?;
    stream.play()?;
    Ok(stream)
}

#[cfg(not(any(target_os = "linux", windows, target_os = "macos")))]
fn start(_: impl FnOnce(u32) -> Source) -> Result<impl Sized> {
    Ok(())
}
