/* A plain GL program: draws with the fragment shader in its argument, and prints what came. */
#include "surface.h"

#include <stdio.h>

int
main(int count, char **words)
{
    if (count != 2)
        return 2;
    struct surface surface = open_surface(false, NULL);
    GLuint shader = glCreateShader(GL_FRAGMENT_SHADER), program = glCreateProgram();
    glShaderSource(shader, 1, (const GLchar *const *)&words[1], NULL);
    glCompileShader(shader);
    GLint is_compiled = GL_FALSE;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &is_compiled);
    if (is_compiled) {
        glAttachShader(program, shader);
        glLinkProgram(program);
        glUseProgram(program);
        glColor3ub(40, 80, 120);
        glRecti(-1, -1, 1, 1);
        GLubyte pixel[4];
        glReadPixels(0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixel);
        printf("%d %d %d %d\n", pixel[0], pixel[1], pixel[2], pixel[3]);
    } else {
        char log[1024];
        glGetShaderInfoLog(shader, sizeof log, NULL, log);
        fputs(log, stdout);
    }
    close_surface(&surface);
    return !is_compiled;
}
