//! Shafts of sun from the windows: a volumetric light for each near room in view, cut out by the room's shadow map.

use std::f32::consts::PI;

use super::lighting::LightRig;
use super::sun_shadow::{MovingShadow, SunShadow};
use crate::geometry::math::{Vec3, smoothstep, translation};
use crate::render::light::DirectionalLight;
use crate::render::shadow::ShadowMap;
use crate::render::volume_light::{Air, VolumeLight};
use crate::scenes::gallery::museum::content::plan::Room;
use crate::scenes::gallery::museum::params::LightParams;

/// For a light rig's `dust` of one. The shafts are brightest at the windows.
const AIR: Air = Air {
    lobe_share: 0.5,
    anisotropy: 0.35,
    thinning: 1.5,
    extinction_per_m: 0.05,
    fade_in_m: [1.5, 5.0],
    ..Air::even(4.0 * PI)
};
/// A room's shafts fade with its distance from the eye, and end between these distances.
const FADE_PER_M: f32 = 0.04;
const REACH_M: [f32; 2] = [14.0, 24.0];

pub fn show_from(eye: Vec3, room: &Room) -> bool {
    room.interior().distance(eye) < REACH_M[1]
}

pub fn light(
    room: &Room,
    eye: Vec3,
    shadow: &SunShadow,
    moving: Option<&MovingShadow>,
    params: &LightParams,
) -> VolumeLight<'static> {
    let distance_m = room.interior().distance(eye);
    let rig = LightRig::of(room.style).lights(params);
    let sun = DirectionalLight { to_light: params.to_sun(), color: rig.sun };
    let in_room = shadow.map(room.style, sun.to_light);
    let map = ShadowMap { map_from_world: in_room.map_from_world * translation(-room.center), ..in_room };
    let fade = (-FADE_PER_M * distance_m).exp() * smoothstep(REACH_M[1], REACH_M[0], distance_m);
    let air = Air { scattering_per_m: AIR.scattering_per_m * rig.dust * fade, ..AIR };
    let moving = moving.filter(|moving| moving.bounds.overlaps(&room.interior()));
    VolumeLight::directional(sun, &map, air)
        .with_layer(SunShadow::layer(room.style))
        .with_second_shadow(moving.map(|moving| &moving.map))
        .within(room.interior())
}
