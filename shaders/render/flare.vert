// The flare's quads: the star on the light, or ghosts along the line from the light through the picture's centre.

uniform sampler2D u_visibility;
uniform vec3 u_source_ndc;
uniform vec3 u_color;
uniform float u_star_radius;
uniform vec2 u_viewport;

out vec2 v_corner;
out vec3 v_color;

// Place on the line (1 is the light, 0 the centre), radius in picture heights, and strength.
const vec3 GHOSTS[6] = vec3[](
    vec3(0.55, 0.020, 0.030), vec3(0.20, 0.036, 0.012), vec3(-0.30, 0.015, 0.026),
    vec3(-0.62, 0.045, 0.010), vec3(-1.05, 0.070, 0.006), vec3(-1.55, 0.125, 0.003));
// Each lens coating reflects another colour.
const vec3 COATINGS[3] = vec3[](vec3(1.0, 0.7, 0.4), vec3(0.35, 0.9, 0.7), vec3(0.5, 0.55, 1.0));

void main() {
#if STAR
    vec3 element = vec3(1.0, u_star_radius, 1.0);
    vec3 tint = vec3(1.0);
#else
    vec3 element = GHOSTS[gl_InstanceID];
    vec3 tint = COATINGS[gl_InstanceID % 3];
#endif
    float visibility = texelFetch(u_visibility, ivec2(0), 0).r;
    v_corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
    v_color = u_color * tint * element.z * visibility;
    // A hidden light's quads collapse, and cost no pixels.
    float radius = visibility > 0.0 ? 2.0 * element.y : 0.0;
    gl_Position = vec4(u_source_ndc.xy * element.x + v_corner * radius * u_viewport.y / u_viewport, 0.0, 1.0);
}
