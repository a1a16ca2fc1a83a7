// One triangle over the picture, as deep as the land starts to dissolve. The depth test spares all nearer land.
#include "include/view.glsl"
#include "terrain/veil.glsl"

// The height from which the sun's disc is seen.
const float EYE_M = 500.0;
const vec3 CLOUD_AMBIENT_TINT = vec3(1.05, 0.87, 0.72);
// As a sine.
const float RIPPLE_MARGIN = 0.06;

uniform float u_sky_depth;
uniform float u_sun_disc;

out vec3 v_ray;
flat out vec3 v_sun_disc;
// On the veil: the key light far behind and far ahead, and the light of the sky.
flat out mat3 v_cloud_lights;

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;
    v_ray = view_ray(0.5 + 0.5 * corner);
    v_sun_disc = key_light(EYE_M, u_key.to_light.y) * u_sun_disc;
    v_cloud_lights = mat3(key_light(VEIL_M, u_key.to_light.y - VEIL_TILT),
        key_light(VEIL_M, u_key.to_light.y + VEIL_TILT), probe(PROBE_SHADED_AIR) * CLOUD_AMBIENT_TINT);
    gl_Position = vec4(corner, u_sky_depth, 1.0);
    // The water never shows what lies under the mirror's horizon, save for a margin that ripples reach into.
    gl_ClipDistance[0] = u_eye.y < 0.0 ? v_ray.y + RIPPLE_MARGIN * length(view_ray(vec2(0.5))) : 1.0;
}
