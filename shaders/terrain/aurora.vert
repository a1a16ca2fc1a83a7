// Curtains of aurora: strips that hang so far away that only their direction matters. Lengths are in km.
#include "include/math.glsl"
#include "include/view.glsl"

// Where each curtain starts and ends, as X and Z, and how bright it is.
const vec4 ENDS[4] = vec4[](
    vec4(-90.0, -190.0, -520.0, 60.0),
    vec4(-200.0, -300.0, -640.0, -30.0),
    vec4(-160.0, -230.0, 330.0, -260.0),
    vec4(60.0, -380.0, 620.0, -120.0));
const float GAINS[4] = float[](1.0, 0.7, 0.8, 0.6);
const float HEM_KM = 60.0;
const float HEIGHT_KM = 95.0;

uniform float u_seconds;
uniform float u_sky_depth;
// The place in the pattern, the height in the curtain, and the brightness.
out vec3 v_curtain;

// The X and Z of a veil's lower edge.
vec2 hem(int curtain, float veil, float along) {
    vec2 from = ENDS[curtain].xy, to = ENDS[curtain].zw, side = normalize(vec2(to.y - from.y, from.x - to.x));
    float sway = 22.0 * sin(13.0 * along + 2.0 * float(curtain) + 0.21 * u_seconds)
        + 8.0 * sin(37.0 * along + float(curtain) - 0.5 * u_seconds)
        + 9.0 * veil * sin(23.0 * along + 5.0 * veil + 0.7 * u_seconds);
    return mix(from, to, along) + side * sway;
}

void main() {
    // Each curtain is several veils a little apart, which gives its folds depth.
    int curtain = gl_InstanceID / VEILS;
    float veil = (float(gl_InstanceID % VEILS) + 0.5) / float(VEILS) - 0.5, phase = float(curtain);
    float along = float(gl_VertexID >> 1) / float(SEGMENTS), up = float(gl_VertexID & 1);
    vec2 xz = hem(curtain, veil, along), heading = hem(curtain, veil, along + 0.002) - xz;
    // A fold seen edge on would end in a hard line.
    float facing = abs(dot(normalize(heading), normalize(vec2(-xz.y, xz.x))));
    float brightness = GAINS[curtain] * smoothstep(0.0, 0.2, along) * ease(1.0, 0.7, along) / float(VEILS);
    brightness *= smoothstep(0.0, 0.6, facing);
    v_curtain = vec3(2.0 * along + 0.7 * phase + 0.006 * veil, up, brightness);
    vec4 clip = u_clip_from_world * vec4(xz.x, HEM_KM + up * HEIGHT_KM, xz.y, 0.0);
    gl_Position = vec4(clip.xy, u_sky_depth * clip.w, clip.w);
    gl_ClipDistance[0] = 1.0;
}
