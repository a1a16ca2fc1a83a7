//! What becomes of a file's materials and images. `tests/showreel/materials.rs` looks at how they are drawn.

use std::cell::RefCell;
use std::sync::Arc;

use serde_json::{Value, json};

use super::super::{Material, Opacity, Sampler, Wrap};
use super::gltf::{data_uri, glb, load_square, square, square_buffer};
use super::*;
use crate::geometry::math::{Mat3, vec2};

/// Green, with a red quarter at the bottom right. The `image` crate writes only lossless ones.
pub const LOSSY_WEBP: &[u8] = b"\
    \x52\x49\x46\x46\x3C\x00\x00\x00\x57\x45\x42\x50\x56\x50\x38\x20\x30\x00\x00\x00\x90\x01\x00\x9D\x01\x2A\x10\x00\
    \x10\x00\x03\x80\x5A\x25\xA0\x02\x74\xBA\x00\x03\x98\x00\xFE\xDD\x0F\xEA\xDE\xB4\xFF\xFE\xF6\xAF\xFF\x80\xBA\x77\
    \x0A\x05\xFF\xCA\x57\xF3\xE7\xE4\x1F\x88\x00\x00";

/// With as many maps as a material may have.
pub fn every_layer() -> Value {
    let map = json!({"index": 0});
    let turn = json!({"offset": [0, 1], "rotation": std::f32::consts::FRAC_PI_2, "scale": [0.5, 0.5]});
    json!({
        "pbrMetallicRoughness": {
            "baseColorFactor": [0.1, 0.2, 7.0, 0.5], "baseColorTexture": map,
            "metallicFactor": 0.25, "metallicRoughnessTexture": map
        },
        "alphaMode": "MASK",
        "doubleSided": true,
        "normalTexture": {"index": 0, "scale": 2, "extensions": {"KHR_texture_transform": turn}},
        "occlusionTexture": {"index": 0, "strength": 0.75, "texCoord": 1},
        "emissiveFactor": [1, 1, 0],
        "emissiveTexture": map,
        "extensions": {
            "KHR_materials_emissive_strength": {"emissiveStrength": 3},
            "KHR_materials_clearcoat": {
                "clearcoatFactor": 0.5, "clearcoatRoughnessFactor": 0.125,
                "clearcoatTexture": map, "clearcoatRoughnessTexture": map, "clearcoatNormalTexture": map
            },
            "KHR_materials_sheen": {
                "sheenColorFactor": [0, 1, 0], "sheenRoughnessFactor": 0.375,
                "sheenColorTexture": map, "sheenRoughnessTexture": map
            },
            "KHR_materials_ior": {"ior": 3},
            "KHR_materials_specular": {"specularFactor": 0.5, "specularColorFactor": [1, 2, 8]}
        }
    })
}

fn with_material(material: Value, changes: &[(&str, Value)]) -> Model {
    load_square(&[&[("/materials", json!([material]))], changes].concat())
}

fn material(source: Value, changes: &[(&str, Value)]) -> Material {
    with_material(source, changes).parts.remove(0).material
}

#[test]
fn every_factor_and_map_is_kept() {
    let it = material(every_layer(), &[]);
    assert_eq!((it.base_color, it.alpha, it.opacity), (vec3(0.1, 0.2, 1.0), 0.5, Opacity::Cutout(0.5)));
    assert_eq!((it.metallic, it.roughness, it.emission), (0.25, 1.0, vec3(3.0, 3.0, 0.0)));
    assert_eq!((it.coat, it.coat_roughness, it.sheen, it.sheen_roughness), (0.5, 0.125, Vec3::y(), 0.375));
    assert_eq!((it.normal_scale, it.occlusion_strength, it.is_double_sided), (2.0, 0.75, true));
    assert_eq!((it.f0, it.specular), (vec3(0.25, 0.5, 1.0), 0.5));
    assert_eq!(it.maps.len(), 10);
    assert!(it.maps.values().all(|texture| Arc::ptr_eq(&texture.image, &it.maps[&Map::Color].image)));

    let bare = material(json!({}), &[]);
    assert_eq!((bare.metallic, bare.roughness, bare.is_double_sided, bare.is_unlit), (1.0, 1.0, false, false));
}

