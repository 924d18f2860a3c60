// A shell below the viewer, which each pixel's ray meets. It takes the place of lib/mapping.glsl, and its lengths are
// in the depth straight down to the shell.

#define EXACT

#ifdef FRAGMENT
#define MAPS
// With d the depth over the viewer's distance from the planet's centre, these are 2 - d, and d * (2 - d), which is
// the squared sine of the dip of the shell's horizon.
uniform float u_reach, u_dip2;

// The sine of the angle at which the ray meets the shell. It is never 0, so that it can be divided by.
float steepness() {
    float rise = normalize(v_direction).z;
    return sqrt(max(rise * rise - u_dip2, 1e-8));
}

// Equations 2 to 5 from outside the shell, in the form that adds like signs.
vec2 ground() {
    vec3 direction = normalize(v_direction);
    return direction.xy * (u_reach / (steepness() + abs(direction.z)));
}
#endif
