// The share of light that gets from space to each height, along each direction (Beer and Lambert).
#include "terrain/atmosphere.glsl"

uniform vec2 u_viewport;
uniform int u_steps;
out vec4 frag_color;

void main() {
    vec2 texel = table_texel(gl_FragCoord.xy, u_viewport);
    float height_km = texel.x, mu = texel.y;
    vec3 start = vec3(0.0, GROUND_KM + height_km, 0.0), direction = vec3(sqrt(max(1.0 - mu * mu, 0.0)), mu, 0.0);
    float length_km = distance_to_space(height_km, mu);
    vec3 optical_depth = vec3(0.0);
    for (int i = 0; i < u_steps; i++) {
        // Steps grow linearly, since the air is thickest at the start.
        float u = (float(i) + 0.5) / float(u_steps), step_km = length_km * 2.0 * u / float(u_steps);
        optical_depth += air_at(length(start + direction * length_km * u * u) - GROUND_KM).extinction * step_km;
    }
    frag_color = vec4(exp(-optical_depth), 1.0);
}
