//! Rectangles at known depths, whose fate at each pixel can be worked out on paper.

use super::*;
use crate::geometry::math::{Mat4, Vec4, vec2, vec4};
use crate::geometry::view::View;
use crate::gl::*;

const VERTEX: &str = "uniform vec4 u_box;\nuniform float u_depth;\nvoid main() {
    vec2 corner = mix(u_box.xy, u_box.zw, vec2(gl_VertexID & 1, gl_VertexID >> 1));
    gl_Position = vec4(corner / 4.0 - 1.0, 2.0 * u_depth - 1.0, 1.0);
    gl_ClipDistance[0] = 1.0;
}";
const FRAGMENT: &str = "uniform vec4 u_color;\nuniform sampler2D u_white;\nout vec4 color;\nvoid main() {
    color = u_color * texture(u_white, vec2(0.5));
    if (color.a < 0.0) discard;
}";
const SOLID: Pipeline = Pipeline::opaque("box.vert", "box.frag");
const GLOW: Pipeline = Pipeline::blended("box.vert", "box.frag", Blend::Add);
const MARK: Pipeline = Pipeline { depth_write: false, ..Pipeline::depth_only("box.vert") };
/// In a target of eight by eight pixels.
const ALL: [f32; 4] = [0.0, 0.0, 8.0, 8.0];
const LEFT: [f32; 4] = [0.0, 0.0, 4.0, 8.0];
const BOTTOM: [f32; 4] = [0.0, 0.0, 8.0, 4.0];
const ALL_FROM_BEHIND: [f32; 4] = [8.0, 0.0, 0.0, 8.0];
const RED: Vec4 = vec4(2.0, 0.0, 0.0, 1.0);
const GREEN: Vec4 = vec4(0.0, 1.0, 0.0, 1.0);
const BLUE: Vec4 = vec4(0.0, 0.0, 0.5, 1.0);

struct Bench {
    gpu: Gpu,
    white: Texture,
    _folder: tempfile::TempDir,
}

impl Bench {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("box.vert"), VERTEX).unwrap();
        std::fs::write(folder.path().join("box.frag"), FRAGMENT).unwrap();
        let gpu = Gpu::for_test();
        gpu.read_shaders_from(Some(folder.path().to_owned()));
        let white = Texture::new(&gpu, "white", Shape::Flat([1, 1]), Format::Rgba8, Sampling::NEAREST);
        white.upload(&[255_u8; 4]);
        Self { gpu, white, _folder: folder }
    }

    fn draw(&self, pass: &Pass, pipeline: Pipeline, boxes: &[([f32; 4], f32, Vec4)]) {
        let mut shader = pass.bind(&pipeline, &[]);
        shader.set("u_white", &self.white);
        for &(corners, depth, color) in boxes {
            shader.set("u_box", Vec4::from(corners)).set("u_depth", depth).set("u_color", color);
            shader.generate(Primitive::TriangleStrip, 4, 1);
        }
    }

    /// Seven draws. Returns what was captured, and the finished target.
    fn frame(&self, samples: u32, watch: Watch) -> (Capture, Target) {
        let gpu = &self.gpu;
        let target = gpu.target("main", TargetSpec::hdr([8, 8]).with_depth().with_samples(gpu, samples));
        let view = View::new(Mat4::identity(), Mat4::identity());
        let spec = PassSpec::new("first", &target).view(&view);
        let marked = Stencil { test: Compare::Equal, reference: 1, on_pass: StencilOp::Keep };
        let count = Stencil { test: Compare::Always, reference: 0, on_pass: StencilOp::Increment };
        let capture = gpu.capture_frame(watch, || {
            gpu.pass(spec.clear([0.0, 0.0, 0.0, 1.0]), |pass| {
                self.draw(pass, SOLID, &[(LEFT, 0.25, RED), (ALL, 0.5, GREEN), (ALL_FROM_BEHIND, 0.1, RED)]);
                self.draw(pass, SOLID, &[(ALL, 0.1, -RED)]);
            });
            gpu.pass(spec.stencil(count), |pass| self.draw(pass, MARK, &[(BOTTOM, 0.1, RED)]));
            let second = PassSpec { name: "second", ..spec };
            gpu.pass(second.stencil(marked), |pass| self.draw(pass, GLOW, &[(ALL, 0.375, BLUE)]));
            gpu.pass(second.scissor([0, 0, 1, 1]), |pass| self.draw(pass, GLOW, &[(ALL, 0.1, BLUE)]));
        });
        assert_eq!((gpu.take_faults(), gpu.aside().shader_errors()), Default::default());
        (capture, target)
    }
}

