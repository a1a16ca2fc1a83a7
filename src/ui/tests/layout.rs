//! Nothing overprints anything else, judged by the shapes that are painted.

use std::rc::Rc;
use std::sync::LazyLock;

use anyhow::Result;
use egui::epaint::ClippedShape;
use egui::{Align2, Color32, FontId, Pos2, RawInput, Rect, Shape, Vec2, vec2};

use super::{click, drive};
use crate::framework::{BufferDef, Frame, Picture, Reporter, Scene, SceneDef, Show};
use crate::gl::{self, Format, Gpu, Target, TargetSpec};
use crate::lessons::cube::{Cube, CubeParams};
use crate::params::{Compared, Value};
use crate::platform::resources;
use crate::stage::Stage;
use crate::stage::debugger::Aspect;
use crate::stage::tests::{cubes_and_a_lesson, setup};
use crate::ui::card::{TABS, Tab};
use crate::ui::zoom::ZOOMS;
use crate::ui::{Panels, theme};

const CAPTION: &str = "The lamp draws the scene first, and keeps only depth. A point is in shadow if the lamp saw \
    something nearer in its direction. With too little bias a surface shadows itself, and that is called acne.";
const WARNING: &str = "cannot read lectures/shadows and mirrors.toml: there is no such file";
const HUD: &str = "HUD";
const CORNER: &str = "HUD corner";

/// The cube, with words in the corners of the HUD's room and all over the picture.
struct Lettered(Cube);

impl Scene for Lettered {
    type Params = CubeParams;
    type Prepared = <Cube as Scene>::Prepared;

    fn prepare(params: &CubeParams, reporter: &Reporter) -> Result<Self::Prepared> {
        Cube::prepare(params, reporter)
    }

    fn load(gpu: &Gpu, prepared: Self::Prepared, params: &CubeParams) -> Result<Self> {
        Cube::load(gpu, prepared, params).map(Self)
    }

    fn configure(&mut self, gpu: &Gpu, params: &CubeParams) -> Result<()> {
        self.0.configure(gpu, params)
    }

    fn draw(&mut self, frame: &Frame) -> Picture<'_> {
        self.0.draw(frame)
    }

    fn hud(&self, ui: &mut egui::Ui) {
        let write = |at, align, text| ui.painter().text(at, align, text, FontId::proportional(12.0), Color32::WHITE);
        for align in [Align2::LEFT_TOP, Align2::RIGHT_TOP, Align2::LEFT_BOTTOM, Align2::RIGHT_BOTTOM] {
            write(align.pos_in_rect(&ui.max_rect().shrink(12.0)), align, CORNER);
        }
        for share in (0..9).map(|i| vec2(0.15 + 0.35 * (i % 3) as f32, 0.15 + 0.35 * (i / 3) as f32)) {
            write(ui.ctx().content_rect().lerp_inside(share), Align2::CENTER_CENTER, HUD);
        }
    }
}

static LETTERED: LazyLock<SceneDef> = LazyLock::new(|| {
    let step = format!("[[steps]]\nname = 'acne'\ncaption = '{CAPTION}'");
    let script = resources::text("scenes/lessons/cube.toml").unwrap() + &step;
    let buffers = vec![BufferDef::new("shadow", Show::Depth, "Depth as the sun sees it.")];
    SceneDef { buffers, ..SceneDef::scripted::<Lettered>("planar-reflection", &script).unwrap() }
});

#[derive(Default)]
struct Painted {
    screen: Vec2,
    /// Each pane of glass, and what it is clipped to.
    panes: Vec<(Rect, Rect)>,
    /// What shows of each row of text, and all of that text if none has been left out.
    rows: Vec<(Rect, String)>,
}

