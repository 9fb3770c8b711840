// What a caller's values must be. A check takes the value and what a message calls it. It returns
// the value as the library wants it, or throws a TypeError.

function describe(value) {
    if (typeof value === 'string')
        return JSON.stringify(value.slice(0, 40));
    if (Object(value) === value)
        return `of type ${Object.prototype.toString.call(value).slice('[object '.length, -1)}`;
    return typeof value === 'bigint' ? `${value}n` : String(value);
}

export function refuse(message) {
    throw new TypeError(`glir: ${message}`);
}

export const expected = (what, value, where) =>
    refuse(`${where} must be ${what}, but is ${describe(value)}`);

// By its tag, which unlike instanceof also holds for a value from another frame or vm context.
export const isOfType = (value, type) =>
    Object.prototype.toString.call(value) === `[object ${type}]`;

export const boolean = (value, where) =>
    typeof value === 'boolean' ? Number(value) : expected('true or false', value, where);

export const integer = (least, most) => (value, where) =>
    Number.isInteger(value) && value >= least && value <= most
        ? value
        : expected(`an integer from ${least} to ${most}`, value, where);

export const count = integer(0, 2 ** 31 - 1);

/** C would end it at a NUL. */
export const string = (value, where) =>
    typeof value === 'string' && !value.includes('\0')
        ? value
        : expected('a string without NUL', value, where);

export const source = (value, where) =>
    typeof value === 'string' || isOfType(value, 'Uint8Array')
        ? value
        : expected('a string or a Uint8Array', value, where);

/** `meanings` has a key for each word that is allowed. */
export const oneOf = (meanings) => (value, where) =>
    typeof value === 'string' && Object.hasOwn(meanings, value)
        ? meanings[value]
        : expected(`one of ${Object.keys(meanings).map(describe).join(', ')}`, value, where);

/** For an enumeration of C whose values are these words, in order. */
export const numbered = (words, first = 0) =>
    oneOf(Object.fromEntries(words.map((word, i) => [word, first + i])));

export const listOf = (check) => (value, where) =>
    Array.isArray(value)
        ? Array.from(value, (item, i) => check(item, `${where}[${i}]`))
        : expected('an array', value, where);

/** An object or a Map, with keys of the caller's choice. Gives its entries. */
export const tableOf = (check) => (value, where) => {
    const isMap = isOfType(value, 'Map');
    if (!isMap && !isOfType(value, 'Object'))
        expected('an object or a Map', value, where);
    return (isMap ? [...value] : Object.entries(value)).map(([key, item]) => [
        string(key, `a key of ${where}`),
        check(item, `${where}.${key}`),
    ]);
};

/** An object with no keys but those of `checks`. One that is undefined counts as left out. */
export const record = (checks, required = []) => (value, where) => {
    if (!isOfType(value, 'Object'))
        expected('an object', value, where);
    const taken = {};
    for (const key in value) {
        if (!Object.hasOwn(checks, key))
            refuse(`${where} has no ${describe(key)}; it takes ${Object.keys(checks).join(', ')}`);
    }
    for (const key in checks) {
        const item = value[key];
        if (item !== undefined || required.includes(key))
            taken[key] = checks[key](item, `${where}.${key}`);
    }
    return taken;
};