fn at([x, y]: [u32; 2]) -> Option<PixelFinder> {
    Some(Box::new(move |target| Some(vec2(x as f32 + 0.5, y as f32 + 0.5) / target.size[0] as f32)))
}

/// One texel of each quarter: lower left, lower right, upper left, upper right.
const QUARTERS: [[u32; 2]; 4] = [[2, 1], [6, 1], [2, 5], [6, 5]];

fn quarters(texture: &Texture) -> [Vec4; 4] {
    let texels = texture.read(0);
    QUARTERS.map(|[x, y]| texels[[x as usize, y as usize]])
}

#[test]
fn a_pixels_history_names_the_test_that_rejected_each_draw() {
    use Rejection::{Culling, Depth, Stencil};
    let bench = Bench::new();
    let lit = GREEN + BLUE.xyz().push(0.0);
    // Draw 3 discards all its fragments, and draw 6 is scissored away.
    let truths: [&[(usize, Option<Rejection>, Vec4)]; 4] = [
        &[(0, None, RED), (1, Some(Depth), RED), (2, Some(Culling), RED), (4, None, RED), (5, Some(Depth), RED)],
        &[(1, None, GREEN), (2, Some(Culling), GREEN), (4, None, GREEN), (5, None, lit)],
        &[(0, None, RED), (1, Some(Depth), RED), (2, Some(Culling), RED), (5, Some(Stencil), RED)],
        &[(1, None, GREEN), (2, Some(Culling), GREEN), (5, Some(Stencil), GREEN)],
    ];
    for samples in [1, 4] {
        for (pixel, truth) in QUARTERS.into_iter().zip(truths) {
            let (capture, _) = bench.frame(samples, Watch { pixel: at(pixel), ..Watch::default() });
            let events = capture.trace.unwrap().events().unwrap();
            let found: Vec<_> =
                events.iter().map(|event| (event.draw, event.rejection, event.color.unwrap())).collect();
            assert_eq!(found, truth, "at {pixel:?} with {samples} samples");
            let depth = if pixel[0] < 4 { 0.25 } else { 0.5 };
            assert!(events.iter().all(|event| (event.depth.unwrap() - depth).abs() < 1e-6), "{events:?}");
        }
    }
}

#[test]
fn overdraw_counts_the_fragments_that_were_written() {
    let bench = Bench::new();
    let layers = |draw: Option<usize>| {
        let (capture, _) = bench.frame(4, Watch { overdraw: &["main"], draw, ..Watch::default() });
        quarters(&capture.overdraw.unwrap()).map(|texel| texel.x)
    };
    assert_eq!(layers(None), [1.0, 2.0, 1.0, 1.0]);
    assert_eq!(layers(Some(0)), [1.0, 0.0, 1.0, 0.0]);

    let (gpu, view) = (&bench.gpu, View::new(Mat4::identity(), Mat4::identity()));
    let target = gpu.target("main", TargetSpec::hdr([8, 8]).with_depth());
    let capture = gpu.capture_frame(Watch { overdraw: &["main"], ..Watch::default() }, || {
        let spec = PassSpec::new("many", &target).view(&view).clear([0.0; 4]);
        gpu.pass(spec, |pass| bench.draw(pass, GLOW, &[(LEFT, 0.5, Vec4::repeat(f32::INFINITY)); 60]));
    });
    assert_eq!(quarters(&capture.overdraw.unwrap()).map(|texel| texel.x), [60.0, 0.0, 60.0, 0.0]);
}

