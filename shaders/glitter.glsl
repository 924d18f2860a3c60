// The sun or the moon in the sea, to be blended over it.

#ifdef FRAGMENT
uniform vec3 u_sun;
// The variance of the slopes that are too small to draw, close by, and what is added to it at the horizon.
uniform float u_near_variance, u_far_variance;
// The share of the light that comes as single sparkles. From high up a pixel holds too many to tell apart.
uniform float u_sparkle;
uniform float u_strength;

// Even a slick has this roughness.
const float SMOOTHEST = 0.25;
// Sparkles are ripples this many times finer than the finest waves. They twinkle, so they may alias a little.
const float RIPPLE_FINENESS = 7.0, RIPPLE_SHARPNESS = 2.5;
// A ripple flashes if its slope is within about one over the root of this, and is then this many times the mean.
const float FLASH_NARROWNESS = 260.0, FLASH = 14.0;

// 1 on average.
float sparkles(vec2 missing) {
    vec4 ripple = ripples(RIPPLE_FINENESS, RIPPLE_SHARPNESS);
    vec2 off = ripple.xw - missing;
    return mix(1.0, FLASH * exp2(-dot(off, off) * FLASH_NARROWNESS), u_sparkle);
}

// A facet flashes if it has the slope that mirrors the sun into the eye. The unseen slopes spread about the drawn
// one, and more widely far off, where the mips have taken more of them (Cox and Munk).
void main() {
    vec3 waves = sharp_waves(1.0);
    vec3 direction = normalize(v_direction);
    float clear = v_sight.w;
    vec3 halfway = u_sun - direction;
    vec2 missing = halfway.xy / halfway.z - waves.xy;
    float sharpness = 1.0 / ((u_near_variance + u_far_variance * (1.0 - clear)) * max(waves.z, SMOOTHEST));
    float facets = exp2(-dot(missing, missing) * sharpness) * sharpness;
    float open = (1.0 - textureCube(u_sky, u_sun.xzy).a) * (1.0 - mirrored_objects(waves.xy).a);
    float light = u_strength * facets * sparkles(missing) * open * clear;
    // The brightest go over to white, as the sun does.
    vec3 colour = 1.0 - exp2(-light * u_sunlight * u_sunlight);
    o_colour = vec4(colour, colour.b);
}
#endif
