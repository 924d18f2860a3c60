// The sky behind the clouds: a gradient, the sun and its glow. With GROUND, what lies below the horizon:
// the same haze, fading into the fill colour.

#ifdef VERTEX
void main() {
    project(a_position);
}
#endif

#ifdef FRAGMENT
uniform vec3 u_sun, u_sunlight, u_zenith, u_low_sky, u_low_sky_sunward, u_horizon, u_horizon_sunward, u_fill;
// One over the squared radius of the sun's disc and of its glare, and their strengths.
uniform vec2 u_sun_narrowness, u_sun_strength;

// From 1 at the sun to 0 over half of the sky.
float sunward(float from_sun) {
    return max(1.12 / (1.0 + 2.2 * from_sun) - 0.12, 0.0);
}

// The same over a few degrees.
vec3 with_glow(vec3 colour, float from_sun) {
    return colour + (1.0 - colour) * u_sunlight / (0.92 + 70.0 * from_sun);
}

void main() {
    vec3 direction = normalize(v_direction);
    float from_sun = chord2(direction, u_sun);
    vec3 horizon = mix(u_horizon, u_horizon_sunward, sunward(from_sun));
#ifdef GROUND
    float depth = smoothstep(0.0, 0.16, -direction.z);
    o_colour = vec4(mix(with_glow(horizon, from_sun), u_fill, depth) + dither() * (1.0 - depth), 1.0);
#else
    // The air on a slant path thins about exponentially with the sine of the elevation.
    vec3 colour = mix(u_zenith, mix(u_low_sky, u_low_sky_sunward, sunward(from_sun)), exp2(-3.4 * direction.z));
    colour = with_glow(mix(colour, horizon, exp2(-11.0 * direction.z)), from_sun);
    vec2 falloff = clamp(1.0 - from_sun * u_sun_narrowness, 0.0, 1.0);
    colour += (0.3 + 0.7 * u_sunlight) * (falloff.x * u_sun_strength.x) + dither();
    o_colour = vec4(colour, 1.0 - falloff.y * falloff.y * u_sun_strength.y);
#endif
}
#endif
