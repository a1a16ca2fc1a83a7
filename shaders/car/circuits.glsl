// How bright each group of lamps is, about 0 to 1. `Circuit` in src/scenes/car/content/material.rs has the same order.
const int HOUSE = 0;
const int OUTDOORS = 1;
const int RUNNING = 2;
const int BEAM = 3;
const int TAIL_LAMPS = 4;
const int BRAKE = 5;
const int CIRCUITS = 6;

uniform float u_circuits[CIRCUITS];
