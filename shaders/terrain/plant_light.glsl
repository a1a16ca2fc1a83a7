// A plant is lit by the light map at its foot.
#define VARYING out
#include "terrain/aerial.glsl"
#include "terrain/cloud_map.glsl"
#include "terrain/horizon.glsl"
#include "terrain/lamplight.glsl"
#include "terrain/plant.glsl"
#include "terrain/props.glsl"

const float GLOW_SHARE = 0.5;
const float LAMP_SHARE = 0.6;

// `open` is the share of the key light, and of the sky's, that its neighbours leave to this corner.
void light_plant(Prop plant, vec3 corner, vec2 open) {
    vec3 transmittance, inscatter, to_lamp;
    aerial_perspective(plant.foot, transmittance, inscatter);
    v_air = through_air(vec3(0.0), transmittance, inscatter, plant.foot);
    vec2 visibility = horizon_visibility(plant.uv) * open;
    vec3 key = key_light(plant.foot.y + KEY_LIFT_M, u_key.to_light.y) * cloud_shadow(plant.foot);
    vec3 sky = probe(PROBE_AMBIENT) + GLOW_SHARE * probe(PROBE_GLOW);
    v_direct = key * visibility.x / PI * transmittance * v_air.a;
    v_indirect = (sky * visibility.y + LAMP_SHARE * lamplight(corner, to_lamp)) * transmittance * v_air.a;
    gl_Position = project(corner);
}
