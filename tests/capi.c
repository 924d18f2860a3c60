/* The C API from C: what each function gives, and that each bad argument is an error with a message. */
#define GLFW_INCLUDE_GLEXT
#include <GLFW/glfw3.h>
#include <math.h>
#include <skycube.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SMALL "version = 2\n[sky]\nsize = 32\nvolume = 'off'\n"
#define HOLDS(claim) holds(claim, #claim)
#define REFUSED(failed, words) holds((failed) && strstr(skycube_last_error(), words), #failed)

static void holds(int claim, const char *text) {
    if (!claim) {
        fprintf(stderr, "not so: %s (the last error is: %s)\n", text, skycube_last_error());
        exit(1);
    }
}

/* Like wglGetProcAddress it has nothing of OpenGL 1.1, and like some drivers it says so with 1 or -1. */
static void *load_like_wgl(const char *name) {
    const char *old = " glGetString glGetIntegerv glGetFloatv glGetError glEnable glDisable glIsEnabled glViewport "
                      "glScissor glClear glClearColor glBindTexture glGenTextures glDeleteTextures glTexImage2D "
                      "glTexParameteri glDrawElements glDepthFunc glDepthMask glPixelStorei glFlush glReadPixels ";
    char word[100];
    snprintf(word, sizeof word, " %s ", name);
    return strstr(old, word) ? (void *)(long)(strlen(name) % 3 - 1) : (void *)glfwGetProcAddress(name);
}

static double overhead(const skycube_sky *sky, int channel) {
    unsigned char face[32][32][4];
    glBindTexture(GL_TEXTURE_CUBE_MAP, skycube_texture(sky));
    glGetTexImage(GL_TEXTURE_CUBE_MAP_POSITIVE_Y, 0, GL_RGBA, GL_UNSIGNED_BYTE, face);
    return face[16][16][channel];
}

