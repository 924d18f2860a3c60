/*
 * skycube: a sky cube map that is regenerated from 2D cloud images as the viewer travels. This file is generated.
 *
 * A function that fails returns a negative number, NULL or a texture of 0, and changes nothing. skycube_last_error()
 * then says why. A null pointer is such a failure; any other pointer must be valid. Text is UTF-8.
 *
 * A sky belongs to the thread that made it, whose OpenGL context must be current in each call. Its state is left as it
 * was. Lengths are in metres. A matrix is 16 floats, column by column.
 */

#ifndef SKYCUBE_H
#define SKYCUBE_H

#include <stddef.h>

/**
 * Which way the host's x, y and z point.
 */
typedef enum skycube_axes {
  /**
   * East, north and up.
   */
  SKYCUBE_Z_UP,
  /**
   * East, up and south, as is usual in OpenGL.
   */
  SKYCUBE_Y_UP,
  /**
   * East, up and north, which are the cube map's own.
   */
  SKYCUBE_Y_UP_LEFT_HANDED,
} skycube_axes;

/**
 * Which end of the depth buffer is far away.
 */
typedef enum skycube_depth {
  /**
   * It is cleared to 1.
   */
  SKYCUBE_DEPTH_STANDARD,
  /**
   * It is cleared to 0.
   */
  SKYCUBE_DEPTH_REVERSED,
} skycube_depth;

/**
 * What the framebuffer holds.
 */
typedef enum skycube_encoding {
  /**
   * sRGB, exposed and tone-mapped.
   */
  SKYCUBE_DISPLAY,
  /**
   * Linear Rec. 709 light, in the unit of skycube_light.nits_per_unit.
   */
  SKYCUBE_LINEAR,
} skycube_encoding;

/**
 * The cube map's mip levels.
 */
typedef enum skycube_mips {
  /**
   * There are none.
   */
  SKYCUBE_MIPS_NONE,
  /**
   * Each texel is the mean of those that it covers.
   */
  SKYCUBE_MIPS_BOX,
  /**
   * For rough surfaces: level l of n is the GGX lobe of perceptual roughness l/(n - 1).
   */
  SKYCUBE_MIPS_GGX,
} skycube_mips;

/**
 * A sky.
 */
typedef struct skycube_sky skycube_sky;

/**
 * The host's ground.
 */
typedef struct skycube_terrain {
  /**
   * About how high it lies above the sea. It gets the light there, and the shadows of the layers over that.
   */
  double altitude;
  /**
   * How far from the eye it is drawn, on the level. Toward there it gives way to the sky.
   */
  double reach;
  /**
   * The width of the square around the viewer that has shadows. They fade out toward its sides.
   */
  double shadow_width;
  /**
   * The same in texels.
   */
  unsigned int shadow_size;
} skycube_terrain;

/**
 * The clouds' shadows in the light of the sun, or at night of the moon.
 */
typedef struct skycube_shadow_map {
  /**
   * A GL_TEXTURE_2D, whose red, green and blue are each the share of the light that comes through.
   */
  unsigned int texture;
  /**
   * Takes a point, from the eye in the host's axes, to its texture coordinates in x and y. Its z is 1 or more under
   * the clouds, and 0 or less above the lowest of them, where the map does not hold.
   */
  float matrix[16];
} skycube_shadow_map;

/**
 * What skycube's GLSL takes for one frame.
 */
typedef struct skycube_shader_inputs {
  /**
   * For the uniform `skycube`, with one call of glUniform4fv.
   */
  float values[23][4];
  /**
   * The GL_TEXTURE_CUBE_MAP for the sampler `skycube_sky`.
   */
  unsigned int sky;
  /**
   * The same for `skycube_air`.
   */
  unsigned int air;
  /**
   * The GL_TEXTURE_2D for `skycube_shadows`.
   */
  unsigned int shadows;
} skycube_shader_inputs;

/**
 * The sun or the moon.
 */
