//! A pixel's history.
//!
//! Just before a draw, it is repeated on that one pixel with all writes off, inside an occlusion query: first with its
//! own tests, then with one fewer each time. The first try that passes tells which test stood in the way. Just after
//! the draw, the pixel is copied to a tape. Nothing waits for the GPU until the frame is over.

use glow::HasContext;

use super::Replay;
use super::copy::{copy_texel, flat};
use crate::geometry::math::Vec4;
use crate::gl::device::Owned;
use crate::gl::pipeline::switch;
use crate::gl::{Compare, Cull, Format, Gpu, PassSpec, Stencil, StencilOp, Target, TargetSpec, driver};

/// In texels. Each draw takes two, for its colour and its depth.
const TAPE_SIDE: u32 = 256;
const MAX_DRAWS: usize = (TAPE_SIDE * TAPE_SIDE / 2) as usize;

/// Why a draw that reached a pixel left it alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rejection {
    Depth,
    /// It comes first, so the depth test may have failed too.
    Stencil,
    /// Only triangles that face the wrong way cover the pixel.
    Culling,
}

impl Rejection {
    pub fn name(self) -> &'static str {
        match self {
            Self::Depth => "depth",
            Self::Stencil => "stencil",
            Self::Culling => "culling",
        }
    }
}

/// One draw at the pixel.
#[derive(Clone, Debug, PartialEq)]
pub struct PixelEvent {
    /// An index into the log's draws.
    pub draw: usize,
    /// `None` if a fragment passed every test.
    pub rejection: Option<Rejection>,
    /// What the target held after the draw, if it has such a buffer.
    pub color: Option<Vec4>,
    pub depth: Option<f32>,
}

struct Tested {
    draw: usize,
    target: TargetSpec,
    /// Each with the verdict for the case that it is the first to pass.
    tries: Vec<(Option<Rejection>, Owned<glow::Query>)>,
}

#[derive(Default)]
pub struct PixelTrace {
    tested: Vec<Tested>,
    tape: Option<Target>,
    values: Vec<Vec4>,
}

impl PixelTrace {
    /// The draws that reached the pixel. A browser has no answer until a later frame.
    pub fn events(&self) -> Option<Vec<PixelEvent>> {
        let mut events = Vec::new();
        for (Tested { draw, target, tries }, values) in self.tested.iter().zip(self.values.chunks(2)) {
            for (rejection, query) in tries {
                if driver::any_samples_passed(query)? {
                    let (color, depth) = (target.color.map(|_| values[0]), target.depth.map(|_| values[1].x));
                    events.push(PixelEvent { draw: *draw, rejection: *rejection, color, depth });
                    break;
                }
            }
        }
        Some(events)
    }

    pub(super) fn test(&mut self, replay: &Replay, draw: usize, texel: [u32; 2]) {
        let (gl, spec, pipeline) = (replay.gl, replay.spec, replay.without_writes());
        let [x, y] = texel.map(|n| n as i32);
        let holds = |[left, bottom, width, height]: [i32; 4]| {
            (left..left + width).contains(&x) && (bottom..bottom + height).contains(&y)
        };
        let stencil = spec.stencil.map(|stencil| Stencil { on_pass: StencilOp::Keep, ..stencil });
        replay.set_state(&PassSpec { stencil, ..spec.scissor([x, y, 1, 1]) }, &pipeline);

        let tests = [
            (Rejection::Depth, glow::DEPTH_TEST, pipeline.depth_test != Compare::Always),
            (Rejection::Stencil, glow::STENCIL_TEST, stencil.is_some()),
            (Rejection::Culling, glow::CULL_FACE, pipeline.cull != Cull::None),
        ];
        let mut tries = Vec::new();
        if spec.scissor.is_none_or(holds) {
            tries.push((None, query(replay)));
            for (rejection, capability, _) in tests.into_iter().filter(|(.., is_made)| *is_made) {
                switch(gl, capability, false);
                tries.push((Some(rejection), query(replay)));
            }
        }
        self.tested.push(Tested { draw, target: spec.target.spec(), tries });
    }

    /// Follows [`Self::test`] and the draw itself.
    pub(super) fn note_values(&mut self, aside: &Gpu, spec: &PassSpec, texel: [u32; 2]) {
        let tape = self.tape.get_or_insert_with(|| aside.target("tape", flat([TAPE_SIDE; 2], Format::Rgba32F)));
        if self.tested.len() > MAX_DRAWS {
            return;
        }
        let TargetSpec { color, depth, .. } = spec.target.spec();
        let textures = [color.map(|_| spec.target.color()), depth.map(|_| spec.target.depth())];
        for (place, texture) in (2 * (self.tested.len() as u32 - 1)..).zip(textures) {
            let to = (&*tape, [place % TAPE_SIDE, place / TAPE_SIDE]);
            texture.inspect(|texture| copy_texel(aside, texture, spec, texel, to));
        }
    }

    pub(super) fn read_values(&mut self) {
        self.values = self.tape.take().map_or_else(Vec::new, |tape| tape.color().read(0).cells);
    }
}

fn query(replay: &Replay) -> Owned<glow::Query> {
    let gl = replay.gl;
    let query = Owned::new(&replay.program.object.device, unsafe { gl.create_query() }, glow::Context::delete_query);
    if let Some(name) = query.name {
        unsafe { gl.begin_query(glow::ANY_SAMPLES_PASSED, name) };
        replay.draw();
        unsafe { gl.end_query(glow::ANY_SAMPLES_PASSED) };
    }
    query
}
