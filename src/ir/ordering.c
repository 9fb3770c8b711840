/* The rules of GL_KHR_memory_scope_semantics for scopes and semantics, which are Vulkan's. */
#include "ir/ordering.h"

static bool
is_scope(uint64_t scope)
{
    return scope >= IR_SCOPE_DEVICE && scope <= IR_SCOPE_SHADER_CALL;
}

static const char *
semantics_fault(uint64_t semantics)
{
    uint64_t order = semantics & IR_ANY_ORDER;
    if (semantics & ~(uint64_t)(IR_ANY_SEMANTICS | IR_ANY_STORAGE))
        return "there are no such semantics";
    if (order & (order - 1))
        return "the semantics can have only one of Acquire, Release and AcquireRelease";
    if (semantics & IR_MAKE_AVAILABLE && !(order & ~IR_ACQUIRE))
        return "gl_SemanticsMakeAvailable needs Release or AcquireRelease";
    if (semantics & IR_MAKE_VISIBLE && !(order & ~IR_RELEASE))
        return "gl_SemanticsMakeVisible needs Acquire or AcquireRelease";
    return NULL;
}

static const char *
barrier_fault(uint64_t semantics, bool waits)
{
    if (semantics & IR_VOLATILE)
        return "a barrier cannot have gl_SemanticsVolatile";
    if (!waits && !(semantics & IR_ANY_ORDER))
        return "a memory barrier needs Acquire, Release or AcquireRelease";
    return semantics & IR_ANY_SEMANTICS && !(semantics & IR_ANY_STORAGE)
               ? "a barrier with these semantics needs a kind of storage"
               : NULL;
}

static const char *
half_barrier_fault(uint64_t semantics, bool arrives)
{
    uint64_t wanted = !(semantics & IR_ANY_STORAGE) ? 0 : arrives ? IR_RELEASE : IR_ACQUIRE;
    if (barrier_fault(semantics, true) || (semantics & IR_ANY_ORDER) == wanted)
        return barrier_fault(semantics, true);
    return arrives ? "to arrive with a kind of storage needs gl_SemanticsRelease"
                   : "to wait with a kind of storage needs gl_SemanticsAcquire";
}

static const char *
unequal_fault(uint64_t equal, uint64_t unequal)
{
    if (unequal & (IR_RELEASE | IR_ACQUIRE_RELEASE))
        return "a comparison that fails writes nothing, so it cannot release";
    if ((equal ^ unequal) & IR_VOLATILE)
        return "both semantics must have gl_SemanticsVolatile, or neither";
    if (semantics_fault(unequal))
        return semantics_fault(unequal);
    /* Vulkan lets it order no more than one that succeeds. */
    uint32_t given = ir_paired_semantics((ir_scalar){.u = equal}) |
                     (equal & IR_ACQUIRE_RELEASE ? IR_ACQUIRE : 0);
    return ir_paired_semantics((ir_scalar){.u = unequal}) & ~given
               ? "a comparison that fails cannot have semantics or storage that one that succeeds "
                 "lacks"
               : NULL;
}

const char *
ir_ordering_fault(ir_intrinsic_id id, const ir_scalar *ordering)
{
    uint64_t semantics = ordering[IR_ORDERING_SEMANTICS].u, other = ordering[IR_ORDERING_OTHER].u;
    if (!is_scope(ordering[IR_ORDERING_SCOPE].u))
        return "a scope must be one of the gl_Scope constants";
    if (ir_has_execution_scope(id) && other != IR_SCOPE_WORKGROUP && other != IR_SCOPE_SUBGROUP)
        return "a barrier can only wait for gl_ScopeWorkgroup or gl_ScopeSubgroup";
    if (semantics_fault(semantics))
        return semantics_fault(semantics);
    switch (id) {
    case INTRINSIC_ORDERED_LOAD:
        return semantics & (IR_RELEASE | IR_ACQUIRE_RELEASE) ? "a load cannot release" : NULL;
    case INTRINSIC_ORDERED_STORE:
        return semantics & (IR_ACQUIRE | IR_ACQUIRE_RELEASE) ? "a store cannot acquire" : NULL;
    case INTRINSIC_ORDERED_COMPARE_SWAP:
        return unequal_fault(semantics, other);
    case INTRINSIC_ORDERED_BARRIER:
    case INTRINSIC_ORDERED_FENCE:
        return barrier_fault(semantics, id == INTRINSIC_ORDERED_BARRIER);
    case INTRINSIC_ORDERED_ARRIVE:
    case INTRINSIC_ORDERED_WAIT:
        return half_barrier_fault(semantics, id == INTRINSIC_ORDERED_ARRIVE);
    default:
        return NULL;
    }
}

uint32_t
ir_paired_semantics(ir_scalar semantics)
{
    uint32_t given = (uint32_t)semantics.u;
    if (!(given & IR_ANY_ORDER))
        return given & ~(uint32_t)IR_ANY_STORAGE;
    return given & IR_ANY_STORAGE ? given : given | IR_OF_BUFFERS | IR_OF_SHARED | IR_OF_IMAGES;
}

bool
ir_ordering_needs_vulkan_model(ir_intrinsic_id id, const ir_scalar *ordering)
{
    uint64_t semantics = ordering[IR_ORDERING_SEMANTICS].u |
                         (id == INTRINSIC_ORDERED_COMPARE_SWAP ? ordering[IR_ORDERING_OTHER].u : 0);
    return ordering[IR_ORDERING_SCOPE].u == IR_SCOPE_QUEUE_FAMILY ||
           semantics & (IR_MAKE_AVAILABLE | IR_MAKE_VISIBLE | IR_VOLATILE | IR_OF_OUTPUTS);
}
