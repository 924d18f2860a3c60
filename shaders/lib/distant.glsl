// Small round lights in the sky, which add to what is behind them. Each is a triangle around the unit circle.
// With BEFORE_CLOUDS they are drawn into the cube map. Otherwise they are drawn over a picture of it, and take the
// clouds from its alpha.

varying vec2 v_corner;
varying vec3 v_toward;

#ifdef VERTEX
attribute vec3 a_position, a_extra;
// From a world direction to clip space.
uniform mat4 u_camera;
// In radians.
uniform float u_radius;

// Two unit vectors across `centre`, the second of them toward the zenith.
vec3 across(vec3 centre) {
    return normalize(cross(centre, vec3(1e-6, 0.0, 1.0)));
}

vec3 upward(vec3 centre) {
    return cross(across(centre), centre);
}

void spread(vec3 centre, float radius) {
    v_corner = a_extra.xy;
    v_toward = centre + radius * (a_extra.x * across(centre) + a_extra.y * upward(centre));
    gl_Position = u_camera * vec4(v_toward, 1.0);
}
#endif

#ifdef FRAGMENT
// The sine of the horizon's elevation.
uniform float u_horizon;
#ifndef BEFORE_CLOUDS
uniform samplerCube u_sky;
// One over what a clear sky takes from the cube map's alpha.
uniform float u_per_openness;
#endif

vec4 added(vec3 light) {
    float open = step(u_horizon, v_toward.z);
#ifndef BEFORE_CLOUDS
    float through = unit((1.0 - textureCube(u_sky, v_toward.xzy).a) * u_per_openness);
    open *= through;
#ifndef LINEAR
    // Again, since a thin cloud's own light drowns a star.
    open *= through;
#endif
#endif
    return vec4(light * open, 0.0);
}
#endif
