//! Properties that need no GL. The checks compare pictures; these compare against plain loops.

use std::collections::BTreeSet;
use std::sync::{Arc, LazyLock};

use fastrand::Rng;

use super::camera::{FAR_M, NEAR_M, first_viewer};
use super::culling::{CullSettings, CullTest, Culler, MARGIN_M};
use super::lod::{LodSettings, ScreenMetric};
use super::pvs::Pvs;
use crate::geometry::camera::Camera;
use crate::geometry::math::{Vec3, vec3};
use crate::scenes::gallery::museum::content::building::Building;
use crate::scenes::gallery::museum::content::models::Catalogue;
use crate::scenes::gallery::museum::content::plan::{DOOR_HALF_WIDTH_M, HALF_WALL_M, Plan};
use crate::scenes::gallery::museum::params::{MuseumParams, Structure, Transition};
use crate::scenes::gallery::museum::world::draw_list::{DrawList, DrawListSettings};

fn building(rooms: usize) -> Building {
    static CATALOGUE: LazyLock<Arc<Catalogue>> = LazyLock::new(|| Arc::new(Catalogue::build()));
    Building::new(CATALOGUE.clone(), rooms)
}

fn direction(rng: &mut Rng) -> Vec3 {
    let bearing = rng.f32() * std::f32::consts::TAU;
    vec3(bearing.cos(), 0.0, bearing.sin())
}

#[test]
fn the_museum_has_the_rooms_asked_for_and_shares_its_nodes() {
    assert!([18, 19, 64, 640, 1000].into_iter().all(|count| Plan::new(count).rooms.len() == count));
    let building = building(MuseumParams::default().rooms as usize);
    let all = building.counts(&building.everything());
    assert!(building.plan.rooms.len() >= 64 && all.exhibits >= 10_000);
    assert!(building.graph.node_count() as u64 * 20 < all.objects);
}

#[test]
fn every_hierarchy_keeps_just_what_a_loop_over_all_boxes_keeps() {
    let culler = Culler::new(building(77));
    let mut rng = Rng::with_seed(1);
    for _ in 0..20 {
        let eye = vec3(rng.f32() * 140.0 - 20.0, rng.f32() * 12.0, rng.f32() * 140.0 - 20.0);
        let view = Camera::new(eye, eye + direction(&mut rng), 20.0 + rng.f32() * 90.0).view([16, 9], 0.1, 80.0);
        let by_loop = |margin_m: f32| -> BTreeSet<u32> {
            let frustum = view.frustum();
            let objects = &culler.building.objects;
            culler
                .building
                .everything()
                .filter(|&id| frustum.sees_box(&objects[id as usize].bounds.grown(margin_m)))
                .collect()
        };
        let least = by_loop(0.0);
        let most = by_loop(2.0 * MARGIN_M);
        for &structure in Structure::ALL {
            let culled = culler.cull(
                &view,
                &CullSettings { structure, ..CullSettings::only(&[CullTest::Frustum]) },
                &ScreenMetric::new(&view, 9),
            );
            let kept: BTreeSet<u32> = culled.drawn().collect();
            assert!(least.is_subset(&kept) && kept.is_subset(&most), "{structure:?} from {eye}");
            assert_eq!(kept.len() as u64, culled.kept.objects, "{structure:?} lists an object twice");
        }
    }
}

/// Walks a line in small steps until it meets masonry, and returns the rooms on the way.
fn rooms_along(plan: &Plan, from: Vec3, direction: Vec3) -> Vec<usize> {
    let open_at = |p: Vec3| {
        let index = plan.room_under(p)?;
        let in_doorway = plan.rooms[index].doors.iter().any(|door| {
            (p - door.center).dot(&door.outward).abs() <= HALF_WALL_M + 1e-3
                && (p - door.center).cross(&door.outward).y.abs() < DOOR_HALF_WIDTH_M - 0.05
        });
        (in_doorway || plan.rooms[index].interior().distance(p) == 0.0).then_some(index)
    };
    (0..).map_while(|step| open_at(from + direction * 0.05 * step as f32)).collect()
}

