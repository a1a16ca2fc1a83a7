//! What each fabric does with light.

use crate::geometry::math::{Vec3, mix, vec3};
use crate::gl::{Bound, Uniforms};
use crate::scenes::cloth::params::{FabricKind, Rendering};

/// The `Silk` of `shaders/include/silk.glsl`, and what else tells one fabric from another.
#[derive(Clone, Copy)]
pub struct Material {
    pub dye: Vec3,
    diffuse: Vec3,
    lustre: Vec3,
    streak: Vec3,
    gloss: Vec3,
    sheen: Vec3,
    through: Vec3,
    /// How much the threads' brightness varies, and how deep a twill's diagonal ribs are.
    grain: f32,
    twill: f32,
    /// Whether a pattern is woven into it.
    pub brocade: bool,
}

impl Material {
    pub fn of(fabric: FabricKind, rendering: &Rendering) -> Self {
        let mut material = match fabric {
            FabricKind::Silk => Self {
                brocade: rendering.brocade,
                ..Self::dyed(rendering.dye, [0.012, 0.105, 0.25, 0.016, 0.09, 0.11])
            },
            FabricKind::Cotton => {
                Self { grain: 1.5, ..Self::dyed(vec3(0.85, 0.74, 0.58), [0.14, 0.008, 0.0, 0.0, 0.06, 0.16]) }
            }
            FabricKind::Denim => Self {
                grain: 5.0,
                twill: 0.5,
                ..Self::dyed(vec3(0.09, 0.22, 0.58), [0.075, 0.008, 0.0, 0.0, 0.1, 0.004])
            },
            FabricKind::Rubber => {
                Self { grain: 0.0, ..Self::dyed(vec3(0.01, 0.42, 0.27), [0.03, 0.0, 0.0, 0.3, 0.12, 0.12]) }
            }
        };
        if !rendering.highlight {
            // What the threads' highlights reflected goes to Lambert's term, to keep the fabric as bright.
            material.diffuse += (material.lustre + material.streak.component_mul(&material.dye)) * 0.2;
            material.gloss = material.gloss.sup(&Vec3::repeat(0.06));
            material.lustre = Vec3::zeros();
            material.streak = Vec3::zeros();
            material.sheen = Vec3::zeros();
        }
        if !rendering.translucency {
            material.through = Vec3::zeros();
        }
        material
    }

    /// The sharper a highlight, the less of it has been inside a fibre, and so the paler it is.
    fn dyed(dye: Vec3, [diffuse, lustre, streak, gloss, sheen, through]: [f32; 6]) -> Self {
        let paled = |share: f32| mix(dye, vec3(1.0, 0.95, 0.8) * dye.max(), share) * 1.15;
        Self {
            dye,
            diffuse: dye * diffuse,
            lustre: dye * lustre,
            streak: paled(0.11) * streak,
            gloss: paled(0.65) * gloss,
            sheen: paled(0.04) * sheen,
            // What has passed through the fibres is dyed more deeply than what they reflect.
            through: dye.map(|channel| channel * (channel / dye.max().max(1e-6)).sqrt()) * through,
            grain: 1.0,
            twill: 0.0,
            brocade: false,
        }
    }
}

impl Uniforms for Material {
    fn bind(&self, shader: &mut Bound) {
        shader
            .set("u_dye", self.dye)
            .set("u_silk.diffuse", self.diffuse)
            .set("u_silk.lustre", self.lustre)
            .set("u_silk.streak", self.streak)
            .set("u_silk.gloss", self.gloss)
            .set("u_silk.sheen", self.sheen)
            .set("u_silk.through", self.through)
            .set("u_grain", self.grain)
            .set("u_patterned", self.brocade)
            .set("u_twill", self.twill);
    }
}
