// The sea's body, and the sky that it reflects.

#ifdef FRAGMENT
// How far toward the viewer the visible faces lean of waves that are too small to draw.
uniform float u_lean;

// How much brighter the body is in full sun where the water is twice as rough: a crest lets light through, and
// a gust mixes air in.
const float ROUGH_BRIGHTENING = 0.25;

// Equation 1. A ray that would go down meets the next wave, and comes up again. At a low angle the unseen facets
// turn it upward on the whole.
vec3 reflected_sky(vec3 reflected) {
    vec3 lookup = vec3(reflected.x, abs(reflected.z) + v_coarse.z, reflected.y);
#ifdef CUBE_LOD
    return CUBE_LOD(u_sky, lookup, v_middle.z).rgb;
#else
    return textureCube(u_sky, lookup, v_middle.z).rgb;
#endif
}

void main() {
    vec3 waves = filtered_waves();
    vec3 direction = v_sight.xyz;
    float clear = v_fine.z;
    // Steeper slopes on the crests sharpen them, and leave the troughs flat.
    vec2 tilt = (waves.xy - direction.xy * u_lean) * waves.z;
    vec3 normal = normalize(vec3(tilt * clear, 1.0));
    float cosine = -dot(direction, normal);
    vec3 sky = reflected_sky(direction + 2.0 * cosine * normal);
    vec4 object = mirrored_objects(waves.xy);
    vec3 body = u_fill * mix(1.0, waves.z, ROUGH_BRIGHTENING * u_sunlight.g);
    o_colour = vec4(water(body, sky * (1.0 - object.a) + object.rgb, cosine), 1.0);
}
#endif
