// Clouds lit by the sun, from a texture of slope (rg), thickness (b) and opacity (a).

#ifdef FRAGMENT
uniform vec3 u_sunlight;
// The light on a thin, level cloud.
uniform float u_level_light;
// The light that a slope gains by facing east and north.
uniform vec2 u_slope_light;
// The light that a unit of thickness takes away, and what it takes in addition against the sun.
uniform float u_shadowing, u_silhouette;

// The light that a slope gains by facing the viewer. It is then a cloud's wall and not its base, which is what
// makes a flat layer look heaped.
const float WALL_LIGHT = 1.1;
// The share of the sunlight that comes through a bright edge near the sun.
const float SILVER_LINING = 0.3;

// From 0 in full shade to 1.
float light_on(vec4 texel, vec3 direction, float toward_sun) {
    float facing = dot(texel.rg - 0.5, u_slope_light - WALL_LIGHT * direction.xy);
    return unit(u_level_light + facing - texel.b * (u_shadowing + u_silhouette * toward_sun));
}

void main() {
    vec4 wave = waves();
    vec4 texel = shifted_texel(wave);
    vec3 direction = normalize(v_direction);
    float toward_sun = sunward(direction);
    float alpha = relief_opacity(texel, wave);
    float light = light_on(texel, direction, toward_sun);
    vec3 colour = mix(u_shade, mix(u_lit, u_lit_sunward, toward_sun), light);
    colour += u_sunlight * (SILVER_LINING * toward_sun * toward_sun * light);
    o_colour = encoded(vec4(colour, 1.0) * (alpha * seen(direction)));
}
#endif
