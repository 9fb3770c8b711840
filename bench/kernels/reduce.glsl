// Sums and maxima over a workgroup. Every invocation gets the result.
#extension GL_KHR_shader_subgroup_arithmetic : require

shared float partial[THREADS];

float combine(float x, float y, bool takes_max) { return takes_max ? max(x, y) : x + y; }

float reduce(float own, bool takes_max) {
    barrier();
#ifdef SUBGROUPS
    own = takes_max ? subgroupMax(own) : subgroupAdd(own);
    if (subgroupElect())
        partial[gl_SubgroupID] = own;
    barrier();
    float all = partial[0];
    for (uint i = 1; i < gl_NumSubgroups; i++)
        all = combine(all, partial[i], takes_max);
    return all;
#else
    uint id = gl_LocalInvocationID.x;
    partial[id] = own;
    barrier();
    [[unroll]] for (uint half_of = THREADS / 2; half_of > 0; half_of /= 2) {
        if (id < half_of)
            partial[id] = combine(partial[id], partial[id + half_of], takes_max);
        barrier();
    }
    return partial[0];
#endif
}
