//! The real window, on a virtual X server.
#![cfg(target_os = "linux")]

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use image::RgbImage;

use crate::common::*;
use crate::process::*;

pub struct Desktop {
    showreel: Process,
    display: String,
    window: String,
    _server: Process,
}

/// A virtual X server, and the name of its display.
pub fn start_server() -> (Process, String) {
    let mut server = Command::new("Xvfb");
    server.args("-displayfd 1 -screen 0 1024x768x24 -nolisten tcp -noreset".split(' ')).stdout(Stdio::piped());
    let mut server = Process(server.stderr(Stdio::null()).spawn().expect("scripts/test installs Xvfb"));
    let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    (server, format!(":{number}"))
}

impl Desktop {
    pub fn open(sandbox: &Sandbox, line: &str) -> Self {
        Self::with_layout("us", sandbox, line)
    }

    fn with_layout(layout: &str, sandbox: &Sandbox, line: &str) -> Self {
        Self::start(layout, sandbox, sandbox.command(line))
    }

    pub fn start(layout: &str, sandbox: &Sandbox, mut command: Command) -> Self {
        let (server, display) = start_server();
        succeed(Command::new("setxkbmap").args(["-display", &display, layout]));
        let log = std::fs::File::create(sandbox.path("log")).unwrap();
        let environment = [("DISPLAY", display.as_str()), ("LIBGL_ALWAYS_SOFTWARE", "1"), ("LP_NUM_THREADS", "2")];
        let showreel = Process(command.envs(environment).stderr(log).spawn().unwrap());
        let mut desktop = Self { showreel, display, window: String::new(), _server: server };
        desktop.window = wait_for("the window", || {
            Some(desktop.xdotool("search --onlyvisible --name ^showreel")).filter(|id| !id.is_empty())
        });
        desktop.xdotool(&format!("windowfocus --sync {}", desktop.window));
        desktop
    }

    pub fn xdotool(&self, line: &str) -> String {
        let output = Command::new("xdotool").args(line.split(' ')).env("DISPLAY", &self.display).output().unwrap();
        String::from_utf8_lossy(&output.stdout).trim().to_owned()
    }

    fn screen(&self, [width, height]: [u32; 2]) -> RgbImage {
        let grab = format!("-v error -f x11grab -draw_mouse 0 -video_size {width}x{height} -i {}", self.display);
        let output = Command::new("ffmpeg")
            .args(grab.split(' '))
            .args("-frames:v 1 -f rawvideo -pix_fmt rgb24 -".split(' '))
            .output();
        RgbImage::from_raw(width, height, output.unwrap().stdout).unwrap()
    }

    /// Waits until the window bears the scene's name and shows a picture, which it returns.
    pub fn wait_for_scene(&self, name: &str, size: [u32; 2], before: Option<&RgbImage>) -> RgbImage {
        let title = format!("showreel - {name}");
        wait_for(&title, || (self.xdotool(&format!("getwindowname {}", self.window)) == title).then_some(()));
        let lit = |picture: &RgbImage| {
            picture.pixels().filter(|pixel| pixel.0 != [0; 3]).count() * 2 > picture.pixels().len()
        };
        let new = |picture: &RgbImage| before.is_none_or(|before| likeness(before, picture, 32) < 20.0);
        wait_for(&format!("a picture of {name}"), || {
            Some(self.screen(size)).filter(|picture| lit(picture) && new(picture))
        })
    }

    /// Waits for the tour's first scene, presses F2, and waits for the second.
    pub fn step_to_second_scene(&self, size: [u32; 2]) {
        let first = self.wait_for_scene(&text(&scenes()[0]["name"]), size, None);
        self.xdotool("key F2");
        self.wait_for_scene(&text(&scenes()[1]["name"]), size, Some(&first));
    }

    /// llvmpipe starts one set of threads for each display that has had a context.
    fn displays_drawn_on(&self) -> usize {
        let threads = std::fs::read_dir(format!("/proc/{}/task", self.showreel.0.id())).unwrap();
        let names = threads.filter_map(|thread| std::fs::read_to_string(thread.ok()?.path().join("comm")).ok());
        names.filter(|name| name.trim() == "llvmpipe-1").count()
    }

    pub fn quit(self, sandbox: &Sandbox) {
        self.quit_by("ctrl+q", sandbox);
    }

