// The tone curve, which src/light/tone.rs explains. Hosts get this text too, so its names are prefixed.

const float SKYCUBE_CONTRAST = 1.3, SKYCUBE_GAIN = 2.8, SKYCUBE_PALING = 0.5;
const float SKYCUBE_WHITENING = 0.6, SKYCUBE_WHITENING_POWER = 16.0;

// From graded light to sRGB.
vec3 skycube_tone(vec3 light, float saturation) {
    vec3 lit = max(light, 1e-6);
    float greatest = max(lit.r, max(lit.g, lit.b));
    float level = 1.0 - 1.0 / (1.0 + SKYCUBE_GAIN * pow(greatest, SKYCUBE_CONTRAST));
    vec3 hue = pow(lit / greatest, vec3(saturation * (1.0 - SKYCUBE_PALING * level * level)));
    vec3 curved = level * mix(hue, vec3(1.0), SKYCUBE_WHITENING * pow(max(level, 1e-6), SKYCUBE_WHITENING_POWER));
    // Past the point where they meet, the power is the lesser of sRGB's two pieces.
    return min(12.92 * curved, max(1.055 * pow(max(curved, 1e-6), vec3(1.0 / 2.4)) - 0.055, 0.04045));
}
