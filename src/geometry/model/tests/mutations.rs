//! Damaged files give a sound model or an error, never a panic.

use fastrand::Rng;
use serde_json::{Value, json};

use super::gltf::{glb, sparse, square, square_buffer};
use super::*;

const ROUNDS: u64 = 2000;

/// Both outcomes must be common, or the damage would be too slight or too gross to test anything.
fn survives(name: &str, damaged: impl Fn(&mut Rng, &Folder) -> Vec<u8>) {
    let folder = Folder::new();
    let loads = |&seed: &u64| {
        let path = folder.write(name, damaged(&mut Rng::with_seed(seed), &folder));
        let outcome = std::panic::catch_unwind(|| load(&path).map(|model| assert_sound(&model)).is_ok());
        outcome.unwrap_or_else(|_| panic!("seed {seed} panics"))
    };
    let loaded = (0..ROUNDS).filter(loads).count() as u64;
    assert!((ROUNDS / 50..ROUNDS - ROUNDS / 50).contains(&loaded), "{loaded} of {ROUNDS} loaded");
}

fn damage_bytes(bytes: &[u8], rng: &mut Rng) -> Vec<u8> {
    let scraps = ["-", "/", "\\\n", "\n", " ", "#", "0", "9", "e38", "e-44", "nan", "é", "\u{A0}", "-s", " 1 2", "../"];
    let mut bytes = bytes.to_vec();
    for _ in 0..rng.usize(1..4) {
        let at = rng.usize(..bytes.len());
        match rng.u8(..4) {
            0 => bytes[at] = rng.u8(..),
            1 => bytes[at] ^= 1 << rng.u8(..8),
            2 => drop(bytes.drain(at..bytes.len().min(at + rng.usize(..8)))),
            _ => drop(bytes.splice(at..at, rng.choice(scraps).unwrap().bytes())),
        }
    }
    bytes
}

/// Replaces one value somewhere in the tree.
fn damage_json(value: &mut Value, rng: &mut Rng) {
    let children: Vec<&mut Value> = match value {
        Value::Array(items) if !items.is_empty() && rng.u8(..20) > 0 => items.iter_mut().collect(),
        Value::Object(fields) if !fields.is_empty() && rng.u8(..20) > 0 => fields.values_mut().collect(),
        _ => {
            let mut odd = json!([
                0,
                1,
                2,
                3,
                5,
                6,
                19,
                255,
                5120,
                5122,
                5125,
                5126,
                u32::MAX,
                u64::MAX,
                -1,
                1e38,
                1e-38,
                null,
                "",
                "VEC4",
                "MAT2",
                [],
                {}
            ]);
            let count = odd.as_array().unwrap().len();
            *value = odd[rng.usize(..count)].take();
            return;
        }
    };
    damage_json(rng.choice(children).unwrap(), rng);
}

#[test]
fn damaged_obj_and_mtl() {
    let obj =
        format!("mtllib a.mtl\nusemtl a\n{CUBE}v 1 1 1 1 0 0\nvt 0 1\nvn 0 0 1\nf 1/1/1 -1/1/1 3/1/1 7/1/1 2/1/1\n");
    let mtl = "newmtl a\nKd 1 0.5 0\nKe 1 1 1\nNs 10\nd 0.5\nmap_Kd -o 1 2 -s 2 -clamp on a.png\nmap_Ke a.png\n\
               bump -bm 2 a.png\nmap_Pr a.png\n";
    survives("a.obj", |rng, folder| {
        folder.write("a.mtl", damage_bytes(mtl.as_bytes(), rng));
        folder.write("a.png", if rng.bool() { png([7; 4]) } else { damage_bytes(&png([7; 4]), rng) });
        damage_bytes(obj.as_bytes(), rng)
    });
}

#[test]
fn damaged_glb_bytes() {
    let whole = glb(&square(&[sparse()]), &square_buffer());
    survives("a.glb", |rng, _| damage_bytes(&whole, rng));
}

