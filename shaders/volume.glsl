// A thick layer, by marching each ray through it. With a keypoint mesh the ray goes through the point of the base
// that the mesh gives, so the mesh still places the clouds. The numbers are chosen by eye.

#ifdef VERTEX
void main() {
    project(keypoint());
    pass_place();
}
#endif

#ifdef FRAGMENT
// The unit vector toward the sun or the moon.
uniform vec3 u_sun;
// The radiance of a white surface that faces it, at the layer's base and top, and of one in the diffuse light.
uniform vec3 u_beam_at_base, u_beam_at_top, u_ambient;
// The extinction of the air for each metre, and the optical depth of any fog straight up.
uniform float u_haze, u_fog;
uniform mat3 u_grade;
uniform float u_saturation;
// The angle across a texel.
uniform float u_pixel;
// From the planet's centre to the viewer, and from the layer's base.
uniform float u_centre, u_above_base;
// The squared radii of the base, the top and the sea, each less the viewer's.
uniform vec3 u_shells;

const int MOST_SAMPLES = 40, MOST_STEPS = 160;
// Samples are this part of the depth apart over which a cloud fades in.
const float SAMPLE_OF_EDGE = 0.4;
const float NOWHERE = 1e9;
// A ray ends when this much of it is left, or when the air has this optical depth.
const float SPENT = 0.02, THICKEST_HAZE = 3.5;

// Where a ray with this rise enters and leaves a shell, or NOWHERE.
vec2 crossings(float rise, float shell) {
    float b = u_centre * rise;
    float discriminant = b * b + shell;
    float first = -b - sqrt(max(discriminant, 0.0)) * (b < 0.0 ? -1.0 : 1.0);
    float second = -shell / (abs(first) < 1e-6 ? 1e-6 : first);
    return discriminant < 0.0 ? vec2(NOWHERE) : vec2(min(first, second), max(first, second));
}

vec3 place_along(vec3 ray, float distance) {
    float gap = distance * (distance + 2.0 * u_centre * ray.z);
    return vec3(ray.xy * distance, u_above_base + gap / (u_centre + sqrt(u_centre * u_centre + gap)));
}

vec3 ray_of_pixel() {
#ifdef EXACT
    return normalize(v_direction);
#else
    vec2 ground = place() * -u_above_base;
    float gap = u_shells.x - dot(ground, ground);
    return normalize(vec3(ground, gap / (u_centre + sqrt(max(u_centre * u_centre + gap, 0.0)))));
#endif
}

// How far `place` is inside the large billows of `column`.
float inside_billows(Column column, vec3 place) {
    return min(in_dome(column, place.z) + coarse_billows(place) * billow_size(column), place.z);
}

// The optical depth of a stretch of this `length`, whose middle is this far inside a cloud.
float depth_of(Column column, float inside, float length) {
    return unit(inside / (0.7 * length) + 0.25) * length * column.opacity * u_extinction;
}

// The same for the stretch around `place`.
float shadow_of(vec3 place, float length, bool is_near) {
    Column column = column_at(place.xy, 0.3 * length);
    return depth_of(column, is_near ? inside_billows(column, place) : min(in_dome(column, place.z), place.z), length);
}

// The optical depth toward the sun, beyond the nearest stretch, and how far that way leads out of the cloud.
vec2 toward_sun(vec3 place, vec3 sun) {
    vec3 step = sun * u_size;
    vec3 near = place + 0.12 * step;
    Column column = column_at(near.xy, 0.05 * u_size);
    float inside = inside_billows(column, near);
    float depth = depth_of(column, inside, 0.16 * u_size) + shadow_of(place + 0.38 * step, 0.36 * u_size, true)
        + shadow_of(place + 1.0 * step, 0.9 * u_size, false) + 0.4 * shadow_of(place + 2.6 * step, 1.6 * u_size, false);
    return vec2(depth, -inside / u_size);
}

// Henyey and Greenstein's phase function, with a mean of 1.
float lobe(float g, float cosine) {
    float spread = 1.0 + g * g - 2.0 * g * cosine;
    return (1.0 - g * g) / (spread * sqrt(spread));
}

// Light that is scattered once makes the silver lining. That which is scattered often goes deep.
float sunlight_at(float depth, float cosine, float modelled) {
    float once = 0.95 + 0.2 * lobe(0.78, cosine);
    float few = 0.27 + 0.08 * lobe(0.45, cosine);
    float often = 0.43 * unit(u_sun.z + 0.05) / (1.0 + 0.065 * depth);
    return (once * exp(-depth) + few * exp(-0.3 * depth)) * modelled + often * mix(1.0, modelled, exp(-0.1 * depth));
}

