// Furniture as the sun sees it through the skylight.
#include "gallery/instance.glsl"
#include "gallery/skylight.glsl"

void main() {
    gl_Position = vec4(shadow_coordinates(world_position()), 1.0);
}
