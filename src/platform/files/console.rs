//! Standard output and standard error. `println!` and `eprintln!` panic when they cannot write.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};

use anyhow::{Context, Result};

/// A line of a command's result, on standard output.
pub fn print(line: impl Display) -> Result<()> {
    check_printed(writeln!(io::stdout(), "{line}"))
}

/// A result that was lost on its way is an error, unless its reader had enough, as in `showreel list | head`.
pub fn check_printed(written: io::Result<()>) -> Result<()> {
    match written.and_then(|()| io::stdout().flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        result => result.context("cannot write to standard output"),
    }
}

/// A line for the user, on standard error. If that fails there is nowhere left to say so, and the work goes on.
pub fn tell(line: impl Display) {
    #[cfg(target_arch = "wasm32")]
    web_sys::console::warn_1(&line.to_string().into());
    #[cfg(not(target_arch = "wasm32"))]
    let _ = writeln!(io::stderr(), "{line}");
}
