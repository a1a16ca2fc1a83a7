//! What ffmpeg says of a file before it decodes it.

use super::hdr::Transfer;

pub struct Probe {
    /// Whether it was read, and has no video besides cover art.
    pub lacks_picture: bool,
    /// Whether it goes to ffmpeg's reader of numbered pictures.
    pub is_still: bool,
    pub hdr: Option<Transfer>,
}

impl Probe {
    /// From the messages of `ffmpeg -i FILE`, which unlike ffprobe is there wherever ffmpeg is.
    pub fn from_log(log: &str) -> Self {
        let has_line = |start: &str| log.lines().any(|line| line.starts_with(start));
        let mut streams = log.lines().filter(|line| line.trim_start().starts_with("Stream #0:"));
        let video = streams.find(|line| line.contains(": Video: ") && !line.contains("(attached pic)"));
        let transfers = [("arib-std-b67", Transfer::Hlg), ("smpte2084", Transfer::Pq)];
        let named = |line: &str| transfers.into_iter().find(|(name, _)| line.contains(name));
        Self {
            lacks_picture: has_line("Input #0") && video.is_none(),
            is_still: has_line("Input #0, image2,") || has_line("[image2 @"),
            hdr: video.and_then(named).map(|(_, transfer)| transfer),
        }
    }
}
