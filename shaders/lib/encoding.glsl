// Layers are shaded in display values. With LINEAR the cube map holds light, and they are turned back into that.

#ifdef FRAGMENT
// The inverse of the sRGB transfer function.
vec3 decode_srgb(vec3 display) {
    vec3 curve = pow((max(display, 0.0) + 0.055) / 1.055, vec3(2.4));
    return mix(display / 12.92, curve, step(0.04045, display));
}

// What the cube map holds for an opaque picture that is shown as it is.
vec4 as_it_is(vec4 display) {
#ifdef LINEAR
    return vec4(decode_srgb(display.rgb), 1.0);
#else
    return display;
#endif
}

// src/light/tone.rs explains these.
const float CONTRAST = 1.3, GAIN = 2.8, PALING = 0.5, WHITENING = 0.6, WHITENING_POWER = 16.0, WHITEST = 0.985;

// The tone curve, for light that has been graded.
vec3 tone(vec3 light, float saturation) {
    vec3 lit = max(light, 1e-6);
    float greatest = max(lit.r, max(lit.g, lit.b));
    float level = 1.0 - 1.0 / (1.0 + GAIN * pow(greatest, CONTRAST));
    vec3 hue = pow(lit / greatest, vec3(saturation * (1.0 - PALING * level * level)));
    vec3 curved = level * mix(hue, vec3(1.0), WHITENING * pow(max(level, 1e-6), WHITENING_POWER));
    return mix(12.92 * curved, 1.055 * pow(max(curved, 1e-6), vec3(1.0 / 2.4)) - 0.055, step(0.0031308, curved));
}

// Its inverse.
vec3 untone(vec3 display, float saturation) {
    vec3 curved = decode_srgb(clamp(display, 1e-4, 1.0));
    float greatest = max(curved.r, max(curved.g, curved.b));
    float level = min(greatest, WHITEST);
    float white = WHITENING * pow(level, WHITENING_POWER);
    vec3 paled = max((curved / greatest - white) / (1.0 - white), 1e-6);
    vec3 hue = pow(paled, vec3(1.0 / (saturation * (1.0 - PALING * level * level))));
    return hue * pow(level / (1.0 - level) / GAIN, 1.0 / CONTRAST);
}
#endif
