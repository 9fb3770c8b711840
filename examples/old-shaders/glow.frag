#version 120
uniform sampler2D skin;
uniform vec3 glow = vec3(0.2, 0.4, 1.0);
varying float facing;

void main()
{
    gl_FragColor = texture2D(skin, gl_TexCoord[0].st) + vec4(glow * (1.0 - facing), 0.0);
}
