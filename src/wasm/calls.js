// compile() and link(), on values that have been checked. Each call has a context of its own, which
// owns the results.
import { checked, decode } from './instance.js';
import { createContext, createProgram, OPTION, OUTPUT, STAGES } from './options.js';
import { dataOf, hasSucceeded, readOutput, readReflection, readReport } from './results.js';

/** Gives a function that compiles the shader, with the options that the context has then. */
function compilerOf(instance, context, { source, name, stage = 0 }) {
    const values = [name === undefined ? 0 : instance.lendString(name), ...instance.lend(source)];
    return () => instance.c.glir_compile(context, stage, ...values);
}

/** A result has one output, so the IR is a run of its own. It is 0 if it is not wanted or fails. */
function runForOutputs(instance, context, options, run) {
    const runFor = (output) => {
        instance.c.glir_set_option(context, OPTION.output, output);
        return checked(run());
    };
    const result = runFor(options.output ?? OUTPUT.code);
    if (!options.ir)
        return { result, ir: 0 };
    const ir = runFor(OUTPUT.ir);
    if (hasSucceeded(instance, ir))
        return { result, ir };
    // A source that can be preprocessed may still have no IR, and then that is what to report.
    return { result: hasSucceeded(instance, result) ? ir : result, ir: 0 };
}

export function compile(instance, source, options) {
    const context = createContext(instance, options);
    instance.c.glir_set_option(context, OPTION.input, options.input ?? 0);
    const run = compilerOf(instance, context, { ...options, source });
    const { result, ir } = runForOutputs(instance, context, options, run);

    const report = readReport(instance, [result]);
    if (report.ok)
        Object.assign(report, readOutput(dataOf(instance, result), options));
    if (report.ok && options.reflect)
        report.reflection = readReflection(instance, result, options);
    if (ir)
        report.ir = decode(dataOf(instance, ir));
    instance.c.glir_context_destroy(context);
    return report;
}

function readStages(instance, { result, ir }, options) {
    const stages = {};
    STAGES.forEach((name, i) => {
        const bytes = dataOf(instance, result, i + 1);
        if (bytes)
            stages[name] = readOutput(bytes, options);
        if (bytes && ir)
            stages[name].ir = decode(dataOf(instance, ir, i + 1));
    });
    return stages;
}

function linkObjects(instance, context, objects, options) {
    const { c } = instance;
    const program = createProgram(instance, context, options);
    for (const object of objects)
        checked(c.glir_program_attach(program, object));
    const linked = runForOutputs(instance, context, options, () => c.glir_link(program));

    const report = readReport(instance, [...objects, linked.result]);
    if (report.ok)
        report.stages = readStages(instance, linked, options);
    if (report.ok && options.reflect)
        report.reflection = readReflection(instance, linked.result, options);
    return report;
}

export function link(instance, shaders, options) {
    const context = createContext(instance, options);
    instance.c.glir_set_option(context, OPTION.output, OUTPUT.object);
    // All of them are compiled, so that all errors show.
    const objects = shaders.map((shader) => compilerOf(instance, context, shader)());
    const report = objects.every((object) => hasSucceeded(instance, object))
        ? linkObjects(instance, context, objects, options)
        : readReport(instance, objects);
    instance.c.glir_context_destroy(context);
    return report;
}
