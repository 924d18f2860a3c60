// One cloud layer, drawn into a cube face. Lengths are in cloud heights.
//
// PLAIN   the image alone, as in the paper
// RELIEF  clouds lit by the sun, from a texture of slope (rg), thickness (b) and opacity (a)
// PHOTO   an image that has its own colours, tinted by the light
// ERROR   the angle by which the mesh misplaces the clouds, as a heat map
// EXACT   with any of those: solve the shell for each pixel instead of interpolating between keypoints

#if defined(RELIEF) || defined(PHOTO)
#define LIT
#endif

#if defined(LIT) || defined(EXACT) || defined(ERROR)
#define DIRECTED
varying vec3 v_direction;
#endif
#ifndef EXACT
varying vec2 v_place;
#ifdef LIT
varying vec4 v_phase;
#endif
#endif

// Each of these is declared in one stage only, since ES wants a uniform's precision to match across stages.
#if defined(FRAGMENT) == defined(EXACT)
// Travel changes only u_place.zw and u_phase, which arrive wrapped into 0..1.
uniform vec4 u_place, u_phase, u_phase_east, u_phase_north;

vec2 place_of(vec2 ground) {
#ifdef ERROR
    return ground;
#else
    return ground * u_place.xy + u_place.zw;
#endif
}

vec4 phase_of(vec2 ground) {
    return u_phase + ground.x * u_phase_east + ground.y * u_phase_north;
}
#endif

#ifdef VERTEX
attribute vec3 a_position;
attribute vec2 a_extra;

void main() {
#ifdef DIRECTED
    v_direction = a_position;
#endif
#ifndef EXACT
    v_place = place_of(a_extra);
#ifdef LIT
    v_phase = phase_of(a_extra);
#endif
#endif
    project(a_position);
}
#endif

#ifdef FRAGMENT
uniform sampler2D u_image;
// With c = R*R - r*r: c / r, c / (r*r), 1 / (R*R), 1 / R.
uniform vec4 u_shell;
uniform vec4 u_shift_u, u_shift_v, u_thinning;
// u_cut: 1 / the thickest cloud, and the part of that below which cloud is removed.
// u_fade: haze, opacity, and the light on a thin, level cloud.
uniform vec2 u_cut, u_heat_scale;
uniform vec3 u_fade, u_sun, u_sunlight, u_lit, u_lit_sunward, u_shade, u_heat_first;
// The light that a slope gains by facing east and north, and that a unit of thickness takes away: everywhere,
// and in addition against the sun.
uniform vec4 u_relief;
// How far a low sun's colour overrides a photograph's own, and how far a veil closes the gaps.
uniform float u_dusk, u_veil;
uniform mat4 u_heat_steps;

// Equations 2 to 5, multiplied through by the conjugate and divided by r. The paper's form subtracts two
// nearly equal numbers above the horizon.
vec2 ground_of(vec3 p) {
    return p.xy * (u_shell.x / (sqrt(p.z * p.z + dot(p, p) * u_shell.y) + p.z));
}

void main() {
#ifdef EXACT
    vec2 ground = ground_of(v_direction);
    vec2 place = place_of(ground);
#else
    vec2 place = v_place;
#endif

#if defined(PLAIN)
    o_colour = texture2D(u_image, place);

#elif defined(ERROR)
    // The shell's height over `place` is 1 - (R - sqrt(R*R - d*d)), again through the conjugate.
    float d2 = dot(place, place);
    float height = 1.0 - d2 * u_shell.w / (1.0 + sqrt(max(1.0 - d2 * u_shell.z, 0.0)));
    float error2 = chord2(normalize(v_direction), normalize(vec3(place, height)));
    float steps = log2(error2 + 1e-12) * u_heat_scale.x + u_heat_scale.y;
    vec4 passed = clamp(steps - vec4(0.0, 1.0, 2.0, 3.0), 0.0, 1.0);
    o_colour = vec4(u_heat_first + (u_heat_steps * passed).rgb, 1.0);

#else
#ifdef EXACT
    vec4 phase = phase_of(ground);
#else
    vec4 phase = v_phase;
#endif
    // Four smoothed triangle waves from -0.5 to 0.5. A sine costs too much on old GPUs.
    vec4 wave = abs(2.0 * fract(phase) - 1.0) - 0.5;
    wave *= 1.5 - 2.0 * wave * wave;
    vec4 texel = texture2D(u_image, place + vec2(dot(wave, u_shift_u), dot(wave, u_shift_v)));
    vec3 direction = normalize(v_direction);
    float sunward = 1.0 / (1.0 + 5.0 * chord2(direction, u_sun));
    float cut = u_cut.y + dot(wave, u_thinning);

#ifdef RELIEF
    float thickness = texel.b;
    float alpha = texel.a * clamp(1.0 + 5.0 * (thickness * u_cut.x - cut), 0.0, 1.0);
    alpha = mix(alpha, 1.0, u_veil);
    // A slope is bright if it faces the sun. One that faces the viewer is a cloud's wall and not its base,
    // which is what makes a flat layer look heaped. Against the sun, thick cloud is a silhouette.
    float facing = dot(texel.rg - 0.5, u_relief.xy - 1.1 * direction.xy);
    float light = clamp(u_fade.z + facing - thickness * (u_relief.z + u_relief.w * sunward), 0.0, 1.0);
    vec3 colour = mix(u_shade, mix(u_lit, u_lit_sunward, sunward), light);
    vec4 cloud = vec4(colour + u_sunlight * (0.3 * sunward * sunward * light), 1.0) * alpha;
#else
    // Cloud is told from blue sky by its red. The sun shines through where there is none.
    float white = clamp(2.2 * texel.r / (texel.b + 0.02) - 1.15, 0.0, 1.0);
    float kept = clamp(1.0 + 5.0 * (white - cut), 0.0, 1.0);
    kept *= 1.0 - (1.0 - white) * clamp(8.0 * sunward - 6.9, 0.0, 1.0);
    vec4 cloud = mix(texel, texel.ggga, u_dusk) * kept * vec4(mix(u_lit, u_lit_sunward, sunward), 1.0);
    cloud = mix(cloud, vec4(mix(u_lit, u_shade, 0.6 * white), 1.0), u_veil);
#endif

    // The path through the haze grows as 1 / sin(elevation), so clouds reach nothing at the horizon.
    float up = max(direction.z, 0.0);
    float fade = u_fade.y * up * up / (up * up + u_fade.x * u_fade.x);
    o_colour = vec4(cloud.rgb + dither() * cloud.a, cloud.a) * fade;
#endif
}
#endif
