// Single scattering: a march along the view ray through a light's volume, which adds up the steps that the light
// reaches. Alpha is the depth at which the ray ends. See render/volume_light.rs.
#include "include/light.glsl"
#include "include/lighting.glsl"
#include "include/ray.glsl"
#include "include/shadow.glsl"

struct Air {
    float scattering_per_m;
    float lobe_share;
    float anisotropy;
    float thinning;
    float extinction_per_m;
    vec2 fade_in_m;
};

struct Pattern {
    vec2 repeats;
    vec2 offset;
    float level;
};

uniform sampler2D u_depth;
uniform int u_steps;
uniform mat4 u_volume_from_world;
uniform Air u_air;
#if SPOT
uniform SpotLight u_light;
uniform float u_reach_m;
#else
uniform DirectionalLight u_light;
#endif
uniform Shadow u_shadow, u_second_shadow;
#if LAYERED
uniform sampler2DArrayShadow u_shadow_map;
uniform float u_layer;
#else
uniform sampler2DShadow u_shadow_map;
#endif
uniform sampler2DShadow u_second_shadow_map;
uniform Pattern u_slide, u_streaks;
uniform sampler2D u_slide_map, u_streaks_map;
uniform float u_streak_base;
uniform vec4 u_streak_weights;
uniform vec3 u_bounds_min, u_bounds_max;
uniform vec4 u_window_wall;
uniform float u_before_window;

in vec2 v_uv;
in vec2 v_pixel;
out vec4 frag_color;

// Keeps the steps from bunching up at one point of a ray that passes through the light.
const float LEAST_MISS_M2 = 1.0;
// A ray counts as ending outside when it ends this far behind the window's wall.
const float WINDOW_DEPTH_M = 0.08;
const float LARGEST_HALF = 65504.0;

// The view ray in a projective space, where the point at d metres is start + d · along. The march needs no matrix then.
struct Line {
    vec4 start;
    vec4 along;
};

Line line_in(mat4 space_from_world, vec3 ray) {
    return Line(space_from_world * vec4(u_eye, 1.0), space_from_world * vec4(ray, 0.0));
}

vec4 point_on(Line line, float distance_m) {
    return line.start + distance_m * line.along;
}

// Cuts `span` to where start + t · along is positive, in all three components (Liang and Barsky 1984).
vec2 clip_span(vec2 span, vec3 start, vec3 along) {
    along = mix(along, vec3(1e-9), lessThan(abs(along), vec3(1e-9)));
    vec3 crossing = -start / along;
    bvec3 enters = greaterThan(along, vec3(0.0));
    return vec2(max3(mix(vec3(span.x), max(crossing, span.x), enters)),
                min3(mix(min(crossing, span.y), vec3(span.y), enters)));
}

// The metres between which the ray is in the light's volume, where x, y and z lie between 0 and w. It misses if x > y.
vec2 volume_span(vec3 ray, Line in_volume, float surface_m) {
    vec4 start = in_volume.start, along = in_volume.along;
    vec2 span = clip_span(vec2(0.0, surface_m), start.xyz, along.xyz);
    span = clip_span(span, start.w - start.xyz, along.w - along.xyz);
#if BOUNDS
    vec2 in_bounds = box_span(u_eye, ray, u_bounds_min, u_bounds_max);
    span = vec2(max(span.x, in_bounds.x), min(span.y, in_bounds.y));
#endif
    return span;
}

// The share of scattered light that goes into a unit solid angle, when it is turned by an angle of this cosine.
float phase(float cos_theta) {
    return mix(1.0 / (4.0 * PI), henyey_greenstein(cos_theta, u_air.anisotropy), u_air.lobe_share);
}

float visibility(vec4 coord, vec4 second_coord) {
    float lit = 1.0;
#if LAYERED
    vec3 in_map = coord.xyz / max(coord.w, 1e-6);
    float compared = textureGrad(u_shadow_map, vec4(in_map.xy, u_layer, in_map.z), vec2(0.0), vec2(0.0));
    lit = outside_shadow_map(coord) ? 1.0 : compared;
#elif SHADOW
    lit = shadow_pcf(u_shadow_map, coord, 1);
#endif
#if SECOND_SHADOW
    lit *= shadow_pcf(u_second_shadow_map, second_coord, 1);
#endif
    return lit;
}