    fn quit_by(mut self, keys: &str, sandbox: &Sandbox) {
        self.xdotool(&format!("key {keys}"));
        let status = self.showreel.wait();
        assert!(status.success(), "{status}: {}", sandbox.read("log"));
    }
}

#[test]
fn keys_step_through_the_tour_and_the_picture_follows_a_resize() {
    let sandbox = Sandbox::new();
    let names: Vec<String> = scenes().iter().map(|scene| text(&scene["name"])).collect();
    let (small, large) = ([400, 240], [640, 400]);
    let desktop = Desktop::open(&sandbox, "--size 400x240");
    let first = desktop.wait_for_scene(&names[0], small, None);
    desktop.xdotool("key F2");
    let second = desktop.wait_for_scene(&names[1], small, Some(&first));
    desktop.xdotool("key F12");
    desktop.wait_for_scene(&names[2], small, Some(&second));
    assert_eq!(desktop.displays_drawn_on(), 2, "two threads on one display can crash llvmpipe");

    desktop.xdotool(&format!("windowsize {} 640 400", desktop.window));
    wait_for("the larger picture", || (desktop.screen(large).get_pixel(600, 200).0 != [0; 3]).then_some(()));
    desktop.xdotool("key Escape o");
    let screenshot = format!("home/data/screenshots/{}-001.png", names[2]);
    wait_for("the screenshot", || sandbox.path(&screenshot).exists().then_some(()));
    assert_eq!(<[u32; 2]>::from(sandbox.picture(&screenshot).dimensions()), large);

    desktop.xdotool("key shift+F2 bracketleft bracketleft");
    desktop.wait_for_scene(names.last().unwrap(), large, None);
    desktop.quit(&sandbox);
    assert!(!sandbox.read("log").contains("warning:"), "{}", sandbox.read("log"));
}

#[test]
fn with_glx_scenes_load_in_the_one_context() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command("--size 400x240 --quality low");
    command.env("__EGL_VENDOR_LIBRARY_FILENAMES", sandbox.path("no-egl.json"));
    let desktop = Desktop::start("us", &sandbox, command);
    desktop.step_to_second_scene([400, 240]);
    assert_eq!(desktop.displays_drawn_on(), 1);
    desktop.quit(&sandbox);
    assert!(!sandbox.read("log").contains("warning:"), "{}", sandbox.read("log"));
}

#[test]
fn one_signal_ends_the_event_loop() {
    use std::os::unix::process::ExitStatusExt;

    use signal_hook::consts::SIGTERM;

    let sandbox = Sandbox::new();
    let mut desktop = Desktop::open(&sandbox, "play cloth --size 160x90");
    assert!(send(SIGTERM, &desktop.showreel.0.id().to_string()));
    assert_eq!(desktop.showreel.wait().signal(), Some(SIGTERM), "{}", sandbox.read("log"));
}

#[test]
fn an_old_driver_is_named_with_its_version() {
    let (_server, display) = start_server();
    let old = [("DISPLAY", display.as_str()), ("LIBGL_ALWAYS_SOFTWARE", "1"), ("MESA_GL_VERSION_OVERRIDE", "2.1")];
    fail(Sandbox::new().command("play").envs(old), 1, &["OpenGL 3.3", "offers only OpenGL 2.1\n"]);
}

#[test]
fn a_shader_edit_shows_at_once_and_a_broken_one_leaves_the_old_running() {
    let sandbox = Sandbox::new();
    sandbox.run("shaders --out glsl");
    let size = [400, 240];
    let desktop = Desktop::open(&sandbox, "play cloth --size 400x240 --shaders glsl");
    desktop.wait_for_scene("cloth", size, None);
    desktop.xdotool("key u p");
    let corner = || desktop.screen(size).get_pixel(398, 238).0;
    let paint = |color: &str| {
        sandbox.write("glsl/stage/present.frag", format!("out vec4 c;\nvoid main() {{ c = vec4({color}, 1); }}\n"));
    };
    paint("0, 1, 0");
    wait_for("the green shader", || (corner() == [0, 255, 0]).then_some(()));
    paint("0, 1, mistake");
    let alarm = |pixel: &image::Rgb<u8>| pixel[0] > 200 && pixel[1] < 150 && pixel[2] > 80;
    wait_for("the error's text", || desktop.screen(size).pixels().any(alarm).then_some(()));
    assert_eq!(corner(), [0, 255, 0]);
    paint("0, 0, 1");
    wait_for("the mended shader", || (corner() == [0, 0, 255]).then_some(()));
    desktop.quit(&sandbox);
}

