// The colours of the stencil values that `render/stencil_mirror.rs` leaves, in display values. The legend reads them.

const vec3 DIRECT = vec3(0.08, 0.08, 0.08);
const vec3 FIRST_MIRROR = vec3(0.2, 0.65, 0.95);
const vec3 SECOND_IN_FIRST = vec3(0.95, 0.8, 0.25);
const vec3 SECOND_MIRROR = vec3(0.4, 0.85, 0.5);
const vec3 FIRST_IN_SECOND = vec3(0.95, 0.45, 0.2);

vec3 stencil_color(int value) {
    const vec3 MARKS[4] = vec3[](FIRST_IN_SECOND, FIRST_MIRROR, SECOND_IN_FIRST, SECOND_MIRROR);
    return value == 0 ? DIRECT : MARKS[value & 3];
}
