//! Decides what not to draw. Six tests run in turn, each on what the one before has left: five that cannot change the
//! picture, cheapest first, and then detail culling, whose count is therefore what the picture really loses.

pub mod hi_z;
pub mod horizon;
pub mod lod;
pub mod portals;
pub mod pvs;
#[cfg(test)]
mod tests;
mod trees;
pub mod volume;

use std::ops::Range;
use std::sync::{Arc, OnceLock};
use std::time::Instant;

use self::hi_z::HiZ;
use self::horizon::{Horizon, plan_distance};
use self::lod::Ruler;
use self::portals::{Visit, Walk};
use self::pvs::Pvs;
use self::trees::Tree;
use self::volume::Volume;
use super::models::Occluder;
use super::museum::graph::Placement;
use super::museum::{Amount, Museum, Object};
use super::params::Structure;
use crate::geometry::bounds::Plane;
use crate::geometry::math::{Vec2, transform_point, vec3};
use crate::geometry::view::View;

/// Every test errs by this much on the side of drawing, to absorb rounding.
const MARGIN_M: f32 = 0.005;
/// Only the occluders that look largest are worth their cost.
const MAX_OCCLUDERS: usize = 160;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Test {
    Frustum,
    Pvs,
    Portal,
    Horizon,
    HiZ,
    Detail,
}

impl Test {
    pub const ALL: [Self; 6] = [Self::Frustum, Self::Pvs, Self::Portal, Self::Horizon, Self::HiZ, Self::Detail];
}

/// Which tests run.
#[derive(Clone, Copy, Debug)]
pub struct Rules {
    /// In the order of [`Test::ALL`].
    pub enabled: [bool; 6],
    pub structure: Structure,
    pub detail_area_px: f32,
}

impl Rules {
    pub fn only(tests: &[Test]) -> Self {
        Self { enabled: Test::ALL.map(|test| tests.contains(&test)), structure: Structure::Graph, detail_area_px: 0.0 }
    }
}

/// Consecutive objects, all in one room.
type Run = Range<u32>;

/// What one test did.
#[derive(Clone, Default)]
pub struct Outcome {
    pub survivors: Arc<Vec<Run>>,
    pub removed: Amount,
    pub milliseconds: f64,
}

#[derive(Default)]
pub struct Culled {
    /// In the order of [`Test::ALL`].
    pub outcomes: Vec<Outcome>,
    pub kept: Amount,
    pub box_tests: u32,
    /// The room that encloses the eye. Without one there are no walls to rely on, and PVS and portals stand down.
    pub room: Option<usize>,
    pub visits: Vec<Visit>,
    pub horizon: Option<Horizon>,
    pub hi_z: Option<HiZ>,
}

impl Culled {
    pub fn drawn(&self) -> impl Iterator<Item = u32> + '_ {
        self.outcomes.last().into_iter().flat_map(|outcome| outcome.survivors.iter()).flat_map(Clone::clone)
    }

    /// For every object, how many tests it passed: all six if it is drawn.
    pub fn tests_passed(&self, object_count: usize) -> Vec<u8> {
        let mut passed = vec![0; object_count];
        for (count, outcome) in (1..).zip(&self.outcomes) {
            outcome.survivors.iter().for_each(|run| passed[run.start as usize..run.end as usize].fill(count));
        }
        passed
    }

    pub fn shows_room(&self, museum: &Museum, room: usize) -> bool {
        self.outcomes[Test::Portal as usize].survivors.iter().any(|run| museum.objects[run.start as usize].room == room)
    }
}

/// A museum, and what has been worked out ahead of time to cull it.
pub struct Culler {
    pub museum: Museum,
    every_room: Arc<Vec<Run>>,
    pvs: Pvs,
    octree: OnceLock<Tree>,
    bsp: OnceLock<Tree>,
    /// In the order of [`Test::ALL`].
    margins_m: [f32; 6],
}

