// The light that glass reflects, to be blended over what comes through it.

#ifdef FRAGMENT
// The reflectance head on.
uniform float u_reflectance;

void main() {
    vec3 ray = normalize(v_ray);
    vec3 normal = normal_at(ray);
    vec4 seen = reflection(ray, normal);
    float reflectance = mix(u_reflectance, 1.0, rim(ray, normal));
    o_colour = vec4((seen.rgb * reflectance + highlight(seen)) * u_tint, reflectance);
}
#endif
