// A capsule that fades smoothly to its rim.

in vec2 v_offset;
flat in float v_half_length;
flat in vec3 v_color;
out vec4 frag_color;

void main() {
    vec2 from_axis = vec2(max(abs(v_offset.x) - v_half_length, 0.0), v_offset.y);
    float inside = max(1.0 - dot(from_axis, from_axis), 0.0);
    frag_color = vec4(v_color * inside * inside, 0.0);
#ifdef TAPERED
    // Its mean along the capsule is one.
    float from_tail = 0.5 + 0.5 * v_offset.x / (v_half_length + 1.0);
    frag_color *= 4.0 * from_tail * from_tail * from_tail;
#endif
}