typedef struct skycube_body {
  /**
   * The unit vector toward it, in the host's axes.
   */
  float direction[3];
  /**
   * Its colour in linear Rec. 709, with a luminance of 1.
   */
  float colour[3];
  /**
   * Its illuminance on a surface that faces it, through the air and any fog but before the clouds.
   */
  float lux;
  /**
   * The share of it that the clouds let through, from 0 to 1.
   */
  float visibility;
  /**
   * Degrees clockwise from north.
   */
  float azimuth;
  /**
   * Degrees above the level.
   */
  float elevation;
} skycube_body;

/**
 * The light at one point.
 */
typedef struct skycube_light {
  struct skycube_body sun;
  struct skycube_body moon;
  /**
   * The share of the moon's disc that is lit.
   */
  float moon_lit_fraction;
  /**
   * The illuminance on a level surface from the sky and its clouds, without the two discs.
   */
  float sky_lux;
  /**
   * The luminance, in cd/m2, of 1 in a half-float cube map. It follows the exposure.
   */
  float nits_per_unit;
  /**
   * The radiance from all around but the discs, in linear Rec. 709 and that unit, as orthonormal spherical harmonics
   * of the host's axes: 1, y, z, x, xy, yz, 3zz - 1, xz, xx - yy, each with a positive sign.
   */
  float ambient_sh9[9][3];
} skycube_light;

/**
 * The form of the cube map, and the host's axes. All zeros are the defaults.
 */
typedef struct skycube_options {
  /**
   * A skycube_axes.
   */
  int axes;
  /**
   * A skycube_mips.
   */
  int mips;
  /**
   * The width of the smallest mip level, or 0 for all of them.
   */
  unsigned int smallest_mip;
  /**
   * Whether to hold linear light as half floats, which needs OpenGL 3.0. Otherwise it holds tone-mapped sRGB.
   */
  int half_float;
  /**
   * Whether to put the outermost texels on the cube's edges, which hides them without seamless filtering.
   */
  int shared_edges;
  /**
   * Whether to leave out the discs of the sun and the moon.
   */
  int without_discs;
  /**
   * Whether alpha is to be 1 less the sun's glare.
   */
  int glare_in_alpha;
} skycube_options;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

/**
 * Why the last call on this thread that failed did so, as one line. It is never NULL, and lasts until the next
 * failure.
 */
const char *skycube_last_error(void);

/**
 * Draws the sky into the bound framebuffer, within the viewport and the scissor, wherever the depth buffer is still
 * clear. `view` is from the host's axes, and `projection` has perspective. `depth` is a skycube_depth, and `encoding`
 * a skycube_encoding.
 *
 * The sun, the moon and the stars are drawn at the framebuffer's own resolution. So from the first call on, the cube
 * map leaves them out, and its alpha is 1 less a quarter of what the clouds let through.
 */
int skycube_draw_background(struct skycube_sky *sky,
                            const float *view,
                            const float *projection,
                            int depth,
                            int encoding);

/**
 * As skycube_update(), but it shades finely only what is looked at, and each part only when its own clouds have moved.
 * Call it on each frame. `cameras` are `count` matrices of sixteen floats: the projection times the view of each camera
 * or flat mirror that sees the sky. `rest` is the face width that is enough in every other direction, such as 128, and
 * is far cheaper with box-filtered mips. `budget` is the most texels to shade, the stalest first, or 0 for no limit.
 */
int skycube_update_for(struct skycube_sky *sky,
                       double east,
                       double north,
                       double altitude,
                       double time,
                       const float *cameras,
                       unsigned int count,
                       unsigned int rest,
                       unsigned int budget);

/**
 * A ground at sea level that reaches 100 km, with 32 km of shadows in 512 texels.
 */
struct skycube_terrain skycube_default_terrain(void);

/**
 * The shadows around the last viewer given. Call it on each frame: the texture is drawn again only when it is stale.
 */
int skycube_get_shadow_map(struct skycube_sky *sky,
                           const struct skycube_terrain *terrain,
                           struct skycube_shadow_map *map);

/**
 * What the host's shaders need to light, shade and fog the terrain for the last viewer given. Call it on each frame.
 * It changes the cube map as skycube_draw_background() does.
 */
