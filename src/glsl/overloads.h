/* Choosing among the functions of one name. */
#pragma once

#include "glsl/checker.h"

enum { MOST_BUILTIN_PARAMETERS = 10 };

/* One function, with definite types. */
struct signature {
    const ir_type *result;
    uint32_t count;
    const struct overload *overload; /* if it is the shader's own */
    const struct builtin *builtin;   /* or else */
    ir_stages stages;
    uint16_t feature;       /* that it needs */
    uint8_t ordering_count; /* of the last parameters, which are scopes and semantics */
    struct parameter builtin_parameters[MOST_BUILTIN_PARAMETERS];
};

static inline const struct parameter *
parameters_in(const struct signature *signature)
{
    return signature->overload ? signature->overload->parameters : signature->builtin_parameters;
}

struct resolution {
    struct checker *checker;
    const struct atom *name;
    const struct overload *own; /* the shader's functions of that name */
    const struct arguments *arguments;
    bool has_exact;
    struct signature *chosen;
    VECTOR(struct signature) viable;
    const struct signature *unavailable; /* would fit, in another version or stage; or NULL */
    bool is_listing;                     /* every candidate counts as viable, to be shown */
};

/* Puts a candidate forward. Returns true once no other needs to be looked at. */
bool offer_signature(struct resolution *resolution, const struct signature *signature);

/* Returns false after reporting why no one function fits. */
bool resolve_call(struct checker *checker, struct atom *name, const struct overload *own,
                  const struct arguments *arguments, source_place place, struct signature *chosen);
/* Whether a built-in function of this name has exactly these parameters. */
bool is_builtin_signature(struct checker *checker, struct atom *name,
                          const struct overload *signature);
