/* Capabilities and extensions. Each is declared once, when the first instruction needs it. */
#include "spirv/encoder.h"

enum { NEVER = 99 };

/* The capabilities that SPIR-V 1.0 lacks. */
static const struct origin {
    SpvCapability capability;
    unsigned core_since;
    const char *extension;
} origins[] = {
    {SpvCapabilityDrawParameters, 13, "SPV_KHR_shader_draw_parameters"},
    {SpvCapabilityDemoteToHelperInvocation, 16, "SPV_EXT_demote_to_helper_invocation"},
    {SpvCapabilityFragmentShaderPixelInterlockEXT, NEVER, "SPV_EXT_fragment_shader_interlock"},
    {SpvCapabilityFragmentShaderSampleInterlockEXT, NEVER, "SPV_EXT_fragment_shader_interlock"},
    {SpvCapabilitySubgroupVoteKHR, NEVER, "SPV_KHR_subgroup_vote"},
};

void
spirv_require_extension(struct encoder *encoder, const char *name)
{
    if (map_at(&encoder->ids, atom_of(&encoder->instructions, name), SpvOpExtension)->number++)
        return;
    uint32_t base = encoder->scratch.count;
    spirv_push_string(encoder, name);
    spirv_emit_pushed(encoder, SECTION_EXTENSIONS, SpvOpExtension, base);
}

static bool
is_declared(const struct encoder *encoder, SpvCapability capability)
{
    const struct spirv_words *declared = &encoder->sections[SECTION_CAPABILITIES];
    for (uint32_t at = 1; at < declared->count; at += 2) {
        if (declared->items[at] == capability)
            return true;
    }
    return false;
}

void
spirv_require(struct encoder *encoder, SpvCapability capability)
{
    if (is_declared(encoder, capability))
        return;
    spirv_emit(encoder, SECTION_CAPABILITIES, SpvOpCapability, WORDS(capability));
    for (const struct origin *origin = origins; origin < origins + COUNT_OF(origins); origin++) {
        if (origin->capability == capability && encoder->options.version < origin->core_since)
            spirv_require_extension(encoder, origin->extension);
    }
}
