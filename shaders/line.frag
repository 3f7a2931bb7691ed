#version 450 core

layout(location = 0) flat in vec4 colour;
layout(location = 0) out vec4 result;

void main() {
    result = vec4(colour.rgb * colour.a, colour.a);
}
