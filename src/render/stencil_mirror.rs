//! Mirrors by the stencil buffer (Kilgard 1999). No texture is involved: a reflection is the same world, drawn again
//! into the same target from the reflected eye, so it is as sharp and as well shaded as the direct view.
//!
//! There may be two mirrors, and each shows the other once. The stencil ends up 0 in the direct view, 1 in the first
//! mirror, 2 in the second as seen in the first, 3 in the second, and 4 in the first as seen in the second.

use std::rc::Rc;

use crate::geometry::bounds::{Aabb, Plane};
use crate::geometry::math::Vec3;
use crate::geometry::mesh::Mesh;
use crate::geometry::view::View;
use crate::gl::{Blend, Compare, Gpu, GpuMesh, Landmark, Mirror, Pass, PassSpec, Pipeline, Stencil, StencilOp, Target};

const OUTLINE: &str = "render/stencil_mirror.vert";
const MARK: Pipeline = Pipeline { depth_write: false, ..Pipeline::depth_only(OUTLINE).two_sided() };
const EMPTY: Pipeline =
    Pipeline { depth_test: Compare::Always, ..Pipeline::opaque(OUTLINE, "common/black.frag").two_sided() };

pub struct StencilMirror {
    /// Flat, and in world space.
    pub mesh: GpuMesh,
    pub plane: Plane,
    /// If not, only its own surface is drawn.
    pub reflects: bool,
    /// If not, it is not there from behind its plane.
    pub two_sided: bool,
    bounds: Aabb,
    outline: Rc<[[Vec3; 2]]>,
}

impl StencilMirror {
    pub fn new(gpu: &Gpu, mesh: &Mesh, plane: Plane) -> Self {
        let (bounds, outline) = (mesh.bounds(), mesh.outline().into());
        Self { mesh: GpuMesh::new(gpu, mesh), plane, reflects: true, two_sided: true, bounds, outline }
    }

    fn is_seen_in(&self, view: &View) -> bool {
        (self.two_sided || self.plane.distance(view.eye) > 0.0) && view.frustum().sees_box(&self.bounds)
    }
}

/// The mirrors that light has bounced off on its way to the eye. The default is the direct view.
#[derive(Clone, Copy, Debug, Default)]
pub struct MirrorPath {
    pub bounces: u32,
    /// The stencil value of the pixels that this path fills.
    pub mark: u8,
    /// One bit for each mirror.
    mirrors: u8,
}

impl MirrorPath {
    pub fn includes(self, mirror: usize) -> bool {
        self.mirrors & 1 << mirror != 0
    }

    fn through(self, mirror: usize) -> Self {
        let mark = if self.bounces == 0 { 1 + 2 * mirror as u8 } else { self.mark + 1 };
        Self { bounces: self.bounces + 1, mark, mirrors: self.mirrors | 1 << mirror }
    }

    /// Marks rise in the order of drawing, so "at least this mark" is this path and the one nested in it.
    fn pixels(self) -> Stencil {
        Stencil { test: Compare::LessEqual, reference: self.mark, on_pass: StencilOp::Keep }
    }
}

/// What the mirrors show. Each method is called once for every path.
pub trait MirroredWorld {
    fn draw_opaque(&self, pass: &Pass, path: MirrorPath);

    /// The surface of the mirror with this `index`, with the depth test and the blending of `state`.
    /// Its alpha is 1 minus its reflectance.
    fn draw_mirror(&self, pass: &Pass, path: MirrorPath, index: usize, state: Pipeline);

    fn draw_transparent(&self, _pass: &Pass, _path: MirrorPath) {}

    /// Where the profiler books a path's draws.
    fn pass_name(&self, path: MirrorPath) -> &'static str {
        if path.bounces == 0 { "main" } else { "mirror" }
    }
}

/// One or two mirrors. Each switch takes a step away, to show what it is for.
pub struct StencilMirrors {
    /// One that hides part of the other should come first: what it hides is then not drawn.
    pub mirrors: Vec<StencilMirror>,
    /// Keeps a reflection inside its mirror.
    pub stencil: bool,
    /// Keeps out what stands behind the mirror.
    pub clip_plane: bool,
    /// Shades a reflection as the reflected eye sees it.
    pub reflected_eye: bool,
    /// Lets one mirror reflect in the other.
    pub nested: bool,
}

impl StencilMirrors {
    pub fn new<const N: usize>(mirrors: [StencilMirror; N]) -> Self {
        const { assert!(N <= 2, "the stencil values tell only two mirrors apart") };
        Self { mirrors: mirrors.into(), stencil: true, clip_plane: true, reflected_eye: true, nested: true }
    }

    /// Clears `target`, and draws `world` with its reflections.
    pub fn draw(&self, gpu: &Gpu, target: &Target, view: &View, world: &dyn MirroredWorld) {
        self.draw_path(gpu, target, view, MirrorPath::default(), world);
    }

    fn draw_path(&self, gpu: &Gpu, target: &Target, view: &View, path: MirrorPath, world: &dyn MirroredWorld) {
        let spec = PassSpec::new(world.pass_name(path), target).view(view);
        // Every pixel passes the direct view's test. It is made all the same, because a software driver compiles each
        // shader once more for each state that it is drawn with.
        let confined = if self.stencil { spec.stencil(path.pixels()) } else { spec };
        let first = if path.bounces == 0 { confined.clear([0.0, 0.0, 0.0, 1.0]) } else { confined };
        gpu.pass(first, |pass| world.draw_opaque(pass, path));

        for (index, mirror) in self.mirrors.iter().enumerate() {
            if path.includes(index) || !mirror.is_seen_in(view) {
                continue;
            }
            if !mirror.reflects || (path.bounces > 0 && !self.nested) {
                let opaque = Pipeline::opaque("", "").two_sided();
                gpu.pass(confined, |pass| world.draw_mirror(pass, path, index, opaque));
                continue;
            }
            let inner = path.through(index);
            let spec = PassSpec::new(world.pass_name(inner), target).view(view);

            // 1. Mark the pixels where the mirror is the nearest thing, within the outer mirror if there is one.
            let nested_mark = Stencil { test: Compare::Equal, reference: path.mark, on_pass: StencilOp::Increment };
            let mark = if path.bounces == 0 { Stencil::write(inner.mark) } else { nested_mark };
            gpu.pass(spec.stencil(mark), |pass| pass.bind(&MARK, &[("AT_FAR_PLANE", 0)]).draw(&mirror.mesh));

            // 2. Empty them: black, and infinitely far.
            let marked = spec.stencil(inner.pixels());
            gpu.pass(marked, |pass| pass.bind(&EMPTY, &[("AT_FAR_PLANE", 1)]).draw(&mirror.mesh));

            // 3. Draw the world there from the reflected eye, without what lies behind the mirror.
            let mut reflected = view.mirrored(&mirror.plane);
            reflected.clip_plane = reflected.clip_plane.filter(|_| self.clip_plane);
            reflected.eye = if self.reflected_eye { reflected.eye } else { view.eye };
            self.draw_path(gpu, target, &reflected, inner, world);
            let outline = Some(mirror.outline.clone());
            let landmark = Landmark::Mirror(Mirror { reflected, plane: mirror.plane, outline, bounces: inner.bounces });
            gpu.note_landmark(world.pass_name(inner), landmark);

            // 4. Blend the mirror's surface over that, which also puts its own depth back.
            let over = Pipeline { blend: Blend::Premultiplied, ..EMPTY };
            gpu.pass(marked, |pass| world.draw_mirror(pass, path, index, over));
        }
        gpu.pass(confined, |pass| world.draw_transparent(pass, path));
    }
}
