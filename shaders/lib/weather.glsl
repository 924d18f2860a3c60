// Anti-tiling: four long waves that shift the image and thin it. src/sky/plan/weather.rs has them.

#ifdef MAPS
// Each wave's phase overhead, in cycles from 0 to 1, and its change for a cloud height east and north.
uniform vec4 u_phase, u_phase_east, u_phase_north;

vec4 phase() {
    return u_phase + ground().x * u_phase_east + ground().y * u_phase_north;
}
#endif

#ifndef EXACT
varying vec4 v_phase;
#endif

#ifdef VERTEX
void pass_phase() {
#ifdef MAPS
    v_phase = phase();
#endif
}
#endif

#ifdef FRAGMENT
// How far each wave shifts the texture's two coordinates, and how far it raises the cut.
uniform vec4 u_shift_u, u_shift_v, u_thinning;
// The part of the thickest cloud below which cloud is removed, where the waves are at 0.
uniform float u_cut;

#ifndef MAPS
vec4 phase() {
    return v_phase;
}
#endif

// Triangle waves from -0.5 to 0.5, smoothed by a cubic. A sine costs too much on old GPUs.
vec4 waves() {
    vec4 wave = abs(2.0 * fract(phase()) - 1.0) - 0.5;
    return wave * (1.5 - 2.0 * wave * wave);
}

vec4 shifted_texel(vec4 wave) {
    return texture2D(u_image, place() + vec2(dot(wave, u_shift_u), dot(wave, u_shift_v)));
}

// The share that is left of a cloud with this part of the greatest thickness. It fades over a fifth of that.
float uncut(float thickness, vec4 wave) {
    return unit(1.0 + 5.0 * (thickness - u_cut - dot(wave, u_thinning)));
}
#endif
