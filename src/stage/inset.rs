//! A buffer in the upper left corner of the picture.

use super::Stage;
use super::inspect::Subject;
use crate::gl::{Format, PassSpec, Pipeline, Shape, Target, TargetSpec};

const COPY: Pipeline = Pipeline::screen("common/copy.frag");
/// The most that it takes of the picture's width and height.
const ROOM: [f32; 2] = [0.33, 0.42];
/// Both as shares of the picture's height.
const MARGIN: f32 = 0.025;
const BORDER: f32 = 0.002;
const BORDER_COLOR: [f32; 3] = [0.93, 0.9, 0.82];

impl Stage {
    /// Where the inset lies in an output of `size`: x and y from the lower left, width and height.
    pub fn inset_area(&self, size: [u32; 2]) -> Option<[i32; 4]> {
        Some(area(&self.inset_subject()?, size))
    }

    pub(super) fn draw_inset(&self, output: &Target) {
        let Some(subject) = self.inset_subject() else { return };
        let [x, y, width, height] = area(&subject, output.size());
        let spec = TargetSpec::new(Shape::Flat([width as u32, height as u32]), Format::Rgba8);
        let small = self.gpu.target("inset", spec);
        subject.draw(&self.gpu, &small);

        let border = (BORDER * output.size()[1] as f32).ceil() as i32;
        let framed = [x - border, y - border, width + 2 * border, height + 2 * border];
        let [red, green, blue] = BORDER_COLOR;
        self.gpu.pass(PassSpec::new("inset", output).scissor(framed).clear([red, green, blue, 1.0]), |_| {});
        self.gpu.pass(PassSpec::new("inset", output).viewport([x, y, width, height]), |pass| {
            pass.bind(&COPY, &[]).set("u_source", small.color()).fill();
        });
    }

    /// It goes while the picture is more black than not.
    fn inset_subject(&self) -> Option<Subject> {
        self.inset.filter(|_| self.fade() < 0.5).map(|name| Subject::find(self, name))
    }
}

fn area(subject: &Subject, size: [u32; 2]) -> [i32; 4] {
    let [_, _, width, height] = subject.placement([0, 1].map(|axis| (ROOM[axis] * size[axis] as f32).ceil() as u32));
    let margin = (MARGIN * size[1] as f32).round() as i32;
    [margin, size[1] as i32 - margin - height, width, height]
}
