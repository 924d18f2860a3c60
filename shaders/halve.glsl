// One mip level from the one above. Each pixel's centre falls where four texels meet, so one bilinear look-up
// is their mean. The source is a flat texture or, with CUBE, the largest level of the cube map.

varying vec3 v_lookup;

#ifdef VERTEX
attribute vec2 a_position;
// From clip space to the look-up.
uniform mat3 u_lookup;

void main() {
    v_lookup = u_lookup * vec3(a_position, 1.0);
    gl_Position = vec4(a_position, 0.0, 1.0);
}
#endif

#ifdef FRAGMENT
#ifdef CUBE
uniform samplerCube u_source;
#else
uniform sampler2D u_source;
#endif

void main() {
#if !defined(CUBE)
    o_colour = texture2D(u_source, v_lookup.xy);
#elif defined(CUBE_LOD)
    o_colour = CUBE_LOD(u_source, v_lookup.xzy, 0.0);
#else
    o_colour = textureCube(u_source, v_lookup.xzy, -8.0);
#endif
}
#endif
