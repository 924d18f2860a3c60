// The shape of the weather's waves.

// Triangle waves from -0.5 to 0.5, smoothed by a cubic. A sine costs too much on old GPUs.
vec4 waves_at(vec4 phase) {
    vec4 wave = abs(2.0 * fract(phase) - 1.0) - 0.5;
    return wave * (1.5 - 2.0 * wave * wave);
}