// From above with the sun behind no shadow shows, and the shape is told by how squarely a billow faces the sun.
// `outward` is how much nearer to the surface a step that way comes, as a part of u_size.
float modelling(vec3 ray, float outward) {
    float facing = unit(0.1 + 5.0 * outward);
    return mix(1.0, 0.14 + 0.56 * facing * facing, unit(0.65 - 0.6 * dot(ray, u_sun)) * unit(0.9 - 2.0 * ray.z));
}

// The premultiplied light of the clouds along `ray`, between two distances. It passes under the layer in `gap`.
vec4 march(vec3 ray, float distance, float end, vec2 gap) {
    vec4 sum = vec4(0.0);
    float left = 1.0;
    float stride = 0.0;
    int steps = 0;
    // How far inside the last point was.
    float before = 1.0;
    for (int samples = 0; samples < MOST_SAMPLES; samples++) {
        vec3 place;
        Probe probe;
        float blur;
        bool is_in = false;
        // Stride through clear air.
        for (int step = 0; step < MOST_STEPS; step++) {
            distance += stride;
            if (distance > gap.x && distance < gap.y) distance = gap.y;
            if (distance > end || steps >= MOST_STEPS) break;
            steps++;
            place = place_along(ray, distance);
            blur = distance * u_pixel;
            probe = probe_at(place, blur);
            is_in = probe.inside > 0.0 && before > 0.0;
            if (is_in) break;
            if (probe.inside > 0.0) {
                // Samples start from the surface, wherever the last stride ended, or they would show as slices.
                stride = 0.5 * SAMPLE_OF_EDGE * probe.edge - stride * probe.inside / (probe.inside - before);
            } else {
                // A longer one would step over the rim of a cloud in one frame and not in the next.
                float least = 0.022 * u_size + (1.0 + float(steps) / 100.0) * blur;
                stride = max(least, probe.clearance);
            }
            before = probe.inside;
        }
        if (!is_in) break;

        stride = SAMPLE_OF_EDGE * probe.edge * (1.0 + 0.1 * float(samples));
        float height = unit(place.z / probe.column.height);
        float extinction = extinction_of(probe, blur);
        float share = left * (1.0 - exp(-density_of(probe, place) * thinning_at(distance) * extinction * stride));
        vec3 sun = normalize(vec3(u_sun.xy, u_sun.z + dot(u_sun.xy, place.xy) / u_centre));
        // A small billow toward the sun casts a shadow too.
        float swelling = (fine_billows(place + 0.035 * u_size * sun) - probe.fine) * detail_at(blur);
        float nearer_sun = probe.inside + swelling * u_size;
        vec2 sunward = toward_sun(place, sun);
        float depth = sunward.x + extinction * clamp(0.8 * nearer_sun, 0.0, 0.08 * u_size);
        float outward = sunward.y + probe.inside / u_size - 0.8 * probe.fine * detail_at(blur) - 1.1 * swelling;
        // Creases see less of the sky. A base sees the sea and other clouds, and under a closed deck no sky at all.
        float crease = probe.billows * mix(0.35, 1.0, unit(3.0 * height));
        float open = mix(0.8 - 0.65 * u_veil, 1.05, height) * unit(0.8 + 1.3 * crease);
        vec3 ambient = mix(u_ambient, vec3(u_ambient.g), 0.45 * (1.0 - height));
        vec3 beam = mix(u_beam_at_base, u_beam_at_top, unit(place.z / u_thickness));
        vec3 light = beam * sunlight_at(depth, dot(ray, u_sun), modelling(ray, outward)) * unit(0.9 + 0.8 * crease) + ambient * open;
        float seen = exp(-u_haze * distance) * unit(5.0 * (1.0 - u_haze * distance / THICKEST_HAZE));
        sum += vec4(light, 1.0) * (share * seen);
        left -= share;
        if (left < SPENT) return sum / (1.0 - left);
    }
    return sum;
}

void main() {
    vec3 ray = ray_of_pixel();
    vec2 base = crossings(ray.z, u_shells.x);
    vec2 top = crossings(ray.z, u_shells.y);
    float sea = crossings(ray.z, u_shells.z).x;
    float end = min(min(top.y, THICKEST_HAZE / u_haze), ray.z < 0.0 ? sea : NOWHERE);
#ifndef EXACT
    // A mesh may reach below the level, which is drawn exactly.
    if (v_direction.z < 0.0) end = -1.0;
#endif
    vec4 cloud = march(ray, max(top.x, 0.0), end, vec2(base.x - 1.0, base.y)) * exp(-u_fog / max(ray.z, 1e-4));
#ifdef LINEAR
    o_colour = cloud;
#else
    o_colour = vec4(skycube_tone(u_grade * cloud.rgb / max(cloud.a, 1e-5), u_saturation) + dither(), 1.0) * cloud.a;
#endif
}
#endif
