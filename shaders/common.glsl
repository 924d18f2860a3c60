// Shared by the shaders that draw the cube map. Directions are x east, y north, z up.

#ifdef FRAGMENT
// From -0.5 to 0.5 of an 8-bit step. The plastic number's low-discrepancy sequence spreads it evenly.
float dither() {
    return fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403))) / 255.0 - 0.5 / 255.0;
}

// The squared chord between two unit vectors: the angle squared when that is small, and 4 when they are
// opposed. Unlike 1 - dot(a, b) it keeps its precision near 0 in 24-bit floats.
float chord2(vec3 a, vec3 b) {
    vec3 between = a - b;
    return dot(between, between);
}
#endif
