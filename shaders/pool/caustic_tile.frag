// A triangle of rays carries the same light however small it has become: its brightness is old area over new area.

uniform vec2 u_viewport;

in vec2 v_entry;
out vec4 frag_color;

// A triangle squeezed flat would be infinitely bright.
const float MAX_BRIGHTNESS = 12.0;

void main() {
    float area_ratio = abs(determinant(mat2(dFdx(v_entry), dFdy(v_entry)))) * u_viewport.x * u_viewport.y;
    frag_color = vec4(min(area_ratio, MAX_BRIGHTNESS));
}
