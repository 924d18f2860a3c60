// One estimate of the light under a GGX lobe, from eight look-ups in averaged mip levels. With LINEAR the cube map holds
// light, and not display values. All directions are in the cube map's axes.

#ifdef FRAGMENT
// A sampler of GLSL ES may otherwise end at 2.
#if defined(LINEAR) && defined(GL_ES)
precision mediump samplerCube;
#endif
uniform samplerCube u_source;
// Each column is two opposite look-ups: the place of one on the plane that touches the lobe's middle, their level, and
// the weight of each. Without CUBE_LOD the level is a bias.
uniform mat4 u_pairs;
// A direction that is never a lobe's middle.
uniform vec3 u_aside;
// This estimate's share of the mean.
uniform float u_share;

// Adds one look-up of `pair` to `sum`. `terms` are its weight times FIRST, SQUARE and CUBIC.
vec3 with_look(vec3 sum, vec3 direction, vec4 pair, vec3 terms) {
#ifdef CUBE_LOD
    vec3 value = CUBE_LOD(u_source, direction, pair.z).rgb;
#else
    vec3 value = textureCube(u_source, direction, pair.z).rgb;
#endif
#if defined(LINEAR) && defined(CUBE_LOD)
    // The other levels are without the spot already.
    return sum + pair.w * (pair.z < 1.0 ? without_spot(value, direction) : value);
#elif defined(LINEAR)
    return sum + pair.w * without_spot(value, direction);
#else
    return sum + value * (terms.x + value * (terms.y + value * terms.z));
#endif
}

vec3 with_pair(vec3 sum, mat3 frame, vec4 pair) {
    vec3 terms = pair.w * vec3(FIRST, SQUARE, CUBIC);
    vec3 one = frame[2] + pair.x * frame[0] + pair.y * frame[1];
    return with_look(with_look(sum, one, pair, terms), 2.0 * frame[2] - one, pair, terms);
}

void main() {
    vec3 middle = normalize(v_direction);
    vec3 across = normalize(cross(u_aside, middle));
    mat3 frame = mat3(across, cross(middle, across), middle);
    vec3 sum = with_pair(vec3(0.0), frame, u_pairs[0]);
    sum = with_pair(sum, frame, u_pairs[1]);
    sum = with_pair(sum, frame, u_pairs[2]);
    sum = with_pair(sum, frame, u_pairs[3]);
#ifdef LINEAR
    o_colour = vec4(sum, 1.0) * u_share;
#else
    // For mean.glsl.
    o_colour = vec4(sqrt(sum), 1.0);
#endif
}
#endif
