// Exposure, tone curve and sRGB: the one place where linear light becomes display values. See `framework::Grade`.
#include "include/color.glsl"
#include "include/hash.glsl"

uniform sampler2D u_picture;
uniform sampler2D u_glow;

flat in float v_picture_gain, v_exposure, v_vignette, v_saturation, v_toe, v_contrast;
flat in vec3 v_spill, v_gain, v_lift;
in vec2 v_uv;
in vec2 v_pixel;
out vec4 frag_color;

vec3 tone_curve(vec3 light) {
#if TONE_MAP == 0
    return filmic(light, v_toe);
#elif TONE_MAP == 1
    return reinhard(light);
#else
    return light;
#endif
}

void main() {
    vec3 light = clamp_to_half(texelFetch(u_picture, ivec2(v_pixel), 0).rgb) * v_picture_gain;
#if GLOW
    light += textureLod(u_glow, v_uv, 0.0).rgb;
#endif
    vec2 from_center = v_uv - 0.5;
    light *= v_exposure * (1.0 - v_vignette * dot(from_center, from_center));
    light = mix(vec3(luminance(light)), light, v_saturation);
    light = clamp(light + v_spill * max(max3(light) - 0.7, 0.0), 0.0, 1e4);

    vec3 color = srgb_encode(tone_curve(light));
    color = mix(color, smoothstep(0.0, 1.0, color), v_contrast) * v_gain;
    color += v_lift * (1.0 - color) * (1.0 - color);
    // Half a step of noise either way hides the bands of eight bits.
    frag_color = vec4(color + (pixel_noise(floor(v_pixel) + 0.5) - 0.5) / 255.0, 1.0);
}
