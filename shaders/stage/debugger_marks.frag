// Outlines in gold where a draw passed its tests, and hatches in red where it failed them.

// Red is what the draw covers, green where it passed, and blue the edges of its triangles.
uniform sampler2D u_marks;
uniform bool u_upside_down;
uniform vec2 u_viewport;

in vec2 v_uv;
in vec2 v_pixel;
out vec4 frag_color;

const vec3 GOLD = vec3(1.0, 0.8, 0.36);
const vec3 RED = vec3(1.0, 0.36, 0.3);
const float OUTLINE_PX = 2.0;
const float HATCH_PERIOD_PX = 9.0;

vec3 marks(vec2 offset_px) {
    vec2 uv = v_uv + offset_px / u_viewport;
    return texture(u_marks, u_upside_down ? 1.0 - uv : uv).rgb;
}

vec4 over(vec4 below, vec3 color, float alpha) {
    return mix(below, vec4(color, 1.0), alpha);
}

void main() {
    vec3 here = marks(vec2(0.0));
    vec2 reach = vec2(OUTLINE_PX, 0.0);
    float passed_nearby = max(max(marks(reach).g, marks(-reach).g), max(marks(reach.yx).g, marks(-reach.yx).g));
    float stripe = step(mod(v_pixel.x + v_pixel.y, HATCH_PERIOD_PX), 1.5);

    vec4 ink = over(vec4(0.0), RED, max(here.r - here.g, 0.0) * mix(0.05, 0.5, stripe));
    ink = over(ink, GOLD, 0.6 * here.b * here.g);
    // The outline lies outside, so that it hides nothing of a small draw.
    frag_color = over(ink, GOLD, max(passed_nearby - here.g, 0.0));
}
