// The air and the fog between the viewer and the sea, to be blended over it.
//
// The cube map's lower half shows them over a flat sea, and the real sea gives way to that. It also gives way to
// the clouds there, which the cube map's alpha tells of.

#ifdef FRAGMENT
uniform samplerCube u_sky;
// How many times the real sea's share is halved, straight down.
uniform float u_depth;
// The squared sine of the horizon's dip.
uniform float u_dip2;
// What alpha lacks where there is no cloud.
uniform float u_openness;

void main() {
    vec3 direction = normalize(v_direction);
    float steepness = sqrt(max(direction.z * direction.z - u_dip2, 1e-8));
    vec4 sky = textureCube(u_sky, direction.xzy);
    float through = exp2(-u_depth / steepness) * unit((1.0 - sky.a) / u_openness);
    o_colour = vec4(sky.rgb, 1.0) * (1.0 - through);
}
#endif
