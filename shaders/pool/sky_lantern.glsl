// A sky lantern's model: its parts besides the paper, as `data.x` names them, and the middle of its flame.

const float FLAME_PART = 1.0;
const float WIRE_PART = 2.0;
const vec3 FLAME_AT = vec3(0.0, 0.2, 0.0);
