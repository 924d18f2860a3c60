// Small functions that any shader may use.

// The squared chord between two unit vectors: the angle squared when that is small, and 4 when they are
// opposed. Unlike 1 - dot(a, b) it keeps its precision near 0 in 24-bit floats.
float chord2(vec3 a, vec3 b) {
    vec3 between = a - b;
    return dot(between, between);
}

float unit(float value) {
    return clamp(value, 0.0, 1.0);
}

// Triangle waves from -0.5 to 0.5, smoothed by a cubic. A sine costs too much on old GPUs.
vec4 waves_at(vec4 phase) {
    vec4 rise = abs(fract(phase) - 0.5);
    return rise * rise * (12.0 - 16.0 * rise) - 0.5;
}

// The factors are the reciprocals of the plastic number and of its square, whose multiples spread evenly: Roberts's R2
// sequence.
float dither_phase(vec2 pixel) {
    return dot(pixel, vec2(0.7548777, 0.5698403));
}

// From -0.5 to 0.5 of an 8-bit step.
float dither_at(vec2 pixel) {
    return fract(dither_phase(pixel)) / 255.0 - 0.5 / 255.0;
}

// sRGB decoding is close to FIRST * c + SQUARE * c^2 + CUBIC * c^3.
const float FIRST = 0.03, SQUARE = 0.63, CUBIC = 0.34;
