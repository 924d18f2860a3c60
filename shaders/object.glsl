// Metal and glass. Positions are in metres from the eye.
//
// METAL    a tinted mirror
// REFRACT  the light that comes through glass
// SHEEN    the light that glass reflects, blended over that
// ROUGH    with any of those: look the sky up in a coarser mip level

varying vec3 v_normal, v_ray;

#ifdef VERTEX
attribute vec3 a_position, a_extra;
uniform mat4 u_camera;
uniform mat3 u_turn;
uniform vec3 u_centre;
uniform float u_radius;

void main() {
    v_normal = u_turn * a_extra;
    v_ray = u_centre + u_turn * a_position * u_radius;
    gl_Position = u_camera * vec4(v_ray, 1.0);
}
#endif

#ifdef FRAGMENT
uniform sampler2D u_waves;
// u_tint.a is how far the surroundings lose their own colour.
uniform vec4 u_tint;
// u_blur: the mip level, and the bias that reaches about the same. u_glass: 1 / n, and the reflectance head on.
uniform vec2 u_blur, u_glass;
// u_sea: 1 if there is one, the spread of its horizon, and the scale of its waves seen from the object.
uniform vec3 u_sea;
uniform vec4 u_sea_east, u_sea_north;
uniform vec2 u_sea_place;

vec4 sky_toward(vec3 direction) {
#if !defined(ROUGH)
    return textureCube(u_sky, direction.xzy);
#elif defined(CUBE_LOD)
    return CUBE_LOD(u_sky, direction.xzy, u_blur.x);
#else
    return textureCube(u_sky, direction.xzy, u_blur.y);
#endif
}

// The sky, or below the horizon the sea that reflects it. Alpha is 1 - the sun's glare.
vec4 surroundings(vec3 direction) {
    float down = max(-direction.z, 0.0) * u_sea.x;
    vec4 waves = texture2D(u_waves, direction.xy * (u_sea.z / (down + 0.03)) + u_sea_place) - 0.5;
    vec2 slope = vec2(dot(waves, u_sea_east), dot(waves, u_sea_north)) * min(8.0 * down, 1.0);
    vec4 sky = sky_toward(vec3(direction.xy + slope, direction.z + 2.0 * down));
    float cosine = down * u_sea.y - dot(slope, direction.xy);
    return vec4(water(u_fill, sky.rgb, cosine), sky.a);
}

void main() {
    vec3 normal = normalize(v_normal);
    vec3 ray = normalize(v_ray);
#ifdef REFRACT
    // Snell's law on the way in. In a sphere the way out is its mirror image, so the ray turns as far again.
    vec3 inside = refract(ray, normal, u_glass.x);
    vec4 seen = surroundings(2.0 * dot(ray, inside) * inside - ray);
    o_colour = vec4(seen.rgb * u_tint.rgb, 1.0);
#else
    // In its last pixel an outline would sweep a quarter of the sky, which no filter could smooth.
    float cosine = max(-dot(ray, normal), 0.26);
    // Equation 1.
#ifdef ROUGH
    // The blur smooths the outline already, and a level bias needs the sweep to go on to the edge.
    vec4 seen = surroundings(reflect(ray, normal));
#else
    vec4 seen = surroundings(ray + 2.0 * cosine * normal);
#endif
    float glare = 1.0 - seen.a;
    vec3 highlight = u_sunlight * (glare * (0.4 + glare));
#ifdef METAL
    // Three channels exaggerate what a tint does to coloured light: a blue sky would turn gold green.
    vec3 light = mix(seen.rgb, vec3(dot(seen.rgb, vec3(0.25, 0.45, 0.3))), u_tint.a);
    o_colour = vec4((light + highlight) * mix(u_tint.rgb, vec3(1.0), grazing(cosine)), 1.0);
#else
    float reflectance = mix(u_glass.y, 1.0, grazing(cosine));
    o_colour = vec4(seen.rgb * reflectance + highlight, reflectance);
#endif
#endif
}
#endif
