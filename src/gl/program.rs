//! Compiles programs on demand, keeps them by variant, and recompiles them when their files change.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::PathBuf;
use std::rc::Rc;

use anyhow::{Result, ensure};
use glow::HasContext;

use super::compile_budget::CompileBudget;
use super::device::Owned;
use super::gpu::Gpu;
use super::pipeline::Pipeline;
use super::shader_files::{ShaderFiles, ShaderProblem};
use super::source::{self, Source};

const SAMPLER_TYPES: [u32; 8] = [
    glow::SAMPLER_2D,
    glow::SAMPLER_3D,
    glow::SAMPLER_CUBE,
    glow::SAMPLER_2D_ARRAY,
    glow::SAMPLER_2D_MULTISAMPLE,
    glow::SAMPLER_2D_SHADOW,
    glow::SAMPLER_2D_ARRAY_SHADOW,
    glow::SAMPLER_CUBE_SHADOW,
];
/// What GL 3.3 promises a fragment shader.
const MAX_SAMPLERS: u32 = 16;

pub(super) struct ActiveUniform {
    pub location: glow::UniformLocation,
    /// A sampler's texture unit.
    pub unit: u32,
    /// This uniform's bit in a set of uniforms.
    pub bit: u128,
}

pub(super) struct Program {
    pub object: Owned<glow::Program>,
    pub uniforms: HashMap<String, ActiveUniform>,
    label: String,
}

impl Program {
    pub fn all_uniforms(&self) -> u128 {
        u128::MAX.checked_shr(128_u32.saturating_sub(self.uniforms.len() as u32)).unwrap_or(0)
    }

    pub fn describe_unset(&self, unset: u128) -> String {
        let names: BTreeSet<&str> = self
            .uniforms
            .iter()
            .filter(|(_, uniform)| uniform.bit & unset != 0)
            .map(|(name, _)| name.as_str())
            .collect();
        format!("{} was drawn without a value for {}", self.label, Vec::from_iter(names).join(", "))
    }
}

/// What is added round a fragment shader's `main`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Wrappers {
    pub wired: bool,
    pub clipped: bool,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Variant {
    vertex: &'static str,
    fragment: &'static str,
    feedback: &'static [&'static str],
    defines: Vec<(&'static str, i32)>,
    wrappers: Wrappers,
}

impl Variant {
    fn sources(&self, files: &ShaderFiles) -> Result<[Source; 2]> {
        let mut fragment = Source::new(files, self.fragment, &self.defines)?;
        if self.wrappers.wired {
            fragment.wrap_in_wires(files)?;
        }
        if self.wrappers.clipped {
            fragment.wrap_in_clipping(files)?;
        }
        let defines = [&self.defines[..], &[("VERTEX_SHADER", 1)]].concat();
        let mut vertex = Source::new(files, self.vertex, &defines)?;
        if !super::driver::HAS_CLIP_DISTANCE {
            vertex.pass_on_clip_distance();
        }
        Ok([vertex, fragment])
    }
}

#[derive(Default)]
struct Entry {
    /// The last version that compiled.
    program: Option<Rc<Program>>,
    /// The last version that was tried.
    sources: Option<[Source; 2]>,
    error: Option<String>,
    /// The files of the last version whose includes were all found.
    names: Vec<String>,
    used_in_frame: u64,
}

impl Entry {
    fn note_names(&mut self, sources: &[Source; 2]) {
        self.names = sources.iter().flat_map(|source| source.names.clone()).collect();
    }
}

#[derive(Default)]
pub(super) struct Programs {
    pub files: ShaderFiles,
    pub budget: CompileBudget,
    /// What the folder looked like at the last reload.
    stamp: Option<u64>,
    entries: HashMap<Variant, Entry>,
}

impl Programs {
    pub fn clear(&mut self) {
        self.entries.clear();
    }
}

impl Gpu {
    /// Reads shaders from `folder` from now on. A file that is not there is taken from the embedded ones.
    pub fn read_shaders_from(&self, folder: Option<PathBuf>) {
        self.programs.borrow_mut().files.folder = folder;
    }

    pub fn shader_files(&self) -> ShaderFiles {
        self.programs.borrow().files.clone()
    }

    /// Puts these texts in the place of their files, and recompiles. A program that fails keeps its last good version.
    pub fn edit_shaders(&self, edits: BTreeMap<String, String>) {
        let Programs { files, entries, .. } = &mut *self.programs.borrow_mut();
        if std::mem::replace(&mut files.edits, edits) != files.edits {
            entries.iter_mut().for_each(|(variant, entry)| self.refresh(entry, variant, files));
        }
    }

    /// The files of the programs compiled so far, each with whether this frame has used it.
    pub fn shaders_in_use(&self) -> BTreeMap<String, bool> {
        let programs = self.programs.borrow();
        let mut names = BTreeMap::<&String, bool>::new();
        for entry in programs.entries.values() {
            let is_used = entry.used_in_frame == self.device.frame.get();
            entry.names.iter().for_each(|name| *names.entry(name).or_default() |= is_used);
        }
        names.into_iter().map(|(name, is_used)| (name.clone(), is_used)).collect()
    }

    /// It changes when [`Self::reload_shaders`] finds a change.
    pub fn shader_stamp(&self) -> Option<u64> {
        self.programs.borrow().stamp
    }