vec4 pattern_at(sampler2D map, Pattern pattern, vec2 across) {
    return textureLod(map, across * pattern.repeats + pattern.offset, pattern.level);
}

// What a metre of air at `position` sends back along `ray`, as a share of the light's colour, for a scattering of one
// and shadows aside. It has `behind_m` of the volume to cross on its way to the eye.
vec3 scattered(vec3 position, vec4 in_volume, vec3 ray, float behind_m) {
#if SPOT
    vec2 across = in_volume.xy / max(in_volume.w, 1e-6);
    float travelled = in_volume.w / u_reach_m;
    float strength = SLIDE == 1 ? spot_falloff(u_light, position) : spot_strength(u_light, position);
    strength *= phase(dot(ray, unit(u_light.position - position)));
#else
    vec2 across = in_volume.xy;
    float travelled = in_volume.z;
    float strength = 1.0;
#endif
    strength *= exp(-u_air.thinning * saturate(travelled) - u_air.extinction_per_m * behind_m);
#if STREAKS
    strength *= max(u_streak_base + dot(u_streak_weights, pattern_at(u_streaks_map, u_streaks, across)), 0.0);
#endif
#if SLIDE
    return strength * pattern_at(u_slide_map, u_slide, across).rgb;
#else
    return vec3(strength);
#endif
}

vec3 march(vec3 ray, Line in_volume, vec2 span) {
    // A software driver runs both sides of an `if`, but it does skip a loop of no steps.
    int steps = span.x < span.y ? u_steps : 0;
#if SPOT
    // Steps of equal angle as seen from the light crowd where it is bright, and cancel its 1/r²
    // (Kulla and Fajardo 2012).
    vec3 to_light = u_light.position - u_eye;
    float nearest_m = dot(to_light, ray);
    float miss_m = sqrt(max(dot(to_light, to_light) - square(nearest_m) + u_light.radius_m2, LEAST_MISS_M2));
    vec2 range = atan((span - nearest_m) / miss_m);
#else
    vec2 range = span;
#endif
    float stride = (range.y - range.x) / float(u_steps);
    // Neighbouring rays start at different shares of a step, which turns bands into noise that is easy to smooth.
    float jitter = temporal_noise(v_pixel);
    // A driver may count a uniform as used wherever it is read, even if nothing comes of it.
    Line in_shadow = in_volume, in_second_shadow = in_volume;
#if SHADOW
    in_shadow = line_in(u_shadow.map_from_world, ray);
#endif
#if SECOND_SHADOW
    in_second_shadow = line_in(u_second_shadow.map_from_world, ray);
#endif
    vec3 sum = vec3(0.0);
    for (int i = 0; i < steps; i++) {
        float at = range.x + stride * (float(i) + jitter);
#if SPOT
        float slope = tan(at);
        float distance_m = nearest_m + miss_m * slope;
        float step_m = stride * miss_m * (1.0 + slope * slope);
#else
        float distance_m = at;
        float step_m = stride;
#endif
        float faded_in = ease(u_air.fade_in_m.x, u_air.fade_in_m.y, distance_m);
        float lit = visibility(point_on(in_shadow, distance_m), point_on(in_second_shadow, distance_m));
        vec3 sent = scattered(u_eye + ray * distance_m, point_on(in_volume, distance_m), ray, distance_m - span.x);
        sum += sent * (step_m * faded_in * lit);
    }
#if !SPOT
    // Parallel rays are all turned by the same angle.
    sum *= phase(dot(ray, u_light.to_light));
#endif
    return u_light.color * u_air.scattering_per_m * sum;
}

void main() {
    vec3 ray = unit(view_ray(v_uv));
    float surface_m = distance_to_surface(u_depth, v_uv, ray);
    Line in_volume = line_in(u_volume_from_world, ray);
    vec3 light = march(ray, in_volume, volume_span(ray, in_volume, surface_m));
#if WINDOW
    float outside = ease(0.0, -WINDOW_DEPTH_M, dot(u_window_wall, vec4(u_eye + ray * surface_m, 1.0)));
    light *= mix(1.0, u_before_window, outside);
#endif
    float depth_m = surface_m * -(mat3(u_view_from_world) * ray).z;
    frag_color = min(vec4(light, depth_m), LARGEST_HALF);
}