impl Culler {
    pub fn new(museum: Museum) -> Self {
        let pvs = Pvs::new(&museum.plan, MARGIN_M);
        let every_room = Arc::new(museum.objects_of_room.clone());
        Self { museum, every_room, pvs, octree: OnceLock::new(), bsp: OnceLock::new(), margins_m: [MARGIN_M; 6] }
    }

    /// A negative margin makes a test too eager, which its check must notice.
    pub fn set_margin(&mut self, test: Test, margin_m: f32) {
        self.margins_m[test as usize] = margin_m;
        self.pvs = Pvs::new(&self.museum.plan, self.margins_m[Test::Pvs as usize]);
    }

    pub fn cull(&self, view: &View, rules: &Rules, ruler: &Ruler) -> Culled {
        let museum = &self.museum;
        let real_eye = vec3(view.eye.x, if view.is_mirrored() { -view.eye.y } else { view.eye.y }, view.eye.z);
        let room = museum.plan.room_around(real_eye, near_reach(view));
        let mut culled = Culled { room, kept: museum.amount(&museum.everything()), ..Culled::default() };
        for test in Test::ALL {
            let (start, margin_m) = (Instant::now(), self.margins_m[test as usize]);
            let before = culled.outcomes.last().map_or(&self.every_room, |outcome| &outcome.survivors).clone();
            let survivors = match test {
                _ if !rules.enabled[test as usize] => None,
                Test::Frustum => Some(self.in_frustum(view, rules.structure, margin_m, &mut culled.box_tests)),
                Test::Pvs => room.map(|room| self.in_rooms(&before, self.pvs.seen_from(room))),
                Test::Portal => room.map(|room| {
                    culled.visits = Walk::from(&museum.plan, room, view, margin_m);
                    self.through_portals(&before, view, &culled.visits)
                }),
                Test::Horizon => {
                    let horizon = Horizon::new(view.eye, &self.occluders(&before, view, margin_m));
                    Some(self.over_horizon(&before, view, culled.horizon.insert(horizon)))
                }
                Test::HiZ => {
                    let hi_z = culled.hi_z.insert(HiZ::new(view, &self.occluders(&before, view, margin_m)));
                    Some(self.retain(&before, |object| !hi_z.hides(&object.bounds.grown(MARGIN_M))))
                }
                Test::Detail => Some(self.retain(&before, |object| ruler.area_px(object) >= rules.detail_area_px)),
            };
            let sum = |runs: &Vec<Run>| runs.iter().fold(Amount::default(), |sum, run| sum + museum.amount(run));
            let kept = survivors.as_ref().map_or(culled.kept, sum);
            let (survivors, removed) = (survivors.map_or(before, Arc::new), culled.kept - kept);
            culled.outcomes.push(Outcome { survivors, removed, milliseconds: start.elapsed().as_secs_f64() * 1e3 });
            culled.kept = kept;
        }
        culled
    }

    fn room_of(&self, run: &Run) -> usize {
        self.museum.objects[run.start as usize].room
    }

    fn in_rooms(&self, runs: &[Run], is_seen: &[bool]) -> Vec<Run> {
        runs.iter().filter(|run| is_seen[self.room_of(run)]).cloned().collect()
    }

    fn retain(&self, runs: &[Run], mut keep: impl FnMut(&Object) -> bool) -> Vec<Run> {
        let ids = runs.iter().flat_map(Clone::clone);
        ids.filter(|&id| keep(&self.museum.objects[id as usize])).map(|id| id..id + 1).collect()
    }

