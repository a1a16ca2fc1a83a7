//! What the last frame's culling saved, as readouts and as the panel's table.

use web_time::Instant;

use crate::framework::Readouts;
use crate::geometry::math::{Vec3, vec3};
use crate::geometry::mesh::Mesh;
use crate::render::lettering::grouped;
use crate::scenes::gallery::museum::content::building::Building;
use crate::scenes::gallery::museum::sim::culling::CullTest;
use crate::scenes::gallery::museum::world::draw_list::Selection;
use crate::scenes::gallery::museum::world::meshes::Instance;

/// The objects and the triangles that each test removed, and its time.
const TEST_KEYS: [[&str; 3]; 6] = [
    ["gallery.frustum_objects", "gallery.frustum_triangles", "gallery.frustum_ms"],
    ["gallery.pvs_objects", "gallery.pvs_triangles", "gallery.pvs_ms"],
    ["gallery.portal_objects", "gallery.portal_triangles", "gallery.portal_ms"],
    ["gallery.horizon_objects", "gallery.horizon_triangles", "gallery.horizon_ms"],
    ["gallery.hi_z_objects", "gallery.hi_z_triangles", "gallery.hi_z_ms"],
    ["gallery.detail_objects", "gallery.detail_triangles", "gallery.detail_ms"],
];
const TEST_NAMES: [&str; 6] = ["Frustum", "PVS", "Portals", "Horizon", "Hi-Z", "Detail"];

#[derive(Default)]
struct BackFaces {
    /// Those of which every triangle faces away.
    objects: f64,
    triangles: f64,
    /// What the test takes the CPU. GL's own is part of its rasteriser, and cannot be timed alone.
    milliseconds: f64,
}

/// How many of an instance's triangles have `eye` behind their plane.
fn facing_away(mesh: &Mesh, instance: &Instance, eye: Vec3) -> usize {
    let [sin, cos] = instance.turn;
    let to_eye = eye - instance.offset;
    let turned = vec3(cos * to_eye.x - sin * to_eye.z, to_eye.y, sin * to_eye.x + cos * to_eye.z);
    let eye = turned.component_div(&instance.scale);
    mesh.corners().filter(|[a, b, c]| (b - a).cross(&(c - a)).dot(&(eye - a)) < 0.0).count()
}

impl Selection {
    fn lod_savings(&self) -> [u64; 2] {
        let coarser = self.list.batches.iter().filter(|(batch, _)| batch.level > 0 && !batch.group.blended);
        [
            coarser.map(|(_, instances)| instances.len() as u64).sum(),
            self.culled.kept.triangles.saturating_sub(self.list.triangles),
        ]
    }

    /// GL drops back faces without counting them, so they are counted here: exactly, up to a limit for each batch, and
    /// in proportion beyond it.
    fn back_faces(&self, building: &Building) -> BackFaces {
        const COUNTED_A_BATCH: usize = 20_000;
        let mut total = BackFaces::default();
        let Some(eye) = self.back_faces_from else { return total };
        for (batch, instances) in &self.list.batches {
            let mesh = &building.catalogue.0[batch.model].levels.0[batch.level].mesh;
            let counted = instances.len().min(COUNTED_A_BATCH / mesh.triangles.len().max(1) + 1);
            let start = Instant::now();
            let weight = instances.len() as f64 / counted as f64;
            for away in instances[..counted].iter().map(|instance| facing_away(mesh, instance, eye)) {
                total.objects += weight * f64::from(away > 0 && away == mesh.triangles.len());
                total.triangles += weight * away as f64;
            }
            total.milliseconds += weight * start.elapsed().as_secs_f64() * 1e3;
        }
        BackFaces { objects: total.objects.round(), triangles: total.triangles.round(), ..total }
    }

    pub fn readouts(&self, building: &Building, out: &mut Readouts) {
        let all = building.counts(&building.everything());
        let [lod_objects, lod_triangles] = self.lod_savings();
        let counts = [
            ("gallery.rooms", building.plan.rooms.len() as u64),
            ("gallery.graph_nodes", building.graph.node_count() as u64),
            ("gallery.objects", all.objects),
            ("gallery.exhibits", all.exhibits),
            ("gallery.triangles", all.triangles),
            ("gallery.drawn_objects", self.culled.kept.objects - self.list.dropped as u64),
            ("gallery.drawn_exhibits", self.culled.kept.exhibits),
            ("gallery.drawn_triangles", self.list.triangles),
            ("gallery.over_budget_objects", self.list.dropped as u64),
            ("gallery.box_tests", self.culled.box_tests.into()),
            ("gallery.portal_visits", self.culled.visits.len() as u64),
            ("gallery.lod_objects", lod_objects),
            ("gallery.lod_triangles", lod_triangles),
        ];
        out.extend(counts.map(|(key, count)| (key, count as f64)));
        let back = self.back_faces(building);
        out.extend([
            ("gallery.lod_ms", self.list_ms),
            ("gallery.back_face_objects", back.objects),
            ("gallery.back_face_triangles", back.triangles),
            ("gallery.back_face_ms", back.milliseconds),
        ]);
        for (keys, result) in TEST_KEYS.into_iter().zip(&self.culled.results) {
            out.extend(keys.into_iter().zip([
                result.removed.objects as f64,
                result.removed.triangles as f64,
                result.milliseconds,
            ]));
        }
    }

    pub fn panel(&self, building: &Building, ui: &mut egui::Ui) {
        let all = building.counts(&building.everything());
        egui::Grid::new("gallery-culling").striped(true).min_col_width(36.0).spacing([10.0, 3.0]).show(ui, |ui| {
            let mut row = |name: &str, cells: [String; 3]| {
                ui.label(name);
                for cell in cells {
                    ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| ui.label(cell));
                }
                ui.end_row();
            };
            let saving =
                |objects: u64, triangles: u64, ms: f64| [grouped(objects), grouped(triangles), format!("{ms:.2}")];
            row("", ["objects", "triangles", "ms"].map(String::from));
            row("Museum", [grouped(all.objects), grouped(all.triangles), String::new()]);
            for (test, result) in CullTest::ALL.into_iter().zip(&self.culled.results) {
                let name = format!("- {}", TEST_NAMES[test as usize]);
                row(&name, saving(result.removed.objects, result.removed.triangles, result.milliseconds));
            }
            let [objects, triangles] = self.lod_savings();
            row("- LOD", saving(objects, triangles, self.list_ms));
            row("Drawn", [grouped(self.culled.kept.objects), grouped(self.list.triangles), String::new()]);
            let back = self.back_faces(building);
            row("- Back faces", saving(back.objects as u64, back.triangles as u64, back.milliseconds));
        });
        if self.list.dropped > 0 {
            ui.label(format!(
                "The triangle budget left out the furthest {} objects.",
                grouped(self.list.dropped as u64)
            ));
        }
        if self.culled.room.is_none() {
            ui.label("The viewer is outside the rooms or touches a wall, so PVS and portals stand down.");
        }
    }
}