static void refusals(skycube_sky *sky) {
    const float identity[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
    const unsigned char pixel[4] = {0};
    skycube_terrain terrain = skycube_default_terrain();
    skycube_options options = {0};
    skycube_shader_inputs inputs;
    skycube_shadow_map map;
    skycube_light light;

    REFUSED(!skycube_create(NULL, ""), "loader is NULL");
    REFUSED(!skycube_create(load_like_wgl, NULL), "scene_toml is NULL");
    REFUSED(!skycube_create(load_like_wgl, "[sky]\nhaze = 7"), "line 2");
    REFUSED(!skycube_create(load_like_wgl, "# \xff"), "not UTF-8");
    REFUSED(skycube_update(NULL, 0, 0, 0, 0) < 0, "sky is NULL");
    REFUSED(skycube_update(sky, NAN, 0, 0, 0) < 0, "position");
    REFUSED(skycube_texture(NULL) == 0 && skycube_size(NULL) < 0, "sky is NULL");
    REFUSED(skycube_set_options(NULL, &options) < 0 && skycube_set_options(sky, NULL) < 0, "options is NULL");
    REFUSED(skycube_set_options(sky, &(skycube_options){.axes = 9}) < 0, "axes must be from 0 to 2");
    REFUSED(skycube_configure(NULL, "") < 0 && skycube_configure(sky, NULL) < 0, "scene_toml is NULL");
    REFUSED(skycube_configure(sky, "[sky") < 0, "line 1");
    REFUSED(skycube_configure(sky, SMALL "[[sky.layers]]\nimage = 'nowhere.png'") < 0, "nowhere.png");
    REFUSED(skycube_blend_to(NULL, "") < 0 && skycube_blend_to(sky, NULL) < 0, "scene_toml is NULL");
    REFUSED(skycube_set_blend(NULL, 0) < 0 && skycube_set_blend(sky, 2) < 0, "share");
    REFUSED(!skycube_preset(NULL) && !skycube_preset("drizzle"), "drizzle");
    REFUSED(skycube_set_image(NULL, "a", pixel, 1, 1, 4) < 0 && skycube_set_image(sky, NULL, pixel, 1, 1, 4) < 0, "name");
    REFUSED(skycube_set_image(sky, "a", NULL, 1, 1, 4) < 0, "pixels is NULL");
    REFUSED(skycube_set_image(sky, "a", pixel, 0, 1, 4) < 0 && skycube_set_image(sky, "a", pixel, -1, -1, 4) < 0, "pixel");
    REFUSED(skycube_set_image(sky, "a", pixel, 2, 1, 4) < 0 && skycube_set_image(sky, "a", pixel, 1, 2, -4) < 0, "stride");
    REFUSED(skycube_decode_image(sky, "a", NULL, 4) < 0 && skycube_decode_image(sky, "a", pixel, 4) < 0, "cannot read a");
    REFUSED(skycube_draw_background(NULL, identity, identity, 0, 0) < 0, "sky is NULL");
    REFUSED(skycube_draw_background(sky, NULL, identity, 0, 0) < 0, "view is NULL");
    REFUSED(skycube_draw_background(sky, identity, identity, -1, 0) < 0, "depth");
    REFUSED(skycube_draw_background(sky, identity, identity, 0, 0) < 0, "perspective");
    REFUSED(skycube_get_light(NULL, &light) < 0 && skycube_get_light(sky, NULL) < 0, "light is NULL");
    REFUSED(skycube_get_light_at(sky, 0, 0, 0, NULL) < 0 && skycube_get_light_at(sky, 0, 0, 1e9, &light) < 0, "altitude");
    REFUSED(skycube_sun_visibility(NULL, 0, 0, 0) < 0 && skycube_cloud_depth(sky, 0, 0, NAN) < 0, "altitude");
    REFUSED(skycube_get_shadow_map(sky, NULL, &map) < 0 && skycube_get_shadow_map(sky, &terrain, NULL) < 0, "map is NULL");
    terrain.shadow_size = 0;
    REFUSED(skycube_get_shader_inputs(sky, &terrain, &inputs) < 0, "size");
    skycube_destroy(NULL);
}

static void uses(skycube_sky *sky, const char *png, size_t png_length) {
    const unsigned char red[2][12] = {{255, 0, 0, 255, 255, 0, 0, 255}, {255, 0, 0, 255, 255, 0, 0, 255}};
    skycube_terrain terrain = skycube_default_terrain();
    skycube_shadow_map map;
    skycube_light light;

    HOLDS(skycube_set_options(sky, &(skycube_options){.axes = SKYCUBE_Y_UP, .mips = SKYCUBE_MIPS_GGX}) == 0);
    HOLDS(skycube_update(sky, 0, 0, 0, 0) == 1 && skycube_update(sky, 0, 0, 0, 0) == 0 && skycube_size(sky) == 32);
    /* It looks north, along y. */
    const float camera[16] = {1, 0, 0, 0, 0, 0, 1, 1, 0, 1, 0, 0, 0, 0, -1, 0}, flat[16] = {0};
    HOLDS(skycube_update_for(sky, 500, 0, 0, 0, camera, 1, 16, 0) == 1);
    HOLDS(skycube_update_for(sky, 500, 0, 0, 0, NULL, 0, 16, 0) == 0 && skycube_update(sky, 0, 0, 0, 0) == 1);
    REFUSED(skycube_update_for(sky, 0, 0, 0, 0, NULL, 1, 16, 0) < 0, "cameras is NULL");
    REFUSED(skycube_update_for(sky, 0, 0, 0, 0, flat, 1, 16, 0) < 0, "perspective");
    HOLDS(skycube_get_light(sky, &light) == 0 && fabs(light.sun.elevation - 38) < 0.01 && light.sun.lux > 5e4);
    HOLDS(fabs(light.sun.direction[1] - sin(38 * M_PI / 180)) < 1e-4 && light.ambient_sh9[1][2] > 0);
    HOLDS(skycube_sun_visibility(sky, 0, 0, 0) == light.sun.visibility);
    HOLDS(skycube_get_shadow_map(sky, &terrain, &map) == 0 && glIsTexture(map.texture) && map.matrix[15] == 1);

    HOLDS(skycube_blend_to(sky, skycube_preset("overcast")) == 0 && skycube_set_blend(sky, 1) == 0);
    HOLDS(skycube_sun_visibility(sky, 0, 0, 0) == 0 && skycube_sun_visibility(sky, 0, 0, 9000) == 1);
    HOLDS(skycube_cloud_depth(sky, 0, 0, 2150) > 0.9 && skycube_cloud_depth(sky, 0, 0, 500) == 0);
    HOLDS(skycube_get_light_at(sky, 0, 0, 9000, &light) == 0 && light.sun.visibility == 1);

    HOLDS(skycube_set_image(sky, "mine", red[0], 2, 2, sizeof red[0]) == 0);
    HOLDS(skycube_configure(sky, SMALL "plain = true\n[[sky.layers]]\nimage = 'mine'") == 0);
    HOLDS(skycube_update(sky, 0, 0, 0, 0) == 1 && overhead(sky, 0) == 255 && overhead(sky, 1) == 0);
    HOLDS(skycube_decode_image(sky, "mine", png, png_length) == 0);
    HOLDS(skycube_update(sky, 0, 0, 0, 0) == 1 && overhead(sky, 0) == 0 && overhead(sky, 1) == 255);
}

/* A green PNG comes on standard input. */
int main(void) {
    char png[1000];
    size_t png_length = fread(png, 1, sizeof png, stdin);
    HOLDS(glfwInit());
    GLFWwindow *window = glfwCreateWindow(64, 64, "", NULL, NULL);
    REFUSED(!skycube_create(load_like_wgl, ""), "no OpenGL context");
    glfwMakeContextCurrent(window);

    skycube_sky *sky = skycube_create(load_like_wgl, SMALL);
    HOLDS(sky != NULL);
    refusals(sky);
    uses(sky, png, png_length);
#ifndef LEAK
    skycube_destroy(sky);
    for (GLuint name = 1; name < 1000; name++) HOLDS(!glIsTexture(name));
#endif
    sky = NULL;
    HOLDS(glGetError() == GL_NO_ERROR);
    glfwTerminate();
    return 0;
}