#[test]
fn shortcuts_follow_the_letter_and_quitting_keeps_unsaved_changes() {
    // X11's codes for the keys that an English layout calls Q, W, A, Z, X, O, left Ctrl and right Alt.
    let [q, w, a, z, x, o, ctrl, alt_gr] = [24, 25, 38, 52, 53, 32, 37, 108];
    let sandbox = Sandbox::new();
    for (run, layout, harmless, undo, quit) in
        [(1, "fr", format!("{ctrl}+{q} {alt_gr}+{a}"), w, a), (2, "ru", format!("{ctrl}+{a}"), z, q)]
    {
        let desktop = Desktop::with_layout(layout, &sandbox, "play cloth --size 200x120 --set cloth.resolution=20");
        desktop.wait_for_scene("cloth", [200, 120], None);
        desktop.xdotool(&format!("key {}{harmless} {x} {ctrl}+{undo} {o}", "Prior ".repeat(run)));
        let screenshot = format!("home/data/screenshots/cloth-00{run}.png");
        wait_for("the screenshot", || sandbox.path(&screenshot).exists().then_some(()));
        desktop.quit_by(&format!("{ctrl}+{quit}"), &sandbox);
        let kept = sandbox.read(&format!("home/data/unsaved/cloth-00{run}.toml"));
        assert!(kept.contains("wind.speed") && !kept.contains("wireframe"), "{layout}: {kept}");
    }
}

#[test]
fn a_checkout_is_watched_and_a_signal_keeps_unsaved_changes() {
    let sandbox = Sandbox::new();
    sandbox.copy_sources("checkout");
    let size = [200, 120];
    let mut command = sandbox.command("play cube --size 200x120");
    command.env("SHOWREEL_SOURCE", "checkout");
    let mut desktop = Desktop::start("us", &sandbox, command);
    desktop.wait_for_scene("cube", size, None);
    desktop.xdotool("key u x");
    let green = "out vec4 c;\nvoid main() { c = vec4(0, 1, 0, 1); }\n";
    sandbox.write("checkout/shaders/stage/present.frag", green);
    wait_for("the green shader", || (desktop.screen(size).get_pixel(198, 2).0 == [0, 255, 0]).then_some(()));
    assert!(send(15, &desktop.showreel.0.id().to_string()));
    desktop.showreel.wait();
    assert!(sandbox.read("home/data/unsaved/cube-001.toml").contains("wireframe"));
}

#[test]
fn scene_keys_stop_while_a_text_field_has_focus() {
    let sandbox = Sandbox::new();
    let desktop = Desktop::open(&sandbox, "play cloth --size 640x400");
    desktop.wait_for_scene("cloth", [640, 400], None);
    let field = || image::imageops::crop_imm(&desktop.screen([640, 400]), 300, 108, 126, 30).to_image();
    desktop.xdotool("mousemove 333 62 sleep 0.5 click 1");
    let is_search_field = |picture: &RgbImage| picture.pixels().filter(|pixel| pixel.0 == [7, 8, 12]).count() > 1000;
    let unfocused = wait_for("the Tune tab", || Some(field()).filter(is_search_field));
    desktop.xdotool("mousemove 360 122 sleep 0.5 click 1");
    let ivory = |picture: &RgbImage| picture.pixels().filter(|pixel| pixel[0] > 200).count();
    wait_for("the field's outline", || (ivory(&field()) > ivory(&unfocused) + 100).then_some(()));
    desktop.xdotool("key bracketright Escape");
    wait_for("the end of typing", || (ivory(&field()) < ivory(&unfocused) + 100).then_some(()));
    desktop.xdotool("key o");
    // The screenshot bears the name of the scene on show, and the title that of the next one on its way.
    wait_for("the screenshot", || sandbox.path("home/data/screenshots/cloth-001.png").exists().then_some(()));
    assert_eq!(desktop.xdotool(&format!("getwindowname {}", desktop.window)), "showreel - cloth");
    desktop.quit(&sandbox);
}