#[test]
fn each_map_has_its_own_coordinates_and_transform() {
    let halves = json!({
        "bufferView": 0, "byteOffset": 16, "componentType": 5121, "normalized": true, "count": 4, "type": "VEC2"
    });
    let mut accessors = square(&[])["accessors"].take();
    accessors.as_array_mut().unwrap().push(halves);
    let changes = [("/accessors", accessors), ("/meshes/0/primitives/0/attributes/TEXCOORD_1", json!(4))];
    let Part { mesh, material, .. } = with_material(every_layer(), &changes).parts.remove(0);
    assert_eq!((mesh.vertices[1].uv, mesh.vertices[1].data.xy()), (vec2(1.0, 0.0), vec2(1.0, 0.2)));
    for (&map, texture) in &material.maps {
        assert_eq!(texture.uses_second_uv, map == Map::Occlusion);
        assert_eq!(texture.image_from_uv == Mat3::identity(), map != Map::Normal);
    }
    let turned = material.maps[&Map::Normal].image_from_uv * vec3(1.0, 0.0, 1.0);
    assert!((turned.xy() - vec2(0.0, 0.5)).norm() < 1e-6);
}

#[test]
fn maps_past_the_limits_are_left_out_with_a_warning() {
    for (change, cause) in [
        (("/materials/0/extensions/KHR_materials_specular/specularTexture", json!({"index": 0})), "more than 10 maps"),
        (("/materials/0/emissiveTexture/texCoord", json!(2)), "more than two sets"),
    ] {
        let warnings = with_material(every_layer(), &[change]).warnings;
        assert!(matches!(&warnings[..], [warning] if warning.contains(cause)), "{warnings:?}");
    }
}

#[test]
fn specular_glossiness_and_unlit_take_the_place_of_metal_and_roughness() {
    let gold = json!({"diffuseFactor": [0, 0, 0, 1], "specularFactor": [1, 0.75, 0.25], "glossinessFactor": 0.75});
    let it = material(json!({"extensions": {"KHR_materials_pbrSpecularGlossiness": gold}}), &[]);
    assert_eq!((it.base_color, it.f0, it.roughness, it.metallic), (Vec3::zeros(), vec3(1.0, 0.75, 0.25), 0.25, 0.0));

    let it = material(every_layer(), &[("/materials/0/extensions/KHR_materials_unlit", json!({}))]);
    assert!(it.is_unlit && it.maps.keys().eq([&Map::Color]) && it.emission == Vec3::zeros());
}

#[test]
fn a_blended_material_is_opaque_if_nothing_of_it_would_blend() {
    let blended = |factor: f32, texel: u8| {
        let pbr = json!({"baseColorFactor": [1, 1, 1, factor], "baseColorTexture": {"index": 0}});
        let image = ("/images/0/uri", json!(data_uri(&png([9, 9, 9, texel]))));
        let it = material(json!({"alphaMode": "BLEND", "pbrMetallicRoughness": pbr}), &[image]);
        (it.opacity, it.may_be_solid())
    };
    assert_eq!([blended(1.0, 255), blended(1.0, 254)], [(Opacity::Opaque, true); 2]);
    assert_eq!([blended(0.9, 255), blended(1.0, 200)], [(Opacity::Blended, false); 2]);
    let glass = material(json!({"extensions": {"KHR_materials_transmission": {"transmissionFactor": 1}}}), &[]);
    assert!(glass.is_see_through() && !glass.may_be_solid());
}

#[test]
fn samplers_are_obeyed() {
    let sampler =
        |source: Value| load_square(&[("/samplers", json!([source]))]).parts[0].material.maps[&Map::Color].sampler;
    let usual = Sampler::default();
    assert_eq!(sampler(json!({"magFilter": 9729, "minFilter": 9987})), usual);
    assert_eq!(sampler(json!({"wrapS": 33071})), Sampler { wrap: [Wrap::ClampToEdge, Wrap::Repeat], ..usual });
    assert_eq!(sampler(json!({"magFilter": 9728})), Sampler { is_nearest: true, ..usual });
    assert_eq!(sampler(json!({"magFilter": 9729, "minFilter": 9728})), Sampler { has_mips: false, ..usual });
}

