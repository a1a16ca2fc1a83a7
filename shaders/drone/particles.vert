// One instance for each particle: a quad that faces the view, shaped by the particle's kind and age.
#include "drone/particles.glsl"
#include "include/view.glsl"

layout(location = 0) in vec2 a_corner;
layout(location = 5) in vec4 a_position_age;
layout(location = 6) in vec4 a_velocity_kind;

// How far the frame lies before the last tick.
uniform float u_lag_s;
// Sparks and confetti shrink by this when there are very many.
uniform float u_size_scale;
// One in so many puffs is drawn.
uniform int u_puff_stride;

out vec2 v_corner;
flat out int v_kind;
// Its variation, its age as a share of its life, and its opacity.
flat out vec3 v_state;

// The least radius of a puff, and what the core's has more.
const vec2 PUFF_RADIUS_M = vec2(0.082, 0.04);
// The shock ring's last radius, the most that it tilts to either side, and its tilt towards the eye.
const float SHOCK_RADIUS_M = 0.85;
const vec2 SHOCK_TILT = vec2(0.35, 0.34);
// Seconds of its path that a spark is drawn out along: the least and the most.
const vec2 SPARK_STREAK_S = vec2(0.004, 0.022);

// A corner of the ring in view space, where it is never seen edge on. It slows as it spreads.
vec3 shock_corner(float variation, float life) {
    vec2 slope = SHOCK_TILT * vec2(2.0 * variation - 1.0, -1.0);
    float radius_m = SHOCK_RADIUS_M * (1.0 - square(1.0 - min(life, 1.0)));
    return vec3(a_corner.x, dot(a_corner, slope), a_corner.y) * radius_m;
}

void main() {
    int kind = int(a_velocity_kind.w);
    float variation = fract(a_velocity_kind.w);
    float age_s = max(a_position_age.w - u_lag_s, 0.0);
    float life = age_s / (LIFE_S[kind] * (kind == PUFF || kind >= PLASMA ? 1.0 : 0.6 + 0.4 * variation));
    vec3 center = (u_view_from_world * vec4(a_position_age.xyz - u_lag_s * a_velocity_kind.xyz, 1.0)).xyz;
    float fading = ease(1.0, 0.7, life);
    float spin = 90.0 * variation + 9.0 * age_s;

    vec2 half_size = vec2(0.008 + 0.03 * sqrt(life));
    vec2 along = vec2(1.0, 0.0);
    if (kind == PUFF) {
        half_size = vec2(dot(PUFF_RADIUS_M, vec2(1.0, variation)) * sqrt(min(6.0 * age_s + 0.1, 1.0 + 0.5 * life)));
        center *= 1.0 - 0.1 * variation / max(length(center), 0.2);
    } else if (kind == SPARK) {
        vec2 across_view = (mat3(u_view_from_world) * a_velocity_kind.xyz).xy;
        float streak_s = mix(SPARK_STREAK_S.x, SPARK_STREAK_S.y, square(fract(17.0 * variation)));
        half_size = vec2(streak_s * length(across_view) + 0.003, 0.0011 + 0.0014 * variation) * u_size_scale * fading;
        along = unit(vec3(across_view + 1e-6, 0.0)).xy;
    } else if (kind == CONFETTI) {
        half_size = vec2(0.005, 0.0035 * abs(sin(1.7 * spin))) * u_size_scale * fading;
        along = rotation(spin)[0];
    } else if (kind == STAR) {
        half_size = vec2(0.007 + 0.016 * square(variation)) * fading;
    } else if (kind == PLASMA) {
        half_size = vec2(0.02 * (1.0 - 0.8 * min(life, 1.0)));
    }

    // What is smaller than a pixel grows to one, and fades by as much.
    vec2 drawn = max(half_size, 1.2 * abs(center.z) / (u_clip_from_view[1][1] * u_viewport.y) + 1e-6);
    float opacity = half_size.x * half_size.y / (drawn.x * drawn.y) * ease(0.08, 0.3, -center.z);
    vec2 offset = mat2(along, -along.y, along.x) * (a_corner * drawn);
    vec3 corner = center + (kind == SHOCK ? shock_corner(variation, life) : vec3(offset, 0.0));
    v_corner = a_corner;
    v_kind = kind;
    v_state = vec3(variation, life, opacity);
    bool is_drawn = life < 1.0 && (kind != PUFF || int(variation * float(MAX_PUFFS)) % u_puff_stride == 0);
    // The ring is faint and covers much of the picture, so it goes as soon as the puffs are thinned.
    is_drawn = is_drawn && (kind != SHOCK || u_puff_stride == 1);
    gl_Position = is_drawn ? u_clip_from_view * vec4(corner, 1.0) : vec4(2.0, 2.0, 2.0, 1.0);
}