#[test]
fn damaged_gltf_values() {
    let nodes = json!([{"children": [1], "rotation": [0, 0, 0, 1]}, {"mesh": 0, "scale": [1, 2, 3]}]);
    let whole = square(&[sparse(), ("/nodes", nodes), ("/meshes/0/primitives/0/attributes/NORMAL", json!(0))]);
    survives_damaged_values(&whole, &square_buffer());
}

fn survives_damaged_values(document: &Value, buffer: &[u8]) {
    survives("a.glb", |rng, _| {
        let (mut document, mut buffer) = (document.clone(), buffer.to_vec());
        (0..rng.usize(1..3)).for_each(|_| damage_json(&mut document, rng));
        *rng.choice(&mut buffer).unwrap() = rng.u8(..);
        glb(&document, &buffer)
    });
}

#[test]
fn damaged_draco_and_meshopt() {
    for (document, buffer) in [compression::DRACO, compression::MESHOPT].map(compression::split) {
        survives("a.glb", |rng, _| {
            let mut damaged = damage_bytes(&buffer, rng);
            damaged.resize(buffer.len(), 0);
            glb(&document, &damaged)
        });
        survives_damaged_values(&document, &buffer);
    }
}

#[test]
fn damaged_skins_morph_targets_and_instances() {
    for (document, buffer) in [poses::posed(&[("/meshes/0/weights", json!([0.5, 1]))]), poses::instanced()] {
        survives_damaged_values(&document, &buffer);
    }
}

#[test]
fn damaged_stl() {
    let files = [stl::text().into_bytes(), stl::binary("solid COLOR=", [1, 2, 3, 4])];
    survives("a.stl", |rng, _| damage_bytes(rng.choice(&files).unwrap(), rng));
}

#[test]
fn damaged_ply() {
    let strips = ply::text().replace("element face", "element tristrips");
    let files = [ply::text().into_bytes(), strips.into_bytes(), ply::binary(false), ply::binary(true)];
    survives("a.ply", |rng, _| damage_bytes(rng.choice(&files).unwrap(), rng));
}

#[test]
fn damaged_materials() {
    let whole = square(&[("/materials", json!([super::materials::every_layer()]))]);
    survives("a.glb", |rng, _| {
        let mut document = whole.clone();
        (0..rng.usize(1..6)).for_each(|_| damage_json(&mut document["materials"], rng));
        damage_json(&mut document[rng.choice(["textures", "samplers"]).unwrap()], rng);
        glb(&document, &square_buffer())
    });
}

#[test]
fn damaged_webp() {
    let lossless = image_file(9, 5, [10, 200, 30, 128], ImageFormat::WebP);
    let folder = Folder::new();
    let model = glb(&square(&[("/images/0/uri", json!("a.webp"))]), &square_buffer());
    let decodes = |&seed: &u64| {
        let whole = if seed % 2 == 0 { &lossless[..] } else { super::materials::LOSSY_WEBP };
        folder.write("a.webp", damage_bytes(whole, &mut Rng::with_seed(seed)));
        folder.load("a.glb", &model).warnings.is_empty()
    };
    let decoded = (0..ROUNDS).filter(decodes).count() as u64;
    assert!((ROUNDS / 50..ROUNDS - ROUNDS / 50).contains(&decoded), "{decoded} of {ROUNDS} were decoded");
}

#[test]
fn tangled_polygons() {
    survives("a.obj", |rng, _| {
        // A coarse grid makes many corners coincide or line up.
        let (corners, grid) = (rng.usize(4..100), rng.u8(1..9));
        let points = (0..corners).map(|_| format!("v {} {} 0\n", rng.u8(..grid), rng.u8(..grid)));
        let face: String = (1..=corners).map(|index| format!(" {index}")).collect();
        format!("{}f{face}\n", points.collect::<String>()).into()
    });
}
