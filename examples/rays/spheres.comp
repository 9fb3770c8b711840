#version 460
#extension GL_EXT_ray_query : require
#extension GL_EXT_buffer_reference : require
// Spheres on a chequered floor, with shadows and reflections. The scene holds a box around each.

layout(local_size_x = 8, local_size_y = 8) in;
layout(buffer_reference, std430) readonly buffer Spheres { vec4 all[]; };
layout(buffer_reference, std430) writeonly buffer Picture { uint pixels[]; };
layout(push_constant) uniform Job {
    uvec2 scene;
    Spheres spheres;
    Picture picture;
};

const vec3 sun = normalize(vec3(-4, 6, -3));
const float far = 1e4;

struct Hit {
    float distance;
    vec3 normal, color;
    float shine;
};

// Negative if the ray passes by.
float distance_to(vec4 sphere, vec3 origin, vec3 direction) {
    vec3 centre = sphere.xyz - origin;
    float along = dot(centre, direction);
    float inside = sphere.w * sphere.w - dot(centre, centre) + along * along;
    return inside < 0 ? -1 : along - sqrt(inside);
}

Hit trace(vec3 origin, vec3 direction) {
    float nearest = direction.y < 0 ? min(-origin.y / direction.y, far) : far;
    rayQueryEXT query;
    rayQueryInitializeEXT(query, accelerationStructureEXT(scene), gl_RayFlagsNoneEXT, 0xff,
                          origin, 0, direction, nearest);
    while (rayQueryProceedEXT(query)) {
        int candidate = rayQueryGetIntersectionPrimitiveIndexEXT(query, false);
        float t = distance_to(spheres.all[candidate], origin, direction);
        if (t > 0 && t < nearest)
            rayQueryGenerateIntersectionEXT(query, nearest = t);
    }
    vec3 point = origin + nearest * direction;
    if (rayQueryGetIntersectionTypeEXT(query, true) == gl_RayQueryCommittedIntersectionNoneEXT) {
        bool is_dark = mod(floor(point.x) + floor(point.z), 2) == 0;
        return Hit(nearest, vec3(0, 1, 0), vec3(is_dark ? 0.25 : 0.8), 0.1);
    }
    int index = rayQueryGetIntersectionPrimitiveIndexEXT(query, true);
    vec3 color = 0.5 + 0.45 * cos(index * 1.3 + vec3(0, 2, 4));
    return Hit(nearest, normalize(point - spheres.all[index].xyz), color, index == 0 ? 0.8 : 0.25);
}

vec3 light_from(vec3 origin, vec3 direction) {
    vec3 light = vec3(0);
    float weight = 1;
    for (int bounce = 0; bounce < 4; bounce++) {
        Hit hit = trace(origin, direction);
        vec3 sky = mix(vec3(0.85, 0.9, 1), vec3(0.25, 0.45, 0.9), sqrt(max(direction.y, 0)));
        if (hit.distance == far)
            return light + weight * sky;
        origin += hit.distance * direction + 1e-3 * hit.normal;
        float lit = trace(origin, sun).distance == far ? max(dot(hit.normal, sun), 0) : 0;
        float haze = 1 - exp(-1e-3 * hit.distance * hit.distance);
        light += weight * mix((1 - hit.shine) * (0.2 + 0.8 * lit) * hit.color, sky, haze);
        weight *= hit.shine * (1 - haze);
        direction = reflect(direction, hit.normal);
    }
    return light;
}

void main() {
    uvec2 size = gl_NumWorkGroups.xy * gl_WorkGroupSize.xy, pixel = gl_GlobalInvocationID.xy;
    vec3 sum = vec3(0);
    for (int i = 0; i < 9; i++) {
        vec2 place = (pixel + (vec2(i % 3, i / 3) + 0.5) / 3 - 0.5 * size) / size.y;
        sum += light_from(vec3(0, 1.7, -7), normalize(vec3(place.x, -place.y - 0.24, 1.8)));
    }
    picture.pixels[pixel.y * size.x + pixel.x] = packUnorm4x8(vec4(sqrt(sum / 9), 1));
}
