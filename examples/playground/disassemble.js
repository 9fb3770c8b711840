// Lists a SPIR-V module much as `spirv-dis --raw-id` does, by the grammars of SPIRV-Headers. What is
// newer than they are is shown as numbers.
const HEADER_WORDS = 5;
const RESULT_WIDTH = 8;

const tableBy = (key, rows) => new Map(rows.map((row) => [key(row), row]).reverse());

/** Up to its NUL. Takes its words from the front of `words`, as all the readers here do. */
function readString(words) {
    const bytes = words.flatMap((word) => [0, 8, 16, 24].map((shift) => word >>> shift & 0xff));
    const length = bytes.indexOf(0);
    words.splice(0, Math.floor(length / 4) + 1);
    return JSON.stringify(new TextDecoder().decode(Uint8Array.from(bytes.slice(0, length))));
}

/** The shortest that reads back as the same float. */
function floatText(value) {
    let digits = 1;
    while (digits < 9 && Math.fround(value.toPrecision(digits)) !== value)
        digits++;
    return Number(value.toPrecision(digits));
}

/** `type` is the instruction that declares it, split at its spaces. */
function readNumber(words, [opname, width, isSigned] = []) {
    const bytes = new DataView(new ArrayBuffer(8));
    words.splice(0).forEach((word, i) => bytes.setUint32(4 * i, word, true));
    if (opname === 'OpTypeFloat' && width === '32')
        return floatText(bytes.getFloat32(0, true));
    if (opname === 'OpTypeFloat' && width === '64')
        return bytes.getFloat64(0, true);
    const bits = bytes.getBigUint64(0, true);
    if (opname !== 'OpTypeInt')
        return `0x${bits.toString(16)}`;
    return isSigned === '1' ? BigInt.asIntN(Number(width), bits) : bits;
}

class Listing {
    #grammar;
    /** The text of each instruction so far, by the id of its result. */
    #definitions = new Map();

    constructor(grammar) {
        this.#grammar = grammar;
    }

    #readEnumerants({ category, enumerants }, words, read) {
        const word = words.shift();
        const values = category === 'BitEnum' && word
            ? Array.from({ length: 32 }, (_, bit) => 2 ** bit).filter((mask) => word & mask)
            : [word];
        const found = values.map((value) =>
            enumerants.find((row) => Number(row.value) === value) ?? { enumerant: value });
        read.push(found.map(({ enumerant }) => enumerant).join('|'));
        this.#readOperands(found.flatMap(({ parameters = [] }) => parameters), words, read);
    }

    /** What an earlier operand of the instruction, an id, stands for. */
    #definitionOf(operand) {
        return this.#definitions.get(operand)?.split(' ');
    }

    #readExtendedOpcode(set, words) {
        const opcode = words.shift();
        const isGlsl = this.#definitionOf(set)?.[1] === '"GLSL.std.450"';
        return (isGlsl && this.#grammar.functions.get(opcode)?.opname) || opcode;
    }

    /** Adds its text to `read`, which has that of the operands before it. */
    #readOperand(kind, words, read) {
        const description = this.#grammar.kinds.get(kind);
        if (description.enumerants)
            this.#readEnumerants(description, words, read);
        else if (description.bases)
            this.#readOperands(description.bases.map((base) => ({ kind: base })), words, read);
        else if (description.category === 'Id')
            read.push(`%${words.shift()}`);
        else if (kind === 'LiteralString')
            read.push(readString(words));
        else if (kind === 'LiteralContextDependentNumber')
            read.push(readNumber(words, this.#definitionOf(read[0])));
        else if (kind === 'LiteralExtInstInteger')
            read.push(this.#readExtendedOpcode(read.at(-1), words));
        else
            read.push(words.shift());
    }

    #readOperands(operands, words, read) {
        for (const { kind, quantifier } of operands) {
            for (let more = true; more && words.length; more = quantifier === '*')
                this.#readOperand(kind, words, read);
        }
    }

    lineOf(opcode, words) {
        const { opname, operands = [] } =
            this.#grammar.instructions.get(opcode) ?? { opname: `Op${opcode}` };
        const read = [];
        this.#readOperands(operands, words, read);
        const resultAt = operands.findIndex(({ kind }) => kind === 'IdResult');
        const [result] = resultAt < 0 ? [] : read.splice(resultAt, 1);
        const text = [opname, ...read, ...words].join(' ');
        if (result)
            this.#definitions.set(result, text);
        return (result ? `${result} = ` : '').padStart(RESULT_WIDTH) + text;
    }
}

/** Takes the grammars of the core and of GLSL.std.450. Gives a function from words to text. */
export function createDisassembler(core, glsl) {
    const grammar = {
        instructions: tableBy(({ opcode }) => opcode, core.instructions),
        kinds: tableBy(({ kind }) => kind, core.operand_kinds),
        functions: tableBy(({ opcode }) => opcode, glsl.instructions),
    };
    return (spirv) => {
        const listing = new Listing(grammar);
        const lines = [`; SPIR-V ${spirv[1] >> 16}.${spirv[1] >> 8 & 0xff}, ${spirv.byteLength} bytes`];
        for (let at = HEADER_WORDS, end; at < spirv.length; at = end) {
            end = at + (spirv[at] >>> 16);
            lines.push(listing.lineOf(spirv[at] & 0xffff, [...spirv.subarray(at + 1, end)]));
        }
        return lines.join('\n');
    };
}
