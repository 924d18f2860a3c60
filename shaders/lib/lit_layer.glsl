// What lit layers share: the light, the haze, and the whole vertex shader.
// src/sky/look/shading.rs does the same on the CPU.

// With AT_KEYPOINTS the light is worked out at the vertices, as the paper does the mapping. LIGHTS is defined in the
// stage that has it.
#if defined(FRAGMENT) != defined(AT_KEYPOINTS)
#define LIGHTS
#endif

#ifdef VERTEX
#ifdef AT_KEYPOINTS
void pass_light();
#endif

void main() {
    project(keypoint());
    pass_place();
    pass_phase();
#ifdef AT_KEYPOINTS
    pass_light();
#endif
}
#endif

#ifdef LIGHTS
// The unit vector toward the sun or, at night, the moon.
uniform vec3 u_sun;
// The colour of a cloud's base.
uniform vec3 u_shade;
// The squared sine of the elevation at which haze hides half of the layer.
uniform float u_haze2;
// The halvings of the light on its way down through any fog.
uniform float u_fog;
// The squared sine of the dip of a floor's limb.
uniform float u_dip2;
uniform float u_opacity;

// 1 at the sun, and a half 26 degrees from it: the forward lobe of a cloud's scattering. It is 1 / (1 + 5 chord^2).
float sunward(vec3 direction) {
    return 1.0 / (11.0 - 10.0 * dot(direction, u_sun));
}

// The share of a cloud that is seen. The path through haze and fog grows as 1 / sin(elevation), so clouds reach
// nothing at the horizon. For a floor the angle is that at which the ray meets it, which is 0 at the limb.
float seen(vec3 direction) {
#ifdef FLOOR
    float down2 = unit(direction.z * direction.z - u_dip2);
    return u_opacity * down2 / (down2 + u_haze2);
#else
    float up = max(direction.z, 1e-4);
    return u_opacity * (up * up) / (up * up + u_haze2) * exp2(-u_fog / up);
#endif
}
#endif

#ifdef FRAGMENT
#ifdef LINEAR
// From untone() to the cube map's units.
uniform mat3 u_ungrade;
uniform float u_saturation;
uniform vec3 u_usual_sky;
#endif

// What the cube map holds for a cloud of this premultiplied display colour.
vec4 encoded(vec4 cloud) {
#ifdef LINEAR
    // A thin cloud would look far brighter blended as light than as display values. So it adds the light that
    // makes the two agree, before a usual sky.
    float left = 1.0 - cloud.a;
    vec3 added = untone(cloud.rgb + left * u_usual_sky, u_saturation) - left * untone(u_usual_sky, u_saturation);
    return vec4(max(u_ungrade * added, 0.0), cloud.a);
#else
    return vec4(cloud.rgb + dither() * cloud.a, cloud.a);
#endif
}
#endif
