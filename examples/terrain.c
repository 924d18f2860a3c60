/* An aircraft's view, climbing over hills that the sky lights, fogs and shadows. It needs OpenGL 2.1 and GLFW.
 *
 *   cc examples/terrain.c -o terrain $(pkg-config --cflags --libs skycube glfw3 gl) -lm
 *   ./terrain                         flies; hold Space to bring bad weather
 *   ./terrain SECONDS picture.ppm     draws that moment of the flight
 */
#define GLFW_INCLUDE_GLEXT
#include <GLFW/glfw3.h>
#include <math.h>
#include <skycube.h>
#include <stdio.h>
#include <stdlib.h>

#define GL(TYPE, name) ((PFNGL##TYPE##PROC)glfwGetProcAddress(#name))
enum { WIDTH = 960, HEIGHT = 540, CELLS = 300 };

/* x is east, y up and z south, in metres. */
static const char *VERTEX =
    "uniform vec3 eye;\n"
    "varying vec3 direct, ambient, shadow_place, lookup, transmittance;\n"
    "varying vec2 veil;\n"
    "void main() {\n"
    "    vec3 on_map = gl_Vertex.xyz - eye;\n"
    "    vec3 point = skycube_curved(on_map);\n"
    "    vec3 normal = normalize(gl_Normal);\n"
    "    direct = gl_Color.rgb * skycube_direct(normal);\n"
    "    ambient = gl_Color.rgb * skycube_ambient(normal);\n"
    "    shadow_place = skycube_shadow_place(on_map);\n"
    "    lookup = skycube_lookup(point);\n"
    "    transmittance = skycube_transmittance(point, gl_Vertex.y);\n"
    "    veil = skycube_veil(point, gl_Vertex.y);\n"
    "    gl_Position = gl_ModelViewProjectionMatrix * vec4(point, 1.0);\n"
    "}\n";
static const char *FRAGMENT =
    "varying vec3 direct, ambient, shadow_place, lookup, transmittance;\n"
    "varying vec2 veil;\n"
    "void main() {\n"
    "    vec3 light = skycube_aerial(ambient + direct * skycube_shadow(shadow_place), lookup, transmittance);\n"
    "    gl_FragColor = vec4(skycube_veiled(skycube_display(light), lookup, veil), 1.0);\n"
    "}\n";

static void *load(const char *name) { return (void *)glfwGetProcAddress(name); }

static void check(int succeeded, const char *cause) {
    if (!succeeded) {
        fprintf(stderr, "terrain: %s\n", cause);
        exit(1);
    }
}

/* The message must be asked for after the call. */
static void sky_check(int result) { check(result >= 0, skycube_last_error()); }

static void add_stage(GLuint program, GLenum kind, const char *functions, const char *own) {
    const char *sources[] = {"#version 120\n", functions, own};
    GLuint stage = GL(CREATESHADER, glCreateShader)(kind);
    GL(SHADERSOURCE, glShaderSource)(stage, 3, sources, NULL);
    GL(COMPILESHADER, glCompileShader)(stage);
    GL(ATTACHSHADER, glAttachShader)(program, stage);
}

static GLint uniform(GLuint program, const char *name) {
    return GL(GETUNIFORMLOCATION, glGetUniformLocation)(program, name);
}

static void bind(GLuint program, const char *name, int unit, GLenum target, GLuint texture) {
    GL(ACTIVETEXTURE, glActiveTexture)(GL_TEXTURE0 + unit);
    glBindTexture(target, texture);
    GL(UNIFORM1I, glUniform1i)(uniform(program, name), unit);
}

/* Ridges of several sizes, each turned against the last. */
static double height_at(double x, double z) {
    double height = 0, range = 0.55 + 0.45 * sin(x / 7000 + 2) * cos(z / 9000);
    for (double size = 3000; size > 150; size /= 2.1) {
        double turned = 0.8 * x + 0.6 * z;
        z = 0.8 * z - 0.6 * x + 900;
        x = turned;
        height += 0.21 * size * pow(1 - fabs(sin(x / size + 1.3 * sin(z / size))), 1.4);
    }
    return height * range;
}

/* The grid is finest under the flight, and reaches 150 km. */
static void vertex(int column, int row) {
    double x = 1500 * sinh(10.6 * column / CELLS - 5.3), z = 1500 * sinh(10.6 * row / CELLS - 5.3) - 5000;
    double y = height_at(x, z), step = 40 + hypot(x, z + 5000) / 40, rock = fmin(pow(y / 800, 3), 1);
    glColor3d(0.045 + 0.07 * rock, 0.06 + 0.035 * rock, 0.018 + 0.055 * rock);
    glNormal3d(y - height_at(x + step, z), step, y - height_at(x, z + step));
    glVertex3d(x, y, z);
}

