//! The parameters that every scene has, because the stage carries them out.

use crate::geometry::camera::Camera;
use crate::params::{choice, params};
use crate::render::occlusion::HorizonSearch;

choice! {
    pub enum ToneMap { Filmic => "filmic", Reinhard => "reinhard", Clip => "clip" }
}

choice! {
    pub enum FigureChoice {
        All => "all",
        Viewer => "viewer",
        Lights => "lights",
        Mirrors => "mirrors",
        CubeMaps => "cube-maps",
    }
}

params! {
    pub struct StageParams {
        /// Multiplies the scene's own exposure.
        exposure: f32 = 1.0 => "post.exposure", "Exposure", 0.05..=20.0, "×";
        /// The curve that fits unbounded light into the display's range.
        tone_map: ToneMap = ToneMap::Filmic => "post.tone_map", "Tone map";
        /// Blends each frame into a running average, so that what moves leaves a trail.
        motion_blur: bool = false => "post.motion_blur", "Motion blur";
        /// The share of the running average that survives one tick.
        trail: f32 = 0.8 => "post.motion_blur_trail", "Trail", 0.0..=0.9;
        /// Averages each pixel along its motion vector.
        vector_blur: bool = false => "post.vector_blur", "Vector blur";
        /// How long the shutter of the vector blur is open.
        vector_shutter_ms: f32 = 16.0 => "post.vector_blur_shutter", "Shutter", 0.0..=100.0, "ms";
        /// Averages the picture along lines to its centre.
        zoom_blur: bool = false => "post.zoom_blur", "Zoom blur";
        /// The share of the way to the centre that is averaged.
        zoom_length: f32 = 0.1 => "post.zoom_blur_length", "Zoom length", 0.0..=0.5;
        /// Blurs along edges: the cheapest anti-aliasing, for when the other two are off.
        smooth_edges: bool = false => "post.smooth_edges", "Smooth edges";
        /// Adds each pixel's difference from its four neighbours.
        sharpen: bool = false => "post.sharpen", "Sharpen";
        /// How much of that difference is added.
        sharpen_amount: f32 = 0.5 => "post.sharpen_amount", "Sharpen amount", 0.0..=2.0;
        /// Sepia, grain, scratches, dust, flicker, gate weave and vignette.
        old_film: bool = false => "post.old_film", "Old film";
        /// The size at which the scene is drawn, as a share of the window's. Panels stay sharp.
        scale: f32 = 1.0 => "render.scale", "Render scale", 0.25..=2.0, "×";
        /// Gathers jittered frames in a history: smooth edges, and detail above the drawn size.
        temporal: bool = true => "render.temporal", "Temporal anti-aliasing";
        /// Keeps a colour for every pixel of a moving history, not for each block of four: sharper, and much slower.
        temporal_fine: bool = true => "render.temporal_fine", "Fine history";
        /// Darkens corners and the ground under things, in the scenes that ask for it.
        occlusion: bool = true => "render.occlusion", "Screen-space occlusion";
        /// The lines through each pixel along which the occlusion looks for the horizon.
        occlusion_slices: u32 = 2 => "render.occlusion_slices", "Occlusion slices", 1..=8;
        /// The taps along each of those lines, to either side.
        occlusion_steps: u32 = 3 => "render.occlusion_steps", "Occlusion steps", 2..=8;
        /// Samples a pixel in the main view; 1 turns multisampling off.
        samples: u32 = 1 => "render.samples", "Multisampling", 1..=8;
        /// Draws the edges of every solid triangle.
        wireframe: bool = false => "render.wireframe", "Wireframe";
        /// Looks at the viewer from outside, with the frustum of each light and mirror that its frame uses.
        outside: bool = false => "view.outside", "From outside";
        /// Where the viewer stands meanwhile, as `--camera` takes it. Empty, it rides the camera track.
        frozen: Option<Camera> = None => "view.frozen", "Viewer";
        /// What is drawn from outside beside the viewer's frustum.
        figures: FigureChoice = FigureChoice::All => "view.figures", "Figures";
    }
}

impl StageParams {
    pub fn horizon_search(&self) -> HorizonSearch {
        HorizonSearch { slices: self.occlusion_slices, steps: self.occlusion_steps }
    }
}
