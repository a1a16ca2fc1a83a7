// The shadow of the heaps of cloud on the land, from their cover alone.
#include "terrain/heap_shape.glsl"

// A shadow's darkness, the covers between which it grows, and the heights of the light between which it does.
const float CLOUD_SHADOW = 0.8;
const vec2 CLOUD_SHADOW_COVER = vec2(0.02, 0.16);
const vec2 CLOUD_SHADOW_SUN = vec2(0.1, 0.3);
// Shadows are cast from this level of the layer, and as if the light were at least this high.
const float CLOUD_SHADOW_LEVEL = 0.3;
const float CLOUD_SHADOW_LOWEST_SUN = 0.2;

// The share of the key light that the clouds let through.
float cloud_shadow(vec3 position) {
    vec2 slant = u_key.to_light.xz / max(u_key.to_light.y, CLOUD_SHADOW_LOWEST_SUN);
    float rise_m = max(mix(u_heap_layer.x, u_heap_layer.y, CLOUD_SHADOW_LEVEL) - position.y, 0.0);
    float cover = heap_cover(position.xz + slant * rise_m) - TAPER * square(max(heap_level(position.y), 0.0));
    float strength = CLOUD_SHADOW * smoothstep(CLOUD_SHADOW_SUN.x, CLOUD_SHADOW_SUN.y, u_key.to_light.y);
    return 1.0 - strength * smoothstep(CLOUD_SHADOW_COVER.x, CLOUD_SHADOW_COVER.y, cover);
}
