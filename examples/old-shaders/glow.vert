#version 120
varying float facing;

void main()
{
    facing = abs(normalize(gl_NormalMatrix * gl_Normal).z);
    gl_TexCoord[0] = gl_MultiTexCoord0;
    gl_Position = ftransform();
}
