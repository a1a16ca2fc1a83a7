//! GL's state in plain words.

use crate::geometry::bounds::Plane;
use crate::geometry::math::Vec4;
use crate::gl::capture::{DrawRecord, PassRecord, Subresource};
use crate::gl::{Blend, Compare, Cull, Format, Pipeline, Primitive, Sampling, Shape, Stencil, StencilOp};
use crate::stage::debugger::Aspect;

const FACES: [&str; 6] = ["+X", "-X", "+Y", "-Y", "+Z", "-Z"];

pub fn aspect(aspect: Aspect) -> &'static str {
    match aspect {
        Aspect::Color => "Colour",
        Aspect::Depth => "Depth",
        Aspect::Stencil => "Stencil",
        Aspect::Overdraw => "Overdraw",
    }
}

pub fn target(target: &Subresource) -> String {
    let layer = match target.spec.shape {
        Shape::Cube(_) => format!(", face {}", FACES[target.layer as usize % FACES.len()]),
        Shape::Array(_) | Shape::Volume(_) => format!(", layer {}", target.layer),
        Shape::Flat(_) | Shape::Multisample(..) => String::new(),
    };
    let level = if target.level > 0 { format!(", mip {}", target.level) } else { String::new() };
    format!("{}{layer}{level}", target.name)
}

pub fn storage(target: &Subresource) -> String {
    let Subresource { spec, size, .. } = target;
    let one_image = if let Shape::Multisample(..) = spec.shape { spec.shape } else { Shape::Flat(*size) };
    let formats: Vec<String> = spec.color.into_iter().chain(spec.depth).map(format).collect();
    format!("{}, {}", shape(one_image), formats.join(" + "))
}

pub fn shape(shape: Shape) -> String {
    let [width, height, layers] = shape.extent();
    match shape {
        Shape::Flat(_) => format!("{width}×{height}"),
        Shape::Array(_) => format!("{width}×{height}, {layers} layers"),
        Shape::Volume(_) => format!("{width}×{height}×{layers}"),
        Shape::Cube(_) => format!("cube of {width}×{height}"),
        Shape::Multisample(_, samples) => format!("{width}×{height}, {samples} samples"),
    }
}

pub fn format(format: Format) -> String {
    match format {
        Format::Depth24Stencil8 => "D24S8".to_owned(),
        Format::Depth32F => "D32F".to_owned(),
        Format::Srgb8Alpha8 => "sRGB8".to_owned(),
        plain => format!("{plain:?}").to_uppercase(),
    }
}

pub fn filter(sampling: Sampling) -> String {
    let [along_u, along_v] = sampling.wrap;
    let wrap = if along_u == along_v { format!("{along_u:?}") } else { format!("{along_u:?} by {along_v:?}") };
    format!("{:?}, {wrap}", sampling.filter).to_lowercase()
}

pub fn mesh(draw: &DrawRecord) -> String {
    let count = draw.elements.len();
    let (primitives, kind) = match draw.primitive {
        Primitive::Points => (count, "point"),
        Primitive::Lines => (count / 2, "line"),
        Primitive::Triangles => (count / 3, "triangle"),
        Primitive::TriangleStrip => (count.saturating_sub(2), "strip triangle"),
    };
    let plural = if primitives == 1 { "" } else { "s" };
    let elements = if draw.is_indexed { "indices" } else { "vertices" };
    let start = if draw.elements.start > 0 { format!(" from {}", draw.elements.start) } else { String::new() };
    let instances = if draw.instances > 1 { format!(", {} instances", draw.instances) } else { String::new() };
    format!("{primitives} {kind}{plural} of {count} {elements}{start}{instances}")
}

pub fn rectangle([x, y, width, height]: [i32; 4]) -> String {
    format!("{width}×{height} at {x}, {y}")
}

