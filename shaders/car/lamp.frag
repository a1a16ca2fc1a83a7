// Whatever shines by itself: v_color is its radiance, and v_data.y its circuit.
#include "car/surface.glsl"
#include "car/circuits.glsl"

// A diffuser or a light guide is dimmer by this much towards its outline, which makes it look round.
const float OUTLINE_SHARE = 0.45;
// A lamp that is off still shows by the hall's light.
const float UNLIT_RADIANCE = 0.03;

void main() {
    float n_dot_v = abs(dot(unit(v_normal), unit(u_eye - v_position)));
    vec3 own = v_color.rgb * u_circuits[int(v_data.y + 0.5)];
    vec3 unlit = v_color.rgb / max(max3(v_color.rgb), 1.0) * UNLIT_RADIANCE * u_circuits[HOUSE];
    frag_color = vec4(faded((own + unlit) * mix(OUTLINE_SHARE, 1.0, n_dot_v)), 1.0);
}
