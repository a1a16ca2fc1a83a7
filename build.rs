//! Cargo does not see which files `include_dir!` embeds, so name their folders.

fn main() {
    println!("cargo::rerun-if-changed=shaders");
    println!("cargo::rerun-if-changed=docs/scenes");
}
