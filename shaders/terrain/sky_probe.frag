// Three colours that sum up the sky for everything that it lights.
#include "terrain/daylight.glsl"

// Where the sky is read: turns from the light in radians, and heights as sines.
const vec3 AMBIENT_TURNS = vec3(0.4, 0.6, 0.85) * PI;
const float AMBIENT_HEIGHT = 0.44;
const float GLOW_TURN = 0.45;
const float GLOW_HEIGHT = 0.1;
const float SHADED_AIR_HEIGHT = 0.43;
// How grey the ambient light is made, by day and by night.
const vec2 DESATURATION = vec2(0.15, 0.5);
const float GLOW_GAIN = 0.65;
// The heights of the sun at which the glow is gone, and at which it is full.
const vec2 GLOW_SUN = vec2(0.4, 0.1);
const vec3 SHADED_AIR_TINT = vec3(1.0, 1.2, 1.45);
// What a full aurora adds to the ambient light.
const vec3 AURORA_LIGHT = vec3(0.0, 0.09, 0.035);

uniform vec3 u_sun_direction;
uniform vec3 u_moon_direction;
uniform float u_night;
uniform float u_fill;
uniform float u_aurora;
out vec4 frag_color;

// The sky at a height, some way round from the bearing of a light.
vec3 beside(vec3 light, float turn, float y) {
    float bearing = atan(light.z, light.x + 1e-6) + turn, level = sqrt(1.0 - y * y);
    return sky_radiance(vec3(cos(bearing) * level, y, sin(bearing) * level));
}

// Dusk hands over from the sun to the moon gradually.
vec3 sky_around(float turn, float y) {
    vec3 of_sun = beside(u_sun_direction, turn, y) + beside(u_sun_direction, -turn, y);
    return 0.5 * mix(of_sun, beside(u_moon_direction, turn, y) + beside(u_moon_direction, -turn, y), u_night);
}

void main() {
    vec3 ambient = vec3(0.0);
    for (int i = 0; i < 3; i++) {
        ambient += sky_around(AMBIENT_TURNS[i], AMBIENT_HEIGHT) / 3.0;
    }
    ambient = u_fill * mix(ambient, vec3(dot(ambient, vec3(1.0 / 3.0))), mix(DESATURATION.x, DESATURATION.y, u_night));
    ambient += AURORA_LIGHT * u_aurora;
    // The bright low sky round a rising sun lights the slopes that face it, even in shadow.
    float low_sun = ease(GLOW_SUN.x, GLOW_SUN.y, u_sun_direction.y) * (1.0 - u_night);
    vec3 glow = sky_around(GLOW_TURN, GLOW_HEIGHT) * GLOW_GAIN * low_sun;
    vec3 shaded_air = sky_around(PI, SHADED_AIR_HEIGHT) * SHADED_AIR_TINT;
    int texel = int(gl_FragCoord.x);
    frag_color = vec4(texel == PROBE_AMBIENT ? ambient : texel == PROBE_GLOW ? glow : shaded_air, 1.0);
}
