// Three colours that sum up the sky for everything that it lights.
#include "terrain/daylight.glsl"

uniform vec3 u_sun_direction;
uniform vec3 u_moon_direction;
uniform float u_night;
uniform float u_fill;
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
    vec3 ambient = (sky_around(0.4 * PI, 0.44) + sky_around(0.6 * PI, 0.44) + sky_around(0.85 * PI, 0.44)) / 3.0;
    ambient = u_fill * mix(ambient, vec3(dot(ambient, vec3(1.0 / 3.0))), mix(0.15, 0.5, u_night));
    // The bright low sky round a rising sun lights the slopes that face it, even in shadow.
    vec3 glow = sky_around(0.45, 0.1) * 0.65 * ease(0.4, 0.1, u_sun_direction.y) * (1.0 - u_night);
    vec3 shaded_air = sky_around(PI, 0.43) * vec3(1.0, 1.2, 1.45);
    int texel = int(gl_FragCoord.x);
    frag_color = vec4(texel == PROBE_AMBIENT ? ambient : texel == PROBE_GLOW ? glow : shaded_air, 1.0);
}