#[test]
fn a_chosen_draw_leaves_its_target_its_marks_and_its_uniforms() {
    let bench = Bench::new();
    let chosen = |samples, draw| {
        bench.frame(samples, Watch { draw: Some(draw), highlight: Highlight::Outline, ..Watch::default() }).0
    };
    for samples in [1, 4] {
        let Capture { snapshot, details, log, .. } = chosen(samples, 0);
        assert_eq!(quarters(&snapshot.unwrap().color.unwrap()), [RED, Vec4::w(), RED, Vec4::w()]);
        assert_eq!(log.runs(), [0..5, 5..7]);
        assert!(log.draws.iter().all(|draw| draw.triangles == 2 && draw.caller.0 == file!()));
        let uniforms = details.unwrap().uniforms;
        assert!(
            matches!(&uniforms[0], (name, Given::Numbers(rows)) if name == "u_box" && rows == &[LEFT.map(f64::from)])
        );
        assert!(matches!(&uniforms[3].1, Given::Texture { name, .. } if name == "white"));

        let Snapshot { depth, marks, .. } = chosen(samples, 5).snapshot.unwrap();
        assert_eq!(quarters(&depth.unwrap()).map(|texel| texel.y), [1.0, 1.0, 0.0, 0.0]);
        let marks = quarters(&marks.unwrap());
        assert_eq!((marks.map(|texel| texel.x), marks.map(|texel| texel.y)), ([1.0; 4], [0.0, 1.0, 0.0, 0.0]));
    }
}

#[test]
fn a_matrix_is_listed_by_its_rows() {
    let shift = Mat4::new_translation(&[7.0, 8.0, 9.0].into());
    assert!(matches!(shift.value(), uniform::UniformValue::Numbers(rows) if rows[0] == [1.0, 0.0, 0.0, 7.0]));
}

#[test]
fn watching_changes_neither_colour_nor_depth_nor_stencil_and_leaves_nothing_behind() {
    let bench = Bench::new();
    let contents = |watch: Watch| {
        let (_, target) = bench.frame(1, watch);
        [target.color().read(0).cells, target.depth().read(0).cells]
    };
    let plain = contents(Watch::default());
    bench.gpu.release_aside();
    let objects = bench.gpu.live_objects();
    for draw in 0..7 {
        let highlight = Highlight::Wireframe;
        let watch = Watch { draw: Some(draw), highlight, pixel: at([6, 1]), overdraw: &["main"], ..Watch::default() };
        assert!(contents(watch) == plain, "draw {draw}");
    }
    bench.gpu.release_aside();
    assert_eq!(bench.gpu.live_objects(), objects);
}

#[test]
fn cube_faces_mip_levels_layers_and_shadow_maps_are_copied_texel_for_texel() {
    let bench = Bench::new();
    let mipped = Sampling::clamped(Filter::Trilinear);
    let cube = TargetSpec::new(Shape::Cube(16), Format::Rgba16F).sampled(mipped);
    let array = TargetSpec::new(Shape::Array([8, 8, 3]), Format::Rgba16F);
    let faces = (0..6).map(|face| (cube, face, 1));
    for (spec, layer, level) in faces.chain([(array, 2, 0), (TargetSpec::shadow([8, 8]), 0, 0)]) {
        let target = Target::new(&bench.gpu, "target", spec);
        let capture = bench.gpu.capture_frame(Watch { draw: Some(0), ..Watch::default() }, || {
            let pass = PassSpec::new("pass", &target).layer(layer).level(level).clear([1.0; 4]);
            let lower_right = [4.0, 0.0, 8.0, 4.0];
            bench.gpu.pass(pass, |pass| bench.draw(pass, SOLID, &[(lower_right, 0.25, Vec4::repeat(0.25))]));
        });
        let Snapshot { color, depth, .. } = capture.snapshot.unwrap();
        let copied = quarters(&color.or(depth).unwrap()).map(|texel| texel.x);
        assert_eq!(copied, [1.0, 0.25, 1.0, 1.0], "{spec:?}, layer {layer}");
    }
    assert_eq!(bench.gpu.take_faults(), [""; 0]);
}