fn test(what: &str, compare: Compare) -> String {
    match compare {
        Compare::LessEqual => format!("passes if {what} <= stored"),
        Compare::Equal => format!("passes if {what} = stored"),
        Compare::Greater => format!("passes if {what} > stored"),
        Compare::Always => "always passes".to_owned(),
    }
}

pub fn depth(pipeline: &Pipeline, pass: &PassRecord) -> String {
    if pass.target.spec.depth.is_none() || pipeline.depth_test == Compare::Always && !pipeline.depth_write {
        return "off".to_owned();
    }
    let [factor, units] = pipeline.depth_offset;
    let offset = if factor != 0.0 || units != 0.0 { format!(", offset {factor}, {units}") } else { String::new() };
    let write = if pipeline.depth_write { "writes" } else { "does not write" };
    format!("{}; {write}{offset}", test("z", pipeline.depth_test))
}

pub fn stencil(stencil: Option<Stencil>) -> String {
    let Some(stencil) = stencil else { return "off".to_owned() };
    let write = stencil_write(stencil).unwrap_or("does not write".to_owned());
    format!("{}; {write}", test(&stencil.reference.to_string(), stencil.test))
}

pub fn stencil_write(stencil: Stencil) -> Option<String> {
    match stencil.on_pass {
        StencilOp::Keep => None,
        StencilOp::Replace => Some(format!("writes {}", stencil.reference)),
        StencilOp::Increment => Some("adds 1".to_owned()),
    }
}

pub fn blend(pipeline: &Pipeline) -> &'static str {
    match pipeline.blend {
        _ if !pipeline.color_write => "writes no colour",
        Blend::Off => "off",
        Blend::Alpha => "source · alpha + target · (1 - alpha)",
        Blend::Premultiplied => "source + target · (1 - alpha)",
        Blend::Over => "source + target · (1 - alpha), for alpha too",
        Blend::Under => "source · (1 - the target's alpha) + target",
        Blend::Add => "source + target",
        Blend::Multiply => "source · target",
    }
}

pub fn cull(cull: Cull, is_mirrored: bool) -> String {
    let winding = if is_mirrored { "clockwise, as in a mirror" } else { "counter-clockwise" };
    match cull {
        Cull::None => "off".to_owned(),
        Cull::Back => format!("back faces; the front is {winding}"),
        Cull::Front => format!("front faces, which are {winding}"),
    }
}

pub fn plane(plane: Plane) -> String {
    let [x, y, z, w]: [f32; 4] = plane.coefficients().into();
    format!("keeps {x:.2}x {y:+.2}y {z:+.2}z {w:+.2} > 0")
}

pub fn color(color: Vec4) -> String {
    Vec::from_iter(color.xyz().iter().map(|channel| format!("{channel:.3}"))).join("  ")
}

/// To four digits, in at most eight characters. Whole numbers are spelled out, since they are mostly sizes and counts.
fn number(value: f64) -> String {
    let rounded = if value.fract() == 0.0 { value } else { format!("{value:.3e}").parse().unwrap_or(value) };
    // Adding zero takes the sign off a negative zero.
    let plain = (rounded + 0.0).to_string();
    if plain.len() <= 8 { plain } else { format!("{value:.1e}") }
}

pub fn numbers(values: impl Iterator<Item = f64>) -> String {
    Vec::from_iter(values.map(number)).join(",  ")
}

/// For a font of one width.
pub fn table(rows: &[Vec<f64>]) -> String {
    let line = |row: &Vec<f64>| Vec::from_iter(row.iter().map(|value| format!("{:>9}", number(*value)))).concat();
    Vec::from_iter(rows.iter().map(line)).join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_fits_its_column() {
        let values = [-0.0, 2048.0, 0.6000000238, -0.0069271, 0.005, 123456789.0, f64::NAN];
        assert_eq!(values.map(number), ["0", "2048", "0.6", "-6.9e-3", "0.005", "1.2e8", "NaN"]);
    }
}
