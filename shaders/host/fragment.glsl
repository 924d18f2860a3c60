// This part is for the fragment stage alone. From GLSL 1.50 on, define texture2D and textureCube as texture first.

uniform samplerCube skycube_sky, skycube_air;
uniform sampler2D skycube_shadows;

// The share of skycube_direct() that the clouds let through.
float skycube_shadow(vec3 place) {
    return mix(1.0, texture2D(skycube_shadows, place.xy).r, clamp(place.z, 0.0, 1.0));
}

// A point's light as it arrives through the air and the fog.
vec3 skycube_aerial(vec3 light, vec3 lookup, vec3 transmittance) {
    vec3 stored = textureCube(skycube_air, lookup).rgb;
    vec3 share = stored * stored;
    return mix(share / (1.004 - share), light, transmittance);
}

// From light to sRGB, exposed and tone-mapped as the sky is.
vec3 skycube_display(vec3 light) {
    vec3 graded = vec3(dot(skycube[9].xyz, light), dot(skycube[10].xyz, light), dot(skycube[11].xyz, light));
    return skycube_tone(graded, SKYCUBE_SATURATION);
}

// Puts the clouds before a point. Its colour is of the cube map's kind: sRGB, or light if that has half floats.
vec3 skycube_veiled(vec3 colour, vec3 lookup, vec2 veil) {
    // The bias keeps to the largest level. A clear sky takes a quarter from alpha.
    vec4 sky = textureCube(skycube_sky, lookup, -16.0);
    float cloud = clamp(4.0 * sky.a - 3.0, 0.0, 1.0);
    return mix(colour, sky.rgb, max(cloud * veil.x, veil.y));
}
