//! Other drivers and another system, as far as Linux can stand in for them. `scripts/test --long` installs their tools.
#![cfg(all(target_os = "linux", target_arch = "x86_64"))]

use std::io::Write;
use std::path::PathBuf;
use std::process::Command;

use serde_json::Value;

use crate::common::*;
use crate::process::Process;
use crate::window::{Desktop, start_server};

const WINDOWS: &str = "x86_64-pc-windows-gnu";
/// Windows has other mathematical functions, so the cloth may fold otherwise.
const WINDOWS_DB: f64 = 30.0;

/// The harness hides what a passing test prints, but not what it writes.
fn say_skipped(what: &str, reason: &str) {
    std::io::stderr().write_all(format!("SKIPPED {what}: {reason}\n").as_bytes()).unwrap();
}

fn runs(command: &mut Command) -> bool {
    command.output().is_ok_and(|output| output.status.success())
}

fn assert_checks_pass(verify: &mut Command) {
    let output = verify.output().unwrap();
    let failure = || panic!("{verify:?}: {}\n{}", output.status, String::from_utf8_lossy(&output.stderr));
    let report: Value = serde_json::from_slice(&output.stdout).unwrap_or_else(|_| failure());
    let failed = items(&report["checks"]).iter().filter(|check| check["passed"] != true);
    assert_none(&failed.map(Value::to_string).collect::<Vec<_>>());
    assert!(output.status.success());
    println!("{} checks pass on {}", items(&report["checks"]).len(), report["renderer"]);
}

/// Skips unless `info` names the driver that `environment` asks for.
fn verify_on(driver: &str, environment: &[(&str, PathBuf)]) {
    let sandbox = Sandbox::new();
    let command = |line: &str| {
        let mut command = sandbox.command(line);
        command.envs(environment.iter().cloned()).env("LIBGL_ALWAYS_SOFTWARE", "1");
        command
    };
    let info = command("info").output().unwrap();
    let said = String::from_utf8_lossy(&[info.stdout, info.stderr].concat()).into_owned();
    if info.status.success() && said.contains(driver) {
        assert_checks_pass(&mut command("verify --json"));
    } else {
        say_skipped(driver, &format!("that driver did not start; `info` says:\n{said}"));
    }
}

#[test]
#[ignore = "long: all checks again"]
fn every_check_passes_on_opengl_over_vulkan() {
    verify_on("zink", &[("GALLIUM_DRIVER", "zink".into())]);
}

#[test]
#[ignore = "long: all checks again"]
fn every_check_passes_on_mesa_26() {
    let folder = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join("mesa-26");
    let vendor = folder.join("share/glvnd/egl_vendor.d/50_mesa.json");
    let mut install = Command::new("micromamba");
    if !vendor.exists() && !runs(install.args("create -y -q -c conda-forge mesalib=26 -p".split(' ')).arg(&folder)) {
        return say_skipped("Mesa 26", "micromamba is missing, or could not get mesalib from conda-forge");
    }
    // An older Mesa beside it shortens a shared cache's index, which this one has mapped, and so crashes it.
    let cache = ("MESA_SHADER_CACHE_DIR", folder.join("shader-cache"));
    verify_on("Mesa 26", &[("LD_LIBRARY_PATH", folder.join("lib")), ("__EGL_VENDOR_LIBRARY_FILENAMES", vendor), cache]);
}

/// A Windows of its own in a sandbox, with a display.
struct Wine<'a> {
    sandbox: &'a Sandbox,
    display: String,
    _server: Process,
}

impl<'a> Wine<'a> {
    fn new(sandbox: &'a Sandbox) -> Self {
        let mut compile = Command::new("x86_64-w64-mingw32-gcc");
        compile.arg(root().join("tests/fixtures/bcryptprimitives.c")).args(["-shared", "-ladvapi32", "-o"]);
        succeed(compile.arg(sandbox.path("bcryptprimitives.dll")));
        let (server, display) = start_server();
        Self { sandbox, display, _server: server }
    }

    fn command(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.sandbox.path("")).env("SHOWREEL_HOME", "home").env_remove("SHOWREEL_SOURCE");
        command.env("DISPLAY", &self.display).env_remove("WAYLAND_DISPLAY").env("LIBGL_ALWAYS_SOFTWARE", "1");
        command.env("WINEPREFIX", self.sandbox.path("wine")).env("WINEPATH", self.sandbox.path(""));
        // Wine would otherwise offer to download .NET and a browser, and add itself to the user's menus.
        command.env("WINEDLLOVERRIDES", "mscoree,mshtml,winemenubuilder.exe=").env("WINEDEBUG", "-all");
        command
    }

    fn cargo(&self, line: &str) -> String {
        let mut command = self.command(root().join("scripts/cross"));
        command.env("CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUNNER", "wine");
        succeed(command.arg(WINDOWS).args(line.split(' ')).args(["--profile", "quick", "--locked"]))
    }

    fn program() -> PathBuf {
        root().join(format!("target/cross/{WINDOWS}/quick/showreel.exe"))
    }

    fn showreel(&self, line: &str) -> Command {
        let mut command = self.command("wine");
        command.arg(Self::program()).args(line.split(' '));
        command
    }

    /// Ends the programs of this prefix, which keep to the display that they began on.
    fn shut_down(&self) {
        for option in ["--kill", "--wait"] {
            runs(self.command("wineserver").arg(option));
        }
    }
}

impl Drop for Wine<'_> {
    fn drop(&mut self) {
        self.shut_down();
    }
}

#[test]
#[ignore = "long: builds everything again"]
fn the_windows_program_draws_verifies_and_steps_on_under_wine() {
    if !["wine", "x86_64-w64-mingw32-gcc"].iter().all(|tool| runs(Command::new(tool).arg("--version"))) {
        return say_skipped("Windows", "it needs wine and x86_64-w64-mingw32-gcc");
    }
    let sandbox = Sandbox::new();
    let wine = Wine::new(&sandbox);
    wine.cargo("build");
    let headers = succeed(Command::new("x86_64-w64-mingw32-objdump").arg("-p").arg(Wine::program()));
    let exports = headers.split("[Ordinal/Name Pointer] Table").nth(1).expect("it exports nothing");
    let exports = exports.split("\n\n").next().unwrap();
    for name in ["NvOptimusEnablement", "AmdPowerXpressRequestHighPerformance"] {
        assert!(exports.contains(name), "{exports}");
    }

    let shot = "shot all --size 320x180 --quality low --out";
    sandbox.run(&format!("{shot} linux"));
    succeed(&mut wine.showreel(&format!("{shot} windows")));
    let names: Vec<String> = scenes().iter().map(|scene| text(&scene["name"])).collect();
    for name in &names {
        let [linux, windows] = ["linux", "windows"].map(|system| sandbox.picture(&format!("{system}/{name}.png")));
        let alike = likeness(&linux, &windows, 320);
        println!("{name}: {alike:.1} dB");
        assert!(alike > WINDOWS_DB, "{name} is {alike:.1} dB from its picture on Linux");
    }
    assert_checks_pass(&mut wine.showreel("verify --json"));
    // These have Windows' own paths, and contexts on other threads than the main one.
    for tests in ["platform::", "gl::", "stage::tests::loading", "geometry::model::tests::paths"] {
        assert!(!wine.cargo(&format!("test --lib {tests}")).contains("running 0 tests"), "{tests}");
    }

    wine.shut_down();
    let desktop = Desktop::start("us", &sandbox, wine.showreel("--size 400x240"));
    desktop.step_to_second_scene([400, 240]);
    desktop.quit(&sandbox);
}