    /// Recompiles what has changed in the shader folder. A program that fails keeps its last good version.
    /// Returns whether anything had changed.
    pub fn reload_shaders(&self) -> bool {
        let Programs { files, entries, stamp, .. } = &mut *self.programs.borrow_mut();
        let now = Some(source::stamp(files.folder.as_deref()));
        if std::mem::replace(stamp, now) == now {
            return false;
        }
        entries.iter_mut().for_each(|(variant, entry)| self.refresh(entry, variant, files));
        true
    }

    /// The compile errors that stand at present, each with its file and line.
    pub fn shader_errors(&self) -> BTreeSet<String> {
        self.programs.borrow().entries.values().filter_map(|entry| entry.error.clone()).collect()
    }

    /// The same line by line, in the driver's order. Many programs may share one.
    pub fn shader_problems(&self) -> Vec<ShaderProblem> {
        let (errors, programs, mut seen) = (self.shader_errors(), self.programs.borrow(), BTreeSet::new());
        let lines = errors.iter().flat_map(|error| error.lines()).filter(|line| seen.insert(*line));
        lines.map(|line| programs.files.problem(line)).collect()
    }

    /// The text of every variant compiled so far, with its stage's file extension.
    #[cfg(test)]
    pub fn shader_variants(&self) -> BTreeSet<(&'static str, String)> {
        let programs = self.programs.borrow();
        let sources = programs.entries.values().filter_map(|entry| entry.sources.as_ref());
        sources
            .flat_map(|[vertex, fragment]| [("vert", vertex.text.clone()), ("frag", fragment.text.clone())])
            .collect()
    }

    pub(super) fn program(
        &self,
        pipeline: &Pipeline,
        defines: &[(&'static str, i32)],
        wrappers: Wrappers,
    ) -> Option<Rc<Program>> {
        if self.device.context.is_abandoned() {
            return None;
        }
        let Pipeline { vertex, fragment, feedback, .. } = *pipeline;
        let variant = Variant { vertex, fragment, feedback, defines: defines.to_vec(), wrappers };
        let Programs { files, entries, budget, .. } = &mut *self.programs.borrow_mut();
        if !budget.allows(|| !entries.contains_key(&variant)) {
            return None;
        }
        let entry = entries.entry(variant).or_insert_with_key(|variant| {
            let mut entry = Entry::default();
            self.refresh(&mut entry, variant, files);
            // A file that was broken from the start has no last good version but an older layer's.
            let mut fallbacks = files.fallbacks().filter_map(|files| variant.sources(&files).ok());
            while entry.program.is_none()
                && let Some(sources) = fallbacks.next()
            {
                entry.program = self.link(variant, &sources).ok();
                entry.note_names(&sources);
            }
            entry
        });
        entry.used_in_frame = self.device.frame.get();
        entry.program.clone()
    }

    fn refresh(&self, entry: &mut Entry, variant: &Variant, files: &ShaderFiles) {
        let linked = match variant.sources(files) {
            Ok(sources) if entry.sources.as_ref() == Some(&sources) => return,
            Ok(sources) => {
                entry.note_names(&sources);
                self.link(variant, entry.sources.insert(sources))
            }
            Err(error) => {
                entry.sources = None;
                Err(error)
            }
        };
        entry.error = linked.map(|program| entry.program = Some(program)).err().map(|error| format!("{error:#}"));
    }

    fn link(&self, variant: &Variant, sources: &[Source; 2]) -> Result<Rc<Program>> {
        let gl = self.gl();
        let label = format!("{} with {}", variant.vertex, variant.fragment);
        let shaders =
            [self.compile(glow::VERTEX_SHADER, &sources[0])?, self.compile(glow::FRAGMENT_SHADER, &sources[1])?];
        let object = Owned::new(&self.device, unsafe { gl.create_program() }, glow::Context::delete_program);
        let program = object.name.ok_or_else(|| anyhow::anyhow!("{label}: the driver made no program"))?;
        let mut uniforms = HashMap::new();
        unsafe {
            shaders.iter().filter_map(|shader| shader.name).for_each(|shader| gl.attach_shader(program, shader));
            if !variant.feedback.is_empty() {
                gl.transform_feedback_varyings(program, variant.feedback, glow::INTERLEAVED_ATTRIBS);
            }
            gl.link_program(program);
            ensure!(gl.get_program_link_status(program), "{label}: {}", gl.get_program_info_log(program).trim());
            gl.use_program(Some(program));
            let mut units = 0;
            for active in (0..gl.get_active_uniforms(program)).filter_map(|i| gl.get_active_uniform(program, i)) {
                let Some(location) = gl.get_uniform_location(program, &active.name) else { continue };
                let unit = units;
                if SAMPLER_TYPES.contains(&active.utype) {
                    gl.uniform_1_i32(Some(&location), unit as i32);
                    units += 1;
                }
                ensure!(
                    units <= MAX_SAMPLERS && uniforms.len() < 128,
                    "{label}: more than 16 samplers or 128 uniforms"
                );
                let bit = 1 << uniforms.len();
                uniforms.insert(active.name.trim_end_matches("[0]").to_owned(), ActiveUniform { location, unit, bit });
            }
        }
        Ok(Rc::new(Program { object, uniforms, label }))
    }

    fn compile(&self, stage: u32, source: &Source) -> Result<Owned<glow::Shader>> {
        let gl = self.gl();
        let object = Owned::new(&self.device, unsafe { gl.create_shader(stage) }, glow::Context::delete_shader);
        if let Some(shader) = object.name {
            unsafe {
                gl.shader_source(shader, &source.text);
                gl.compile_shader(shader);
                ensure!(gl.get_shader_compile_status(shader), "{}", source.locate(&gl.get_shader_info_log(shader)));
            }
        }
        Ok(object)
    }
}
