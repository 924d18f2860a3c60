// A sheet's look-up in its image. Filtering, in src/sky/look/placing.rs, says which mip levels that reads.

#ifdef FRAGMENT
uniform float u_level_bias;

vec4 texel_at(vec2 where) {
#ifdef HAS_ANISOTROPY
    return texture2D(u_image, where);
#else
    return texture2D(u_image, where, u_level_bias);
#endif
}
#endif