    fn in_frustum(&self, view: &View, structure: Structure, margin_m: f32, box_tests: &mut u32) -> Vec<Run> {
        let planes = view.frustum().planes.map(|plane| Plane { offset: plane.offset + margin_m, ..plane });
        let (volume, objects, mut runs) = (Volume::new(&planes), &self.museum.objects, Vec::new());
        let tree = match structure {
            Structure::Graph => None,
            Structure::Octree => Some(self.octree.get_or_init(|| Tree::octree(objects))),
            Structure::Bsp => Some(self.bsp.get_or_init(|| Tree::bsp(objects))),
        };
        *box_tests = match tree {
            Some(tree) => tree.cull(objects, volume, &mut |run| runs.push(run)),
            None => self.museum.graph.cull((Placement::HERE, self.museum.root), 0, volume, &mut |mut run| {
                // A whole wing may lie inside the frustum, and the later tests go room by room.
                while !run.is_empty() {
                    let end = run.end.min(self.museum.objects_of_room[self.room_of(&run)].end);
                    runs.push(run.start..end);
                    run.start = end;
                }
            }),
        };
        runs
    }

    fn through_portals(&self, runs: &[Run], view: &View, visits: &[Visit]) -> Vec<Run> {
        let mut frusta = vec![Vec::new(); self.museum.plan.rooms.len()];
        visits.iter().for_each(|visit| frusta[visit.room].push(visit.window.planes(&view.clip_from_world())));
        let reached = self.in_rooms(runs, &Vec::from_iter(frusta.iter().map(|frusta| !frusta.is_empty())));
        self.retain(&reached, |object| {
            let bounds = object.bounds.grown(MARGIN_M);
            frusta[object.room].iter().any(|planes| Volume::new(planes).touches(&bounds))
        })
    }

    fn over_horizon(&self, runs: &[Run], view: &View, horizon: &mut Horizon) -> Vec<Run> {
        let bounds = |id: u32| self.museum.objects[id as usize].bounds.grown(MARGIN_M);
        let ids = runs.iter().flat_map(Clone::clone);
        let mut front_to_back: Vec<(f32, u32)> = ids.map(|id| (plan_distance(view.eye, &bounds(id)), id)).collect();
        front_to_back.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        front_to_back.into_iter().filter(|&(_, id)| !horizon.hides(&bounds(id))).map(|(_, id)| id..id + 1).collect()
    }

    /// The best occluders among `runs`, in world coordinates.
    fn occluders(&self, runs: &[Run], view: &View, margin_m: f32) -> Vec<Occluder> {
        let (mut occluders, eye, reach) = (Vec::new(), view.eye.xz(), near_reach(view));
        for object in runs.iter().flat_map(|run| &self.museum.objects[run.start as usize..run.end as usize]) {
            // An eye inside a thing, or so close that the near plane opens it, sees through it.
            let own = &self.museum.model(object).occluders;
            for local in own.iter().filter(|_| object.bounds.distance(view.eye) > reach) {
                let placed = |end: Vec2, y: f32| object.placement.point(vec3(end.x, y, end.y));
                let ([a, b], top) = (local.ends.map(|end| placed(end, 0.0).xz()), placed(Vec2::zeros(), local.top).y);
                let inward = (b - a).normalize() * margin_m;
                if !local.one_sided || (b - a).perp(&(eye - a)) > 0.0 {
                    occluders.push(Occluder { ends: [a + inward, b - inward], top: top - margin_m, ..*local });
                }
            }
        }
        let apparent_size = |Occluder { ends: [a, b], bottom, top, .. }: &Occluder| {
            (b - a).perp(&(eye - a)).abs() * (top - bottom) / (((a + b) / 2.0 - eye).norm().powi(3) + 1e-3)
        };
        if occluders.len() > MAX_OCCLUDERS {
            occluders.select_nth_unstable_by(MAX_OCCLUDERS, |a, b| apparent_size(b).total_cmp(&apparent_size(a)));
            occluders.truncate(MAX_OCCLUDERS);
        }
        occluders
    }
}

/// From the eye to the furthest corner of the near plane.
fn near_reach(view: &View) -> f32 {
    let view_from_clip = view.clip_from_view.try_inverse().unwrap_or_default();
    [-1.0, 1.0]
        .map(|side| transform_point(&view_from_clip, vec3(side, side, -1.0)).norm())
        .into_iter()
        .fold(0.0, f32::max)
}
