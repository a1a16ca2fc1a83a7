// What Rust reads too, through `shared_constants!`. X points to the car's nose, and Y is up.

// The hall: half its length, its height, and half its width. The wall towards -Z is glass.
const vec3 HALL_M = vec3(13.0, 8.0, 12.0);
// The luminous ceiling over the car: half its length, its height, and half its width.
const vec3 CANOPY_M = vec3(3.8, 4.6, 1.9);
// The tunnel: half the length that is drawn, its height, and half its width. Its patterns repeat after its period.
const vec3 TUNNEL_M = vec3(170.0, 5.6, 5.6);
const float TUNNEL_PERIOD_M = 1440.0;
// The line of light round the turntable.
const float RING_RADIUS_M = 2.86;
// The side of the square of floor that the contact shadow covers.
const float CONTACT_SPAN_M = 8.0;
// The roughness of the reflection in the paint under its coat.
const float SATIN_ROUGHNESS = 0.3;

// The axles are at plus and minus this x. An arch is a circle about one, cut from the body outside ARCH_INNER_Z.
const float AXLE_M = 1.36;
const float ARCH_HEIGHT_M = 0.345;
const float ARCH_RADIUS_M = 0.385;
const float ARCH_INNER_Z = 0.5;

// The rays that mesh the body leave a spine along x, from this far below the horizontal to straight up.
const float SPINE_REAR_X = -1.25;
const float SPINE_FRONT_X = 1.35;
const float SPINE_Y = 0.42;
const float LOWEST_ELEVATION_RAD = -0.5;

// The side of a mask's texel, how far the side and top masks reach along x each way, and the lettering's box.
const float CELL_M = 0.005;
const float MASK_HALF_LENGTH_M = 2.4;
const vec2 LETTERING_SIZE_M = vec2(0.48, 0.12);

// A mask is projected right through the car, so each counts only beyond a plane.
const float SIDE_WINDOW_MIN_Z = 0.45;
const float TOP_WINDOW_MIN_Y = 0.8;
const float SIDE_PANEL_MIN_Z = 0.6;
const float TOP_PANEL_MIN_Y = 0.53;
const float LAMP_MIN_X = 1.62;
const float INTAKE_MIN_X = 1.7;
