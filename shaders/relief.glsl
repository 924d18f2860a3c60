// Clouds lit by the sun, from a texture of slope (rg), thickness (b) and opacity (a).

// All that depends on the direction alone.
struct Lighting {
    // From 0 in full shade to 1, the light on a texel is its dot product with xyz, and w.
    vec4 slope;
    // What full light adds to the shade.
    vec3 gain;
    // The share of a cloud that is seen.
    float seen;
};

#ifdef LIGHTS
// What full light adds to the shade away from the sun; what sunward() adds to that; and what its square adds, which is
// the silver lining.
uniform vec3 u_gain, u_sunward_gain, u_lining;
// The light on a thin, level cloud.
uniform float u_level_light;
// The light that a slope gains by facing east and north.
uniform vec2 u_slope_light;
// The light that a unit of thickness takes away, and what it takes in addition against the sun.
uniform float u_shadowing, u_silhouette;

// The light that a slope gains by facing the viewer. It is then a cloud's wall and not its base, which is what
// makes a flat layer look heaped.
const float WALL_LIGHT = 1.1;

Lighting lighting() {
    vec3 direction = normalize(v_direction);
    float toward_sun = sunward(direction);
    vec2 facing = u_slope_light - WALL_LIGHT * direction.xy;
    vec4 slope = vec4(facing, -u_shadowing - u_silhouette * toward_sun, u_level_light - dot(facing, vec2(0.5)));
    return Lighting(slope, u_gain + toward_sun * (u_sunward_gain + toward_sun * u_lining), seen(direction));
}
#endif

#ifdef AT_KEYPOINTS
// The shade's w is the share seen. The gain's is the phase of the dither, which would cost six instructions to work out from the pixel's place.
varying vec4 v_slope, v_shade, v_gain;

#ifdef VERTEX
void pass_light() {
    Lighting light = lighting();
    v_slope = light.slope;
    v_shade = vec4(u_shade - 0.5 / 255.0, light.seen);
    v_gain = vec4(light.gain, dither_phase(u_half_width * gl_Position.xy / gl_Position.w));
}
#else
Lighting lighting() {
    return Lighting(v_slope, v_gain.rgb, v_shade.a);
}
#endif
#endif

#ifdef FRAGMENT
void main() {
    vec4 wave = waves();
    vec4 texel = texel_at(shifted_place(wave));
    Lighting light = lighting();
    vec3 lit = light.gain * unit(dot(texel.rgb, light.slope.xyz) + light.slope.w);
    float alpha = relief_opacity(texel, wave) * light.seen;
#ifdef AT_KEYPOINTS
    o_colour = vec4(v_shade.rgb + lit + fract(v_gain.w) / 255.0, 1.0) * alpha;
#else
    o_colour = encoded(vec4(u_shade + lit, 1.0) * alpha);
#endif
}
#endif
