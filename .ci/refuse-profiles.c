/* A libGL.so.1 for Wine that plays a driver with WGL_ARB_create_context and no profiles: it refuses any context
 * that names one. It is linked to libGLX and libOpenGL, where Wine finds all other functions. */
#include <GL/glx.h>
#include <string.h>

static const char CREATE[] = "glXCreateContextAttribsARB";

static GLXContext create(Display *display, GLXFBConfig config, GLXContext shared, Bool direct, const int *attributes) {
    for (const int *pair = attributes; pair && *pair; pair += 2) {
        if (*pair == GLX_CONTEXT_PROFILE_MASK_ARB) return NULL;
    }
    PFNGLXCREATECONTEXTATTRIBSARBPROC real = (PFNGLXCREATECONTEXTATTRIBSARBPROC)glXGetProcAddress((const GLubyte *)CREATE);
    return real(display, config, shared, direct, attributes);
}

__GLXextFuncPtr glXGetProcAddressARB(const GLubyte *name) {
    return strcmp((const char *)name, CREATE) == 0 ? (__GLXextFuncPtr)create : glXGetProcAddress(name);
}
