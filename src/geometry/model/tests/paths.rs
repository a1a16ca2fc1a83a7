//! How the files that a model names are found, and which are never read.

use super::*;

const GREEN: [u8; 4] = [0, 255, 0, 255];

fn with_texture(folder: &Folder, written: &str) -> Model {
    folder.write("car/a.mtl", latin1(&format!("newmtl a\nmap_Kd {written}\n")));
    folder.load("car/a.obj", format!("mtllib a.mtl\nusemtl a\n{CUBE}"))
}

#[track_caller]
fn assert_warns(model: &Model, cause: &str) {
    assert!(matches!(&model.warnings[..], [warning] if warning.contains(cause)), "{:?}", model.warnings);
    assert_eq!(first_texel(model), None);
}

#[test]
fn textures_are_found_however_they_are_written() {
    for (written, stored) in [
        (r"Maps\Side  Door.PNG", "car/maps/side  door.png"),
        (r".\maps\\a.png", "car/maps/a.png"),
        ("../textures/a.png", "Textures/A.png"),
        ("../textures/a.png", "car/a.png"),
        ("a.png", "textures/a.png"),
        ("a.png", "car/Textures/a.png"),
        ("\"a #1.png\"", "car/a #1.png"),
        ("a.png # the door", "car/a.png"),
        ("Tür.png", "car/TÜR.png"),
        (r"C:\Users\Me\My Car\a.png", "car/a.png"),
        (r"C:\Users\Me\skins\a.png", "car/skins/a.png"),
        ("/Users/me/car/a.png", "car/a.png"),
        (r"\\studio.invalid\art\a.png", "car/a.png"),
        ("file:///D:/art/a.png", "car/a.png"),
        ("really a png.jpg", "car/really a png.jpg"),
    ] {
        let folder = Folder::new();
        folder.write(stored, png(GREEN));
        let model = with_texture(&folder, written);
        assert_eq!(first_texel(&model), Some(GREEN), "{written}: {:?}", model.warnings);
    }
}

#[test]
fn the_path_as_written_comes_first() {
    let folder = Folder::new();
    folder.write("car/a.png", png([0; 4]));
    folder.write("car/skins/A.png", png([0; 4]));
    folder.write("car/skins/a.png", png(GREEN));
    assert_eq!(first_texel(&with_texture(&folder, "skins/a.png")), Some(GREEN));

    let elsewhere = folder.write("elsewhere/b.tga", image_file(2, 2, GREEN, ImageFormat::Tga));
    assert_eq!(first_texel(&with_texture(&folder, elsewhere.to_str().unwrap())), Some(GREEN));
}

#[test]
fn textures_are_relative_to_their_library() {
    let folder = Folder::new();
    folder.write("looks/a.png", png(GREEN));
    folder.write("looks/a.mtl", "newmtl a\nmap_Kd a.png\n");
    assert_eq!(first_texel(&folder.load("a.obj", format!("mtllib looks\\a.mtl\nusemtl a\n{CUBE}"))), Some(GREEN));
}

#[test]
fn unusable_textures_are_warnings() {
    let folder = Folder::new();
    assert_warns(&with_texture(&folder, "absent.png"), "`absent.png` was not found");
    assert_warns(&with_texture(&folder, "https://example.invalid/b.png"), "URL or a share");
    assert_warns(&with_texture(&folder, r"\\studio.invalid\art\b.png"), "URL or a share");
    folder.write("car/cut.png", &png(GREEN)[..40]);
    assert_warns(&with_texture(&folder, "cut.png"), "`cut.png` cannot be decoded");
    folder.write("car/huge.ppm", "P6 60000 60000 255\n");
    assert_warns(&with_texture(&folder, "huge.ppm"), "60000x60000, and the limit");
}

#[test]
fn large_textures_are_scaled_down() {
    let folder = Folder::new();
    folder.write("car/a.png", image_file(5000, 3, GREEN, ImageFormat::Png));
    let model = with_texture(&folder, "a.png");
    assert_eq!(model.parts[0].material.maps[&Map::Color].image.pixels.dimensions(), (2048, 3));
    assert_eq!(first_texel(&model), Some(GREEN));
}

#[cfg(unix)]
#[test]
fn pipes_and_folders_are_not_read() {
    let folder = Folder::new();
    let pipe = folder.write("car/a.mtl", "").with_file_name("pipe.obj");
    assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    assert!(format!("{:#}", load(&pipe).unwrap_err()).contains("not an ordinary file"));
    assert!(format!("{:#}", load(folder.0.path()).unwrap_err()).contains("folder"));
    assert_warns(&with_texture(&folder, "pipe.obj"), "not an ordinary file");
}