fn by_extension(extension: &str, image: &[u8], fallback: Option<u32>) -> Model {
    with_material(
        every_layer(),
        &[
            ("/extensionsRequired", json!([extension])),
            ("/images", json!([{"uri": data_uri(&png([7; 4]))}, {"uri": data_uri(image)}])),
            ("/textures", json!([{"source": fallback, "extensions": {extension: {"source": 1}}}])),
        ],
    )
}

#[test]
fn webp_is_read_and_its_size_is_checked_before_it_is_decoded() {
    let lossless = image_file(3, 3, [1, 2, 3, 4], ImageFormat::WebP);
    assert_eq!(first_texel(&by_extension("EXT_texture_webp", &lossless, None)), Some([1, 2, 3, 4]));
    let [red, green, ..] = first_texel(&by_extension("EXT_texture_webp", LOSSY_WEBP, Some(0))).unwrap();
    assert!(red < 40 && green > 170);

    // The width and the height less one, in 14 bits each, follow the headers and a signature.
    let mut huge = lossless;
    huge[21..25].copy_from_slice(&(15_999_u32 | 15_999 << 14).to_le_bytes());
    let warnings = by_extension("EXT_texture_webp", &huge, None).warnings;
    assert!(warnings[0].contains("16000x16000, and the limit"), "{warnings:?}");
}

#[test]
fn without_its_ktx2_images_a_model_is_plain_paint_and_says_why() {
    let ktx2 = b"\xABKTX 20\xBB\r\n\x1A\n";
    let Model { parts, warnings, .. } = by_extension("KHR_texture_basisu", ktx2, None);
    assert!(matches!(&warnings[..], [warning] if warning.contains("KTX2") && warning.contains("PNG")), "{warnings:?}");
    assert_eq!((parts[0].material.metallic, parts[0].material.emission), (0.0, Vec3::zeros()));

    let with_fallback = by_extension("KHR_texture_basisu", ktx2, Some(0));
    assert_eq!((first_texel(&with_fallback), with_fallback.warnings.len()), (Some([7; 4]), 0));
}

#[test]
fn an_objs_bump_map_may_hold_heights_or_normals() {
    let folder = Folder::new();
    let rising = RgbaImage::from_fn(4, 4, |x, y| Rgba([(100 + 32 * x - 16 * y) as u8; 4]));
    rising.save(folder.write("heights.png", "")).unwrap();
    folder.write("normals.png", png([160, 128, 250, 255]));
    let normal = |lines: &str| {
        folder.write("a.mtl", format!("newmtl a\n{lines}\n"));
        let it = folder.load("a.obj", format!("mtllib a.mtl\nusemtl a\n{CUBE}")).parts.remove(0).material;
        (it.maps[&Map::Normal].image.pixels.get_pixel(1, 1).0, it.normal_scale)
    };
    // Slopes of 1/2 to the right and 1/4 upwards.
    assert_eq!(normal("bump -bm 0.5 heights.png"), ([72, 100, 239, 255], 0.5));
    for lines in ["map_Bump normals.png", "norm normals.png\nbump heights.png", "bump heights.png\nnorm normals.png"] {
        assert_eq!(normal(lines), ([160, 128, 250, 255], 1.0));
    }
}

#[test]
fn loading_reports_its_progress_and_stops_when_told() {
    let folder = Folder::new();
    let primitives = vec![json!({"attributes": {"POSITION": 0}, "indices": 3}); 4];
    let gltf = glb(&square(&[("/meshes/0/primitives", primitives.into())]), &square_buffer());
    for path in [folder.write("a.glb", gltf), folder.write("a.obj", CUBE.repeat(3000))] {
        let shares = RefCell::new(Vec::new());
        let note = |share: f32, _: &'static str| {
            shares.borrow_mut().push(share);
            Ok(())
        };
        super::super::load(&path, &note).unwrap();
        let shares = shares.take();
        assert!(
            shares.is_sorted() && shares.iter().filter(|share| (0.1..0.69).contains(*share)).count() >= 3,
            "{shares:?}"
        );
        let impatient = |share: f32, _: &'static str| if share > 0.2 { anyhow::bail!("enough") } else { Ok(()) };
        assert_eq!(super::super::load(&path, &impatient).unwrap_err().root_cause().to_string(), "enough");
    }
}
