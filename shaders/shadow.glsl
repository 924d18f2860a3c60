// One caster's shadow, to be blended over the sea or a lower layer.

#ifdef FRAGMENT
// The share of a full shadow that opaque cloud casts, and what a full shadow takes away.
uniform float u_strength, u_darkening;
// The steepness at which shadows are half lost, and the halvings by the air straight down.
uniform float u_fade, u_air;
// The unit vector toward the sun or the moon.
uniform vec3 u_sun;
// How far the middle of its glitter gives way to the colour of water without any.
uniform float u_glitter;
uniform vec3 u_unlit;

// The glitter halves for each 1/20 of the squared slope that mirrors the sun.
const float GLITTER_SHARPNESS = 20.0;

float glitter() {
    vec3 halfway = u_sun - normalize(v_direction);
    vec2 slope = halfway.xy / halfway.z;
    return u_glitter * exp2(-GLITTER_SHARPNESS * dot(slope, slope));
}

void main() {
    float steep = steepness();
    float shadow = opacity() * u_strength * steep / (steep + u_fade) * exp2(-u_air / steep);
    vec4 darkened = vec4(0.0, 0.0, 0.0, u_darkening);
    o_colour = mix(darkened, vec4(u_unlit * (1.0 - u_darkening), 1.0), glitter()) * shadow;
}
#endif
