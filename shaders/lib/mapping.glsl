// The three mappings, one of which is defined: PAPER, ADAPTIVE or EXACT. Lengths are in cloud heights.
//
// Each gives ground(): the (x, y) at which a direction meets the shell, from the viewer. A keypoint mesh knows
// it in the vertex shader, and the exact mapping in the fragment shader. MAPS is defined in that stage.
// With FLOOR, the exact mapping sees the shell from outside, below the horizon.

#if defined(FRAGMENT) == defined(EXACT)
#define MAPS
#endif

// ES wants a uniform's precision to match across stages, so each is declared in one only.
#ifdef MAPS
// With c = R*R - r*r, these are |c| / r and c / (r*r).
uniform float u_reach, u_curvature;

// Equations 2 to 5, divided by r: the ray along p meets the shell at t = r * (root(p) - p.z) / dot(p, p).
float root(vec3 p) {
    return sqrt(p.z * p.z + dot(p, p) * u_curvature);
}

// Above the horizon that subtracts two nearly equal numbers. This is the same, multiplied through by the conjugate.
vec2 ground_above(vec3 p) {
    return p.xy * (u_reach / (root(p) + p.z));
}
#endif

#if defined(VERTEX) && defined(PAPER)
vec3 keypoint() {
    return a_position;
}

vec2 ground() {
    vec3 p = a_position;
    return p.z > 0.0 ? ground_above(p) : p.xy * (u_reach / u_curvature * (root(p) - p.z) / dot(p, p));
}
#endif

#if defined(VERTEX) && defined(ADAPTIVE)
// How much wider the shell is than the one that the mesh was fitted to.
uniform float u_stretch;

vec3 keypoint() {
    return vec3(a_position.xy * u_stretch, a_position.z);
}

// These keypoints lie at the shell, and not on the cube.
vec2 ground() {
    return keypoint().xy;
}
#endif

#if defined(VERTEX) && defined(EXACT)
vec3 keypoint() {
    return a_position;
}
#endif

#if defined(FRAGMENT) && defined(FLOOR)
// The square of root() for the unit direction. It is negative past the limb, where a ray misses the shell.
float within_limb() {
    vec3 p = normalize(v_direction);
    return p.z * p.z + u_curvature;
}

// The nearer of the two places. Past the limb it goes on without a step, which keeps the mip level there sane.
vec2 ground() {
    vec3 p = normalize(v_direction);
    return p.xy * (u_reach / (sqrt(max(within_limb(), 1e-8)) - p.z));
}
#elif defined(FRAGMENT) && defined(EXACT)
vec2 ground() {
    return ground_above(v_direction);
}
#endif
