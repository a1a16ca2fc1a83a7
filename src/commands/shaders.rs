//! `showreel shaders`: writes the embedded shaders out, to be edited and read back with `--shaders`.

use std::path::PathBuf;

use include_dir::Dir;

use super::print;
use crate::failure::{Blame, Outcome};
use crate::files;
use crate::gl::source::EMBEDDED;

#[derive(clap::Args)]
pub struct Shaders {
    /// The folder to write to. Files that are already there are kept.
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
}

impl Shaders {
    pub fn run(self) -> Outcome {
        let mut folders: Vec<&Dir> = vec![&EMBEDDED];
        while let Some(folder) = folders.pop() {
            folders.extend(folder.dirs());
            for file in folder.files() {
                let path = self.out.join(file.path());
                if !path.exists() {
                    files::write_atomically(&path, file.contents()).bad_input()?;
                } else if std::fs::read(&path).ok().as_deref() != Some(file.contents()) {
                    print(format!("kept your {}", path.display()));
                }
            }
        }
        print(format!("Edit them while `showreel play --shaders {}` runs.", self.out.display()));
        Ok(())
    }
}
