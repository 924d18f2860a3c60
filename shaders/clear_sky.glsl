// The sky behind the clouds: a gradient, the sun and its glow. With GROUND, what lies below the horizon:
// the same haze, fading into the fill colour.

varying vec3 v_direction;

#ifdef VERTEX
attribute vec3 a_position;

void main() {
    v_direction = a_position;
    project(a_position);
}
#endif

#ifdef FRAGMENT
uniform vec3 u_sun, u_sunlight, u_zenith, u_low_sky, u_low_sky_sunward, u_horizon, u_horizon_sunward, u_fill;
// 1 / radius squared and strength, of the disc and then of the glare.
uniform vec4 u_sun_shape;

void main() {
    vec3 direction = normalize(v_direction);
    float from_sun = chord2(direction, u_sun);
    // Both run from 1 at the sun: one over a quarter of the sky, the other over a few degrees.
    float sunward = 1.0 / (1.0 + 2.2 * from_sun);
    float glow = 1.0 / (0.92 + 70.0 * from_sun);
    sunward = max(1.12 * sunward - 0.12, 0.0);
    vec3 horizon = mix(u_horizon, u_horizon_sunward, sunward);
    float glare = 0.0;

#ifdef GROUND
    float depth = smoothstep(0.0, 0.16, -direction.z);
    vec3 colour = mix(horizon + (1.0 - horizon) * u_sunlight * glow, u_fill, depth);
    colour += dither() * (1.0 - depth);
#else
    // The air on a slant path thins about exponentially with the sine of the elevation.
    vec3 colour = mix(u_zenith, mix(u_low_sky, u_low_sky_sunward, sunward), exp2(-3.4 * direction.z));
    colour = mix(colour, horizon, exp2(-11.0 * direction.z));
    colour += (1.0 - colour) * u_sunlight * glow;
    vec2 falloff = clamp(1.0 - from_sun * u_sun_shape.xz, 0.0, 1.0);
    colour += (0.3 + 0.7 * u_sunlight) * (falloff.x * u_sun_shape.y) + dither();
    glare = falloff.y * falloff.y * u_sun_shape.w;
#endif
    o_colour = vec4(colour, 1.0 - glare);
}
#endif
