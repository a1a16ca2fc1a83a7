//! The system's dialog for opening a file. It is polled, so that the show goes on behind it.

use std::path::PathBuf;
use std::pin::Pin;
use std::task::{Context, Poll, Waker};

pub struct FilePicker(Pin<Box<dyn Future<Output = Option<rfd::FileHandle>>>>);

impl FilePicker {
    /// `None` where the file arrives as a dropped one does.
    pub fn open(label: &str, extensions: &[&str]) -> Option<Self> {
        let both_cases = extensions.iter().flat_map(|extension| [extension.to_string(), extension.to_uppercase()]);
        let dialog = rfd::AsyncFileDialog::new().add_filter(label, &both_cases.collect::<Vec<_>>());
        Some(Self(Box::pin(dialog.pick_file())))
    }

    /// Ready with `None` if the dialog was closed.
    pub fn poll(&mut self) -> Poll<Option<PathBuf>> {
        let picked = self.0.as_mut().poll(&mut Context::from_waker(Waker::noop()));
        picked.map(|file| file.map(|file| file.path().to_owned()))
    }
}
