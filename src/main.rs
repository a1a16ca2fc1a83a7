//! Embeds the program's files, and runs it.

use include_dir::{Dir, include_dir};

static FILES: [(&str, Dir); 5] = [
    ("shaders", include_dir!("$CARGO_MANIFEST_DIR/shaders")),
    ("scenes", include_dir!("$CARGO_MANIFEST_DIR/scenes")),
    ("assets", include_dir!("$CARGO_MANIFEST_DIR/assets")),
    ("docs/scenes", include_dir!("$CARGO_MANIFEST_DIR/docs/scenes")),
    ("docs/lessons", include_dir!("$CARGO_MANIFEST_DIR/docs/lessons")),
];

#[cfg(not(target_arch = "wasm32"))]
fn main() -> std::process::ExitCode {
    showreel::embed(&FILES);
    showreel::run(std::env::args_os())
}

/// In a browser, `web/site/worker.js` goes on from here.
#[cfg(target_arch = "wasm32")]
fn main() {
    showreel::embed(&FILES);
}
