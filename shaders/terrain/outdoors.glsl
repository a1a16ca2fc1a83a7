// The one `shade` of the land and of what stands on it.
#include "include/surface.glsl"
#include "terrain/ground_inputs.glsl"
#include "terrain/lamplight.glsl"
#include "terrain/tree_shadows.glsl"

// The sky's light on a wall, and what level ground gains; the glow at right angles to the sun, and what facing it adds.
const vec2 AMBIENT_WRAP = vec2(0.56, 0.46);
const vec2 GLOW_WRAP = vec2(0.3, 0.7);
// The share of the key light that the land bounces onto a wall, and how much of that level ground misses.
const float BOUNCE = 0.045;
const float BOUNCE_SHELTER = 0.7;

// The open sky, the glow round a low sun, and a little of the key light bounced off the land.
vec3 soft_light(vec3 normal, vec3 key, float sky_visibility) {
    vec3 sky = v_ambient * (AMBIENT_WRAP.x + AMBIENT_WRAP.y * normal.y)
        + v_glow * saturate(GLOW_WRAP.x + GLOW_WRAP.y * dot(normal.xz, u_sun_bearing));
    vec3 bounced = key * BOUNCE * max(u_key.to_light.y, 0.0) * (1.0 - BOUNCE_SHELTER * normal.y);
    return sky * sky_visibility + bounced;
}

// Only the best shading has gloss. `gloss` is the share of the surface that is bare, and `visibility` is that of the
// key light and of the sky.
vec3 shade(Surface surface, float gloss, vec3 key, vec2 visibility) {
#if SHADING == 2
    Shading shading = with_gloss(begin_shading(surface, unit(u_eye - v_position)), surface, gloss);
#else
    Shading shading = begin_matte_shading(surface.color, surface.normal, 1.0);
    shading.emission = surface.emission;
#endif
    // So rough a surface mirrors about the same light that it scatters.
    vec3 soft = soft_light(surface.normal, key, visibility.y);
    vec3 to_lamp;
    vec3 lamps = lamplight(v_position, to_lamp);
    vec3 direct = shade_light(shading, u_key.to_light, key * (visibility.x / PI));
    direct += shading.diffuse * lamps * saturate(0.15 + 0.85 * dot(surface.normal, to_lamp));
    return direct + shade_environment(shading, soft, Reflections(soft, soft));
}
