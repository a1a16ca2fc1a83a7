// A mote shows only in the sun, and most when it is seen against it.
#include "include/lighting.glsl"

// The room's centre on the plan, and its layer in the baked maps.
uniform vec3 u_room;
uniform vec3 u_origin;
uniform vec3 u_to_sun;

#define ROOM u_room
#include "gallery/museum/sunlight.glsl"

in vec2 v_on_disc;
flat in vec4 v_position_cover;
out vec4 frag_color;

// Of the sun, from the side and straight against it.
const vec2 SCATTERED = vec2(0.5, 2.0);

void main() {
    vec3 position = v_position_cover.xyz;
    float against_sun = square(saturate(dot(unit(position + u_origin - u_eye), u_to_sun)));
    float disc = ease(1.0, 0.6, length(v_on_disc));
    vec3 scattered = sunlight(position, u_to_sun) * mix(SCATTERED.x, SCATTERED.y, against_sun);
    frag_color = vec4(scattered * v_position_cover.w * disc, 0.0);
}