#[test]
fn no_sight_line_leaves_the_potentially_visible_set() {
    let plan = Plan::new(77);
    let mut rng = Rng::with_seed(2);
    let lines: Vec<Vec<usize>> = (0..3000)
        .map(|_| {
            let room = &plan.rooms[rng.usize(..plan.rooms.len())];
            let near = room.doors.first().map_or(room.center, |_| room.doors[rng.usize(..room.doors.len())].center);
            rooms_along(&plan, near + direction(&mut rng) * 1.4 * rng.f32() + Vec3::y(), direction(&mut rng))
        })
        .collect();
    let missed = |pvs: Pvs| lines.iter().filter(|line| line.iter().any(|&room| !pvs.seen_from(line[0])[room])).count();
    assert_eq!(missed(Pvs::new(&plan, MARGIN_M)), 0);
    assert!(missed(Pvs::new(&plan, -1.2)) > 0, "the lines would not notice a set that is too small");
    let seen = Pvs::new(&plan, MARGIN_M).seen_from(0).iter().filter(|&&seen| seen).count();
    assert!(seen < plan.rooms.len() * 3 / 4, "the set of {seen} rooms saves too little");
}

#[test]
fn blends_and_morphs_move_on_without_a_jump() {
    for transition in [Transition::Blend, Transition::Morph] {
        let settings = LodSettings { transition, bias: 0.0, range: [0, 3], band: 0.35 };
        // How far along the levels the picture is, counting a translucent drawing by its opacity.
        let progress = |step: i32| {
            let (solid, fading) = settings.choose(4000.0 * 0.99_f32.powi(step), 1000.0);
            let towards = fading.map_or(0.0, |other| 0.5 * other.opacity * (other.level as f32 - solid.level as f32));
            solid.level as f32 + solid.morph + towards
        };
        assert_eq!((progress(0), progress(600)), (0.0, 3.0));
        assert!((0..600).all(|step| (0.0..0.03).contains(&(progress(step + 1) - progress(step)))), "{transition:?}");
    }
}

#[test]
fn the_page_has_todays_table_of_savings() {
    const NAMES: [&str; 6] = ["frustum", "visible set", "portals", "horizon", "hierarchical Z", "detail"];
    let params = MuseumParams::default();
    let view = first_viewer().view([1280, 720], NEAR_M, FAR_M);
    let culler = Culler::new(building(params.rooms as usize));
    let metric = ScreenMetric::new(&view, 720);
    let settings = CullSettings::new(&params);
    let building = &culler.building;
    let in_turn = culler.cull(&view, &settings, &metric);
    let all = building.counts(&building.everything());
    let mut rows = vec![("the museum", vec![all.objects, all.triangles])];
    for test in CullTest::ALL {
        let alone = all
            - culler
                .cull(&view, &CullSettings { enabled: CullSettings::only(&[test]).enabled, ..settings }, &metric)
                .kept;
        let removed = in_turn.results[test as usize].removed;
        rows.push((NAMES[test as usize], vec![removed.objects, removed.triangles, alone.objects, alone.triangles]));
    }
    let list_settings =
        DrawListSettings { metric, lod: LodSettings::new(&params), detail_area_px: 0.0, budget: u64::MAX };
    let triangles =
        |ids: Vec<u32>| DrawList::new(building, ids.into_iter(), &list_settings, |_, _| Some(Vec3::zeros())).triangles;
    let drawn = triangles(in_turn.drawn().collect());
    let unculled = triangles(building.everything().collect());
    rows.push(("level of detail", vec![0, in_turn.kept.triangles - drawn, 0, all.triangles - unculled]));
    rows.push(("drawn", vec![in_turn.kept.objects, drawn]));

    let page = include_str!("../../../../../docs/scenes/gallery.md");
    rows.retain(|(name, counts)| {
        let row = page.lines().find(|line| line.starts_with(&format!("| {name} |"))).unwrap_or_default();
        let written: Vec<f64> = row.split('|').filter_map(|cell| cell.trim().replace(',', "").parse().ok()).collect();
        // Another machine's rounding may move an object across a plane.
        let agrees = |(written, &count): (&f64, &u64)| (written - count as f64).abs() <= 0.02 * written + 2.0;
        written.len() != counts.len() || !written.iter().zip(counts).all(agrees)
    });
    assert!(rows.is_empty(), "these rows should be {rows:?}");
}
