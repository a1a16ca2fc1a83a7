// The light of the room that an exhibit is in: the same bake, cube map and sun that the museum's own things have.
// Positions are centred on its floor.
#include "gallery/museum/polish.glsl"

// The room's centre on the plan, and its layer in the baked maps.
uniform vec3 u_room;
uniform vec3 u_silk;
uniform float u_polish;

#define ROOM u_room
#include "gallery/museum/sunlight.glsl"

// A glint is cut off here, before its bloom hides the thing that it is on.
const float MAX_GLINT = 24.0;
// Of the fill lamp, as on the museum's marble.
const float FILL_SHARE = 0.4;
const float SUN_GLINT_RADIUS_RAD = 0.06;

vec3 exhibit_reflection(vec3 position, Shading shading, Surface surface) {
    return desaturated_for(surface, u_polish * room_reflection(position, shading.base, surface.metal, u_silk));
}

// `around` is what it reflects.
vec3 shade_exhibit(vec3 position, Shading shading, vec3 around) {
    vec3 normal = shading.base.normal;
    Ambient ambient = ambient_at(position, normal, u_silk);
    vec3 soft = ambient.sky + ambient.indirect + FILL_SHARE * fill_light(position, normal);
    vec3 sun = shade_light(under_disc(shading, SUN_GLINT_RADIUS_RAD), u_to_sun, sunlight(position, normal));
    return shade_environment(shading, soft, Reflections(around, around)) + min(sun, MAX_GLINT);
}
