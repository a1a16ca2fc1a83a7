//! Mirrors by the stencil buffer (Kilgard 1999). No texture is involved: a reflection is the same world, drawn again
//! into the same target from the reflected eye, so it is as sharp and as well shaded as the direct view.
//!
//! The stencil ends up 0 in the direct view, 1 in the standing mirror, 2 in the floor seen in it, 3 in the floor,
//! and 4 in the standing mirror seen in the floor.

use super::lighting::opaque;
use super::params::MirrorParams;
use super::set;
use crate::geometry::bounds::{Aabb, Plane};
use crate::geometry::math::Vec3;
use crate::geometry::mesh::Mesh;
use crate::geometry::view::View;
use crate::gl::{Blend, Compare, Gpu, GpuMesh, Material, Pass, PassSpec, Stencil, StencilOp, Target};

const MARK: Material = Material { depth_write: false, ..Material::depth_only("car/surface.vert").two_sided() };
const EMPTY: Material = Material { depth_test: Compare::Always, ..opaque("car/black.frag").two_sided() };

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Which {
    Standing,
    Floor,
}

pub struct Mirror {
    pub which: Which,
    pub mesh: GpuMesh,
    pub plane: Plane,
    bounds: Aabb,
    reflects: bool,
}

impl Mirror {
    fn new(gpu: &Gpu, which: Which, mesh: &Mesh, plane: Plane, reflects: bool) -> Self {
        Self { which, mesh: GpuMesh::new(gpu, mesh), plane, bounds: mesh.bounds(), reflects }
    }

    fn is_seen_in(&self, view: &View) -> bool {
        // From below, the floor is not there. The floor's own reflected eye is below it, but never looks for it.
        let faces_eye = self.which == Which::Standing || view.eye.y > 0.0;
        faces_eye && view.frustum().sees_box(&self.bounds)
    }
}

/// The mirrors that light has bounced off on its way to the eye.
#[derive(Clone, Copy, Debug, Default)]
pub struct Route {
    pub bounces: u32,
    pub via_floor: bool,
    via_standing: bool,
    /// The stencil value of the pixels that this route fills.
    mark: u8,
}

impl Route {
    fn has(self, which: Which) -> bool {
        if which == Which::Floor { self.via_floor } else { self.via_standing }
    }

    fn through(self, which: Which) -> Self {
        let floor = which == Which::Floor;
        let mark = if self.bounces == 0 && floor { 3 } else { self.mark + 1 };
        Self {
            bounces: self.bounces + 1,
            via_floor: self.via_floor || floor,
            via_standing: self.via_standing || !floor,
            mark,
        }
    }

    pub fn pass_name(self) -> &'static str {
        ["main", "standing-mirror", "floor-in-mirror", "floor-mirror", "mirror-in-floor"][usize::from(self.mark)]
    }

    /// Marks rise in the order of drawing, so "at least this mark" is this route and the one nested in it.
    fn pixels(self) -> Stencil {
        Stencil { test: Compare::LessEqual, reference: self.mark, on_pass: StencilOp::Keep }
    }
}

/// What mirrors can show: the lit showroom, the lamps alone for the glow, or a check's markers.
pub trait Subject {
    /// What writes depth.
    fn solids(&self, pass: &Pass, route: Route);

    /// A mirror's own surface, with `state`'s depth test and blending. Its alpha is 1 minus its reflectance.
    fn surface(&self, pass: &Pass, route: Route, mirror: &Mirror, state: Material);

    /// What is blended over the rest.
    fn veils(&self, _pass: &Pass, _route: Route) {}

    /// Where the profiler books a route's draws.
    fn pass_name(&self, route: Route) -> &'static str {
        route.pass_name()
    }
}

pub struct Mirrors {
    /// The standing mirror goes first: it hides floor, which then need not be drawn.
    pub all: [Mirror; 2],
    params: MirrorParams,
}

impl Mirrors {
    pub fn new(gpu: &Gpu, params: &MirrorParams) -> Self {
        let pose = params.pose();
        let all = [
            Mirror::new(gpu, Which::Standing, &pose.glass(), pose.plane(), params.standing),
            Mirror::new(gpu, Which::Floor, &set::floor(), Plane::through(Vec3::zeros(), Vec3::y()), params.floor),
        ];
        Self { all, params: params.clone() }
    }

    pub fn get(&self, which: Which) -> &Mirror {
        &self.all[which as usize]
    }

    /// Clears `target`, and draws `subject` with its reflections.
    pub fn draw(&self, gpu: &Gpu, target: &Target, view: &View, subject: &impl Subject) {
        self.draw_route(gpu, target, view, Route::default(), subject);
    }

    fn draw_route(&self, gpu: &Gpu, target: &Target, view: &View, route: Route, subject: &impl Subject) {
        let spec = PassSpec::new(subject.pass_name(route), target).view(view);
        // Every pixel passes the direct view's test. It is made all the same, because a software driver compiles each
        // shader once more for each state that it is drawn with.
        let confined = if self.params.stencil { spec.stencil(route.pixels()) } else { spec };
        let first = if route.bounces == 0 { confined.clear([0.0, 0.0, 0.0, 1.0]) } else { confined };
        gpu.pass(first, |pass| subject.solids(pass, route));

        for mirror in self.all.iter().filter(|mirror| !route.has(mirror.which) && mirror.is_seen_in(view)) {
            if !mirror.reflects || (route.bounces > 0 && !self.params.nested) {
                let dark = Material::opaque("", "").two_sided();
                gpu.pass(confined, |pass| subject.surface(pass, route, mirror, dark));
                continue;
            }
            let inner = route.through(mirror.which);
            let spec = PassSpec::new(subject.pass_name(inner), target).view(view);

            // 1. Mark the pixels where the mirror is the nearest thing, within the outer mirror if there is one.
            let nested_mark = Stencil { test: Compare::Equal, reference: route.mark, on_pass: StencilOp::Increment };
            let mark = if route.bounces == 0 { Stencil::write(inner.mark) } else { nested_mark };
            gpu.pass(spec.stencil(mark), |pass| pass.bind(&MARK, &[]).draw(&mirror.mesh));

            // 2. Empty them: black, and infinitely far.
            let marked = spec.stencil(inner.pixels());
            gpu.pass(marked, |pass| pass.bind(&EMPTY, &[("AT_FAR_PLANE", 1)]).draw(&mirror.mesh));

            // 3. Draw the world there from the reflected eye, without what lies behind the mirror.
            let mut reflected = view.mirrored(&mirror.plane);
            reflected.clip_plane = reflected.clip_plane.filter(|_| self.params.clip_plane);
            reflected.eye = if self.params.reflected_eye { reflected.eye } else { view.eye };
            self.draw_route(gpu, target, &reflected, inner, subject);

            // 4. Blend the mirror's surface over that, which also puts its own depth back.
            let over = Material { blend: Blend::Premultiplied, ..EMPTY };
            gpu.pass(marked, |pass| subject.surface(pass, route, mirror, over));
        }
        gpu.pass(confined, |pass| subject.veils(pass, route));
    }
}