impl Painted {
    fn of(context: &egui::Context, panels: &mut Panels, stage: &mut Stage, pixels: Vec2) -> Self {
        let mut pass = |_| {
            let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, pixels / context.zoom_factor()));
            let input = RawInput { screen_rect, ..RawInput::default() };
            let mut output = context.run_ui(input, |ui| panels.show(ui, stage, true));
            output.textures_delta.clear();
            output.shapes
        };
        let [.., shapes] = [(); 4].map(&mut pass);
        let mut painted = Self { screen: context.content_rect().size(), ..Self::default() };
        shapes.iter().for_each(|ClippedShape { clip_rect, shape, .. }| painted.add(shape, *clip_rect));
        painted
    }

    fn add(&mut self, shape: &Shape, clip: Rect) {
        match shape {
            Shape::Vec(shapes) => shapes.iter().for_each(|shape| self.add(shape, clip)),
            Shape::Rect(pane) if pane.fill == theme::GLASS => self.panes.push((pane.rect, clip)),
            Shape::Text(text) => {
                let words = if text.galley.elided { "cut short" } else { text.galley.text() };
                let ink = text.galley.rows.iter().map(|row| row.visuals.mesh_bounds.translate(row.pos.to_vec2()));
                let shown = ink.map(|ink| ink.translate(text.pos.to_vec2()).intersect(clip)).filter(Rect::is_positive);
                self.rows.extend(shown.map(|rect| (rect, words.to_owned())));
            }
            _ => {}
        }
    }

    fn count(&self, words: &str) -> usize {
        self.rows.iter().filter(|(_, text)| text == words).count()
    }

    fn faults(&self) -> Vec<String> {
        let overlap = |a: Rect, b: Rect| a.intersect(b).size().min_elem() > 1.0;
        let screen = Rect::from_min_size(Pos2::ZERO, self.screen);
        let mut faults = Vec::new();
        for (index, &(pane, clip)) in self.panes.iter().enumerate() {
            if !clip.intersect(screen).expand(1.0).contains_rect(pane) {
                faults.push(format!("the pane {pane} is cut off at {clip}"));
            }
            let others = self.panes[..index].iter().filter(|(other, _)| overlap(pane, *other));
            faults.extend(others.map(|(other, _)| format!("the panes {pane} and {other} overlap")));
            let strays = self.rows.iter().filter(|(row, text)| {
                overlap(pane, *row) && (text.starts_with(HUD) || !pane.expand(1.0).contains_rect(*row))
            });
            faults.extend(strays.map(|(row, text)| format!("{text:?} at {row} runs into the pane {pane}")));
        }
        for (index, (row, text)) in self.rows.iter().enumerate() {
            let is_another = |other: &str| other != text && !(other.starts_with(HUD) && text.starts_with(HUD));
            let others = self.rows[..index].iter().filter(|(rect, other)| is_another(other) && overlap(*row, *rect));
            faults.extend(others.map(|(_, other)| format!("{text:?} overprints {other:?}")));
        }
        faults
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Case {
    Open(Tab),
    Folded,
    Hidden,
    Title,
    Page,
    Help,
    Buffer,
    Messages,
    /// An inset, a comparison and messages at once.
    Lecture,
    Overdraw,
    Outside,
}

impl Case {
    fn arrange(self, panels: &mut Panels, stage: &mut Stage) {
        panels.card.tab = match self {
            Self::Open(tab) => Some(tab),
            Self::Folded | Self::Title => None,
            Self::Overdraw => Some(Tab::Frame),
            _ => Some(Tab::Teach),
        };
        (panels.page.open, stage.help_shown) = (self == Self::Page, self == Self::Help);
        if self == Self::Title {
            stage.leave_stop()
        } else {
            stage.show_step(0)
        }
        (stage.panels_shown, stage.inspected) = (self != Self::Hidden, (self == Self::Buffer).then_some("shadow"));
        stage.inset = (self == Self::Lecture).then_some("shadow");
        let values = [false, true].map(Value::Bool);
        stage.compare((self == Self::Lecture).then_some(Compared { key: "shadow.enabled", values }));
        if stage.is_outside() != (self == Self::Outside) {
            stage.toggle_outside();
        }
        stage.close_debugger();
        if self == Self::Overdraw {
            stage.open_debugger();
            stage.debugger.iter_mut().for_each(|debugger| {
                debugger.show_aspect(Aspect::Overdraw);
                debugger.pixel = Some([20, 20]);
            });
        }
        stage.draw(&Target::new(&stage.gpu, "output", TargetSpec::new(gl::Shape::Flat([64, 48]), Format::Rgba8)));
        stage.notices.clear();
        if matches!(self, Self::Messages | Self::Lecture | Self::Title | Self::Page | Self::Help | Self::Buffer) {
            (0..4).for_each(|number| stage.say(format!("Message {number} says that F2 is the next scene")));
            stage.say(WARNING);
        }
    }
}

#[test]
fn nothing_overprints_anything_at_any_size_or_zoom() {
    let mut stage = Stage::new(Rc::new(Gpu::for_test()), setup([&*LETTERED], 0));
    stage.wait_for_scene();
    let tabs = TABS.into_iter().flatten().map(|tab| Case::Open(*tab));
    let others = [Case::Folded, Case::Hidden, Case::Title, Case::Page, Case::Help, Case::Buffer, Case::Messages];
    let cases: Vec<Case> = tabs.chain(others).chain([Case::Lecture, Case::Overdraw, Case::Outside]).collect();
    let (context, mut panels, mut faults) = (egui::Context::default(), Panels::default(), Vec::new());
    let sizes = [[200, 120], [360, 640], [640, 360], [800, 600], [1024, 768], [1280, 720], [2560, 1080], [600, 2000]];
    for pixels in sizes.map(|size: [u16; 2]| Vec2::from(size.map(f32::from))) {
        for zoom in ZOOMS {
            panels.zoom.picked = Some(zoom);
            for &case in &cases {
                case.arrange(&mut panels, &mut stage);
                let painted = Painted::of(&context, &mut panels, &mut stage, pixels);
                let mut found = painted.faults();
                let mut expect = |holds: bool, what: &str| found.extend((!holds).then(|| format!("no {what}")));
                expect(matches!(case, Case::Title | Case::Help) || painted.count(CAPTION) > 0, "whole caption");
                let is_roomy = painted.screen.x >= 1024.0 && painted.screen.y >= 720.0;
                expect(!is_roomy || stage.notices.is_empty() || painted.count(WARNING) > 0, "newest message");
                let has_hud = matches!(case, Case::Open(_) | Case::Folded | Case::Hidden | Case::Messages);
                expect(!is_roomy || case != Case::Lecture || painted.count("off") == 1, "label of the left side");
                expect(!is_roomy || case != Case::Overdraw || painted.count("Overdraw") == 2, "overdraw legend");
                expect(!is_roomy || !has_hud || painted.count(CORNER) == 4, "whole HUD");
                faults.extend(found.into_iter().take(2).map(|fault| format!("{pixels} at {zoom}, {case:?}: {fault}")));
            }
            // The window has no room for more.
            if context.zoom_factor() < zoom {
                break;
            }
        }
        assert!(pixels != vec2(1024.0, 768.0) || context.zoom_factor() >= 2.0, "a projector has room for 2x");
    }
    assert!(faults.is_empty(), "{} faults:\n{}", faults.len(), faults.join("\n"));

    for pixels in [vec2(1.0, 1.0), vec2(4000.0, 8.0)] {
        for case in &cases {
            case.arrange(&mut panels, &mut stage);
            Painted::of(&context, &mut panels, &mut stage, pixels);
        }
    }
}

#[test]
fn the_size_of_the_panels_is_remembered_and_a_bad_file_is_no_size() {
    let data = tempfile::tempdir().unwrap();
    let start = || drive(Panels::for_window(data.path()), cubes_and_a_lesson());
    let mut panels = start();
    click(&mut panels, "Room");
    click(&mut panels, "1.5×");
    drop(panels);
    let mut panels = start();
    panels.run_steps(2);
    assert_eq!(panels.ctx.zoom_factor(), 1.5);
    panels.key_press_modifiers(egui::Modifiers::COMMAND, egui::Key::Minus);
    panels.run_steps(2);
    assert_eq!(panels.ctx.zoom_factor(), 1.25);

    let file = data.path().join("panels.toml");
    assert_eq!(std::fs::read_to_string(&file).unwrap(), "zoom = 1.25\n");
    for (text, zoom) in [("zoom = 2", Some(2.0)), ("zoom = nan", None), ("zoom = 0", None), ("zoom", None)] {
        std::fs::write(&file, text).unwrap();
        assert_eq!(Panels::for_window(data.path()).zoom.picked, zoom, "{text}");
    }
}