int skycube_get_shader_inputs(struct skycube_sky *sky,
                              const struct skycube_terrain *terrain,
                              struct skycube_shader_inputs *inputs);

/**
 * GLSL 1.20 functions for light, air and fog, to go after a vertex shader's #version. Their comments give their units.
 */
const char *skycube_glsl_vertex(void);

/**
 * The same for a fragment shader, with those that read textures.
 */
const char *skycube_glsl_fragment(void);

/**
 * Adds an image, or replaces one, which a layer can then have as `image = "name"`. It is copied. A pixel is four
 * bytes: sRGB red, green and blue, and straight alpha. The top row is first, and each is `stride` bytes after the last.
 */
int skycube_set_image(struct skycube_sky *sky,
                      const char *name,
                      const unsigned char *pixels,
                      unsigned int width,
                      unsigned int height,
                      size_t stride);

/**
 * The same for the contents of an image file, such as a PNG or a JPEG.
 */
int skycube_decode_image(struct skycube_sky *sky, const char *name, const void *bytes, size_t length);

/**
 * The light at the last viewer given. It may be called on every frame.
 */
int skycube_get_light(const struct skycube_sky *sky, struct skycube_light *light);

/**
 * The same at another point.
 */
int skycube_get_light_at(const struct skycube_sky *sky,
                         double east,
                         double north,
                         double altitude,
                         struct skycube_light *light);

/**
 * The share of the sun that the clouds let through to a point, from 0 to 1. Nothing is read back from the GPU.
 */
float skycube_sun_visibility(const struct skycube_sky *sky, double east, double north, double altitude);

/**
 * How deep in cloud a point is, from 0 in clear air to 1 in a cloud's core.
 */
float skycube_cloud_depth(const struct skycube_sky *sky, double east, double north, double altitude);

/**
 * Makes a sky in the current context, which has OpenGL 2.1 or OpenGL ES 2.0 at least.
 *
 * `loader` gives the address of an OpenGL function. What it lacks is taken from the system's OpenGL library, so bare
 * wglGetProcAddress will do. `scene_toml` is the text of a scene file, or "" for the default sky. Only its table
 * [sky] counts, and the paths in it start from the working directory.
 */
struct skycube_sky *skycube_create(void *(*loader)(const char *name), const char *scene_toml);

/**
 * Frees a sky and its textures. NULL is ignored.
 */
void skycube_destroy(struct skycube_sky *sky);

/**
 * Moves the viewer, and redraws the cube map if it is stale. `time` is the seconds for which the wind has blown and
 * the clock has run. Returns 1 if it drew, and 0 if the cube map was fresh.
 */
int skycube_update(struct skycube_sky *sky, double east, double north, double altitude, double time);

/**
 * The name of the GL_TEXTURE_CUBE_MAP. Look a direction up in it as (east, up, north). A new size or new options give
 * a new texture.
 */
unsigned int skycube_texture(const struct skycube_sky *sky);

/**
 * The width of its faces.
 */
int skycube_size(const struct skycube_sky *sky);

/**
 * Changes the form of the cube map, and the host's axes.
 */
int skycube_set_options(struct skycube_sky *sky, const struct skycube_options *options);

/**
 * Changes the settings at once, remaking only what they touch. `scene_toml` is as for skycube_create().
 */
int skycube_configure(struct skycube_sky *sky, const char *scene_toml);

/**
 * Begins a gradual change to other settings, from the sky as it is. Clouds then grow and thin with
 * skycube_set_blend().
 */
int skycube_blend_to(struct skycube_sky *sky, const char *scene_toml);

/**
 * Goes to `share` of the way through the blend, from 0 to 1. At 1 it is over, and further calls do nothing.
 */
int skycube_set_blend(struct skycube_sky *sky, double share);

/**
 * The scene text of a ready-made weather: fair, overcast, sunset, high-cirrus, clear, night, fog or paper. It lasts as
 * long as the library.
 */
const char *skycube_preset(const char *name);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* SKYCUBE_H */
