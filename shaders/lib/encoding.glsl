// Layers are shaded in display values. With LINEAR the cube map holds light, and they are turned back into that.

#ifdef FRAGMENT
// The inverse of the sRGB transfer function.
vec3 decode_srgb(vec3 display) {
    vec3 curve = pow((max(display, 0.0) + 0.055) / 1.055, vec3(2.4));
    return mix(display / 12.92, curve, step(0.04045, display));
}

vec3 encode_srgb(vec3 light) {
    return mix(12.92 * light, 1.055 * pow(max(light, 1e-6), vec3(1.0 / 2.4)) - 0.055, step(0.0031308, light));
}

// What the cube map holds for an opaque picture that is shown as it is.
vec4 as_it_is(vec4 display) {
#ifdef LINEAR
    return vec4(decode_srgb(display.rgb), 1.0);
#else
    return display;
#endif
}

// The curve never reaches white, so its inverse stops here.
const float WHITEST = 0.985;

// The inverse of skycube_tone().
vec3 untone(vec3 display, float saturation) {
    vec3 curved = decode_srgb(clamp(display, 1e-4, 1.0));
    float greatest = max(curved.r, max(curved.g, curved.b));
    float level = min(greatest, WHITEST);
    float white = SKYCUBE_WHITENING * pow(level, SKYCUBE_WHITENING_POWER);
    vec3 paled = max((curved / greatest - white) / (1.0 - white), 1e-6);
    vec3 hue = pow(paled, vec3(1.0 / (saturation * (1.0 - SKYCUBE_PALING * level * level))));
    return hue * pow(level / (1.0 - level) / SKYCUBE_GAIN, 1.0 / SKYCUBE_CONTRAST);
}
#endif