static GLuint make_hills(void) {
    GLuint list = glGenLists(1);
    glNewList(list, GL_COMPILE);
    for (int row = 0; row < CELLS; row++) {
        glBegin(GL_TRIANGLE_STRIP);
        for (int column = 0; column <= CELLS; column++) {
            vertex(column, row);
            vertex(column, row + 1);
        }
        glEnd();
    }
    glEndList();
    return list;
}

static void draw(skycube_sky *sky, GLuint program, GLuint hills, double time, int width, int height) {
    double climb = fmod(time, 90), north = 100 * climb, altitude = 1000 + 45 * climb;
    skycube_terrain terrain = skycube_default_terrain();
    skycube_shader_inputs inputs;
    float view[16], projection[16];
    terrain.reach = 140000;
    sky_check(skycube_update(sky, 0, north, altitude, time));
    sky_check(skycube_get_shader_inputs(sky, &terrain, &inputs));

    glViewport(0, 0, width, height);
    glMatrixMode(GL_PROJECTION);
    glLoadIdentity();
    glFrustum(-30.0 * width / height, 30.0 * width / height, -30, 30, 60, 250000);
    glGetFloatv(GL_PROJECTION_MATRIX, projection);
    glMatrixMode(GL_MODELVIEW);
    glLoadIdentity();
    glRotated(8 * sin(time / 5), 0, 0, 1);
    glRotated(2 + climb / 6, 1, 0, 0);
    glGetFloatv(GL_MODELVIEW_MATRIX, view);

    glClear(GL_DEPTH_BUFFER_BIT);
    GL(UNIFORM4FV, glUniform4fv)(uniform(program, "skycube"), sizeof inputs.values / sizeof *inputs.values, *inputs.values);
    GL(UNIFORM3F, glUniform3f)(uniform(program, "eye"), 0, altitude, -north);
    bind(program, "skycube_sky", 0, GL_TEXTURE_CUBE_MAP, inputs.sky);
    bind(program, "skycube_air", 1, GL_TEXTURE_CUBE_MAP, inputs.air);
    bind(program, "skycube_shadows", 2, GL_TEXTURE_2D, inputs.shadows);
    glCallList(hills);
    sky_check(skycube_draw_background(sky, view, projection, SKYCUBE_DEPTH_STANDARD, SKYCUBE_DISPLAY));
}

static void save(const char *path) {
    static unsigned char rows[HEIGHT][WIDTH][3];
    FILE *file = fopen(path, "wb");
    check(file != NULL, "cannot write the picture");
    glReadPixels(0, 0, WIDTH, HEIGHT, GL_RGB, GL_UNSIGNED_BYTE, rows);
    fprintf(file, "P6 %d %d 255\n", WIDTH, HEIGHT);
    for (int row = HEIGHT; row-- > 0;) fwrite(rows[row], sizeof *rows, 1, file);
    check(fclose(file) == 0, "cannot write the picture");
}

int main(int count, char **arguments) {
    check(glfwInit(), "there is no display");
    GLFWwindow *window = glfwCreateWindow(WIDTH, HEIGHT, "skycube", NULL, NULL);
    check(window != NULL, "there is no OpenGL");
    glfwMakeContextCurrent(window);

    skycube_sky *sky = skycube_create(load, "");
    sky_check(sky ? 0 : -1);
    sky_check(skycube_set_options(sky, &(skycube_options){.axes = SKYCUBE_Y_UP, .shared_edges = 1}));

    GLuint program = GL(CREATEPROGRAM, glCreateProgram)(), hills = make_hills();
    add_stage(program, GL_VERTEX_SHADER, skycube_glsl_vertex(), VERTEX);
    add_stage(program, GL_FRAGMENT_SHADER, skycube_glsl_fragment(), FRAGMENT);
    GL(LINKPROGRAM, glLinkProgram)(program);
    GL(USEPROGRAM, glUseProgram)(program);
    check(glGetError() == GL_NO_ERROR, "the terrain's shader did not link");
    glEnable(GL_DEPTH_TEST);

    if (count == 3) {
        draw(sky, program, hills, atof(arguments[1]), WIDTH, HEIGHT);
        save(arguments[2]);
    } else {
        double storm = 0;
        sky_check(skycube_blend_to(sky, skycube_preset("overcast")));
        for (double last = glfwGetTime(); !glfwWindowShouldClose(window); glfwPollEvents()) {
            double time = glfwGetTime(), change = (time - last) / 10;
            int width, height;
            last = time;
            /* At 1 the blend would be over, and could not go back. */
            storm = fmin(fmax(storm + (glfwGetKey(window, GLFW_KEY_SPACE) ? change : -change), 0), 0.999);
            sky_check(skycube_set_blend(sky, storm));
            glfwGetFramebufferSize(window, &width, &height);
            if (height > 0) draw(sky, program, hills, time, width, height);
            glfwSwapBuffers(window);
        }
    }
    skycube_destroy(sky);
    glfwTerminate();
    return 0;
}
