//! Puts the variables that ask for a laptop's faster GPU into the export table of the Windows program.

use std::path::Path;
use std::{env, fs, io};

/// Defined in `src/platform/driver.rs`. Rust exports nothing from a program by itself.
const EXPORTS: [&str; 2] = ["NvOptimusEnablement", "AmdPowerXpressRequestHighPerformance"];

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    let variable = |name: &str| env::var(name).unwrap_or_default();
    match (variable("CARGO_CFG_TARGET_OS").as_str(), variable("CARGO_CFG_TARGET_ENV").as_str()) {
        ("windows", "msvc") => {
            EXPORTS.iter().for_each(|name| println!("cargo::rustc-link-arg-bins=/EXPORT:{name},DATA"))
        }
        ("windows", _) => {
            let definitions = Path::new(&variable("OUT_DIR")).join("exports.def");
            fs::write(&definitions, format!("EXPORTS\n{}", EXPORTS.map(|name| format!("{name} DATA\n")).concat()))?;
            println!("cargo::rustc-link-arg-bins={}", definitions.display());
        }
        _ => {}
    }
    Ok(())
}
