// Answers #include from the caller's function, or from a table of files.
import { expected, isOfType, record, source, string, tableOf } from './checks.js';

const checkFile = record({ name: string, source }, ['name', 'source']);

/** Without its "." and "..", so that a file has one name however it is reached. */
function normalize(path) {
    const parts = [];
    for (const part of path.split('/')) {
        if (part === '..' && parts.length && parts.at(-1) !== '..')
            parts.pop();
        else if (part !== '.')
            parts.push(part);
    }
    return parts.join('/');
}

/** As glirc with the table's top for its one -I: "file" is first looked for beside the includer. */
function finderIn(entries) {
    const files = new Map(entries.map(([path, text]) => [normalize(path), text]));
    return (name, includer, angled) => {
        const beside = includer.slice(0, includer.lastIndexOf('/') + 1) + name;
        const paths = angled || name.startsWith('/') ? [name] : [beside, name];
        const path = paths.map(normalize).find((candidate) => files.has(candidate));
        return path === undefined ? null : { name: path, source: files.get(path) };
    };
}

function finderThrough(callback, where) {
    return (name, includer, angled) => {
        const answer = callback(name, includer, angled) ?? null;
        if (isOfType(answer, 'Promise'))
            expected('the file itself, since a compile cannot wait', answer, where);
        if (isOfType(answer, 'Object'))
            return checkFile(answer, where);
        return answer === null ? null : { name, source: source(answer, where) };
    };
}

/** Gives a function from an #include to { name, source }, or to null. */
export function checkIncludes(value, where) {
    return typeof value === 'function'
        ? finderThrough(value, `the result of ${where}`)
        : finderIn(tableOf(source)(value, where));
}

export function useIncludes(instance, context, find) {
    // The IR takes a second pass over the source, which must see the same files as the first.
    const answers = new Map();
    const lend = (file) => file && [instance.lendString(file.name), ...instance.lend(file.source)];
    instance.onInclude = (include, name, includer, angled) => {
        const question = [instance.string(name), instance.string(includer), Boolean(angled)];
        const key = question.join('\0');
        if (!answers.has(key))
            answers.set(key, lend(find(...question)));
        if (answers.get(key))
            instance.c.glir_include_provide(include, ...answers.get(key));
    };
    instance.c.glue_use_includes(context);
}
