// An image that has its own colours, tinted by the light.

#ifdef FRAGMENT
// The tints of a cloud's lit side, away from the sun and toward it.
uniform vec3 u_lit, u_lit_sunward;
// How far a low sun's colour overrides the image's own.
uniform float u_dusk;
// How far from the sun its blue clears: -6.9 by day, and 1 by night, when it all does.
uniform float u_clearing;
// How far its sky goes toward white at the horizon, and at the sun.
uniform vec3 u_paling;
uniform float u_glow;

// How far the whitest cloud shades a veil.
const float VEIL_SHADING = 0.6;

// By day, 1 within about three degrees of the sun, and 0 beyond ten.
float near_sun(float toward_sun) {
    return unit(8.0 * toward_sun + u_clearing);
}

void main() {
    vec4 wave = waves();
    vec4 texel = texel_at(shifted_place(wave));
    vec3 direction = normalize(v_direction);
    float toward_sun = sunward(direction);
    float white = whiteness(texel);
    // The sun shines through where there is no cloud.
    float kept = photo_kept(texel, wave, near_sun(toward_sun));
    float low = 1.0 - abs(direction.z);
    texel.rgb = mix(texel.rgb, texel.aaa, u_paling * (low * low * low) + u_glow * toward_sun * toward_sun);
    vec4 cloud = mix(texel, texel.ggga, u_dusk) * kept * vec4(mix(u_lit, u_lit_sunward, toward_sun), 1.0);
    vec4 veil = vec4(mix(u_lit, u_shade, VEIL_SHADING * white), 1.0);
    o_colour = encoded(mix(cloud, veil, u_veil) * seen(direction));
}
#endif
