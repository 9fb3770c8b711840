// Copies what a glir_result holds out of the module's memory.
import { refuse } from './checks.js';
import { decode, outOfMemory } from './instance.js';
import { OUTPUT, TARGET } from './options.js';

const STATUS = { success: 0, badSource: 1, badCall: 2, outOfMemory: 3 };
const SEVERITIES = ['error', 'warning', 'note'];

export const hasSucceeded = ({ c }, result) => c.glir_result_status(result) === STATUS.success;

function readDiagnostic(instance, diagnostic) {
    const { c } = instance;
    const [excerpt, caret] = instance.withSize(c.glir_diagnostic_excerpt, diagnostic);
    return {
        severity: SEVERITIES[c.glir_diagnostic_severity(diagnostic)],
        message: instance.string(c.glir_diagnostic_text(diagnostic)),
        file: instance.string(c.glir_diagnostic_file(diagnostic)),
        line: c.glir_diagnostic_line(diagnostic) >>> 0,
        column: c.glir_diagnostic_column(diagnostic) >>> 0,
        excerpt: instance.string(excerpt),
        // C counts bytes, but this is to index a JavaScript string.
        caret: decode(instance.bytesOf(excerpt).subarray(0, caret)).length,
    };
}

function readDiagnostics(instance, result) {
    const diagnostics = [];
    for (let next; (next = instance.c.glir_result_diagnostic(result, diagnostics.length));)
        diagnostics.push(readDiagnostic(instance, next));
    return diagnostics;
}

/** What several results say together. Only a fault of the source is returned; others are thrown. */
export function readReport(instance, results) {
    const { c } = instance;
    for (const result of results) {
        if (c.glir_result_status(result) === STATUS.outOfMemory)
            outOfMemory();
        if (c.glir_result_status(result) === STATUS.badCall)
            refuse(readDiagnostics(instance, result).findLast(isError).message);
    }
    return {
        ok: results.every((result) => hasSucceeded(instance, result)),
        diagnostics: results.flatMap((result) => readDiagnostics(instance, result)),
        log: results.map((result) => instance.string(c.glir_result_log(result))).join(''),
    };
}

const isError = ({ severity }) => severity === 'error';

/** A view of one stage's output, or without `stage` of a lone shader's. Null if there is none. */
export function dataOf(instance, result, stage) {
    const { c } = instance;
    const [address, size] = stage
        ? instance.withSize(c.glir_result_stage_data, result, stage)
        : [c.glir_result_data(result), c.glir_result_size(result)];
    return address ? instance.view(address, size) : null;
}

export function readOutput(bytes, { output = OUTPUT.code, target = 0 }) {
    if (output === OUTPUT.check)
        return {};
    return output === OUTPUT.code && target < TARGET.arb
        ? { spirv: new Uint32Array(bytes.slice().buffer) }
        : { text: decode(bytes) };
}

export function readReflection(instance, result, { target = 0 }) {
    const json = instance.c.glue_reflection(result, target);
    const reflection = JSON.parse(instance.string(json));
    instance.c.free(json);
    return reflection;
}
