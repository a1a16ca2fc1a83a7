// Added to the theatre in the cube map that the metal mirrors: the lit boards, and the glow of the air round each lamp.
#include "cloth/lights.glsl"

in vec2 v_uv;
out vec4 frag_color;

// A lamp's glow: its share of the lamp's colour, and how closely it keeps to the lamp.
const float SPOT_GLOW = 0.1;
const float SPOT_SHARPNESS = 14.0;
const float FILL_GLOW = 0.3;
const float FILL_SHARPNESS = 9.0;
// The light on the boards from all the small lamps, and the share of the spot lights that shadows leave.
const vec3 BOARDS_AMBIENT = vec3(0.3, 0.3, 0.35);
const float UNSHADOWED = 0.4;

float glow(vec3 ray, vec3 to_light, float sharpness) {
    return exp(sharpness * (dot(ray, to_light) - 1.0));
}

vec3 irradiance(SpotLight light, vec3 on_boards) {
    return light.color * spot_strength(light, on_boards) * unit(light.position - on_boards).y;
}

void main() {
    vec3 ray = unit(view_ray(v_uv));
    vec3 on_boards = u_eye + ray * (u_eye.y / max(-ray.y, 1e-3));
    vec3 pools = UNSHADOWED * (irradiance(u_key, on_boards) + irradiance(u_back, on_boards));
    vec3 light = BOARDS_COLOR * (BOARDS_AMBIENT + pools) * ease(-0.1, -0.2, ray.y)
        + SPOT_GLOW * u_key.color * glow(ray, -u_key.direction, SPOT_SHARPNESS)
        + SPOT_GLOW * u_back.color * glow(ray, -u_back.direction, 4.0 * SPOT_SHARPNESS)
        + FILL_GLOW * FILL.color * glow(ray, FILL.to_light, FILL_SHARPNESS);
    frag_color = vec4(light, 1.0);
}
