// One instance of the module: what it imports, and the way of values into and out of its memory.
const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

export const decode = (bytes) => decoder.decode(bytes);

export function outOfMemory() {
    throw new RangeError('glir: out of memory');
}

/** For what an allocating function returns. */
export const checked = (value) => value || outOfMemory();

export class Instance {
    /** The exports, under their names in C. */
    c;
    /** Takes the arguments of a glir_include_callback, but for the first. */
    onInclude = null;
    #lent = [];

    static async create(module) {
        const instance = new Instance();
        return instance.#start(await WebAssembly.instantiate(module, instance.#imports()));
    }

    static createNow(module) {
        const instance = new Instance();
        return instance.#start(new WebAssembly.Instance(module, instance.#imports()));
    }

    #imports() {
        let secondResult = 0;
        return {
            env: {
                host_include: (user, ...question) => this.onInclude(...question),
                // Emscripten's setjmp() returns two values from a helper, one of them through these.
                setTempRet0: (value) => { secondResult = value; },
                getTempRet0: () => secondResult,
                // No view of the memory is kept, so none goes stale.
                emscripten_notify_memory_growth() {},
            },
            // The library neither prints nor exits. The buffer of reflection does if it cannot grow.
            wasi_snapshot_preview1: new Proxy({}, { get: () => outOfMemory }),
        };
    }

    #start({ exports }) {
        this.c = exports;
        exports._initialize();
        return this;
    }

    get memorySize() {
        return this.c.memory.buffer.byteLength;
    }

    /** Holds only until the next call into the module, which may move the memory. */
    view(address, size) {
        return new Uint8Array(this.c.memory.buffer, address, size);
    }

    /** Those of a C string, as a view. */
    bytesOf(address) {
        const rest = this.view(address);
        return rest.subarray(0, rest.indexOf(0));
    }

    string(address) {
        return decode(this.bytesOf(address));
    }

    /** Copies text or bytes in, with a NUL after them, until release(). Gives [address, size]. */
    lend(data) {
        const bytes = typeof data === 'string' ? encoder.encode(data) : data;
        const address = checked(bytes.length < 2 ** 31 && this.c.malloc(bytes.length + 1));
        this.#lent.push(address);
        const room = this.view(address, bytes.length + 1);
        room.set(bytes);
        room[bytes.length] = 0;
        return [address, bytes.length];
    }

    lendString(text) {
        return this.lend(text)[0];
    }

    /** An array of pointers or of sizes. */
    lendWords(words) {
        const bytes = new DataView(new ArrayBuffer(4 * words.length));
        words.forEach((word, i) => bytes.setUint32(4 * i, word, true));
        return this.lend(new Uint8Array(bytes.buffer))[0];
    }

    /** For a function that ends in a `size_t *`. Gives [what it returns, that size]. */
    withSize(call, ...values) {
        const size = this.lendWords([0]);
        const returned = call(...values, size);
        return [returned, new DataView(this.c.memory.buffer).getUint32(size, true)];
    }

    /** Frees all that was lent. */
    release() {
        for (const address of this.#lent.splice(0))
            this.c.free(address);
        this.onInclude = null;
    }
}
